//! What the player has found out about one ghost.

use super::{Ghost, World};
use crate::ghost::{Scrap, Tether};
use crate::grid::Pos;
use crate::mind::PersonId;
use crate::rules::{Evidence, Haunting, Site};
use crate::text::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const SIGNS_KEPT: usize = 4;

/// Something to be learned about a ghost other than by instruments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Clue {
    Life,
    /// What holds it, told outright. Only saves and recordings of version 1 have this.
    Tether,
    Lair,
    /// It has been seen or heard to use its type's ability.
    Habit,
    /// One part of the life of whomever it is tied to.
    Trail,
    /// Their name.
    Person,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Case {
    /// Whether the player knows that there is a ghost at all.
    pub open: bool,
    /// Whether each kind that has been tested was found.
    pub readings: BTreeMap<Evidence, bool>,
    pub facts: Vec<Clue>,
    pub scraps: Vec<Scrap>,
    /// Where the player has lately noticed it touch things, the latest last.
    pub signs: Vec<Pos>,
    /// Where and on what turn the player last noticed it act.
    pub last_act: Option<(Pos, u32)>,
    /// Whether it has been called, rightly or not.
    pub called: bool,
    /// Whether its name has been said to someone's face, rightly or not.
    pub has_accused: bool,
}

impl Case {
    pub fn note_touch(&mut self, at: Pos) {
        self.open = true;
        self.signs.retain(|&sign| sign != at);
        self.signs.push(at);
        self.signs.drain(..self.signs.len().saturating_sub(SIGNS_KEPT));
    }

    pub fn knows(&self, fact: Clue) -> bool {
        self.facts.contains(&fact)
    }
}

impl World {
    /// The part of a life by which a ghost's scraps point to someone, once the player has it.
    pub fn trail_of(&self, ghost: &Ghost) -> Option<(Name, Name)> {
        if !ghost.case.knows(Clue::Trail) {
            return None;
        }
        let tied = ghost.tied_to?;
        let lives = &self.story.lives;
        let &part = lives.decks.keys().cycle().nth(ghost.life.name.len())?;
        Some((part, lives.part(tied, part)?))
    }

    /// Whom it is tied to, if the player has been told or can work it out.
    pub fn known_tie(&self, ghost: &Ghost) -> Option<PersonId> {
        let fits_trail = |tied: PersonId| {
            self.trail_of(ghost).is_some_and(|(part, _)| self.story.learned.contains(&(tied, part)))
        };
        ghost.tied_to.filter(|&tied| ghost.case.knows(Clue::Person) || fits_trail(tied))
    }
}

impl Ghost {
    /// What might hold it, for all the player knows.
    pub fn possible_tethers(&self) -> Vec<Tether> {
        let is_open = |tether: &Tether| match self.case.knows(Clue::Tether) {
            true => *tether == self.life.tether,
            false => !self.case.scraps.iter().any(|scrap| scrap.rules_out.contains(tether)),
        };
        Tether::ALL.into_iter().filter(is_open).collect()
    }

    /// Whether an instrument could tell the player anything new. One also gives scraps.
    pub fn is_worth_reading(&self, rules: &Haunting, evidence: Evidence) -> bool {
        !self.case.readings.contains_key(&evidence)
            || evidence == self.life.medium(rules).0 && self.possible_tethers().len() > 1
    }

    /// Whether a reading on this turn is taken in the right place. Once the fighting is over, any is.
    pub fn is_readable(&self, rules: &Haunting, world: &World, site: Site, turn: u32) -> bool {
        let layout = world.map.layout();
        let here = world.player().pos();
        match site {
            _ if world.is_all_clear() => true,
            Site::AsItActs => self.case.last_act.is_some_and(|(at, then)| {
                at.steps_to(here) <= rules.reading_range.into()
                    && turn.saturating_sub(then) <= rules.reading_turns.into()
            }),
            Site::InItsRoom => self.is_lair(layout, here),
            Site::WhereItTouched => self.case.signs.iter().any(|sign| sign.steps_to(here) <= 1),
        }
    }
}
