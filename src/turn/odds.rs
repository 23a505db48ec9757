//! The chance of a shot, and whether a takedown would work.

use super::command::Command;
use crate::grid::{Pos, Terrain, cover_against};
use crate::rules::{Rules, Stance};
use crate::world::{Person, Timer, World};

/// The chance that a checked command succeeds, if it can fail. A takedown's is 0 or 100.
pub fn of_command(rules: &Rules, world: &World, command: &Command) -> Option<u8> {
    match *command {
        // Whoever has a gun to a hostage's head stands still, and is looking at that.
        Command::Fire(id) if world.hostage_held_by(&world.people[id]).is_some() => Some(100),
        Command::Fire(id) => {
            Some(of_shot(rules, &world.terrain, world.player(), world.people[id].pos()))
        }
        Command::TakeDown(id) => {
            Some(if takedown_shortfall(rules, &world.people[id]).is_none() { 100 } else { 0 })
        }
        _ => None,
    }
}

/// The points that someone must lose before a takedown works, or none if it would now.
pub fn takedown_shortfall(rules: &Rules, person: &Person) -> Option<i32> {
    let is_helpless =
        person.is(Timer::Blind) || rules.perk_effects.takes_pinned && person.is(Timer::Pinned);
    let steady_from = if is_helpless { Stance::Fight } else { Stance::Posture };
    let floor = person.rules(rules).bands.floor(steady_from)?;
    (person.is_aware() && person.stance() >= steady_from)
        .then(|| person.breakdown().free_total().saturating_sub(floor - 1).max(1))
}

pub fn of_shot(rules: &Rules, terrain: &Terrain, shooter: &Person, target: Pos) -> u8 {
    let rules = shooter.rules(rules);
    let weapon = shooter.weapon(rules);
    let from = shooter.pos();
    let mut percent =
        i32::from(weapon.accuracy) - i32::from(weapon.falloff) * from.steps_to(target);
    if cover_against(terrain.tiles(), target, from).is_some() {
        percent -= i32::from(rules.combat.cover_penalty);
    }
    if shooter.is(Timer::Shaken) {
        percent -= i32::from(rules.combat.shaken_penalty);
    }
    if shooter.is(Timer::Pinned) {
        percent /= 2;
    }
    // No shot is hopeless, and none is certain.
    percent.clamp(5, 95) as u8
}
