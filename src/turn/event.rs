//! What happens in a turn. Recordings store these, so a variant or field may be added but never changed.

use crate::ghost::{ExitReason, Scrap};
use crate::grid::{Item, Pos};
use crate::mind::{Actor, GhostId, PersonId};
use crate::rules::{Evidence, Factor, Stance};
use crate::text::Name;
use crate::world::Clue;
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, EnumDiscriminants, EnumIter, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Missile {
    Flashbang,
    Smoke,
    Camera,
}

/// Why a plan failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Undoing {
    /// Someone whom it hung on lost the nerve for it.
    Nerve,
    /// Such a person was killed or taken, or left the squad.
    Loss,
    /// It came to nothing.
    Time,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, EnumDiscriminants)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[strum_discriminants(
    name(EventKind),
    derive(PartialOrd, Ord, Serialize, AsRefStr, EnumIter, IntoStaticStr)
)]
#[strum_discriminants(serde(rename_all = "snake_case"), strum(serialize_all = "snake_case"))]
pub enum Event {
    Alerted {
        who: PersonId,
        stance: Stance,
    },
    Stance {
        who: PersonId,
        from: Stance,
        to: Stance,
        cause: Option<Factor>,
        /// Whom the cause of a fall came from.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        source: Option<Actor>,
    },
    /// Went back to its routine, the alarm having faded.
    StoodDown {
        who: PersonId,
    },
    Speech {
        who: PersonId,
        text: String,
        rule: String,
        /// What it tells of the speaker.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        note: Option<String>,
    },
    Aim {
        who: PersonId,
        odds: u8,
        /// Here and below, nobody stands for the player.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<PersonId>,
    },
    /// Began to hold its aim on a door or corner.
    Covering {
        who: PersonId,
        at: Pos,
    },
    /// Raised a fist, to strike next turn.
    WindUp {
        who: PersonId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<PersonId>,
    },
    /// Got a hand on someone's gun, which must be reloaded.
    Grabbed {
        who: PersonId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<PersonId>,
    },
    Shot {
        by: Actor,
        at: Actor,
        from: Pos,
        to: Pos,
        hit: bool,
    },
    FireHigh {
        who: PersonId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<PersonId>,
        from: Pos,
        to: Pos,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        shrugged_off: bool,
    },
    Burst {
        from: Pos,
        to: Pos,
    },
    Thrown {
        what: Missile,
        from: Pos,
        to: Pos,
    },
    Demand {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<PersonId>,
    },
    Refused {
        who: PersonId,
    },
    /// Refused a demand to which nobody gave way.
    Defied {
        who: PersonId,
    },
    /// Took charge of a squad that had nobody to plan for it.
    TookOver {
        who: PersonId,
    },
    /// It goes in `turns`, and `text` says who does what.
    PlanCalled {
        who: PersonId,
        plan: Name,
        turns: u32,
        text: String,
    },
    /// Called out the `turns` left until a plan goes.
    Countdown {
        who: PersonId,
        plan: Name,
        turns: u32,
    },
    Balked {
        who: PersonId,
        plan: Name,
    },
    Bullied {
        who: PersonId,
        by: PersonId,
    },
    Swapped {
        who: PersonId,
        instead_of: PersonId,
    },
    PlanDone {
        who: PersonId,
        plan: Name,
    },
    /// `who` is whom it failed by or, if it came to nothing, whoever called it.
    PlanFailed {
        who: PersonId,
        plan: Name,
        why: Undoing,
    },
    BombThrown {
        who: PersonId,
        from: Pos,
        to: Pos,
    },
    Blast {
        at: Pos,
    },
    TakeDown {
        who: PersonId,
        success: bool,
    },
    Deed {
        by: Actor,
        to: Actor,
        deed: Name,
    },
    PlayerHurt {
        by: Actor,
        damage: u8,
    },
    Wounded {
        who: PersonId,
    },
    Killed {
        who: PersonId,
        by: Actor,
        prisoner: bool,
    },
    /// Came upon a fallen squadmate, and raised the alarm.
    Found {
        who: PersonId,
        victim: PersonId,
    },
    HandsUp {
        who: PersonId,
    },
    Rearmed {
        who: PersonId,
    },
    Cuffed {
        who: PersonId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<PersonId>,
    },
    Freed {
        who: PersonId,
        by: PersonId,
    },
    /// A captured leader told the squad to give up.
    Ordered {
        who: PersonId,
    },
    Released {
        who: PersonId,
    },
    Questioned {
        who: PersonId,
        others: u32,
        nearest: Option<Pos>,
    },
    Warned {
        who: PersonId,
        deserter: PersonId,
    },
    DeserterShot {
        who: PersonId,
        deserter: PersonId,
    },
    /// A deserter was not shot after all.
    Rescued {
        who: PersonId,
    },
    /// Set out to rouse the next building.
    RunsToWarn {
        who: PersonId,
    },
    Escaped {
        who: PersonId,
    },
    Joined {
        who: PersonId,
    },
    /// A squad began counting down to sending for help.
    Whistle {
        building: String,
        turns: u32,
    },
    SentForHelp {
        who: PersonId,
    },
    HelpArrived {
        count: u32,
    },
    Door {
        by: Actor,
        at: Pos,
        open: bool,
    },
    Wedged {
        at: Pos,
    },
    /// Shoved a wedged door, which will take `left` more.
    Battered {
        who: PersonId,
        at: Pos,
        left: u8,
    },
    Climbed {
        at: Pos,
        is_through: bool,
    },
    DoorKicked {
        who: PersonId,
        at: Pos,
    },
    /// A lamp or a fuse box was switched, and is now `item`.
    Switched {
        by: Actor,
        at: Pos,
        item: Item,
    },
    Lantern {
        lit: bool,
    },
    Guttered {
        at: Pos,
    },
    Reloaded {
        who: Actor,
    },
    Bandaged,
    /// The player's gun, by a ghost.
    Jammed,
    PickedUp {
        item: Item,
    },
    CameraRecovered,
    Movement {
        at: Pos,
    },
    Hint {
        text: String,
    },
    Cleared {
        building: String,
        gave_up: u32,
    },
    /// The player's words to someone.
    Appealed {
        who: PersonId,
        text: String,
    },
    Offered {
        who: PersonId,
        text: String,
    },
    /// What a prisoner told of a squadmate's life.
    Confided {
        who: PersonId,
        text: String,
    },
    /// Took an offer, and is walking off on the strength of it.
    PromiseGiven {
        who: PersonId,
    },
    PromiseKept {
        who: PersonId,
    },
    PromiseBroken {
        who: PersonId,
    },
    ChangedSides {
        who: PersonId,
    },
    Accused {
        who: PersonId,
        ghost: GhostId,
        right: bool,
    },
    /// Told a friend of a deed that it saw done.
    Told {
        who: PersonId,
        to: PersonId,
        by: Actor,
        deed: Name,
    },
    /// A trigger's words.
    Announced {
        text: String,
    },
    ObjectiveSet {
        title: String,
    },
    ObjectiveWon {
        title: String,
    },
    ObjectiveLost {
        title: String,
        why: String,
    },
    /// Set to work against the objective of that title.
    DutyTaken {
        who: PersonId,
        title: String,
    },
    /// Saw the player or a partner, which cut the clock short.
    DutyHurried {
        who: PersonId,
        title: String,
    },
    DutyDropped {
        who: PersonId,
        title: String,
    },
    /// A hostage or a partner, by the player.
    CutLoose {
        who: PersonId,
    },
    CarriedOff {
        who: PersonId,
        by: PersonId,
    },
    /// A partner was told to hold a cell or, with none, to follow.
    Directed {
        who: PersonId,
        to: Option<Pos>,
    },
    /// Ran into a shot that had missed someone else.
    StrayShot {
        who: PersonId,
        by: Actor,
    },
    VestHit {
        who: Actor,
    },
    /// An arena's end. With no winners, it is a draw.
    Settled {
        winners: Vec<Name>,
    },
    GhostState {
        who: GhostId,
        from: Name,
        to: Name,
        ending: ExitReason,
    },
    /// It has begun on a state that `says` something.
    GhostActed {
        who: GhostId,
        state: Name,
        at: Pos,
    },
    GhostThrew {
        who: GhostId,
        from: Pos,
        to: Pos,
    },
    GhostAppeared {
        who: GhostId,
        at: Pos,
    },
    GhostAtCamera {
        who: GhostId,
    },
    GhostAbility {
        who: GhostId,
        ability: Name,
        at: Pos,
    },
    GhostFelt {
        who: GhostId,
    },
    GhostRose {
        who: GhostId,
    },
    Reading {
        who: GhostId,
        evidence: Evidence,
        found: bool,
    },
    Learned {
        who: GhostId,
        fact: Clue,
    },
    Named {
        who: GhostId,
        right: bool,
    },
    /// A reading taken in the wrong place.
    Misread {
        who: GhostId,
        evidence: Evidence,
    },
    Scrap {
        who: GhostId,
        #[serde(flatten)]
        scrap: Scrap,
    },
    Called {
        who: GhostId,
        right: bool,
    },
    /// Began to hunt, for a wrong name or one reading too many.
    Angered {
        who: GhostId,
    },
    Calmed {
        who: GhostId,
    },
}

