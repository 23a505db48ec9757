//! Telling people to give up.

use super::perceive::Perceptions;
use super::{Event, Events, sound};
use crate::grid::SIGHT_RADIUS;
use crate::mind::PersonId;
use crate::rules::{Moment, Occasion, Rules, Stance};
use crate::world::{Demand, Person, Tally, Timer, World};

/// All in line hear it, and gunpoint falls on the one who is aimed at.
pub fn demand_surrender(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    by: PersonId,
    aimed_at: Option<PersonId>,
) {
    let here = world.people[by].pos();
    let senses = &world.people[by].rules(rules).senses;
    world.makes_noise(by, here, senses.shout);
    world.people[by].mind.moments.mark(Moment::Shouted, world.turn);
    events.emit_aloud(world, here, senses.shout.into(), Event::Demand { by: by.npc() });
    let in_line = world.npcs_around(here, SIGHT_RADIUS);
    let carries = world.people[by].profile(rules).perk_effects.demand_carries;
    let is_heard_at = sound::earshot(&rules.senses, world, here, carries);
    let mut beyond = world.people.npcs_near(here, carries.into());
    beyond.retain(|&id| !in_line.contains(&id) && is_heard_at(world.people[id].pos()));
    let speaker = &world.people[by];
    let at_gunpoint = aimed_at.filter(|&who| is_at_gunpoint(rules, speaker, &world.people[who]));
    let mut hearers = [in_line, beyond].concat();
    hearers.retain(|&id| {
        let person = &world.people[id];
        world.is_alarmed_by(person, speaker) || world.is_foe_to(speaker, person)
    });
    for &who in &hearers {
        challenge(rules, world, events, by, who, at_gunpoint == Some(who));
    }
    world.demands.push(Demand { hearers });
}

/// Whom the player's gun falls on if nobody is picked: the nearest foe who resists, or else who runs.
pub fn nearest_to_hold_up(world: &World) -> Option<PersonId> {
    let player = world.player();
    let in_line = world.npcs_around(player.pos(), SIGHT_RADIUS).into_iter();
    let foes = in_line
        .map(|id| &world.people[id])
        .filter(|person| world.is_foe_to(player, person) || world.is_foe_to(person, player));
    let seen = foes.filter(|foe| !foe.is_spared() && world.player_sees(foe.pos()));
    let rank = |foe: &&Person| (!foe.stance().resists(), foe.pos().distance_squared(player.pos()));
    seen.min_by_key(rank).map(|foe| foe.id)
}

/// If someone who resists refuses a demand, and nobody gives way to it, all who heard it take heart.
/// To give way is to run, to give up, or to be among those who have just `backed_out` of a plan.
pub fn answer_demands(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    minds: &mut Perceptions,
    backed_out: &[PersonId],
) {
    for Demand { hearers } in std::mem::take(&mut world.demands) {
        let band = |who: PersonId| minds.band_of(rules, world, who);
        let stance = |who: PersonId| world.people[who].stance();
        let gives_way = |&who: &PersonId| {
            let was_alert = world.people[who].mind.alert;
            band(who).is_some_and(|band| !band.resists() && (band < stance(who) || !was_alert))
        };
        let refuses =
            |&who: &PersonId| stance(who).resists() && band(who).is_some_and(Stance::resists);
        // Talking to someone who has a hostage is no trial of strength.
        let is_parley = |who: &PersonId| world.hostage_held_by(&world.people[*who]).is_some();
        if hearers.iter().any(|who| gives_way(who) || backed_out.contains(who) || is_parley(who)) {
            continue;
        }
        let seen_first = |who: &PersonId| !world.player_sees(world.people[*who].pos());
        let Some(who) = hearers.iter().copied().filter(refuses).min_by_key(seen_first) else {
            continue;
        };
        events.emit(world, world.people[who].pos(), Event::Defied { who });
        for hearer in hearers {
            world.people[hearer].mind.moments.mark(Moment::SawDefiance, world.turn);
            minds.sum_afresh(rules, world, hearer);
        }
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
    let rules = world.people[who].rules(rules);
    world.reveal(by, who);
    let now = world.turn;
    let resolve = resolve_against(rules, &world.people[who], at_gunpoint);
    let listens = would_listen(rules, &world.people[who], resolve, now);
    let has_a_hostage = world.hostage_held_by(&world.people[who]).is_some();
    let Person { mind, body, .. } = &mut world.people[who];
    if has_a_hostage {
        mind.tallies.count_while(Tally::DemandsHeard, true);
    }
    if listens {
        let turns = rules.combat.demand_turns;
        mind.timers.set(Timer::Challenged, turns);
        mind.timers.set(Timer::HeldUp, if at_gunpoint { turns } else { 0 });
        mind.refused_at = Some(resolve);
        mind.challenger = Some(by);
        mind.moments.mark(Moment::HeardDemand, now);
    } else if !body.hands_up && !has_a_hostage {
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
