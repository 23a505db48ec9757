//! Routes for walkers. bracket's A* drops the accumulated cost, so the search is `pathfinding`'s.

use super::{Dir, Field, Grid, Pos, Tile};
use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use pathfinding::prelude::astar;

impl Dir {
    /// 99/70 is within 0.01% of the square root of two.
    pub(crate) const fn octile_cost(self) -> u8 {
        if self.is_diagonal() { 99 } else { 70 }
    }
}

/// The route that goes diagonally and then straight, if nothing is in its way.
pub fn straight_path(
    tiles: &Grid<Tile>,
    from: Pos,
    to: Pos,
    allowed: impl Fn(Pos) -> bool,
) -> Option<Vec<Pos>> {
    let toward = |at: Pos| at.offset((to.x - at.x).signum(), (to.y - at.y).signum());
    let cells = || std::iter::successors(Some(from), |&at| (at != to).then(|| toward(at)));
    let mut steps = cells().zip(cells().skip(1));
    let clear =
        steps.all(|(at, next)| tiles.within_reach(at, next) && (next == to || allowed(next)));
    clear.then(|| cells().skip(1).collect())
}

/// The most steps of a route that is near, and the most cells that are looked at to find one.
pub const NEAR_STEPS: usize = 256;
const NEAR_CELLS: usize = 2500;

/// A shortest route over `allowed` cells, without `from` and with `to`.
pub fn path_between(
    tiles: &Grid<Tile>,
    from: Pos,
    to: Pos,
    allowed: impl Fn(Pos) -> bool,
) -> Option<Vec<Pos>> {
    search(tiles, from, to, allowed, usize::MAX)
}

/// A shortest route, if one is found by a search whose cost does not grow with the map.
pub fn near_path(tiles: &Grid<Tile>, from: Pos, to: Pos) -> Option<Vec<Pos>> {
    if from.steps_to(to) as usize > NEAR_STEPS / 2 {
        return None;
    }
    search(tiles, from, to, |_| true, NEAR_CELLS).filter(|path| path.len() <= NEAR_STEPS)
}

fn search(
    tiles: &Grid<Tile>,
    from: Pos,
    to: Pos,
    allowed: impl Fn(Pos) -> bool,
    most_cells: usize,
) -> Option<Vec<Pos>> {
    if let Some(path) = straight_path(tiles, from, to, &allowed) {
        return Some(path);
    }
    let straight = u32::from(Dir::East.octile_cost());
    let diagonal = u32::from(Dir::SouthEast.octile_cost());
    let estimate = |pos: &Pos| {
        let dx = pos.x.abs_diff(to.x);
        let dy = pos.y.abs_diff(to.y);
        dx.abs_diff(dy) * straight + dx.min(dy) * diagonal
    };
    let allowed = &allowed;
    let moves = |&pos: &Pos| {
        let steps = tiles.steps_from(pos).filter(move |&(_, next)| next == to || allowed(next));
        steps.map(|(dir, next)| (next, u32::from(dir.octile_cost())))
    };
    let mut looked_at = 0;
    let is_over = |&pos: &Pos| {
        looked_at += 1;
        pos == to || looked_at > most_cells
    };
    let (mut path, _) = astar(&from, moves, estimate, is_over)?;
    path.remove(0);
    (path.last() == Some(&to)).then_some(path)
}

/// Octile distance to the nearest goal from everywhere, for when a crowd shares its goal.
pub fn walking_field(tiles: &Grid<Tile>, goals: impl Iterator<Item = Pos>) -> Field {
    let seeds: Vec<(Pos, u32)> = goals.map(|goal| (goal, 0)).collect();
    Field::flood(tiles.bounds(), &seeds, u32::MAX, tiles.on_foot(Dir::octile_cost, |_, _| Some(0)))
}

