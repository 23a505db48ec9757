//! Batches of games played by bots, and the figures that come of them. Unlike a bot, this may
//! look at the whole truth.

pub mod run;
pub mod summary;
