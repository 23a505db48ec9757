//! The journal: what is known of each ghost, and what follows from it.

use crate::ghost::{Life, Lore, Scrap, Tether};
use crate::grid::Pos;
use crate::mind::GhostId;
use crate::rules::{Evidence, GhostType, Rules, Site};
use crate::text::Name;
use crate::world::{Clue, Ghost, World};
use std::collections::BTreeMap;
use std::sync::Arc;
use strum::IntoEnumIterator;

/// One ghost's page.
#[derive(Clone, Debug)]
pub struct CaseFile {
    pub id: GhostId,
    pub readings: BTreeMap<Evidence, bool>,
    /// How many of its three kinds a ghost may hide.
    may_withhold: usize,
    /// The ability that it has been seen to use.
    pub habit: Option<Name>,
    pub life: Option<Arc<Life>>,
    pub scraps: Vec<Scrap>,
    /// Those that no scrap has ruled out.
    pub tethers: Vec<Tether>,
    /// Its favourite room's name, and a cell of it.
    pub lair: Option<(String, Pos)>,
    /// Where it has touched things, the latest last.
    pub signs: Vec<Pos>,
    /// The sorts of place that the player is in, for a reading taken now.
    pub sites: Vec<Site>,
    pub agitation: u8,
    pub angry: bool,
    pub called: bool,
    pub at_rest: bool,
}

impl CaseFile {
    pub fn of(rules: &Rules, world: &World, ghost: &Ghost) -> Self {
        let (case, next_turn) = (&ghost.case, (world.player().pos(), world.turn + 1));
        let is_at =
            |&site: &Site| ghost.is_readable(&rules.haunting, world.map.layout(), site, next_turn);
        Self {
            id: ghost.id,
            readings: case.readings.clone(),
            may_withhold: rules.haunting.withholds.into(),
            habit: case.knows(Clue::Habit).then(|| world.lore.0[ghost.kind].1.ability),
            life: case.knows(Clue::Life).then(|| ghost.life.clone()),
            scraps: case.scraps.clone(),
            tethers: ghost.possible_tethers(),
            lair: case.knows(Clue::Lair).then(|| (world.map.place_name(ghost.lair), ghost.lair)),
            signs: case.signs.clone(),
            sites: Site::iter().filter(is_at).collect(),
            agitation: ghost.agitation,
            angry: ghost.angry,
            called: case.called,
            at_rest: ghost.at_rest,
        }
    }

    /// Whether the readings leave a type standing. Its habit is for the player to weigh.
    pub fn allows(&self, kind: &GhostType) -> bool {
        let has = |evidence: &Evidence| kind.evidence.contains(evidence);
        let missing = self.readings.iter().filter(|&(evidence, &found)| has(evidence) && !found);
        missing.count() <= self.may_withhold
            && self.readings.iter().all(|(evidence, &found)| has(evidence) || !found)
    }

    /// The types that are not struck out.
    pub fn suspects<'a>(&self, lore: &'a Lore) -> Vec<&'a (String, GhostType)> {
        lore.0.iter().filter(|(_, kind)| self.allows(kind)).collect()
    }

    pub fn in_lair(&self) -> bool {
        self.sites.contains(&Site::InItsRoom)
    }

    /// Where it was last noticed, or else its room.
    pub fn whereabouts(&self) -> Option<Pos> {
        self.signs.last().copied().or(self.lair.as_ref().map(|&(_, at)| at))
    }
}
