//! Who can see what. The player gets a field of view; everyone else asks about one pair at a time.

use super::{Grid, Pos, Tile};

pub const SIGHT_RADIUS: i32 = 12;
/// The field of view reaches half a cell past its radius.
const RANGE_SQUARED: i32 = SIGHT_RADIUS * SIGHT_RADIUS + SIGHT_RADIUS;

impl Grid<Tile> {
    #[inline]
    fn blocks_sight(&self, pos: Pos) -> bool {
        self.tile(pos).is_opaque()
    }

    /// Symmetric, and for clear cells exactly what `field_of_view` says.
    /// Someone in an opaque cell, as in smoke, sees, and is seen from, only the cells beside them.
    pub fn sees(&self, from: Pos, to: Pos) -> bool {
        let distance = from.distance_squared(to);
        distance <= 2
            || distance <= RANGE_SQUARED
                && !self.blocks_sight(from)
                && !self.blocks_sight(to)
                && is_clear_between(self, from, to)
    }

    /// Every cell in sight, walls included, sorted.
    pub fn field_of_view(&self, from: Pos) -> Vec<Pos> {
        self.field_within(from, SIGHT_RADIUS)
    }

    /// The same for a shorter range, as a lamp has.
    pub fn field_within(&self, from: Pos, radius: i32) -> Vec<Pos> {
        let radius = if self.blocks_sight(from) { 1 } else { radius.min(SIGHT_RADIUS) };
        let mut cast = Shadowcast { map: self, eye: from, radius, seen: [0; SIDE] };
        cast.mark(from);
        for facing in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
            cast.sweep(facing, 1, Slope { across: -1, along: 1 }, Slope { across: 1, along: 1 });
        }
        cast.cells()
    }
}

const SIDE: usize = 2 * SIGHT_RADIUS as usize + 1;

#[derive(Clone, Copy)]
struct Slope {
    across: i32,
    along: i32,
}

/// Symmetric shadowcasting. It gives the cells that bracket-pathfinding's does, and a test holds
/// it to that, but in whole numbers and with no hashing: bracket's was a fifth of a game's time.
struct Shadowcast<'a> {
    map: &'a Grid<Tile>,
    eye: Pos,
    radius: i32,
    /// A word for each column around the eye, and a bit for each row.
    seen: [u32; SIDE],
}

impl Shadowcast<'_> {
    /// Looks along the row at `depth`, within a wedge, and on through each gap in that row.
    fn sweep(&mut self, facing: (i32, i32), depth: i32, mut low: Slope, high: Slope) {
        if depth > self.radius {
            return;
        }
        // A wedge that only touches a cell's corner does not enter it.
        let first = (2 * depth * low.across + low.along).div_euclid(2 * low.along);
        let last = -(high.along - 2 * depth * high.across).div_euclid(2 * high.along);
        let reach = (self.radius * (self.radius + 1) - depth * depth).isqrt();
        let mut in_gap = false;
        for side in first.max(-reach)..=last.min(reach) {
            let cell = self.eye.offset(
                facing.0 * depth + facing.1.abs() * side,
                facing.1 * depth + facing.0.abs() * side,
            );
            let solid = self.map.blocks_sight(cell);
            let centre_is_lit =
                side * low.along >= depth * low.across && side * high.along <= depth * high.across;
            if solid || centre_is_lit {
                self.mark(cell);
            }
            let edge = Slope { across: 2 * side - 1, along: 2 * depth };
            if solid && in_gap {
                self.sweep(facing, depth + 1, low, edge);
            } else if !solid && !in_gap && side > first.max(-reach) {
                low = edge;
            }
            in_gap = !solid;
        }
        if in_gap {
            self.sweep(facing, depth + 1, low, high);
        }
    }

    fn mark(&mut self, cell: Pos) {
        let x = cell.x - self.eye.x + SIGHT_RADIUS;
        let y = cell.y - self.eye.y + SIGHT_RADIUS;
        self.seen[x as usize] |= 1 << y;
    }

    fn cells(&self) -> Vec<Pos> {
        let bounds = self.map.bounds();
        let mut cells =
            Vec::with_capacity(self.seen.iter().map(|bits| bits.count_ones() as usize).sum());
        for (mut bits, dx) in self.seen.into_iter().zip(-SIGHT_RADIUS..) {
            while bits != 0 {
                let cell = self.eye.offset(dx, bits.trailing_zeros() as i32 - SIGHT_RADIUS);
                cells.extend(bounds.contains(cell).then_some(cell));
                bits &= bits - 1;
            }
        }
        cells
    }
}

/// Follows the true line between two centres, one row at a time. Where it runs exactly between
/// two cells it may graze walls on one side, but not on both: that is how shadowcasting treats it.
/// Both ends must be on the grid.
fn is_clear_between(map: &Grid<Tile>, from: Pos, to: Pos) -> bool {
    let dx = to.x - from.x;
    let dy = to.y - from.y;
    let width = map.width();
    let (depth, drift, forward, sideways) = if dx.abs() >= dy.abs() {
        (dx.abs(), dy.abs(), dx.signum(), dy.signum() * width)
    } else {
        (dy.abs(), dx.abs(), dy.signum() * width, dx.signum())
    };
    let blocks = |index: i32| map.in_reading_order()[index as usize].is_opaque();
    let mut cell = from.y * width + from.x;
    let mut error = 0;
    let mut grazed_near = false;
    let mut grazed_far = false;
    for _ in 1..depth {
        cell += forward;
        error += 2 * drift;
        if error > depth {
            cell += sideways;
            error -= 2 * depth;
        }
        if error == depth {
            grazed_near |= blocks(cell);
            grazed_far |= blocks(cell + sideways);
        } else if blocks(cell) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};
    use proptest::prelude::*;

    struct BracketMap<'a>(&'a Grid<Tile>);

    impl BaseMap for BracketMap<'_> {
        fn is_opaque(&self, index: usize) -> bool {
            let width = self.0.width();
            self.0.blocks_sight(Pos::new(index as i32 % width, index as i32 / width))
        }
    }

    impl Algorithm2D for BracketMap<'_> {
        fn dimensions(&self) -> Point {
            Point::new(self.0.width(), self.0.height())
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(200))]
        #[test]
        fn a_field_is_brackets_and_a_pair_agrees_with_it_both_ways(
            walls in prop::collection::vec((0..29, 0..29), 0..200),
            (x, y) in (0..29, 0..29),
        ) {
            let mut grid = Grid::filled(29, 29, Tile::Floor);
            walls.into_iter().for_each(|(x, y)| grid.set(Pos::new(x, y), Tile::Wall));
            let eye = Pos::new(x, y);
            grid.set(eye, Tile::Floor);
            let field = grid.field_of_view(eye);
            let brackets = FieldOfViewAlg::SymmetricShadowcasting.field_of_view_set(Point::new(x, y), SIGHT_RADIUS, &BracketMap(&grid));
            let mut brackets: Vec<Pos> = brackets.into_iter().map(|p| Pos::new(p.x, p.y)).collect();
            brackets.sort_unstable();
            prop_assert_eq!(&field, &brackets);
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
