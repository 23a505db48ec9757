//! What a ghost's state machine holds besides its state.

use crate::grid::Pos;
use crate::text::Name;
use serde::{Deserialize, Serialize};
use strum::AsRefStr;

pub type Machine = crate::states::Machine<Name, ExitReason>;

/// Why a state ended. The names are shown as words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, AsRefStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ExitReason {
    Done,
    OutOfTime,
    Interrupted,
    NotOpen,
    NoOtherRoom,
    AlreadyThere,
    NothingToThrow,
    NobodyNear,
    NoCamera,
}

/// One stay in a state.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Stay {
    /// The turns that it is allowed.
    pub limit: u8,
    pub goal: Pos,
    /// Those spent at the goal, by a state that has to travel there.
    pub turns_there: u8,
}
