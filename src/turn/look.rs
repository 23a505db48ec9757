//! What the player sees and hears at the end of a turn. Only `Knowledge` changes.

use super::{Event, Events};
use crate::grid::{Item, Pos, Rect, SIGHT_RADIUS, Tile};
use crate::mind::PersonId;
use crate::world::{Knowledge, Status, World};
use std::sync::Arc;

/// After this long with nobody in view, the player hears where the nearest holdout is.
const TURNS_TO_HEAR_HOLDOUT: u16 = 14;

pub fn look_around(world: &World, known: &mut Knowledge) {
    if world.is_arena() {
        return see_everything(world, known);
    }
    let here = world.player().pos();
    let mut visible = world.terrain.field_of_view(here);
    let mut beyond =
        world.doors.peephole.map(|eye| world.terrain.field_of_view(eye)).unwrap_or_default();
    beyond.retain(|pos| visible.binary_search(pos).is_err());
    if !beyond.is_empty() {
        visible.extend(&beyond);
        visible.sort_unstable();
    }
    let mut lit = Vec::with_capacity(visible.len());
    visible.retain(|&pos| {
        let eye = match world.doors.peephole {
            Some(peephole) if beyond.binary_search(&pos).is_ok() => peephole,
            _ => here,
        };
        let tile = world.terrain.tile(pos);
        let looks_lit = world.looks_lit(eye, pos);
        let is_visible = looks_lit || world.shows_unlit(pos);
        if known.tiles.tile(pos) != tile && (is_visible || world.is_moonlit(pos)) {
            known.see_tile(pos, tile);
        }
        if is_visible {
            known.note_seen(pos);
        }
        if looks_lit {
            lit.push(pos);
        }
        is_visible
    });
    known.lit = world.is_night().then(|| lit.into());
    let in_sight = |&(pos, _): &(Pos, Item)| visible.binary_search(&pos).is_ok();
    let around = Rect::around(here, SIGHT_RADIUS + 2);
    let remembered: Vec<(Pos, Item)> = known.items.within(around).filter(in_sight).collect();
    for (pos, _) in remembered.into_iter().chain(world.items.within(around).filter(in_sight)) {
        known.items.set(pos, world.items.at(pos));
    }
    let has_moved_on = |(&who, &place): (&PersonId, &Option<Pos>)| {
        place.is_some_and(|place| visible.binary_search(&place).is_ok()).then_some(who)
    };
    for who in Vec::from_iter(known.found.iter().filter_map(has_moved_on)) {
        known.find(who, None);
    }
    known.visible = visible.into();
    for person in world
        .people
        .npcs()
        .filter(|person| person.body.status != Status::Escaped && world.player_sees(person.pos()))
    {
        let is_settled = person.is_active()
            && !person.mind.alert
            && (person.body.asleep || person.habits.sentry || person.pos() == person.habits.post);
        known.find(person.id, is_settled.then_some(person.pos()));
        if known.heard == Some(person.id) {
            known.heard = None;
            known.lead = None;
        }
        if person.is_active() && person.stance().resists() && world.squads[person.squad].counts {
            known.resisters.insert(person.id, person.squad);
        } else {
            known.resisters.remove(&person.id);
        }
        if matches!(person.body.status, Status::Dead | Status::Captured) {
            known.accounted_for.insert(person.id);
        } else {
            known.accounted_for.remove(&person.id);
        }
    }
}

/// A plan is known from hearing or seeing it called, or counted down.
pub fn note_plans(world: &World, known: &mut Knowledge, events: &Events) {
    for noticed in events.noticed() {
        if let Event::PlanCalled { who, .. } | Event::Countdown { who, .. } = noticed.event {
            let planner = &world.people[who];
            known.plans.extend(world.plan_of(planner).map(|plan| (planner.squad, plan.called)));
        }
    }
}

fn see_everything(world: &World, known: &mut Knowledge) {
    if known.visible.is_empty() {
        let mut cells: Vec<Pos> = world.map.tiles().bounds().cells().collect();
        cells.sort_unstable();
        known.visible = cells.into();
    }
    known.tiles = world.terrain.shared_tiles().clone();
    known.items = world.items.clone();
}

/// So that clearing a building never becomes a search of every cupboard.
pub fn listen_for_holdouts(world: &World, known: &mut Knowledge, events: &mut Events) {
    for noticed in events.noticed() {
        match noticed.event {
            Event::Questioned { nearest: Some(at), .. } => {
                known.lead = Some(at);
                known.heard = None;
            }
            Event::Speech { who, ref rule, note: Some(ref note), .. } => {
                Arc::make_mut(&mut known.notes).insert((who, rule.clone()), note.clone());
            }
            // A lamp that goes out takes its own cell out of sight.
            Event::Switched { at, item, .. } => known.items.set(at, Some(item)),
            Event::Cleared { .. } => known.lead = None,
            Event::Escaped { who } | Event::Killed { who, .. } => {
                known.resisters.remove(&who);
                known.accounted_for.insert(who);
            }
            _ => {}
        }
    }
    let here = world.player().pos();
    known.lead = known.lead.filter(|&lead| lead.steps_to(here) > 4 || !world.player_sees(lead));
    let in_company =
        world.npcs_around(here, SIGHT_RADIUS).iter().map(|&id| &world.people[id]).any(|person| {
            world.squads[person.squad].counts
                && !person.body.hands_up
                && world.player_sees(person.pos())
        });
    known.turns_alone = if in_company { 0 } else { known.turns_alone.saturating_add(1) };
    if known.turns_alone < TURNS_TO_HEAR_HOLDOUT {
        return;
    }
    known.turns_alone = 0;
    let holdouts = world.people.active_npcs().filter(|person| {
        world.squads[person.squad].entered
            && world.squads[person.squad].counts
            && world.map.is_reachable(person.pos())
            && !world.player_sees(person.pos())
    });
    let nearest = holdouts.min_by_key(|person| {
        let is_found = known.found.contains_key(&person.id);
        (!person.stance().resists(), is_found, person.pos().distance_squared(here))
    });
    if let Some(person) = nearest {
        let at = person.pos();
        let is_news = known.lead != Some(at) && known.found.get(&person.id) != Some(&Some(at));
        known.lead = Some(at);
        known.heard = Some(person.id);
        if is_news {
            events.announce(world, Event::Movement { at });
        }
    }
}

/// A room's hint is given at its open door, before whoever is inside has noticed the player.
pub fn give_hint(world: &World, known: &mut Knowledge, events: &mut Events) {
    let map = &world.map;
    let here = world.player().pos();
    let doors = here.sides().filter(|&side| world.terrain.tile(side) == Tile::OpenDoor);
    let near = [here].into_iter().chain(here.sides()).chain(doors.flat_map(Pos::sides));
    let mut rooms = near
        .filter_map(|pos| map.layout().room_at(pos))
        .filter(|room| !known.hinted.contains(room));
    let hint = rooms.find_map(|room| Some((room, map.blueprint.hints.get(map.room_label(room)?)?)));
    if let Some((room, text)) = hint {
        known.hinted.insert(room);
        events.announce(world, Event::Hint { text: text.clone() });
    }
}
