//! How the skirmisher fights: by what anyone could see, with no eye on morale.
//!
//! Everything else about it is the tactician's. It is given a `Seat` from which morale has been
//! struck, so the footwork that they share cannot read it by accident.

use super::rusher::{pick_target, shoot_it_out};
use crate::game::Seat;
use crate::grid::Dir;
use crate::observe::EnemyFrame;
use crate::turn::Command;

/// What it would do from where it stands, and how pressing that is.
pub fn best_move(
    seat: &Seat,
    opponents: &[&EnemyFrame],
    may_dodge: bool,
) -> Option<(i32, Command)> {
    let dangerous: Vec<&EnemyFrame> =
        opponents.iter().copied().filter(|enemy| enemy.resists()).collect();
    let aimers = || dangerous.iter().filter(|enemy| enemy.aim.is_some());
    let hides = |&dir: &Dir| {
        let to = seat.view.player.pos.step(dir);
        let is_empty = opponents.iter().all(|enemy| enemy.pos != to);
        is_empty && aimers().all(|enemy| !seat.view.tiles.sees(enemy.pos, to))
    };
    let mut dodges =
        Dir::ALL.into_iter().filter(|_| may_dodge && aimers().next().is_some()).filter(hides);
    let attack = pick_target(&dangerous)
        // It creeps up on the unaware rather than waking the house.
        .and_then(|target| {
            shoot_it_out(seat, &dangerous, target)
                .filter(|command| target.aware || !matches!(command, Command::Fire(_)))
        });
    match attack {
        Some(command @ (Command::TakeDown(_) | Command::Flashbang(_))) => Some((1, command)),
        attack => dodges
            .find_map(|dir| seat.allowed(Command::Move(dir)))
            .or(attack)
            .map(|command| (0, command)),
    }
}
