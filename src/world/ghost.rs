//! The ghosts in a game.

use super::case::Case;
use super::route::Route;
use crate::ghost::{Life, Lore, Machine, Stay};
use crate::grid::{BuildingId, Layout, Pos};
use crate::mind::{Actor, GhostId, PersonId};
use crate::rules::{Ability, Effect, Evidence, GhostState, Hunt, Rules};
use crate::text::Name;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// A ghost in no room keeps within this of its lair, which then counts as its favourite room.
pub const LAIR_RADIUS: i32 = 3;

#[derive(Clone, Debug, Hash)]
pub struct Ghost {
    pub id: GhostId,
    /// An index into the game's lore.
    pub kind: usize,
    pub pos: Pos,
    /// A cell of its favourite room.
    pub lair: Pos,
    pub life: Arc<Life>,
    pub machine: Machine,
    pub stay: Stay,
    pub route: Route,
    pub keepsakes: Vec<Pos>,
    /// The one of its type's three kinds that no instrument finds.
    pub withheld: Option<Evidence>,
    /// Readings that it has put up with since it last hunted.
    pub agitation: u8,
    /// It does nothing until the player comes into its room.
    pub asleep: bool,
    /// Whoever killed it, if that was in this game.
    pub grudge: Option<Actor>,
    /// Whoever killed it, owed it or loved it.
    pub tied_to: Option<PersonId>,
    /// Who last angered it.
    pub quarry: Option<PersonId>,
    /// Whether it is hunting for a wrong name, for bloodshed, or for one reading too many.
    pub angry: bool,
    /// Whether it can be seen this turn.
    pub shown: bool,
    pub at_rest: bool,
    /// For a familiar, which is at rest but for these: how often it will still come when called.
    pub calls_owed: Option<u8>,
    pub case: Case,
}

impl Ghost {
    /// Its type's ability, unless it is angry.
    pub fn ability(&self, lore: &Lore) -> Name {
        if self.angry { Ability::of_anger() } else { lore.type_at(self.kind).ability }
    }

    pub fn state<'a>(&self, rules: &'a Rules) -> &'a GhostState {
        rules.ghost_state(self.machine.state)
    }

    pub fn is_hunting(&self, rules: &Rules, lore: &Lore) -> bool {
        let effects = &self.state(rules).effects;
        effects.contains(&Effect::Hunt)
            || effects.contains(&Effect::UseAbility)
                && rules.has_effect(self.ability(lore), Effect::Hunt)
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

    /// How it is hunting, if it is angry and its ability has a hunt of its own.
    pub fn hunt<'a>(&self, rules: &'a Rules, lore: &Lore) -> Option<&'a Hunt> {
        if self.angry {
            rules.abilities.get(&lore.type_at(self.kind).ability)?.hunt.as_ref()
        } else {
            None
        }
    }

    pub fn is_after_player(&self) -> bool {
        !self.angry || self.quarry.is_none_or(|quarry| quarry == PersonId::PLAYER)
    }

    pub fn tame(&mut self, calls: u8) {
        self.lay_to_rest();
        self.calls_owed = Some(calls);
    }

    pub fn lay_to_rest(&mut self) {
        self.at_rest = true;
        self.shown = false;
        self.case.signs.clear();
    }
}

/// Copies share them until one changes.
#[derive(Clone, Debug, Default, Hash)]
pub struct Ghosts(Arc<Vec<Ghost>>);

impl Ghosts {
    /// Adds one that is unknown to the player.
    pub fn add(&mut self, kind: usize, life: Life, state: Name, pos: Pos, lair: Pos) -> &mut Ghost {
        let id = GhostId::nth(self.0.len());
        Arc::make_mut(&mut self.0).push(Ghost {
            id,
            kind,
            pos,
            lair,
            life: Arc::new(life),
            machine: Machine::new(state),
            stay: Stay::default(),
            route: Route::default(),
            keepsakes: Vec::new(),
            withheld: None,
            agitation: 0,
            asleep: false,
            grudge: None,
            tied_to: None,
            quarry: None,
            angry: false,
            shown: false,
            at_rest: false,
            calls_owed: None,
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
        Arc::make_mut(&mut self.0).iter_mut()
    }

    /// Those that are neither at rest nor asleep.
    pub fn restless(&self) -> impl Iterator<Item = &Ghost> {
        self.iter().filter(|ghost| !ghost.at_rest && !ghost.asleep)
    }

    /// Those that were laid on this map.
    pub fn laid(&self) -> impl Iterator<Item = &Ghost> + Clone {
        self.iter().filter(|ghost| ghost.at_rest && ghost.calls_owed.is_none())
    }

    /// The player's own, while they will still come.
    pub fn familiars(&self) -> impl Iterator<Item = &Ghost> {
        self.iter().filter(|ghost| ghost.calls_owed > Some(0))
    }

    /// Those that the player has a case on.
    pub fn known(&self) -> impl Iterator<Item = &Ghost> {
        self.iter().filter(|ghost| ghost.case.open && ghost.calls_owed.is_none())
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
        &mut Arc::make_mut(&mut self.0)[id.index()]
    }
}
