//! Lives and promises, as version 3 of a save has them.

use crate::mind::PersonId;
use crate::text::Name;
use crate::world::{self, Lives, Promise, Word};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct Story {
    decks: BTreeMap<Name, Vec<Name>>,
    given: Vec<(PersonId, BTreeMap<Name, Name>)>,
    learned: BTreeSet<(PersonId, Name)>,
    /// To whom, for which hostage, and how it stands.
    promises: Vec<(PersonId, Option<PersonId>, Word)>,
}

impl From<&world::Story> for Story {
    fn from(story: &world::Story) -> Self {
        Self {
            decks: story.lives.decks.clone(),
            given: story.lives.given.clone().into_iter().collect(),
            learned: story.learned.clone(),
            promises: story.promises.iter().map(|one| (one.to, one.hostage, one.word)).collect(),
        }
    }
}

impl From<Story> for world::Story {
    fn from(Story { mut decks, given, learned, promises }: Story) -> Self {
        decks.retain(|_, deck| !deck.is_empty());
        let promise = |(to, hostage, word)| Promise { to, hostage, word };
        Self {
            lives: Arc::new(Lives { decks, given: given.into_iter().collect() }),
            learned,
            promises: promises.into_iter().map(promise).collect(),
        }
    }
}
