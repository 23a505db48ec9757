//! What a life is made of, and what the player can offer.

use super::Fact;
use crate::text::{self, Name};
use serde::{Deserialize, Serialize};

/// One part of a life. Each person is dealt one entry of the list of `[words]` that has its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LifePart {
    /// Completes "Orlov ...".
    pub note: String,
    /// What an appeal to it takes off the sum.
    pub pull: u8,
    pub appeal: Vec<String>,
}

/// What the player gets for a promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bargain {
    /// Once broken, they put the gun down, give up any hostage, and walk off the map.
    Surrender,
    /// They change sides at once.
    Service,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OfferRule {
    pub buys: Bargain,
    /// What it takes off the sum while it stands.
    #[serde(default)]
    pub worth: u8,
    #[serde(default)]
    pub when: Vec<Fact>,
    #[serde(default)]
    pub unless: Vec<Fact>,
    pub say: Vec<String>,
}

/// The slot for whoever the player is speaking to.
pub const WHO: &str = "who";

/// A template with one slot filled, and "a" before it made "an" where it should be.
pub fn filled(template: &str, slot: &str, words: &str) -> String {
    let slot = format!("{{{slot}}}");
    let after_a = format!(" a {slot}");
    let pieces = template.split(&after_a).map(|piece| piece.replace(&slot, words));
    Vec::from_iter(pieces).join(&format!(" {}", text::with_article(words)))
}

impl super::Tables {
    /// Such as "is a cooper".
    pub(crate) fn note_of(&self, part: Name, words: Name) -> Option<String> {
        Some(text::plain(&filled(&self.lives.get(&part)?.note, part.as_str(), words.as_str())))
    }
}
