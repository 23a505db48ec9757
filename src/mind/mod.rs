//! How a person thinks: facts in, an explained decision out. Nothing here knows the world.

mod actor;
pub mod deliberation;
pub mod fortitude;
pub mod memory;
pub mod needs;
pub mod speech;

pub use actor::{Actor, GhostId, PersonId};
