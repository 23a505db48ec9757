//! What someone knows of the threats about them, and the sounds that carry such news.

use crate::grid::Pos;

/// Where someone thinks the player is, and how old that news is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Belief {
    pub at: Pos,
    pub turn: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Noise {
    pub at: Pos,
    pub loudness: u8,
    /// What a hearer learns.
    pub news: Belief,
    pub by_player: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Awareness {
    pub belief: Option<Belief>,
    /// Has been to where the belief says, and found nobody.
    pub lead_is_cold: bool,
    /// Grows while the player is in sight, until they are noticed.
    pub glimpses: u16,
    pub sees_player: bool,
    pub last_saw_player: Option<u32>,
    /// Where a ghost was, while the fright of it lasts.
    pub fright: Option<Pos>,
}

impl Awareness {
    /// Takes the news unless what it already knows is fresher.
    pub fn learn(&mut self, news: Belief) {
        if self.belief.is_none_or(|old| old.turn < news.turn) {
            self.belief = Some(news);
            self.lead_is_cold = false;
        }
    }

    pub fn see_player(&mut self, at: Pos, turn: u32) {
        self.belief = Some(Belief { at, turn });
        self.lead_is_cold = false;
        self.sees_player = true;
        self.last_saw_player = Some(turn);
    }

    /// Gives the player up for gone.
    pub fn stand_down(&mut self) {
        *self = Self { fright: self.fright, ..Self::default() };
    }

    pub fn fears_ghost(&self) -> bool {
        self.fright.is_some() && !self.sees_player
    }

    /// What it is afraid of: the player if in sight, else a ghost, else where the player last was.
    pub fn threat(&self) -> Option<Pos> {
        if self.fears_ghost() { self.fright } else { self.belief.map(|belief| belief.at) }
    }
}
