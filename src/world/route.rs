//! A way to a goal, kept from turn to turn.

use crate::grid::{Grid, Pos, Tile, path_between};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Route {
    cells: Arc<[Pos]>,
    walked: usize,
}

impl Route {
    pub fn along(cells: Vec<Pos>) -> Self {
        Self { cells: cells.into(), walked: 0 }
    }

    pub fn ahead(&self) -> &[Pos] {
        &self.cells[self.walked..]
    }

    /// The next cell from `from` toward `goal`, planning afresh only when the old way will not do.
    pub fn next(&mut self, tiles: &Grid<Tile>, from: Pos, goal: Pos) -> Option<Pos> {
        if let Some(index) = self.ahead().iter().take(2).position(|&cell| cell == from) {
            self.walked += index + 1;
        }
        let ahead = self.ahead();
        // A far goal may drift a little before that changes the first step.
        let slack = (ahead.len() as i32 - 1) / 3;
        let serves = ahead.last().is_some_and(|end| end.steps_to(goal) <= slack);
        if serves && ahead.get(1).is_some_and(|&second| tiles.within_reach(from, second)) {
            self.walked += 1;
        } else if !serves || !tiles.within_reach(from, ahead[0]) {
            *self = Self::along(path_between(tiles, from, goal, |_| true)?);
        }
        self.ahead().first().copied()
    }
}
