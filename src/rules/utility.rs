//! The actions an enemy can take, the terms that score them, and the weights between the two.

use super::table;
use crate::text::possessive;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::BTreeMap;
use strum::{AsRefStr, EnumCount, EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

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
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Rearm,
    Fire,
    ShootDeserter,
    Strike,
    Aim,
    WarnDeserter,
    Reload,
    SendForHelp,
    Answer,
    Help,
    Flank,
    Advance,
    Search,
    FireHigh,
    TakeCover,
    Threaten,
    Brandish,
    EdgeToFriends,
    Hold,
    ShutDoor,
    Regroup,
    Run,
    Hide,
    RaiseHands,
    Plead,
    Cower,
    Eat,
    Sleep,
    Chat,
    Quarrel,
    Patrol,
    Guard,
    CoverApproach,
    EdgeForward,
    FreePrisoner,
    FallBack,
    RaiseAlarm,
    Sulk,
    Mend,
    Demand,
    TakePrisoner,
    Follow,
    GrabGun,
    StandInTheWay,
    Bolt,
    Freeze,
}

impl Action {
    /// The same, naming the threat and whomever else the action is aimed at.
    pub fn doing_to(self, foe: &str, target: Option<&str>) -> String {
        let verb = match self {
            Self::Fire => return format!("firing at {foe}"),
            Self::Strike => return format!("striking {foe}"),
            Self::Aim => return format!("aiming at {foe}"),
            Self::Demand => return format!("telling {foe} to give up"),
            Self::CoverApproach => return format!("holding aim where {foe} may appear"),
            Self::GrabGun => return format!("grabbing at {} gun", possessive(foe)),
            Self::StandInTheWay => return format!("standing in {} way, pleading", possessive(foe)),
            Self::TakePrisoner => "going to secure",
            Self::ShootDeserter => "shooting",
            Self::WarnDeserter => "threatening to shoot",
            Self::Answer => "settling a grudge with",
            Self::Help => "helping",
            Self::FreePrisoner => "going to free",
            Self::Chat => "chatting with",
            Self::Quarrel => "picking a quarrel with",
            _ => return self.doing().to_owned(),
        };
        target.map_or_else(|| self.doing().to_owned(), |name| format!("{verb} {name}"))
    }

    /// Completes "She is ...".
    fn doing(self) -> &'static str {
        match self {
            Self::Rearm => "picking up a weapon",
            Self::Fire => "firing",
            Self::Demand => "demanding surrender",
            Self::TakePrisoner => "going to secure a prisoner",
            Self::Follow => "keeping by the leader",
            Self::GrabGun => "grabbing at a gun",
            Self::StandInTheWay => "standing in the way",
            Self::Bolt => "bolting",
            Self::Freeze => "frozen with fear",
            Self::ShootDeserter => "shooting a deserter",
            Self::Strike => "striking",
            Self::Aim => "aiming",
            Self::WarnDeserter => "warning a deserter",
            Self::Reload => "reloading",
            Self::SendForHelp => "sending for help",
            Self::Answer => "settling a grudge",
            Self::Help => "helping a squadmate",
            Self::Flank => "flanking",
            Self::Advance => "advancing",
            Self::Search => "searching",
            Self::FireHigh => "firing high",
            Self::TakeCover => "taking cover",
            Self::Threaten => "shouting threats",
            Self::Brandish => "brandishing a weapon",
            Self::EdgeToFriends => "edging toward friends",
            Self::Hold => "holding still",
            Self::ShutDoor => "shutting a door",
            Self::Regroup => "running to another building",
            Self::Run => "running",
            Self::Hide => "hiding",
            Self::RaiseHands => "holding hands up",
            Self::Plead => "pleading",
            Self::Cower => "cowering",
            Self::Eat => "having a meal",
            Self::Sleep => "taking a rest",
            Self::Chat => "chatting",
            Self::Quarrel => "picking a quarrel",
            Self::Patrol => "patrolling",
            Self::Guard => "standing guard",
            Self::FallBack => "backing away",
            Self::RaiseAlarm => "running to rouse the next building",
            Self::Mend => "seeing to the lights",
            Self::Sulk => "sulking",
            Self::CoverApproach => "holding aim on a way in",
            Self::EdgeForward => "edging forward",
            Self::FreePrisoner => "going to free a prisoner",
        }
    }
}

/// Something an enemy weighs, measured as a percentage.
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
    EnumCount,
    EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Term {
    Base,
    ThreatNear,
    ThreatFar,
    ThreatInSight,
    ThreatWavering,
    FreshLead,
    Impatience,
    GoodOdds,
    TargetInCover,
    Exposed,
    InCover,
    Pinned,
    Wounded,
    Alone,
    Outdoors,
    MagazineEmpty,
    OutOfAmmo,
    FiredLately,
    ManningGun,
    NerveWouldFail,
    Zeal,
    Grudge,
    FriendInNeed,
    MateAhead,
    Rivalry,
    Hunger,
    Fatigue,
    Loneliness,
    Restlessness,
    /// The action is the one done last turn.
    Sticking,
    /// The action is a meal, sleep or chat that has begun and is not over.
    Unfinished,
}

table!(Curves { near: u8, far: u8, need_cap: u8, lead_memory: u8, patience: u8, shot_memory: u8 });

/// A key that is read as a string first, so that an error under it can say where it is.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
struct Key<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Key<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(String::deserialize(deserializer)?.into_deserializer()).map(Self)
    }
}

type Table = BTreeMap<Key<Action>, BTreeMap<Key<Term>, i16>>;

/// The weights of every action, laid out for quick reading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Table", into = "Table")]
pub struct Weights(Vec<Vec<(Term, i16)>>);

impl Default for Weights {
    fn default() -> Self {
        Table::new().into()
    }
}

impl Weights {
    pub fn plus(&self, more: &Self) -> Self {
        let mut table = Table::from(self.clone());
        for (action, terms) in Table::from(more.clone()) {
            let row = table.entry(action).or_default();
            for (term, weight) in terms {
                let sum = row.entry(term).or_default();
                *sum = sum.saturating_add(weight);
            }
        }
        table.into()
    }

    /// Whether anything at all speaks for an action.
    pub fn can_win(&self, action: Action) -> bool {
        self.of(action).iter().any(|&(_, weight)| weight > 0)
    }

    pub fn of(&self, action: Action) -> &[(Term, i16)] {
        &self.0[action as usize]
    }
}

impl From<Table> for Weights {
    fn from(mut table: Table) -> Self {
        let row = |action| {
            table
                .remove(&Key(action))
                .into_iter()
                .flatten()
                .map(|(term, weight)| (term.0, weight))
                .collect()
        };
        Self(Action::iter().map(row).collect())
    }
}

impl From<Weights> for Table {
    fn from(weights: Weights) -> Self {
        let row = |terms: Vec<(Term, i16)>| {
            terms.into_iter().map(|(term, weight)| (Key(term), weight)).collect()
        };
        let rows = Action::iter().map(Key).zip(weights.0).filter(|(_, terms)| !terms.is_empty());
        rows.map(|(action, terms)| (action, row(terms))).collect()
    }
}
