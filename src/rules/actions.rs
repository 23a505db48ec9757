//! An action: when it is open, what it is aimed at, and what it does.

use super::primitives::Primitive;
use super::targets::{Sort, Target};
use super::{Fact, Mark, Stance, Subject};
use crate::text::{self, Name, possessive};
use serde::Deserialize;

/// A stance, or the want of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::EnumCount, strum::EnumIter)]
#[serde(rename_all = "snake_case")]
pub enum Mood {
    Surrender,
    Flee,
    Posture,
    Fight,
    Calm,
}

impl Mood {
    pub fn of(stance: Option<Stance>) -> Self {
        match stance {
            Some(Stance::Surrender) => Self::Surrender,
            Some(Stance::Flee) => Self::Flee,
            Some(Stance::Posture) => Self::Posture,
            Some(Stance::Fight) => Self::Fight,
            None => Self::Calm,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doers {
    #[default]
    Anyone,
    Armed,
    Unarmed,
}

/// What others can tell of an action by watching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Looks {
    Attacking,
    Running,
    Hiding,
    Busy,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    #[serde(skip)]
    pub name: Name,
    pub stances: Vec<Mood>,
    #[serde(default, rename = "for")]
    pub doers: Doers,
    /// It is open only to someone whose part in a plan, or whose duty, names it.
    #[serde(default)]
    pub on_orders: bool,
    #[serde(default)]
    pub when: Vec<Fact>,
    #[serde(default)]
    pub unless: Vec<Fact>,
    #[serde(default)]
    pub target: Vec<Target>,
    #[serde(default)]
    pub does: Vec<Primitive>,
    #[serde(default)]
    pub deed: Vec<Name>,
    #[serde(default)]
    pub at_random: bool,
    pub meets: Option<Name>,
    pub eases: Option<Name>,
    pub marks: Option<Mark>,
    pub cue: Option<Name>,
    pub doing: Option<String>,
    pub looks: Option<Looks>,
    #[serde(default)]
    pub lantern_when: Vec<Fact>,
}

/// What `doing` can name.
pub const DOING_SLOTS: [&str; 3] = ["target", "threat", "threat's"];

impl Action {
    /// Gives it its name, and the walk to its target if it is given nothing else to do.
    pub(super) fn named(mut self, name: Name) -> Self {
        if self.does.is_empty() && !self.target.is_empty() {
            self.does.push(Primitive::GoTo);
        }
        Self { name, ..self }
    }

    pub fn cue(&self) -> Name {
        self.cue.unwrap_or(self.name)
    }

    pub fn needs_lantern(&self, doer: &impl Subject) -> bool {
        !self.lantern_when.is_empty() && doer.fits(&self.lantern_when, &[])
    }

    pub fn seeks(&self, sort: Sort) -> bool {
        self.target.iter().any(|target| target.is == sort)
    }

    pub fn uses(&self, primitive: Primitive) -> bool {
        self.does.contains(&primitive)
    }

    pub fn walks(&self) -> bool {
        self.does.iter().any(|primitive| primitive.walks())
    }

    /// Completes "She is ...".
    pub fn in_words(&self, threat: &str, target: Option<&str>) -> String {
        let Some(doing) = &self.doing else {
            return format!("busy with {}", text::spaced(self.name));
        };
        let unnamed = if self.seeks(Sort::Threat) { threat } else { "someone" };
        let words = doing
            .replace("{threat's}", &possessive(threat))
            .replace("{threat}", threat)
            .replace("{target}", target.unwrap_or(unnamed));
        text::plain(&words)
    }
}
