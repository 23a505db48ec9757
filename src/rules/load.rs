//! Reads a rule set as changes to a built-in one, from a file or from a save.

use super::behaviour::Behaviour;
use super::entries::Entries;
use super::ghost_states::GhostStates;
use super::{
    Evidence, Factor, Kind, LineRule, Rules, Sides, Tables, Weapon, built_in, check, content,
    ghosts, links, plans, retired, side_rules,
};
use crate::text::{self, Problem, TomlFile, merge};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};
use std::sync::{Arc, LazyLock};

static STANDARD_RULES: LazyLock<Rules> = LazyLock::new(|| trusted(""));
static CLASSIC_RULES: LazyLock<Rules> = LazyLock::new(|| trusted("extends = 'classic'"));

fn trusted(toml: &str) -> Rules {
    Rules::from_toml(toml).expect("the built-in rules are valid")
}

impl Rules {
    /// The default rules: every line, and rallying.
    pub fn standard() -> Self {
        STANDARD_RULES.clone()
    }

    /// The five core lines only, with stance following the total at once.
    pub fn classic() -> Self {
        CLASSIC_RULES.clone()
    }

    /// Reads a rules file, which states only what it changes.
    pub fn from_toml(toml: &str) -> Result<Self, Problem> {
        let file = TomlFile::parse(toml, 0)?;
        let rules = Self::from_file(&file, &json!({}))?;
        rules.try_kits_and_perks(&file).map(|()| rules)
    }

    #[cfg(test)]
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, Problem> {
        Self::from_toml(&toml_of(bytes)?)
    }

    /// Reads rules that were stored with a run. Keys that are newer than they are take built-in values.
    pub(crate) fn from_stored(mut stated: Value, overrides: Value) -> Result<Self, Problem> {
        // Nobody can edit stored rules, so nothing in them is worth a warning.
        retired::remove_keys(&mut stated);
        let rules = Self::from_file(&TomlFile::of_value(stated), &overrides)?;
        Ok(Self { warnings: Arc::default(), ..rules })
    }

    /// The file already holds the `overrides`, which are given to be kept over any side's own rules.
    pub(super) fn from_file(file: &TomlFile, overrides: &Value) -> Result<Self, Problem> {
        let name = file.value.get("extends").map_or(Some("standard"), Value::as_str);
        let Some(mut base) = name.and_then(built_in::values) else {
            let message = text::unknown(name.unwrap_or_default(), built_in::BUILT_IN);
            return Err(file.problem(&["extends"], message));
        };
        retired::supply_perks(&mut base, &file.value);
        let mut stated = file.value.clone();
        retired::weigh_deeds(&mut stated);
        fill_in(&mut stated, &base);
        let mut warnings = Vec::new();
        for path in retired::remove_keys(&mut stated) {
            let message = format!("`{}` is no longer used, and is ignored", path.join("."));
            warnings.push(file.problem(&path, message));
        }
        let mut tables = tables(&stated, &base, file)?;
        warnings.extend(check::tables(&tables, file)?);
        warnings.extend(content::check(&tables, &base, file)?);
        tables.side_rules = side_rules::of_each(&tables, &stated, overrides, file)?;
        Ok(Self {
            values: Arc::default(),
            stated: Arc::new(stated),
            overrides: Arc::new(overrides.clone()),
            tables: Arc::new(tables),
            warnings: warnings.into(),
        })
    }
}

/// Gives `stated` whatever it leaves out, table by table.
fn fill_in(stated: &mut Value, base: &Value) {
    let (Value::Object(stated), Value::Object(base)) = (stated, base) else { return };
    for (key, usual) in base {
        match stated.get_mut(key) {
            Some(own) => fill_in(own, usual),
            None => _ = stated.insert(key.clone(), usual.clone()),
        }
    }
}

