//! The chance of a shot, and whether a takedown would work.

use super::command::Command;
use crate::grid::{Pos, Terrain, cover_against};
use crate::rules::{Rules, Stance, Weapon};
use crate::world::{Person, Timer, World};

/// The chance that a checked command succeeds, if it can fail. A takedown's is 0 or 100.
pub fn of_command(rules: &Rules, world: &World, command: &Command) -> Option<u8> {
    let (combat, player) = (&rules.combat, &world.player);
    let shaken = if player.shaken > 0 { combat.shaken_penalty.into() } else { 0 };
    match *command {
        Command::Fire(id) => {
            let target = world.people[id].pos();
            let aim = aim(rules, &world.terrain, rules.player_weapon(), player.pos, target);
            Some(of_shot(aim - shaken, player.pinned.is_some()))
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
        person.is(Timer::Blind) || rules.knacks.takes_pinned && person.is(Timer::Pinned);
    let steady_from = if is_helpless { Stance::Fight } else { Stance::Posture };
    let floor = rules.bands.floor(steady_from)?;
    (person.is_aware() && person.stance() >= steady_from)
        .then(|| person.breakdown().free_total().saturating_sub(floor - 1).max(1))
}

pub fn of_enemy_shot(rules: &Rules, terrain: &Terrain, shooter: &Person, target: Pos) -> u8 {
    let aim = aim(rules, terrain, shooter.weapon(rules), shooter.pos(), target);
    of_shot(aim, shooter.is(Timer::Pinned))
}

fn aim(rules: &Rules, terrain: &Terrain, weapon: &Weapon, from: Pos, to: Pos) -> i32 {
    let covered = cover_against(terrain.tiles(), to, from).is_some();
    let cover = if covered { rules.combat.cover_penalty.into() } else { 0 };
    i32::from(weapon.accuracy) - i32::from(weapon.falloff) * from.steps_to(to) - cover
}

fn of_shot(aim: i32, pinned: bool) -> u8 {
    bounded(if pinned { aim / 2 } else { aim })
}

/// No shot is hopeless, and none is certain.
fn bounded(percent: i32) -> u8 {
    percent.clamp(5, 95) as u8
}
