//! One enemy: body, knowledge, feelings, and the record of its last thoughts.

use super::ai::Route;
use super::player::Gun;
use super::squad::SquadId;
use crate::grid::{Cover, Pos};
use crate::mind::EnemyId;
use crate::mind::fortitude::{Breakdown, Factor, Nerve, Reputation, Stance};
use crate::mind::memory::Memories;
use crate::mind::needs::Needs;
use crate::mind::utility::Decision;
use crate::rules::{Action, Cue, Rules, Training, Weapon};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Turns of morale kept for the overlay's plot.
pub const HISTORY: usize = 32;

/// Whether an enemy is still in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// In play, which includes having surrendered but not been cuffed.
    Active,
    /// Cuffed, taken down, or secured when the building fell.
    Captured,
    /// Killed.
    Dead,
    /// Off the map.
    Escaped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Soldier,
    Leader,
    Gunner,
}

/// Where someone thinks the player is, and how old that news is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Belief {
    pub at: Pos,
    pub turn: u32,
}

/// What an enemy does on a quiet day.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Habits {
    pub post: Pos,
    pub table: Option<Pos>,
    pub bed: Option<Pos>,
    pub sentry: bool,
    /// A gunner, or posted beside one.
    pub on_gun: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Awareness {
    pub belief: Option<Belief>,
    /// Has been to where the belief says, and found nobody.
    pub lead_is_cold: bool,
    /// Grows while the player is in sight, until the enemy notices.
    pub glimpses: u16,
    pub sees_player: bool,
    pub last_saw_player: Option<u32>,
    /// Where a ghost was, while the fright of it lasts.
    pub fright: Option<Pos>,
}

/// What has happened to an enemy that bears on its nerve. Turns are when, and `u8`s count down.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Feelings {
    pub pinned: u8,
    pub blind: u8,
    pub challenged: u8,
    pub frightened: u8,
    /// The total at which it last refused to surrender.
    pub refused_at: Option<i32>,
    pub shocks: u8,
    pub shock_turn: u32,
    pub ghost_turn: Option<u32>,
    pub example_turn: Option<u32>,
    /// Its first leader is dead, which joining another squad does not undo.
    pub mourns_leader: bool,
    pub reputation: Reputation,
}

/// Who and what stand behind the lines of a breakdown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Witnesses {
    pub friends: [Option<EnemyId>; 2],
    pub broken: Option<EnemyId>,
    pub leader: Option<EnemyId>,
    pub fallen: Option<EnemyId>,
    pub cover: Option<Cover>,
}

/// The morale an enemy acted on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub breakdown: Breakdown,
    pub witnesses: Witnesses,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StanceChange {
    pub turn: u32,
    /// None if it took the stance on being alerted.
    pub from: Option<Stance>,
    pub to: Stance,
    pub before: Record,
    pub after: Record,
    pub cause: Option<Factor>,
}

/// How far along a runner is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flight {
    #[default]
    AtHome,
    /// On the way to the building of its new squad.
    Joining(Pos),
    /// Has had its one chance to join another building.
    Spent,
}

/// Turns on which it last did things that it should not do all the time.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Lately {
    pub fired: Option<u32>,
    pub punished: Option<u32>,
    pub quarrelled: Option<u32>,
    pub shoved: Option<u32>,
    pub spoke: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enemy {
    pub id: EnemyId,
    pub name: Arc<str>,
    pub role: Role,
    pub squad: SquadId,
    pub training: Training,
    pub start: i16,
    /// Whether `start` was rolled, rather than set by the map.
    pub rolled: bool,
    pub habits: Habits,

    pub status: Status,
    pub pos: Pos,
    pub came_from: Option<Pos>,
    pub wounded: bool,
    pub gun: Gun,
    pub armed: bool,
    pub has_bandage: bool,
    pub asleep: bool,
    pub aiming: bool,
    pub warned: Option<EnemyId>,
    pub hands_up: bool,
    pub released: bool,
    pub questioned: bool,
    pub flight: Flight,

    pub awareness: Awareness,
    pub feelings: Feelings,
    pub needs: Needs,
    pub memories: Memories,
    pub lately: Lately,
    pub route: Route,
    /// What it has in mind to say this turn, and about whom.
    pub cue: Option<(Cue, Option<EnemyId>)>,

    /// Whether its stance governed it at the last assessment.
    pub alert: bool,
    pub nerve: Nerve,
    pub record: Record,
    pub decision: Option<Decision>,
    pub last_change: Option<Arc<StanceChange>>,
    /// Totals, each at its turn modulo the length.
    pub history: [i8; HISTORY],
}

impl Enemy {
    pub fn is_active(&self) -> bool {
        self.status == Status::Active
    }

    pub fn is_prisoner(&self) -> bool {
        self.hands_up || self.status == Status::Captured
    }

    pub fn is_aware(&self) -> bool {
        self.awareness.belief.is_some()
    }

    /// The stance it acts on, or would if alerted. One who is let go only wants to be gone.
    pub fn stance(&self) -> Stance {
        if self.released { Stance::Flee } else { self.nerve.stance() }
    }

    /// Fleeing or surrendered, for all to see.
    pub fn is_broken(&self) -> bool {
        self.alert && !self.stance().resists()
    }

    /// Whether the sight of this enemy is any comfort to others.
    pub fn is_standing(&self) -> bool {
        self.is_active() && !self.released && !(self.alert && self.stance() == Stance::Surrender)
    }

    pub fn action(&self) -> Option<Action> {
        self.decision.as_ref().map(|decision| decision.chosen)
    }

    pub fn weapon<'a>(&self, rules: &'a Rules) -> &'a Weapon {
        if self.role == Role::Gunner { &rules.weapons.machine_gun } else { &rules.weapons.rifle }
    }

    /// What it is afraid of: the player if in sight, else a ghost, else where the player last was.
    pub fn threat(&self) -> Option<Pos> {
        self.awareness.threat()
    }

    /// Keeps the more urgent of two things to say.
    pub fn prompt(&mut self, cue: Cue, about: Option<EnemyId>) {
        if self.cue.is_none_or(|(waiting, _)| !waiting.is_urgent()) {
            self.cue = Some((cue, about));
        }
    }

    pub fn run_timers(&mut self) {
        let feelings = &mut self.feelings;
        for timer in [
            &mut feelings.pinned,
            &mut feelings.blind,
            &mut feelings.challenged,
            &mut feelings.frightened,
        ] {
            *timer = timer.saturating_sub(1);
        }
        if feelings.frightened == 0 {
            self.awareness.fright = None;
        }
    }
}

impl Awareness {
    /// Takes the news unless what it already knows is fresher.
    pub fn learn(&mut self, news: Belief) {
        if self.belief.is_none_or(|old| old.turn < news.turn) {
            (self.belief, self.lead_is_cold) = (Some(news), false);
        }
    }

    pub fn fears_ghost(&self) -> bool {
        self.fright.is_some() && !self.sees_player
    }

    pub fn threat(&self) -> Option<Pos> {
        if self.fears_ghost() { self.fright } else { self.belief.map(|belief| belief.at) }
    }
}
