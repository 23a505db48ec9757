//! Ways to far goals. A search for each walker would cover much of the map each time, so there is one
//! for each goal, spreading out from it only as far as anyone has asked.

use super::{Grid, Pos, Tile};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex, PoisonError};

/// How many times over the searches may cover the map, before they are forgotten.
const MOST_MAPS: usize = 4;

/// It belongs to one map. Its answers never depend on what it was asked before, so copies of a game share it.
#[derive(Clone, Debug, Default)]
pub struct Signposts(Arc<Mutex<Searches>>);

#[derive(Debug, Default)]
struct Searches {
    by_goal: FxHashMap<Pos, Search>,
    cells_settled: usize,
}

/// Dijkstra's search, which can be paused.
#[derive(Debug)]
struct Search {
    /// The next cell toward the goal, from each that has been reached.
    onward: FxHashMap<Pos, Pos>,
    /// Each with its cost, and the cell that it was reached from.
    frontier: BinaryHeap<Reverse<(u32, Pos, Pos)>>,
}

impl Signposts {
    /// The first `most` cells of a shortest route, without `from`.
    pub fn way(&self, tiles: &Grid<Tile>, from: Pos, goal: Pos, most: usize) -> Option<Vec<Pos>> {
        let mut searches = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if searches.cells_settled > MOST_MAPS * tiles.bounds().area() {
            *searches = Searches::default();
        }
        let Searches { by_goal, cells_settled } = &mut *searches;
        let search = by_goal.entry(goal).or_insert_with(|| Search::from(goal));
        while !search.onward.contains_key(&from) {
            search.settle_next(tiles)?;
            *cells_settled += 1;
        }
        let onward = |&at: &Pos| (at != goal).then(|| search.onward[&at]);
        Some(std::iter::successors(onward(&from), onward).take(most).collect())
    }
}

impl Search {
    fn from(goal: Pos) -> Self {
        Self { onward: FxHashMap::default(), frontier: [Reverse((0, goal, goal))].into() }
    }

    fn settle_next(&mut self, tiles: &Grid<Tile>) -> Option<()> {
        let (cost, cell, onward) = loop {
            let Reverse(next) = self.frontier.pop()?;
            if !self.onward.contains_key(&next.1) {
                break next;
            }
        };
        self.onward.insert(cell, onward);
        for (dir, beside) in tiles.steps_from(cell) {
            if !self.onward.contains_key(&beside) {
                self.frontier.push(Reverse((cost + u32::from(dir.octile_cost()), beside, cell)));
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::path_between;
    use crate::map::Map;

    #[test]
    fn a_way_is_a_shortest_one_whoever_asked_first() {
        let map = Map::bundled("tannery").unwrap();
        let tiles = map.tiles();
        let goal = map.blueprint.start;
        let cost = |from: Pos, way: &[Pos]| {
            let steps = [from].into_iter().chain(way.iter().copied()).zip(way);
            steps.map(|(at, &next)| u32::from(at.dir_to(next).unwrap().octile_cost())).sum::<u32>()
        };
        let shared = Signposts::default();
        for &(from, _) in &map.blueprint.figures {
            let way = shared.way(tiles, from, goal, 999).unwrap();
            assert_eq!(Some(&way), Signposts::default().way(tiles, from, goal, 999).as_ref());
            assert_eq!(
                cost(from, &way),
                cost(from, &path_between(tiles, from, goal, |_| true).unwrap())
            );
        }
    }
}
