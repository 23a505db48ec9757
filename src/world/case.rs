//! What the player has found out about one ghost.

use super::Ghost;
use crate::ghost::{Scrap, Tether};
use crate::grid::{Layout, Pos};
use crate::rules::{Evidence, Haunting, Site};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const SIGNS_KEPT: usize = 4;

/// Something to be learned about a ghost other than by instruments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Clue {
    Life,
    /// What holds it, told outright. Only saves and recordings of version 1 have this.
    Tether,
    Lair,
    /// It has been seen or heard to use its type's ability.
    Habit,
}

#[derive(Clone, Debug, Default)]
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

impl Ghost {
    /// What might hold it, for all the player knows.
    pub fn possible_tethers(&self) -> Vec<Tether> {
        let is_open = |tether: &Tether| match self.case.knows(Clue::Tether) {
            true => *tether == self.life.tether,
            false => !self.case.scraps.iter().any(|scrap| scrap.rules_out.contains(tether)),
        };
        Tether::ALL.into_iter().filter(is_open).collect()
    }

    /// Whether an instrument could tell the player anything new. The box also gives scraps.
    pub fn is_worth_reading(&self, evidence: Evidence) -> bool {
        !self.case.readings.contains_key(&evidence)
            || evidence == Evidence::Whispers && self.possible_tethers().len() > 1
    }

    /// Whether a reading from this cell, on this turn, is taken in the right place.
    pub fn is_readable(
        &self,
        rules: &Haunting,
        layout: &Layout,
        site: Site,
        (here, turn): (Pos, u32),
    ) -> bool {
        match site {
            Site::AsItActs => self.case.last_act.is_some_and(|(at, then)| {
                at.steps_to(here) <= rules.reading_range.into()
                    && turn.saturating_sub(then) <= rules.reading_turns.into()
            }),
            Site::InItsRoom => self.is_lair(layout, here),
            Site::WhereItTouched => self.case.signs.iter().any(|sign| sign.steps_to(here) <= 1),
        }
    }
}
