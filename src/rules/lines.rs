//! The lines of the sum, which are written over the vocabulary of facts.

use super::facts::{Condition, Measure, Moment};
use super::morale::{Factor, Stance};
use super::questions::{Count, Fact, Mark, Subject};
use super::why::Why;
use crate::text::Name;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LineRule {
    /// The table's name, which is put in once it has been read.
    #[serde(skip, default = "unnamed")]
    pub factor: Factor,
    #[serde(default = "super::yes")]
    pub enabled: bool,
    pub value: i16,
    pub why: Why,
    /// The name of its row in the panel's table, if its own name will not do.
    pub label: Option<String>,
    /// When it applies, for the help. Without it, the help lists the facts.
    pub about: Option<String>,
    #[serde(default)]
    pub when: Vec<Fact>,
    #[serde(default)]
    pub unless: Vec<Fact>,
    /// What it comes to if those facts do not fit.
    #[serde(rename = "else")]
    pub second: Option<Case>,
    /// Holds only this many cells from the threat, or nearer.
    pub within: Option<u8>,
    /// The value counts once for each of these, or for each `every` of them, up to `limit`.
    pub per: Option<Count>,
    pub every: Option<u8>,
    pub limit: Option<i16>,
    /// Holds from this event: for `turns`, or losing a point every `fade_turns`, or for good.
    pub after: Option<Mark>,
    pub turns: Option<u16>,
    pub fade_turns: Option<u8>,
    pub dulls: Option<Dulling>,
    /// It is judged last, and only if the other lines leave the total short of this stance.
    pub below: Option<Stance>,
}

/// A value comes `by` this much closer to nothing for each of a count, but never reaches it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dulling {
    pub per: Count,
    by: u8,
}

impl Dulling {
    fn of(self, value: i16, subject: &impl Subject) -> i16 {
        let lost = subject.count(self.per).max(0).saturating_mul(self.by.into());
        (i32::from(value).abs() - lost).clamp(1, i16::MAX.into()) as i16 * value.signum()
    }
}

fn unnamed() -> Factor {
    Factor::Held
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub value: i16,
    pub why: Why,
    pub label: Option<String>,
    #[serde(default)]
    pub when: Vec<Fact>,
    #[serde(default)]
    pub unless: Vec<Fact>,
}

/// What a line is about, as its facts show. It tells whom a fall can be traced to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Friend,
    Crew,
    Leader,
    Fallen,
    Broken,
    Demand,
    Cover,
    Ghost,
}

impl LineRule {
    /// Those that are switched on, with any that hangs on the rest's total after the rest.
    pub fn in_order_of_judging(lines: &[Self]) -> Vec<Self> {
        let enabled = lines.iter().filter(|line| line.enabled).cloned();
        let (mut first, last): (Vec<_>, Vec<_>) = enabled.partition(|line| line.below.is_none());
        first.extend(last);
        first
    }

    /// The line for someone of whom just these `is_` facts hold, if it can ever apply to them.
    pub fn for_one_who_is(&self, facts: &[Name]) -> Option<Self> {
        let is_own = |fact: &Fact| matches!(fact, Fact::Is(name) if facts.contains(name));
        let is_anothers = |fact: &Fact| matches!(fact, Fact::Is(_)) && !is_own(fact);
        let can_fit = |when: &[Fact], unless: &[Fact]| {
            !when.iter().any(is_anothers) && !unless.iter().any(is_own)
        };
        let mut line = self.clone();
        line.second.take_if(|case| !can_fit(&case.when, &case.unless));
        if line.second.is_none() && !can_fit(&line.when, &line.unless) {
            return None;
        }
        Some(line)
    }

