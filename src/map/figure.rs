//! A person or ghost, as a map describes it.

use super::meaning::Meaning;
use crate::rules::{CIVILIANS, GARRISON, PLAYERS_SIDE, Training};
use crate::text::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const MAX_FIGURES: usize = 20_000;

/// A legend entry: a meaning and, for a person or ghost, whatever the map fixes about it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figure {
    pub is: Meaning,
    pub name: Option<String>,
    pub fortitude: Option<u8>,
    pub training: Option<Training>,
    pub wounded: Option<bool>,
    /// All its rounds, loaded and spare.
    pub ammo: Option<u16>,
    pub squad: Option<String>,
    pub asleep: Option<bool>,
    /// Never leaves its post for a routine.
    pub sentry: Option<bool>,
    #[serde(rename = "type")]
    pub ghost_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Name>,
    #[serde(rename = "trait", skip_serializing_if = "Option::is_none")]
    pub quirk: Option<Name>,
    /// A `Tie` that it shares with one other person, or that person's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bond: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub past: Option<Past>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Name>,
    /// The words for any parts of a person's life that are not to be dealt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub life: Option<BTreeMap<Name, String>>,
    /// The name of whomever a ghost is tied to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tied_to: Option<String>,
}

/// How a person or a ghost has met the player before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Past {
    Ran,
    Shot,
    Spared,
    /// The ghost of a prisoner whom the player killed.
    Murdered,
    /// A ghost that the player laid, and that now comes when called.
    Laid,
    /// A partner who saw the player kill a prisoner.
    Sickened,
}

impl Figure {
    pub const LONGEST_DETAIL: usize = 80;

    /// Whether some words can be a part of its life.
    pub fn can_hold(words: &str) -> bool {
        (1..=Self::LONGEST_DETAIL).contains(&words.trim().chars().count())
    }

    pub fn side(&self) -> Name {
        self.side.unwrap_or_else(|| match self.is {
            Meaning::Civilian | Meaning::Hostage => Name::new(CIVILIANS),
            Meaning::Partner => Name::new(PLAYERS_SIDE),
            _ => Name::new(GARRISON),
        })
    }
}

impl From<Meaning> for Figure {
    fn from(is: Meaning) -> Self {
        Self { is, ..Self::default() }
    }
}
