//! A person's morale as it was assessed, and how it last changed their stance.

use crate::grid::Cover;
use crate::mind::EnemyId;
use crate::mind::fortitude::{Breakdown, Stance};
use crate::rules::Factor;

/// Who and what stand behind the lines of a breakdown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Witnesses {
    pub friends: [Option<EnemyId>; 2],
    pub friend_count: u8,
    pub broken: Option<EnemyId>,
    pub broken_count: u8,
    pub leader: Option<EnemyId>,
    pub fallen: Option<EnemyId>,
    pub bond: Option<EnemyId>,
    pub cover: Option<Cover>,
}

impl Witnesses {
    pub fn people(&self) -> impl Iterator<Item = EnemyId> {
        self.friends.into_iter().chain([self.broken, self.leader, self.fallen, self.bond]).flatten()
    }
}

/// The morale that someone acted on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assessment {
    pub breakdown: Breakdown,
    pub witnesses: Witnesses,
}

#[derive(Clone, Debug)]
pub struct StanceChange {
    pub turn: u32,
    /// None if it took the stance on being alerted.
    pub from: Option<Stance>,
    pub to: Stance,
    pub before: Assessment,
    pub after: Assessment,
    pub cause: Option<Factor>,
}
