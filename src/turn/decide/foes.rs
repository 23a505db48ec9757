//! The actions that are open between people who can break each other, and to those with no gun.

use super::leads::Objective;
use crate::grid::SIGHT_RADIUS;
use crate::mind::utility::{Closed, require};
use crate::mind::{Actor, PersonId};
use crate::rules::{Moment, Rules};
use crate::turn::parley;
use crate::turn::perceive::crowd::Crowd;
use crate::world::{Contact, Person, World};

/// In a crowd, the nearest of this many prisoners is near enough.
const PRISONERS_CONSIDERED: usize = 6;
/// A follower keeps this near its leader.
const AT_HEEL: i32 = 2;

pub fn demand(rules: &Rules, world: &World, person: &Person, foe: Contact) -> Result<(), Closed> {
    let other = &world.people[foe.who];
    require(other.mind.alert, Closed::NoNerveToBreak)?;
    require(person.body.armed, Closed::Unarmed)?;
    require(person.pos().steps_to(foe.at) <= rules.senses.shout.into(), Closed::OutOfEarshot)?;
    let patience = rules.curves.patience.into();
    let is_rested = person.mind.moments.is_older_than(Moment::Demanded, patience, world.turn);
    require(is_rested, Closed::JustDidThat)?;
    require(parley::would_heed(rules, person, other, world.turn), Closed::HasRefusedAlready)
}

/// The nearest foe in sight with their hands up.
pub fn take_prisoner(world: &World, crowd: &Crowd, person: &Person) -> Result<Objective, Closed> {
    let here = person.pos();
    let mut nearest: Option<(i32, PersonId)> = None;
    let mut considered = 0;
    crowd.broken.scan_within(here, SIGHT_RADIUS, |pos, member| {
        if member.squad == person.squad || member.region != person.region() {
            return true;
        }
        let other = &world.people[member.id];
        if other.is_active() && other.body.hands_up && world.is_foe_to(person, other) {
            considered += 1;
            let distance = pos.distance_squared(here);
            if nearest.is_none_or(|(least, _)| distance < least) && world.can_see(person, pos) {
                nearest = Some((distance, member.id));
            }
        }
        considered < PRISONERS_CONSIDERED
    });
    let (_, prisoner) = nearest.ok_or(Closed::NoFoeHasGivenUp)?;
    Ok(Objective::With(Actor::Person(prisoner)))
}

/// In an arena even a posturer goes looking, once it has seen no foe for a while.
pub fn has_waited_long_enough(rules: &Rules, world: &World, person: &Person) -> bool {
    let patience = rules.curves.patience.into();
    world.is_arena() && person.mind.moments.is_older_than(Moment::SawThreat, patience, world.turn)
}

pub fn follow(world: &World, person: &Person) -> Result<Objective, Closed> {
    let leader = world.leader_of(person).filter(|leader| leader.id != person.id);
    let leader = leader.filter(|leader| leader.is_standing()).ok_or(Closed::NobodyToFollow)?;
    let is_at_heel = person.pos().steps_to(leader.pos()) <= AT_HEEL
        && world.terrain.sees(person.pos(), leader.pos());
    Ok(if is_at_heel { Objective::Stay } else { Objective::Go(leader.pos()) })
}

/// Up to a foe, and then no further.
pub fn confront(world: &World, person: &Person, foe: Contact) -> Objective {
    if world.terrain.tiles().within_reach(person.pos(), foe.at) {
        Objective::Stay
    } else {
        Objective::Go(foe.at)
    }
}
