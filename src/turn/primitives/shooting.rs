//! What is done with a gun.

use super::walking::head_for;
use super::{Code, Doing, Flow};
use crate::mind::deliberation::{Closed, require};
use crate::rules::Stance;
use crate::turn::facts::PersonAt;
use crate::turn::targets::Goal;
use crate::turn::{Event, gunfire};
use crate::world::{COVER_SENSED, Contact, Person, Timer};

pub fn can_shoot(person: &Person) -> Result<(), Closed> {
    require(person.body.armed, Closed::Unarmed)?;
    require(person.body.gun.loaded > 0, Closed::NothingLoaded)?;
    require(!person.is(Timer::Blind), Closed::Blinded)
}

/// Whether it has aimed for long enough, if it has a shot at all.
fn has_drawn(me: &PersonAt, goal: Goal) -> Result<bool, Closed> {
    can_shoot(me.person)?;
    let foe = goal.in_sights(me.world, me.person)?;
    Ok(me.person.aim_left(me.rules, foe.who, foe.at) == 0)
}

fn at_target(doing: &mut Doing, effect: fn(&mut Doing, Contact)) -> Flow {
    let Ok(foe) = doing.goal.in_sights(doing.world, doing.person()) else { return Flow::Stop };
    effect(doing, foe);
    Flow::Next
}

pub const REARM: Code = Code {
    check: |me, _| {
        require(!me.person.identity.is_civilian, Closed::Unarmed)?;
        require(!me.person.body.armed, Closed::AlreadyArmed)
    },
    effect: |doing| {
        doing.me().body.armed = true;
        doing.emit(Event::Rearmed { who: doing.who });
        Flow::Next
    },
};

pub const RELOAD: Code = Code {
    check: |me, _| {
        let body = &me.person.body;
        let has_room = body.gun.loaded < me.person.weapon(me.rules).magazine.into();
        require(body.armed && body.gun.spare > 0 && has_room, Closed::NothingToLoad)
    },
    effect: |doing| {
        gunfire::reload(doing.rules, doing.world, doing.events, doing.who);
        Flow::Next
    },
};

pub const AIM: Code = Code {
    check: |me, goal| require(!has_drawn(me, goal)?, Closed::AlreadyAiming),
    effect: |doing| {
        at_target(doing, |doing, foe| {
            gunfire::aim(
                doing.rules,
                doing.world,
                doing.events,
                doing.who,
                foe,
                doing.before.turns_aimed,
            )
        })
    },
};

pub const CHARGE: Code = Code::unchecked(|doing| {
    head_for(doing);
    let world = &*doing.world;
    let person = doing.person();
    let foe = person.mind.awareness.worst().map(|contact| &world.people[contact.who]);
    let is_fair = |foe: &&Person| foe.is_active() && !foe.is_spared();
    let has_a_shot = can_shoot(person).is_ok() && person.stance() == Stance::Fight;
    if let Some(foe) =
        foe.filter(is_fair).filter(|foe| has_a_shot && world.can_see(person, foe.pos()))
    {
        let seen = world.whereabouts(foe.id);
        doing.me().mind.awareness.see(seen);
        let Some(foe) = doing.person().target() else { return Flow::Stop };
        gunfire::aim(doing.rules, doing.world, doing.events, doing.who, foe, 0);
    }
    Flow::Stop
});

pub const FIRE: Code = Code {
    check: |me, goal| require(has_drawn(me, goal)?, Closed::HasNotAimed),
    effect: |doing| {
        at_target(doing, |doing, foe| {
            doing.attack =
                Some(gunfire::fire(doing.rules, doing.world, doing.dice, doing.who, foe.belief()))
        })
    },
};

pub const FIRE_HIGH: Code = Code {
    check: |me, goal| has_drawn(me, goal).map(drop),
    effect: |doing| {
        at_target(doing, |doing, foe| {
            doing.attack =
                gunfire::fire_high(doing.rules, doing.world, doing.events, doing.who, foe)
        })
    },
};

pub const COVER: Code = Code {
    check: |me, _| can_shoot(me.person),
    effect: |doing| {
        let at = doing.place();
        doing.me().body.covering = Some(at);
        if doing.before.covering != Some(at) {
            doing.events.emit_aloud(
                doing.world,
                at,
                COVER_SENSED,
                Event::Covering { who: doing.who, at },
            );
        }
        Flow::Next
    },
};
