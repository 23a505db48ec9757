//! The chance of a shot or a takedown.

use super::command::Command;
use crate::grid::{Pos, Terrain, cover_against};
use crate::rules::{Rules, Weapon};
use crate::world::{Person, Timer, World};

/// The chance that a checked command succeeds, if it is a matter of chance.
pub fn of_command(rules: &Rules, world: &World, command: &Command) -> Option<u8> {
    let (combat, player) = (&rules.combat, &world.player);
    let shaken = if player.shaken > 0 { combat.shaken_penalty.into() } else { 0 };
    match *command {
        Command::Fire(id) => {
            let target = world.people[id].pos();
            let aim = aim(rules, &world.terrain, rules.player_weapon(), player.pos, target);
            Some(of_shot(aim - shaken, player.pinned.is_some()))
        }
        Command::TakeDown(id) if !world.people[id].is_aware() => Some(100),
        Command::TakeDown(id) => {
            let person = &world.people[id];
            let blind =
                if person.is(Timer::Blind) { combat.takedown_blind_bonus.into() } else { 0 };
            let resistance =
                i32::from(combat.takedown_per_point) * person.breakdown().total().clamp(-99, 99);
            Some(bounded(i32::from(combat.takedown_base) - resistance + blind - shaken))
        }
        _ => None,
    }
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

/// No shot or struggle is hopeless, and none is certain.
fn bounded(percent: i32) -> u8 {
    percent.clamp(5, 95) as u8
}
