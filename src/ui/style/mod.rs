//! How things look on this terminal: its colours and characters, and text in named inks.

mod colour;
mod glyphs;
mod ink;
mod support;
mod text;
mod theme;

pub use colour::{Glow, Rgb, noise, speckle};
pub use glyphs::Glyphs;
pub use ink::{Hue, Ink, Paper};
pub use support::{Depth, Support};
pub use text::TextLine;
pub use theme::Theme;
