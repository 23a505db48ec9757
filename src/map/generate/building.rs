//! Draws one building: rooms, doors, windows, labels and furniture.

use super::Site;
use super::purposes::{Furniture, Purpose};
use crate::grid::{Pos, Rect};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

/// The least inside width and height of a room.
const MIN_ROOM: (i32, i32) = (5, 3);

pub(super) struct Built {
    pub name: &'static str,
    pub main_label: &'static str,
    /// The insides of the rooms, largest first.
    pub rooms: Vec<Rect>,
}

impl Site {
    pub(super) fn build(&mut self, plot: Rect, purpose: &Purpose) -> Built {
        let mut trim = |spare: i32| self.rng.random_range(1..=1 + spare.clamp(0, 3));
        let (spare_x, spare_y) = ((plot.width - 17) / 2, (plot.height - 12) / 2);
        let low = plot.corner.offset(trim(spare_x), trim(spare_y));
        let shell = Rect::spanning(low, plot.far_corner().offset(-trim(spare_x), -trim(spare_y)));
        let mut rooms = Vec::new();
        self.divide_into_rooms(shell.grown(-1), purpose.room_cells, true, &mut rooms);
        rooms.sort_by_key(|room| std::cmp::Reverse(room.area()));
        self.leave_out_a_corner(&mut rooms, shell);
        rooms
            .iter()
            .flat_map(|room| room.grown(1).cells())
            .for_each(|pos| self.glyphs.set(pos, '#'));
        rooms.iter().flat_map(|room| room.cells()).for_each(|pos| self.glyphs.set(pos, '.'));
        self.join_rooms(&rooms);
        self.open_to_street(&rooms);
        let uses = [purpose.main].into_iter().chain(purpose.rooms.iter().copied().cycle());
        for (&room, (label, furniture)) in rooms.iter().zip(uses) {
            self.label(room, label);
            self.furnish(room, furniture);
        }
        Built { name: purpose.name, main_label: purpose.main.0, rooms }
    }

    fn divide_into_rooms(
        &mut self,
        area: Rect,
        most_cells: i32,
        first: bool,
        rooms: &mut Vec<Rect>,
    ) {
        let can = (area.width > 2 * MIN_ROOM.0, area.height > 2 * MIN_ROOM.1);
        if can == (false, false) || !first && area.area() as i32 <= most_cells {
            return rooms.push(area);
        }
        // Cells are about twice as tall as wide on screen, so rooms are kept wide.
        let side_by_side =
            can.0 && (!can.1 || area.width * 2 > area.height * 3 + self.rng.random_range(-4..=8));
        let halves = if side_by_side {
            let width = self.rng.random_range(MIN_ROOM.0..area.width - MIN_ROOM.0);
            [
                Rect { width, ..area },
                Rect::spanning(area.corner.offset(width + 1, 0), area.far_corner()),
            ]
        } else {
            let height = self.rng.random_range(MIN_ROOM.1..area.height - MIN_ROOM.1);
            [
                Rect { height, ..area },
                Rect::spanning(area.corner.offset(0, height + 1), area.far_corner()),
            ]
        };
        halves.into_iter().for_each(|half| self.divide_into_rooms(half, most_cells, false, rooms));
    }

    /// Makes a yard of one corner room, so that not every building is a box.
    fn leave_out_a_corner(&mut self, rooms: &mut Vec<Rect>, shell: Rect) {
        let inside = shell.grown(-1);
        let is_corner = |room: &Rect| {
            let across = (room.corner.x == inside.corner.x)
                != (room.far_corner().x == inside.far_corner().x);
            across
                && (room.corner.y == inside.corner.y)
                    != (room.far_corner().y == inside.far_corner().y)
        };
        if let Some(index) =
            rooms.iter().rposition(is_corner).filter(|&index| index > 0 && rooms.len() > 3)
            && self.chance(65)
        {
            rooms.remove(index);
        }
    }

    /// Enough doors to reach every room, and then more, for loops.
    fn join_rooms(&mut self, rooms: &[Rect]) {
        let mut pairs: Vec<(usize, usize)> =
            (0..rooms.len()).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
        pairs.shuffle(&mut self.rng);
        let mut group: Vec<usize> = (0..rooms.len()).collect();
        for (a, b) in pairs {
            let faces = |room: Rect, pos: Pos| pos.sides().any(|side| room.contains(side));
            let shared = rooms[a].grown(1).within(rooms[b].grown(1)).cells();
            let between: Vec<Pos> =
                shared.filter(|&pos| faces(rooms[a], pos) && faces(rooms[b], pos)).collect();
            let Some(&door) = between.choose(&mut self.rng) else { continue };
            if group[a] != group[b] || self.chance(50) {
                let glyph = if self.chance(35) { '\'' } else { '+' };
                self.glyphs.set(door, glyph);
                let (old, new) = (group[a], group[b]);
                group.iter_mut().filter(|member| **member == old).for_each(|member| *member = new);
            }
        }
    }

