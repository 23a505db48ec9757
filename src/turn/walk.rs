//! Getting about: routes, doors and people in the way.

use super::dice::Dice;
use super::{Events, doors};
use crate::grid::{Dir, Field, Pos, Rect, Tile};
use crate::mind::PersonId;
use crate::rules::{Moment, Rules, Stance};
use crate::world::{Contact, Person, Tally, World};
use rand::seq::IndexedRandom;

/// Someone just pushed aside stands firm for this long, or two would swap for ever.
const TURNS_BETWEEN_SHOVES: u32 = 4;
/// A flanker starts this near its foe, and goes at most this much further than it need.
const DETOUR: usize = 16;

/// The next cell toward a goal, by the route it has or by a new one.
pub fn next_step(world: &mut World, id: PersonId, goal: Pos) -> Option<Pos> {
    let map = &world.map;
    let from = world.people[id].pos();
    let person = &world.people[id];
    if from == goal
        || person.mind.route.goal() != Some(goal) && map.layout().region_at(goal) != person.region()
    {
        return None;
    }
    if has_shared_field(world, goal) {
        return step_down(world, map.field_to_start(), from, Dir::octile_cost);
    }
    world.people[id].mind.route.next(map.tiles(), &world.signposts, from, goal)
}

/// Whether the way to a cell is short enough for something done on a whim. If so, it is planned.
pub fn is_near_on_foot(world: &mut World, id: PersonId, goal: Pos) -> bool {
    let from = world.people[id].pos();
    from.steps_to(goal) <= 1 && world.terrain.tiles().within_reach(from, goal)
        || world.people[id].mind.route.reaches_nearby(world.map.tiles(), from, goal)
}

/// On a map that starts alert, everyone makes for the same cell.
fn has_shared_field(world: &World, goal: Pos) -> bool {
    goal == world.map.blueprint.start && world.map.blueprint.alert
}

/// The cells by which it means to reach a goal that `next_step` has just been asked about.
pub fn way_ahead(world: &World, walker: &Person, goal: Pos) -> impl Iterator<Item = Pos> {
    let map = &world.map;
    let shared = has_shared_field(world, goal);
    let onward =
        |&at: &Pos| map.field_to_start().downhill(map.tiles(), at, Dir::octile_cost, |_| true);
    let by_field = shared.then(|| std::iter::successors(Some(walker.pos()), onward).skip(1));
    let by_route = (!shared).then(|| walker.mind.route.ahead());
    by_field.into_iter().flatten().chain(by_route.into_iter().flatten())
}

/// Prefers a free cell, but names a taken one if that is the only way.
pub fn step_down(world: &World, field: &Field, from: Pos, price: fn(Dir) -> u8) -> Option<Pos> {
    let tiles = world.map.tiles();
    let free = field.downhill(tiles, from, price, |pos| world.is_free(pos));
    free.or_else(|| field.downhill(tiles, from, price, |_| true))
}

/// The next cell on the way off the map, or its own if it is there.
pub fn step_off_map(world: &World, walker: &Person) -> Option<Pos> {
    if world.map.tiles().is_way_off_map(walker.pos()) {
        return Some(walker.pos());
    }
    step_down(world, world.map.field_off_map(), walker.pos(), Dir::octile_cost)
        .filter(|&next| !world.holds_foe_of(walker, next))
}

/// A fighter's next step toward where its foe was or, once that is cold, round the rooms.
pub fn approach_step(world: &mut World, dice: &mut Dice, id: PersonId) -> Option<Pos> {
    let here = world.people[id].pos();
    let awareness = &mut world.people[id].mind.awareness;
    let foe = awareness.worst()?;
    if !foe.in_sight && here.steps_to(foe.at) <= 1 {
        awareness.give_up_on(foe.who);
    }
    let goal = match awareness.lead() {
        Some(lead) => lead.at,
        None => errand(world, dice, id)?,
    };
    next_step(world, id, goal)
}

/// Another way to where its foe has just been, which avoids the last door on the direct one.
pub fn way_round(world: &World, walker: &Person) -> Option<Vec<Pos>> {
    let here = walker.pos();
    let tiles = world.map.tiles();
    let is_fresh = |news: &Contact| world.turn.saturating_sub(news.turn) <= 1;
    let goal = walker.mind.awareness.worst().filter(is_fresh)?.at;
    let direct: Vec<Pos> = way_ahead(world, walker, goal).take(DETOUR).collect();
    if direct.len() == DETOUR || has_shared_field(world, goal) {
        return None;
    }
    let door = direct.iter().copied().rfind(|&cell| tiles.tile(cell).is_door() && cell != goal)?;
    // Most searches fail or go far, which a bounded flood finds out sooner than A* does.
    let most = (direct.len() + DETOUR) as i32;
    let is_open = |_, cell: Pos| {
        (cell != door && cell.steps_to(here) + cell.steps_to(goal) <= most).then_some(0)
    };
    let window = Rect::around(goal, DETOUR as i32 - 1).within(tiles.bounds());
    let going = tiles.on_foot(Dir::coarse_cost, is_open);
    let field = Field::flood_until(&[here], window, &[(goal, 0)], 3 * most as u32, going);
    let onward = |&at: &Pos| field.downhill(tiles, at, Dir::coarse_cost, |_| true);
    let way: Vec<Pos> = std::iter::successors(onward(&here), onward).collect();
    Some(way).filter(|way| (1..=most as usize).contains(&way.len()))
}

