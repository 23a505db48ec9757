//! What a person knows, feels and means to do, and the trace that explains it.

use super::awareness::Awareness;
use super::clocks::{Moments, Tallies, Timer, Timers};
use super::morale::{Assessment, StanceChange};
use super::regard::Reputations;
use super::route::Route;
use crate::grid::Pos;
use crate::mind::deliberation::Deliberation;
use crate::mind::fortitude::Nerve;
use crate::mind::memory::{Memories, Memory};
use crate::mind::needs::Needs;
use crate::mind::{Actor, GhostId, PersonId};
use crate::rules::{Cue, Moment, Occasion};
use crate::text::Name;
use smallvec::SmallVec;
use std::sync::Arc;

/// Turns of morale kept for the overlay's plot.
const HISTORY: usize = 32;

#[derive(Clone, Debug, Hash)]
pub struct Mind {
    pub awareness: Awareness,
    /// Whether its stance governed it at the last assessment.
    pub alert: bool,
    pub morale: Assessment,
    pub nerve: Nerve,
    pub timers: Timers,
    pub moments: Moments,
    pub tallies: Tallies,
    /// The total at which it last refused to surrender.
    pub refused_at: Option<i32>,
    /// Who last told it to.
    pub challenger: Option<PersonId>,
    pub shocks: u8,
    /// How often each ghost has frightened it, the latest ghost last.
    pub frights: SmallVec<[(GhostId, u8); 1]>,
    /// Its first leader is dead, which joining another squad does not undo.
    pub mourns_leader: bool,
    pub reputations: Reputations,
    pub needs: Needs,
    pub memories: Memories,
    /// The name of what it last did.
    pub action: Option<Name>,
    pub flight: Flight,
    pub route: Route,
    /// The end of the round or search under way.
    pub errand: Option<Pos>,
    /// What it has in mind to say this turn, and about whom.
    pub cue: Option<(Cue, Option<PersonId>)>,
}

/// How far along a runner is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flight {
    AtHome,
    /// On the way to the building of its new squad.
    Joining(Pos),
    /// Has had its one chance to join another building.
    Spent,
}

/// Explains a mind, and never feeds a decision.
#[derive(Clone, Debug)]
pub struct Trace {
    pub decision: Option<Arc<Deliberation>>,
    /// Whom the decision was aimed at.
    pub target: Option<Actor>,
    /// The wrongs that it answered this turn, and so no longer holds.
    pub settled: Vec<Memory>,
    pub last_change: Option<Arc<StanceChange>>,
    /// Totals, each at its turn modulo the length.
    totals: [i8; HISTORY],
}

impl Mind {
    /// Keeps the more urgent of two things to say.
    pub fn prompt(&mut self, cue: impl Into<Cue>, about: Option<PersonId>) {
        if self.cue.is_none_or(|(waiting, _)| !waiting.is_urgent) {
            self.cue = Some((cue.into(), about));
        }
    }

    /// A fright that follows straight on another by the same ghost is part of it.
    pub fn take_fright(&mut self, ghost: GhostId, turn: u32) {
        let place = self.frights.iter().position(|&(known, _)| known == ghost);
        let earlier = place.map_or(0, |place| self.frights.remove(place).1);
        let is_new = earlier == 0 || self.moments.is_older_than(Moment::SawGhost, 1, turn);
        self.frights.push((ghost, earlier.saturating_add(is_new.into())));
        self.moments.mark(Moment::SawGhost, turn);
    }

    pub fn stand_down(&mut self, turn: u32) {
        self.moments.mark(Moment::StoodDown, turn);
        self.refused_at = None;
        self.errand = None;
        self.prompt(Occasion::StandDown, None);
    }

    pub(super) fn has_timers(&self) -> bool {
        self.timers.running().next().is_some() || self.awareness.fright.is_some()
    }

    pub(super) fn run_timers(&mut self) {
        self.timers.tick();
        if self.timers.left(Timer::Frightened) == 0 {
            self.awareness.fright = None;
        }
    }
}

impl Trace {
    /// A trace in which the total has always been this.
    pub fn new(total: i32) -> Self {
        Self {
            decision: None,
            target: None,
            settled: Vec::new(),
            last_change: None,
            totals: [plotted(total); HISTORY],
        }
    }

    pub fn note_total(&mut self, turn: u32, total: i32) {
        self.totals[turn as usize % HISTORY] = plotted(total);
    }

    /// The recent totals, oldest first and ending with this turn's.
    pub fn totals(&self, now: u32) -> Vec<i32> {
        let turns = now.saturating_sub(HISTORY as u32 - 1)..=now;
        turns.map(|turn| self.totals[turn as usize % HISTORY].into()).collect()
    }
}

fn plotted(total: i32) -> i8 {
    total.clamp(-99, 99) as i8
}
