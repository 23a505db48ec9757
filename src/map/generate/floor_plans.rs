//! The ground plans of buildings. Each is the insides of its rooms, a wall's thickness apart.

use super::site::Site;
use crate::grid::{Pos, Rect};
use rand::RngExt;

/// The least inside width and height of a room.
const MIN_ROOM: (i32, i32) = (5, 3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Block,
    /// Two wings round the corner of a yard.
    Ell,
    /// Four wings round a yard, with a gateway.
    Court,
    /// Narrow houses in a row, with doors knocked through.
    Terrace,
    /// A long hall with aisles, a porch, a chancel and transepts.
    Nave,
}

impl Shape {
    /// Inside its outer walls.
    pub fn least_size(self) -> (i32, i32) {
        match self {
            Self::Block => (0, 0),
            Self::Ell => (16, 9),
            Self::Court => (19, 11),
            Self::Terrace => (17, 9),
            Self::Nave => (19, 11),
        }
    }
}

fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect { corner: Pos::new(x, y), width, height }
}

impl Site {
    pub(super) fn rooms_of(&mut self, shape: Shape, inside: Rect, most_cells: i32) -> Vec<Rect> {
        let Rect { width, height, .. } = inside;
        let (wings, most_cells) = match shape {
            Shape::Block => (vec![rect(0, 0, width, height)], most_cells.min(width * height - 1)),
            Shape::Ell => {
                let long = self.rng.random_range(4..=height / 2 + 1);
                let short = self.rng.random_range(6..=width / 2);
                (
                    vec![rect(0, 0, width, long), rect(0, long + 1, short, height - long - 1)],
                    most_cells.min(width * long - 1),
                )
            }
            Shape::Court => (court(width, height), most_cells),
            Shape::Terrace => (self.terrace(width, height), i32::MAX),
            Shape::Nave => (nave(width, height), i32::MAX),
        };
        let mut rooms = Vec::new();
        wings.into_iter().for_each(|wing| self.divide(wing, most_cells, &mut rooms));
        let across = self.chance(50);
        let down = self.chance(50);
        for room in &mut rooms {
            let Pos { x, y } = room.corner;
            room.corner = inside.corner.offset(
                if across { width - x - room.width } else { x },
                if down { height - y - room.height } else { y },
            );
        }
        rooms.sort_by_key(|room| std::cmp::Reverse(room.area()));
        rooms
    }

    fn terrace(&mut self, width: i32, height: i32) -> Vec<Rect> {
        let houses = (width + 1) / (MIN_ROOM.0 + 1);
        let edge = |nth: i32| nth * (width + 1) / houses;
        let house = |nth: i32| {
            let x = edge(nth);
            let wide = edge(nth + 1) - edge(nth) - 1;
            let front = 4;
            [
                rect(x, 0, wide, front),
                rect(x, front + 1, wide, self.rng.random_range(3..=(height - front - 1).min(7))),
            ]
        };
        (0..houses).flat_map(house).collect()
    }

    fn divide(&mut self, area: Rect, most_cells: i32, rooms: &mut Vec<Rect>) {
        let can = (area.width > 2 * MIN_ROOM.0, area.height > 2 * MIN_ROOM.1);
        if can == (false, false) || area.area() as i32 <= most_cells {
            return rooms.push(area);
        }
        let side_by_side =
            can.0 && (!can.1 || area.width * 2 > area.height * 3 + self.rng.random_range(-4..=8));
        let (first, rest) = if side_by_side {
            let width = self.rng.random_range(MIN_ROOM.0..area.width - MIN_ROOM.0);
            (Rect { width, ..area }, area.corner.offset(width + 1, 0))
        } else {
            let height = self.rng.random_range(MIN_ROOM.1..area.height - MIN_ROOM.1);
            (Rect { height, ..area }, area.corner.offset(0, height + 1))
        };
        self.divide(first, most_cells, rooms);
        self.divide(Rect::spanning(rest, area.far_corner()), most_cells, rooms);
    }
}

fn court(width: i32, height: i32) -> Vec<Rect> {
    let back = (height - 8).min(5);
    let half = (width - 5) / 2;
    let between = height - back - 5;
    vec![
        rect(0, 0, width, back),
        rect(0, back + 1, 5, between),
        rect(width - 5, back + 1, 5, between),
        rect(0, height - 3, half, 3),
        rect(width - half, height - 3, half, 3),
    ]
}

fn nave(width: i32, height: i32) -> Vec<Rect> {
    let long = width - 9;
    let deep = if height == 13 || height == 14 { 9 } else { 7 };
    let top = 4;
    let crossing = 4 + long - 6;
    let far_transept = (height >= top + deep + 4).then(|| rect(crossing, top + deep + 1, 6, 3));
    let rooms = [
        rect(4, top, long, deep),
        rect(0, top + deep / 2 - 1, 3, 3),
        rect(width - 4, top + 1, 4, deep - 2),
        rect(crossing - 1, 0, 7, 3),
    ];
    rooms.into_iter().chain(far_transept).collect()
}
