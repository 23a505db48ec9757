//! Punishing a deserter: a warning that carries, a wait in which it can be stopped, and a shot.

use crate::mind::memory::Deed;
use crate::mind::{Actor, PersonId};
use crate::rules::{Cue, Moment, Rules};
use crate::turn::attack::Attack;
use crate::turn::dice::Dice;
use crate::turn::event::{Event, Events};
use crate::turn::{deeds, gunfire, prisoners};
use crate::world::{Person, Timer, World};

pub fn warn(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    who: PersonId,
    deserter: PersonId,
) {
    let zealot = &mut world.people[who];
    zealot.body.warned = Some(deserter);
    zealot.mind.moments.mark(Moment::Punished, world.turn);
    zealot.mind.cue = Some((Cue::Warn, Some(deserter)));
    // It runs out on the turn of the shot, and not before.
    world.people[deserter]
        .mind
        .timers
        .set(Timer::Condemned, rules.squads.warning_turns.max(1).saturating_add(1));
    deeds::remember(rules, world, deserter, Actor::Person(who), Deed::Threaten);
    let at = world.people[who].pos();
    events.emit_aloud(world, at, rules.senses.order.into(), Event::Warned { who, deserter });
}

pub fn punish(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: PersonId,
    deserter: PersonId,
) -> Attack {
    let to = world.people[deserter].pos();
    let shot = gunfire::fire(rules, world, dice, who, world.whereabouts(deserter));
    world.people[deserter].mind.timers.set(Timer::Condemned, 0);
    for id in world.onlookers(to).into_iter().filter(|&id| id != who && id != deserter) {
        world.people[id].mind.moments.mark(Moment::SawPunishment, world.turn);
    }
    let at = world.people[who].pos();
    events.emit_aloud(
        world,
        at,
        rules.senses.gunshot.into(),
        Event::DeserterShot { who, deserter },
    );
    shot
}

/// A deserter dare not move, so one whom nobody is threatening any more has been saved.
/// Once it has given itself up in the player's sight, it tells what it knows.
pub fn note_rescues(world: &mut World, events: &mut Events) {
    let is_concerned = |person: &&Person| {
        person.is(Timer::Condemned)
            || person.mind.moments.has_come(Moment::Rescued) && !person.body.questioned
    };
    let concerned: Vec<PersonId> =
        world.people.active_npcs().filter(is_concerned).map(|person| person.id).collect();
    for who in concerned {
        let (person, at) = (&world.people[who], world.people[who].pos());
        if !person.is(Timer::Condemned) {
            if person.body.hands_up
                && person.witnesses().threat == Some(PersonId::PLAYER)
                && world.player_sees(at)
            {
                prisoners::question(world, events, who);
            }
        } else if world.people.active_npcs().all(|other| other.body.warned != Some(who)) {
            let has_deserted = person.is_broken();
            let mind = &mut world.people[who].mind;
            mind.timers.set(Timer::Condemned, 0);
            if has_deserted {
                mind.moments.mark(Moment::Rescued, world.turn);
                events.emit(world, at, Event::Rescued { who });
            }
        }
    }
}
