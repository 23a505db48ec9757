//! Picks the places and people that actions are aimed at.

use crate::grid::{Pos, Rect, SIGHT_RADIUS, Tile, cover_against, straight_path};
use crate::mind::PersonId;
use crate::rules::{Moment, Rules};
use crate::turn::perceive::crowd::{Crowd, Member};
use crate::turn::perceive::morale::nerve_holds_at;
use crate::turn::walk;
use crate::world::{Person, Timer, World};

/// How far someone will dash for cover or for a clear shot.
const DASH: i32 = 3;
/// A door or corner is covered only against a foe thought to be this near it.
const COVERED_APPROACH: i32 = 6;
/// How far a prisoner's calls are heeded.
const RESCUE_RANGE: i32 = 10;
/// In a crowd, the nearest of this many squadmates is near enough.
const MATES_CONSIDERED: usize = 6;

pub fn of_cover(rules: &Rules, world: &World, crowd: &Crowd, person: &Person) -> Option<Pos> {
    let here = person.pos();
    // Against a threat beyond sight no side of a crate is the safe one, and against one this
    // close, taking cover would only be a chase round the crate.
    let matters = |threat: &Pos| (DASH + 1..=SIGHT_RADIUS).contains(&threat.steps_to(here));
    let threat = person.threat().filter(matters)?;
    let friend = person.witnesses().friends[0].map(|id| world.people[id].pos());
    nearest_spot(rules, world, crowd, person, |spot| {
        let advances = spot.steps_to(threat) < here.steps_to(threat);
        !(advances && person.is(Timer::Pinned))
            && cover_against(world.terrain.tiles(), spot, threat).is_some()
            && friend.is_none_or(|friend| world.sees(spot, friend))
    })
}

pub fn to_flank(
    rules: &Rules,
    world: &World,
    crowd: &Crowd,
    person: &Person,
    foe: Pos,
) -> Option<Pos> {
    nearest_spot(rules, world, crowd, person, |spot| {
        cover_against(world.terrain.tiles(), foe, spot).is_none() && world.sees(spot, foe)
    })
}

/// The door or corner on its way to its foe, round which they would have to come.
pub fn to_cover_with_aim(world: &World, person: &Person) -> Option<Pos> {
    let here = person.pos();
    let lead = person.mind.awareness.lead()?.at;
    if world.terrain.sees(here, lead) {
        return Some(lead);
    }
    let mut last_in_sight = None;
    for cell in walk::way_ahead(world, person, lead) {
        if world.terrain.tile(cell) == Tile::Door {
            last_in_sight = Some(cell);
        }
        if last_in_sight == Some(cell) || !world.terrain.sees(here, cell) {
            break;
        }
        last_in_sight = Some(cell);
    }
    last_in_sight.filter(|spot| spot.steps_to(lead) <= COVERED_APPROACH && *spot != here)
}

/// A step that keeps its foe in sight: nearer if it can be, and back only if it must.
pub fn to_edge_forward(world: &World, person: &Person, foe: Pos) -> Option<Pos> {
    let steps = world.terrain.tiles().steps_from(person.pos()).map(|(_, cell)| cell);
    steps
        .filter(|&cell| world.is_free(cell) && world.sees(cell, foe))
        .min_by_key(|&cell| (person.body.came_from == Some(cell), cell.distance_squared(foe)))
}

pub fn to_back_away(world: &World, person: &Person, foe: Pos) -> Option<Pos> {
    let here = person.pos();
    let steps = world.terrain.tiles().steps_from(here).map(|(_, cell)| cell);
    steps
        .filter(|&cell| world.is_free(cell) && cell.steps_to(foe) > here.steps_to(foe))
        .max_by_key(|&cell| (world.terrain.sees(cell, foe), cell.distance_squared(foe)))
}

/// The nearest squadmate who has surrendered to a foe, and has not been freed before.
pub fn prisoner_to_free(world: &World, crowd: &Crowd, person: &Person) -> Option<PersonId> {
    let mut near = Vec::new();
    crowd.broken.scan_within(person.pos(), RESCUE_RANGE, |_, mate| {
        near.extend(
            (mate.squad == person.squad && mate.region == person.region()).then_some(mate.id),
        );
        near.len() < MATES_CONSIDERED
    });
    let wants_freeing = |mate: &&Person| {
        mate.is_active()
            && mate.body.hands_up
            && mate.mind.awareness.has_seen_foe
            && !mate.mind.moments.has_come(Moment::Freed)
            && !mate.mind.moments.has_come(Moment::Rescued)
    };
    let held = near.iter().map(|&id| &world.people[id]).filter(wants_freeing);
    held.min_by_key(|mate| mate.pos().distance_squared(person.pos())).map(|mate| mate.id)
}

fn nearest_spot(
    rules: &Rules,
    world: &World,
    crowd: &Crowd,
    person: &Person,
    suits: impl Fn(Pos) -> bool,
) -> Option<Pos> {
    let (tiles, here) = (world.terrain.tiles(), person.pos());
    let mut best: Option<Pos> = None;
    for spot in Rect::around(here, DASH).cells() {
        if best.is_none_or(|best| spot.distance_squared(here) < best.distance_squared(here))
            && tiles.is_walkable(spot)
            && !tiles.tile(spot).is_door()
            && suits(spot)
            && world.is_free(spot)
            && straight_path(tiles, here, spot, |pos| world.is_free(pos)).is_some()
            && nerve_holds_at(rules, world, crowd, person, spot)
        {
            best = Some(spot);
        }
    }
    best
}

/// The nearest squadmate it could walk to, whether in sight or through a wall.
pub fn nearest_mate(
    crowd: &Crowd,
    person: &Person,
    range: i32,
    suits: impl Fn(Member) -> bool,
) -> Option<PersonId> {
    let here = person.pos();
    let mut best: Option<(i32, PersonId)> = None;
    let mut considered = 0;
    crowd.standing(person.side).scan_within(here, range, |pos, mate| {
        let distance = pos.distance_squared(here);
        if mate.id != person.id && mate.squad == person.squad && suits(mate) {
            considered += 1;
            if best.is_none_or(|(least, _)| distance < least) && mate.region == person.region() {
                best = Some((distance, mate.id));
            }
        }
        considered < MATES_CONSIDERED
    });
    best.map(|(_, id)| id)
}