    /// Two or three doors, each in a different room where there are enough, and windows all round.
    fn open_to_street(&mut self, rooms: &[Rect]) {
        let mut walls: Vec<Vec<Pos>> = rooms.iter().map(|&room| self.outer_wall(room)).collect();
        walls.retain(|wall| !wall.is_empty());
        walls.shuffle(&mut self.rng);
        let doors = if walls.len() > 3 && self.chance(60) { 3 } else { 2 };
        for wall in walls.iter().cycle().take(doors) {
            let plain: Vec<Pos> =
                wall.iter().copied().filter(|&pos| self.is_plain_wall(pos)).collect();
            plain.choose(&mut self.rng).into_iter().for_each(|&door| self.glyphs.set(door, '+'));
        }
        for &pos in walls.iter().flatten() {
            if self.is_plain_wall(pos) && self.chance(13) {
                self.glyphs.set(pos, '"');
            }
        }
    }

    fn outer_wall(&self, room: Rect) -> Vec<Pos> {
        let faces_street = |pos: Pos| {
            let inward = pos.sides().find(|&side| room.contains(side));
            inward.is_some_and(|inside| {
                self.at(pos.offset(pos.x - inside.x, pos.y - inside.y)) == ','
            })
        };
        room.grown(1).cells().filter(|&pos| self.at(pos) == '#' && faces_street(pos)).collect()
    }

    fn is_plain_wall(&self, pos: Pos) -> bool {
        self.at(pos) == '#' && pos.sides().all(|side| !"+'\"".contains(self.at(side)))
    }

    /// In brackets, so that no neighbouring glyph can run into the word.
    fn label(&mut self, room: Rect, label: &str) {
        if label.len() as i32 + 2 <= room.width {
            format!("({label})")
                .chars()
                .zip(0..)
                .for_each(|(c, x)| self.glyphs.set(room.corner.offset(x, 0), c));
        }
    }

    fn furnish(&mut self, room: Rect, furniture: Furniture) {
        let (width, height, step, percent, glyph) = match furniture {
            Furniture::Rows => (3, 1, (5, 2), 90, '='),
            Furniture::Blocks => (2, 2, (4, 3), 80, '='),
            Furniture::Pillars => (1, 1, (4, 3), 85, '#'),
            Furniture::Crates => (1, 1, (1, 1), 14, '='),
            Furniture::Kitchen => (2, 1, (5, 3), 70, '='),
            Furniture::Bare | Furniture::Beds => (1, 1, (1, 1), 5, '='),
        };
        let inner = room.grown(-1);
        for corner in inner.cells() {
            let piece = Rect { corner, width, height }.within(inner);
            let on_pattern = (corner.x - inner.corner.x) % step.0 == 0
                && (corner.y - inner.corner.y) % step.1 == 0;
            let has_room = piece.grown(1).cells().all(|pos| !"=#".contains(self.at(pos)));
            // A pillar too near a wall would make a gap, and so a room of its own.
            let glyph = if room.grown(-3).contains(corner) { glyph } else { '=' };
            if on_pattern && has_room && self.chance(percent) {
                piece.cells().for_each(|pos| self.glyphs.set(pos, glyph));
            }
        }
        let things = match furniture {
            Furniture::Kitchen => "%%*",
            Furniture::Beds => "___",
            _ => "*",
        };
        things.chars().for_each(|thing| _ = self.put(room, thing));
    }

    /// Puts a glyph on a random free cell of a room, if there is one.
    pub(super) fn put(&mut self, room: Rect, glyph: char) -> Option<Pos> {
        let free: Vec<Pos> = room.cells().filter(|&pos| self.is_free_floor(pos)).collect();
        let pos = *free.choose(&mut self.rng)?;
        self.glyphs.set(pos, glyph);
        Some(pos)
    }

    pub(super) fn is_free_floor(&self, pos: Pos) -> bool {
        self.at(pos) == '.' && pos.sides().all(|side| !"+'".contains(self.at(side)))
    }
}
