//! Places enemies, ghosts and supplies in a generated block.

use super::brief::{Brief, Impossible};
use super::building::Built;
use super::site::{LAMP, Site};
use super::staging::{ENTRY, PAPERS};
use crate::grid::{Pos, Rect};
use crate::map::{Figure, Light, Meaning};
use crate::rules::Training;
use crate::text::Name;
use rand::RngExt;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

/// A building with this many enemies has a leader.
const LED_SQUAD: usize = 3;

const FUSE: char = '$';
const LIT_ROOMS_PERCENT: u32 = 85;

pub(super) const RIVALS: &str = "rivals";
const VEST: char = '^';

pub(super) fn legend(site: &Site, brief: &Brief) -> Value {
    let mut legend =
        json!({ "v": { "is": "enemy", "training": Training::Trained }, "&": "flashbang" });
    if brief.conditioned > 0 {
        legend["w"] = json!({ "is": "enemy", "training": Training::Conditioned });
    }
    if brief.light == Light::Night {
        legend[LAMP.to_string()] = json!("lamp");
        legend[FUSE.to_string()] = json!("fuse");
    }
    for (glyph, meaning) in
        [(ENTRY, Meaning::Entry), (PAPERS, Meaning::Papers), (VEST, Meaning::Vest)]
    {
        if site.glyphs.iter().any(|(_, drawn)| drawn == glyph) {
            legend[glyph.to_string()] = json!(meaning);
        }
    }
    for (glyph, figure) in &site.cast {
        legend[glyph.to_string()] = json!(figure);
    }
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
        // The cast goes round the buildings from the farthest, so that the worst comes last.
        for (figure, building) in brief.cast.iter().zip(buildings.iter().rev().cycle()) {
            if brief.is_siege() && figure.is != Meaning::Ghost {
                continue;
            }
            let glyph = self.glyph_for(figure);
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
        if !brief.is_siege() {
            self.post_squads(buildings, &all, brief);
        }
        buildings.iter().for_each(|building| self.stock(building, brief));
        Ok(())
    }

    /// A soldier whose training is rolled.
    pub(super) fn recruit(&mut self, brief: &Brief) -> char {
        match self.rng.random_range(0..100u32) {
            roll if roll < brief.conditioned => 'w',
            roll if roll < brief.conditioned + brief.trained => 'v',
            _ => 'e',
        }
    }

    pub(super) fn post_rivals(&mut self, building: &Built, brief: &Brief) {
        let rival = |is: Meaning, training: Training| Figure {
            side: Some(Name::new(RIVALS)),
            training: Some(training),
            ..is.into()
        };
        let leader = self.glyph_for(&rival(Meaning::Leader, Training::Conditioned));
        let soldier = self.glyph_for(&rival(Meaning::Enemy, Training::Trained));
        for nth in 0..brief.rivals {
            self.put_somewhere(&building.rooms, nth / 3, if nth == 0 { leader } else { soldier });
        }
    }

    fn post_squads(&mut self, buildings: &[Built], all: &[Rect], brief: &Brief) {
        let is_commanded = brief.is_commanded();
        let total: usize = all.iter().map(|room| room.area()).sum();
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
                let leads = needs_leader && squad >= LED_SQUAD && nth == squad - 1;
                let glyph = if leads { 'L' } else { self.recruit(brief) };
                if self.put(homes[home % homes.len()], glyph).is_none() {
                    self.put_somewhere(all, placed + nth, glyph);
                }
                home += usize::from(self.chance(45));
            }
        }
    }

    fn stock(&mut self, building: &Built, brief: &Brief) {
        let vests = if brief.stakes.is_empty() { 0 } else { 50 };
        for (supply, percent) in [('/', 80), ('!', 60), ('&', 35), (VEST, vests)] {
            let room =
                building.rooms[self.rng.random_range(0..building.rooms.len() as u32) as usize];
            if self.chance(percent) {
                self.put(room, supply);
            }
        }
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

    pub(super) fn put_somewhere(&mut self, rooms: &[Rect], first: usize, glyph: char) {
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
