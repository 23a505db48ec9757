//! The screen: the only part that knows ratatui and crossterm.

mod app;
pub mod bench;
mod board;
mod canvas;
pub mod cast;
mod help;
mod keys;
mod map;
mod overlay;
mod pace;
mod panel;
mod play;
mod replay;
mod stack;
mod style;
mod terminal;
#[cfg(test)]
mod tests;
mod title;
mod widgets;

pub use app::{App, Context, Scene};
pub use keys::Keymap;
pub use play::{Place, Session};
pub use replay::Replay;
pub use style::{Support, Theme};
pub use terminal::{Guard, require_terminal, run};
