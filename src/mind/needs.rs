//! Needs that grow with time. Hunger, fatigue and company all work the same way.

use crate::rules::{NeedRule, NeedRules};
use rand::{Rng, RngExt};

/// Turns between rounds, for someone who patrols.
const ROUNDS: NeedRule = NeedRule { per_turn: 70, shortest: 1, longest: 1 };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Need {
    /// The turn it was last met, which can be before the game began.
    pub last: i64,
    /// How many turns that should last.
    pub size: u16,
    /// Turns left of the meal, sleep or chat under way.
    pub turns_left: u8,
}

impl Need {
    pub fn new(last: i64, size: u16) -> Self {
        Self { last, size, turns_left: 0 }
    }

    /// Somewhere short of pressing, so that a building does not all go to dinner at once.
    pub fn rolled(rule: &NeedRule, rng: &mut impl Rng) -> Self {
        let size =
            u16::from(rule.per_turn) * u16::from(rng.random_range(rule.shortest..=rule.longest));
        Self::new(-i64::from(rng.random_range(0..=size - size / 4)), size)
    }

    /// `(now - last time) / size of last time`, as a percentage. With no size, there is no such need.
    pub fn percent(self, now: u32) -> i32 {
        if self.size == 0 {
            return 0;
        }
        let elapsed = i64::from(now).saturating_sub(self.last).clamp(0, 1 << 20);
        (elapsed * 100 / i64::from(self.size)) as i32
    }

    pub fn is_under_way(self) -> bool {
        self.turns_left > 0
    }

    /// Spends a turn on it. A sitting that is cut short stays small, so the need returns sooner.
    pub fn satisfy(&mut self, now: u32, rule: &NeedRule, rng: &mut impl Rng) {
        if !self.is_under_way() {
            self.size = 0;
            self.turns_left = rng.random_range(rule.shortest..=rule.longest);
        }
        self.last = now.into();
        self.size = self.size.saturating_add(rule.per_turn.into());
        self.turns_left -= 1;
    }

    pub fn interrupt(&mut self) {
        self.turns_left = 0;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    pub hunger: Need,
    pub fatigue: Need,
    pub company: Need,
    /// Met by walking a round.
    pub exercise: Need,
}

impl Needs {
    pub fn rolled(rules: &NeedRules, rng: &mut impl Rng) -> Self {
        Self {
            hunger: Need::rolled(&rules.hunger, rng),
            fatigue: Need::rolled(&rules.fatigue, rng),
            company: Need::rolled(&rules.company, rng),
            exercise: Need::rolled(&ROUNDS, rng),
        }
    }
}
