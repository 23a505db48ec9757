//! Life in a quiet building.

use crate::grid::Pos;
use crate::mind::memory::Deed;
use crate::mind::{Actor, PersonId};
use crate::rules::Moment;
use crate::rules::{Cue, Rules};
use crate::turn::dice::Dice;
use crate::turn::event::Events;
use crate::turn::{deeds, lights, walk};
use crate::world::{Timer, World};
use rand::seq::IndexedRandom;

const TURNS_BETWEEN_REMARKS: u32 = 9;

pub fn eat(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: PersonId,
    table: Pos,
) {
    if settle_at(rules, world, events, who, table, 1) {
        let mind = &mut world.people[who].mind;
        mind.needs.hunger.satisfy(world.turn, &rules.needs.hunger, dice);
        mind.moments.mark(Moment::Ate, world.turn);
        mind.prompt(Cue::Eat, None);
    }
}

pub fn sleep(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: PersonId,
    bed: Pos,
) {
    if world.people[who].body.asleep || settle_at(rules, world, events, who, bed, 0) {
        let sleeper = &mut world.people[who];
        sleeper.mind.needs.fatigue.satisfy(world.turn, &rules.needs.fatigue, dice);
        sleeper.body.asleep = true;
    }
}

pub fn chat(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: PersonId,
    mate: PersonId,
) {
    if !walk::is_near_on_foot(world, who, world.people[mate].pos()) {
        // Whoever is only a wall away in a maze is not worth the walk.
        world.people[who].mind.needs.company.last = world.turn.into();
    } else if walk::come_beside(rules, world, events, who, mate) {
        let mind = &mut world.people[who].mind;
        mind.needs.company.satisfy(world.turn, &rules.needs.company, dice);
        mind.prompt(Cue::Chat, Some(mate));
        let other = &mut world.people[mate].mind;
        other.needs.company.last = world.turn.into();
        other.prompt(Cue::Chat, Some(who));
    }
}

pub fn quarrel(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: PersonId,
    other: PersonId,
) {
    if !walk::is_near_on_foot(world, who, world.people[other].pos()) {
        return world.people[who].mind.moments.mark(Moment::Quarrelled, world.turn);
    }
    if !walk::come_beside(rules, world, events, who, other) {
        return;
    }
    world.people[who].mind.moments.mark(Moment::Quarrelled, world.turn);
    world.people[who].mind.needs.company.last = world.turn.into();
    let deed = [Deed::Swear, Deed::Swear, Deed::Spit].choose(dice).copied().unwrap_or(Deed::Swear);
    deeds::do_deed(rules, world, events, Actor::Person(who), Actor::Person(other), deed);
}

/// Goes off to another room, and stays there.
pub fn sulk(rules: &Rules, world: &mut World, dice: &mut Dice, events: &mut Events, who: PersonId) {
    if let Some(corner) = world.people[who].mind.errand.or_else(|| walk::errand(world, dice, who)) {
        settle_at(rules, world, events, who, corner, 1);
    }
}

pub fn patrol(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: PersonId,
) {
    let goal = walk::errand(world, dice, who);
    if let Some(goal) = goal {
        walk::toward(rules, world, events, who, goal);
    }
    let person = &mut world.people[who];
    if goal.is_none_or(|goal| goal.steps_to(person.pos()) <= 1) {
        person.mind.needs.exercise.last = world.turn.into();
        person.mind.errand = None;
    }
}

pub fn mend(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId, light: Pos) {
    if settle_at(rules, world, events, who, light, 1) {
        let timers = &mut world.people[who].mind.timers;
        match timers.left(Timer::Mending) {
            0 if rules.light.mend_turns > 1 => timers.set(Timer::Mending, rules.light.mend_turns),
            0 | 1 => lights::switch(world, events, Actor::Person(who), light),
            _ => {}
        }
    }
}

pub fn guard(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    if !settle_at(rules, world, events, who, world.people[who].habits.post, 0) {
        return;
    }
    // Those who are posted together pass a word now and then, each on their own beat.
    let person = &world.people[who];
    let is_close = |&id: &PersonId| {
        world.people[id].pos().steps_to(person.pos()) <= 4 && !world.people[id].body.asleep
    };
    if (world.turn + who.0).is_multiple_of(TURNS_BETWEEN_REMARKS)
        && let Some(mate) = person.witnesses().friends[0].filter(is_close)
    {
        world.people[who].mind.prompt(Cue::Chat, Some(mate));
    }
}

/// Walks toward a place, and says whether it was already within `range`, or as near as it can get.
fn settle_at(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    who: PersonId,
    place: Pos,
    range: i32,
) -> bool {
    let distance = world.people[who].pos().steps_to(place);
    let arrived = distance <= range
        || distance == range + 1
            && walk::next_step(world, who, place).is_none_or(|next| !world.is_free(next));
    if !arrived {
        walk::toward(rules, world, events, who, place);
    }
    arrived
}
