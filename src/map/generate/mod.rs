//! Makes up a city block, and writes it as ordinary map text.

mod building;
mod garrison;
mod purposes;

use super::{MAX_FIGURES, MAX_SIDE};
use crate::grid::{Grid, Pos, Rect};
use crate::rules::Training;
use building::Built;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use std::fmt::Write;

pub const MIN_WIDTH: i32 = 24;
pub const MIN_HEIGHT: i32 = 14;
/// A building's plot, before the streets around it are taken off.
const MIN_PLOT: (i32, i32) = (18, 13);
const MAX_PLOT: (i32, i32) = (34, 27);

#[derive(Clone, Copy, Debug)]
pub struct Brief {
    pub seed: u64,
    pub width: i32,
    pub height: i32,
    pub enemies: usize,
    pub ghosts: usize,
    /// The percentage of enemies who have had training, and which.
    pub veterans: (u32, Training),
    pub guns: usize,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    #[error("a block is from {MIN_WIDTH}x{MIN_HEIGHT} to {MAX_SIDE}x{MAX_SIDE} cells")]
    Size,
    #[error("a map holds from 1 to {MAX_FIGURES} enemies and ghosts")]
    Count,
    #[error("there is room for only {0} enemies and ghosts; ask for fewer, or for a larger block")]
    Crowded(usize),
}

/// The block being drawn, and the dice.
struct Site {
    glyphs: Grid<char>,
    rng: Xoshiro256PlusPlus,
}

impl Site {
    fn at(&self, pos: Pos) -> char {
        self.glyphs.get(pos).unwrap_or('#')
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.random_range(0..100u32) < percent
    }

    /// Something solid can stand where all around it is open, since then it cuts nothing off.
    fn is_clear_around(&self, area: Rect, ground: char) -> bool {
        area.grown(1).cells().all(|pos| self.at(pos) == ground)
    }

    fn divide_into_plots(&mut self, area: Rect, plots: &mut Vec<Rect>) {
        let can = (area.width >= 2 * MIN_PLOT.0, area.height >= 2 * MIN_PLOT.1);
        let must = area.width > MAX_PLOT.0 || area.height > MAX_PLOT.1;
        if can == (false, false) || !must && self.chance(50) {
            return plots.push(area);
        }
        let side_by_side = can.0 && (!can.1 || area.width * MIN_PLOT.1 >= area.height * MIN_PLOT.0);
        let (first, second) = if side_by_side {
            let width = self.rng.random_range(MIN_PLOT.0..=area.width - MIN_PLOT.0);
            (
                Rect { width, ..area },
                Rect::spanning(area.corner.offset(width, 0), area.far_corner()),
            )
        } else {
            let height = self.rng.random_range(MIN_PLOT.1..=area.height - MIN_PLOT.1);
            (
                Rect { height, ..area },
                Rect::spanning(area.corner.offset(0, height), area.far_corner()),
            )
        };
        self.divide_into_plots(first, plots);
        self.divide_into_plots(second, plots);
    }

    /// Carts and barrels in the street.
    fn litter(&mut self) {
        for _ in 0..self.glyphs.bounds().area() / 45 {
            let corner = Pos::new(
                self.rng.random_range(0..self.glyphs.width()),
                self.rng.random_range(0..self.glyphs.height()),
            );
            let cart = Rect { corner, width: self.rng.random_range(1..=2), height: 1 };
            if self.is_clear_around(cart, ',') {
                cart.cells().for_each(|pos| self.glyphs.set(pos, '='));
            }
        }
    }
}

pub fn generate(brief: &Brief) -> Result<String, Impossible> {
    let most = MAX_SIDE as i32;
    if !(MIN_WIDTH..=most).contains(&brief.width) || !(MIN_HEIGHT..=most).contains(&brief.height) {
        return Err(Impossible::Size);
    }
    if !(1..=MAX_FIGURES).contains(&brief.enemies.saturating_add(brief.ghosts)) {
        return Err(Impossible::Count);
    }
    let rng = Xoshiro256PlusPlus::seed_from_u64(brief.seed);
    let mut site = Site { glyphs: Grid::filled(brief.width, brief.height, ','), rng };
    let mut plots = Vec::new();
    site.divide_into_plots(site.glyphs.bounds().grown(-1), &mut plots);
    let mut purposes: Vec<_> = purposes::ALL.iter().collect();
    purposes.shuffle(&mut site.rng);
    let built: Vec<Built> = plots
        .into_iter()
        .zip(purposes.iter().cycle())
        .map(|(plot, purpose)| site.build(plot, purpose))
        .collect();
    site.litter();
    site.glyphs.set(Pos::new(0, if site.rng.random() { 0 } else { brief.height - 1 }), '@');
    site.garrison(&built, brief)?;
    let street = purposes::STREETS.choose(&mut site.rng).copied().unwrap_or_default();
    let kind = ["Street", "Lane", "Row", "Yard", "Walk"]
        .choose(&mut site.rng)
        .copied()
        .unwrap_or_default();
    let mut text = site.glyphs.rows(|glyph| glyph).join("\n");
    let _ = write!(
        text,
        "\n\n[map]\nname = \"{street} {kind}\"\n\n[legend]\n{}\n[buildings]\n",
        garrison::legend(brief)
    );
    for building in built.iter().take(purposes.len()) {
        let _ = writeln!(text, "\"{}\" = \"{}\"", building.main_label, building.name);
    }
    Ok(text)
}
