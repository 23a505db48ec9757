//! Set pieces: buildings that are drawn, as plain map files, among those that are made up.

use super::building::Built;
use super::site::Site;
use crate::grid::{Pos, Rect, Tile};
use crate::map::Map;
use rand::RngExt;
use std::sync::LazyLock;

macro_rules! pieces {
    ($($name:literal),+) => {
        [$(include_str!(concat!("../../../maps/pieces/", $name, ".txt"))),+]
    };
}

/// The first is the stronghold. Each has a border of ground, and its first label names the building.
pub static ALL: LazyLock<[Map; 5]> = LazyLock::new(|| {
    pieces!("assizes", "bank", "theatre", "gaol", "gasworks")
        .map(|text| Map::from_bytes(text.as_bytes()).expect("a set piece is a map"))
});

pub fn fits(piece: &Map, plot: Rect) -> bool {
    piece.tiles().width() <= plot.width && piece.tiles().height() <= plot.height
}

impl Site {
    /// Somewhere on the plot, and any way round.
    pub(super) fn stamp(&mut self, plot: Rect, piece: &Map) -> Built {
        let tiles = piece.tiles();
        let plan = &piece.blueprint;
        let far = tiles.bounds().far_corner();
        let spare = (plot.width - tiles.width(), plot.height - tiles.height());
        let corner = plot
            .corner
            .offset(self.rng.random_range(0..=spare.0), self.rng.random_range(0..=spare.1));
        let across = self.chance(50);
        let down = self.chance(50);
        let place = |Pos { x, y }: Pos| {
            corner.offset(if across { far.x - x } else { x }, if down { far.y - y } else { y })
        };
        for (pos, tile) in tiles.iter().filter(|&(_, tile)| tile != Tile::Ground) {
            self.glyphs.set(place(pos), tile.glyph());
        }
        plan.items.iter().for_each(|&(pos, item)| self.glyphs.set(place(pos), item.glyph()));
        self.labels.extend(plan.labels.iter().map(|(pos, label)| (place(*pos), label.clone())));
        let rooms = piece
            .layout()
            .rooms()
            .iter()
            .map(|room| Rect::enclosing(room.cells.iter().map(|&pos| place(pos))));
        let mut rooms: Vec<Rect> = rooms.collect();
        rooms.sort_by_key(|room| std::cmp::Reverse(room.area()));
        Built { name: plan.name.clone(), main_label: plan.labels[0].1.clone(), rooms }
    }
}
