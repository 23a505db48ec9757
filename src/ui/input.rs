//! What the user does: as the terminal reports it, and as a screen gets it.

use super::keys::Key;
use crate::grid::Pos;
use crate::mind::PersonId;

/// What the terminal reports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Paste(String),
    Click(u16, u16),
    /// The mouse has moved with its button down.
    Drag(u16, u16),
    Scroll(i32),
    Tick,
}

/// Input as a screen gets it, with clicks resolved to what was drawn there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Key(Key),
    Cell(Pos),
    /// Only the sandbox is given these.
    Drag(Pos),
    Enemy(PersonId),
    /// An entry of a list.
    Entry(usize),
    Scroll(i32),
    Tick,
}
