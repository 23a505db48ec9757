//! Ghost types, which are nothing but data.

use super::table;
use crate::text::Name;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    Emf,
    Cold,
    Sls,
    Whispers,
    Prints,
}

impl Evidence {
    pub fn name(self) -> &'static str {
        ["EMF", "cold", "SLS", "whispers", "prints"][self as usize]
    }

    /// Every way to choose three of the five, each sorted.
    pub fn trios() -> Vec<Vec<Self>> {
        let chosen = |mask: u8| Self::iter().filter(|&kind| mask >> kind as u8 & 1 == 1).collect();
        (0..32u8).filter(|mask| mask.count_ones() == 3).map(chosen).collect()
    }
}

/// One thing that an ability does. `standard.toml` says what each is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    ThrowThings,
    Pin,
    Frighten,
    Wail,
    SlamDoors,
    JamGuns,
    Lure,
    Possess,
    Hunt,
    PutOutLamps,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub effects: Vec<Effect>,
    /// The log's line for it.
    pub says: String,
    /// Completes "It ...", for the journal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub habit: Option<String>,
}

impl Ability {
    /// The one that any ghost uses when it is angered.
    pub fn of_anger() -> Name {
        Name::new("hunt")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GhostType {
    pub enabled: bool,
    pub description: String,
    /// Left empty in a file, it becomes three kinds that no other type has.
    pub evidence: Vec<Evidence>,
    pub ability: Name,
    pub travel_chance: f64,
    pub interact_chance: f64,
    pub return_chance: f64,
    pub disturb_chance: f64,
    pub manifest_chance: f64,
    pub sls_chance: f64,
}

impl Default for GhostType {
    fn default() -> Self {
        Self {
            enabled: true,
            description: "a restless spirit".to_owned(),
            evidence: Vec::new(),
            ability: Name::new("hurl"),
            travel_chance: 0.25,
            interact_chance: 0.5,
            return_chance: 0.25,
            disturb_chance: 0.5,
            manifest_chance: 0.25,
            sls_chance: 0.8,
        }
    }
}

table!(Haunting {
    idle_turns: u8,
    travel_turns: u8,
    disturb_turns: u8,
    manifest_turns: u8,
    sls_turns: u8,
    ability_turns: u8,
    play_turns: u8,
    reach: u8,
    hunt_damage: u8,
    shaken_turns: u8,
    rest_heals: u8,
    rest_flashbangs: u8,
});

impl Haunting {
    /// How far the sounds of a ghost carry.
    pub fn earshot(&self) -> i32 {
        2 * i32::from(self.reach)
    }
}
