//! Kinds of people and their traits, and what one of each comes to together.

use super::actions::Mood;
use super::behaviour::{ActionId, Weighed, Weights, plus};
use super::campaign::PerkEffects;
use super::morale::{Factor, Training};
use super::{LineRule, Tables};
use crate::text::Name;
use crate::utility::Chooser;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::NonZeroU8;
use strum::IntoEnumIterator;

/// The kinds that a map's standard glyphs stand for. Every kind is written as changes to the first.
pub const SOLDIER: &str = "soldier";
pub const LEADER: &str = "leader";
pub const GUNNER: &str = "gunner";
pub const PARTNER: &str = "partner";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub accuracy: u8,
    pub falloff: u8,
    pub damage: u8,
    pub magazine: u8,
    pub rounds: u16,
    /// At least 1, since harm is always announced.
    #[serde(default = "one_turn")]
    pub aim_turns: NonZeroU8,
}

fn one_turn() -> NonZeroU8 {
    NonZeroU8::MIN
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    pub about: String,
    pub glyph: char,
    pub weapon: Name,
    /// The table it rolls on, in place of the map's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub training: Option<Training>,
    /// Or an even roll between these two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fortitude: Option<[u8; 2]>,
    pub armed: bool,
    pub leads: bool,
    pub crewed: bool,
    pub mends: bool,
    pub flashproof: bool,
    /// Bullets that are stopped before any wounds.
    pub vest: u8,
    /// The percentage of a map's plain enemies who turn out to be this, if their roll suits it.
    pub share: u8,
    pub factors: BTreeMap<Name, f64>,
    pub utility: Weights,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trait {
    pub about: String,
    /// How often it is drawn, against the other traits.
    pub weight: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapon: Option<Name>,
    pub factors: BTreeMap<Name, f64>,
    pub utility: Weights,
}

impl Default for Trait {
    fn default() -> Self {
        Self {
            about: String::new(),
            weight: 1,
            weapon: None,
            factors: BTreeMap::new(),
            utility: Weights::default(),
        }
    }
}

/// Stands for a kind with or without a trait, in one rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProfileId(pub(super) u16);

impl ProfileId {
    pub const PLAYER: Self = Self(u16::MAX);
}

/// A kind and a trait, worked out once for everyone who has the pair.
#[derive(Clone, Debug)]
pub struct Profile {
    pub kind: Name,
    pub quirk: Option<Name>,
    pub armed: bool,
    pub crewed: bool,
    pub mends: bool,
    pub flashproof: bool,
    pub weapon: Weapon,
    /// What one of its hits does to someone who has no health to lose.
    pub wounds_a_hit: u8,
    pub perk_effects: PerkEffects,
    pub weights: Weights,
    /// One for each mood.
    choosers: Vec<Chooser<ActionId, Weighed>>,
    pub multipliers: Vec<(Factor, f64)>,
    /// Those that are switched on, and that such a person can have.
    pub lines: Vec<LineRule>,
    facts: Vec<Name>,
    /// What being told to surrender adds to its sum: from afar, and at gunpoint.
    demands: [i32; 2],
}

impl Profile {
    pub(super) fn new(
        (name, kind): (&Name, &Kind),
        quirk: Option<(&Name, &Trait)>,
        tables: &Tables,
    ) -> Self {
        let weapons = &tables.weapons;
        let weights = &tables.utility;
        let extra = quirk.map(|(_, quirk)| quirk);
        let multipliers =
            kind.factors.iter().chain(extra.into_iter().flat_map(|quirk| &quirk.factors));
        let names = [name].into_iter().chain(quirk.map(|(name, _)| name));
        let facts: Vec<Name> = names.map(|&name| is_fact(name)).collect();
        let of_kind = plus(weights, &kind.utility);
        let weights = extra.map(|quirk| plus(&of_kind, &quirk.utility)).unwrap_or(of_kind);
        let multipliers = Vec::from_iter(multipliers.map(|(&name, &by)| (Factor::named(name), by)));
        let lines = tables.lines_to_judge().iter().filter_map(|line| line.for_one_who_is(&facts));
        let lines: Vec<LineRule> = lines.collect();
        let force_of_demand = |at_gunpoint: bool| {
            let lines = lines.iter().filter(|line| line.follows_from_demand(at_gunpoint));
            lines.map(|line| Self::felt(&multipliers, line.factor, line.value.into())).sum()
        };
        Self {
            demands: [false, true].map(force_of_demand),
            kind: *name,
            quirk: quirk.map(|(name, _)| *name),
            armed: kind.armed,
            crewed: kind.crewed,
            mends: kind.mends,
            flashproof: kind.flashproof,
            weapon: weapons[&extra.and_then(|quirk| quirk.weapon).unwrap_or(kind.weapon)].clone(),
            wounds_a_hit: 1,
            perk_effects: PerkEffects::default(),
            choosers: Mood::iter()
                .map(|mood| tables.behaviour.chooser(mood, kind.armed, &weights))
                .collect(),
            weights,
            multipliers,
            lines,
            facts,
        }
    }

    /// Its weapon's `damage` counts wounds, since it is never fired at anyone who has health.
    pub(super) fn of_player(weapon: &Weapon, perk_effects: &PerkEffects) -> Self {
        Self {
            kind: Name::new("player"),
            quirk: None,
            armed: true,
            crewed: false,
            mends: false,
            flashproof: false,
            weapon: weapon.clone(),
            wounds_a_hit: weapon.damage,
            perk_effects: perk_effects.clone(),
            weights: Weights::default(),
            choosers: Mood::iter().map(|_| Chooser::new()).collect(),
            multipliers: Vec::new(),
            lines: Vec::new(),
            facts: Vec::new(),
            demands: [0; 2],
        }
    }

    pub fn chooser(&self, mood: Mood) -> &Chooser<ActionId, Weighed> {
        &self.choosers[mood as usize]
    }

    /// What a line's value comes to for such a person, rounded toward zero.
    pub fn felt(multipliers: &[(Factor, f64)], factor: Factor, value: i32) -> i32 {
        let own = multipliers.iter().filter(|(line, _)| *line == factor);
        own.fold(value, |value, (_, by)| ((f64::from(value) * by) as i16).into())
    }

    pub fn force_of_demand(&self, at_gunpoint: bool) -> i32 {
        self.demands[usize::from(at_gunpoint)]
    }

    pub fn is(&self, fact: Name) -> bool {
        self.facts.contains(&fact)
    }
}

/// The fact that holds of everyone with this kind or trait.
pub fn is_fact(name: Name) -> Name {
    Name::new(&format!("is_{}", name.as_str()))
}