/// A route of the fewest steps to the nearest cell that is `wanted`, other than `from`.
pub fn nearest_path(
    tiles: &Grid<Tile>,
    from: Pos,
    allowed: impl Fn(Pos) -> bool,
    wanted: impl Fn(Pos) -> bool,
) -> Option<Vec<Pos>> {
    // What is wanted is usually close, and a flood of a large map is not cheap.
    [8, 32, tiles.width().max(tiles.height())].into_iter().zip([8.0, 32.0, f32::MAX]).find_map(
        |(radius, depth)| {
            let window = super::Rect::around(from, radius).within(tiles.bounds());
            let map = Walkable { tiles, window, allowed: &allowed };
            let start = window.index(from)?;
            let mut steps =
                DijkstraMap::new(window.width, window.height, &[start], &map, depth).map;
            // DijkstraMap leaves the start at the length of a round trip.
            steps[start] = 0.0;
            let reached = |pos: Pos| {
                window.index(pos).map(|i| steps[i]).filter(|&n| n < f32::MAX).map(|n| n as u32)
            };
            let in_reach = window.cells().filter_map(|pos| Some((reached(pos)?, pos)));
            let goals = in_reach.filter(|&(_, pos)| pos != from && wanted(pos));
            let (length, goal) = goals.min_by_key(|&(n, pos)| (n, pos.distance_squared(from)))?;
            let mut path = vec![goal];
            for n in (1..length).rev() {
                let back = tiles.steps_from(*path.last()?).map(|(_, pos)| pos);
                let closer = back.filter(|&pos| reached(pos) == Some(n));
                path.push(closer.min_by_key(|pos| pos.distance_squared(from))?);
            }
            path.reverse();
            Some(path)
        },
    )
}

struct Walkable<'a, F> {
    tiles: &'a Grid<Tile>,
    window: super::Rect,
    allowed: &'a F,
}

impl<F: Fn(Pos) -> bool> BaseMap for Walkable<'_, F> {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let index = index as i32;
        let width = self.window.width;
        let steps = self.tiles.steps_from(self.window.corner.offset(index % width, index / width));
        let open = steps.filter(|&(_, to)| (self.allowed)(to));
        open.filter_map(|(_, to)| Some((self.window.index(to)?, 1.0))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Map;

    #[test]
    fn no_route_cuts_a_corner() {
        let (grid, at) = Grid::drawn(
            "a#b
             ...",
        );
        assert_eq!(path_between(&grid, at('a'), at('b'), |_| true).unwrap().len(), 4);
        assert_eq!(nearest_path(&grid, at('a'), |_| true, |p| p == at('b')).unwrap().len(), 4);
    }

    fn walked_length(tiles: &Grid<Tile>, from: Pos, goal: Pos, path: &[Pos]) -> f64 {
        let mut at = from;
        let mut length = 0.0;
        for &next in path {
            assert!(tiles.within_reach(at, next));
            length += f64::from(at.distance_squared(next)).sqrt();
            at = next;
        }
        assert_eq!(at, goal);
        length
    }

    #[test]
    #[ignore = "set MOVINGAI_DIR to a folder of .map and .map.scen files"]
    fn routes_match_the_moving_ai_scenarios() {
        let folder = std::env::var("MOVINGAI_DIR").expect("MOVINGAI_DIR names the folder");
        let mut checked = 0;
        for file in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if file.extension().is_none_or(|extension| extension != "scen") {
                continue;
            }
            let map = Map::from_bytes(&std::fs::read(file.with_extension("")).unwrap()).unwrap();
            let tiles = map.tiles();
            for line in std::fs::read_to_string(&file).unwrap().lines().skip(1) {
                let n: Vec<f64> = line.split('\t').skip(4).map(|n| n.parse().unwrap()).collect();
                let [from, goal] = [0, 2].map(|i| Pos::new(n[i] as i32, n[i + 1] as i32));
                let field = walking_field(tiles, [goal].into_iter());
                let down = |&at: &Pos| field.downhill(tiles, at, Dir::octile_cost, |_| true);
                let shared: Vec<Pos> = std::iter::successors(down(&from), down).collect();
                for path in [path_between(tiles, from, goal, |_| true).unwrap(), shared] {
                    assert!(
                        (walked_length(tiles, from, goal, &path) - n[4]).abs() < 0.01,
                        "{line}"
                    );
                }
                let explored = nearest_path(tiles, from, |_| true, |pos| pos == goal);
                walked_length(tiles, from, goal, &explored.unwrap_or_default());
                checked += 1;
            }
        }
        assert!(checked > 0, "no scenarios found");
        println!("{checked} scenarios matched");
    }
}
