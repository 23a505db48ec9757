//! The game's random streams.

use rand::RngExt;

/// Its sequence for a seed is fixed, so a seed is the same game on every machine.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;

pub fn succeeds(dice: &mut Dice, percent: u8) -> bool {
    dice.random_range(0..100u32) < percent.into()
}
