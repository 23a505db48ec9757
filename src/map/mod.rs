//! Maps: reading them, writing them and making them up.
//!
//! The shared types (`cells`, `meaning`, `figure`, `legend`, `level`, `guess`) sit below the readers
//! (`drawing`, `formats`), and `read` runs the pipeline from above.

mod assemble;
mod blueprint;
pub mod bonds;
pub mod bundled;
mod cells;
mod draft;
mod drawing;
mod figure;
mod format;
mod formats;
pub mod generate;
mod glyphs;
mod guess;
mod legend;
mod level;
mod meaning;
mod mission;
mod mission_check;
mod people;
mod pick;
mod read;
mod room_names;
mod settings;
#[cfg(test)]
mod tests;
mod toml_text;
mod write;

pub use assemble::{CANNOT_BE_WON, NO_TWO_SIDES};
pub use blueprint::{Blueprint, Map};
pub use bonds::Tie;
pub use cells::{MAX_SIDE, spelling};
pub use draft::{Draft, Undrawable};
pub use figure::{Figure, MAX_FIGURES, Past};
pub use format::Format;
pub use legend::Legend;
pub use meaning::Meaning;
pub use mission::{Drill, Entry, Objective, Trigger, is_same_name};
pub use settings::{Light, Record, Sort};
