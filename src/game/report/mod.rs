//! The game put into data and words. A `View` is what the player knows, and a `Frame` is the truth.

mod debrief;
mod explain;
mod explore;
mod frame;
mod layers;
mod narrate;
mod narrate_ghosts;
mod reasons;
mod shapes;
mod view;

pub use debrief::{Debrief, Fates};
pub use layers::Shades;
pub use shapes::*;
pub use view::{CaseFile, View};
