//! The reason that is shown for a line of the sum, which may name the people behind it.

use crate::text::{self, Name};
use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};

/// Words such as "saw {fallen} fall".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Why(pub Name);

/// What a reason can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Named {
    Friend,
    Leader,
    Fallen,
    Bond,
    /// Up to two friends in sight.
    Friends,
    /// Whoever in sight is fleeing or has surrendered.
    Broken,
    /// "you", or a name.
    Threat,
    /// "your", or "Bo's".
    #[strum(serialize = "threat's")]
    Threats,
    /// "you", or the threat's side: "the reds".
    Foes,
    /// A whole phrase, such as "behind a window".
    Cover,
}

impl Why {
    /// What stands between each pair of braces.
    pub fn slots(self) -> impl Iterator<Item = &'static str> {
        text::slots(self.0.as_str())
    }

    pub fn filled(self, name: impl Fn(Named) -> String) -> String {
        let mut words = self.0.as_str().to_owned();
        for slot in self.slots() {
            if let Ok(named) = slot.parse() {
                words = words.replace(&format!("{{{slot}}}"), &name(named));
            }
        }
        text::plain(&words)
    }

    /// About nobody in particular.
    pub fn unnamed(self) -> String {
        self.filled(|named| named.in_general().to_owned())
    }
}

impl Named {
    pub fn in_general(self) -> &'static str {
        match self {
            Self::Friend | Self::Friends => "a friend",
            Self::Leader => "the leader",
            Self::Fallen => "a squadmate",
            Self::Bond => "someone close",
            Self::Broken => "others",
            Self::Cover => "under cover",
            Self::Threat | Self::Foes => "you",
            Self::Threats => "your",
        }
    }
}
