//! Which actions are open to someone, and which of them is best. Deciding changes nothing.

use super::facts::PersonAt;
use super::leads::{Leads, Ways};
use super::perceive::crowd::Crowd;
use super::targets::{self, Goal};
use super::{deeds, primitives};
use crate::mind::deliberation::{Closed, Deliberation, Previous, deliberate, require};
use crate::rules::{Action, Mood, Primitive, Rules, Stance, Wants};
use crate::world::{Contact, Person, World};

/// The best action open to someone, and what it is aimed at.
pub fn decide(
    rules: &Rules,
    world: &World,
    crowd: &Crowd,
    person: &Person,
    ways: Ways,
) -> (Deliberation, Option<Goal>) {
    let leads = Leads::of(rules, world, crowd, person, ways);
    let me = PersonAt { leads: Some(&leads), ..PersonAt::now(rules, world, person) };
    let meeting = person.action(rules).and_then(|action| action.meets);
    // A sentry whom the map put to sleep stays so until woken.
    let is_unfinished = meeting.is_some_and(|need| person.mind.needs.get(need).is_under_way())
        || person.habits.sentry && person.body.asleep;
    let previous = Previous { action: person.mind.action, is_unfinished };
    let mood = Mood::of(person.alert_stance());
    let orders = world.orders_of(rules, person);
    let of_duty = super::mission::actions_on_duty(rules, world, person);
    let open = |action| {
        let action: &Action = &rules.behaviour[action];
        let is_ordered = || {
            orders.is_some_and(|orders| orders.open(action.name, world.turn))
                || of_duty.contains(&action.name)
        };
        require(!action.on_orders || is_ordered(), Closed::NotOrdered)?;
        open(&me, &leads, action)
    };
    deliberate(rules, person.profile(rules), mood, &me, previous, open)
}

fn open(me: &PersonAt, leads: &Leads, action: &Action) -> Result<Goal, Closed> {
    Closed::by_facts(me, &action.when, &action.unless)?;
    let goal = targets::first_found(me, leads, &action.target)?;
    for &primitive in &action.does {
        (primitives::code_of(primitive).check)(me, goal)?;
    }
    let touches = |primitive: &Primitive| primitive.wants() == Wants::PersonInReach;
    if !action.deed.is_empty() || action.does.iter().any(touches) {
        let other = goal.person(me.world)?;
        let is_in_reach =
            me.world.terrain.tiles().within_reach(me.at, goal.place(me.world, me.person));
        require(is_in_reach || action.walks(), Closed::OutOfReach)?;
        let mut fitting = deeds::fitting(me.rules, me.world, action, me.person, other);
        require(action.deed.is_empty() || fitting.next().is_some(), Closed::NoDeedFits)?;
    }
    Ok(goal)
}

/// Whom it will fire at this turn, short of something more pressing.
pub fn about_to_fire_at(rules: &Rules, world: &World, person: &Person) -> Option<Contact> {
    let foe = targets::fair_target(world, person).ok()?;
    let fires = person.alert_stance() == Some(Stance::Fight)
        && person.aim_left(rules, foe.who, foe.at) == 0
        && primitives::can_shoot(person).is_ok();
    fires.then_some(foe)
}
