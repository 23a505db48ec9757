//! What the player says, and makes prisoners say.

use super::event::{Event, Events};
use super::haunt::scraps;
use super::{harm, sound};
use crate::grid::SIGHT_RADIUS;
use crate::mind::PersonId;
use crate::mind::fortitude::Reputation;
use crate::rules::{Cue, Factor, Moment, Rules};
use crate::text::Name;
use crate::world::{Person, Timer, World};

pub fn demand_surrender(rules: &Rules, world: &mut World, events: &mut Events) {
    let (here, now) = (world.player().pos(), world.turn);
    world.player_makes_noise(here, rules.senses.shout);
    events.announce(world, Event::Demand);
    let (in_line, carries) = (world.npcs_around(here, SIGHT_RADIUS), rules.knacks.demand_carries);
    let is_heard_at = sound::earshot(&rules.senses, world, here, carries);
    let mut beyond = world.people.npcs_near(here, carries.into());
    beyond.retain(|&id| !in_line.contains(&id) && is_heard_at(world.people[id].pos()));
    for (who, is_in_line) in
        in_line.into_iter().map(|id| (id, true)).chain(beyond.into_iter().map(|id| (id, false)))
    {
        world.reveal_player_to(who);
        let person = &world.people[who];
        let at_gunpoint = is_in_line
            && person.pos().steps_to(here) <= rules.combat.gunpoint_range.into()
            && person.fears_gun_of(world.player());
        let resolve = resolve_against(rules, person, at_gunpoint);
        let Person { mind, body, .. } = &mut world.people[who];
        let has_forgotten =
            mind.moments.is_older_than(Moment::HeardDemand, rules.combat.refusal_turns.into(), now);
        if has_forgotten || mind.refused_at.is_none_or(|refused| resolve < refused) {
            let turns = rules.factors.challenged.turns;
            mind.timers.set(Timer::Challenged, turns);
            mind.timers.set(Timer::HeldUp, if at_gunpoint { turns } else { 0 });
            mind.refused_at = Some(resolve);
            mind.moments.mark(Moment::HeardDemand, now);
        } else if !body.hands_up {
            mind.prompt(Cue::Refuse, None);
            events.emit(world, world.people[who].pos(), Event::Refused { who });
        }
    }
}

/// Its total apart from any earlier demand, less what this one gains by being at gunpoint.
/// A demand that finds this no lower than the last one did has been heard before.
fn resolve_against(rules: &Rules, person: &Person, at_gunpoint: bool) -> i32 {
    let (sum, gunpoint) = (person.breakdown(), Name::new("gunpoint"));
    let gain = i32::from(rules.value_of_added(gunpoint)) * i32::from(at_gunpoint);
    sum.free_total() - sum.value(Factor::Challenged) - sum.value(Factor::Added(gunpoint)) + gain
}

/// The order carries as any sound does, and tells its hearers where the player is.
pub fn order(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    let (at, squad, now) = (world.people[who].pos(), world.people[who].squad, world.turn);
    world.people[who].mind.moments.mark(Moment::GaveOrder, now);
    world.player_makes_noise(at, rules.senses.order);
    events.announce(world, Event::Ordered { who });
    let carries_to = sound::earshot(&rules.senses, world, at, rules.senses.order);
    for mate in world.people.picked_mut(|mate| mate.squad == squad && mate.id != who) {
        if carries_to(mate.pos()) {
            mate.mind.moments.mark(Moment::HeardOrder, now);
        }
    }
}

pub fn release(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    harm::show_treatment(world, who, Reputation::Spares);
    world.people[who].body.release();
    world.people[who].square_total(rules, true);
    events.announce(world, Event::Released { who });
    let (at, squad) = (world.people[who].pos(), world.people[who].squad);
    let holdouts =
        world.people.active_npcs().filter(|mate| mate.squad == squad && mate.stance().resists());
    let nearest = holdouts.min_by_key(|mate| mate.pos().distance_squared(at)).map(|mate| mate.id);
    if let Some(mate) = nearest.filter(|_| rules.knacks.released_talks) {
        world.people[mate].mind.moments.mark(Moment::TalkedRound, world.turn);
        world.reveal_player_to(mate);
    }
}

pub fn question(world: &mut World, events: &mut Events, who: PersonId) {
    world.people[who].body.questioned = true;
    let (at, squad) = (world.people[who].pos(), world.people[who].squad);
    let others =
        || world.people.active_npcs().filter(|mate| mate.squad == squad && !mate.is_prisoner());
    let unseen = others().map(|mate| mate.pos()).filter(|&pos| !world.player_sees(pos));
    let nearest = unseen.min_by_key(|pos| pos.distance_squared(at));
    events.announce(world, Event::Questioned { who, others: others().count() as u32, nearest });
    scraps::tell_of_ghost(world, events, at);
}
