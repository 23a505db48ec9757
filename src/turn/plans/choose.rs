//! Picking a plan by utility, and calling it.

use super::cast::{self, Casting};
use super::{call_out, stations};
use crate::grid::Pos;
use crate::mind::PersonId;
use crate::mind::deliberation::Closed;
use crate::rules::{Focus, Moment, PlanRule, Rules, Weighed};
use crate::text::{self, capitalised};
use crate::turn::facts::PersonAt;
use crate::turn::{Event, Events};
use crate::world::{Belief, Person, Plan, Squad, Status, Weighing, World};
use std::cmp::Reverse;
use std::sync::Arc;

/// No plan is called against a foe this near to where a friendly one will fall.
const ELBOW_ROOM: i32 = 6;

pub fn call_a_plan(rules: &Rules, world: &mut World, events: &mut Events, by: PersonId) {
    let planner = &world.people[by];
    let hearers = cast::in_earshot(rules, world, planner);
    let knows_most = |&id: &PersonId| {
        let news = world.people[id].mind.awareness.worst();
        news.map(|news| (news.in_sight, !news.is_cold, news.turn))
    };
    let Some(spotter) = hearers.iter().copied().max_by_key(knows_most) else { return };
    let spotter = &world.people[spotter];
    let Some(news) = spotter.mind.awareness.worst() else { return };
    let foe = &world.people[news.who];
    // Two squads that went for one foe at once would only get in each other's way.
    let is_at_it = |squad: &Squad| {
        let plan = squad.planning.plan.as_deref();
        squad.side == planner.side
            && plan.is_some_and(|plan| plan.at.steps_to(news.at) <= ELBOW_ROOM)
    };
    if !foe.is_standing() || hearers.len() < 2 || world.squads.iter().any(is_at_it) {
        return;
    }
    let mut reasons = weigh(rules, world, spotter);
    // Casting takes searches, so only the best is tried, and then the next best.
    for index in 0..reasons.len() {
        let weighing = &mut reasons[index];
        if weighing.score.is_none_or(|score| score <= 0) {
            break;
        }
        let Some(rule) = rules.plan(weighing.plan) else { continue };
        let cast = focus(rules, world, rule, planner, news.at).and_then(|(at, prisoner)| {
            let casting = Casting::new(rules, world, rule, planner, [at, news.at, spotter.pos()]);
            Ok((at, prisoner, casting.all_parts(&hearers)?))
        });
        match cast {
            Ok((at, prisoner, parts)) => {
                let plan = Plan {
                    name: rule.name,
                    by,
                    at,
                    threat: news.at,
                    prisoner,
                    called: world.turn,
                    goes: world.turn + cast::turns_to_gather(world, rule, &parts),
                    parts: parts.iter().map(|cast| cast.part).collect(),
                    is_patched: false,
                    reasons,
                };
                parts.iter().for_each(|part| cast::give_orders(world, part, news.belief()));
                return announce(rules, world, events, rule, plan, news.belief());
            }
            Err(why) => weighing.closed = Some(why),
        }
    }
}

/// The best first, and those that are not open last.
fn weigh(rules: &Rules, world: &World, spotter: &Person) -> Vec<Weighing> {
    let subject = PersonAt::now(rules, world, spotter);
    let last = world.squads[spotter.squad].planning.last;
    let percent = |place: usize, weighed: Weighed| match weighed {
        Weighed::Base => 100,
        Weighed::Sticking => 100 * i32::from(last == Some(rules.plans[place].name)),
        Weighed::Unfinished => 0,
        Weighed::Term(term) => rules.behaviour.terms[usize::from(term)].read(&subject).0,
    };
    let open = |place: usize| {
        Closed::by_facts(&subject, &rules.plans[place].when, &rules.plans[place].unless)
    };
    let (decision, _) = rules.plan_chooser().decide(percent, open);
    let weighing = |&(place, verdict): &(usize, Result<i32, Closed>)| {
        let rule = &rules.plans[place];
        let terms = decision.terms(place).filter(|&(_, value)| value != 0);
        Weighing {
            plan: rule.name,
            score: verdict.ok(),
            terms: terms.map(|(term, value)| (rules.behaviour.name_of(term), value)).collect(),
            closed: verdict.err().map(|why| why.in_words(&rule.when, &rule.unless)),
        }
    };
    let mut all: Vec<Weighing> = decision.verdicts().iter().map(weighing).collect();
    all.sort_by_key(|weighing| Reverse(weighing.score));
    all
}

/// Where it would fall, and on which prisoner.
fn focus(
    rules: &Rules,
    world: &World,
    rule: &PlanRule,
    planner: &Person,
    threat: Pos,
) -> Result<(Pos, Option<PersonId>), String> {
    let reach = rules.planning.reach.into();
    match rule.at {
        Focus::Threat => Ok((threat, None)),
        Focus::LastRoom => match stations::last_room(world, planner, threat, reach) {
            Some(middle) => Ok((middle, None)),
            None => Err("no room to hold".to_owned()),
        },
        Focus::Prisoner => match nearest_prisoner(rules, world, planner, reach) {
            Some(prisoner) => Ok((prisoner.pos(), Some(prisoner.id))),
            None => Err("no prisoner near".to_owned()),
        },
    }
}

fn nearest_prisoner<'a>(
    rules: &Rules,
    world: &'a World,
    planner: &Person,
    reach: i32,
) -> Option<&'a Person> {
    let mut near = world.people.npcs_near(planner.pos(), reach);
    // Those who are out of play are on no cell, so finding them takes the roll call.
    if world.squads[planner.squad].losses > 0 {
        let captives = world.people.npcs().filter(|one| one.body.status == Status::Captured);
        near.extend(captives.map(|captive| captive.id));
    }
    let is_wanted = |mate: &&Person| {
        let has_come = |moment: Moment| mate.mind.moments.has_come(moment);
        mate.squad == planner.squad
            && mate.is_prisoner()
            && mate.pos().steps_to(planner.pos()) <= reach
            && !mate.stays_down(rules)
            && !has_come(Moment::Freed)
            && !has_come(Moment::Rescued)
            // Nobody risks a life for someone who would only give up again.
            && rules.bands.stance(mate.identity.fortitude.into()).resists()
    };
    let wanted = near.into_iter().map(|id| &world.people[id]).filter(is_wanted);
    wanted.min_by_key(|mate| mate.pos().distance_squared(planner.pos()))
}

fn announce(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    rule: &PlanRule,
    plan: Plan,
    news: Belief,
) {
    let by = plan.by;
    let squad = world.people[plan.by].squad;
    let prisoner = plan.prisoner.map_or("them", |id| world.people[id].name());
    let call = rule.call.replace("{room}", &world.map.place_name(plan.at));
    let told = plan.parts.iter().map(|part| plan.told(world, rule, part));
    let parts = capitalised(&Vec::from_iter(told).join(", "));
    let text = text::plain(&format!("{} {parts}.", call.replace("{prisoner}", prisoner)));
    let event = Event::PlanCalled { who: by, plan: plan.name, turns: plan.goes - world.turn, text };
    world.squads[squad].planning.plan = Some(Arc::new(plan));
    world.people[by].mind.awareness.learn(news);
    world.makes_noise(by, world.people[by].pos(), rules.senses.order);
    call_out(rules, world, events, by, event);
}
