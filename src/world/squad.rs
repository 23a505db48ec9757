//! Squads: those who hold one building together.

use super::awareness::Belief;
use super::plan::Planning;
use crate::grid::{BuildingId, Pos};
use crate::mind::PersonId;
use crate::rules::SideId;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SquadId(pub u32);

impl SquadId {
    /// The one that the player leads. Every other is numbered from 0.
    pub const PLAYERS: Self = Self(u32::MAX);

    fn slot(self) -> usize {
        self.0.wrapping_add(1) as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Help {
    #[default]
    NotSentFor,
    Coming {
        turn: u32,
        news: Belief,
    },
    Spent,
}

#[derive(Clone, Debug, Hash)]
pub struct Squad {
    pub name: Arc<str>,
    pub side: SideId,
    pub building: Option<BuildingId>,
    /// Where a runner makes for to join it.
    pub rally_point: Pos,
    pub leader: Option<PersonId>,
    /// Whether the player can reach any of it, and so must clear it.
    pub counts: bool,
    pub entered: bool,
    pub has_seen_foe: bool,
    /// The last turn on which it saw a foe, or first learned of one.
    pub last_contact: Option<u32>,
    /// Members in reach, and how many of those are at fight or posture.
    pub remaining: u32,
    pub resisting: u32,
    /// Members who are dead or captured.
    pub losses: u32,
    pub menders_lost: u32,
    pub quiet_turns: u8,
    /// Has let the player hear that it means to send for help.
    pub has_whistled: bool,
    pub help: Help,
    pub planning: Planning,
    pub clear: bool,
}

impl Squad {
    pub fn new(
        name: Arc<str>,
        side: SideId,
        building: Option<BuildingId>,
        rally_point: Pos,
    ) -> Self {
        Self {
            name,
            side,
            building,
            rally_point,
            leader: None,
            counts: false,
            entered: false,
            has_seen_foe: false,
            last_contact: None,
            remaining: 0,
            resisting: 0,
            losses: 0,
            menders_lost: 0,
            quiet_turns: 0,
            has_whistled: false,
            help: Help::NotSentFor,
            planning: Planning::default(),
            clear: false,
        }
    }
}

/// The player's comes first, and is left out of any list of the rest.
#[derive(Clone, Debug, Hash)]
pub struct Squads(Vec<Squad>);

impl Squads {
    pub fn new(side: SideId, start: Pos) -> Self {
        let leader = Some(PersonId::PLAYER);
        Self(vec![Squad { leader, ..Squad::new("Your squad".into(), side, None, start) }])
    }

    pub fn add(&mut self, squad: Squad) -> SquadId {
        self.0.push(squad);
        SquadId(self.0.len() as u32 - 2)
    }

    pub fn ids(&self) -> impl Iterator<Item = SquadId> + use<> {
        (0..self.0.len() as u32 - 1).map(SquadId)
    }

    pub fn get(&self, id: SquadId) -> Option<&Squad> {
        self.0.get(id.slot())
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Squad> {
        self.0[1..].iter()
    }

    /// The player's too.
    pub fn all_mut(&mut self) -> std::slice::IterMut<'_, Squad> {
        self.0.iter_mut()
    }

    /// Those that the player must clear.
    pub fn to_clear(&self) -> impl Iterator<Item = &Squad> {
        self.iter().filter(|squad| squad.counts)
    }
}

impl Index<SquadId> for Squads {
    type Output = Squad;

    fn index(&self, id: SquadId) -> &Squad {
        &self.0[id.slot()]
    }
}

impl IndexMut<SquadId> for Squads {
    fn index_mut(&mut self, id: SquadId) -> &mut Squad {
        &mut self.0[id.slot()]
    }
}
