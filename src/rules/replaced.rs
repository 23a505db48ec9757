//! Warns of a value in a rules file that a kit, a perk or the map puts another in place of.

use super::{KitChanges, Rules, built_in};
use crate::text::{self, Name, Problem, TomlFile};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// What a run will lay over its rules file.
pub enum Layers<'a> {
    Map {
        kit: Option<Name>,
        supplies: &'a KitChanges,
        changes: &'a serde_json::Map<String, Value>,
    },
    /// With no kit named, any of them may be chosen.
    Campaign {
        kit: Option<Name>,
    },
}

impl Rules {
    /// These rules, warning of each value that their file `toml` changes in vain.
    pub(crate) fn warning_of_replaced(self, toml: &str, layers: Layers) -> Result<Self, Problem> {
        let file = TomlFile::parse(toml, 0)?;
        let base = built_in::values(&self.extends).unwrap_or_default();
        let mut replacers: BTreeMap<Vec<String>, Vec<String>> = BTreeMap::new();
        for (who, change) in self.replacements(layers) {
            for (path, value) in settings_in(&change) {
                let stated = at(&file.value, &path);
                // A file that was begun from the printout restates every built-in value.
                let is_own = !stated.is_null() && stated != at(&base, &path);
                if is_own && stated != value && !self.is_overridden(&path) {
                    replacers.entry(path).or_default().push(who.clone());
                }
            }
        }
        let mut warnings = self.warnings.to_vec();
        for (path, who) in replacers {
            let key = path.join(".");
            let who = text::listed(&who);
            let message = format!("`{key}` is replaced by {who}; to keep it, give it with --set");
            warnings.push(file.problem(&path, message));
        }
        Ok(Self { warnings: warnings.into(), ..self })
    }

    /// Each thing that sets rules, by name, with what it sets.
    fn replacements(&self, layers: Layers) -> Vec<(String, Value)> {
        let mut found = Vec::new();
        let mut perks = Vec::new();
        for (&name, kit) in &self.kits {
            let may_be_used = match layers {
                Layers::Map { kit, .. } => kit == Some(name),
                Layers::Campaign { kit } => kit.is_none_or(|kit| kit == name),
            };
            if may_be_used {
                found.push((format!("the kit {name}"), json!(kit.set)));
                perks.extend(&kit.perks);
            }
        }
        let is_campaign = matches!(layers, Layers::Campaign { .. });
        for (name, perk) in &self.perks {
            if perks.contains(&name) || is_campaign && perk.weight > 0 {
                found.push((format!("the perk {name}"), json!(perk.set)));
            }
        }
        match layers {
            Layers::Map { supplies, changes, .. } => {
                found.push(("the map's [rules]".to_owned(), json!(changes)));
                found.push(("the map's [player]".to_owned(), as_rules(supplies)));
            }
            Layers::Campaign { .. } => {
                for (kind, share) in &self.campaign.shares {
                    let change = json!({ "kinds": { kind.as_str(): { "share": share } } });
                    found.push(("`campaign.shares`".to_owned(), change));
                }
            }
        }
        found
    }
}

fn as_rules(supplies: &KitChanges) -> Value {
    let supplies = json!(supplies);
    let mut change = json!({});
    for (key, rule) in KitChanges::RULES {
        if !supplies[key].is_null() {
            *rule.iter().fold(&mut change, |table, &step| &mut table[step]) = supplies[key].clone();
        }
    }
    change
}

fn at<'a>(values: &'a Value, path: &[String]) -> &'a Value {
    path.iter().fold(values, |table, key| &table[key])
}

/// Every value in a tree of tables, with the keys that lead to it.
pub fn settings_in(values: &Value) -> Vec<(Vec<String>, &Value)> {
    let Some(table) = values.as_object() else { return vec![(Vec::new(), values)] };
    let mut settings = Vec::new();
    for (key, inner) in table {
        for (mut path, value) in settings_in(inner) {
            path.insert(0, key.clone());
            settings.push((path, value));
        }
    }
    settings
}
