//! Batches of games played by bots, and the figures that come of them. Unlike a bot, this may
//! look at the whole truth.

pub mod field;
pub mod find;
pub mod intervals;
pub mod missions;
mod observer;
pub mod run;
pub mod solve;
pub mod summary;
pub mod tension;
