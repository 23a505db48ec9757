//! The screen: the only part that knows ratatui and crossterm.

mod app;
pub mod bench;
pub mod cast;
mod draw;
mod help;
mod keys;
mod overlay;
mod pace;
mod play;
mod popup;
mod replay;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod title;

pub use app::{App, Context, Screen};
pub use keys::Keymap;
pub use play::{Place, Session};
pub use replay::Replay;
pub use terminal::{Guard, require_terminal, run};
pub use theme::Theme;
pub use title::Title;
