//! A competent shooter who ignores morale.

use super::navigation::{Navigation, opponents, patch_up, secure_prisoner};
use super::{Policy, Seat};
use crate::grid::Pos;
use crate::observe::EnemyFrame;
use crate::turn::Command;

/// Below these odds it closes in rather than waste a round, unless it is being aimed at.
const FAIR_ODDS: u8 = 42;

#[derive(Default)]
pub struct Rusher {
    navigation: Navigation,
    last_seen: Option<Pos>,
}

impl Policy for Rusher {
    fn choose(&mut self, seat: &Seat) -> Option<Command> {
        let opponents = opponents(seat);
        let Some(target) = pick_target(&opponents) else {
            return patch_up(seat)
                .or_else(|| secure_prisoner(seat, &mut self.navigation))
                .or_else(|| self.navigation.chase(seat, &mut self.last_seen))
                .or_else(|| self.navigation.explore(seat));
        };
        self.last_seen = Some(target.pos);
        shoot_it_out(seat, &opponents, target)
            .or_else(|| self.navigation.walk_to(seat, target.pos))
            .or_else(|| seat.allowed(Command::Fire(target.id)))
    }
}

/// Whoever is aiming, then whoever one more hit will finish, then the nearest.
pub fn pick_target<'a>(nearest_first: &[&'a EnemyFrame]) -> Option<&'a EnemyFrame> {
    nearest_first.iter().copied().min_by_key(|enemy| (enemy.aim.is_none(), !enemy.wounded))
}

/// What a shooter does from where it stands, or nothing if it had better close in.
pub fn shoot_it_out(
    seat: &Seat,
    opponents: &[&EnemyFrame],
    target: &EnemyFrame,
) -> Option<Command> {
    let player = &seat.view.player;
    let aimers = opponents.iter().filter(|enemy| enemy.aim.is_some()).count();
    let mut unaware = opponents.iter().filter(|enemy| !enemy.aware);
    let needs = [
        (aimers >= 2, Command::Flashbang(target.pos)),
        (player.health * 3 <= player.max_health, Command::Bandage),
        (player.loaded == 0, Command::Reload),
    ];
    let mut needed = needs.into_iter().filter(|&(is_needed, _)| is_needed);
    let shot = || {
        let odds = seat.forecast(&Command::Fire(target.id))?.odds?;
        (odds >= FAIR_ODDS || target.aim.is_some()).then_some(Command::Fire(target.id))
    };
    unaware
        .find_map(|enemy| seat.allowed(Command::TakeDown(enemy.id)))
        .or_else(|| needed.find_map(|(_, command)| seat.allowed(command)))
        .or_else(shot)
        .or_else(|| {
            if target.pos.steps_to(player.pos) <= 1 {
                seat.allowed(Command::Fire(target.id))
            } else {
                None
            }
        })
}
