//! Deeds, which work the same whoever does them and whoever they are done to.

use super::event::{Event, Events};

use crate::mind::memory::{Deed, Group, Memory};
use crate::mind::{Actor, PersonId};
use crate::rules::{Cue, Moment, Rules};
use crate::world::{Person, Timer, World};

const SHARED_ROUNDS: u16 = 2;
const TURNS_BETWEEN_STEADYING: u32 = 20;

pub fn do_deed(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    by: Actor,
    to: Actor,
    deed: Deed,
) {
    let rules = to.person().map_or(rules, |victim| world.people[victim].rules(rules));
    let memory = Memory::of(by, deed, world.turn, &rules.deeds);
    inflict(rules, world, events, to, memory);
}

/// For a deed that has its own event and effects, such as a shot.
pub fn remember(rules: &Rules, world: &mut World, victim: PersonId, by: Actor, deed: Deed) {
    let victim = &mut world.people[victim];
    victim.mind.memories.remember(Memory::of(by, deed, world.turn, &victim.rules(rules).deeds));
}

/// Pays back a grudge. Payback rankles half as much as what caused it, so feuds die down.
pub fn answer(rules: &Rules, world: &mut World, events: &mut Events, id: PersonId, to: Actor) {
    let (memories, turn) = (&mut world.people[id].mind.memories, world.turn);
    let grudge = memories.grudge_against(to, turn, &rules.deeds);
    world.people[id].trace.settled = memories.settle(to);
    let (deed, weight) = (Deed::answering(grudge, &rules.deeds), (grudge / 2).clamp(0, 255) as u8);
    // A blow at a foe is always announced, so an answer to one stops short of it.
    let is_foe = |other: PersonId| world.is_foe_to(&world.people[id], &world.people[other]);
    let deed =
        if deed == Deed::Strike && to.person().is_some_and(is_foe) { Deed::Spit } else { deed };
    inflict(rules, world, events, to, Memory { who: Actor::Person(id), deed, turn, weight });
}

/// Does to someone what they will then remember.
fn inflict(rules: &Rules, world: &mut World, events: &mut Events, to: Actor, memory: Memory) {
    let (by, deed) = (memory.who, memory.deed);
    let place = if to.npc().is_some() { to } else { by };
    events.emit(world, world.position_of(place), Event::Deed { by, to, deed });
    if let Some(doer) = by.npc() {
        match deed.group() {
            Group::Offend => world.people[doer].mind.prompt(Cue::Offend, to.npc()),
            Group::Help => world.people[doer].mind.prompt(Cue::Help, to.npc()),
            Group::Threaten | Group::Kill => {}
        }
    }
    if let Some(id) = to.person() {
        receive(rules, world, id, memory);
    }
}

fn receive(rules: &Rules, world: &mut World, id: PersonId, memory: Memory) {
    if let Some(doer) = memory.who.person() {
        world.reveal(doer, id);
    }
    let Person { body, mind, .. } = &mut world.people[id];
    mind.memories.remember(memory);
    if memory.deed.group() == Group::Offend && !mind.alert {
        mind.timers.set(Timer::Sulking, rules.squads.sulk_turns);
        mind.errand = None;
    }
    match memory.deed {
        Deed::Steady => mind.moments.mark(Moment::Steadied, memory.turn),
        Deed::Strike => {
            body.lower_gun();
            body.asleep = false;
        }
        Deed::Bandage => body.wounded = false,
        Deed::ShareAmmo => body.gun.spare = body.gun.spare.saturating_add(SHARED_ROUNDS),
        Deed::ShareFood => mind.needs.hunger.last = memory.turn.into(),
        _ => {}
    }
    if let Some(giver) = memory.who.person() {
        let giver = &mut world.people[giver].body;
        match memory.deed {
            Deed::Bandage => giver.has_bandage = false,
            Deed::ShareAmmo => giver.gun.spare = giver.gun.spare.saturating_sub(SHARED_ROUNDS),
            _ => {}
        }
    }
}

/// What one person could do for another now, if anything.
pub fn help_needed(rules: &Rules, helper: &Person, friend: &Person, now: u32) -> Option<Deed> {
    let hunger = |who: &Person| who.mind.needs.hunger.percent(now);
    let mends = helper.profile(rules).mends;
    let has_run_dry = friend.body.gun.rounds() == 0
        && !friend.identity.is_civilian
        && friend.weapon(rules).rounds > 0;
    let is_shaken = || {
        friend.mind.alert
            && friend.breakdown().free_total() < friend.identity.fortitude.into()
            && friend.mind.moments.is_older_than(Moment::Steadied, TURNS_BETWEEN_STEADYING, now)
    };
    if friend.body.wounded && (mends || helper.body.has_bandage) {
        Some(Deed::Bandage)
    } else if mends && is_shaken() {
        Some(Deed::Steady)
    } else if has_run_dry && helper.body.gun.spare >= 2 * SHARED_ROUNDS {
        Some(Deed::ShareAmmo)
    } else {
        let can_spare = !helper.mind.alert && !friend.body.asleep && hunger(helper) < 15;
        (can_spare && hunger(friend) > 60).then_some(Deed::ShareFood)
    }
}
