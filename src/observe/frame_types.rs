//! The shape of a frame. Recordings store it, so fields may be added but never renamed or removed.

use super::person_frame::{EnemyFrame, by_id};
use super::plans::{BombFrame, PlanFrame};
use super::roll::Roll;
use crate::ghost::ExitReason;
use crate::grid::{Item, Pos};
use crate::mind::{GhostId, PersonId};
use crate::rules::{GhostType, Stance};
use crate::text::Name;
use crate::turn::Event;
use crate::world::Phase;
use serde::{Deserialize, Serialize};

/// The whole truth about one turn. It serialises to a line of a recording, which has more fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// From 0, which is assessed but has no actions.
    pub turn: u32,
    /// The player. An arena has none: its health is 0 of 0, and JSON leaves it out.
    #[serde(default, skip_serializing_if = "PlayerFrame::is_absent")]
    pub player: PlayerFrame,
    /// Every enemy, in play or not, in order of id.
    pub enemies: Vec<EnemyFrame>,
    /// The same of partners, hostages and civilians.
    #[serde(default)]
    pub others: Vec<EnemyFrame>,
    /// The sides that still resisted when an arena was settled.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub winners: Vec<Name>,
    /// Every ghost not yet at rest.
    pub ghosts: Vec<GhostFrame>,
    /// Every plan under way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plans: Vec<PlanFrame>,
    /// Those that the map has set.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub objectives: Vec<super::ObjectiveFrame>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) bombs: Vec<BombFrame>,
    pub(crate) events: Vec<Event>,
    pub(crate) log: Vec<Message>,
    /// Doors that are not as the map drew them.
    pub(crate) cells: Vec<ChangedCell>,
    pub(crate) smoke: Vec<Pos>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) wedged: Vec<Pos>,
    /// At night, every source of light with its radius.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) lights: Vec<(Pos, u8)>,
    pub(crate) items: Vec<(Pos, Item)>,
    pub(crate) squads: Vec<SquadFrame>,
    pub(crate) phase: Phase,
}

/// The player in one turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerFrame {
    /// Where the player stands.
    #[serde(flatten)]
    pub pos: Pos,
    /// The player dies at 0.
    pub health: u32,
    /// What bandages can bring it back to.
    pub max_health: u32,
    /// Rounds in the magazine.
    pub loaded: u16,
    /// Rounds to reload with.
    pub spare: u16,
    /// Flashbangs left.
    pub flashbangs: u16,
    /// Smoke grenades left.
    pub smoke: u16,
    /// Cuffs left.
    pub cuffs: u16,
    /// Bandages left.
    pub bandages: u16,
    /// Wedges left.
    #[serde(default)]
    pub wedges: u16,
    /// Bullets that a vest will still stop.
    #[serde(default)]
    pub vest: u8,
    /// Whether the camera is in hand.
    pub has_camera: bool,
    /// Where the camera stands, running.
    pub camera: Option<Pos>,
    /// Pinned by fire, and so unable to advance.
    pub pinned: bool,
    /// Unsteady after a ghost.
    pub shaken: bool,
    /// Whether the lantern is lit.
    #[serde(default)]
    pub lantern: bool,
    /// Stands in the dark, and so is seen only from close by.
    #[serde(default)]
    pub in_dark: bool,
}

/// One ghost in one turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GhostFrame {
    /// What commands call it.
    pub id: GhostId,
    /// The name of its type.
    #[serde(rename = "type")]
    pub kind: String,
    /// Where it is.
    #[serde(flatten)]
    pub pos: Pos,
    /// Whoever killed it, owed it or loved it.
    #[serde(default)]
    pub tied_to: Option<PersonId>,
    pub(crate) room: Option<u32>,
    pub(crate) state: Name,
    pub(crate) name: String,
    pub(crate) shown: bool,
    pub(crate) lair: Pos,
    /// Where its state takes it or acts, and the start of its way there.
    #[serde(default)]
    pub(crate) goal: Option<Pos>,
    #[serde(default)]
    pub(crate) path: Vec<Pos>,
    pub(crate) age: u8,
    pub(crate) limit: u8,
    pub(crate) roll: Option<Roll>,
    pub(crate) recent: Vec<(Name, ExitReason)>,
    /// Its type's chances and ability, which randomised mode makes differ from the rules.
    pub(crate) traits: GhostType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChangedCell {
    #[serde(flatten)]
    pub at: Pos,
    pub glyph: char,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SquadFrame {
    pub name: String,
    pub building: Option<u32>,
    pub entered: bool,
    pub resisting: u32,
    /// Turns until the rest give up, once nobody resists.
    pub gives_up_in: Option<u8>,
    pub clear: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Plain,
    Speech,
    Good,
    Danger,
    Ghostly,
    Hint,
    Stance(Stance),
}

/// A line of the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub text: String,
    pub tone: Tone,
    /// It tells the result of the player's own action.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own: bool,
}

impl Frame {
    /// Enemies and others together, in order of id.
    pub fn people(&self) -> impl Iterator<Item = &EnemyFrame> + Clone {
        by_id(&self.enemies, &self.others)
    }

    pub(crate) fn person(&self, id: PersonId) -> Option<&EnemyFrame> {
        [&self.enemies, &self.others].into_iter().find_map(|people| {
            people.binary_search_by_key(&id, |person| person.id).ok().map(|index| &people[index])
        })
    }
}

impl PlayerFrame {
    pub(crate) fn is_absent(&self) -> bool {
        self.max_health == 0
    }
}

impl GhostFrame {
    /// The name of its state, such as `roam`.
    pub fn state(&self) -> &str {
        self.state.as_ref()
    }
}
