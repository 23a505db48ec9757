//! Draws one building: rooms, doors, windows, labels and furniture.

use super::floor_plans::Shape;
use super::purposes::{Furniture, Purpose};
use super::site::Site;
use crate::grid::{Pos, Rect};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

pub(super) struct Built {
    pub name: String,
    pub main_label: String,
    /// The insides of the rooms, largest first.
    pub rooms: Vec<Rect>,
}

impl Site {
    pub(super) fn build(&mut self, plot: Rect, purpose: &Purpose) -> Built {
        let fits = |shape: &&Shape| {
            shape.least_size().0 <= plot.width - 4 && shape.least_size().1 <= plot.height - 4
        };
        let shapes: Vec<&Shape> = purpose.shapes.iter().filter(fits).collect();
        let shape = shapes.choose(&mut self.rng).map_or(Shape::Block, |shape| **shape);
        let least = shape.least_size();
        let mut trim = |spare: i32| self.rng.random_range(2..=2 + (spare / 2).clamp(0, 2));
        let spare_x = plot.width - 4 - least.0.max(19);
        let spare_y = plot.height - 4 - least.1.max(10);
        let low = plot.corner.offset(trim(spare_x), trim(spare_y));
        let inside = Rect::spanning(low, plot.far_corner().offset(-trim(spare_x), -trim(spare_y)));
        let rooms = self.rooms_of(shape, inside, purpose.room_cells);
        rooms
            .iter()
            .flat_map(|room| room.grown(1).cells())
            .for_each(|pos| self.glyphs.set(pos, '#'));
        rooms.iter().flat_map(|room| room.cells()).for_each(|pos| self.glyphs.set(pos, '.'));
        self.join_rooms(&rooms);
        let doors = if shape == Shape::Terrace {
            5
        } else {
            2 + usize::from(rooms.len() > 3 && self.chance(60))
        };
        self.open_to_street(&rooms, doors);
        let uses = [purpose.main].into_iter().chain(purpose.rooms.iter().copied().cycle());
        for (&room, (label, furniture)) in rooms.iter().zip(uses) {
            self.label(room, label);
            self.furnish(room, furniture);
        }
        Built { name: purpose.name.to_owned(), main_label: purpose.main.0.to_owned(), rooms }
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
                let old = group[a];
                let new = group[b];
                group.iter_mut().filter(|member| **member == old).for_each(|member| *member = new);
            }
        }
    }

    /// Doors, each in a different room where there are enough, and windows all round.
    fn open_to_street(&mut self, rooms: &[Rect], doors: usize) {
        let mut walls: Vec<Vec<Pos>> = rooms.iter().map(|&room| self.outer_wall(room)).collect();
        walls.retain(|wall| !wall.is_empty());
        walls.shuffle(&mut self.rng);
        for wall in walls.iter().cycle().take(doors) {
            let plain: Vec<Pos> =
                wall.iter().copied().filter(|&pos| self.is_plain_wall(pos)).collect();
            if let Some(&door) = plain.choose(&mut self.rng) {
                self.glyphs.set(door, '+');
            }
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
        } else {
            self.labels.push((room.corner, label.to_owned()));
        }
    }

    fn furnish(&mut self, room: Rect, furniture: Furniture) {
        let (width, height, step, percent, glyph) = match furniture {
            Furniture::Aisles if room.height >= 7 => return self.furnish_nave(room),
            Furniture::Aisles | Furniture::Rows => (3, 1, (5, 2), 90, '='),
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

    /// Two rows of pillars, with pews between them on each side of the way up the middle.
    fn furnish_nave(&mut self, room: Rect) {
        let middle = room.centre().y;
        for pos in room.grown(-1).cells() {
            let along = pos.x - room.corner.x;
            let out = (pos.y - middle).abs();
            match (out == room.height / 2 - 1 - i32::from(room.height > 7), out) {
                (true, _) if along % 4 == 2 => self.glyphs.set(pos, '#'),
                (_, 1) if along % 2 == 1 && along > 1 && along < room.width - 2 => {
                    self.glyphs.set(pos, '=')
                }
                _ => {}
            }
        }
        self.put(room, '*');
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
