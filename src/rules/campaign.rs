//! The campaign's blocks, and kits and perks, which are changes to the other rules.

use super::{Change, Rules, Verb, table};
use crate::text::{self, Name, Problem, TomlFile, merge};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

table!(CampaignRules {
    kit: Name,
    ration_percent: u8,
    perks_offered: u8,
    many_prisoners: u8,
    most_returning: u8,
    harder_enemies: u8,
    harder_conditioned: u8,
    partner: u8,
    drill: u8,
    gaoler: Name,
    steady: [u8; 2],
    hostage: [u8; 2],
    help_turns: u16,
    hold_turns: u8,
    shares: BTreeMap<Name, u8>,
    first: Block,
    second: Block,
    third: Block,
    fourth: Block,
    last: Block,
});
table!(Block { size: [u8; 2], enemies: u8, trained: u8, conditioned: u8, rivals: u8, ghosts: u8, brings: Vec<Name>, missions: Vec<Vec<super::Task>> });

/// What someone can do beyond the usual, which perks switch on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PerkEffects {
    pub demand_carries: u8,
    pub door_pins: u8,
    pub cuff_range: u8,
    pub rounds_a_prisoner: u8,
    pub clearing_heals: u8,
    pub familiar_calls: u8,
    pub laid_ghost_calls: u8,
    pub clock_percent: u16,
    pub prisoner_heals: u8,
    pub released_talks: bool,
    pub takes_pinned: bool,
    pub hides_empty_gun: bool,
    pub advances_pinned: bool,
    pub shots_never_kill: bool,
    pub quiet_shots: bool,
    pub cuts_off_help: bool,
}

impl CampaignRules {
    pub fn blocks(&self) -> [(&'static str, &Block); 5] {
        let Self { first, second, third, fourth, last, .. } = self;
        [("first", first), ("second", second), ("third", third), ("fourth", fourth), ("last", last)]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Perk {
    pub about: String,
    /// How often it is offered, against the other perks.
    #[serde(default = "one")]
    pub weight: u8,
    /// A verb without which it is no use.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<Verb>,
    /// A line that it adds to every enemy's sum, under the perk's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Map<String, Value>>,
    #[serde(default)]
    pub set: Map<String, Value>,
    #[serde(default)]
    pub add: Map<String, Value>,
}

fn one() -> u8 {
    1
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kit {
    pub about: String,
    #[serde(default)]
    pub perks: Vec<Name>,
    #[serde(default)]
    pub set: Map<String, Value>,
    #[serde(default)]
    pub add: Map<String, Value>,
}

/// `amounts` added to the numbers at the same places. Only a line or a weight can go below nothing.
fn sums(values: &Value, amounts: &Value, is_signed: bool) -> Value {
    match (values.as_i64(), amounts) {
        (_, Value::Object(amounts)) => {
            let is_signed = |key: &str| is_signed || ["factors", "utility", "score"].contains(&key);
            amounts
                .iter()
                .map(|(key, amount)| (key.clone(), sums(&values[key], amount, is_signed(key))))
                .collect()
        }
        (Some(value), Value::Number(amount)) if let Some(amount) = amount.as_i64() => {
            json!(value.saturating_add(amount).max(if is_signed { i64::MIN } else { 0 }))
        }
        _ => amounts.clone(),
    }
}

impl Rules {
    fn change_of(&self, set: &Map<String, Value>, add: &Map<String, Value>) -> Value {
        let mut change = json!(set);
        let mut add = json!(add);
        super::retired::weigh_deeds(&mut change);
        super::retired::weigh_deeds(&mut add);
        merge(&mut change, &sums(self.values(), &add, false));
        change
    }

    fn change_of_perk(&self, name: Name, perk: &Perk) -> Value {
        let mut change = self.change_of(&perk.set, &perk.add);
        perk.line
            .iter()
            .for_each(|line| merge(&mut change, &json!({ "factors": { name.as_str(): line } })));
        change
    }

    pub(crate) fn with_perk(&self, name: Name) -> Result<Self, Problem> {
        let unknown = || {
            Problem::whole_file(text::unknown(
                name.as_str(),
                self.perks.keys().map(|name| name.as_str()),
            ))
        };
        let perk = self.perks.get(&name).ok_or_else(unknown)?;
        self.changed(&Change::of(self.change_of_perk(name, perk)))
    }

    pub(crate) fn with_kit(&self, name: Name) -> Result<Self, Problem> {
        let unknown = || {
            Problem::whole_file(text::unknown(
                name.as_str(),
                self.kits.keys().map(|name| name.as_str()),
            ))
        };
        let kit = self.kits.get(&name).ok_or_else(unknown)?;
        let rules = self.changed(&Change::of(self.change_of(&kit.set, &kit.add)))?;
        kit.perks.iter().try_fold(rules, |rules, &perk| rules.with_perk(perk))
    }

    /// The perks that would still change something, each with its weight.
    pub(crate) fn perks_to_offer(&self, has_partner: bool) -> Vec<(Name, u8)> {
        fn holds(values: &Value, change: &Value) -> bool {
            match change.as_object() {
                Some(table) => table.iter().all(|(key, change)| holds(&values[key], change)),
                None => {
                    values == change || values.is_number() && values.as_f64() == change.as_f64()
                }
            }
        }
        let is_new = |&(&name, perk): &(&Name, &Perk)| {
            let mut change = self.change_of_perk(name, perk);
            merge(&mut change, &self.overrides);
            perk.weight > 0
                && perk.uses.is_none_or(|verb| self.has_means_for(verb))
                && (has_partner || perk.uses != Some(Verb::Direct))
                && !holds(self.values(), &change)
        };
        self.perks.iter().filter(is_new).map(|(&name, perk)| (name, perk.weight)).collect()
    }

    /// Whether the player may use a verb, and starts with whatever it uses up.
    fn has_means_for(&self, verb: Verb) -> bool {
        let kit = &self.player;
        let is_equipped = match verb {
            Verb::Fire | Verb::Suppress => self.player_weapon().rounds > 0,
            Verb::Flashbang => kit.flashbangs > 0,
            Verb::Smoke => kit.smoke > 0,
            Verb::Cuff => kit.cuffs > 0,
            Verb::Bandage => kit.bandages > 0,
            Verb::Camera => kit.camera,
            _ => true,
        };
        is_equipped && !kit.without.contains(&verb)
    }

    /// Tries each kit and perk that a file states, so that none fails in the middle of a campaign.
    pub(super) fn try_kits_and_perks(&self, file: &TomlFile) -> Result<(), Problem> {
        for (sort, apply) in
            [("perks", Self::with_perk as fn(&Self, Name) -> _), ("kits", Self::with_kit)]
        {
            for name in file.value[sort].as_object().into_iter().flat_map(Map::keys) {
                apply(self, Name::new(name))
                    .map_err(|problem| file.problem(&[sort, name], problem.message))?;
            }
        }
        Ok(())
    }
}
