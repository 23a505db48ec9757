//! What an action can be aimed at. `turn/targets` finds each.

use super::Fact;
use serde::Deserialize;
use strum::{AsRefStr, EnumIter, EnumMessage};

/// The most that a target's `range` may be, which bounds the search for it.
pub const LONGEST_RANGE: u8 = 40;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Deserialize, AsRefStr, EnumIter, EnumMessage,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Sort {
    /// its worst foe, if in sight and not yet given up
    Threat,
    /// the nearest foe in sight who has not given up
    Foe,
    /// the nearest person in sight who has not given up
    Anyone,
    /// the nearest squadmate who has not given up, in sight or not
    Mate,
    /// its leader
    Leader,
    /// its rival, if near and at ease
    Rival,
    /// whoever is near, of those it has a grudge to answer against
    Grudge,
    /// a friend close by whom one of the action's deeds would fit
    FriendInNeed,
    /// the squadmate whom it has warned, or else one seen to break in the face of a foe
    Deserter,
    /// the nearest squadmate who has surrendered, and was never freed before
    HeldMate,
    /// whoever has the first part in its plan
    FirstInPlan,
    /// the prisoner whom its plan is `at`
    PlansPrisoner,
    /// the nearest hostage whom its duty is about, and who is still held
    Hostage,
    /// the nearest foe in sight with their hands up
    YieldingFoe,
    /// where it was posted
    Post,
    /// the food nearest to its post
    OwnTable,
    /// the bed that is its own
    OwnBed,
    /// the middle of the nearest room that is `named`, in its building
    Room,
    /// a cell beside the nearest window
    Window,
    /// a cell beside the nearest door
    Door,
    /// a cell beside the nearest crate or table
    Crate,
    /// the nearest food
    Food,
    /// the nearest bed
    Bed,
    /// the nearest lit lamp
    Lamp,
    /// the nearest box of ammunition
    Ammo,
    /// the nearest loose object
    Object,
    /// the lamp or fuse that it falls to it to put on again
    LightToMend,
    /// where its plan wants it to be
    Station,
    /// where its plan falls
    Mark,
    /// the door that its plan has it face
    Watched,
    /// where its duty lies: the papers, the room to take, the ghost's room, or else its post
    Duty,
    /// its next step toward the edge of the map
    WayOut,
    /// a step away from a bomb that would catch it
    ClearOfBomb,
    /// a cell with cover against the threat, a dash away
    Cover,
    /// the same or where it stands, until it has seen the threat
    HidingPlace,
    /// the door or corner round which the threat would have to come
    WayIn,
    /// a cell from which the threat's cover is no use, or the long way round
    Flank,
    /// at fight or on orders, its next step toward the threat, or of a search
    Approach,
    /// a step that keeps the threat in sight, nearer if it can be
    StepNearer,
    /// a step away from the threat
    StepBack,
    /// at flee, its next step to safety, once it has seen the threat
    Escape,
    /// the open door that it has just run through
    DoorBehind,
    /// the nearest other building that its side holds
    NextBuilding,
    /// the same, once it is outdoors and clear of the threat
    Refuge,
}

impl Sort {
    pub fn is_person(self) -> bool {
        self <= Self::YieldingFoe
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub is: Sort,
    pub range: Option<u8>,
    /// Facts about a person who is the target.
    #[serde(default)]
    pub when: Vec<Fact>,
    #[serde(default)]
    pub unless: Vec<Fact>,
    /// The label of a room.
    pub named: Option<String>,
}
