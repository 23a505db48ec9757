//! How a person thinks: facts in, an explained decision out. Nothing here knows the world.

mod actor;
pub mod fortitude;
pub mod memory;
pub mod needs;
pub mod speech;
pub mod utility;

pub use actor::{Actor, GhostId, PersonId};
