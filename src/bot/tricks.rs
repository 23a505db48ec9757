//! Players with one trick each. They are here to show that no single trick wins.

use super::navigation::{Navigation, opponents, patch_up, secure_prisoner};
use super::rusher::{pick_target, shoot_it_out};
use super::{Policy, Seat};
use crate::grid::Pos;
use crate::rules::Factor;
use crate::turn::Command;
use std::collections::BTreeSet;

/// Demands surrender of everyone it meets, as often as it can, and cuffs those who give it.
#[derive(Default)]
pub struct Shouter {
    navigation: Navigation,
}

impl Policy for Shouter {
    fn choose(&mut self, seat: &Seat) -> Option<Command> {
        let lands = |forecast: crate::game::Forecast| {
            let fresh = |id| {
                seat.view
                    .enemies
                    .iter()
                    .any(|e| e.id == id && !e.hands_up && e.morale.value(Factor::Challenged) == 0)
            };
            forecast
                .success
                .iter()
                .any(|after| fresh(after.id) && after.breakdown.value(Factor::Challenged) != 0)
        };
        let command =
            (seat.forecast(&Command::Demand).is_some_and(lands).then_some(Command::Demand))
                .or_else(|| secure_prisoner(seat, &mut self.navigation))
                .or_else(|| patch_up(seat))
                .or_else(|| self.navigation.explore(seat))?;
        // Walking into someone would be a takedown, which is another trick.
        let bumps = matches!(command, Command::Move(dir) if opponents(seat).iter().any(|e| e.pos == seat.view.player.pos.step(dir)));
        Some(if bumps { Command::Demand } else { command })
    }
}

/// Fights only from doorways, waiting in each for whoever comes.
#[derive(Default)]
pub struct Camper {
    navigation: Navigation,
    turns_waited: u32,
    tried: BTreeSet<Pos>,
}

impl Policy for Camper {
    fn choose(&mut self, seat: &Seat) -> Option<Command> {
        const PATIENCE: u32 = 25;
        let view = &seat.view;
        let opponents = opponents(seat);
        let here = view.player.pos;
        let is_door = |pos: Pos| view.tiles.tile(pos).is_door();
        if is_door(here)
            && let Some(target) = pick_target(&opponents)
        {
            let attack = shoot_it_out(seat, &opponents, target)
                .or_else(|| seat.allowed(Command::Fire(target.id)))
                .or_else(|| {
                    let beside = Some(opponents[0].pos).filter(|pos| pos.steps_to(here) <= 1)?;
                    super::navigation::step(seat, beside)
                });
            if attack.is_some() {
                self.turns_waited = 0;
                return attack;
            }
        }
        if is_door(here) && !self.tried.contains(&here) {
            self.turns_waited += 1;
            if self.turns_waited < PATIENCE {
                return patch_up(seat);
            }
            self.tried.insert(here);
        }
        self.turns_waited = 0;
        match view.path_to_nearest(|pos| is_door(pos) && !self.tried.contains(&pos)) {
            Some(path) => super::navigation::step(seat, path[0]),
            None => self.navigation.explore(seat),
        }
    }
}

/// Pins whoever is nearest with a burst, walks up, and takes them down.
#[derive(Default)]
pub struct Brawler {
    navigation: Navigation,
    last_seen: Option<Pos>,
}

impl Policy for Brawler {
    fn choose(&mut self, seat: &Seat) -> Option<Command> {
        let opponents = opponents(seat);
        let Some(target) = opponents.iter().copied().min_by_key(|enemy| !enemy.resists()) else {
            return patch_up(seat)
                .or_else(|| secure_prisoner(seat, &mut self.navigation))
                .or_else(|| self.navigation.chase(seat, &mut self.last_seen))
                .or_else(|| self.navigation.explore(seat));
        };
        self.last_seen = Some(target.pos);
        let close = target.pos.steps_to(seat.view.player.pos) <= 3;
        let needs_pinning =
            close && target.aware && target.resists() && target.morale.value(Factor::Cover) >= 0;
        let burst = || {
            seat.allowed(Command::Suppress(target.pos)).or_else(|| seat.allowed(Command::Reload))
        };
        needs_pinning.then(burst).flatten().or_else(|| self.navigation.walk_to(seat, target.pos))
    }
}
