//! What the model asks about someone.

use crate::rules::{Condition, Mark, Measure, Moment, Subject};
use serde::{Deserialize, Serialize};

/// What has become of someone's leader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leader {
    /// Out of sight or surrendered, or there is none, or this is the leader.
    #[default]
    Absent,
    /// In sight and still resisting.
    InSight,
    /// Taken prisoner.
    Captured,
    /// Killed.
    Dead,
}

/// What someone knows of how their opponent treats prisoners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reputation {
    /// Nothing.
    #[default]
    Unknown,
    /// They are spared.
    Spares,
    /// They are killed.
    Kills,
}

/// Everything the model asks about one person at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facts {
    /// Starting fortitude, rolled once from 0 to 20.
    pub start: i32,
    /// Can see a friend who is alive and has not surrendered.
    pub friend_in_sight: bool,
    /// Has cover against the threat.
    pub in_cover: bool,
    /// Is pinned by fire.
    pub pinned: bool,
    /// Has been wounded.
    pub wounded: bool,
    /// Rounds left, or `None` for someone who needs none.
    pub rounds: Option<u32>,
    /// What has become of the leader.
    pub leader: Leader,
    /// Has had no training.
    pub untrained: bool,
    /// Squadmates lately seen to fall.
    pub shocks: u8,
    /// Turns since the last of them fell.
    pub turns_since_shock: u32,
    /// Squadmates in sight who are fleeing or have surrendered.
    pub broken_in_sight: u8,
    /// Has just been told to surrender.
    pub challenged: bool,
    /// Can reach nowhere out of the threat's sight. It counts only for one who would flee.
    pub trapped: bool,
    /// Turns since seeing or hearing a ghost.
    pub turns_since_ghost: Option<u32>,
    /// Is a gunner with a squadmate beside the gun.
    pub crewed: bool,
    /// Turns since seeing a deserter punished.
    pub turns_since_example: Option<u32>,
    /// What is known of the opponent.
    pub reputation: Reputation,
}

impl Facts {
    /// Someone alone in the open, to whom nothing has happened yet.
    pub fn new(start: i32) -> Self {
        Self { start, ..Self::default() }
    }
}

/// A fact that these do not cover is false, and such a count is 0.
impl Subject for Facts {
    fn condition(&self, condition: Condition) -> bool {
        match condition {
            Condition::LostLeader => matches!(self.leader, Leader::Dead | Leader::Captured),
            Condition::Crewed => self.crewed,
            Condition::Trapped => self.trapped,
            Condition::Wounded => self.wounded,
            Condition::Pinned => self.pinned,
            Condition::Challenged => self.challenged,
            Condition::InCover => self.in_cover,
            Condition::Exposed => self.pinned || !self.in_cover,
            Condition::OutOfAmmo => self.rounds == Some(0),
            Condition::Untrained => self.untrained,
            Condition::WithFriend => self.friend_in_sight,
            Condition::SeesRout => self.broken_in_sight > 0,
            Condition::SeesLeader | Condition::LeaderAlive => self.leader == Leader::InSight,
            Condition::LeaderDead => self.leader == Leader::Dead,
            Condition::LeaderCaptured => self.leader == Leader::Captured,
            Condition::Shocked => self.shocks > 0,
            Condition::FearsNoQuarter => self.reputation == Reputation::Kills,
            Condition::ExpectsMercy => self.reputation == Reputation::Spares,
            _ => false,
        }
    }

    fn measure(&self, measure: Measure) -> i32 {
        match measure {
            Measure::Fortitude => self.start,
            Measure::FriendsInSight => self.friend_in_sight.into(),
            Measure::BrokenInSight => self.broken_in_sight.into(),
            Measure::MatesFallen => self.shocks.into(),
            Measure::Rounds => self.rounds.unwrap_or(0).try_into().unwrap_or(i32::MAX),
            Measure::CellsFromThreat => crate::grid::SIGHT_RADIUS,
            _ => 0,
        }
    }

    fn turns_since(&self, mark: Mark) -> Option<u32> {
        let Mark::Known(moment) = mark else { return None };
        match moment {
            Moment::SawFall => (self.shocks > 0).then_some(self.turns_since_shock),
            Moment::SawGhost => self.turns_since_ghost,
            Moment::SawPunishment => self.turns_since_example,
            _ => None,
        }
    }
}
