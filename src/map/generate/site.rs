//! The block while it is being drawn. Each step of the generator adds its own methods to it.

use crate::grid::{Grid, Pos};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

pub const LAMP: char = 'O';

/// The block being drawn, and the dice.
pub struct Site {
    pub glyphs: Grid<char>,
    /// Those that are not written on the grid.
    pub labels: Vec<(Pos, String)>,
    pub rng: Xoshiro256PlusPlus,
}

impl Site {
    pub fn at(&self, pos: Pos) -> char {
        self.glyphs.get(pos).unwrap_or('#')
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.random_range(0..100u32) < percent
    }
}
