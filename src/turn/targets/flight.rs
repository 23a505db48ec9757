//! Where someone goes who is fleeing.

use super::{Goal, spots};
use crate::grid::{Pos, SIGHT_RADIUS, Tile};
use crate::mind::deliberation::{Closed, require};
use crate::turn::facts::PersonAt;
use crate::turn::leads::Ways;
use crate::turn::perceive::crowd::Crowd;
use crate::turn::squads::squad_to_join;
use crate::world::{Contact, Flight, Person, World};

fn has_seen_threat(person: &Person) -> bool {
    let awareness = &person.mind.awareness;
    awareness.has_seen_foe || awareness.fears_ghost()
}

pub fn hiding_place(me: &PersonAt, crowd: &Crowd) -> Result<Goal, Closed> {
    require(!has_seen_threat(me.person), Closed::HasSeenTheThreat)?;
    let spot = if me.seen.cover.is_none() { spots::of_cover(me, crowd) } else { None };
    Ok(spot.map_or(Goal::Stay, Goal::Cell))
}

/// Someone with no gun does not wait to see what the noise was.
pub fn escape(person: &Person, ways: Ways) -> Result<Goal, Closed> {
    require(has_seen_threat(person) || person.identity.is_civilian, Closed::HasNotSeenTheThreat)?;
    ways.escape.map(Goal::Step).ok_or(Closed::NoWayOut)
}

/// An open door between it and the threat, with no other runner about to use it.
pub fn door_behind(world: &World, person: &Person, ways: Ways) -> Result<Goal, Closed> {
    require(has_seen_threat(person), Closed::HasNotSeenTheThreat)?;
    let worth_shutting = |&door: &Pos| {
        let pursued = |threat: Pos| (2..=SIGHT_RADIUS).contains(&threat.steps_to(door));
        world.terrain.tile(door) == Tile::OpenDoor
            && world.is_free(door)
            && ways.escape != Some(door)
            && person.threat().is_some_and(pursued)
            && world.people.beside(door).all(|other| other.id == person.id)
    };
    person.body.came_from.filter(worth_shutting).map(Goal::Step).ok_or(Closed::NoDoorBehind)
}

pub fn refuge(world: &World, person: &Person) -> Result<Goal, Closed> {
    require(has_seen_threat(person), Closed::HasNotSeenTheThreat)?;
    let here = person.pos();
    let goal = match person.mind.flight {
        Flight::Joining(goal) => goal,
        Flight::Spent => return Err(Closed::NoBuildingToJoin),
        Flight::AtHome => {
            let outdoors = world.terrain.tile(here) == Tile::Ground;
            require(person.is_aware() && outdoors, Closed::StillInDanger)?;
            world.squads[squad_to_join(world, person).ok_or(Closed::NoBuildingToJoin)?].rally_point
        }
    };
    let leads_away = |foe: Contact| here.steps_to(goal) + 3 <= foe.at.steps_to(goal);
    require(person.body.released || person.target().is_none_or(leads_away), Closed::StillInDanger)?;
    Ok(Goal::Cell(goal))
}

/// Unlike a runner, it sets out from indoors and under a foe's eyes.
pub fn next_building(world: &World, person: &Person) -> Result<Goal, Closed> {
    require(person.mind.awareness.has_seen_foe, Closed::HasNotSeenTheThreat)?;
    let goal = match person.mind.flight {
        Flight::Joining(goal) => Some(goal),
        Flight::Spent => None,
        Flight::AtHome => squad_to_join(world, person).map(|squad| world.squads[squad].rally_point),
    };
    goal.map(Goal::Cell).ok_or(Closed::NoBuildingToJoin)
}
