//! A person's morale as it was assessed, and how it last changed their stance.

use crate::grid::Cover;
use crate::mind::PersonId;
use crate::mind::fortitude::{Breakdown, Stance};
use crate::rules::Factor;

/// Who and what stand behind the lines of a breakdown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Witnesses {
    pub friends: [Option<PersonId>; 2],
    pub friend_count: u8,
    pub broken: Option<PersonId>,
    pub broken_count: u8,
    pub leader: Option<PersonId>,
    pub fallen: Option<PersonId>,
    pub bond: Option<PersonId>,
    pub threat: Option<PersonId>,
    pub cover: Option<Cover>,
}

impl Witnesses {
    pub fn people(&self) -> impl Iterator<Item = PersonId> {
        self.friends
            .into_iter()
            .chain([self.broken, self.leader, self.fallen, self.bond, self.threat])
            .flatten()
    }
}

/// The morale that someone acted on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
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
