//! Does what someone decided: its primitives in order, and then whatever comes of finishing.

use super::attack::Attack;
use super::deeds;
use super::primitives::{self, Doing, Flow};
use crate::mind::Actor;
use crate::rules::{Action, Primitive, Rules, Stance, Wants};
use crate::world::Person;
use rand::seq::IndexedRandom;

/// Anything can interrupt anything: an aim, a warning, raised hands, a meal.
pub fn leave_off_all_but(rules: &Rules, person: &mut Person, action: Option<&Action>) {
    let stays_down = person.stays_down(rules);
    person.body.lower_gun();
    person.body.hands_up &=
        person.stance() == Stance::Surrender && (person.mind.alert || stays_down);
    person.body.asleep &= action.is_some_and(|action| action.uses(Primitive::LieDown));
    person.mind.needs.interrupt_all_but(action.and_then(|action| action.meets));
}

/// Returns whatever it did to a foe, which has yet to land.
pub fn perform(mut doing: Doing) -> Option<Attack> {
    for &primitive in &doing.action.does {
        if primitive.wants() == Wants::PersonInReach && !doing.is_in_reach() {
            return None;
        }
        if (primitives::code_of(primitive).effect)(&mut doing) == Flow::Stop {
            return doing.attack;
        }
    }
    finish(&mut doing);
    doing.attack
}

fn finish(doing: &mut Doing) {
    let rules = doing.rules;
    let action = doing.action;
    let now = doing.world.turn;
    let mind = &mut doing.world.people[doing.who].mind;
    if let Some(name) = action.meets
        && let (Some(need), Some(rule)) = (mind.needs.get_mut(name), rules.behaviour.need(name))
    {
        need.satisfy(now, rule, doing.dice);
    }
    if let Some(need) = action.eases {
        mind.needs.ease(need, now);
    }
    if let Some(mark) = action.marks {
        mind.moments.mark(mark, now);
    }
    if !action.deed.is_empty() && doing.is_in_reach() {
        do_its_deed(doing);
    }
    if !action.uses(Primitive::Say) {
        doing.say();
    }
}

fn do_its_deed(doing: &mut Doing) {
    let Ok(other) = doing.goal.person(doing.world) else { return };
    let fitting: Vec<_> =
        deeds::fitting(doing.rules, doing.world, doing.action, doing.person(), other).collect();
    let deed = if doing.action.at_random { fitting.choose(doing.dice) } else { fitting.first() };
    let by = Actor::Person(doing.who);
    let to = Actor::Person(other.id);
    if let Some(deed) = deed {
        deeds::do_deed(doing.rules, doing.world, doing.events, by, to, deed.name);
    }
}
