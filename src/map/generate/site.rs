//! The block while it is being drawn. Each step of the generator adds its own methods to it.

use crate::grid::{Grid, Pos};
use crate::map::Figure;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

pub const LAMP: char = 'O';

/// The block being drawn, and the dice.
pub struct Site {
    pub glyphs: Grid<char>,
    /// Those that are not written on the grid.
    pub labels: Vec<(Pos, String)>,
    /// The figures that have been given glyphs of their own.
    pub cast: Vec<(char, Figure)>,
    pub rng: Xoshiro256PlusPlus,
}

impl Site {
    pub fn at(&self, pos: Pos) -> char {
        self.glyphs.get(pos).unwrap_or('#')
    }

    /// Gives a figure a glyph, which is none of the standard ones.
    pub fn glyph_for(&mut self, figure: &Figure) -> char {
        let mut glyphs = "123456789ABCDFHIJKNPQRSTUWXYZ".chars().chain('\u{4e00}'..);
        let glyph = glyphs.nth(self.cast.len()).unwrap_or('e');
        self.cast.push((glyph, figure.clone()));
        glyph
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.random_range(0..100u32) < percent
    }
}
