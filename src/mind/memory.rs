//! "X did this to me", where X is anyone at all.

use super::{Actor, PersonId};
use crate::rules::Deed;
use crate::text::Name;

/// The oldest is forgotten to make room past this many.
const CAPACITY: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Memory {
    pub who: Actor,
    pub deed: Name,
    pub turn: u32,
    pub weight: u8,
    /// Whom it was done to, if not to the one who remembers.
    pub to: Option<PersonId>,
    pub told_by: Option<PersonId>,
    /// It was seen, and has yet to be told to anyone.
    pub is_news: bool,
    /// From the deed's group: the turns over which it fades, or none if it is a kindness.
    fades_over: Option<u16>,
    insults: bool,
    is_answerable: bool,
}

impl Memory {
    /// A deed at the weight that the rules give it.
    pub fn of(who: Actor, deed: &Deed, turn: u32) -> Self {
        let group = &deed.taken;
        Self {
            who,
            deed: deed.name,
            turn,
            weight: deed.weight,
            to: None,
            told_by: None,
            is_news: false,
            fades_over: (!group.goodwill).then_some(group.forget_turns),
            insults: group.insults,
            is_answerable: !group.goodwill && !group.answered_with.is_empty(),
        }
    }

    pub fn weighing(self, weight: u8) -> Self {
        Self { weight, ..self }
    }

    /// As an onlooker has it, who is not so stung as to walk up to a foe.
    pub fn seen_done_to(self, victim: PersonId, percent: u8) -> Self {
        let weight = (u16::from(self.weight) * u16::from(percent) / 100).min(255) as u8;
        Self { weight, to: Some(victim), is_news: true, insults: false, ..self }
    }

    pub fn heard_from(self, teller: PersonId) -> Self {
        Self { told_by: Some(teller), is_news: false, ..self }
    }

    /// What it counts against the doer now. Wrongs fade, and kindness does not.
    pub fn grudge(self, now: u32) -> i32 {
        let Some(span) = self.fades_over.map(|turns| u32::from(turns.max(1))) else {
            return -i32::from(self.weight);
        };
        let left = span.saturating_sub(now.saturating_sub(self.turn));
        (u32::from(self.weight) * left / span) as i32
    }
}

#[derive(Clone, Debug, Default, Hash)]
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

    pub fn knows_of(&self, memory: Memory) -> bool {
        self.0.iter().any(|old| (old.who, old.deed) == (memory.who, memory.deed))
    }

    /// What was done to another never takes the place of what was done to oneself.
    pub fn hear_of(&mut self, memory: Memory) {
        let is_own = |old: &Memory| (old.who, old.deed, old.to) == (memory.who, memory.deed, None);
        if !self.0.iter().any(is_own) {
            self.remember(memory);
        }
    }

    /// The latest thing that it saw done to another with its own eyes.
    pub fn last_seen(&self) -> Option<Memory> {
        self.0.iter().rev().find(|memory| memory.to.is_some() && memory.told_by.is_none()).copied()
    }

    pub fn untold(&self, now: u32) -> Option<Memory> {
        self.last_seen().filter(|memory| memory.is_news && memory.grudge(now) != 0)
    }

    pub fn mark_told(&mut self, told: Memory) {
        self.0
            .iter_mut()
            .filter(|memory| **memory == told)
            .for_each(|memory| memory.is_news = false);
    }

    /// Above 0 for an enemy, and below for a friend.
    pub fn grudge_against(&self, who: Actor, now: u32) -> i32 {
        self.0.iter().filter(|memory| memory.who == who).map(|memory| memory.grudge(now)).sum()
    }

    /// Whether any of it is the kind of wrong that is answered face to face.
    pub fn is_insulted_by(&self, who: Actor) -> bool {
        self.0.iter().any(|memory| memory.who == who && memory.insults)
    }

    /// The heaviest of the wrongs by someone that call for an answer.
    pub fn worst_wrong_by(&self, who: Actor, now: u32) -> Option<Memory> {
        let wrongs = self.0.iter().filter(|memory| memory.who == who && memory.is_answerable);
        wrongs.copied().max_by_key(|memory| memory.grudge(now))
    }

    /// The worst grudge against anyone who is `within_reach`.
    pub fn worst_grudge(
        &self,
        now: u32,
        within_reach: impl Fn(Actor) -> bool,
    ) -> Option<(Actor, i32)> {
        let grudges = self
            .0
            .iter()
            .filter(|memory| memory.is_answerable)
            .map(|memory| (memory.who, self.grudge_against(memory.who, now)));
        grudges
            .filter(|&(who, grudge)| grudge > 0 && within_reach(who))
            .max_by_key(|&(_, grudge)| grudge)
    }

    /// An answered wrong is over. Returns the memories that go.
    pub fn settle(&mut self, who: Actor) -> Vec<Memory> {
        self.0.extract_if(.., |memory| memory.who == who && memory.fades_over.is_some()).collect()
    }
}
