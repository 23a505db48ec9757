//! "X did this to me", where X is anyone at all.

use super::Actor;
use crate::rules::Deeds;
use serde::{Deserialize, Serialize};
use strum::AsRefStr;

/// The oldest is forgotten to make room past this many.
const CAPACITY: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, AsRefStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Deed {
    Strike,
    Swear,
    Spit,
    Threaten,
    Bandage,
    ShareAmmo,
    ShareFood,
    /// Killed a friend.
    Kill,
    /// Shot at, hit or not.
    Shoot,
    Wound,
    Wrestle,
    Steady,
}

/// Reactions are written once for each group, not once for each deed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Offend,
    Threaten,
    Help,
    Kill,
}

impl Deed {
    pub fn group(self) -> Group {
        match self {
            Self::Strike | Self::Swear | Self::Spit => Group::Offend,
            Self::Threaten | Self::Shoot | Self::Wound | Self::Wrestle => Group::Threaten,
            Self::Bandage | Self::ShareAmmo | Self::ShareFood | Self::Steady => Group::Help,
            Self::Kill => Group::Kill,
        }
    }

    pub fn weight(self, rules: &Deeds) -> u8 {
        match self {
            Self::Strike => rules.strike,
            Self::Swear => rules.swear,
            Self::Spit => rules.spit,
            Self::Threaten => rules.threaten,
            Self::Kill => rules.kill,
            Self::Shoot => rules.shoot,
            Self::Wound => rules.wound,
            Self::Wrestle => rules.wrestle,
            Self::Bandage | Self::ShareAmmo | Self::ShareFood | Self::Steady => rules.help,
        }
    }

    /// The offence that pays back a grudge of this size.
    pub fn answering(grudge: i32, rules: &Deeds) -> Self {
        let deserved = |deed: &Self| grudge * 4 >= i32::from(deed.weight(rules)) * 3;
        [Self::Strike, Self::Spit].into_iter().find(deserved).unwrap_or(Self::Swear)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    pub who: Actor,
    pub deed: Deed,
    pub turn: u32,
    pub weight: u8,
}

impl Memory {
    /// A deed at the weight that the rules give it.
    pub fn of(who: Actor, deed: Deed, turn: u32, rules: &Deeds) -> Self {
        Self { who, deed, turn, weight: deed.weight(rules) }
    }

    /// What it counts against the doer now. Wrongs fade, and kindness does not.
    pub fn grudge(self, now: u32, rules: &Deeds) -> i32 {
        let span = u32::from(rules.forget_turns.max(1));
        let left = span.saturating_sub(now.saturating_sub(self.turn));
        match self.deed.group() {
            Group::Help => -i32::from(self.weight),
            Group::Offend | Group::Threaten | Group::Kill => {
                (u32::from(self.weight) * left / span) as i32
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Memories(Vec<Memory>);

impl Memories {
    pub fn all(&self) -> &[Memory] {
        &self.0
    }

    /// A deed done again is remembered afresh, not twice.
    pub fn remember(&mut self, memory: Memory) {
        self.0.retain(|old| (old.who, old.deed) != (memory.who, memory.deed));
        if self.0.len() >= CAPACITY {
            self.0.remove(0);
        }
        self.0.push(memory);
    }

    /// Above 0 for an enemy, and below for a friend.
    pub fn grudge_against(&self, who: Actor, now: u32, rules: &Deeds) -> i32 {
        self.0
            .iter()
            .filter(|memory| memory.who == who)
            .map(|memory| memory.grudge(now, rules))
            .sum()
    }

    /// Whether any of it is the kind of wrong that is answered face to face.
    pub fn is_insulted_by(&self, who: Actor) -> bool {
        let insults = |memory: &Memory| matches!(memory.deed.group(), Group::Offend | Group::Kill);
        self.0.iter().any(|memory| memory.who == who && insults(memory))
    }

    /// The worst grudge against anyone who is `within_reach`.
    pub fn worst_grudge(
        &self,
        now: u32,
        rules: &Deeds,
        within_reach: impl Fn(Actor) -> bool,
    ) -> Option<(Actor, i32)> {
        let grudges =
            self.0.iter().map(|memory| (memory.who, self.grudge_against(memory.who, now, rules)));
        grudges
            .filter(|&(who, grudge)| grudge > 0 && within_reach(who))
            .max_by_key(|&(_, grudge)| grudge)
    }

    /// An answered wrong is over. Returns the memories that go.
    pub fn settle(&mut self, who: Actor) -> Vec<Memory> {
        self.0
            .extract_if(.., |memory| memory.who == who && memory.deed.group() != Group::Help)
            .collect()
    }
}
