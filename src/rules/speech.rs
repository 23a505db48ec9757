//! The shape of the speech grammar.

use super::morale::Stance;
use super::table;
use super::{Fact, Mark};
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, EnumString, VariantNames};

/// An occasion to speak. The four stances cue on taking that stance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, AsRefStr, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Cue {
    /// Someone from an earlier block sees the player again.
    Recognise,
    Fight,
    Posture,
    Flee,
    Surrender,
    Refuse,
    Ghost,
    News,
    Warn,
    SendForHelp,
    Offend,
    Free,
    Bereaved,
    RaiseAlarm,
    Flank,
    Find,
    Help,
    TakePrisoner,
    StandInTheWay,
    GrabGun,
    Aim,
    Search,
    Reload,
    Threaten,
    FireHigh,
    Run,
    Cower,
    Plead,
    Chat,
    Eat,
    StandDown,
    Mend,
}

impl Cue {
    pub fn of_stance(stance: Stance) -> Self {
        [Self::Surrender, Self::Flee, Self::Posture, Self::Fight][stance as usize]
    }

    /// Urgent lines may follow another closely, or come from someone who has just spoken.
    pub fn is_urgent(self) -> bool {
        (self as u8) < Self::Help as u8
    }
}

/// A `{name}` that the game fills in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Slot {
    Me,
    Friend,
    Leader,
    Fallen,
    Other,
    Room,
    Fear,
    Bond,
    /// Turns until its next meal, and the turn of it.
    Meal,
    MealTurn,
    /// The favourite room of its building's ghost.
    Haunt,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpeechRule {
    pub on: Vec<Cue>,
    #[serde(default)]
    pub when: Vec<Fact>,
    #[serde(default)]
    pub unless: Vec<Fact>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<Mark>,
    pub say: Vec<String>,
    /// What goes on the speaker's card if the player hears it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

table!(Talk { speaker_gap: u8, earshot_gap: u8, repeat_turns: u16 });

/// The most characters in a line, and the most `{names}` filled in to make one.
pub const LONGEST_LINE: usize = 1000;
pub const MOST_EXPANSIONS: usize = 200;
