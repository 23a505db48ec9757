//! The sorts of objective, and the job that someone of the other side does against each.

use super::{Stance, table};
use crate::text::Name;
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, EnumIter};

/// What an objective asks of the player.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    AsRefStr,
    EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Task {
    /// Leave nobody resisting.
    #[default]
    Clear,
    /// Cut the hostages loose.
    Rescue,
    /// Take one person alive.
    Arrest,
    /// Pick up the papers.
    Seize,
    /// Keep them out of a room.
    Hold,
    /// Lay a ghost to rest.
    Lay,
}

table!(Duties {
    takeover_turns: u8,
    clear: DutyRule,
    rescue: DutyRule,
    arrest: DutyRule,
    seize: DutyRule,
    hold: DutyRule,
    lay: DutyRule,
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DutyRule {
    pub needs: Stance,
    pub turns: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_sight: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub takeover_turns: Option<u8>,
    pub before: Vec<Name>,
    #[serde(default)]
    pub then: Vec<Name>,
    pub threat: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threat_at_posture: Option<String>,
}

impl Duties {
    pub fn of(&self, task: Task) -> &DutyRule {
        match task {
            Task::Clear => &self.clear,
            Task::Rescue => &self.rescue,
            Task::Arrest => &self.arrest,
            Task::Seize => &self.seize,
            Task::Hold => &self.hold,
            Task::Lay => &self.lay,
        }
    }
}
