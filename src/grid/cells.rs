//! A value for every cell of a rectangle.

use super::{Dir, Pos, Rect};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid<T> {
    width: i32,
    height: i32,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(width: i32, height: i32, value: T) -> Self {
        Self { width, height, cells: vec![value; (width * height) as usize] }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn bounds(&self) -> Rect {
        Rect { corner: Pos::new(0, 0), width: self.width, height: self.height }
    }

    #[inline]
    pub fn get(&self, pos: Pos) -> Option<T> {
        self.bounds().index(pos).map(|index| self.cells[index])
    }

    /// The ways from a cell to those around it that are `open`. A diagonal needs both cells beside it.
    #[inline]
    pub fn ways_from(&self, pos: Pos, open: impl Fn(T) -> bool) -> Ways {
        let around = match self.block_around(pos) {
            Some([&[nw, n, ne], &[w, _, e], &[sw, s, se]]) => {
                [n, e, s, w, ne, se, sw, nw].map(open)
            }
            None => Dir::ALL.map(|dir| self.get(pos.step(dir)).is_some_and(&open)),
        };
        let bits = bits_of(around);
        let straight = bits & 0xf;
        let between_two = straight & (straight >> 1 | straight << 3);
        Ways(bits & (straight | between_two << 4))
    }

    /// Three rows of three, for a cell off the edge. One check of bounds then does for eight.
    #[inline]
    fn block_around(&self, pos: Pos) -> Option<[&[T; 3]; 3]> {
        let is_inside =
            (1..self.width - 1).contains(&pos.x) && (1..self.height - 1).contains(&pos.y);
        let row = |y: i32| self.cells.get((y * self.width + pos.x - 1) as usize..)?.first_chunk();
        is_inside.then(|| Some([row(pos.y - 1)?, row(pos.y)?, row(pos.y + 1)?]))?
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, pos: Pos, value: T) {
        if let Some(index) = self.bounds().index(pos) {
            self.cells[index] = value;
        }
    }

    pub fn is_edge(&self, pos: Pos) -> bool {
        pos.x == 0 || pos.y == 0 || pos.x == self.width - 1 || pos.y == self.height - 1
    }

    pub(super) fn in_reading_order(&self) -> &[T] {
        &self.cells
    }

    pub fn iter(&self) -> impl Iterator<Item = (Pos, T)> {
        self.bounds().cells().zip(self.cells.iter().copied())
    }

    pub fn map<U>(&self, convert: impl Fn(Pos, T) -> U) -> Grid<U> {
        let cells = self.iter().map(|(pos, value)| convert(pos, value)).collect();
        Grid { width: self.width, height: self.height, cells }
    }

    /// Each row as text, one character a cell.
    pub fn rows(&self, glyph: impl Fn(T) -> char) -> Vec<String> {
        let rows = self.cells.chunks(self.width.max(1) as usize);
        rows.map(|row| row.iter().map(|&cell| glyph(cell)).collect()).collect()
    }

    /// The sets of cells that `belongs` accepts and that touch by their sides, in reading order.
    pub fn components(&self, belongs: impl Fn(Pos, T) -> bool) -> Vec<Vec<Pos>> {
        let mut waiting = self.map(belongs);
        let mut components = Vec::new();
        for first in self.bounds().cells() {
            if waiting.get(first) != Some(true) {
                continue;
            }
            waiting.set(first, false);
            let mut found = vec![first];
            let mut next = 0;
            while let Some(&pos) = found.get(next) {
                for side in pos.sides() {
                    if waiting.get(side) == Some(true) {
                        waiting.set(side, false);
                        found.push(side);
                    }
                }
                next += 1;
            }
            components.push(found);
        }
        components
    }
}

/// A set of directions, a bit for each, given out in the order of `Dir::ALL`.
pub struct Ways(u8);

#[inline]
fn bits_of(flags: [bool; 8]) -> u8 {
    flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag))
}

impl Ways {
    /// Those of them that pass a test, which is put to all eight so that nothing branches.
    #[inline]
    pub fn only(self, wanted: impl Fn(Dir) -> bool) -> Self {
        use Dir::*;
        let passes = [
            wanted(North),
            wanted(East),
            wanted(South),
            wanted(West),
            wanted(NorthEast),
            wanted(SouthEast),
            wanted(SouthWest),
            wanted(NorthWest),
        ];
        Self(self.0 & bits_of(passes))
    }
}

impl Iterator for Ways {
    type Item = Dir;

    #[inline]
    fn next(&mut self) -> Option<Dir> {
        let next = Dir::ALL.get(self.0.trailing_zeros() as usize).copied();
        self.0 &= self.0.wrapping_sub(1);
        next
    }
}
