//! The steps of a turn. Each is a function whose signature says what it may read and change, and
//! `game` runs them in order.

pub mod act;
pub mod arena;
mod attack;
pub mod bombs;
pub mod check;
mod command;
pub mod decide;
pub mod deeds;
mod dice;
mod doors;
pub mod edit;
pub mod enemies;
pub mod escape;
mod event;
mod facts;
mod gunfire;
pub mod harm;
pub mod haunt;
pub mod help;
mod leads;
mod lights;
pub mod look;
pub mod mission;
mod noticing;
pub mod odds;
mod parley;
pub mod partners;
pub mod perceive;
mod perform;
pub mod plans;
mod primitives;
mod prisoners;
pub mod setup;
pub mod sound;
pub mod speak;
pub mod squads;
pub mod story;
mod targets;
mod volley;
mod walk;
mod wire;

pub use command::{Aimed, Command, Refusal};
pub use dice::{Dice, succeeds};
pub use event::{Event, EventKind, Missile, Undoing};
pub use noticing::{Events, Notice, Noticed};
