//! A plan: when a leader would call it, and the part that each of those in it plays.

use super::behaviour::Weighed;
use super::entries::Entries;
use super::{Fact, Stance, Tables, table};
use crate::text::{Name, Problem};
use crate::utility::Chooser;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use strum::{AsRefStr, EnumIter, EnumMessage};

table!(Planning { enabled: bool, rest_turns: u8, takeover_turns: u8, reach: u8, unless: Vec<Fact> });

/// What `call` and `told` can name.
pub const CALL_SLOTS: [&str; 2] = ["room", "prisoner"];
pub const TOLD_SLOTS: [&str; 2] = ["who", "side"];
/// Each part costs a search, and a row of the panel.
pub const MOST_PARTS: usize = 6;

/// Where a plan falls.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, AsRefStr, EnumIter, EnumMessage,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Focus {
    /// where the squad last knew its worst foe to be
    #[default]
    Threat,
    /// the nearest squadmate who has given up or been taken, and was never freed before
    Prisoner,
    /// a lit room of its building, well away from that foe and with few doors
    LastRoom,
}

/// Where someone must be by the time that a plan goes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, AsRefStr, EnumIter, EnumMessage,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Station {
    /// where it already is; the nearest is picked
    #[default]
    Here,
    /// just out of sight of the place, and on another side from those picked before if it can be
    WayIn,
    /// in line of sight of the place, in cover if it can be
    FiringSpot,
    /// in line of sight, where the place has no cover, and on another side from the squad's eyes
    Flank,
    /// next to the place
    Beside,
    /// next to the first part's station
    WithFirst,
    /// in the room of the place, facing one of its doors
    FacingDoor,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartRule {
    pub needs: Stance,
    #[serde(default)]
    pub station: Station,
    #[serde(default)]
    pub when: Vec<Fact>,
    #[serde(default)]
    pub unless: Vec<Fact>,
    /// It goes only to someone whose nerve would do with no friend, leader or cover.
    #[serde(default)]
    pub alone: bool,
    #[serde(default)]
    pub optional: bool,
    #[serde(default)]
    pub lantern: bool,
    /// The actions that it opens before the plan goes, and from then on.
    #[serde(default)]
    pub before: Vec<Name>,
    #[serde(default)]
    pub then: Vec<Name>,
    /// The plan has worked once these all hold of whoever plays it.
    #[serde(default)]
    pub until: Vec<Fact>,
    pub told: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlanRule {
    #[serde(skip)]
    pub name: Name,
    #[serde(default = "super::yes")]
    pub enabled: bool,
    #[serde(default)]
    pub about: String,
    pub call: String,
    #[serde(default)]
    pub at: Focus,
    #[serde(default)]
    pub when: Vec<Fact>,
    #[serde(default)]
    pub unless: Vec<Fact>,
    pub utility: BTreeMap<Name, i16>,
    /// The fewest turns from the call until it goes.
    #[serde(default = "usual_countdown")]
    pub countdown: u8,
    /// How long it then has to work.
    #[serde(default = "usual_turns")]
    pub turns: u8,
    pub parts: Vec<PartRule>,
}

fn usual_countdown() -> u8 {
    3
}

fn usual_turns() -> u8 {
    8
}

/// Takes their table out of the rules.
pub(super) fn take(values: &mut Value, entries: &Entries) -> Result<Vec<PlanRule>, Problem> {
    let plans = entries.take::<PlanRule>(values, "plans", &["call", "utility", "parts"])?;
    Ok(plans.into_iter().map(|(name, plan)| PlanRule { name, ..plan }).collect())
}

impl Tables {
    pub(crate) fn plan(&self, name: Name) -> Option<&PlanRule> {
        self.plans.iter().find(|plan| plan.name == name)
    }

    /// Its choices are places in `plans`.
    pub(crate) fn plan_chooser(&self) -> &Chooser<usize, Weighed> {
        self.derived.plan_chooser.get_or_init(|| {
            let mut chooser = Chooser::new();
            for (place, plan) in self.plans.iter().enumerate().filter(|(_, plan)| plan.enabled) {
                chooser = chooser.with(place, self.behaviour.terms_of(&plan.utility));
            }
            chooser
        })
    }
}
