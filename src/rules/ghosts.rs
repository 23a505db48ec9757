//! Ghost types, which are nothing but data.

use super::{Tables, table};
use crate::text::Name;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator};

/// What an instrument can find.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Evidence {
    /// By the meter, near a ghost as it acts.
    Emf,
    /// By the thermometer, in its favourite room.
    Cold,
    /// By the camera's viewer, near it as it acts.
    Sls,
    /// By the spirit box, in its favourite room.
    Whispers,
    /// By the UV lamp, where it touched something.
    Prints,
    /// By a swab, where it touched something.
    Residue,
}

/// Where an instrument works.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Site {
    AsItActs,
    InItsRoom,
    WhereItTouched,
}

impl Site {
    pub fn words(self) -> &'static str {
        ["near it as it acts", "in its favourite room", "beside what it touched"][self as usize]
    }
}

impl Evidence {
    pub(crate) fn name(self) -> &'static str {
        ["EMF", "cold", "SLS", "whispers", "prints", "residue"][self as usize]
    }

    pub(crate) fn instrument(self) -> &'static str {
        ["EMF meter", "thermometer", "SLS viewer", "spirit box", "UV lamp", "swab"][self as usize]
    }

    pub(crate) fn site(self) -> Site {
        match self {
            Self::Emf | Self::Sls => Site::AsItActs,
            Self::Cold | Self::Whispers => Site::InItsRoom,
            Self::Prints | Self::Residue => Site::WhereItTouched,
        }
    }

    /// Every way to choose three, each sorted.
    pub(crate) fn trios() -> Vec<Vec<Self>> {
        let chosen = |mask: u8| Self::iter().filter(|&kind| mask >> kind as u8 & 1 == 1).collect();
        (0..1u8 << Self::iter().len()).filter(|mask| mask.count_ones() == 3).map(chosen).collect()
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

    /// How the journal knows it: by its habit, or else by what the log says.
    pub fn sign(&self) -> &str {
        self.habit.as_deref().unwrap_or(&self.says)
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
    withholds: bool,
    stirs_at: u8,
    hunts_at: u8,
    reading_range: u8,
    reading_turns: u8,
});

impl Haunting {
    /// How far the sounds of a ghost carry.
    pub fn earshot(&self) -> i32 {
        2 * i32::from(self.reach)
    }
}

impl Tables {
    /// Whether watching could not tell two types apart.
    pub fn act_alike(&self, one: &GhostType, other: &GhostType) -> bool {
        let [one, other] = [one, other].map(|kind| self.abilities.get(&kind.ability));
        one.zip(other)
            .is_none_or(|(one, other)| one.says == other.says || one.sign() == other.sign())
    }

    /// Whether either name will do for both. Where nothing is withheld, evidence alone must decide.
    pub fn are_twins(&self, one: &GhostType, other: &GhostType) -> bool {
        one.evidence == other.evidence && (self.act_alike(one, other) || !self.haunting.withholds)
    }
}
