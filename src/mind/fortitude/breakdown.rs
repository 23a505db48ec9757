//! A sum of morale, and the reasons for its lines.

use super::Factor;
use crate::rules::{Factor as Id, WHY_SLOTS};
use crate::text::Name;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// Why a line is in the sum. It displays as a short phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is put into words by `Display`")]
pub enum Reason {
    SeesFriend,
    Alone,
    InCover,
    Pinned,
    Wounded,
    OutOfAmmo,
    SeesLeader,
    LeaderDead,
    SawFall,
    SeesRout,
    Challenged,
    Cornered,
    Haunted,
    LowAmmo,
    Leaderless,
    Crewed,
    SawPunishment,
    ExpectsNoQuarter,
    ExpectsMercy,
    /// That of a line written as data, which [`Line::why`] gives.
    Stated,
}

impl std::fmt::Display for Reason {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(match self {
            Self::SeesFriend => "sees a friend",
            Self::Alone => "no friend in sight",
            Self::InCover => "under cover",
            Self::Pinned => "pinned down",
            Self::Wounded => "wounded",
            Self::OutOfAmmo => "out of ammunition",
            Self::SeesLeader => "sees the leader",
            Self::LeaderDead => "the leader is dead",
            Self::SawFall => "saw a squadmate fall",
            Self::SeesRout => "sees others give way",
            Self::Challenged => "told to surrender",
            Self::Cornered => "cornered",
            Self::Haunted => "dreads a ghost",
            Self::LowAmmo => "down to the last rounds",
            Self::Leaderless => "untrained and leaderless",
            Self::Crewed => "the gun is crewed",
            Self::SawPunishment => "saw a deserter shot at",
            Self::ExpectsNoQuarter => "knows you kill prisoners",
            Self::ExpectsMercy => "knows you spare prisoners",
            Self::Stated => "as the rules state",
        })
    }
}

impl Reason {
    /// A stated reason, about nobody in particular.
    pub(crate) fn unnamed(why: Name) -> String {
        Self::filled(why, ["a friend", "the leader", "a squadmate", "someone close"])
    }

    /// A stated reason with its friend, leader, fallen squadmate and bond named.
    pub(crate) fn filled(why: Name, names: [&str; 4]) -> String {
        let fill =
            |text: String, (slot, name): (&str, &str)| text.replace(&format!("{{{slot}}}"), name);
        WHY_SLOTS.into_iter().zip(names).fold(why.to_string(), fill)
    }
}

/// One named part of a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// The rule it comes from.
    pub factor: Factor,
    /// What it adds. Never 0.
    pub value: i32,
    /// Which case of the rule holds.
    pub reason: Reason,
    /// The name and `why` of a line that is written as data.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) added: Option<(Name, Name)>,
}

impl Line {
    /// The name of its rule, built in or not.
    pub fn name(&self) -> &'static str {
        self.id().name()
    }

    /// Its reason in words, built in or not.
    pub fn why(&self) -> String {
        self.added.map_or_else(|| self.reason.to_string(), |(_, why)| Reason::unnamed(why))
    }

    pub(crate) fn id(&self) -> Id {
        self.factor.built_in().unwrap_or_else(|| {
            Id::Added(self.added.map_or_else(|| Name::new("added"), |(name, _)| name))
        })
    }
}

/// A total and everything that went into it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breakdown {
    start: i32,
    lines: SmallVec<[Line; 6]>,
}

impl Breakdown {
    /// The starting fortitude.
    pub fn start(&self) -> i32 {
        self.start
    }

    /// The lines that are not 0.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The start plus every line, never clamped.
    pub fn total(&self) -> i32 {
        self.lines.iter().fold(self.start, |total, line| total.saturating_add(line.value))
    }

    /// What one factor adds, or 0.
    pub fn value(&self, factor: Factor) -> i32 {
        let lines = self.lines.iter().filter(|line| line.factor == factor);
        lines.fold(0, |sum, line| sum.saturating_add(line.value))
    }

    pub(crate) fn value_of(&self, id: Id) -> i32 {
        self.lines.iter().find(|line| line.id() == id).map_or(0, |line| line.value)
    }

    pub(crate) fn add_stated(&mut self, name: Name, value: i32, why: Name) {
        if value != 0 {
            self.lines.push(Line {
                factor: Factor::Added,
                value,
                reason: Reason::Stated,
                added: Some((name, why)),
            });
        }
    }

    pub(crate) fn of_start(start: i32) -> Self {
        Self { start, lines: SmallVec::new() }
    }

    pub(crate) fn add(&mut self, applies: bool, factor: Id, value: impl Into<i32>, reason: Reason) {
        let value = value.into();
        if applies && value != 0 {
            self.lines.push(Line { factor: Factor::of(factor), value, reason, added: None });
        }
    }

    /// Multiplies the lines from `first` on, rounding toward zero.
    pub(super) fn multiply(&mut self, first: usize, multipliers: &[(Id, f64)]) {
        for &(factor, by) in multipliers {
            for line in self.lines[first..].iter_mut().filter(|line| line.id() == factor) {
                line.value = ((f64::from(line.value) * by) as i16).into();
            }
        }
        if !multipliers.is_empty() {
            self.lines.retain(|line| line.value != 0);
        }
    }
}
