//! The ghosts in a game, and what the player has found out about each.

use super::route::Route;
use crate::ghost::{Life, Lore, Machine};
use crate::grid::{BuildingId, Layout, Pos};
use crate::mind::{Actor, GhostId};
use crate::rules::Ability;
use crate::text::Name;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// A ghost in no room keeps within this of its lair, which then counts as its favourite room.
pub const LAIR_RADIUS: i32 = 3;
const TRACES_KEPT: usize = 8;

#[derive(Clone, Debug)]
pub struct Ghost {
    pub id: GhostId,
    /// An index into the game's lore.
    pub kind: usize,
    pub pos: Pos,
    /// A cell of its favourite room.
    pub lair: Pos,
    pub life: Arc<Life>,
    pub machine: Machine,
    pub route: Route,
    pub keepsakes: Vec<Pos>,
    /// Where it has lately touched things, for the UV lamp.
    pub traces: Vec<Pos>,
    /// Whoever killed it, if that was in this game.
    pub grudge: Option<Actor>,
    /// Turns left of hunting and not listening, after a wrong answer.
    pub angry: u8,
    /// Whether it can be seen this turn.
    pub shown: bool,
    pub at_rest: bool,
    pub case: Case,
}

/// Something to be learned about a ghost other than by instruments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Clue {
    Life,
    Tether,
    Lair,
}

/// What the player has learned about one ghost.
#[derive(Clone, Debug, Default)]
pub struct Case {
    /// Whether the player knows that there is a ghost at all.
    pub open: bool,
    /// For each kind of evidence: found, ruled out, or not yet tested.
    pub readings: [Option<bool>; 5],
    pub facts: Vec<Clue>,
    /// Where it last gave itself away.
    pub last_sign: Option<Pos>,
    pub turns_near: u8,
    pub turns_together: u8,
}

impl Case {
    pub fn note_sign(&mut self, at: Pos) {
        self.open = true;
        self.last_sign = Some(at);
    }
}

impl Ghost {
    /// Its type's ability, unless it is angry.
    pub fn ability(&self, lore: &Lore) -> Name {
        if self.angry > 0 { Ability::of_anger() } else { lore.0[self.kind].1.ability }
    }

    /// The building it keeps to.
    pub fn home(&self, layout: &Layout) -> Option<BuildingId> {
        layout.building_at(self.lair)
    }

    pub fn is_lair(&self, layout: &Layout, pos: Pos) -> bool {
        match layout.room_at(self.lair) {
            Some(room) => layout.room_at(pos) == Some(room),
            None => pos.steps_to(self.lair) <= LAIR_RADIUS,
        }
    }

    /// Whether a place is in its building or, for a ghost with none, within `range` of its lair.
    pub fn haunts(&self, layout: &Layout, pos: Pos, range: i32) -> bool {
        let in_range = match self.home(layout) {
            Some(home) => layout.building_at(pos) == Some(home),
            None => pos.steps_to(self.lair) <= range,
        };
        in_range && layout.connected(self.pos, pos)
    }

    pub fn leave_trace(&mut self, at: Pos) {
        self.traces.push(at);
        if self.traces.len() > TRACES_KEPT {
            self.traces.remove(0);
        }
    }

    pub fn lay_to_rest(&mut self) {
        self.at_rest = true;
        self.shown = false;
        self.case.last_sign = None;
    }
}

#[derive(Clone, Debug, Default)]
pub struct Ghosts(Vec<Ghost>);

impl Ghosts {
    /// Adds one that is idle, and unknown to the player.
    pub fn add(&mut self, kind: usize, life: Life, pos: Pos, lair: Pos) -> &mut Ghost {
        let id = GhostId::nth(self.0.len());
        self.0.push(Ghost {
            id,
            kind,
            pos,
            lair,
            life: Arc::new(life),
            machine: Machine::default(),
            route: Route::default(),
            keepsakes: Vec::new(),
            traces: Vec::new(),
            grudge: None,
            angry: 0,
            shown: false,
            at_rest: false,
            case: Case::default(),
        });
        &mut self[id]
    }

    pub fn ids(&self) -> impl Iterator<Item = GhostId> + use<> {
        (0..self.0.len()).map(GhostId::nth)
    }

    pub fn get(&self, id: GhostId) -> Option<&Ghost> {
        self.0.get(id.index())
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Ghost> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, Ghost> {
        self.0.iter_mut()
    }

    /// Those not yet at rest.
    pub fn restless(&self) -> impl Iterator<Item = &Ghost> {
        self.iter().filter(|ghost| !ghost.at_rest)
    }

    /// Those that the player knows of.
    pub fn known(&self) -> impl Iterator<Item = &Ghost> {
        self.iter().filter(|ghost| ghost.case.open)
    }
}

impl Index<GhostId> for Ghosts {
    type Output = Ghost;

    fn index(&self, id: GhostId) -> &Ghost {
        &self.0[id.index()]
    }
}

impl IndexMut<GhostId> for Ghosts {
    fn index_mut(&mut self, id: GhostId) -> &mut Ghost {
        &mut self.0[id.index()]
    }
}
