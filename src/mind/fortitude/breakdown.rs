//! A sum of morale, and the reasons for its lines.

use crate::rules::{Bands, Factor, Stance, Why};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// One named part of a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// The rule it comes from.
    pub factor: Factor,
    /// What it adds. Never 0.
    pub value: i32,
    pub(crate) why: Why,
}

impl Line {
    /// The name of its rule.
    pub fn name(&self) -> &'static str {
        self.factor.name()
    }

    /// Its reason in words.
    pub fn why(&self) -> String {
        self.why.unnamed()
    }
}

/// A total and everything that went into it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
        self.line(factor).map_or(0, |line| line.value)
    }

    /// The total but for what holds the stance, which is what the next blow has to work on.
    pub(crate) fn free_total(&self) -> i32 {
        self.total().saturating_sub(self.value(Factor::Held))
    }

    /// The lines that bear on the stance, rather than follow from it.
    pub(crate) fn causes(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.factor != Factor::Held)
    }

    /// Brings the total into a stance's band, with a line that says what holds it there.
    pub(crate) fn hold(&mut self, bands: &Bands, stance: Stance, why: impl FnOnce() -> Why) {
        self.lines.retain(|line| line.factor != Factor::Held);
        let total = self.total();
        let gap = bands.nearest_in(stance, total).saturating_sub(total);
        if gap != 0 {
            self.add(Factor::Held, gap, why());
        }
    }

    pub(crate) fn line(&self, factor: Factor) -> Option<&Line> {
        self.lines.iter().find(|line| line.factor == factor)
    }

    pub(crate) fn of_start(start: i32) -> Self {
        Self { start, lines: SmallVec::new() }
    }

    pub(crate) fn restart(&mut self, start: i32) {
        self.start = start;
    }

    pub(crate) fn add(&mut self, factor: Factor, value: impl Into<i32>, why: Why) {
        let value = value.into();
        if value != 0 {
            self.lines.push(Line { factor, value, why });
        }
    }
}
