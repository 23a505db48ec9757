//! What anyone does with a gun.

use super::attack::{Attack, Shot};
use super::dice::{Dice, succeeds};
use super::harm::{self, Harm};
use super::{Event, Events, deeds, odds};
use crate::grid::{Pos, SIGHT_RADIUS, line_between};
use crate::mind::{Actor, PersonId};
use crate::rules::{Looks, Moment, Rules};
use crate::text::name;
use crate::world::{Belief, Contact, Person, Tally, Timer, World};

pub fn aim(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    who: PersonId,
    target: Contact,
    so_far: u8,
) {
    world.people[who].body.aim = Some(target.who);
    world.people[who].mind.tallies.set(Tally::Aiming, so_far.saturating_add(1));
    let shooter = &world.people[who];
    let odds = odds::of_shot(rules, &world.terrain, shooter, target.at);
    events.emit(world, shooter.pos(), Event::Aim { who, odds, at: target.who.npc() });
}

/// Fires one round at someone who was seen on a cell, and makes its roll.
pub fn fire(rules: &Rules, world: &mut World, dice: &mut Dice, by: PersonId, at: Belief) -> Attack {
    let odds = odds::of_shot(rules, &world.terrain, &world.people[by], at.at);
    let hit = succeeds(dice, odds);
    discharge(rules, world, by, 1);
    Attack::Shot(Shot { by, at: at.who, hit, is_deadly: false })
}

/// Spends rounds, with the noise and the flash. Whoever is watching when the last one goes knows
/// that the gun is empty.
pub fn discharge(rules: &Rules, world: &mut World, who: PersonId, rounds: u16) {
    let shooter = &mut world.people[who];
    let at = shooter.pos();
    let perk_effects = &shooter.profile(rules).perk_effects;
    shooter.body.gun.spend(rounds);
    shooter.mind.moments.mark(Moment::Fired, world.turn);
    let is_seen_empty = shooter.body.gun.loaded == 0 && !perk_effects.hides_empty_gun;
    if perk_effects.quiet_shots {
        world.makes_bang(who, at, rules.senses.scuffle);
    } else {
        world.makes_bang(who, at, rules.senses.gunshot);
        world.flash(at, rules.light.shot);
    }
    if is_seen_empty {
        let mut watchers = world.onlookers(at);
        watchers.retain(|&id| !world.are_friends(&world.people[id], &world.people[who]));
        for &id in &watchers {
            world.people[id].mind.moments.mark(Moment::SawGunEmpty, world.turn);
        }
        world.people[who].body.seen_empty_by.extend(watchers);
    }
}

pub fn reload(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    let person = &mut world.people[who];
    person.body.gun.reload(person.weapon(rules));
    person.mind.moments.mark(Moment::Reloaded, world.turn);
    for watcher in std::mem::take(&mut person.body.seen_empty_by) {
        world.people[watcher].mind.moments.forget(Moment::SawGunEmpty);
    }
    events.emit(world, world.people[who].pos(), Event::Reloaded { who: Actor::Person(who) });
}

/// Hit or miss, it pins, so that a hit never frightens less.
pub fn land(rules: &Rules, world: &mut World, dice: &mut Dice, events: &mut Events, shot: Shot) {
    let Shot { at: target, hit, .. } = shot;
    let by = Actor::Person(shot.by);
    let from = world.people[shot.by].pos();
    let to = world.people[target].pos();
    let event = Event::Shot { by, at: Actor::Person(target), from, to, hit };
    events.emit_aloud(world, from, SIGHT_RADIUS, event);
    world.reveal(shot.by, target);
    world.people[target].mind.moments.mark(Moment::ShotAt, world.turn);
    deeds::remember(rules, world, target, by, if hit { name!("wound") } else { name!("shoot") });
    let person = &mut world.people[target];
    person.pin(from, person.rules(rules).combat.near_miss_pin_turns);
    let shooter = world.people[shot.by].profile(rules);
    let wounds = if shot.is_deadly { 2 } else { shooter.wounds_a_hit };
    let harm = Harm { points: shooter.weapon.damage, wounds };
    if hit && world.people[target].body.vest > 0 && !shot.is_deadly {
        world.people[target].body.vest -= 1;
        events.emit(world, to, Event::VestHit { who: Actor::Person(target) });
    } else if hit {
        harm::hurt(rules, world, dice, events, by, target, harm);
    } else if let Some(who) = runner_in_line(rules, world, from, to) {
        events.emit(world, world.people[who].pos(), Event::StrayShot { who, by });
        harm::hurt(rules, world, dice, events, by, who, harm);
    }
}

/// Someone with no gun who is bolting across a line of fire, or past its target. Anyone else keeps their head down.
fn runner_in_line(rules: &Rules, world: &World, from: Pos, to: Pos) -> Option<PersonId> {
    let is_bolting = |person: &&Person| {
        person.identity.is_civilian && person.looks(rules) == Some(Looks::Running)
    };
    let in_line = line_between(from, to).filter_map(|cell| world.people.at(cell));
    let beside = world.people.beside(to).filter(|person| world.terrain.sees(from, person.pos()));
    in_line.chain(beside).find(is_bolting).map(|person| person.id)
}

pub fn fire_high(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    who: PersonId,
    target: Contact,
) -> Option<Attack> {
    let from = world.people[who].pos();
    discharge(rules, world, who, 1);
    // Or a few posturers taking turns could hold someone for ever.
    let shrugged_off = world.people[target.who].is(Timer::Pinned);
    let at = target.who;
    events.emit(
        world,
        from,
        Event::FireHigh { who, at: at.npc(), from, to: target.at, shrugged_off },
    );
    (!shrugged_off).then_some(Attack::Pin { by: who, at })
}

/// Pins everyone at a spot, and wounds nobody.
pub fn suppress(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId, spot: Pos) {
    let combat = &rules.combat;
    let from = world.people[who].pos();
    discharge(rules, world, who, combat.burst_rounds.into());
    events.emit(world, from, Event::Burst { from, to: spot });
    for id in world.npcs_around(spot, combat.burst_radius.into()) {
        world.people[id].pin(from, combat.burst_pin_turns);
        world.people[id].body.lower_gun();
        world.people[id].mind.moments.mark(Moment::ShotAt, world.turn);
        deeds::remember(rules, world, id, Actor::Person(who), name!("shoot"));
        world.reveal(who, id);
    }
}
