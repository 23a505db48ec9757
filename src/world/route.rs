//! A way to a goal, kept from turn to turn.

use crate::grid::{Dir, Grid, Pos, Tile, path_between};
use smallvec::SmallVec;

#[derive(Clone, Debug, Default)]
pub struct Route {
    /// The next cell, and the last.
    ends: Option<(Pos, Pos)>,
    /// The steps between them, last first. Most routes fit inline, so a walker's turn reads no
    /// memory but its own.
    steps: SmallVec<[Dir; 32]>,
}

impl Route {
    pub fn along(cells: &[Pos]) -> Self {
        let steps = cells.windows(2).rev().filter_map(|pair| pair[0].dir_to(pair[1]));
        Self { ends: cells.first().copied().zip(cells.last().copied()), steps: steps.collect() }
    }

    pub fn leads_to(&self, goal: Pos) -> bool {
        self.ends.is_some_and(|(_, last)| last == goal)
    }

    pub fn ahead(&self) -> impl Iterator<Item = Pos> {
        let mut steps = self.steps.iter().rev();
        let first = self.ends.map(|(first, _)| first);
        std::iter::successors(first, move |cell| Some(cell.step(*steps.next()?)))
    }

    /// The next cell from `from` toward `goal`, planning afresh only when the old way will not do.
    pub fn next(&mut self, tiles: &Grid<Tile>, from: Pos, goal: Pos) -> Option<Pos> {
        let reached = self.ahead().take(2).position(|cell| cell == from);
        (0..reached.map_or(0, |index| index + 1)).for_each(|_| self.advance());
        // A far goal may drift a little before that changes the first step.
        let slack = self.steps.len() as i32 / 3;
        let serves = self.ends.is_some_and(|(_, last)| last.steps_to(goal) <= slack);
        let can_reach = |nth: usize| {
            serves && self.ahead().nth(nth).is_some_and(|cell| tiles.within_reach(from, cell))
        };
        if can_reach(1) {
            self.advance();
        } else if !can_reach(0) {
            *self = Self::along(&path_between(tiles, from, goal, |_| true)?);
        }
        self.ahead().next()
    }

    fn advance(&mut self) {
        self.ends =
            self.ends.zip(self.steps.pop()).map(|((first, last), dir)| (first.step(dir), last));
    }
}
