//! The actions open to someone who is fleeing.

use super::leads::{Objective, Ways};
use super::spots;
use crate::grid::{Pos, SIGHT_RADIUS, Tile};
use crate::mind::utility::{Closed, require};
use crate::rules::Rules;
use crate::turn::perceive::crowd::Crowd;
use crate::turn::squads::squad_to_join;
use crate::world::{Contact, Flight, Person, World};

fn has_seen_threat(person: &Person) -> bool {
    let awareness = &person.mind.awareness;
    awareness.has_seen_foe || awareness.fears_ghost()
}

pub fn hide(
    rules: &Rules,
    world: &World,
    crowd: &Crowd,
    person: &Person,
) -> Result<Objective, Closed> {
    require(!has_seen_threat(person), Closed::HasSeenTheThreat)?;
    let exposed = person.witnesses().cover.is_none();
    let spot = exposed.then(|| spots::of_cover(rules, world, crowd, person)).flatten();
    Ok(spot.map_or(Objective::Stay, Objective::Go))
}

pub fn run(person: &Person, ways: Ways) -> Result<Objective, Closed> {
    require(has_seen_threat(person), Closed::HasNotSeenTheThreat)?;
    ways.escape.map(Objective::Step).ok_or(Closed::NoWayOut)
}

/// Shuts an open door between it and the threat, with no other runner about to use it.
pub fn shut_door(world: &World, person: &Person, ways: Ways) -> Result<Objective, Closed> {
    require(has_seen_threat(person), Closed::HasNotSeenTheThreat)?;
    let worth_shutting = |&door: &Pos| {
        let pursued = |threat: Pos| (2..=SIGHT_RADIUS).contains(&threat.steps_to(door));
        world.terrain.tile(door) == Tile::OpenDoor
            && world.is_free(door)
            && ways.escape != Some(door)
            && person.threat().is_some_and(pursued)
            && world.people.beside(door).all(|other| other.id == person.id)
    };
    person.body.came_from.filter(worth_shutting).map(Objective::Step).ok_or(Closed::NoDoorBehind)
}

pub fn regroup(world: &World, person: &Person) -> Result<Objective, Closed> {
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
    Ok(Objective::Go(goal))
}

/// Unlike a runner, it sets out from indoors and under a foe's eyes.
pub fn raise_alarm(world: &World, person: &Person) -> Result<Objective, Closed> {
    require(person.mind.awareness.has_seen_foe, Closed::HasNotSeenTheThreat)?;
    let goal = match person.mind.flight {
        Flight::Joining(goal) => Some(goal),
        Flight::Spent => None,
        Flight::AtHome => squad_to_join(world, person).map(|squad| world.squads[squad].rally_point),
    };
    goal.map(Objective::Go).ok_or(Closed::NoBuildingToJoin)
}
