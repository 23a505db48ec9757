//! The world put into data and words, without changing it. A `View` is what the player knows, and
//! a `Frame` is the truth.

pub mod chronicle;
mod clocks;
mod danger;
mod debrief;
pub mod describe;
mod explain;
mod explore;
mod frame;
mod frame_types;
mod journal;
pub mod layers;
mod legal;
mod narrate;
mod narrate_ghosts;
mod narrate_mission;
mod narrate_plans;
mod narrate_story;
mod narrator;
mod objectives;
mod person_frame;
mod plans;
mod roll;
mod view;
mod view_json;

pub use danger::{Danger, is_short};
pub use debrief::{Debrief, Fate, Fates, Report, ghosts_laid, score};
pub use frame::frame;
pub use frame_types::*;
pub use journal::CaseFile;
pub use objectives::{ClockFrame, ObjectiveFrame};
pub use person_frame::*;
pub use plans::{BombFrame, PartFrame, PlanFrame};
#[cfg(test)]
pub use view::Sensed;
pub use view::{Familiar, View, view, wordless_view};
