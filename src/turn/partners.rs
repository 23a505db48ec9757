//! What the player does for those on their own side: giving orders, and cutting people loose.

use super::{Event, Events, prisoners};
use crate::grid::Pos;
use crate::mind::PersonId;
use crate::rules::{Moment, Rules};
use crate::world::{Person, Status, Timer, World};

/// The partner who would take an order about a cell: whoever stands on it, or else the nearest.
/// It must be within earshot, and neither running nor given up.
pub fn nearest_to<'a>(rules: &Rules, world: &'a World, spot: Pos) -> Option<&'a Person> {
    let heeds = |partner: &&Person| {
        partner.is_active()
            && !partner.is_broken()
            && partner.pos().steps_to(world.player().pos()) <= rules.senses.order.into()
    };
    let rank = |partner: &&Person| {
        let is_recalled = spot == world.player().pos();
        let follows = !partner.mind.moments.has_come(Moment::Posted);
        (is_recalled && follows, partner.pos().distance_squared(spot))
    };
    world.partners().filter(heeds).min_by_key(rank)
}

pub fn direct(rules: &Rules, world: &mut World, events: &mut Events, spot: Pos) {
    let Some(who) = nearest_to(rules, world, spot).map(|partner| partner.id) else { return };
    let to = (spot != world.player().pos()).then_some(spot);
    let partner = &mut world.people[who];
    match to {
        Some(post) => {
            partner.habits.post = post;
            partner.mind.moments.mark(Moment::Posted, world.turn);
        }
        None => partner.mind.moments.forget(Moment::Posted),
    }
    events.announce(world, Event::Directed { who, to });
}

/// A hostage who is still held, or a friend who has given up or been taken.
pub fn wants_freeing(rules: &Rules, world: &World, person: &Person) -> bool {
    if person.identity.is_hostage {
        return super::mission::is_still_held(person);
    }
    let is_being_freed = person.mind.moments.turns_since(Moment::Freed, world.turn) == Some(0);
    world.are_friends(world.player(), person)
        && person.is_prisoner()
        && matches!(person.body.status, Status::Active | Status::Captured)
        && !is_being_freed
        && !(person.is_active() && person.stays_down(rules))
}

pub fn free(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    if world.people[who].identity.is_hostage {
        world.people[who].body.release();
        world.people[who].mind.timers.set(Timer::Condemned, 0);
        world.people[who].square_total(rules, None);
    } else {
        prisoners::bring_back(world, who, who);
        world.people[who].mind.moments.mark(Moment::Freed, world.turn);
    }
    events.announce(world, Event::CutLoose { who });
}
