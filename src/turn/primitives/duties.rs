//! Working against an objective: running its clock down, and what is done to a hostage.

use super::{Code, Doing, Flow, can_shoot};
use crate::mind::deliberation::{Closed, require};
use crate::mind::{Actor, PersonId};
use crate::rules::Moment;
use crate::turn::facts::PersonAt;
use crate::turn::targets::Goal;
use crate::turn::{Event, gunfire, harm, mission, walk};
use crate::world::{Status, Timer};

/// To take one step with a hostage in tow.
const TURNS_A_STEP: u8 = 2;

pub const WORK: Code = Code::unchecked(|doing| {
    mission::work(doing.world, doing.who);
    Flow::Next
});

pub const HOLD_HOSTAGE: Code = Code {
    check: |me, _| require(me.person.body.armed, Closed::Unarmed),
    effect: |doing| {
        let Some(hostage) = doing.other() else { return Flow::Stop };
        keep_gun_on(doing, hostage);
        mission::work(doing.world, doing.who);
        Flow::Next
    },
};

/// A hostage dare not move while this goes on.
fn keep_gun_on(doing: &mut Doing, hostage: PersonId) {
    doing.me().body.warned = Some(hostage);
    doing.world.people[hostage].mind.timers.set(Timer::Condemned, 2);
}

/// Harm is announced, so the gun must have been seen there first.
fn has_been_holding(me: &PersonAt, goal: Goal) -> Result<(), Closed> {
    require(me.person.body.warned == Some(goal.person(me.world)?.id), Closed::NobodyWarned)
}

pub const EXECUTE: Code = Code {
    check: |me, goal| can_shoot(me.person).and(has_been_holding(me, goal)),
    effect: |doing| {
        let Some(hostage) = doing.other() else { return Flow::Stop };
        let Doing { rules, world, dice, events, who, .. } = doing;
        gunfire::discharge(rules, world, *who, 1);
        harm::kill(rules, world, dice, events, Actor::Person(*who), hostage);
        Flow::Next
    },
};

pub const DRAG: Code = Code {
    check: |me, goal| {
        has_been_holding(me, goal)?;
        require(me.world.map.field_off_map().cost(me.at).is_some(), Closed::NoWayOut)
    },
    effect: drag,
};

fn drag(doing: &mut Doing) -> Flow {
    let Some(hostage) = doing.other() else { return Flow::Stop };
    keep_gun_on(doing, hostage);
    let from = doing.at();
    if !doing.has_worked_for(TURNS_A_STEP) {
        return Flow::Stop;
    }
    match walk::step_off_map(doing.world, doing.person()) {
        None => return Flow::Stop,
        Some(next) if next == from => carry_off(doing, hostage),
        Some(next) if next == doing.place() => {
            doing.world.people.place(doing.who, next);
            doing.world.people.place(hostage, from);
        }
        Some(next) => {
            doing.step_to(next);
            if doing.world.is_free(from) {
                doing.world.people.place(hostage, from);
            }
        }
    }
    // Or it would go back to where it was first held.
    let captive = &mut doing.world.people[hostage];
    captive.habits.post = captive.pos();
    Flow::Next
}

fn carry_off(doing: &mut Doing, hostage: PersonId) {
    doing.emit(Event::CarriedOff { who: hostage, by: doing.who });
    doing.world.people[hostage].mind.moments.mark(Moment::CarriedOff, doing.world.turn);
    doing.world.people[hostage].retire(Status::Escaped);
    doing.me().body.status = Status::Escaped;
}
