//! What lies between the buildings: gardens, alleys, carts and street lamps.

use super::site::{LAMP, Site};
use crate::grid::{Pos, Rect};
use rand::RngExt;

impl Site {
    /// Something solid can stand where all around it is open, since then it cuts nothing off.
    fn stand(&mut self, area: Rect, glyph: char) {
        if area.grown(1).cells().all(|pos| self.at(pos) == ',') {
            area.cells().for_each(|pos| self.glyphs.set(pos, glyph));
        }
    }

    fn somewhere_in(&mut self, area: Rect) -> Pos {
        area.corner
            .offset(self.rng.random_range(0..area.width), self.rng.random_range(0..area.height))
    }

    /// A plot with no building. Its label decides how its cover is drawn.
    pub(super) fn lay_out_grounds(&mut self, plot: Rect) {
        let inside = plot.grown(-2);
        // The size of a piece, the steps between pieces, and the percentage that are there.
        let (label, (width, height), (across, down), percent) = match self.rng.random_range(0..4u32)
        {
            0 => ("garden", (5, 1), (7, 3), 85),
            1 => ("orchard", (1, 1), (3, 3), 80),
            2 => ("graves", (1, 1), (2, 3), 70),
            _ => ("market", (3, 1), (6, 4), 80),
        };
        if label != "market" {
            self.fence(plot.grown(-1), if label == "graves" { '#' } else { '=' });
        }
        for corner in inside.cells() {
            let is_on_pattern = (corner.x - inside.corner.x) % across == 1
                && (corner.y - inside.corner.y) % down == 1;
            if is_on_pattern && self.chance(percent) {
                self.stand(Rect { corner, width, height }.within(inside), '=');
            }
        }
        let spot = inside
            .cells()
            .filter(|&pos| self.at(pos) == ',')
            .min_by_key(|pos| pos.distance_squared(inside.centre()));
        self.labels.extend(spot.map(|pos| (pos, label.to_owned())));
    }

    /// With a wide gate in each side. It makes alleys of the streets around it.
    fn fence(&mut self, outline: Rect, glyph: char) {
        let middle = outline.centre();
        for pos in outline.cells().filter(|&pos| !outline.grown(-1).contains(pos)) {
            if (pos.x - middle.x).abs() > 1 && (pos.y - middle.y).abs() > 1 {
                self.glyphs.set(pos, glyph);
            }
        }
    }

    /// Carts and barrels, and yard walls that narrow a wide street to two alleys.
    pub(super) fn litter(&mut self) {
        let bounds = self.glyphs.bounds();
        for nth in 0..bounds.area() / 30 {
            let corner = self.somewhere_in(bounds);
            let length = self.rng.random_range(5..=9);
            match nth % 4 {
                0 => self.stand(Rect { corner, width: length, height: 1 }, '#'),
                1 => self.stand(Rect { corner, width: 1, height: length }, '#'),
                width => self.stand(Rect { corner, width: width as i32 - 1, height: 1 }, '='),
            }
        }
    }

    pub(super) fn light_streets(&mut self, plots: &[Rect]) {
        for &plot in plots.iter().chain(plots) {
            let spots: Vec<Pos> = (0..8).map(|_| self.somewhere_in(plot)).collect();
            let spot = spots.into_iter().find(|&pos| self.at(pos) == ',');
            spot.into_iter().for_each(|pos| self.glyphs.set(pos, LAMP));
        }
    }
}
