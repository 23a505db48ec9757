//! Laying hands on someone, and making them give up or take heart.

use super::{Code, Doing, Flow};
use crate::mind::PersonId;
use crate::mind::deliberation::{Closed, require};
use crate::rules::Moment;
use crate::turn::attack::Attack;
use crate::turn::facts::PersonAt;
use crate::turn::targets::Goal;
use crate::turn::{Event, bombs, parley, prisoners};
use crate::world::{Status, Timer};

/// Raises a hand on one turn, and lets it fall on the next.
fn wind_up(doing: &mut Doing, attack: fn(PersonId, PersonId) -> Attack) -> Flow {
    let Some(foe) = doing.other() else { return Flow::Stop };
    let person = doing.me();
    if person.is(Timer::WindingUp) && person.body.fist == Some(foe) {
        doing.attack = Some(attack(doing.who, foe));
        return Flow::Next;
    }
    // One for the rest of this turn, and one for the next.
    person.mind.timers.set(Timer::WindingUp, 2);
    person.body.fist = Some(foe);
    doing.emit(Event::WindUp { who: doing.who, at: foe.npc() });
    Flow::Stop
}

fn has_hands_up(me: &PersonAt, goal: Goal) -> Result<(), Closed> {
    let other = goal.person(me.world)?;
    require(other.is_active() && other.body.hands_up, Closed::HasNotGivenUp)
}

pub const STRIKE: Code = Code::unchecked(|doing| wind_up(doing, |by, at| Attack::Blow { by, at }));

pub const GRAB: Code = Code {
    check: |me, goal| {
        let body = &goal.person(me.world)?.body;
        require(body.armed && body.gun.loaded > 0, Closed::NothingToGrab)
    },
    effect: |doing| wind_up(doing, |by, at| Attack::Grab { by, at }),
};

pub const DEMAND: Code = Code {
    check: |me, goal| {
        let other = goal.person(me.world)?;
        require(other.mind.alert, Closed::NoNerveToBreak)?;
        require(me.person.body.armed, Closed::Unarmed)?;
        let distance = me.at.steps_to(goal.place(me.world, me.person));
        require(distance <= me.rules.senses.shout.into(), Closed::OutOfEarshot)?;
        require(
            parley::would_heed(me.rules, me.person, other, me.world.turn),
            Closed::HasRefusedAlready,
        )
    },
    effect: |doing| {
        doing.attack = Some(Attack::Demand { by: doing.who, at: doing.other() });
        Flow::Next
    },
};

pub const CUFF: Code = Code {
    check: has_hands_up,
    effect: |doing| {
        let Some(prisoner) = doing.other() else { return Flow::Stop };
        prisoners::cuff(doing.rules, doing.world, doing.events, doing.who, prisoner);
        Flow::Next
    },
};

pub const FREE: Code = Code { check: has_hands_up, effect: free };

fn free(doing: &mut Doing) -> Flow {
    let Some(who) = doing.other() else { return Flow::Stop };
    // It takes effect at the next assessment, which leaves the player a turn to step in.
    doing.world.people[who].mind.moments.mark(Moment::Freed, doing.world.turn);
    let earshot = doing.rules.senses.shout.into();
    let event = Event::Freed { who, by: doing.who };
    doing.events.emit_aloud(doing.world, doing.place(), earshot, event);
    Flow::Next
}

pub const CUT_FREE: Code = Code {
    check: |me, goal| {
        let other = goal.person(me.world)?;
        let is_held = matches!(other.body.status, Status::Active | Status::Captured);
        require(is_held && other.is_prisoner(), Closed::HasNotGivenUp)
    },
    effect: |doing| {
        let Some(who) = doing.other() else { return Flow::Stop };
        let is_stood_on = doing.world.people.at(doing.place()).is_some_and(|other| other.id != who);
        if !doing.has_worked_for(doing.rules.combat.freeing_turns) || is_stood_on {
            return Flow::Stop;
        }
        prisoners::bring_back(doing.world, who, doing.who);
        free(doing)
    },
};

/// It walks on until it has a line to the cell.
pub const THROW: Code = Code { check: spares_friends, effect: throw };

fn spares_friends(me: &PersonAt, goal: Goal) -> Result<(), Closed> {
    let at = goal.place(me.world, me.person);
    let caught = me.world.npcs_around(at, me.rules.combat.bomb_radius.into());
    let is_friend = |&id: &PersonId| me.world.are_friends(me.person, &me.world.people[id]);
    require(!caught.iter().any(is_friend), Closed::FriendInTheWay)
}

fn throw(doing: &mut Doing) -> Flow {
    let from = doing.at();
    let to = doing.place();
    let is_in_range = from.steps_to(to) <= doing.rules.combat.throw_range.into();
    if !is_in_range || !doing.world.terrain.tiles().sees(from, to) {
        doing.step_toward(to);
        return Flow::Stop;
    }
    bombs::throw(doing.rules, doing.world, doing.events, doing.who, to);
    Flow::Next
}
