//! Everything tunable, and the TOML it is read from. `standard.toml` documents each key.

mod check;
mod ghosts;
mod load;
mod morale;
mod speech;
#[cfg(test)]
mod tests;
mod utility;

pub use ghosts::{Ability, Evidence, GhostType, Haunting};
pub use load::{BUILT_IN, commented_toml};
pub use morale::{Bands, Factor, Stance, Training};
pub use speech::{Condition, Cue, Slot, SpeechRule};
pub use utility::{Action, Term, Weights};

use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A rule set: bands, factors, weapons, utility weights, speech and ghost types. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Rules {
    tables: Arc<Tables>,
    warnings: Arc<[Problem]>,
}

impl Rules {
    /// The tables to change, which are copied first if they are shared.
    pub(crate) fn tables_mut(&mut self) -> &mut Tables {
        Arc::make_mut(&mut self.tables)
    }

    /// What was doubtful in the file these rules were read from.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }
}

/// Lets the engine write `rules.combat`. The tables' fields are private to the crate.
#[doc(hidden)]
impl std::ops::Deref for Rules {
    type Target = Tables;

    fn deref(&self) -> &Tables {
        &self.tables
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::standard()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub(crate) extends: String,
    pub(crate) bands: Bands,
    pub(crate) rallying: morale::Rallying,
    pub(crate) factors: morale::Factors,
    pub(crate) training: morale::RollTables,
    pub(crate) weapons: Weapons,
    pub(crate) player: StartingKit,
    pub(crate) combat: Combat,
    pub(crate) senses: Senses,
    pub(crate) squads: Squads,
    pub(crate) needs: NeedRules,
    pub(crate) deeds: Deeds,
    pub(crate) curves: utility::Curves,
    pub(crate) utility: Weights,
    pub(crate) score: Score,
    pub(crate) haunting: Haunting,
    pub(crate) ghosts: BTreeMap<String, GhostType>,
    pub(crate) talk: speech::Talk,
    pub(crate) words: BTreeMap<String, Vec<String>>,
    pub(crate) speech: BTreeMap<String, SpeechRule>,
}

/// Declares a table of the rules file. The small number types keep any file from overflowing a sum.
macro_rules! table {
    ($name:ident { $($field:ident: $kind:ty),+ $(,)? }) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $(pub $field: $kind),+
        }
    };
}
use table;

table!(Weapons { player: Weapon, rifle: Weapon, machine_gun: Weapon });
table!(Weapon { accuracy: u8, falloff: u8, damage: u8, magazine: u8, rounds: u16 });
table!(StartingKit {
    health: u32,
    flashbangs: u16,
    smoke: u16,
    cuffs: u16,
    bandages: u16,
    camera: bool,
});
table!(Combat {
    cover_penalty: u8,
    shaken_penalty: u8,
    burst_rounds: u8,
    burst_pin_turns: u8,
    burst_radius: u8,
    near_miss_pin_turns: u8,
    throw_range: u8,
    flash_radius: u8,
    flash_turns: u8,
    smoke_radius: u8,
    smoke_turns: u8,
    takedown_base: u8,
    takedown_per_point: u8,
    takedown_blind_bonus: u8,
    blow_damage: u8,
    bandage_heals: u8,
    ammo_box_rounds: u8,
});
table!(Senses {
    notice_turns: u8,
    distracted_turns: u8,
    gunshot: u8,
    shout: u8,
    flashbang: u8,
    scuffle: u8,
    door_muffling: u8,
});
table!(Squads {
    give_up_turns: u8,
    peace_turns: u16,
    help_arrives_turns: u8,
    help_size: u8,
    zealot: u8,
});
table!(NeedRules { hunger: NeedRule, fatigue: NeedRule, company: NeedRule });
table!(NeedRule { per_turn: u8, shortest: u8, longest: u8 });
table!(Deeds {
    swear: u8,
    spit: u8,
    strike: u8,
    threaten: u8,
    kill: u8,
    help: u8,
    forget_turns: u16,
});
table!(Score {
    captured: i16,
    escaped: i16,
    killed: i16,
    prisoner_killed: i16,
    ghost_laid: i16,
    building: i16,
    victory: i16,
});

/// What a map's `[player]` table changes about the starting kit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KitChanges {
    pub health: Option<u32>,
    /// All rounds, loaded and spare.
    pub ammo: Option<u16>,
    pub flashbangs: Option<u16>,
    pub smoke: Option<u16>,
    pub cuffs: Option<u16>,
    pub bandages: Option<u16>,
    pub camera: Option<bool>,
}
