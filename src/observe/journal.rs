//! The journal: what is known of each ghost, and what follows from it.

use crate::ghost::{Life, Lore, Scrap, Tether};
use crate::grid::Pos;
use crate::mind::{GhostId, PersonId};
use crate::rules::{Evidence, GhostType, Hunt, Rules, Site};
use crate::text::Name;
use crate::turn::story::appeals;
use crate::world::{Clue, Ghost, Word, World};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use strum::IntoEnumIterator;

/// What is known of one person, whether or not they are in sight.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Dossier {
    pub id: PersonId,
    pub name: String,
    /// Each completes "Orlov ...".
    pub notes: Vec<String>,
    /// What an appeal would take off their sum, if one can still be made.
    pub pull: Option<u8>,
    pub promise: Option<Word>,
}

impl Dossier {
    /// For everyone of whom anything is known.
    pub fn all(rules: &Rules, world: &World) -> Vec<Self> {
        let story = &world.story;
        let promised = story.promises.iter().map(|promise| promise.to);
        let people = BTreeSet::from_iter(story.people_known().chain(promised));
        let pull_on = |id: PersonId| {
            let person = &world.people[id];
            if !person.is_active() || person.is_spared() {
                return None;
            }
            appeals::lever(rules, world, id).map(|(_, pull)| pull)
        };
        let of = |id: PersonId| Self {
            id,
            name: world.people[id].name().to_owned(),
            notes: story
                .known_of(id)
                .filter_map(|(part, words)| rules.note_of(part, words))
                .collect(),
            pull: pull_on(id),
            promise: story.promises.iter().find(|one| one.to == id).map(|promise| promise.word),
        };
        people.into_iter().map(of).collect()
    }
}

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
    /// Whether it is the player that it hunts, if it is angry.
    pub is_after_player: bool,
    /// How that hunt can be ended early, and the facts that would end it.
    pub hunt: Option<Hunt>,
    /// The instrument that sets it hunting.
    pub loathes: Option<Evidence>,
    /// The one that gives scraps, as far as the player knows.
    pub medium: Evidence,
    /// Such as "is a cooper", of whomever it is tied to.
    pub trail: Option<String>,
    /// Who that is, once it is known.
    pub tied_to: Option<(PersonId, String)>,
    pub has_accused: bool,
    /// Whether that person could still be accused.
    pub can_accuse: bool,
    pub called: bool,
    pub at_rest: bool,
}

impl CaseFile {
    pub fn of(rules: &Rules, world: &World, ghost: &Ghost) -> Self {
        let case = &ghost.case;
        let is_at = |&site: &Site| ghost.is_readable(&rules.haunting, world, site, world.turn + 1);
        let loathing = || ghost.life.loathing(&rules.haunting);
        Self {
            is_after_player: ghost.is_after_player(),
            hunt: if ghost.is_after_player() {
                ghost.hunt(rules, &world.lore).cloned()
            } else {
                None
            },
            loathes: case.knows(Clue::Life).then(loathing).flatten(),
            medium: match case.knows(Clue::Life) {
                true => ghost.life.medium(&rules.haunting).0,
                false => Evidence::Whispers,
            },
            trail: world.trail_of(ghost).and_then(|(part, words)| rules.note_of(part, words)),
            tied_to: world.known_tie(ghost).map(|id| (id, world.people[id].name().to_owned())),
            has_accused: case.has_accused,
            can_accuse: world.known_tie(ghost).is_some_and(|tied| {
                let tied = &world.people[tied];
                !case.has_accused && tied.is_active() && !tied.is_spared()
            }),
            id: ghost.id,
            readings: case.readings.clone(),
            may_withhold: rules.haunting.withholds.into(),
            habit: case.knows(Clue::Habit).then(|| world.lore.type_at(ghost.kind).ability),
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
        lore.types.iter().filter(|(_, kind)| self.allows(kind)).collect()
    }

    pub fn hunts_player(&self) -> bool {
        self.angry && self.is_after_player
    }

    pub fn in_lair(&self) -> bool {
        self.sites.contains(&Site::InItsRoom)
    }

    /// Where it was last noticed, or else its room.
    pub fn whereabouts(&self) -> Option<Pos> {
        self.signs.last().copied().or(self.lair.as_ref().map(|&(_, at)| at))
    }
}
