//! The world as it seems to a bot that is shown less: nerve judged by what people are seen to do,
//! and orders that are part of no plan.

use crate::mind::PersonId;
use crate::mind::fortitude::Nerve;
use crate::rules::{Mood, Rules, Stance};
use crate::text::Name;
use crate::turn::odds::takedown_shortfall;
use crate::world::{Person, Timer, World};
use std::sync::Arc;

/// For each of being pinned, blinded, told to yield and held up.
const POINTS_A_KNOCK: i32 = 2;

/// The guesses that won the most games.
fn usual_total(person: &Person, seeming: &[Stance]) -> i32 {
    match seeming {
        [Stance::Fight] => 22,
        [Stance::Posture] => 14,
        [Stance::Flee] => 8,
        _ if person.mind.alert => 18,
        _ => 16,
    }
}

/// Gives them the total that is usual in someone who behaves as they do.
pub fn guess_at_nerve(rules: &Rules, world: &mut World, id: PersonId) {
    let is_in_reach =
        world.terrain.tiles().within_reach(world.player().pos(), world.people[id].pos());
    let person = &mut world.people[id];
    let own = person.rules(rules);
    let mut seeming = seeming_stances(rules, person);
    // Walking into someone too steady to take down is refused, at no cost, and that tells something.
    if is_in_reach && person.is_aware() {
        let steady_from = if person.is(Timer::Blind) { Stance::Fight } else { Stance::Posture };
        let is_steady = takedown_shortfall(rules, person).is_some();
        seeming.retain(|&stance| (stance >= steady_from) == is_steady);
    }
    let sum = person.breakdown();
    let lines = sum.free_total() - sum.start();
    let knocks = [Timer::Pinned, Timer::Blind, Timer::Challenged, Timer::HeldUp];
    let knocks = knocks.into_iter().filter(|&timer| person.is(timer)).count() as i32;
    let usual = usual_total(person, &seeming) - POINTS_A_KNOCK * knocks;
    let fitting = seeming.into_iter().map(|stance| own.bands.nearest_in(stance, usual));
    let total = fitting.min_by_key(|total| total.abs_diff(usual)).unwrap_or(usual);
    let error = total - sum.free_total();
    person.identity.fortitude = (total - lines) as i16;
    person.mind.morale.breakdown.restart(total - lines);
    person.mind.refused_at = person.mind.refused_at.map(|resolve| resolve + error);
    if !person.body.hands_up {
        person.mind.nerve = Nerve::new(own, total);
    }
    person.square_total(rules, None);
}

/// Leaves everyone their orders, but makes each plan one that no rule knows, and so none can judge.
pub fn overlook_plans(world: &mut World) {
    for plan in world.squads.all_mut().filter_map(|squad| squad.planning.plan.as_mut()) {
        Arc::make_mut(plan).name = Name::default();
    }
}

/// Those in which it could have done what it has just done.
fn seeming_stances(rules: &Rules, person: &Person) -> Vec<Stance> {
    if person.body.hands_up {
        return vec![Stance::Surrender];
    }
    let action = match person.action(rules) {
        Some(action) if person.mind.alert => action,
        _ => return Stance::ALL.to_vec(),
    };
    let fits = |stance: &Stance| action.stances.contains(&Mood::of(Some(*stance)));
    Stance::ALL.into_iter().filter(fits).collect()
}
