//! From totals to a stance, over time.

use crate::rules::{Rules, Stance};
use serde::{Deserialize, Serialize};

/// A stance with a memory: it falls at once, and rises only by rallying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Nerve {
    pub(crate) stance: Stance,
    pub(crate) rallying: u8,
}

impl Nerve {
    /// The nerve of someone who has just come upon trouble with this total.
    pub fn new(rules: &Rules, total: i32) -> Self {
        Self { stance: rules.bands.stance(total), rallying: 0 }
    }

    /// The stance to act on.
    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// For how many turns running the total has been high enough to rise.
    pub fn rallying(&self) -> u32 {
        self.rallying.into()
    }

    /// Takes one turn's total, and returns the stance to act on.
    pub fn update(&mut self, rules: &Rules, total: i32) -> Stance {
        let bands = &rules.bands;
        let rule = &rules.rallying;
        if rule.turns == 0 || bands.stance(total) < self.stance {
            *self = Self::new(rules, total);
        } else {
            self.rally(rules, bands.stance(total.saturating_sub(rule.margin.into())));
        }
        self.stance
    }

    /// One with hands up takes heart only unwatched, and only enough to take up arms again.
    pub(crate) fn update_prisoner(&mut self, rules: &Rules, total: i32, watched: bool) {
        let band = rules.bands.stance(total);
        self.stance = Stance::Surrender;
        self.rally(rules, if band.resists() && !watched { band } else { Stance::Surrender });
    }

    fn rally(&mut self, rules: &Rules, toward: Stance) {
        self.rallying = if toward > self.stance { self.rallying.saturating_add(1) } else { 0 };
        if self.rallying >= rules.rallying.turns.max(1) {
            *self = Self { stance: toward, rallying: 0 };
        }
    }
}
