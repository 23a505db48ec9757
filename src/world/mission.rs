//! How the objectives of a game stand, and who has the duty against each.

use super::{Person, World};
use crate::grid::Pos;
use crate::map::Objective;
use crate::mind::{GhostId, PersonId};
use crate::rules::{DutyRule, Rules, SideId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Whether an objective is settled, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Standing {
    /// It could still go either way.
    #[default]
    Open,
    /// It has been met.
    Won,
    /// It can no longer be.
    Lost,
}

/// A map with no objectives has none here either, and is simply cleared.
#[derive(Clone, Debug, Default, Hash)]
pub struct Mission {
    pub objectives: Vec<Undertaking>,
    /// The places of the map's triggers that have fired.
    pub fired: BTreeSet<usize>,
}

/// An objective in play.
#[derive(Clone, Debug, Hash)]
pub struct Undertaking {
    pub terms: Objective,
    pub standing: Standing,
    /// The hostages, or the one to arrest.
    pub people: Vec<PersonId>,
    pub ghosts: Vec<GhostId>,
    /// Where the papers were left, or the middle of the room to hold.
    pub places: Vec<Pos>,
    pub duty: Option<Duty>,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Duty {
    pub keeper: Option<PersonId>,
    /// That of its first keeper, from which any other comes.
    pub side: Option<SideId>,
    /// Turns of work.
    pub left: u16,
    pub has_begun: bool,
    pub turns_vacant: u8,
    /// The last turn on which work was done.
    pub worked: Option<u32>,
}

impl Undertaking {
    pub fn is_open(&self) -> bool {
        self.standing == Standing::Open
    }

    /// Whoever is at work against it, since the alarm.
    pub fn keeper(&self) -> Option<PersonId> {
        self.duty.filter(|duty| duty.has_begun && self.is_open())?.keeper
    }

    pub fn rule<'a>(&self, rules: &'a Rules) -> &'a DutyRule {
        rules.duties.of(self.terms.task)
    }
}

impl World {
    pub fn mission_mut(&mut self) -> &mut Mission {
        Arc::make_mut(&mut self.mission)
    }

    /// The objective that someone is at work against.
    pub fn duty_of(&self, person: &Person) -> Option<&Undertaking> {
        self.mission.objectives.iter().find(|objective| objective.keeper() == Some(person.id))
    }

    /// The hostage to whose head someone is holding a gun.
    pub fn hostage_held_by(&self, person: &Person) -> Option<&Person> {
        let warned = &self.people[person.body.warned?];
        warned.identity.is_civilian.then_some(warned)
    }

    /// Those of the player's squad, in play or not.
    pub fn partners(&self) -> impl Iterator<Item = &Person> {
        let squad = self.player().squad;
        self.people.npcs().filter(move |one| one.squad == squad && !one.identity.is_civilian)
    }

    /// There was someone to clear, and nobody is left.
    pub fn is_all_clear(&self) -> bool {
        self.squads.to_clear().next().is_some() && self.squads.to_clear().all(|squad| squad.clear)
    }

    pub(super) fn mission_fits(&self) -> bool {
        let fits = |objective: &Undertaking| {
            let mut people =
                objective.people.iter().chain(objective.duty.iter().flat_map(|duty| &duty.keeper));
            people.all(|&id| id.npc().is_some() && self.people.get(id).is_some())
                && objective.ghosts.iter().all(|&id| self.ghosts.get(id).is_some())
                && objective.places.iter().all(|&place| self.map.tiles().is_walkable(place))
        };
        self.mission.objectives.iter().all(fits)
    }
}
