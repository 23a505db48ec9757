//! Lines of the sum that are written as data, over the vocabulary of facts.

use super::facts::{Count, Fact, Moment, Subject};
use super::why::Why;
use crate::text::Name;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddedLine {
    #[serde(default = "yes")]
    pub enabled: bool,
    pub value: i16,
    pub why: Why,
    /// The name of its row in the panel's table, if its own name will not do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// When it applies, for the help. Without it, the help lists the facts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    #[serde(default)]
    pub when: Vec<Fact>,
    #[serde(default)]
    pub unless: Vec<Fact>,
    /// Holds only this many cells from the threat, or nearer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<u8>,
    /// The value counts once for each of these, or for each `every` of them, up to `limit`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i16>,
    /// Holds from this event: for `turns`, or losing a point every `fade_turns`, or for good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fade_turns: Option<u8>,
}

fn yes() -> bool {
    true
}

impl AddedLine {
    /// What it adds to someone's sum, which is 0 if it does not apply.
    #[inline]
    pub fn value_for(&self, subject: &impl Subject) -> i32 {
        let in_range = || {
            self.within.is_none_or(|cells| subject.count(Count::CellsFromThreat) <= cells.into())
        };
        // Most lines wait on an event, which is the quickest thing to ask about.
        let since = match self.after.map(|moment| subject.turns_since(moment)) {
            None => None,
            Some(Some(since)) if self.turns.is_none_or(|turns| since < turns.into()) => Some(since),
            Some(_) => return 0,
        };
        if !self.enabled || !subject.fits(&self.when, &self.unless) || !in_range() {
            return 0;
        }
        let times = self
            .per
            .map_or(1, |count| subject.count(count) / u32::from(self.every.unwrap_or(1).max(1)));
        let value = stacked(self.value, times, self.limit.unwrap_or(i16::MAX));
        since
            .zip(self.fade_turns)
            .map_or(value, |(since, fade_turns)| faded(value, since, fade_turns))
    }

    /// The count beyond which it adds no more.
    pub fn count_at_limit(&self) -> u32 {
        let (limit, each) =
            (self.limit.unwrap_or(i16::MAX).unsigned_abs(), self.value.unsigned_abs());
        u32::from(limit.div_ceil(each.max(1))) * u32::from(self.every.unwrap_or(1).max(1))
    }

    /// When it applies, in the rules' own words.
    pub fn terms(&self) -> String {
        let listed = |facts: &[Fact]| {
            let names: Vec<String> =
                facts.iter().map(|&fact| Name::from(fact).to_string()).collect();
            Some(names.join(", ")).filter(|names| !names.is_empty())
        };
        let parts = [
            listed(&self.when).map(|facts| format!("when {facts}")),
            listed(&self.unless).map(|facts| format!("unless {facts}")),
            self.within.map(|cells| format!("within {cells} cells")),
            self.per.map(|count| match self.every {
                Some(every) => format!("per {every} {}", count.as_ref()),
                None => format!("per {}", count.as_ref()),
            }),
            self.after.map(|moment| format!("after {}", moment.as_ref())),
            self.turns.map(|turns| format!("for {turns} turns")),
            self.fade_turns.map(|turns| format!("fades a point every {turns} turns")),
        ];
        crate::text::spaced(parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
    }
}

pub fn stacked(each: i16, count: u32, limit: i16) -> i32 {
    let limit = i64::from(limit).abs();
    (i64::from(each) * i64::from(count)).clamp(-limit, limit) as i32
}

/// A point closer to nothing every `fade_turns`.
pub fn faded(value: i32, turns: u32, fade_turns: u8) -> i32 {
    let left = value.unsigned_abs().saturating_sub(turns / u32::from(fade_turns.max(1)));
    left as i32 * value.signum()
}
