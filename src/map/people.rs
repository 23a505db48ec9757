//! Peoples a map that has neither enemies nor ghosts.

use super::{Figure, Map, Meaning};
use crate::grid::{Pos, Tile};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use std::borrow::Cow;
use std::collections::BTreeSet;

const CELLS_AN_ENEMY: usize = 60;
const MOST_ENEMIES: usize = 18;
/// On a huge map everyone is placed among this many cells nearest the start, to be findable.
const NEAREST_CELLS: usize = 4_000;

impl Map {
    /// Who is on the map: as drawn or, if nobody is, placed from the seed.
    pub(crate) fn figures(&self, seed: u64) -> Cow<'_, [(Pos, Figure)]> {
        if !self.blueprint.figures.is_empty() || self.latecomers().next().is_some() {
            return Cow::Borrowed(&self.blueprint.figures);
        }
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed ^ 0x0070_656f_706c_6564);
        let mut free = self.free_cells();
        let wanted = (free.len() / CELLS_AN_ENEMY).clamp(3, MOST_ENEMIES);
        free.shuffle(&mut rng);
        // Better out of the player's first view, and better indoors.
        free.sort_by_key(|&pos| {
            (self.tiles().sees(self.blueprint.start, pos), self.layout().room_at(pos).is_none())
        });
        let mut figures: Vec<(Pos, Figure)> = Vec::new();
        while figures.len() < wanted && !free.is_empty() {
            let centre = free[0];
            for _ in 0..rng.random_range(2..=4).min(wanted - figures.len()) {
                let near = |pos: &Pos| pos.steps_to(centre) <= 3 && self.tiles().sees(centre, *pos);
                let Some(index) = free.iter().position(near) else { break };
                let is = if figures.is_empty() { Meaning::Leader } else { Meaning::Enemy };
                figures.push((free.remove(index), is.into()));
            }
        }
        figures.extend(free.first().map(|&pos| (pos, Meaning::Ghost.into())));
        Cow::Owned(figures)
    }

    fn free_cells(&self) -> Vec<Pos> {
        let mut taken: BTreeSet<Pos> = self.blueprint.items.iter().map(|&(pos, _)| pos).collect();
        taken.extend(self.blueprint.entries.iter().map(|entry| entry.at));
        let is_free = |pos: Pos| {
            matches!(self.tiles().tile(pos), Tile::Floor | Tile::Ground) && !taken.contains(&pos)
        };
        let mut cells: Vec<(u32, Pos)> = self
            .field_to_start()
            .reached()
            .filter(|&(pos, cost)| cost > 0 && is_free(pos))
            .map(|(pos, cost)| (cost, pos))
            .collect();
        cells.sort_unstable();
        cells.into_iter().take(NEAREST_CELLS).map(|(_, pos)| pos).collect()
    }
}
