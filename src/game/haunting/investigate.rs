//! Finding out what a ghost is and who it was, and putting it to rest.

use super::Ghost;
use crate::game::{Event, Fact, Game};
use crate::ghost::{State, Tether};
use crate::grid::Pos;
use crate::mind::GhostId;
use crate::rules::Evidence;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

/// The instruments pick a ghost up from this far, through walls.
const INSTRUMENT_RANGE: i32 = 4;
const LAMP_RANGE: i32 = 1;
/// Turns near a ghost after which the EMF meter has its answer, even if it does nothing.
const TURNS_FOR_EMF: u8 = 14;
/// Turns in its company that the spirit box needs.
const TURNS_FOR_WHISPERS: u8 = 6;
const ANGRY_TURNS: u8 = 14;

/// What the player has learned about one ghost.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Case {
    /// Whether the player knows that there is a ghost at all.
    pub open: bool,
    /// For each kind of evidence: found, ruled out, or not yet tested.
    pub readings: [Option<bool>; 5],
    pub facts: Vec<Fact>,
    /// Where it last gave itself away.
    pub last_sign: Option<Pos>,
    turns_near: u8,
    turns_together: u8,
}

impl Game {
    /// A ghost does something at `at`, which opens its case if the player is near enough to notice.
    pub(super) fn give_sign(&mut self, who: GhostId, at: Pos) {
        if self.player.pos.steps_to(at) <= self.ghost_earshot() {
            let case = &mut self.ghost_mut(who).case;
            (case.open, case.last_sign) = (true, Some(at));
        }
    }

    pub fn has_noticed_a_ghost(&self) -> bool {
        self.ghosts.iter().any(|ghost| ghost.case.open)
    }

    /// What the EMF meter shows, from 0 to 5: how near the nearest ghost is.
    pub(in crate::game) fn emf_level(&self) -> u8 {
        let distances = self
            .ghosts
            .iter()
            .filter(|ghost| !ghost.at_rest)
            .map(|g| g.pos.steps_to(self.player.pos));
        distances.min().map_or(0, |distance| (5 - distance / 2).max(0) as u8)
    }

    pub(in crate::game) fn read_instruments(&mut self) {
        let here = self.player.pos;
        for who in (0..self.ghosts.len()).map(GhostId::nth) {
            let ghost = self.ghost(who);
            if ghost.at_rest {
                continue;
            }
            let (at, distance, in_lair) =
                (ghost.pos, ghost.pos.steps_to(here), self.is_in_lair(ghost, here));
            let near = distance <= INSTRUMENT_RANGE;
            let together = near && self.player_sees(at);
            let on_trace = ghost
                .traces
                .iter()
                .any(|&trace| trace.steps_to(here) <= LAMP_RANGE && self.player_sees(trace));
            let is_acting = ghost.machine.state().parent() == Some("interact");
            if (near || in_lair) && !ghost.case.open {
                self.ghost_mut(who).case.open = true;
                self.announce(Event::GhostFelt { who });
            }
            let case = &mut self.ghost_mut(who).case;
            case.last_sign =
                if near { Some(at) } else { case.last_sign.filter(|sign| sign.steps_to(here) > 1) };
            case.turns_near = case.turns_near.saturating_add(near.into());
            case.turns_together = case.turns_together.saturating_add(together.into());
            let tested = [
                (Evidence::Emf, near && is_acting || case.turns_near >= TURNS_FOR_EMF),
                (Evidence::Cold, in_lair || distance <= 1),
                (Evidence::Whispers, case.turns_together >= TURNS_FOR_WHISPERS),
                (Evidence::Prints, on_trace && case.open),
            ];
            for (evidence, _) in tested.into_iter().filter(|&(_, tested)| tested) {
                self.take_reading(who, evidence);
            }
            if in_lair {
                self.learn(who, Fact::Lair);
            }
            // With no keepsake left to find, the spirit box gets the story out of it.
            if self.ghost(who).keepsakes.is_empty() && together {
                [Fact::Life, Fact::Tether].into_iter().for_each(|fact| _ = self.learn(who, fact));
            }
        }
    }

