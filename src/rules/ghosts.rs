//! Ghost types, which are nothing but data.

use super::{Fact, GhostState, Tables, table};
use crate::text::{self, Name, Problem, TomlFile};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use strum::{AsRefStr, EnumIter, EnumMessage, IntoEnumIterator};

/// What an instrument can find.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, EnumIter,
)]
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

/// One thing that an ability or a ghost state does.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, AsRefStr, EnumIter, EnumMessage,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Effect {
    /// every loose object flies
    ThrowThings,
    /// those in sight of it duck
    Pin,
    /// those in sight of it dread it, and you are shaken
    Frighten,
    /// the same, through walls
    Wail,
    /// every open door shuts
    SlamDoors,
    /// every lamp within half that goes out
    PutOutLamps,
    /// every gun must be reloaded
    JamGuns,
    /// those who hunt a foe come to it, and the calm are frightened
    Lure,
    /// one person strikes another
    Possess,
    /// it shows itself, then follows someone until it wounds them or the state's `limit` is up
    Hunt,
    /// it can be seen this turn
    Show,
    /// in a state only: the loose thing that it is `at` flies, opens or shuts
    MoveThing,
    /// in a state only: it plays to the camera that it is `at`, and frightens those in sight
    Play,
    /// in a state only: it uses its type's ability or, if angered, hunts
    UseAbility,
}

impl Effect {
    pub fn is_only_for_states(self) -> bool {
        matches!(self, Self::MoveThing | Self::Play | Self::UseAbility)
    }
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hunt: Option<Hunt>,
}

/// How a ghost with some ability hunts, when it is angered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hunt {
    /// Done as it begins.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// It is over once these hold of whoever is hunted.
    pub until: Vec<Fact>,
    pub way_out: String,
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
#[serde(default)]
pub struct GhostType {
    pub enabled: bool,
    pub description: String,
    /// Left empty in a file, it becomes three kinds that no other type has.
    pub evidence: Vec<Evidence>,
    pub ability: Name,
    /// By `GhostState::chance_key`.
    #[serde(flatten)]
    pub chances: BTreeMap<Name, f64>,
}

impl GhostType {
    pub fn chance_of(&self, state: &GhostState) -> f64 {
        self.chances.get(&state.chance_key()).copied().or(state.chance).unwrap_or_default()
    }

    /// Whether a die could ever land on the state.
    pub fn is_given_to(&self, state: &GhostState) -> bool {
        state.chance.is_none() || self.chance_of(state) > 0.0
    }

    pub(super) fn fill_chances(&mut self, states: &[GhostState]) {
        for state in states.iter().filter(|state| state.chance.is_some()) {
            self.chances.insert(state.chance_key(), self.chance_of(state));
        }
    }
}

/// Which keys a type may have depends on which states there are.
pub(super) fn check_keys(
    types: &Value,
    states: &[GhostState],
    file: &TomlFile,
) -> Result<(), Problem> {
    const OWN: [&str; 4] = ["enabled", "description", "evidence", "ability"];
    let rolled = states.iter().filter(|state| state.chance.is_some());
    let chances: Vec<&str> = rolled.map(|state| state.chance_key().as_str()).collect();
    for (name, kind) in types.as_object().into_iter().flatten() {
        for (key, value) in kind.as_object().into_iter().flatten() {
            let path = ["ghosts", name, key];
            if chances.contains(&key.as_str()) {
                file.typed_at::<f64>(&path, value)?;
            } else if !OWN.contains(&key.as_str()) {
                let valid = OWN.into_iter().chain(chances.iter().copied());
                return Err(file.problem(&path, text::unknown(key, valid)));
            }
        }
    }
    Ok(())
}

impl Default for GhostType {
    fn default() -> Self {
        Self {
            enabled: true,
            description: "a restless spirit".to_owned(),
            evidence: Vec::new(),
            ability: Name::new("hurl"),
            chances: BTreeMap::new(),
        }
    }
}

table!(Haunting {
    starts_in: Name,
    when_roused: Name,
    when_lured: Name,
    after_a_call: Name,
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
    loathes: bool,
    violence: u8,
    stirs_at: u8,
    hunts_at: u8,
    reading_range: u8,
    reading_turns: u8,
});

impl Haunting {
    /// The states that the game itself puts a ghost into, by key.
    pub(super) fn states(&self) -> [(&'static str, Name); 4] {
        [
            ("starts_in", self.starts_in),
            ("when_roused", self.when_roused),
            ("when_lured", self.when_lured),
            ("after_a_call", self.after_a_call),
        ]
    }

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
