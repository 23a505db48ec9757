//! Punishing a deserter: a warning that carries, a wait in which it can be stopped, and a shot.

use super::{Code, Doing, Flow, can_shoot};
use crate::mind::deliberation::{Closed, require};
use crate::mind::{Actor, PersonId};
use crate::rules::{Moment, Rules};
use crate::text::name;
use crate::turn::facts::PersonAt;
use crate::turn::targets::Goal;
use crate::turn::{Event, Events, deeds, gunfire, prisoners};
use crate::world::{Person, Timer, World};

/// Whether the time that it gave its target has run out. The player cannot be held so.
fn is_time_up(me: &PersonAt, goal: Goal) -> Result<bool, Closed> {
    can_shoot(me.person)?;
    let deserter = goal.person(me.world)?;
    require(deserter.is_broken(), Closed::NoDeserterInSight)?;
    Ok(me.person.body.warned == Some(deserter.id)
        && deserter.mind.timers.left(Timer::Condemned) <= 1)
}

pub const WARN: Code =
    Code { check: |me, goal| require(!is_time_up(me, goal)?, Closed::JustDidThat), effect: warn };

pub const PUNISH: Code = Code {
    check: |me, goal| {
        require(me.person.body.warned.is_some(), Closed::NobodyWarned)?;
        require(is_time_up(me, goal)?, Closed::StillPatient)
    },
    effect: punish,
};

fn warn(doing: &mut Doing) -> Flow {
    let Some(deserter) = doing.other() else { return Flow::Stop };
    doing.me().body.warned = Some(deserter);
    if doing.before.warned == Some(deserter) {
        return Flow::Stop;
    }
    let at = doing.at();
    let Doing { rules, world, events, who, .. } = doing;
    let mind = &mut world.people[*who].mind;
    mind.moments.mark(Moment::Punished, world.turn);
    // Nothing else that it had to say comes before this.
    mind.cue = None;
    // It runs out on the turn of the shot, and not before.
    let turns = rules.squads.warning_turns.max(1).saturating_add(1);
    world.people[deserter].mind.timers.set(Timer::Condemned, turns);
    deeds::remember(rules, world, deserter, Actor::Person(*who), name!("threaten"));
    events.emit_aloud(world, at, rules.senses.order.into(), Event::Warned { who: *who, deserter });
    Flow::Next
}

fn punish(doing: &mut Doing) -> Flow {
    let Some(deserter) = doing.other() else { return Flow::Stop };
    let who = doing.who;
    let from = doing.at();
    let to = doing.place();
    let Doing { rules, world, dice, events, attack, .. } = doing;
    *attack = Some(gunfire::fire(rules, world, dice, who, world.whereabouts(deserter)));
    world.people[deserter].mind.timers.set(Timer::Condemned, 0);
    for id in world.onlookers(to).into_iter().filter(|&id| id != who && id != deserter) {
        world.people[id].mind.moments.mark(Moment::SawPunishment, world.turn);
    }
    events.emit_aloud(
        world,
        from,
        rules.senses.gunshot.into(),
        Event::DeserterShot { who, deserter },
    );
    Flow::Next
}

/// A deserter dare not move, so one whom nobody is threatening any more has been saved.
/// Once it has given itself up in the player's sight, it tells what it knows.
pub fn note_rescues(rules: &Rules, world: &mut World, events: &mut Events) {
    let is_concerned = |person: &&Person| {
        person.is(Timer::Condemned) && !person.identity.is_civilian
            || person.mind.moments.has_come(Moment::Rescued) && !person.body.questioned
    };
    let concerned: Vec<PersonId> =
        world.people.active_npcs().filter(is_concerned).map(|person| person.id).collect();
    for who in concerned {
        let person = &world.people[who];
        let at = world.people[who].pos();
        if !person.is(Timer::Condemned) {
            if person.body.hands_up
                && person.witnesses().threat == Some(PersonId::PLAYER)
                && world.player_sees(at)
            {
                prisoners::question(rules, world, events, who);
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