/// The room it is making for, picking another on arrival.
pub fn errand(world: &mut World, dice: &mut Dice, id: PersonId) -> Option<Pos> {
    let person = &world.people[id];
    let under_way = person.mind.errand.filter(|goal| goal.steps_to(person.pos()) > 1);
    let building = world.squads[person.squad].building;
    let mut errand = under_way.or_else(|| pick_room(world, dice, person));
    // In a maze, the room beyond the wall may be half the map away.
    if under_way.is_none() && building.is_some_and(|id| world.map.layout().is_vast(id)) {
        errand = errand.filter(|&room| is_near_on_foot(world, id, room));
    }
    world.people[id].mind.errand = errand;
    errand
}

/// The middle of another room of its building, favouring near ones.
fn pick_room(world: &World, dice: &mut Dice, person: &Person) -> Option<Pos> {
    let layout = world.map.layout();
    let here = person.pos();
    let rooms = layout.rooms_to_visit(world.squads[person.squad].building?, here);
    let picks = (0..2).filter_map(|_| rooms.choose(dice));
    picks
        .map(|&room| layout.room(room).cells[0])
        .filter(|&middle| layout.connected(here, middle))
        .min_by_key(|middle| middle.distance_squared(here))
}

pub fn toward(rules: &Rules, world: &mut World, events: &mut Events, id: PersonId, goal: Pos) {
    if let Some(next) = next_step(world, id, goal) {
        step_to(rules, world, events, id, next);
    }
}

/// Opens a door in the way, steps round a person, or failing that pushes past.
pub fn step_to(rules: &Rules, world: &mut World, events: &mut Events, id: PersonId, next: Pos) {
    if world.terrain.tile(next) == Tile::Door {
        return doors::open_on_the_way(rules, world, events, id, next);
    }
    let walker = &world.people[id];
    let from = walker.pos();
    let free = if world.is_free(next) { Some(next) } else { sidestep(world, walker, next) };
    let pushed = world.people.at(next).filter(|other| gives_way(world, other, walker));
    let Some(to) = free.or(pushed.and(Some(next))) else { return };
    let turns_back = walker.body.came_from == Some(to);
    if turns_back && would_be_pacing(walker, world.turn) {
        return;
    }
    if let Some(other) = world.people.at(to).map(|other| other.id) {
        world.people[other].mind.moments.mark(Moment::Shoved, world.turn);
        world.people[other].body.came_from = None;
        world.people.place(other, from);
    }
    let walker = &mut world.people[id];
    walker.body.came_from = Some(from);
    walker.mind.tallies.count_while(Tally::Reversals, turns_back);
    walker.mind.moments.mark(Moment::Stepped, world.turn);
    world.people.place(id, to);
}

/// Any two goals or threats can pull someone to and fro, so it is stopped here and not in each
/// choice: after turning back once, it stands four times as long before each further turn back.
fn would_be_pacing(walker: &Person, now: u32) -> bool {
    let reversals = walker.mind.tallies.get(Tally::Reversals).min(3);
    reversals > 0
        && !walker.mind.moments.is_older_than(Moment::Stepped, 2 << (2 * reversals - 1), now)
}

/// Nobody moves the player, or a foe who still resists.
fn gives_way(world: &World, other: &Person, walker: &Person) -> bool {
    if other.id == PersonId::PLAYER || world.holds_foe_of(walker, other.pos()) {
        return false;
    }
    let now = world.turn;
    let rested =
        |who: &Person| who.mind.moments.is_older_than(Moment::Shoved, TURNS_BETWEEN_SHOVES, now);
    let comes_this_way = other.mind.route.ahead().next() == Some(walker.pos());
    let flees = |who: &Person| who.alert_stance() == Some(Stance::Flee);
    let has_other_business = other.mind.action != walker.mind.action || comes_this_way;

    // Panic gets past anyone who is not running too.
    flees(walker) && !flees(other)
        || has_other_business && other.body.aim.is_none() && rested(other) && rested(walker)
}

/// A free cell that leads on to the same place as the taken one.
fn sidestep(world: &World, walker: &Person, taken: Pos) -> Option<Pos> {
    let tiles = world.terrain.tiles();
    let mut ahead = walker.mind.route.ahead();
    let first = ahead.next()?;
    let beyond = ahead.next()?;
    if first != taken {
        return None;
    }
    let mut steps = tiles.steps_from(walker.pos()).map(|(_, pos)| pos);
    steps.find(|&pos| {
        tiles.tile(pos) != Tile::Door && world.is_free(pos) && tiles.within_reach(pos, beyond)
    })
}