    /// The camera's feed reaches the player anywhere. Only some types show on it as a figure.
    pub(super) fn film(&mut self, who: GhostId) {
        let shows = self.has_evidence(self.ghost(who), Evidence::Sls);
        let ghost = self.ghost_mut(who);
        let arrived = ghost.case.last_sign != Some(ghost.pos);
        (ghost.shown, ghost.case.open, ghost.case.last_sign) = (shows, true, Some(ghost.pos));
        if arrived {
            self.announce(Event::GhostAtCamera { who });
        }
        self.take_reading(who, Evidence::Sls);
    }

    fn has_evidence(&self, ghost: &Ghost, evidence: Evidence) -> bool {
        self.lore.0[ghost.kind].1.evidence.contains(&evidence)
    }

    fn take_reading(&mut self, who: GhostId, evidence: Evidence) {
        let found = self.has_evidence(self.ghost(who), evidence);
        if self.ghost_mut(who).case.readings[evidence as usize].replace(found).is_none() {
            self.announce(Event::Reading { who, evidence, found });
        }
    }

    /// Returns whether it was news.
    fn learn(&mut self, who: GhostId, fact: Fact) -> bool {
        let case = &mut self.ghost_mut(who).case;
        let is_news = !case.facts.contains(&fact);
        if is_news {
            case.open = true;
            case.facts.push(fact);
            self.announce(Event::Learned { who, fact });
        }
        is_news
    }

    /// The first keepsake tells the whole story. Any more each give a piece of evidence.
    pub(in crate::game) fn study_keepsake(&mut self, at: Pos) {
        let Some(ghost) = self.ghosts.iter_mut().find(|ghost| ghost.keepsakes.contains(&at)) else {
            return;
        };
        ghost.keepsakes.retain(|&pos| pos != at);
        let who = ghost.id;
        if !ghost.at_rest
            && ![Fact::Life, Fact::Tether, Fact::Lair]
                .map(|fact| self.learn(who, fact))
                .contains(&true)
        {
            self.give_evidence(who);
        }
    }

    /// A prisoner tells one new thing about the nearest ghost.
    pub(in crate::game) fn tell_of_ghost(&mut self, at: Pos) {
        let restless = self.ghosts.iter().filter(|ghost| !ghost.at_rest);
        let Some(who) =
            restless.min_by_key(|ghost| ghost.lair.distance_squared(at)).map(|ghost| ghost.id)
        else {
            return;
        };
        if ![Fact::Tether, Fact::Lair, Fact::Life].into_iter().any(|fact| self.learn(who, fact)) {
            self.give_evidence(who);
        }
    }

    fn give_evidence(&mut self, who: GhostId) {
        let untested =
            |&evidence: &Evidence| self.ghost(who).case.readings[evidence as usize].is_none();
        if let Some(evidence) = Evidence::iter().find(untested) {
            self.take_reading(who, evidence);
        }
    }

    pub(in crate::game) fn name_ghost(&mut self, who: GhostId, kind: &str, tether: Tether) {
        let evidence_of = |kind: usize| &self.lore.0[kind].1.evidence;
        let ghost = self.ghost(who);
        // Types that no evidence can tell apart are as good as each other.
        let right_type = self
            .lore
            .position(kind)
            .is_some_and(|named| evidence_of(named) == evidence_of(ghost.kind));
        let right = right_type && tether == ghost.life.tether;
        self.announce(Event::Named { who, right });
        if right {
            let reward = self.rules().haunting.clone();
            let ghost = self.ghost_mut(who);
            (ghost.at_rest, ghost.shown, ghost.case.last_sign) = (true, false, None);
            self.player.heal(reward.rest_heals);
            self.player.flashbangs =
                self.player.flashbangs.saturating_add(reward.rest_flashbangs.into());
            self.player.shaken = 0;
        } else {
            let ghost = self.ghost_mut(who);
            (ghost.angry, ghost.pos) = (ANGRY_TURNS, ghost.lair);
            self.force_ghost(who, State::Ability);
        }
    }
}
