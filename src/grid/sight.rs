//! Who can see what. The player gets a field of view; everyone else asks about one pair at a time.

use super::Pos;
use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};

pub const SIGHT_RADIUS: i32 = 12;
/// The field of view reaches half a cell past its radius.
const RANGE_SQUARED: i32 = SIGHT_RADIUS * SIGHT_RADIUS + SIGHT_RADIUS;

pub trait Opacity: Sized {
    fn size(&self) -> Pos;
    fn blocks_sight(&self, pos: Pos) -> bool;

    /// Symmetric, and for clear cells exactly what `field_of_view` says.
    /// Someone inside smoke sees, and is seen from, only the cells beside them.
    fn sees(&self, from: Pos, to: Pos) -> bool {
        let distance = from.distance_squared(to);
        distance <= 2
            || distance <= RANGE_SQUARED
                && is_clear_between(self, from, to)
                && !self.blocks_sight(from)
                && !self.blocks_sight(to)
    }

    /// Every cell in sight, walls included, sorted.
    fn field_of_view(&self, from: Pos) -> Vec<Pos> {
        let radius = if self.blocks_sight(from) { 1 } else { SIGHT_RADIUS };
        let seen = FieldOfViewAlg::SymmetricShadowcasting.field_of_view_set(
            Point::new(from.x, from.y),
            radius,
            &BracketMap(self),
        );
        let mut cells: Vec<Pos> = seen.into_iter().map(|p| Pos::new(p.x, p.y)).collect();
        cells.sort_unstable();
        cells
    }
}

/// Follows the true line between two centres, one row at a time. Where it runs exactly between
/// two cells it may graze walls on one side, but not on both: that is how shadowcasting treats it.
fn is_clear_between(map: &impl Opacity, from: Pos, to: Pos) -> bool {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let (depth, drift, forward, sideways) = if dx.abs() >= dy.abs() {
        (dx.abs(), dy.abs(), (dx.signum(), 0), (0, dy.signum()))
    } else {
        (dy.abs(), dx.abs(), (0, dy.signum()), (dx.signum(), 0))
    };
    let (mut cell, mut error) = (from, 0);
    let (mut grazed_near, mut grazed_far) = (false, false);
    for _ in 1..depth {
        cell = cell.offset(forward.0, forward.1);
        error += 2 * drift;
        if error > depth {
            cell = cell.offset(sideways.0, sideways.1);
            error -= 2 * depth;
        }
        if error == depth {
            grazed_near |= map.blocks_sight(cell);
            grazed_far |= map.blocks_sight(cell.offset(sideways.0, sideways.1));
        } else if map.blocks_sight(cell) {
            return false;
        }
    }
    !(grazed_near && grazed_far)
}

/// The cells strictly between two others, for drawing a shot or a line of sight.
pub fn line_between(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let steps = from.steps_to(to);
    let part = move |whole: i32, step: i32| (2 * whole * step + steps).div_euclid(2 * steps);
    (1..steps).map(move |step| from.offset(part(to.x - from.x, step), part(to.y - from.y, step)))
}

struct BracketMap<'a, M>(&'a M);

impl<M: Opacity> BaseMap for BracketMap<'_, M> {
    fn is_opaque(&self, index: usize) -> bool {
        let width = self.0.size().x;
        self.0.blocks_sight(Pos::new(index as i32 % width, index as i32 / width))
    }
}

impl<M: Opacity> Algorithm2D for BracketMap<'_, M> {
    fn dimensions(&self) -> Point {
        Point::new(self.0.size().x, self.0.size().y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Grid, Tile};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(200))]
        #[test]
        fn a_pair_agrees_with_the_field_both_ways(
            walls in prop::collection::vec((0..29, 0..29), 0..200),
            (x, y) in (0..29, 0..29),
        ) {
            let mut grid = Grid::filled(29, 29, Tile::Floor);
            walls.into_iter().for_each(|(x, y)| grid.set(Pos::new(x, y), Tile::Wall));
            let eye = Pos::new(x, y);
            grid.set(eye, Tile::Floor);
            let field = grid.field_of_view(eye);
            for (cell, _) in grid.iter().filter(|(_, tile)| *tile == Tile::Floor) {
                prop_assert_eq!(grid.sees(eye, cell), field.binary_search(&cell).is_ok());
                prop_assert_eq!(grid.sees(eye, cell), grid.sees(cell, eye));
            }
        }
    }

    #[test]
    fn windows_and_crates_pass_sight_and_shut_doors_do_not() {
        let (grid, at) = Grid::drawn("a\"=b+c");
        assert!(grid.sees(at('a'), at('b')));
        assert!(!grid.sees(at('b'), at('c')));
    }
}
