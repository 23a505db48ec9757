//! What the overlay asks of the game or recording that it is opened on.

use crate::game::Game;
use crate::map::Map;
use crate::mind::{Actor, GhostId, PersonId};
use crate::observe::chronicle::Chronicle;
use crate::rules::Rules;
use crate::turn::EventKind;
use crate::turn::edit::Edit;
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::map::{Scars, Truth};
use crate::ui::stack::Next;

/// What the overlay can be opened on: a game or a recording.
pub trait Inspected: Sized {
    /// Changes whenever `truth` would.
    fn revision(&self) -> u64;
    fn truth(&self) -> Truth;
    fn backing(&self) -> Backing<'_>;
    /// Someone's recent totals, oldest first.
    fn totals(&self, who: PersonId) -> Vec<i32>;
    fn serve(&mut self, request: Request, context: &Context) -> Next<Self>;

    /// Whom the overlay should turn to.
    fn take_spotlight(&mut self) -> Option<Actor> {
        None
    }
}

/// What the overlay is given besides its frame.
pub struct Backing<'a> {
    pub map: &'a Map,
    pub rules: &'a Rules,
    /// A live game, for the layers that recordings do not hold.
    pub game: Option<&'a Game>,
    pub chronicle: &'a Chronicle,
    pub scars: &'a Scars,
    pub last_turn: u32,
    pub running: bool,
    pub notice: Option<&'a str>,
}

/// What the overlay needs done to what it inspects.
pub enum Request {
    Close,
    Say(&'static str),
    Seek(u32),
    RunUntil(Option<EventKind>),
    Edit(Edit),
    /// It has no use for this input.
    Unhandled(Gesture, Option<Subject>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Enemy(PersonId),
    Ghost(GhostId),
}
