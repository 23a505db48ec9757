//! The states that a ghost can be in, and the chart of the ways between them.

use super::entries::Entries;
use super::{Effect, Fact, Tables};
use crate::states::Chart;
use crate::text::{Name, Problem, name};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeSet;
use strum::{AsRefStr, EnumIter, EnumMessage};

/// Where a state takes a ghost, or what it acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, AsRefStr, EnumIter, EnumMessage)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Spot {
    /// any other room of its building
    AnotherRoom,
    /// its favourite room
    ItsRoom,
    /// an object or a door, near and in sight
    LooseThing,
    /// a cell beside its killer, or else you, or else whoever is nearest
    BesideVictim,
    /// your camera, for as long as it runs in its building
    Camera,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, AsRefStr, EnumIter, EnumMessage)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Gait {
    /// stays where it is
    Stay,
    /// wanders within the room that it is in
    Drift,
    /// goes to the target, a cell a turn
    Walk,
    /// goes beside the target, two cells a turn
    Hurry,
    /// is on the target at once, and frightens those who see it come
    Appear,
}

impl Gait {
    pub fn travels(self) -> bool {
        matches!(self, Self::Walk | Self::Hurry)
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GhostState {
    #[serde(skip)]
    pub name: Name,
    pub group: bool,
    pub parent: Option<Name>,
    pub roll: u8,
    pub chance: Option<f64>,
    pub rest: bool,
    pub randomised: Option<[u8; 2]>,
    pub when: Vec<Fact>,
    pub unless: Vec<Fact>,
    pub at: Option<Spot>,
    moves: Option<Gait>,
    turns: Option<u8>,
    limit: Option<u8>,
    pub varies: bool,
    pub brief_when: Vec<Fact>,
    pub effects: Vec<Effect>,
    pub says: Option<String>,
    pub next: Option<Name>,
}

impl GhostState {
    pub fn gait(&self) -> Gait {
        self.moves.unwrap_or(if self.at.is_some() { Gait::Walk } else { Gait::Stay })
    }

    /// Those spent on its effects, once it is there.
    pub fn turns(&self) -> u8 {
        self.turns.unwrap_or(1)
    }

    /// The most that it can last, the way there included.
    pub fn limit(&self, travel_turns: u8) -> u8 {
        let on_the_way = if self.gait().travels() { travel_turns } else { 0 };
        self.limit.unwrap_or(self.turns().saturating_add(on_the_way)).max(1)
    }

    /// The key by which a ghost type has a chance of its own.
    pub fn chance_key(&self) -> Name {
        Name::new(&format!("{}_chance", self.name.as_str()))
    }
}

#[derive(Debug, Default)]
pub struct GhostStates {
    /// Groups too.
    pub all: Vec<GhostState>,
    pub chart: Chart<Name>,
}

impl GhostStates {
    /// Takes its table out of the rules.
    pub(super) fn take(values: &mut Value, entries: &Entries) -> Result<Self, Problem> {
        let file = entries.file;
        let order: Vec<Name> =
            file.typed_at(&["order", "ghost_states"], &values["order"]["ghost_states"])?;
        let resting: Name =
            file.typed_at(&["haunting", "starts_in"], &values["haunting"]["starts_in"])?;
        let states = entries.take::<GhostState>(values, "ghost_states", &[])?;
        let named = |(name, state): (Name, GhostState)| {
            let parent = state.parent.filter(|&parent| parent != name!("none"));
            GhostState { name, parent, ..state }
        };
        let all: Vec<GhostState> =
            super::behaviour::in_order(states, &order).into_iter().map(named).collect();
        Ok(Self { chart: chart(resting, &all), all })
    }

    pub fn get(&self, name: Name) -> Option<&GhostState> {
        self.all.iter().find(|state| state.name == name)
    }

    /// Those that a ghost can be in, which a group is not.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.all.iter().filter(|state| !state.group).map(|state| state.name)
    }
}

fn chart(resting: Name, states: &[GhostState]) -> Chart<Name> {
    let mut chart = Chart::new(resting);
    let rolled = || states.iter().filter(|state| state.chance.is_some() || state.rest);
    let rolls: BTreeSet<(Option<Name>, u8)> =
        rolled().map(|state| (state.parent, state.roll)).collect();
    for (parent, roll) in rolls {
        let members = || rolled().filter(|state| state.parent == parent && state.roll == roll);
        let ways = members().filter_map(|state| Some((state.name, state.chance?)));
        let rest = members().find(|state| state.rest).map(|state| state.name);
        chart = chart.roll(parent.unwrap_or(resting), ways, rest);
    }
    for state in states {
        if let Some(next) = state.next {
            chart = chart.then(state.name, next);
        }
    }
    chart
}

impl Tables {
    /// Loading rules or a save checks every name that could be asked for.
    pub(crate) fn ghost_state(&self, name: Name) -> &GhostState {
        self.ghost_states.get(name).expect("the state is in the rules")
    }
}
