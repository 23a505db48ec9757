//! Screens and parts of screens that know nothing of the game.

mod field;
mod menu;
mod page;
mod prompt;
mod table;

pub use field::{Field, typed_path, unquoted};
pub use menu::{CONFIRM, Choices, Menu};
pub use page::{Page, Scroll};
pub use prompt::Prompt;
pub use table::{Columns, Side};

/// The entry `step` places on from `current`, wrapping round.
pub fn cycled<T: Copy + PartialEq>(all: &[T], current: Option<T>, step: isize) -> Option<T> {
    let place = all.iter().position(|&entry| Some(entry) == current);
    let index = place.map_or(0, |index| index as isize + step);
    all.get(index.rem_euclid(all.len().max(1) as isize) as usize).copied()
}