/// The text of a rules file. A Markdown fence is blanked rather than cut, so that line numbers stay true.
pub fn toml_of(bytes: &[u8]) -> Result<String, Problem> {
    let text = text::decode(bytes)?;
    let lines = text.lines().map(|line| if line.starts_with("```") { "" } else { line });
    Ok(lines.collect::<Vec<_>>().join("\n"))
}

fn tables(stated: &Value, base: &Value, file: &TomlFile) -> Result<Tables, Problem> {
    for table in keys_of(stated) {
        if base.get(table).is_none() {
            return Err(file.problem(&[table], text::unknown(table, keys_of(base))));
        }
    }
    let (mut values, named) = links::followed(stated);
    let entries = Entries { file, base, named: &named };
    let lines = take_lines(&mut values, &entries)?;
    let behaviour = Behaviour::take(&mut values, &entries)?;
    let plans = plans::take(&mut values, &entries)?;
    let ghost_states = GhostStates::take(&mut values, &entries)?;
    ghosts::check_keys(&values["ghosts"], &ghost_states.all, file)?;
    for (name, weapon) in values["weapons"].as_object().into_iter().flatten() {
        let needs = ["accuracy", "falloff", "damage", "magazine", "rounds"];
        entries.read::<Weapon>(["weapons", name], weapon, &needs)?;
    }
    if let Some(soldier) = values["kinds"].get(super::SOLDIER).cloned() {
        file.typed_at::<Kind>(&["kinds", super::SOLDIER], &soldier)?;
        for kind in values["kinds"].as_object_mut().into_iter().flat_map(|kinds| kinds.values_mut())
        {
            let own = std::mem::replace(kind, soldier.clone());
            merge(kind, &own);
        }
    }
    let mut tables: Tables = file.typed(&values)?;
    tables.lines = lines;
    tables.behaviour = behaviour;
    tables.plans = plans;
    tables.ghosts.values_mut().for_each(|kind| kind.fill_chances(&ghost_states.all));
    tables.ghost_states = ghost_states;
    tables.add_plain_terms();
    tables.relations = Arc::new(Sides::new(&tables.sides, file)?);
    settle_evidence(&mut tables);
    Ok(tables)
}

fn keys_of(table: &Value) -> impl Iterator<Item = &str> {
    table.as_object().into_iter().flat_map(|table| table.keys().map(String::as_str))
}

fn take_lines(values: &mut Value, entries: &Entries) -> Result<Vec<LineRule>, Problem> {
    for (name, line) in values["factors"].as_object_mut().into_iter().flatten() {
        if let Some(line) = line.as_object_mut() {
            entries.take_numbers(line, &["factors", name])?;
        }
    }
    let mut lines = Vec::new();
    for (name, line) in entries.take::<LineRule>(values, "factors", &["value", "why"])? {
        lines.push(LineRule { factor: Factor::named(name), ..line });
    }
    lines.sort_unstable_by_key(|line| line.factor);
    Ok(lines)
}

/// The tables of behaviour stay as they were stated, so that their links hold when they are read back.
pub(super) fn as_values(tables: &Tables, stated: &Value) -> Value {
    let mut values = json!(tables);
    for (table, entries) in stated.as_object().into_iter().flatten() {
        if values.get(table).is_none() {
            values[table] = entries.clone();
        }
    }
    values
}

fn settle_evidence(tables: &mut Tables) {
    tables.ghosts.values_mut().for_each(|kind| kind.evidence.sort_unstable());
    let mut unused = Evidence::trios();
    unused
        .retain(|trio| !tables.ghosts.values().any(|kind| kind.enabled && kind.evidence == *trio));
    let mut trios = unused.into_iter().chain(Evidence::trios().into_iter().cycle());
    for kind in tables.ghosts.values_mut().filter(|kind| kind.evidence.is_empty()) {
        kind.evidence = trios.next().unwrap_or_default();
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.values().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Self::from_stored(Value::deserialize(deserializer)?, json!({}));
        stored.map_err(|problem| D::Error::custom(problem.message))
    }
}
