//! Everyone's life, what the player has learned of it, and what the player has promised.

use super::{Person, World};
use crate::mind::PersonId;
use crate::rules::Rules;
use crate::text::Name;
use rand::Rng;
use rand::seq::SliceRandom;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The words for each part of a life.
pub type Life = BTreeMap<Name, Name>;

/// A life follows from a person's number, so a latecomer has one too, and a crowd costs nothing.
#[derive(Clone, Debug, Default)]
pub struct Lives {
    /// For each part, its words in the order that they are dealt.
    pub decks: BTreeMap<Name, Vec<Name>>,
    /// What a map has fixed.
    pub given: BTreeMap<PersonId, Life>,
}

impl Lives {
    pub fn dealt(rules: &Rules, given: BTreeMap<PersonId, Life>, rng: &mut impl Rng) -> Self {
        let taken: BTreeSet<Name> =
            given.values().flat_map(|life| life.values().copied()).collect();
        let mut decks = BTreeMap::new();
        for &part in rules.lives.keys() {
            // An entry that draws on another list would come out differently each time.
            let list = rules.words.get(part.as_str()).into_iter().flatten();
            let plain = list.filter(|words| !words.contains('{')).map(|words| Name::new(words));
            let mut deck = Vec::from_iter(BTreeSet::from_iter(plain).difference(&taken).copied());
            deck.shuffle(rng);
            decks.extend((!deck.is_empty()).then_some((part, deck)));
        }
        Self { decks, given }
    }

    /// When a deck runs out, each part starts it again at a different place, so whole lives still differ.
    pub fn part(&self, who: PersonId, part: Name) -> Option<Name> {
        let index = who.npc()?.index();
        if let Some(&words) = self.given.get(&who).and_then(|life| life.get(&part)) {
            return Some(words);
        }
        let (nth, (_, deck)) =
            self.decks.iter().enumerate().find(|(_, (name, _))| **name == part)?;
        Some(deck[(index + index / deck.len() * nth) % deck.len()])
    }

    pub fn of(&self, who: PersonId) -> Life {
        let parts = self.decks.keys().chain(self.given.get(&who).into_iter().flat_map(Life::keys));
        parts.filter_map(|&part| Some((part, self.part(who, part)?))).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Word {
    /// They have yet to take it.
    Offered,
    /// They have put the gun down on the strength of it.
    Given,
    Kept,
    Broken,
    /// It was not taken, or someone else stopped them.
    Void,
}

/// To let someone walk free.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Promise {
    pub to: PersonId,
    /// Whom they had a gun on when it was made.
    pub hostage: Option<PersonId>,
    pub word: Word,
}

#[derive(Clone, Debug, Default)]
pub struct Story {
    pub lives: Arc<Lives>,
    /// The parts of each life that the player knows.
    pub learned: BTreeSet<(PersonId, Name)>,
    pub promises: Vec<Promise>,
}

impl Story {
    pub fn known_of(&self, who: PersonId) -> impl Iterator<Item = (Name, Name)> {
        let onward = self.learned.range((who, Name::new(""))..);
        let parts = onward.take_while(move |(about, _)| *about == who);
        parts.filter_map(move |&(_, part)| Some((part, self.lives.part(who, part)?)))
    }

    /// Those of whose life anything is known.
    pub fn people_known(&self) -> impl Iterator<Item = PersonId> + use<> {
        BTreeSet::from_iter(self.learned.iter().map(|&(who, _)| who)).into_iter()
    }

    pub fn has_promised(&self, who: PersonId) -> bool {
        self.promises.iter().any(|promise| promise.to == who && promise.word == Word::Given)
    }

    pub fn promises_broken(&self) -> u32 {
        self.promises.iter().filter(|promise| promise.word == Word::Broken).count() as u32
    }

    pub(super) fn people(&self) -> impl Iterator<Item = PersonId> {
        let promised = self.promises.iter().flat_map(|one| [Some(one.to), one.hostage]).flatten();
        self.people_known().chain(promised)
    }
}

impl World {
    pub fn story_mut(&mut self) -> &mut Story {
        Arc::make_mut(&mut self.story)
    }

    /// Returns whether it was news.
    pub fn learn_of(&mut self, who: PersonId, part: Name) -> bool {
        !self.story.learned.contains(&(who, part)) && self.story_mut().learned.insert((who, part))
    }

    pub fn is_wanted(&self, person: &Person) -> bool {
        let mut objectives = self.mission.objectives.iter();
        self.is_enemy(person) && objectives.any(|objective| objective.people.contains(&person.id))
    }

    /// Orders people by how much hangs on them, the least first.
    pub fn importance(&self, person: &Person) -> impl Ord + use<> {
        let mut objectives = self.mission.objectives.iter();
        let has_a_duty = objectives.any(|objective| objective.keeper() == Some(person.id));
        (self.is_wanted(person), has_a_duty, person.identity.leads, person.identity.fortitude)
    }
}
