//! How a save holds a mission and a pack. The terms of an objective are as a map file has them.

use crate::game::campaign;
use crate::grid::Pos;
use crate::map::{Map, Objective};
use crate::mind::{GhostId, PersonId};
use crate::text::Name;
use crate::world::{self, Standing, World};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Default, Serialize, Deserialize)]
pub struct Mission {
    objectives: Vec<Undertaking>,
    fired: BTreeSet<usize>,
}

#[derive(Serialize, Deserialize)]
struct Undertaking {
    terms: Objective,
    standing: Standing,
    people: Vec<PersonId>,
    ghosts: Vec<GhostId>,
    places: Vec<Pos>,
    duty: Option<Duty>,
}

#[derive(Serialize, Deserialize)]
struct Duty {
    keeper: Option<PersonId>,
    side: Option<Name>,
    left: u16,
    has_begun: bool,
    turns_vacant: u8,
    worked: Option<u32>,
}

/// Its maps are held whole, so that the folder is never needed again.
#[derive(Serialize, Deserialize)]
pub struct Pack {
    name: String,
    is_campaign: bool,
    /// Those that have been played are empty.
    stages: Vec<Vec<Map>>,
}

impl Pack {
    pub fn of(pack: &campaign::Pack, played: usize) -> Self {
        let mut stages = pack.stages.clone();
        stages.iter_mut().take(played).for_each(Vec::clear);
        Self { name: pack.name.clone(), is_campaign: pack.is_campaign, stages }
    }

    /// None unless there is a map for every stage that is still to come.
    pub fn restored(self, played: usize) -> Option<campaign::Pack> {
        let Self { name, is_campaign, stages } = self;
        let is_whole = !stages.is_empty() && !stages.get(played..)?.iter().any(Vec::is_empty);
        is_whole.then_some(campaign::Pack { name, stages, is_campaign })
    }
}

impl Mission {
    pub fn of(world: &World) -> Self {
        let duty = |duty: world::Duty| Duty {
            keeper: duty.keeper,
            side: duty.side.map(|side| world.sides.name(side)),
            left: duty.left,
            has_begun: duty.has_begun,
            turns_vacant: duty.turns_vacant,
            worked: duty.worked,
        };
        let objective = |one: &world::Undertaking| Undertaking {
            terms: one.terms.clone(),
            standing: one.standing,
            people: one.people.clone(),
            ghosts: one.ghosts.clone(),
            places: one.places.clone(),
            duty: one.duty.map(duty),
        };
        Self {
            objectives: world.mission.objectives.iter().map(objective).collect(),
            fired: world.mission.fired.clone(),
        }
    }

    pub fn restored_in(self, world: &World) -> world::Mission {
        let duty = |duty: Duty| world::Duty {
            keeper: duty.keeper,
            side: duty.side.and_then(|side| world.sides.named(side)),
            left: duty.left,
            has_begun: duty.has_begun,
            turns_vacant: duty.turns_vacant,
            worked: duty.worked,
        };
        let objective = |one: Undertaking| world::Undertaking {
            terms: one.terms,
            standing: one.standing,
            people: one.people,
            ghosts: one.ghosts,
            places: one.places,
            duty: one.duty.map(duty),
        };
        world::Mission {
            objectives: self.objectives.into_iter().map(objective).collect(),
            fired: self.fired,
        }
    }
}
