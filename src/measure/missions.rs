//! What comes of objectives, hostages and partners.

use crate::game::Game;
use crate::rules::{Moment, Task};
use crate::world::{Standing, Status};
use serde::Serialize;
use std::collections::BTreeMap;

/// One that is neither won nor lost was left open, by the player's death or choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Results {
    pub set: u64,
    pub won: u64,
    pub lost: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Hostages {
    pub held: u64,
    /// Killed or dragged off.
    pub lost: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Missions {
    pub objectives: BTreeMap<Task, Results>,
    pub hostages: Hostages,
    /// Alert turns, indexed by stance.
    pub partner_turns: [u64; 4],
    pub partners_killed: u64,
    /// The length of each map played.
    pub lengths: Vec<u64>,
    pub turns_after_all_clear: u64,
}

impl Missions {
    /// Called before each turn is played.
    pub fn observe(&mut self, game: &Game) {
        self.turns_after_all_clear += u64::from(game.world.is_all_clear());
        for partner in game.world.partners().filter(|partner| partner.is_active()) {
            if let Some(stance) = partner.alert_stance() {
                self.partner_turns[stance as usize] += 1;
            }
        }
    }

    pub fn end_map(&mut self, game: &Game) {
        let world = &game.world;
        self.lengths.push(game.turn().into());
        for objective in &world.mission.objectives {
            let results = self.objectives.entry(objective.terms.task).or_default();
            results.set += 1;
            results.won += u64::from(objective.standing == Standing::Won);
            results.lost += u64::from(objective.standing == Standing::Lost);
        }
        for hostage in world.people.npcs().filter(|person| person.identity.is_hostage) {
            let is_lost = hostage.body.status == Status::Dead
                || hostage.mind.moments.has_come(Moment::CarriedOff);
            self.hostages.held += 1;
            self.hostages.lost += u64::from(is_lost);
        }
        let dead = world.partners().filter(|partner| partner.body.status == Status::Dead);
        self.partners_killed += dead.count() as u64;
    }

    pub fn add(&mut self, other: &Self) {
        for (&task, more) in &other.objectives {
            let results = self.objectives.entry(task).or_default();
            results.set += more.set;
            results.won += more.won;
            results.lost += more.lost;
        }
        self.hostages.held += other.hostages.held;
        self.hostages.lost += other.hostages.lost;
        for (sum, more) in self.partner_turns.iter_mut().zip(other.partner_turns) {
            *sum += more;
        }
        self.partners_killed += other.partners_killed;
        self.lengths.extend(&other.lengths);
        self.turns_after_all_clear += other.turns_after_all_clear;
    }
}
