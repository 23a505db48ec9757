//! Deeds, which work the same whoever does them and whoever they are done to.

use super::facts::PersonAt;
use super::story::hearsay;
use super::{Event, Events};
use crate::mind::memory::Memory;
use crate::mind::{Actor, PersonId};
use crate::rules::{Action, Deed, DeedEffect, Rules, Subject};
use crate::text::Name;
use crate::world::{Person, Timer, World};

const SHARED_ROUNDS: u16 = 2;

/// Whether one person could do it to another now.
pub fn fits(rules: &Rules, world: &World, deed: &Deed, doer: &Person, other: &Person) -> bool {
    PersonAt::now(rules, world, doer).fits(&deed.when, &deed.unless)
        && PersonAt::now(rules, world, other).fits(&deed.to.when, &deed.to.unless)
}

/// Those of an action's deeds that do.
pub fn fitting<'a>(
    rules: &'a Rules,
    world: &World,
    action: &Action,
    doer: &Person,
    other: &Person,
) -> impl Iterator<Item = &'a Deed> {
    let deeds = action.deed.iter().map(|&name| rules.deed(name));
    deeds.filter(move |deed| fits(rules, world, deed, doer, other))
}

/// A deed as its victim's side has it, or else as the doer's does.
fn as_felt<'a>(rules: &'a Rules, world: &World, victim: Actor, deed: Name) -> &'a Deed {
    let own = victim.person().and_then(|id| world.people[id].rules(rules).behaviour.deed(deed));
    own.unwrap_or_else(|| rules.deed(deed))
}

pub fn do_deed(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    by: Actor,
    to: Actor,
    deed: Name,
) {
    let deed = as_felt(rules, world, to, deed);
    inflict(rules, world, events, to, deed, Memory::of(by, deed, world.turn));
}

/// For a deed that has its own event and effects, such as a shot.
pub fn remember(rules: &Rules, world: &mut World, victim: PersonId, by: Actor, deed: Name) {
    let memory = Memory::of(by, as_felt(rules, world, Actor::Person(victim), deed), world.turn);
    world.people[victim].mind.memories.remember(memory);
}

/// Pays back a grudge. Payback rankles half as much as what caused it, so feuds die down.
pub fn answer(rules: &Rules, world: &mut World, events: &mut Events, id: PersonId, to: Actor) {
    let now = world.turn;
    let person = &world.people[id];
    let grudge = person.mind.memories.grudge_against(to, now);
    let wrong = person.mind.memories.worst_wrong_by(to, now);
    let wrong = wrong.and_then(|wrong| rules.behaviour.deed(wrong.deed));
    // A blow at a foe is always announced, so an answer to one stops short of it.
    let is_foe = to.person().is_some_and(|other| world.is_foe_to(person, &world.people[other]));
    let answers =
        wrong.iter().flat_map(|wrong| &wrong.taken.answered_with).map(|&name| rules.deed(name));
    let mut answers = answers.filter(|deed| !is_foe || !deed.effects.contains(&DeedEffect::Jolt));
    let deserved = answers.clone().find(|deed| grudge * 4 >= i32::from(deed.weight) * 3);
    let deed = deserved.or_else(|| answers.next_back());
    let person = &mut world.people[id];
    person.trace.settled = person.mind.memories.settle(to);
    if let Some(deed) = deed {
        let memory =
            Memory::of(Actor::Person(id), deed, now).weighing((grudge / 2).clamp(0, 255) as u8);
        inflict(rules, world, events, to, deed, memory);
    }
}

/// Does to someone what they will then remember.
fn inflict(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    to: Actor,
    deed: &Deed,
    memory: Memory,
) {
    let by = memory.who;
    let place = if to.npc().is_some() { to } else { by };
    events.emit(world, world.position_of(place), Event::Deed { by, to, deed: deed.name });
    if let Some(doer) = by.npc()
        && let Some(cue) = rules.cue(deed.name).or_else(|| rules.cue(deed.group))
    {
        world.people[doer].mind.prompt(cue, to.npc());
    }
    let Some(id) = to.person() else { return };
    if let Some(doer) = by.person() {
        world.reveal(doer, id);
    }
    // Payback is taken to be deserved, or a feud would spread for ever.
    if memory.weight == deed.weight {
        hearsay::witness(rules, world, by, id, deed.name);
    }
    let victim = &mut world.people[id];
    let sulk_turns = victim.rules(rules).squads.sulk_turns;
    let mind = &mut victim.mind;
    mind.memories.remember(memory);
    if deed.taken.upsets && !mind.alert {
        mind.timers.set(Timer::Sulking, sulk_turns);
        mind.errand = None;
    }
    if let Some(need) = deed.eases {
        mind.needs.ease(need, memory.turn);
    }
    if let Some(mark) = deed.marks {
        mind.moments.mark(mark, memory.turn);
    }
    for &effect in &deed.effects {
        apply(world, effect, by.person(), id);
    }
}

fn apply(world: &mut World, effect: DeedEffect, doer: Option<PersonId>, victim: PersonId) {
    let people = &mut world.people;
    let mut pass_rounds = |from: PersonId, to: PersonId, most: u16| {
        let rounds = people[from].body.gun.spare.min(most);
        people[from].body.gun.spare -= rounds;
        people[to].body.gun.spare = people[to].body.gun.spare.saturating_add(rounds);
    };
    match (effect, doer) {
        (DeedEffect::GiveRounds, Some(doer)) => pass_rounds(doer, victim, SHARED_ROUNDS),
        (DeedEffect::TakeRounds, Some(doer)) => pass_rounds(victim, doer, u16::MAX),
        (DeedEffect::BindWound, Some(doer)) => {
            people[victim].body.wounded = false;
            people[doer].body.has_bandage = false;
        }
        (DeedEffect::Jolt, _) => {
            people[victim].body.lower_gun();
            people[victim].body.asleep = false;
        }
        (DeedEffect::GiveRounds | DeedEffect::TakeRounds | DeedEffect::BindWound, None) => {}
    }
}
