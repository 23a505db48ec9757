//! The shape of the speech grammar.

use super::morale::Stance;
use super::{Fact, Mark, table};
use crate::text::Name;
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, EnumIter, EnumString, VariantNames};

/// A reason to speak that is no action or deed. The four stances cue on taking that stance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Occasion {
    /// Someone from an earlier block sees the player again.
    Recognise,
    Fight,
    Posture,
    Flee,
    Surrender,
    Refuse,
    /// Will not play its part in a plan.
    Balk,
    /// Forces someone who has balked back into it.
    Bully,
    Ghost,
    News,
    Bereaved,
    Find,
    /// Tells a friend what it has seen done.
    Tell,
    /// Each of these four answers the player: an appeal, an offer, a change of sides, a ghost's name.
    Appealed,
    Accept,
    Turn,
    Accused,
    StandDown,
}

impl Occasion {
    pub fn of_stance(stance: Stance) -> Self {
        [Self::Surrender, Self::Flee, Self::Posture, Self::Fight][stance as usize]
    }
}

/// What a rule of speech is `on`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cue {
    pub name: Name,
    /// Its line may follow another closely, or come from someone who has just spoken.
    pub is_urgent: bool,
}

impl From<Occasion> for Cue {
    fn from(occasion: Occasion) -> Self {
        Self { name: Name::new(occasion.as_ref()), is_urgent: occasion != Occasion::StandDown }
    }
}

impl super::Tables {
    pub(crate) fn is_reply(&self, cue: Name) -> bool {
        self.speech.values().any(|rule| rule.reply == Some(cue))
    }

    /// The cue of this name, if anything is said on it.
    pub(crate) fn cue(&self, name: Name) -> Option<Cue> {
        let all = self.derived.cues.get_or_init(|| {
            let mut all = rustc_hash::FxHashMap::default();
            for &name in self.speech.values().flat_map(|rule| &rule.on) {
                let is_urgent = self.talk.urgent.contains(&name) || self.is_reply(name);
                let own = Cue { name, is_urgent };
                all.insert(name, name.as_str().parse::<Occasion>().map_or(own, Cue::from));
            }
            all
        });
        all.get(&name).copied()
    }
}

/// A `{name}` that the game fills in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr, EnumString, VariantNames)]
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
    /// The latest deed that it saw done to a friend, as "Tam strike Jun".
    Seen,
    /// The plan that it has a part in.
    Plan,
    /// Whom it holds its worst grudge against.
    Grudge,
}

impl Slot {
    /// Those that name someone, whose life may then be spoken of.
    pub const PEOPLE: [Self; 7] =
        [Self::Me, Self::Friend, Self::Leader, Self::Fallen, Self::Other, Self::Bond, Self::Grudge];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpeechRule {
    pub on: Vec<Name>,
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
    /// The cue on which whoever it is said to then speaks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reply: Option<Name>,
}

table!(Talk { speaker_gap: u8, earshot_gap: u8, repeat_turns: u16, urgent: Vec<Name>, small_talk: Vec<Name> });

/// The most characters in a line, and the most `{names}` filled in to make one.
pub const LONGEST_LINE: usize = 1000;
pub const MOST_EXPANSIONS: usize = 200;
