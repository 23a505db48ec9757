//! A ghost's state machine and its life story. Nothing here knows the world.

mod life;
mod lore;
mod machine;

pub use life::{Life, Scrap, Teller, Tether};
pub use lore::Lore;
pub use machine::{ExitReason, Machine, Stay};
