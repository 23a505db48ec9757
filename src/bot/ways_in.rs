//! Looking before going through a door, and taking a window if the door is a bad way in.

use super::Seat;
use super::navigation::Navigation;
use crate::grid::{Dir, Pos, Tile};
use crate::rules::Stance;
use crate::turn::Command;
use std::collections::BTreeSet;

/// With this many fighters behind it, a door is a bad way in.
const TOO_MANY: usize = 3;
/// It opens no door with fewer rounds in the gun.
const ENOUGH_LOADED: u16 = 6;
/// How far it will go round for a window.
const DETOUR: usize = 8;

#[derive(Default)]
pub struct WaysIn {
    peeked: BTreeSet<Pos>,
    /// The cell that it is going to climb from, and which way.
    window: Option<(Pos, Dir)>,
    tried: BTreeSet<Pos>,
}

impl WaysIn {
    /// Goes on to a window that it has picked, until it is through or someone turns on it.
    pub fn climb(&mut self, seat: &Seat, navigation: &mut Navigation) -> Option<Command> {
        let (sill, dir) = self.window.take()?;
        let view = &seat.view;
        let here = seat.view.player.pos;
        let is_faced = view.active_enemies().any(|enemy| enemy.aim.is_some());
        if is_faced || here == sill.step(dir).step(dir) {
            return None;
        }
        let command = match here == sill {
            true => seat.allowed(Command::Climb(dir)),
            false => navigation.walk_to(seat, sill).and_then(|step| seat.allowed(step)),
        };
        self.window = command.is_some().then_some((sill, dir));
        command
    }

    /// What to do instead of a step that would open a door.
    pub fn before(&mut self, seat: &Seat, command: &Command) -> Option<Command> {
        let view = &seat.view;
        let &Command::Move(dir) = command else { return None };
        let door = view.player.pos.step(dir);
        if view.tiles.tile(door) != Tile::Door {
            return None;
        }
        if self.peeked.insert(door) && view.active_enemies().all(|enemy| !enemy.aware) {
            return seat.allowed(Command::Peek(dir));
        }
        if view.player.loaded < ENOUGH_LOADED
            && let Some(reload) = seat.allowed(Command::Reload)
        {
            return Some(reload);
        }
        let fighters = view.active_enemies().filter(|enemy| enemy.morale.stance == Stance::Fight);
        let is_covered = view.covered.iter().any(|spot| spot.steps_to(door) <= 1);
        if (is_covered || fighters.count() >= TOO_MANY) && self.tried.insert(door) {
            self.window = window_near(seat, door);
        }
        None
    }
}

fn window_near(seat: &Seat, door: Pos) -> Option<(Pos, Dir)> {
    let view = &seat.view;
    let facing = |pos: Pos| {
        let is_way_in = |&dir: &Dir| {
            let beyond = pos.step(dir).step(dir);
            view.tiles.tile(pos.step(dir)) == Tile::Window
                && view.tiles.tile(beyond) == Tile::Floor
                && beyond.steps_to(door) > 2
        };
        Dir::ALL.into_iter().take(4).find(is_way_in)
    };
    let way = view.path_to_nearest(|pos| facing(pos).is_some())?;
    if way.len() > DETOUR || way.contains(&door) {
        return None;
    }
    let sill = *way.last()?;
    Some((sill, facing(sill)?))
}
