//! What people do to each other and remember, and the groups by which they react.

use super::{Fact, Mark};
use crate::text::{self, Name};
use serde::Deserialize;
use strum::{AsRefStr, EnumIter, EnumMessage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, AsRefStr, EnumIter, EnumMessage)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DeedEffect {
    /// wakes them, and spoils their aim. A foe is never answered with it
    Jolt,
    /// heals their wound, and uses the doer's bandage
    BindWound,
    /// gives them two of the doer's spare rounds
    GiveRounds,
    /// takes all their spare rounds
    TakeRounds,
}

/// Reactions are written once for each group, not once for each deed.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Group {
    pub goodwill: bool,
    pub forget_turns: u16,
    pub insults: bool,
    pub upsets: bool,
    pub answered_with: Vec<Name>,
    /// The percentage of a deed that the victim's friends hold, if they see it or are told of it.
    pub seen: u8,
}

impl Default for Group {
    fn default() -> Self {
        Self {
            goodwill: false,
            forget_turns: 60,
            insults: false,
            upsets: false,
            answered_with: Vec::new(),
            seen: 0,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipient {
    pub when: Vec<Fact>,
    pub unless: Vec<Fact>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deed {
    #[serde(skip)]
    pub name: Name,
    pub group: Name,
    /// That group's table, which is put in once it has been read.
    #[serde(skip)]
    pub taken: Group,
    pub weight: u8,
    pub verb: Option<String>,
    #[serde(default)]
    pub when: Vec<Fact>,
    #[serde(default)]
    pub unless: Vec<Fact>,
    #[serde(default)]
    pub to: Recipient,
    #[serde(default)]
    pub effects: Vec<DeedEffect>,
    pub eases: Option<Name>,
    pub marks: Option<Mark>,
}

impl Deed {
    /// Such as "swear at".
    pub fn verb(&self) -> String {
        self.verb.clone().unwrap_or_else(|| text::spaced(self.name.as_str()))
    }

    /// Such as "Tam swears at Jun".
    pub fn in_words(&self, by: &str, to: &str) -> String {
        let words = self.verb();
        let (verb, rest) = words.split_at(words.find(' ').unwrap_or(words.len()));
        let verb = if by == "you" { verb.to_owned() } else { text::with_s(verb) };
        text::plain(&format!("{by} {verb}{rest} {to}"))
    }
}
