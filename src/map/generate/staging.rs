//! Makes a mission of a block: the ways in, where each objective lies, and who comes when.

use super::brief::{Brief, Stake};
use super::building::Built;
use super::site::Site;
use crate::grid::{Pos, Rect};
use crate::map::{Meaning, Objective};
use crate::rules::Task;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

pub const ENTRY: char = '<';
pub const PAPERS: char = '~';
const WAYS_IN: usize = 3;
/// Of a siege, those who come in the first of its three waves.
const FIRST_WAVE_PERCENT: usize = 50;

/// What goes in a mission's tables.
#[derive(Default)]
pub struct Staged {
    pub objectives: Vec<Objective>,
    pub triggers: Vec<Value>,
}

/// Up to `count` of some cells, each as far as can be from those before it.
fn far_apart(mut cells: Vec<Pos>, count: usize) -> Vec<Pos> {
    let mut picked = Vec::from_iter(cells.pop());
    while picked.len() < count {
        let gap = |cell: &Pos| picked.iter().map(|other| other.distance_squared(*cell)).min();
        let is_apart = |cell: &Pos| picked.iter().all(|other| other.steps_to(*cell) > 2);
        match cells.iter().copied().filter(is_apart).max_by_key(gap) {
            Some(cell) => picked.push(cell),
            None => break,
        }
    }
    picked
}

impl Site {
    /// `held` are the garrison's buildings.
    pub(super) fn stage(&mut self, held: &[Built], brief: &Brief) -> Staged {
        let last = &held[held.len() - 1];
        let entries = if brief.is_siege() { self.places_inside(last) } else { self.doorsteps() };
        entries.iter().for_each(|&entry| self.glyphs.set(entry, ENTRY));
        if let (Some(partner), Some(&first)) = (&brief.partner, entries.first()) {
            let glyph = self.glyph_for(partner);
            self.put_near(first, if brief.is_siege() { '.' } else { ',' }, glyph);
        }
        if brief.is_siege() {
            return self.besiege(last, brief);
        }
        // Each lies deep inside, and far from the one before, so that they pull apart.
        let mut avoided = entries;
        for stake in &brief.stakes {
            let depth = |room: &Rect| avoided.iter().map(|at| at.steps_to(room.centre())).min();
            let spread = |room: &Rect| avoided.last().map(|at| at.steps_to(room.centre()));
            let mut rooms = last.rooms.clone();
            match stake.objective.optional {
                true => rooms.sort_by_key(|room| std::cmp::Reverse(spread(room))),
                false => rooms.sort_by_key(|room| std::cmp::Reverse(depth(room))),
            }
            self.place_stake(&rooms, stake);
            avoided.push(rooms[0].centre());
        }
        let objectives = brief.stakes.iter().map(|stake| stake.objective.clone());
        Staged { objectives: objectives.collect(), triggers: Vec::new() }
    }

    /// In the first of some rooms that has space.
    fn place_stake(&mut self, rooms: &[Rect], stake: &Stake) {
        if stake.objective.task == Task::Seize {
            self.put_somewhere(rooms, 0, PAPERS);
        }
        for figure in &stake.figures {
            let glyph = self.glyph_for(figure);
            self.put_somewhere(rooms, 0, glyph);
        }
    }

    /// The street outside some of the doors or, if that would leave no choice, of the windows too.
    fn doorsteps(&mut self) -> Vec<Pos> {
        let by_doors = self.street_outside("+");
        if by_doors.len() > 1 { by_doors } else { self.street_outside("+\"") }
    }

    fn street_outside(&mut self, openings: &str) -> Vec<Pos> {
        let is_doorstep = |&(pos, glyph): &(Pos, char)| {
            glyph == ',' && pos.sides().any(|side| openings.contains(self.at(side)))
        };
        let mut steps: Vec<Pos> =
            self.glyphs.iter().filter(is_doorstep).map(|(pos, _)| pos).collect();
        steps.shuffle(&mut self.rng);
        far_apart(steps, WAYS_IN)
    }

    /// One in the largest room, and others as far from it as can be.
    fn places_inside(&mut self, building: &Built) -> Vec<Pos> {
        let middle = |room: &Rect| {
            let free = room.cells().filter(|&pos| self.is_free_floor(pos));
            free.min_by_key(|pos| pos.distance_squared(room.centre()))
        };
        far_apart(building.rooms.iter().rev().filter_map(middle).collect(), WAYS_IN)
    }

    /// On the nearest cell of some surface that blocks no door.
    fn put_near(&mut self, place: Pos, surface: char, glyph: char) {
        let is_free = |&pos: &Pos| {
            self.at(pos) == surface
                && !self.glyphs.is_edge(pos)
                && pos.sides().all(|side| !"+'".contains(self.at(side)))
        };
        let free = self.glyphs.bounds().cells().filter(is_free);
        if let Some(pos) = free.min_by_key(|pos| pos.distance_squared(place)) {
            self.glyphs.set(pos, glyph);
        }
    }

    /// They come in three waves, from three corners.
    fn besiege(&mut self, building: &Built, brief: &Brief) -> Staged {
        let Rect { width, height, .. } = self.glyphs.bounds();
        let mut corners = [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)]
            .map(|(x, y)| Pos::new(x, y));
        corners.shuffle(&mut self.rng);
        let mut soldiers: Vec<char> = (0..brief.enemies).map(|_| self.recruit(brief)).collect();
        if soldiers.len() > 1 && !brief.is_commanded() {
            soldiers[0] = 'L';
        }
        if brief.guns > 0 {
            soldiers.iter_mut().take(2).skip(1).for_each(|soldier| *soldier = 'm');
        }
        let later = soldiers.split_off((soldiers.len() * FIRST_WAVE_PERCENT).div_ceil(100));
        for figure in brief.cast.iter().filter(|figure| figure.is != Meaning::Ghost) {
            soldiers.push(self.glyph_for(figure));
        }
        soldiers.into_iter().for_each(|glyph| self.put_near(corners[0], ',', glyph));
        let mut staged = Staged::default();
        for stake in &brief.stakes {
            let mut objective = stake.objective.clone();
            match objective.task {
                Task::Hold => objective.room = Some(building.main_label.clone()),
                Task::Arrest => {
                    for figure in &stake.figures {
                        let glyph = self.glyph_for(figure);
                        self.put_near(
                            building.rooms[building.rooms.len() - 1].centre(),
                            ',',
                            glyph,
                        );
                    }
                }
                _ => self.place_stake(&Vec::from_iter(building.rooms.iter().rev().copied()), stake),
            }
            staged.objectives.push(objective);
        }
        let length = brief.stakes[0].objective.by_turn.unwrap_or_default();
        for (wave, nth) in later.chunks(later.len().div_ceil(2).max(1)).zip(1..) {
            let Pos { x, y } = corners[nth as usize];
            staged.triggers.push(json!({
                "on_turn": length * nth / 4,
                "bring": String::from_iter(wave),
                "at": format!("{x},{y}"),
            }));
        }
        staged
    }
}
