//! Reads a rule set as changes to a built-in one, from a file or from a save.

use super::{
    AddedLine, Evidence, Factor, Kind, Rules, Tables, Verb, Weapon, check, content, facts,
};
use crate::text::{self, Name, Problem, TomlFile, merge};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};
use std::sync::{Arc, LazyLock};
use toml_edit::{DocumentMut, Item};

pub const BUILT_IN: [&str; 2] = ["standard", "classic"];
const STANDARD: &str = concat!(
    include_str!("standard.toml"),
    include_str!("campaign.toml"),
    include_str!("speech.toml")
);
const CLASSIC: &str = include_str!("classic.toml");

/// Keys that once meant something. A file that has one still loads, with a warning.
const RETIRED: [[&str; 2]; 3] = [
    ["combat", "takedown_base"],
    ["combat", "takedown_per_point"],
    ["combat", "takedown_blind_bonus"],
];

static STANDARD_RULES: LazyLock<Rules> = LazyLock::new(|| built_in(""));
static CLASSIC_RULES: LazyLock<Rules> = LazyLock::new(|| built_in("extends = 'classic'"));

fn built_in(toml: &str) -> Rules {
    Rules::from_toml(toml).expect("the built-in rules are valid")
}

fn parsed(built_in: &str) -> TomlFile<'_> {
    TomlFile::parse(built_in, 0).expect("the built-in rules are TOML")
}

fn base_values(name: &str) -> Option<Value> {
    static STANDARD_VALUES: LazyLock<Value> = LazyLock::new(|| parsed(STANDARD).value);
    let mut values = BUILT_IN.contains(&name).then(|| STANDARD_VALUES.clone())?;
    if name == "classic" {
        merge(&mut values, &parsed(CLASSIC).value);
    }
    Some(values)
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
        let rules = Self::from_file(&file)?;
        rules.try_kits_and_perks(&file).map(|()| rules)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, Problem> {
        // A Markdown fence is blanked rather than cut, so that line numbers stay true.
        let text = text::decode(bytes)?;
        let lines = text.lines().map(|line| if line.starts_with("```") { "" } else { line });
        Self::from_toml(&lines.collect::<Vec<_>>().join("\n"))
    }

    /// What a rules file would have to say to give these rules.
    pub(crate) fn changes(&self) -> Value {
        let base = if self.extends == "classic" { &CLASSIC_RULES } else { &STANDARD_RULES };
        let mut changes = text::changes(&base.values, &self.values).unwrap_or(json!({}));
        changes["extends"] = json!(self.extends);
        changes
    }

    /// These rules with some changes, which are laid over them in order.
    pub(crate) fn changed(&self, changes: &[Change]) -> Result<Self, Problem> {
        if changes.is_empty() {
            return Ok(self.clone());
        }
        let mut file = parsed("");
        file.value = self.changes();
        changes.iter().for_each(|change| merge(&mut file.value, &change.0));
        let mut rules = Self::from_file(&file)?;
        // What the file was warned of keeps its place in the file.
        let is_new = |new: &&Problem| self.warnings.iter().all(|old| old.message != new.message);
        rules.warnings =
            self.warnings.iter().chain(rules.warnings.iter().filter(is_new)).cloned().collect();
        Ok(rules)
    }

    pub(crate) fn is_enabled(&self, factor: Factor) -> bool {
        self.values["factors"][factor.name()]["enabled"] == true
    }

    fn from_file(file: &TomlFile) -> Result<Self, Problem> {
        let name = file.value.get("extends").map_or(Some("standard"), Value::as_str);
        let unknown =
            || file.problem(&["extends"], text::unknown(name.unwrap_or_default(), BUILT_IN));
        let base = name.and_then(base_values).ok_or_else(unknown)?;
        let mut values = base.clone();
        merge(&mut values, &file.value);
        let mut warnings = Vec::new();
        for path in RETIRED.iter().filter(|&path| remove(&mut values, path)) {
            let message = format!("`{}` is no longer used, and is ignored", path.join("."));
            warnings.push(file.problem(path, message));
        }
        let tables = tables(values, &base, file)?;
        warnings.extend(check::tables(&tables, file)?);
        warnings.extend(content::check(&tables, &base, file)?);
        Ok(Self {
            values: Arc::new(as_values(&tables)),
            tables: Arc::new(tables),
            warnings: warnings.into(),
        })
    }
}

/// One change to a rule set, as `--set` gives it.
#[derive(Clone, Debug)]
pub struct Change(Value);

impl Change {
    pub fn of(changes: Value) -> Self {
        Self(changes)
    }

    /// Text that is not a TOML value is taken as a string, since a shell eats quotes.
    pub fn setting(key: &str, value: &str) -> Result<Self, String> {
        let read =
            |value: &str| TomlFile::parse(&format!("{key} = {value}"), 0).map(|file| file.value);
        let is_toml = value.trim().parse::<toml_edit::Value>().is_ok();
        let read = if is_toml {
            read(value)
        } else {
            read(&toml_edit::Value::from(value.trim()).to_string())
        };
        read.map(Self).map_err(|problem| problem.message)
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

fn remove(values: &mut Value, path: &[&str]) -> bool {
    let Some((key, parents)) = path.split_last() else { return false };
    let table = parents.iter().try_fold(values, |table, parent| table.get_mut(parent));
    table.and_then(Value::as_object_mut).and_then(|table| table.remove(*key)).is_some()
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

/// A built-in rule set in full, with its comments.
pub fn commented_toml(name: &str) -> Option<String> {
    let document = |toml: &str| toml.parse::<DocumentMut>().expect("the built-in rules are TOML");
    let mut rules = BUILT_IN.contains(&name).then(|| document(STANDARD))?;
    if name == "classic" {
        overwrite(rules.as_item_mut(), document(CLASSIC).as_item());
    }
    Some(format!("{rules}\n{}", facts::listing()))
}

/// Changes values, and keeps the comments beside them.
fn overwrite(item: &mut Item, changes: &Item) {
    if let Some(table) = changes.as_table_like() {
        table.iter().for_each(|(key, change)| overwrite(&mut item[key], change));
    } else if let (Some(old), Some(new)) = (item.as_value_mut(), changes.as_value()) {
        let comment = old.decor().clone();
        *old = new.clone();
        *old.decor_mut() = comment;
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.values.serialize(serializer)
    }
}

/// Stored rules go through the same door as a file, so keys added since take built-in values.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut file = parsed("");
        file.value = Value::deserialize(deserializer)?;
        // Nobody can edit stored rules, so a retired key in them is dropped without a word.
        RETIRED.iter().for_each(|path| _ = remove(&mut file.value, path));
        Self::from_file(&file).map_err(|problem| D::Error::custom(problem.message))
    }
}
