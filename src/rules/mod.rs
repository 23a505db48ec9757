//! Everything tunable, and the TOML it is read from. The `.toml` files here document each key.

mod actions;
mod behaviour;
mod behaviour_check;
mod built_in;
mod campaign;
mod change;
mod check;
mod content;
mod deeds;
mod duties;
mod entries;
mod facts;
mod ghost_check;
mod ghost_states;
mod ghosts;
mod kinds;
mod lines;
mod links;
mod listing;
mod load;
mod morale;
mod names;
mod plan_check;
mod plans;
mod primitives;
mod questions;
mod replaced;
mod retired;
mod side_rules;
mod sides;
mod speech;
mod story;
mod targets;
#[cfg(test)]
mod tests;

mod verbs;
mod why;
mod words;

use crate::text::{Name, Problem};
pub use actions::{Action, Looks, Mood};
pub use behaviour::{ActionId, NeedRule, Term, Weighed};
#[cfg(test)]
pub use built_in::REBALANCE;
pub use built_in::{BUILT_IN, commented_toml};
pub use campaign::{Kit, Perk, PerkEffects};
pub use change::Change;
pub use deeds::{Deed, DeedEffect};
pub use duties::{DutyRule, Task};
#[cfg(test)]
pub use facts::GHOSTS_CONDITIONS;
pub use facts::{Condition, Measure, Moment};
pub use ghost_states::{Gait, GhostState, Spot};
pub use ghosts::{Ability, Effect, Evidence, GhostType, Haunting, Hunt, Site};
pub use kinds::{GUNNER, Kind, LEADER, PARTNER, Profile, ProfileId, SOLDIER, Trait, Weapon};
pub use lines::{LineRule, Origin};
pub use load::toml_of;
pub use morale::{Bands, Factor, Stance, Training};
pub use plans::{Focus, PartRule, PlanRule, Station};
pub use primitives::{Primitive, Wants};
pub use questions::{Count, Fact, Mark, Subject};
pub use replaced::Layers;
#[cfg(test)]
pub use replaced::settings_in;
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use sides::{CIVILIANS, DRAW, GARRISON, PLAYERS_SIDE, Regard, SideId, SideSet, Sides};
pub use speech::{Cue, LONGEST_LINE, MOST_EXPANSIONS, Occasion, Slot, SpeechRule};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
pub use story::{Bargain, OfferRule, WHO, filled};
pub use targets::{Sort, Target};
pub use verbs::Verb;
pub(crate) use verbs::with_verbs;
pub use why::{Named, Why};
pub use words::LONGEST_LABEL;

/// A rule set: bands, factors, weapons, utility weights, speech and ghost types. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Rules {
    tables: Arc<Tables>,
    /// As one whole file would give them, which is what changes are laid over and a save holds.
    stated: Arc<Value>,
    /// The same with every default and inherited value filled in.
    values: Arc<OnceLock<Value>>,
    /// What the command line has set.
    overrides: Arc<Value>,
    warnings: Arc<[Problem]>,
}

impl Rules {
    /// What was doubtful in the file these rules were read from.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// These rules, as one side has them.
    pub(crate) fn of_side(&self, side: SideId) -> &Self {
        self.side_rules.get(side.index()).and_then(Option::as_ref).unwrap_or(self)
    }

    pub(crate) fn of_side_named(&self, name: Name) -> &Self {
        self.relations.named(name).map_or(self, |side| self.of_side(side))
    }

    /// Those of every side. One that several sides have comes more than once.
    pub(crate) fn action_names(&self) -> impl Iterator<Item = Name> {
        let all = self.side_rules.iter().flatten().chain([self]);
        all.flat_map(|rules| rules.behaviour.actions.iter().map(|action| action.name))
    }

    pub(crate) fn stated(&self) -> &Value {
        &self.stated
    }

    fn values(&self) -> &Value {
        self.values.get_or_init(|| load::as_values(&self.tables, &self.stated))
    }

