//! How an enemy thinks: facts in, an explained decision out. Nothing here knows the world.

pub mod fortitude;
pub mod memory;
pub mod needs;
pub mod speech;
pub mod utility;

use serde::{Deserialize, Serialize};

/// An enemy's number, which is the same in frames, events and commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EnemyId(pub u32);

/// A ghost's number. No ghost shares one with an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GhostId(pub u32);

impl EnemyId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl GhostId {
    /// Far above any enemy's number, since both can be added in play.
    const FIRST: u32 = 100_000;

    /// What the journal calls it.
    pub(crate) fn number(self) -> usize {
        self.index() + 1
    }

    pub(crate) fn nth(index: usize) -> Self {
        Self(Self::FIRST + index as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0.wrapping_sub(Self::FIRST) as usize
    }
}

/// Anyone who can do a deed or have one done to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Player,
    Enemy(EnemyId),
    Ghost(GhostId),
}

impl Actor {
    /// The id of an enemy or a ghost, which no two share.
    pub fn number(self) -> Option<u32> {
        match self {
            Self::Player => None,
            Self::Enemy(EnemyId(id)) | Self::Ghost(GhostId(id)) => Some(id),
        }
    }

    pub fn numbered(id: u32) -> Self {
        if id < GhostId::FIRST { Self::Enemy(EnemyId(id)) } else { Self::Ghost(GhostId(id)) }
    }

    pub fn enemy(self) -> Option<EnemyId> {
        if let Self::Enemy(id) = self { Some(id) } else { None }
    }
}
