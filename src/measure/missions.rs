//! What comes of objectives, hostages and partners.

use crate::game::Game;
use crate::rules::{Moment, Task};
use crate::turn::Event;
use crate::world::{Person, Standing, Status};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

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
    /// Readings of ghosts, and those of them that were taken after the all clear.
    pub readings: u64,
    pub late_readings: u64,
    /// Maps on which someone was rightly accused.
    pub accusations: u64,
    /// Lines of speech that the player heard, and those of them that were heard before in the run.
    lines_heard: BTreeSet<String>,
    pub lines: u64,
    pub repeats: u64,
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

    /// Called after it.
    pub fn listen(&mut self, game: &Game) {
        for noticed in game.events.noticed() {
            match &noticed.event {
                Event::Reading { .. } => {
                    self.readings += 1;
                    self.late_readings += u64::from(game.world.is_all_clear());
                }
                Event::Speech { text, .. } => {
                    self.lines += 1;
                    self.repeats += u64::from(!self.lines_heard.insert(text.clone()));
                }
                _ => {}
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
        let is_accused = |person: &Person| person.mind.moments.has_come(Moment::Accused);
        self.accusations += u64::from(world.people.npcs().any(is_accused));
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
        self.readings += other.readings;
        self.late_readings += other.late_readings;
        self.accusations += other.accusations;
        self.lines += other.lines;
        self.repeats += other.repeats;
        self.lengths.extend(&other.lengths);
        self.turns_after_all_clear += other.turns_after_all_clear;
    }
}