    pub(crate) fn overrides(&self) -> &Value {
        &self.overrides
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

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub(crate) extends: String,
    pub(crate) bands: Bands,
    pub(crate) rallying: morale::Rallying,

    pub(crate) training: morale::RollTables,
    pub(crate) weapons: BTreeMap<Name, Weapon>,
    pub(crate) kinds: BTreeMap<Name, Kind>,
    pub(crate) traits: BTreeMap<Name, Trait>,
    pub(crate) sides: BTreeMap<Name, sides::Side>,
    pub(crate) player: StartingKit,
    pub(crate) combat: Combat,
    pub(crate) senses: Senses,
    pub(crate) light: LightRules,
    pub(crate) squads: Squads,
    pub(crate) planning: plans::Planning,
    pub(crate) duties: duties::Duties,
    pub(crate) facts: BTreeMap<Name, Fact>,
    pub(crate) curves: behaviour::Curves,
    pub(crate) utility: behaviour::Weights,
    order: behaviour::Order,
    pub(crate) score: Score,
    pub(crate) haunting: Haunting,
    pub(crate) abilities: BTreeMap<Name, Ability>,
    pub(crate) ghosts: BTreeMap<String, GhostType>,
    pub(crate) campaign: campaign::CampaignRules,
    #[serde(rename = "knacks")]
    pub(crate) perk_effects: PerkEffects,
    pub(crate) kits: BTreeMap<Name, Kit>,
    pub(crate) perks: BTreeMap<Name, Perk>,
    pub(crate) lives: BTreeMap<Name, story::LifePart>,
    pub(crate) offers: BTreeMap<Name, OfferRule>,
    pub(crate) talk: speech::Talk,
    pub(crate) words: BTreeMap<String, Vec<String>>,
    pub(crate) speech: BTreeMap<String, SpeechRule>,
    /// The entries of `[factors]`, in the order of a sum.
    #[serde(skip)]
    pub(crate) lines: Vec<LineRule>,
    #[serde(skip)]
    pub(crate) behaviour: behaviour::Behaviour,
    #[serde(skip)]
    pub(crate) plans: Vec<PlanRule>,
    #[serde(skip)]
    pub(crate) ghost_states: ghost_states::GhostStates,
    #[serde(skip)]
    pub(crate) relations: Arc<Sides>,
    /// For each side, the rules as it has them, if it changes any.
    #[serde(skip)]
    side_rules: Vec<Option<Rules>>,
    #[serde(skip)]
    derived: Derived,
}

/// What is asked for too often to look up by name.
#[derive(Debug, Default)]
struct Derived {
    player: OnceLock<Profile>,
    friends_worth_counting: OnceLock<u32>,
    lines_to_judge: OnceLock<Vec<LineRule>>,
    plan_chooser: OnceLock<crate::utility::Chooser<usize, Weighed>>,
    cues: OnceLock<rustc_hash::FxHashMap<Name, Cue>>,
    /// A place for every kind with no trait and with each trait.
    profiles: OnceLock<Vec<OnceLock<Profile>>>,
}

impl Tables {
    pub(crate) fn player_weapon(&self) -> &Weapon {
        &self.profile(ProfileId::PLAYER).weapon
    }

    /// How far the player's gun is heard.
    pub(crate) fn player_gunshot(&self) -> u8 {
        if self.perk_effects.quiet_shots { self.senses.scuffle } else { self.senses.gunshot }
    }

    /// A kind that these rules lack is the soldier, and a trait that they lack is none.
    pub(crate) fn profile_id(&self, kind: Name, quirk: Option<Name>) -> ProfileId {
        let place = |name: Name| self.kinds.keys().position(|&known| known == name);
        let kind = place(kind).or_else(|| place(Name::new(SOLDIER))).unwrap_or(0);
        let quirk =
            self.traits.keys().position(|&known| Some(known) == quirk).map_or(0, |index| index + 1);
        ProfileId((quirk * self.kinds.len() + kind) as u16)
    }

    pub(crate) fn profile(&self, id: ProfileId) -> &Profile {
        if id == ProfileId::PLAYER {
            let new =
                || Profile::of_player(&self.weapons[&Name::new("player")], &self.perk_effects);
            return self.derived.player.get_or_init(new);
        }
        let index = usize::from(id.0);
        let kinds = self.kinds.len();
        let all = self
            .derived
            .profiles
            .get_or_init(|| vec![OnceLock::new(); kinds * (self.traits.len() + 1)]);
        all[index].get_or_init(|| {
            let kind = self.kinds.iter().nth(index % kinds).expect("the index is within the kinds");
            let quirk = (index / kinds).checked_sub(1).and_then(|nth| self.traits.iter().nth(nth));
            Profile::new(kind, quirk, self)
        })
    }

