//! The sandbox: a map that is drawn on while its sight, light and sums follow.

mod brush;
mod controls;
mod draw;
mod figures;
mod objectives;
mod saving;
mod settings;
mod stage;
mod state;
mod strokes;

use super::stack::Stack;
pub use state::Sandbox;

pub fn stack(sandbox: Sandbox) -> Stack<Sandbox> {
    Stack::new(sandbox, controls::Controls)
}
