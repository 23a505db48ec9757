//! What an onlooker could tell of a person.

use super::gun::Gun;
use crate::grid::Pos;
use crate::mind::PersonId;
use serde::{Deserialize, Serialize};

/// Whether someone is still in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Health {
    pub left: u32,
    pub full: u32,
}

#[derive(Clone, Debug, Hash)]
pub struct Body {
    pub status: Status,
    pub came_from: Option<Pos>,
    /// Whoever has none is wounded by one hit, and killed by the next.
    pub health: Option<Health>,
    pub wounded: bool,
    /// Bullets that its vest will still stop.
    pub vest: u8,
    pub gun: Gun,
    pub armed: bool,
    /// Has something other than the gun in hand this turn.
    pub hands_full: bool,
    /// Those who watched the gun run dry, since it was last reloaded.
    pub seen_empty_by: Vec<PersonId>,
    /// Where the fire that last pinned it came from.
    pub pinned_from: Option<Pos>,

    pub has_bandage: bool,
    pub asleep: bool,
    /// Cells that it sees into the dark, beyond what anyone does.
    pub night_eyes: u8,
    /// Whom it is aiming at.
    pub aim: Option<PersonId>,
    /// Whom it last raised a fist to.
    pub fist: Option<PersonId>,
    /// The door or corner that it holds its aim on.
    pub covering: Option<Pos>,
    /// The deserter or the hostage that it is about to shoot.
    pub warned: Option<PersonId>,
    pub hands_up: bool,
    pub released: bool,
    pub questioned: bool,
    pub prisoners_killed: u16,
    /// Who killed or took it.
    pub felled_by: Option<PersonId>,
}

impl Body {
    /// Armed and unhurt.
    pub fn new(gun: Gun) -> Self {
        Self {
            status: Status::Active,
            came_from: None,
            health: None,
            wounded: false,
            vest: 0,
            gun,
            armed: true,
            hands_full: false,
            seen_empty_by: Vec::new(),
            pinned_from: None,

            has_bandage: false,
            asleep: false,
            night_eyes: 0,
            aim: None,
            fist: None,
            covering: None,
            warned: None,
            hands_up: false,
            released: false,
            questioned: false,
            prisoners_killed: 0,
            felled_by: None,
        }
    }

    /// Gives up an aim, whether at a foe, a place or a deserter.
    pub fn lower_gun(&mut self) {
        self.aim = None;
        self.covering = None;
        self.warned = None;
    }

    pub fn wound(&mut self) {
        self.wounded = true;
        self.lower_gun();
        self.asleep = false;
    }

    pub fn heal(&mut self, points: u8) {
        if let Some(health) = &mut self.health {
            health.left = health.left.saturating_add(points.into()).min(health.full);
        }
    }

    pub fn is_badly_hurt(&self) -> bool {
        self.health.map_or(self.wounded, |health| health.left <= health.full / 2)
    }

    pub fn raise_hands(&mut self) {
        self.hands_up = true;
        self.armed = false;
    }

    pub fn release(&mut self) {
        self.released = true;
        self.hands_up = false;
    }
}
