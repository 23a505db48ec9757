//! The cells that someone makes for in a fight.

use super::{Goal, fair_target};
use crate::grid::{Pos, Rect, SIGHT_RADIUS, Tile, cover_against, straight_path};
use crate::mind::deliberation::{Closed, require};
use crate::rules::Stance;
use crate::turn::facts::PersonAt;
use crate::turn::leads::{Leads, Ways};
use crate::turn::perceive::crowd::Crowd;
use crate::turn::perceive::morale::nerve_holds_at;
use crate::turn::walk;
use crate::world::{Person, Tally, Timer, World};

/// How far someone will dash for cover or for a clear shot.
const DASH: i32 = 3;
/// A door or corner is covered only against a foe thought to be this near it.
const COVERED_APPROACH: i32 = 6;
pub fn of_cover(me: &PersonAt, crowd: &Crowd) -> Option<Pos> {
    let PersonAt { world, person, at: here, .. } = *me;
    // Against a threat beyond sight no side of a crate is the safe one, and against one this
    // close, taking cover would only be a chase round the crate.
    let matters = |threat: &Pos| (DASH + 1..=SIGHT_RADIUS).contains(&threat.steps_to(here));
    let threat = person.threat().filter(matters)?;
    let friend = person.witnesses().friends[0].map(|id| world.people[id].pos());
    nearest_spot(me, crowd, |spot| {
        let advances = spot.steps_to(threat) < here.steps_to(threat);
        !(advances && person.is(Timer::Pinned))
            && cover_against(world.terrain.tiles(), spot, threat).is_some()
            && friend.is_none_or(|friend| world.sees(spot, friend))
    })
}

/// Out of sight it is the next step of a long way round, or `Stay` if there is such a way to begin.
pub fn flank(me: &PersonAt, leads: &Leads) -> Result<Goal, Closed> {
    let PersonAt { world, person, .. } = *me;
    if !person.sees_foe() {
        let is_on_the_way = person.is(Timer::Flanking) && me.awareness.lead().is_some();
        return match leads.ways.approach {
            Some(next) if is_on_the_way => Ok(Goal::Step(next)),
            _ => walk::way_round(world, person).map(|_| Goal::Stay).ok_or(Closed::NowhereBetter),
        };
    }
    let foe = fair_target(world, person)?.at;
    let tiles = world.terrain.tiles();
    cover_against(tiles, foe, me.at).ok_or(Closed::FoeHasNoCover)?;
    let is_clear = |spot| cover_against(tiles, foe, spot).is_none() && world.sees(spot, foe);
    nearest_spot(me, leads.crowd, is_clear).map(Goal::Cell).ok_or(Closed::NowhereBetter)
}

pub fn approach(world: &World, person: &Person, ways: Ways) -> Result<Goal, Closed> {
    require(ways.approach.is_some() || person.stance() != Stance::Posture, Closed::StillPatient)?;
    require(fair_target(world, person) != Err(Closed::FoeHasGivenUp), Closed::FoeHasGivenUp)?;
    let next = ways.approach.filter(|&next| !world.holds_foe_of(person, next));
    next.map(Goal::Step).ok_or(Closed::NowhereBetter)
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

/// A step that keeps its foe in sight: nearer if it can be, and back only if it must. Only a
/// stalemate makes it take one that would cost it its stance.
pub fn step_nearer(me: &PersonAt, crowd: &Crowd) -> Result<Goal, Closed> {
    let PersonAt { rules, world, person, .. } = *me;
    let foe = fair_target(world, person)?.at;
    let is_stalled = person.mind.tallies.get(Tally::Stalled) >= rules.curves.patience;
    let steps = world.terrain.tiles().steps_from(me.at).map(|(_, cell)| cell);
    steps
        .filter(|&cell| world.is_free(cell) && world.sees(cell, foe))
        .min_by_key(|&cell| (person.body.came_from == Some(cell), cell.distance_squared(foe)))
        .filter(|&next| is_stalled || nerve_holds_at(rules, world, crowd, person, next))
        .map(Goal::Step)
        .ok_or(Closed::NowhereBetter)
}

pub fn step_back(world: &World, person: &Person) -> Result<Goal, Closed> {
    let foe = fair_target(world, person)?.at;
    let here = person.pos();
    let steps = world.terrain.tiles().steps_from(here).map(|(_, cell)| cell);
    steps
        .filter(|&cell| world.is_free(cell) && cell.steps_to(foe) > here.steps_to(foe))
        .max_by_key(|&cell| (world.terrain.sees(cell, foe), cell.distance_squared(foe)))
        .map(Goal::Step)
        .ok_or(Closed::NowhereBetter)
}

fn nearest_spot(me: &PersonAt, crowd: &Crowd, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
    let PersonAt { rules, world, person, at: here, .. } = *me;
    let tiles = world.terrain.tiles();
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
