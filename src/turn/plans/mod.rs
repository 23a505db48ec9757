//! A leader's plan, from the call to its end. `judge` is the test of nerve in between.

mod cast;
mod choose;
mod judge;
mod stations;

use super::facts::PersonAt;
use super::{Event, Events, Undoing, sound};
use crate::mind::PersonId;
use crate::mind::fortitude::assess_person;
use crate::rules::{Moment, Rules, Subject};
use crate::world::{Person, Plan, SquadId, World};
pub use judge::judge;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A foe who keeps this near to one spot has not moved on.
const STILL: i32 = 2;
/// A leader who can make no plan thinks again after this long.
const RETHINK_TURNS: u32 = 2;
/// Whoever is nearest to where a plan will fall counts down from this.
const COUNTED_ALOUD: u32 = 3;

/// The last thing in a turn, so that the next assessment is the first to feel what it changes.
pub fn update(rules: &Rules, world: &mut World, events: &mut Events) {
    note_where_foes_are(world);
    find_planners(rules, world, events);
    for id in world.squads.ids() {
        let rules = rules.of_side(world.squads[id].side);
        let planning = &world.squads[id].planning;
        if let Some(plan) = planning.plan.clone() {
            follow_through(rules, world, events, id, &plan);
        } else if let Some(planner) = planning.planner
            && world.turn >= planning.next_call
            && world.people[planner].is_aware()
        {
            world.squads[id].planning.next_call = world.turn + RETHINK_TURNS;
            choose::call_a_plan(rules, world, events, planner);
        }
    }
}

/// Orders that were given this turn are not yet in the sum that someone last acted on.
pub fn total_under_orders(rules: &Rules, world: &World, person: &Person) -> i32 {
    if person.mind.moments.turns_since(Moment::GotOrders, world.turn) != Some(0) {
        return person.breakdown().free_total();
    }
    let now = PersonAt::now(rules, world, person);
    assess_person(now.rules, person.profile(rules), &now).total()
}

fn note_where_foes_are(world: &mut World) {
    for person in world.people.active_npcs() {
        let still = &mut world.squads[person.squad].planning.foe_still;
        let Some(news) = person.mind.awareness.lead() else { continue };
        if still.is_none_or(|(spot, since)| news.turn > since && news.at.steps_to(spot) > STILL) {
            *still = Some((news.at, news.turn));
        }
    }
}

fn can_lead(person: &Person, squad: SquadId) -> bool {
    person.is_active()
        && person.squad == squad
        && person.stance().resists()
        && !person.identity.is_civilian
}

/// A leader who is fit plans. Once a squad has been without one for a while, its steadiest takes over.
fn find_planners(rules: &Rules, world: &mut World, events: &mut Events) {
    let mut heirs: BTreeMap<SquadId, Option<(i32, PersonId)>> = BTreeMap::new();
    for id in world.squads.ids() {
        let squad = &mut world.squads[id];
        let rules = &rules.of_side(squad.side).planning;
        let mut known = squad.leader.into_iter().chain(squad.planning.planner);
        let fit = known.find(|&who| rules.enabled && can_lead(&world.people[who], id));
        let is_unled = rules.enabled && fit.is_none() && squad.last_contact.is_some();
        let planning = &mut squad.planning;
        planning.planner = fit;
        planning.turns_unled = if is_unled { planning.turns_unled.saturating_add(1) } else { 0 };
        if planning.turns_unled > rules.takeover_turns && squad.resisting > 1 {
            heirs.insert(id, None);
        }
    }
    if heirs.is_empty() {
        return;
    }
    for person in world.people.active_npcs().filter(|person| person.is_aware()) {
        if let Some(heir) = heirs.get_mut(&person.squad)
            && can_lead(person, person.squad)
        {
            *heir = Some((person.breakdown().total(), person.id)).max(*heir);
        }
    }
    for (id, heir) in heirs {
        let Some((_, who)) = heir else { continue };
        world.squads[id].planning.planner = Some(who);
        call_out(rules, world, events, who, Event::TookOver { who });
    }
}

fn follow_through(rules: &Rules, world: &mut World, events: &mut Events, id: SquadId, plan: &Plan) {
    let Plan { name, by, .. } = *plan;
    let players = || plan.parts.iter().map(|part| &world.people[part.who]);
    let has_done_it = |person: &&Person| {
        world.orders_of(rules, person).is_some_and(|orders| {
            let until = &orders.rule.until;
            !until.is_empty() && PersonAt::now(rules, world, person).fits(until, &[])
        })
    };
    if plan.has_gone(world.turn)
        && let Some(who) = players().find(has_done_it).map(|person| person.id)
    {
        for part in &plan.parts {
            world.people[part.who].mind.moments.mark(Moment::SawPlanWork, world.turn);
        }
        events.emit(world, world.people[who].pos(), Event::PlanDone { who, plan: name });
        return end(rules, world, id);
    }
    if plan.has_gone(world.turn) && is_held_at_a_door(plan, events) {
        if let Some(plan) = plan_mut(world, id) {
            plan.goes += 1;
        }
        return;
    }
    let ends = rules.plan(name).map_or(0, |rule| plan.goes + u32::from(rule.turns) - 1);
    let is_pointless = world.squads[id].clear || players().all(|person| !person.is_aware());
    if world.turn >= ends || is_pointless {
        let event = Event::PlanFailed { who: by, plan: name, why: Undoing::Time };
        call_out(rules, world, events, by, event);
        return end(rules, world, id);
    }
    let turns = plan.goes.saturating_sub(world.turn);
    let foremost = players().min_by_key(|person| person.pos().distance_squared(plan.at));
    if let Some(who) = foremost.map(|person| person.id)
        && (1..=COUNTED_ALOUD).contains(&turns)
    {
        call_out(rules, world, events, who, Event::Countdown { who, plan: name, turns });
    }
    if plan.has_gone(world.turn + 1) && plan.at == plan.threat {
        keep_up_with_the_foe(world, id, plan);
    }
}

/// A wedge puts a plan off, but cannot run its clock out.
fn is_held_at_a_door(plan: &Plan, events: &Events) -> bool {
    events.iter().any(|noticed| match noticed.event {
        Event::Battered { who, .. } => plan.parts.iter().any(|part| part.who == who),
        _ => false,
    })
}

/// Once it is about to go, it falls where its people now think that the foe is.
fn keep_up_with_the_foe(world: &mut World, id: SquadId, plan: &Plan) {
    let leads = plan.parts.iter().filter_map(|part| world.people[part.who].mind.awareness.lead());
    let Some(freshest) = leads.max_by_key(|lead| lead.turn) else { return };
    if let Some(plan) = plan_mut(world, id) {
        plan.at = freshest.at;
        plan.threat = freshest.at;
    }
}

fn plan_mut(world: &mut World, id: SquadId) -> Option<&mut Plan> {
    world.squads[id].planning.plan.as_mut().map(Arc::make_mut)
}

fn end(rules: &Rules, world: &mut World, id: SquadId) {
    let planning = &mut world.squads[id].planning;
    planning.last = planning.plan.take().map(|plan| plan.name);
    planning.next_call = world.turn + u32::from(rules.planning.rest_turns);
}

/// Something shouted, which the player hears as far as an order carries.
fn call_out(rules: &Rules, world: &World, events: &mut Events, who: PersonId, event: Event) {
    let at = world.people[who].pos();
    let senses = &world.people[who].rules(rules).senses;
    let is_heard = !world.player_sees(at) && sound::reaches_player(senses, world, at, senses.order);
    events.emit_aloud(world, at, if is_heard { i32::MAX } else { 0 }, event);
}
