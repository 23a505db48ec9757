//! Telling people to give up.

use super::event::{Event, Events};
use super::sound;
use crate::grid::SIGHT_RADIUS;
use crate::mind::PersonId;
use crate::rules::{Moment, Occasion, Rules};
use crate::world::{Person, Timer, World};

pub fn demand_surrender(rules: &Rules, world: &mut World, events: &mut Events, by: PersonId) {
    let here = world.people[by].pos();
    let senses = &world.people[by].rules(rules).senses;
    world.makes_noise(by, here, senses.shout);
    events.emit_aloud(world, here, senses.shout.into(), Event::Demand { by: by.npc() });
    let in_line = world.npcs_around(here, SIGHT_RADIUS);
    let carries = world.people[by].profile(rules).knacks.demand_carries;
    let is_heard_at = sound::earshot(&rules.senses, world, here, carries);
    let mut beyond = world.people.npcs_near(here, carries.into());
    beyond.retain(|&id| !in_line.contains(&id) && is_heard_at(world.people[id].pos()));
    for who in in_line {
        let at_gunpoint = is_at_gunpoint(rules, &world.people[by], &world.people[who]);
        challenge(rules, world, events, by, who, at_gunpoint);
    }
    for who in beyond {
        challenge(rules, world, events, by, who, false);
    }
}

fn is_at_gunpoint(rules: &Rules, by: &Person, person: &Person) -> bool {
    person.pos().steps_to(by.pos()) <= by.rules(rules).combat.gunpoint_range.into()
        && person.fears_gun_of(by)
}

fn challenge(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    by: PersonId,
    who: PersonId,
    at_gunpoint: bool,
) {
    let (person, speaker) = (&world.people[who], &world.people[by]);
    if !world.is_alarmed_by(person, speaker) && !world.is_foe_to(speaker, person) {
        return;
    }
    let rules = person.rules(rules);
    world.reveal(by, who);
    let now = world.turn;
    let resolve = resolve_against(rules, &world.people[who], at_gunpoint);
    let listens = would_listen(rules, &world.people[who], resolve, now);
    let Person { mind, body, .. } = &mut world.people[who];
    if listens {
        let turns = rules.combat.demand_turns;
        mind.timers.set(Timer::Challenged, turns);
        mind.timers.set(Timer::HeldUp, if at_gunpoint { turns } else { 0 });
        mind.refused_at = Some(resolve);
        mind.challenger = Some(by);
        mind.moments.mark(Moment::HeardDemand, now);
    } else if !body.hands_up {
        mind.prompt(Occasion::Refuse, None);
        events.emit(world, world.people[who].pos(), Event::Refused { who });
    }
}

/// Whether a demand from someone in its line of sight would be news to it.
pub fn would_heed(rules: &Rules, by: &Person, person: &Person, now: u32) -> bool {
    let at_gunpoint = is_at_gunpoint(rules, by, person);
    would_listen(rules, person, resolve_against(rules, person, at_gunpoint), now)
}

/// A demand that finds its resolve no lower than the last one did has been heard before.
fn would_listen(rules: &Rules, person: &Person, resolve: i32, now: u32) -> bool {
    let mind = &person.mind;
    mind.moments.is_older_than(Moment::HeardDemand, rules.combat.refusal_turns.into(), now)
        || mind.refused_at.is_none_or(|refused| resolve < refused)
}

/// Its total apart from any earlier demand, less what this one gains by being at gunpoint.
fn resolve_against(rules: &Rules, person: &Person, at_gunpoint: bool) -> i32 {
    let sum = person.breakdown();
    let profile = person.profile(rules);
    let of_demands = profile.lines.iter().filter(|line| line.follows_from_demand(true));
    let earlier: i32 = of_demands.map(|line| sum.value(line.factor)).sum();
    sum.free_total() - earlier + profile.force_of_demand(at_gunpoint)
        - profile.force_of_demand(false)
}

/// The order carries as any sound does, and tells its hearers where the player is.
pub fn order(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    let at = world.people[who].pos();
    let squad = world.people[who].squad;
    let now = world.turn;
    world.people[who].mind.moments.mark(Moment::GaveOrder, now);
    world.makes_noise(PersonId::PLAYER, at, rules.senses.order);
    events.announce(world, Event::Ordered { who });
    let carries_to = sound::earshot(&rules.senses, world, at, rules.senses.order);
    for mate in world.people.picked_mut(|mate| mate.squad == squad && mate.id != who) {
        if carries_to(mate.pos()) {
            mate.mind.moments.mark(Moment::HeardOrder, now);
        }
    }
}
