//! What is done to a foe.

use crate::mind::PersonId;
use crate::rules::{Cue, Moment, Rules};
use crate::turn::attack::Attack;
use crate::turn::event::{Event, Events};
use crate::turn::{prisoners, walk};
use crate::world::{Timer, World};

/// Raises a hand on one turn, and says on the next that it may fall.
pub fn has_wound_up(world: &mut World, events: &mut Events, who: PersonId, foe: PersonId) -> bool {
    let person = &mut world.people[who];
    if person.is(Timer::WindingUp) && person.body.fist == Some(foe) {
        return true;
    }
    // One for the rest of this turn, and one for the next.
    person.mind.timers.set(Timer::WindingUp, 2);
    person.body.fist = Some(foe);
    events.emit(world, world.people[who].pos(), Event::WindUp { who, at: foe.npc() });
    false
}

pub fn demand(world: &mut World, by: PersonId) -> Attack {
    world.people[by].mind.moments.mark(Moment::Demanded, world.turn);
    Attack::Demand { by }
}

pub fn take_prisoner(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    who: PersonId,
    prisoner: PersonId,
) {
    if walk::come_beside(rules, world, events, who, prisoner) {
        prisoners::cuff(rules, world, events, who, prisoner);
        world.people[who].mind.prompt(Cue::TakePrisoner, Some(prisoner));
    }
}
