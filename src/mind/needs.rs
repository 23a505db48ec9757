//! Needs that grow with time, which all work the same way.

use crate::rules::NeedRule;
use crate::text::Name;
use rand::{Rng, RngExt};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Needs(SmallVec<[(Name, Need); 4]>);

impl FromIterator<(Name, Need)> for Needs {
    fn from_iter<I: IntoIterator<Item = (Name, Need)>>(needs: I) -> Self {
        Self(needs.into_iter().collect())
    }
}

impl Needs {
    pub fn rolled(rules: &[(Name, NeedRule)], rng: &mut impl Rng) -> Self {
        rules.iter().map(|(name, rule)| (*name, Need::rolled(rule, rng))).collect()
    }

    /// One that it lacks never presses.
    pub fn get(&self, name: Name) -> Need {
        self.iter().find(|&(known, _)| known == name).map(|(_, need)| need).unwrap_or_default()
    }

    pub fn get_mut(&mut self, name: Name) -> Option<&mut Need> {
        self.0.iter_mut().find(|(known, _)| *known == name).map(|(_, need)| need)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Name, Need)> {
        self.0.iter().copied()
    }

    /// Starts a need afresh, with no sitting.
    pub fn ease(&mut self, name: Name, now: u32) {
        if let Some(need) = self.get_mut(name) {
            need.last = now.into();
        }
    }

    pub fn interrupt_all_but(&mut self, kept: Option<Name>) {
        for (_, need) in self.0.iter_mut().filter(|(name, _)| Some(*name) != kept) {
            need.turns_left = 0;
        }
    }
}
