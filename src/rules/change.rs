//! Changes laid over a rule set, and which of them wins: the command line, then the map, then
//! perks, then the kit, then the rules file.

use super::{Factor, KitChanges, Rules, Verb};
use crate::text::{Name, Problem, TomlFile, merge};
use serde_json::{Value, json};

/// One change to a rule set, as `--set` gives it.
#[derive(Clone, Debug)]
pub struct Change(Value);

impl Change {
    pub fn of(changes: Value) -> Self {
        Self(changes)
    }

    /// Text that is not a TOML value is taken as a string, since a shell eats quotes.
    pub fn setting(key: &str, value: &str) -> Result<Self, String> {
        let value = value.trim();
        let line = match value.parse::<toml_edit::Value>() {
            Ok(_) => format!("{key} = {value}"),
            Err(_) => format!("{key} = {}", toml_edit::Value::from(value)),
        };
        let mut changes = TomlFile::parse(&line, 0).map_err(|problem| problem.message)?.value;
        super::retired::weigh_deeds(&mut changes);
        Ok(Self(changes))
    }

    pub fn disabling(factor: Factor) -> Self {
        Self(json!({ "factors": { factor.name(): { "enabled": false } } }))
    }

    pub fn kit(name: Name) -> Self {
        Self(json!({ "campaign": { "kit": name } }))
    }

    pub fn without(rules: &Rules, verbs: &[Verb]) -> Self {
        Self(json!({ "player": { "without": ([&rules.player.without, verbs].concat()) } }))
    }
}

impl std::str::FromStr for Change {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, value) =
            text.split_once('=').ok_or("expected KEY=VALUE, as in factors.allies.value=3")?;
        Self::setting(key, value)
    }
}

impl Rules {
    /// These rules with a change, as far as the command line has not said otherwise.
    pub(crate) fn changed(&self, change: &Change) -> Result<Self, Problem> {
        let mut stated = Value::clone(&self.stated);
        merge(&mut stated, &change.0);
        merge(&mut stated, &self.overrides);
        let rules = Self::from_file(&TomlFile::of_value(stated), &self.overrides)?;
        Ok(Self { warnings: self.warnings.clone(), ..rules })
    }

    /// These rules with changes from the command line, which no kit, perk or map can then undo.
    pub(crate) fn overridden(&self, changes: &[Change]) -> Result<Self, Problem> {
        if changes.is_empty() {
            return Ok(self.clone());
        }
        let mut overrides = Value::clone(&self.overrides);
        for change in changes {
            merge(&mut overrides, &change.0);
        }
        let mut stated = Value::clone(&self.stated);
        merge(&mut stated, &overrides);
        let rules = Self::from_file(&TomlFile::of_value(stated), &overrides)?;
        // What the file was warned of keeps its place in the file.
        let mut warnings = self.warnings.to_vec();
        warnings.extend(self.warnings_new_in(&rules));
        Ok(Self { warnings: warnings.into(), ..rules })
    }

    fn warnings_new_in(&self, changed: &Self) -> Vec<Problem> {
        let is_new = |new: &&Problem| self.warnings.iter().all(|old| old.message != new.message);
        changed.warnings.iter().filter(is_new).cloned().collect()
    }

    /// These rules with changes that a map states, on whose lines any fault is blamed. The warnings
    /// that those changes draw come apart, since they are of another file.
    pub(crate) fn changed_by_map(&self, map: &TomlFile) -> Result<(Self, Vec<Problem>), Problem> {
        let mut changes = map.value.clone();
        super::retired::weigh_deeds(&mut changes);
        let mut stated = Value::clone(&self.stated);
        merge(&mut stated, &changes);
        merge(&mut stated, &self.overrides);
        let rules = Self::from_file(&map.part(&[], stated), &self.overrides)?;
        let warnings = self.warnings_new_in(&rules);
        Ok((Self { warnings: self.warnings.clone(), ..rules }, warnings))
    }

    pub(super) fn is_overridden(&self, path: &[impl AsRef<str>]) -> bool {
        path.iter().try_fold(&*self.overrides, |table, key| table.get(key.as_ref())).is_some()
    }

    /// What a map gives the player, less whatever the command line has set.
    pub(crate) fn supplies_from_map(&self, mapped: &KitChanges) -> KitChanges {
        let mut supplies = json!(mapped);
        for (key, rule) in KitChanges::RULES {
            if self.is_overridden(rule) {
                supplies[key] = Value::Null;
            }
        }
        serde_json::from_value(supplies).expect("any of the supplies may be left out")
    }
}
