//! What people and ghosts are known by.

use serde::{Deserialize, Serialize};

/// A person's number, which is the same in frames, events and commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PersonId(pub u32);

/// A ghost's number. No ghost shares one with a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GhostId(pub u32);

impl PersonId {
    /// Everyone else is numbered from 0, so the player is the one before that.
    pub(crate) const PLAYER: Self = Self(u32::MAX);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// Itself, unless it is the player's.
    pub(crate) fn npc(self) -> Option<Self> {
        (self != Self::PLAYER).then_some(self)
    }
}

impl GhostId {
    /// Far above any person's number, since both can be added in play.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub enum Actor {
    Person(PersonId),
    Ghost(GhostId),
}

impl Actor {
    pub const PLAYER: Self = Self::Person(PersonId::PLAYER);

    /// The id of a ghost or of anyone but the player, which no two share.
    pub fn number(self) -> Option<u32> {
        match self {
            Self::Person(id) => id.npc().map(|id| id.0),
            Self::Ghost(id) => Some(id.0),
        }
    }

    pub fn numbered(id: u32) -> Self {
        if id < GhostId::FIRST { Self::Person(PersonId(id)) } else { Self::Ghost(GhostId(id)) }
    }

    pub fn person(self) -> Option<PersonId> {
        match self {
            Self::Person(id) => Some(id),
            Self::Ghost(_) => None,
        }
    }

    /// A person other than the player.
    pub fn npc(self) -> Option<PersonId> {
        self.person()?.npc()
    }
}

/// An actor as events and saves spell it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Written {
    Player,
    Enemy(PersonId),
    Ghost(GhostId),
}

impl From<Actor> for Written {
    fn from(actor: Actor) -> Self {
        match actor {
            Actor::PLAYER => Self::Player,
            Actor::Person(id) => Self::Enemy(id),
            Actor::Ghost(id) => Self::Ghost(id),
        }
    }
}

impl From<Written> for Actor {
    fn from(written: Written) -> Self {
        match written {
            Written::Player => Self::PLAYER,
            Written::Enemy(id) => Self::Person(id),
            Written::Ghost(id) => Self::Ghost(id),
        }
    }
}
