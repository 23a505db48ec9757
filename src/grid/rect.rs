//! Rectangles of cells.

use super::Pos;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub corner: Pos,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    /// The rectangle with these two cells as its top left and bottom right.
    pub fn spanning(low: Pos, high: Pos) -> Self {
        Self {
            corner: low,
            width: (high.x - low.x + 1).max(0),
            height: (high.y - low.y + 1).max(0),
        }
    }

    pub fn around(centre: Pos, radius: i32) -> Self {
        Self::spanning(centre, centre).grown(radius)
    }

    pub fn enclosing(cells: impl IntoIterator<Item = Pos>) -> Self {
        let corners = cells.into_iter().map(|pos| (pos, pos)).reduce(|(low, high), (pos, _)| {
            let low = Pos::new(low.x.min(pos.x), low.y.min(pos.y));
            (low, Pos::new(high.x.max(pos.x), high.y.max(pos.y)))
        });
        corners.map(|(low, high)| Self::spanning(low, high)).unwrap_or_default()
    }

    pub fn far_corner(self) -> Pos {
        self.corner.offset(self.width - 1, self.height - 1)
    }

    pub fn centre(self) -> Pos {
        self.corner.offset(self.width / 2, self.height / 2)
    }

    pub fn grown(self, by: i32) -> Self {
        Self::spanning(self.corner.offset(-by, -by), self.far_corner().offset(by, by))
    }

    pub fn within(self, other: Self) -> Self {
        let a = self.far_corner();
        let b = other.far_corner();
        let low = Pos::new(self.corner.x.max(other.corner.x), self.corner.y.max(other.corner.y));
        Self::spanning(low, Pos::new(a.x.min(b.x), a.y.min(b.y)))
    }

    pub fn area(self) -> usize {
        (self.width * self.height) as usize
    }

    pub fn contains(self, pos: Pos) -> bool {
        self.index(pos).is_some()
    }

    #[inline]
    pub fn index(self, pos: Pos) -> Option<usize> {
        let x = pos.x.wrapping_sub(self.corner.x);
        let y = pos.y.wrapping_sub(self.corner.y);
        ((x as u32) < self.width as u32 && (y as u32) < self.height as u32)
            .then(|| (y * self.width + x) as usize)
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| self.corner.offset(x, y)))
    }
}
