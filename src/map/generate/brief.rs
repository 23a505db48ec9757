//! What a block is asked to hold, and why one may be impossible.

use crate::map::{Figure, Light, MAX_FIGURES, MAX_SIDE, Record};
use crate::rules::KitChanges;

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
