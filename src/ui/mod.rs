//! The screen: the only part that knows ratatui and crossterm.

mod advice;
mod app;
mod board;
mod canvas;
pub mod cast;
mod context;
mod help;
mod input;
mod keys;
mod map;
mod overlay;
mod pace;
mod panel;
mod place;
mod play;
mod replay;
mod sandbox;
mod scene;
mod stack;
mod style;
mod terminal;
#[cfg(test)]
mod tests;
mod title;
mod viewport;
mod widgets;

pub use app::App;
pub use context::Context;
pub use keys::Keymap;
pub use place::Place;
pub use play::{Session, open_at, watch_files};
pub use replay::{Replay, page};
pub use scene::Scene;
pub use style::{Support, Theme};
pub use terminal::{Guard, require_terminal, run};
