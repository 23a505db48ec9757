//! The map, drawn from a view or from a frame.

mod art;
mod flourish;
mod greys;
mod ground;
mod labels;
mod layers;
mod light;
pub mod meanings;
mod people;
mod picture;
mod plans;
mod scars;
mod sheet;
mod sides;
mod tags;
mod unexplored;

pub use art::{glyph_named, star_of};
pub use flourish::Flourish;
pub use picture::{Picture, Truth};
pub use scars::Scars;
pub use sheet::{Sheet, Tint};
pub use sides::{side_name, standings};
pub use tags::{Tags, stance_mark};
