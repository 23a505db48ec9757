//! The tables of the fortitude model.

use super::table;
use crate::text::Name;
use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::{Display, EnumIter};

/// What a total lets someone do, from the least nerve to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// Drops the weapon and pleads.
    Surrender,
    /// Runs, hides or cowers.
    Flee,
    /// Threatens and fires high, but hits nobody.
    Posture,
    /// Shoots to kill.
    Fight,
}

impl Stance {
    pub(crate) const ALL: [Self; 4] = [Self::Fight, Self::Posture, Self::Flee, Self::Surrender];

    pub(crate) fn resists(self) -> bool {
        self >= Self::Posture
    }

    pub(crate) fn name(self) -> &'static str {
        ["surrender", "flee", "posture", "fight"][self as usize]
    }

    /// What someone does who rises to it.
    pub(crate) fn rise(self) -> &'static str {
        match self {
            Self::Fight => "takes heart, and fights",
            Self::Posture => "makes a stand again",
            Self::Flee | Self::Surrender => "thinks better of giving up, and runs",
        }
    }

    pub(crate) fn verb(self) -> &'static str {
        ["surrenders", "flees", "postures", "fights"][self as usize]
    }
}

/// The rule that a line of the sum comes from. Every line is data; these names are for callers.
#[expect(missing_docs, reason = "each is the `[factors]` table of its name")]
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Factor {
    Allies,
    Cover,
    Wounds,
    Ammo,
    Leader,
    Shock,
    Rout,
    Challenged,
    Cornered,
    Dread,
    LowAmmo,
    Leaderless,
    Crew,
    Example,
    Reputation,
    /// Any other line of the rules.
    Added(Name),
    /// Whatever keeps a stance from following the other lines, and so brings the total into its band.
    Held,
}

impl Serialize for Factor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Factor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Name::deserialize(deserializer).map(Self::named)
    }
}

impl Factor {
    const NAMED: [Self; 15] = [
        Self::Allies,
        Self::Cover,
        Self::Wounds,
        Self::Ammo,
        Self::Leader,
        Self::Shock,
        Self::Rout,
        Self::Challenged,
        Self::Cornered,
        Self::Dread,
        Self::LowAmmo,
        Self::Leaderless,
        Self::Crew,
        Self::Example,
        Self::Reputation,
    ];

    pub(crate) fn named(name: Name) -> Self {
        let text = name.as_str();
        let mut fixed = Self::NAMED.into_iter().chain([Self::Held]);
        fixed.find(|factor| factor.name() == text).unwrap_or(Self::Added(name))
    }

    /// The name used in rules files and recordings.
    pub fn name(self) -> &'static str {
        match self {
            Self::Allies => "allies",
            Self::Cover => "cover",
            Self::Wounds => "wounds",
            Self::Ammo => "ammo",
            Self::Leader => "leader",
            Self::Shock => "shock",
            Self::Rout => "rout",
            Self::Challenged => "challenged",
            Self::Cornered => "cornered",
            Self::Dread => "dread",
            Self::LowAmmo => "low_ammo",
            Self::Leaderless => "leaderless",
            Self::Crew => "crew",
            Self::Example => "example",
            Self::Reputation => "reputation",
            Self::Added(name) => name.as_str(),
            Self::Held => "stance_held",
        }
    }
}

/// Which table an enemy's starting fortitude is rolled on.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Training {
    #[default]
    Untrained,
    Trained,
    Conditioned,
    Gunner,
}

table!(Bands { fight: i16, posture: i16, flee: i16 });

impl Bands {
    /// The lowest total of a stance. Surrender has none.
    pub fn floor(&self, stance: Stance) -> Option<i32> {
        [None, Some(self.flee), Some(self.posture), Some(self.fight)][stance as usize]
            .map(i32::from)
    }

    /// The total that is nearest to this one within a stance's band.
    pub fn nearest_in(&self, stance: Stance, total: i32) -> i32 {
        let floors = Stance::ALL.into_iter().filter(|&higher| higher > stance);
        let ceiling = floors.filter_map(|higher| self.floor(higher)).min().map(|floor| floor - 1);
        total.clamp(self.floor(stance).unwrap_or(i32::MIN), ceiling.unwrap_or(i32::MAX))
    }

    pub fn stance(&self, total: i32) -> Stance {
        let reaches = |stance: &Stance| self.floor(*stance).is_some_and(|floor| total >= floor);
        Stance::ALL.into_iter().find(reaches).unwrap_or(Stance::Surrender)
    }
}

table!(Rallying { turns: u8, margin: u8, prisoners_stay: bool, most_surrenders: u8 });

table!(RollTables { untrained: Vec<u16>, trained: Vec<u16>, conditioned: Vec<u16>, gunner: Vec<u16> });

impl RollTables {
    pub fn weights(&self, training: Training) -> &[u16] {
        [&self.untrained, &self.trained, &self.conditioned, &self.gunner][training as usize]
    }

    pub fn roll(&self, training: Training, rng: &mut impl Rng) -> i32 {
        let faces: Vec<(i32, u16)> = (0..).zip(self.weights(training).iter().copied()).collect();
        faces.choose_weighted(rng, |face| u32::from(face.1)).map_or(0, |face| face.0)
    }
}
