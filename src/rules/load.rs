//! Reads a rule set as changes to a built-in one, from a file or from a save.

use super::built_in;
use super::{
    AddedLine, Evidence, Factor, Kind, Rules, Sides, Tables, Weapon, check, content, retired,
    side_rules,
};
use crate::text::{self, Name, Problem, TomlFile, merge};
use serde::de::{DeserializeOwned, Error};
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

    pub(crate) fn is_enabled(&self, factor: Factor) -> bool {
        self.values["factors"][factor.name()]["enabled"] == true
    }

    /// The file already holds the `overrides`, which are given to be kept over any side's own rules.
    pub(super) fn from_file(file: &TomlFile, overrides: &Value) -> Result<Self, Problem> {
        let name = file.value.get("extends").map_or(Some("standard"), Value::as_str);
        let Some(mut base) = name.and_then(built_in::values) else {
            let message = text::unknown(name.unwrap_or_default(), built_in::BUILT_IN);
            return Err(file.problem(&["extends"], message));
        };
        retired::supply_perks(&mut base, &file.value);
        let mut stated = base.clone();
        merge(&mut stated, &file.value);
        let mut warnings = Vec::new();
        for path in retired::remove_keys(&mut stated) {
            let message = format!("`{}` is no longer used, and is ignored", path.join("."));
            warnings.push(file.problem(&path, message));
        }
        let mut tables = tables(stated.clone(), &base, file)?;
        warnings.extend(check::tables(&tables, file)?);
        warnings.extend(content::check(&tables, &base, file)?);
        tables.side_rules = side_rules::of_each(&tables, &stated, overrides, file)?;
        Ok(Self {
            stated: Arc::new(stated),
            values: Arc::new(as_values(&tables)),
            overrides: Arc::new(overrides.clone()),
            tables: Arc::new(tables),
            warnings: warnings.into(),
        })
    }
}

/// The text of a rules file. A Markdown fence is blanked rather than cut, so that line numbers stay true.
pub fn toml_of(bytes: &[u8]) -> Result<String, Problem> {
    let text = text::decode(bytes)?;
    let lines = text.lines().map(|line| if line.starts_with("```") { "" } else { line });
    Ok(lines.collect::<Vec<_>>().join("\n"))
}

fn tables(mut values: Value, base: &Value, file: &TomlFile) -> Result<Tables, Problem> {
    let added_lines = take_added_lines(&mut values, base, file)?;
    for (name, weapon) in values["weapons"].as_object().into_iter().flatten() {
        let needs = "`accuracy`, `falloff`, `damage`, `magazine` and `rounds`";
        let keys = ["accuracy", "falloff", "damage", "magazine", "rounds"];
        read_new::<Weapon>(file, base, ["weapons", name], weapon, &keys, needs)?;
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
    tables.added_lines = added_lines;
    tables.relations = Arc::new(Sides::new(&tables.sides, file)?);
    settle_evidence(&mut tables);
    Ok(tables)
}

fn take_added_lines(
    values: &mut Value,
    base: &Value,
    file: &TomlFile,
) -> Result<Vec<(Name, AddedLine)>, Problem> {
    let Some(factors) = values["factors"].as_object_mut() else { return Ok(Vec::new()) };
    let is_added = |name: &&String| {
        *name != "exempt_over" && matches!(Factor::named(Name::new(name)), Factor::Added(_))
    };
    let names: Vec<String> = factors.keys().filter(is_added).cloned().collect();
    let mut take = |name: &String| {
        let line = factors.remove(name).unwrap_or_default();
        let line =
            read_new(file, base, ["factors", name], &line, &["value", "why"], "`value` and `why`")?;
        Ok((Name::new(name), line))
    };
    names.iter().map(&mut take).collect()
}

/// An entry that lacks what a new one needs is more likely a slip of a built-in name.
fn read_new<T: DeserializeOwned>(
    file: &TomlFile,
    base: &Value,
    path: [&str; 2],
    entry: &Value,
    keys: &[&str],
    needs: &str,
) -> Result<T, Problem> {
    let [sort, name] = path;
    let read = file.typed_at(&path, entry);
    let is_misspelt_key =
        read.as_ref().is_err_and(|problem| problem.message.starts_with("unknown"));
    let known =
        || base[sort].as_object().into_iter().flat_map(|table| table.keys().map(String::as_str));
    let is_incomplete =
        keys.iter().any(|key| entry.get(key).is_none()) && base[sort].get(name).is_none();
    if is_incomplete && (!is_misspelt_key || text::nearest(name, known()).is_some()) {
        return Err(file
            .problem(&path, format!("{}. A new one needs {needs}", text::unknown(name, known()))));
    }
    read
}

fn as_values(tables: &Tables) -> Value {
    let mut values = json!(tables);
    for (name, line) in &tables.added_lines {
        values["factors"][name.as_str()] = json!(line);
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
        self.values.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Self::from_stored(Value::deserialize(deserializer)?, json!({}));
        stored.map_err(|problem| D::Error::custom(problem.message))
    }
}
