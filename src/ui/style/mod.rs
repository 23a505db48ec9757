//! How things look on this terminal: its colours and characters, and text in named inks.

mod colour;
mod glyphs;
mod support;
mod text;
mod theme;

pub use colour::{Glow, Rgb, noise, speckle};
pub use glyphs::Glyphs;
pub use support::{Depth, Support};
pub use text::{TextLine, simple_width};
pub use theme::{Ink, Paper, Theme};