impl Event {
    /// The people that it names, but for the player: first whoever it is about, then any other.
    pub fn people(&self) -> impl Iterator<Item = PersonId> + use<> {
        use Event::*;
        let pair = match *self {
            Alerted { who, .. }
            | Stance { who, .. }
            | StoodDown { who }
            | Speech { who, .. }
            | Covering { who, .. }
            | Ordered { who }
            | DoorKicked { who, .. }
            | Battered { who, .. }
            | Refused { who }
            | Defied { who }
            | TookOver { who }
            | PlanCalled { who, .. }
            | Countdown { who, .. }
            | Balked { who, .. }
            | PlanDone { who, .. }
            | PlanFailed { who, .. }
            | BombThrown { who, .. }
            | TakeDown { who, .. }
            | Wounded { who }
            | HandsUp { who }
            | Rearmed { who }
            | Released { who }
            | Questioned { who, .. }
            | Rescued { who }
            | RunsToWarn { who }
            | Escaped { who }
            | Joined { who }
            | Appealed { who, .. }
            | Offered { who, .. }
            | Confided { who, .. }
            | PromiseGiven { who }
            | PromiseKept { who }
            | PromiseBroken { who }
            | ChangedSides { who }
            | Accused { who, .. }
            | DutyTaken { who, .. }
            | DutyHurried { who, .. }
            | DutyDropped { who, .. }
            | CutLoose { who }
            | Directed { who, .. }
            | SentForHelp { who } => [Some(who), None],
            Aim { who, at, .. }
            | FireHigh { who, at, .. }
            | WindUp { who, at }
            | Grabbed { who, at } => [Some(who), at],
            Cuffed { who, by } => [Some(who), by],
            Demand { by } => [by, None],
            Warned { who, deserter } | DeserterShot { who, deserter } => {
                [Some(who), Some(deserter)]
            }
            Bullied { who, by } | Swapped { who, instead_of: by } => [Some(who), Some(by)],
            Freed { who, by } | Found { who, victim: by } => [Some(who), Some(by)],
            CarriedOff { who, by } | Told { who, to: by, .. } => [Some(who), Some(by)],
            Killed { who, by, .. } | StrayShot { who, by } => [Some(who), by.npc()],
            Shot { by, at: other, .. } | Deed { by, to: other, .. } => [by.npc(), other.npc()],
            PlayerHurt { by, .. }
            | Door { by, .. }
            | Switched { by, .. }
            | VestHit { who: by }
            | Reloaded { who: by } => [by.npc(), None],
            _ => [None, None],
        };
        pair.into_iter().flatten()
    }
}