    pub(crate) fn lines_to_judge(&self) -> &[LineRule] {
        self.derived.lines_to_judge.get_or_init(|| LineRule::in_order_of_judging(&self.lines))
    }

    pub(crate) fn line(&self, factor: Factor) -> Option<&LineRule> {
        self.lines.iter().find(|line| line.factor == factor)
    }

    /// Each friend sought costs a line of sight, so the search stops at the last that a line can use.
    pub(crate) fn friends_worth_counting(&self) -> u32 {
        *self.derived.friends_worth_counting.get_or_init(|| {
            let per_friend = Some(Count::Of(Measure::FriendsInSight));
            let counting = self.lines.iter().filter(|line| line.per == per_friend);
            counting.map(|line| line.count_at_limit()).max().unwrap_or(0)
        })
    }

    pub(crate) fn origin(&self, factor: Factor) -> Option<Origin> {
        self.line(factor)?.origin()
    }

    /// Whether seeing so many squadmates fall, so long ago, would still count in a line.
    pub(crate) fn is_shocking(&self, fallen: u8, turns_since: u32) -> bool {
        let counts_them = |line: &&LineRule| line.per == Some(Count::Of(Measure::MatesFallen));
        let mut lines = self.lines.iter().filter(counts_them);
        lines.any(|line| {
            line.worth(line.value, fallen.into(), turns_since) != 0 && line.fade_turns.is_some()
        })
    }

    pub(crate) fn has_effect(&self, ability: Name, effect: Effect) -> bool {
        self.abilities.get(&ability).is_some_and(|ability| ability.effects.contains(&effect))
    }
}

fn yes() -> bool {
    true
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

table!(StartingKit {
    health: u32,
    flashbangs: u16,
    smoke: u16,
    cuffs: u16,
    bandages: u16,
    wedges: u16,
    vest: u8,
    camera: bool,
    without: Vec<Verb>,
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
    gunpoint_range: u8,
    demand_turns: u8,
    refusal_turns: u8,
    offer_turns: u8,
    offer_range: u8,
    fresh_appeals: u8,
    appeals_dull: u8,
    slams_to_break: u8,
    wedge_shoves: u8,
    freeing_turns: u8,
    bomb_fuse_turns: std::num::NonZeroU8,
    bomb_radius: u8,
    bomb_damage: u8,
    blow_damage: u8,
    bandage_heals: u8,
    ammo_box_rounds: u8,
    vest_hits: u8,
});
table!(Senses {
    notice_turns: u8,
    distracted_turns: u8,
    alarm_turns: u16,
    lull_turns: u8,
    gunshot: u8,
    talk: u8,
    shout: u8,
    order: u8,
    flashbang: u8,
    scuffle: u8,
    climb: u8,
    door_muffling: u8,
});
table!(LightRules {
    dark_sight: u8,
    night_eyes: u8,
    lamp: u8,
    guttering_lamp: u8,
    gutter_range: u8,
    lantern: u8,
    shot: u8,
    mend_turns: u8
});
table!(Squads {
    give_up_turns: u8,
    peace_turns: u16,
    help_arrives_turns: u8,
    help_size: u8,
    zealot: u8,
    warning_turns: u8,
    sulk_turns: u8,
    menders: Vec<u8>,
    bond_percent: u8,
    trait_percent: u8,
});

table!(Score {
    captured: i16,
    escaped: i16,
    killed: i16,
    prisoner_killed: i16,
    bystander_killed: i16,
    ghost_laid: i16,
    ghost_called: i16,
    building: i16,
    objective: i16,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vest: Option<u8>,
}

impl KitChanges {
    /// Each key, with the rule that it stands in for.
    const RULES: [(&str, &[&str]); 8] = [
        ("vest", &["player", "vest"]),
        ("health", &["player", "health"]),
        ("ammo", &["weapons", "player", "rounds"]),
        ("flashbangs", &["player", "flashbangs"]),
        ("smoke", &["player", "smoke"]),
        ("cuffs", &["player", "cuffs"]),
        ("bandages", &["player", "bandages"]),
        ("camera", &["player", "camera"]),
    ];
}