    /// What it adds to someone's sum and why, if it applies.
    #[inline]
    pub fn case_for(&self, subject: &impl Subject) -> Option<(i32, Why)> {
        // Most lines wait on an event, which is the quickest thing to ask about.
        let since = match self.after {
            Some(mark) => subject.turns_since(mark)?,
            None => 0,
        };
        if self.turns.is_some_and(|turns| since >= turns.into()) && self.after.is_some() {
            return None;
        }
        let count = self.per.map_or(1, |count| subject.count(count));
        if count == 0 {
            return None;
        }
        let (value, why) = if subject.fits(&self.when, &self.unless) {
            (self.value, self.why)
        } else {
            let case =
                self.second.as_ref().filter(|case| subject.fits(&case.when, &case.unless))?;
            (case.value, case.why)
        };
        if self.within.is_some_and(|cells| subject.measure(Measure::CellsFromThreat) > cells.into())
        {
            return None;
        }
        let value = self.dulls.map_or(value, |dulling| dulling.of(value, subject));
        Some((self.worth(value, count, since), why))
    }

    /// A value for each of a count, up to the limit, and a point closer to nothing every `fade_turns`.
    pub fn worth(&self, value: i16, count: i32, since: u32) -> i32 {
        let times = count / i32::from(self.every.unwrap_or(1).max(1));
        let limit = i64::from(self.limit.unwrap_or(i16::MAX)).abs();
        let stacked = (i64::from(value) * i64::from(times)).clamp(-limit, limit) as i32;
        let faded = self.fade_turns.map_or(0, |turns| since / u32::from(turns.max(1)));
        stacked.unsigned_abs().saturating_sub(faded) as i32 * stacked.signum()
    }

    /// The count beyond which it adds no more.
    pub fn count_at_limit(&self) -> u32 {
        let limit = self.limit.unwrap_or(i16::MAX).unsigned_abs();
        let each = self.value.unsigned_abs().max(1);
        u32::from(limit.div_ceil(each)) * u32::from(self.every.unwrap_or(1).max(1))
    }

    pub fn origin(&self) -> Option<Origin> {
        let of_fact = |fact: &Fact| match fact {
            Fact::Holds(Condition::WithFriend) => Some(Origin::Friend),
            Fact::Holds(Condition::Crewed) => Some(Origin::Crew),
            Fact::Holds(Condition::SeesLeader | Condition::LeaderDead | Condition::LostLeader) => {
                Some(Origin::Leader)
            }
            Fact::Holds(Condition::SeesRout) => Some(Origin::Broken),
            Fact::Holds(Condition::Challenged | Condition::HeldUp) => Some(Origin::Demand),
            Fact::Holds(Condition::InCover) => Some(Origin::Cover),
            _ => None,
        };
        match (self.after, self.per) {
            (Some(Mark::Known(Moment::SawFall)), _) => Some(Origin::Fallen),
            (Some(Mark::Known(Moment::SawGhost)), _) => Some(Origin::Ghost),
            (_, Some(Count::Of(Measure::BrokenInSight))) => Some(Origin::Broken),
            _ => self.when.iter().find_map(of_fact),
        }
    }

    /// Whether a demand is all that it takes, from near or from far.
    pub fn follows_from_demand(&self, at_gunpoint: bool) -> bool {
        let is_met = |fact: &Fact| match fact {
            Fact::Holds(Condition::Challenged) => true,
            Fact::Holds(Condition::HeldUp) => at_gunpoint,
            _ => false,
        };
        !self.when.is_empty() && self.when.iter().all(is_met) && self.unless.is_empty()
    }

    /// When it applies, in the rules' own words.
    pub fn terms(&self) -> String {
        let listed = |word: &str, facts: &[Fact]| {
            let names: Vec<String> = facts.iter().map(Fact::to_string).collect();
            (!names.is_empty()).then(|| format!("{word} {}", names.join(", ")))
        };
        let parts = [
            listed("when", &self.when),
            listed("unless", &self.unless),
            self.within.map(|cells| format!("within {cells} cells")),
            self.per.map(|count| match self.every {
                Some(every) => format!("per {every} {count}"),
                None => format!("per {count}"),
            }),
            self.after.map(|mark| format!("after {}", Name::from(mark))),
            self.turns.map(|turns| format!("for {turns} turns")),
            self.fade_turns.map(|turns| format!("fades a point every {turns} turns")),
        ];
        crate::text::spaced(parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
    }
}
