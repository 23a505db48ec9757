//! Places enemies, ghosts and supplies in a generated block.

use super::brief::{Brief, Impossible};
use super::building::Built;
use super::site::{LAMP, Site};
use crate::grid::{Pos, Rect};
use crate::map::{Light, Meaning};
use crate::rules::Training;
use rand::RngExt;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

/// A building with this many enemies has a leader.
const LED_SQUAD: usize = 3;

const FUSE: char = '$';
const LIT_ROOMS_PERCENT: u32 = 85;

/// None is a standard glyph.
fn cast_glyphs() -> impl Iterator<Item = char> {
    "123456789ABCDFHIJKNPQRSTUWXYZ".chars().chain('\u{4e00}'..)
}

pub(super) fn legend(brief: &Brief) -> Value {
    let mut legend =
        json!({ "v": { "is": "enemy", "training": Training::Trained }, "&": "flashbang" });
    if brief.conditioned > 0 {
        legend["w"] = json!({ "is": "enemy", "training": Training::Conditioned });
    }
    if brief.light == Light::Night {
        legend[LAMP.to_string()] = json!("lamp");
        legend[FUSE.to_string()] = json!("fuse");
    }
    cast_glyphs()
        .zip(&brief.cast)
        .for_each(|(glyph, figure)| legend[glyph.to_string()] = json!(figure));
    legend
}

impl Site {
    pub(super) fn garrison(
        &mut self,
        buildings: &[Built],
        brief: &Brief,
    ) -> Result<(), Impossible> {
        let rooms = || buildings.iter().flat_map(|building| building.rooms.iter().copied());
        let space =
            |site: &Self, room: Rect| room.cells().filter(|&pos| site.is_free_floor(pos)).count();
        let capacity: usize = rooms().map(|room| space(self, room)).sum();
        if brief.enemies + brief.ghosts + brief.cast.len() > capacity {
            return Err(Impossible::Crowded(capacity));
        }
        let mut all: Vec<Rect> = rooms().collect();
        all.shuffle(&mut self.rng);
        (0..brief.ghosts).for_each(|nth| self.put_somewhere(&all, nth, 'G'));
        let is_commanded = brief.cast.iter().any(|figure| figure.is == Meaning::Leader);
        // The cast goes round the buildings from the farthest, so that the worst comes last.
        for ((glyph, figure), building) in
            cast_glyphs().zip(&brief.cast).zip(buildings.iter().rev().cycle())
        {
            let (rooms, first) = match (figure.is, buildings.last()) {
                (Meaning::Leader, Some(stronghold)) => (&stronghold.rooms, 0),
                _ => (
                    &building.rooms,
                    self.rng.random_range(0..building.rooms.len() as u32) as usize,
                ),
            };
            if self.put(rooms[first], glyph).is_none() {
                self.put_somewhere(&all, first, glyph);
            }
        }
        let total: usize = rooms().map(Rect::area).sum();
        let mut area = 0;
        let mut placed = 0;
        let mut guns = brief.guns;
        for (index, building) in buildings.iter().enumerate() {
            let needs_leader = !is_commanded || index + 1 < buildings.len();
            area += building.rooms.iter().map(|room| room.area()).sum::<usize>();
            let squad = (brief.enemies * area).div_ceil(total) - placed;
            placed += squad;
            let with_gun = guns > 0 && squad >= LED_SQUAD && self.post_gun(building.rooms[0]);
            guns -= usize::from(with_gun);
            // Its own rooms come first, and the rest of the block takes any who do not fit.
            let mut homes = building.rooms.clone();
            homes[1..].shuffle(&mut self.rng);
            let mut home = 0;
            for nth in 2 * usize::from(with_gun)..squad {
                let glyph = match self.rng.random_range(0..100u32) {
                    _ if needs_leader && squad >= LED_SQUAD && nth == squad - 1 => 'L',
                    roll if roll < brief.conditioned => 'w',
                    roll if roll < brief.conditioned + brief.trained => 'v',
                    _ => 'e',
                };
                if self.put(homes[home % homes.len()], glyph).is_none() {
                    self.put_somewhere(&all, placed + nth, glyph);
                }
                home += usize::from(self.chance(45));
            }
        }
        for building in buildings {
            for (supply, percent) in [('/', 80), ('!', 60), ('&', 35)] {
                let room =
                    building.rooms[self.rng.random_range(0..building.rooms.len() as u32) as usize];
                if self.chance(percent) {
                    self.put(room, supply);
                }
            }
        }
        Ok(())
    }

    pub(super) fn light_rooms(&mut self, building: &Built) {
        for &room in &building.rooms {
            if self.chance(LIT_ROOMS_PERCENT) {
                self.put(room.grown(-1), LAMP).or_else(|| self.put(room, LAMP));
            }
        }
        if self.chance(60) {
            self.put_somewhere(&building.rooms, building.rooms.len() / 2, FUSE);
        }
    }

    fn put_somewhere(&mut self, rooms: &[Rect], first: usize, glyph: char) {
        (0..rooms.len()).find_map(|nth| self.put(rooms[(first + nth) % rooms.len()], glyph));
    }

    /// A gunner with a mate on the next cell.
    fn post_gun(&mut self, room: Rect) -> bool {
        let has_room = |&pos: &Pos| self.is_free_floor(pos) && self.is_free_floor(pos.offset(1, 0));
        let spot =
            room.cells().filter(has_room).min_by_key(|pos| pos.distance_squared(room.centre()));
        let Some(pos) = spot else { return false };
        self.glyphs.set(pos, 'm');
        self.glyphs.set(pos.offset(1, 0), 'e');
        true
    }
}
