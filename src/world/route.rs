//! A way to a goal, kept from turn to turn. A long one is planned a leg at a time.

use crate::grid::{Dir, Grid, NEAR_STEPS, Pos, Signposts, Tile, near_path};
use smallvec::SmallVec;

#[derive(Clone, Debug, Default, Hash)]
pub struct Route {
    /// The next cell, and the goal.
    ends: Option<(Pos, Pos)>,
    /// The steps of this leg, last first. Most routes fit inline, so a walker's turn reads no
    /// memory but its own.
    steps: SmallVec<[Dir; 32]>,
}

impl Route {
    pub fn along(cells: &[Pos]) -> Self {
        cells.last().map(|&goal| Self::toward(goal, cells)).unwrap_or_default()
    }

    /// A first leg, which may stop short of the goal.
    pub fn toward(goal: Pos, cells: &[Pos]) -> Self {
        let steps = cells.windows(2).rev().filter_map(|pair| pair[0].dir_to(pair[1]));
        Self { ends: cells.first().map(|&first| (first, goal)), steps: steps.collect() }
    }

    pub fn goal(&self) -> Option<Pos> {
        self.ends.map(|(_, goal)| goal)
    }

    pub fn ahead(&self) -> impl Iterator<Item = Pos> {
        let mut steps = self.steps.iter().rev();
        let first = self.ends.map(|(first, _)| first);
        std::iter::successors(first, move |cell| Some(cell.step(*steps.next()?)))
    }

    /// The next cell from `from` toward `goal`, planning afresh only when the old way will not do.
    pub fn next(
        &mut self,
        tiles: &Grid<Tile>,
        far: &Signposts,
        from: Pos,
        goal: Pos,
    ) -> Option<Pos> {
        if !self.follow(tiles, from, goal) {
            let near = near_path(tiles, from, goal);
            *self = Self::toward(goal, &near.or_else(|| far.way(tiles, from, goal, NEAR_STEPS))?);
        }
        self.ahead().next()
    }

    /// Whether it leads to `goal`, or has been made to because that is near.
    pub fn reaches_nearby(&mut self, tiles: &Grid<Tile>, from: Pos, goal: Pos) -> bool {
        let is_on_it = self.ahead().take(2).any(|cell| cell.steps_to(from) <= 1);
        if is_on_it && self.serves_for(goal) {
            return true;
        }
        near_path(tiles, from, goal).map(|path| *self = Self::along(&path)).is_some()
    }

    /// A far goal may drift a little before that changes the first step.
    fn serves_for(&self, goal: Pos) -> bool {
        self.goal().is_some_and(|planned| planned.steps_to(goal) <= self.steps.len() as i32 / 3)
    }

    /// Moves on to the next cell from `from`. Returns false if the route does not give one.
    fn follow(&mut self, tiles: &Grid<Tile>, from: Pos, goal: Pos) -> bool {
        let reached = self.ahead().take(2).position(|cell| cell == from);
        (0..reached.map_or(0, |index| index + 1)).for_each(|_| self.advance());
        if !self.serves_for(goal) {
            return false;
        }
        let can_reach =
            |nth: usize| self.ahead().nth(nth).is_some_and(|cell| tiles.within_reach(from, cell));
        if can_reach(1) {
            self.advance();
            return true;
        }
        can_reach(0)
    }

    fn advance(&mut self) {
        self.ends =
            self.ends.zip(self.steps.pop()).map(|((first, goal), dir)| (first.step(dir), goal));
    }
}
