//! What a block is asked to hold, and why one may be impossible.

use crate::map::{Figure, Light, MAX_FIGURES, MAX_SIDE, Objective, Record};
use crate::rules::{KitChanges, Task};

pub const MIN_WIDTH: i32 = 24;
pub const MIN_HEIGHT: i32 = 14;

#[derive(Clone, Debug, Default)]
pub struct Brief {
    pub seed: u64,
    pub width: i32,
    pub height: i32,
    /// Besides the cast.
    pub enemies: usize,
    pub ghosts: usize,
    /// Percentages of the enemies. The rest are untrained.
    pub trained: u32,
    pub conditioned: u32,
    pub guns: usize,
    pub light: Light,
    /// Particular people and ghosts. A leader among them holds the farthest building, a stronghold.
    pub cast: Vec<Figure>,
    pub intro: Option<String>,
    pub record: Record,
    pub supplies: KitChanges,
    /// With any, it is a mission: the floor plan is known, and the player picks a way in.
    pub stakes: Vec<Stake>,
    pub partner: Option<Figure>,
    /// A second gang, who hold the first building if there are two.
    pub rivals: usize,
    /// The map's own changes to the rules.
    pub rules: serde_json::Value,
}

/// An objective, with the people or the ghost that it is about, who are placed together.
#[derive(Clone, Debug)]
pub struct Stake {
    pub objective: Objective,
    pub figures: Vec<Figure>,
}

impl Brief {
    /// Whether a particular leader is to hold the farthest building.
    pub(super) fn is_commanded(&self) -> bool {
        let at_stake = self.stakes.iter().flat_map(|stake| &stake.figures);
        self.cast.iter().chain(at_stake).any(|figure| figure.is == crate::map::Meaning::Leader)
    }

    /// Whether the player is inside, and everyone else has to get in.
    pub(super) fn is_siege(&self) -> bool {
        self.stakes.first().is_some_and(|stake| stake.objective.task == Task::Hold)
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    #[error("a block is from {MIN_WIDTH}x{MIN_HEIGHT} to {MAX_SIDE}x{MAX_SIDE} cells")]
    Size,
    #[error("a map holds from 1 to {MAX_FIGURES} enemies and ghosts")]
    Count,
    #[error("there is room for only {0} enemies and ghosts; ask for fewer, or for a larger block")]
    Crowded(usize),
}
