//! Which part of the map an area of the screen shows, and how wide its cells are.

use crate::grid::{self, Pos, SIGHT_RADIUS};
use crate::store::settings::Cells;
use ratatui::layout::{Position, Rect};

/// Cells shown past the map's edge, so that nobody is drawn against the screen's.
const MARGIN: i32 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub area: Rect,
    /// The cell at the area's top left.
    corner: Pos,
    /// In columns.
    pub cell_width: u16,
}

impl Viewport {
    /// Shows the whole map if it fits, and otherwise what is around `focus`.
    pub fn new(area: Rect, cells: Cells, whole: grid::Rect, focus: Pos) -> Self {
        let cell_width = match cells {
            Cells::Auto if i32::from(area.width) < 2 * (2 * SIGHT_RADIUS + 1) => 1,
            Cells::Narrow => 1,
            Cells::Auto | Cells::Square => 2,
        };
        let along = |shown: u16, whole: i32, focus: i32| match i32::from(shown) {
            shown if whole <= shown => (whole - shown) / 2,
            shown => (focus - shown / 2).clamp(-MARGIN, whole - shown + MARGIN),
        };
        let corner = Pos::new(
            along(area.width / cell_width, whole.width, focus.x),
            along(area.height, whole.height, focus.y),
        );
        Self {
            area: Rect { width: area.width - area.width % cell_width, ..area },
            corner,
            cell_width,
        }
    }

    /// The whole of a map, as large as it will go, with nobody to follow.
    pub fn overview(area: Rect, whole: grid::Rect, focus: Pos) -> Self {
        let cells =
            if whole.width * 2 <= area.width.into() { Cells::Square } else { Cells::Narrow };
        Self::new(area, cells, whole, focus)
    }

    pub fn shown(self) -> grid::Rect {
        let width = self.area.width / self.cell_width;
        let height = self.area.height;
        grid::Rect { corner: self.corner, width: width.into(), height: height.into() }
    }

    /// Where a cell's first column is on the screen.
    pub fn place(self, pos: Pos) -> Option<Position> {
        self.shown().contains(pos).then(|| Position {
            x: self.area.x + (pos.x - self.corner.x) as u16 * self.cell_width,
            y: self.area.y + (pos.y - self.corner.y) as u16,
        })
    }

    /// For a place inside the area.
    pub fn cell_at(self, column: u16, row: u16) -> Pos {
        self.corner
            .offset(((column - self.area.x) / self.cell_width).into(), (row - self.area.y).into())
    }
}
