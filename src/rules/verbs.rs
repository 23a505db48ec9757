//! The things that the player can be made to do without, to measure what each is worth.

use serde::{Deserialize, Serialize};
use strum::{AsRefStr, EnumIter, EnumString, IntoStaticStr, VariantNames};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    AsRefStr,
    EnumIter,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Verb {
    Demand,
    Suppress,
    Fire,
    Flashbang,
    Smoke,
    TakeDown,
    Cuff,
    Camera,
    Taunt,
    Strike,
    Bandage,
    Question,
    Release,
    Close,
    Order,
    /// Putting out lights, by hand or by a shot.
    Douse,
    Lantern,
    /// Taking a reading of a ghost.
    Read,
    /// Calling a ghost by its name.
    Call,
}
