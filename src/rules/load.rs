//! Reads a rule set as changes to a built-in one, from a file or from a save.

use super::{Evidence, Rules, Tables, check};
use crate::text::{self, Problem, TomlFile, merge};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::{Value, json};
use std::sync::{Arc, LazyLock};
use toml_edit::{DocumentMut, Item};

pub const BUILT_IN: [&str; 2] = ["standard", "classic"];
const STANDARD: &str = concat!(include_str!("standard.toml"), include_str!("speech.toml"));
const CLASSIC: &str = include_str!("classic.toml");

/// Keys that once meant something. A file that has one still loads, with a warning.
const RETIRED: &[&[&str]] = &[];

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
    /// The default rules: all fifteen lines, and rallying.
    pub fn standard() -> Self {
        STANDARD_RULES.clone()
    }

    /// The five core lines only, with stance following the total at once.
    pub fn classic() -> Self {
        CLASSIC_RULES.clone()
    }

    /// Reads a rules file, which states only what it changes.
    pub fn from_toml(toml: &str) -> Result<Self, Problem> {
        Self::from_file(&TomlFile::parse(toml, 0)?, RETIRED)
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
        let mut changes = text::changes(&json!(**base), &json!(self)).unwrap_or(json!({}));
        changes["extends"] = json!(self.extends);
        changes
    }

    pub(super) fn from_file(file: &TomlFile, retired: &[&[&str]]) -> Result<Self, Problem> {
        let base = file.value.get("extends").map_or(Some("standard"), Value::as_str);
        let mut values = base.and_then(base_values).ok_or_else(|| {
            let close = text::nearest(base.unwrap_or_default(), BUILT_IN).unwrap_or_default();
            file.problem(&["extends"], format!("no such rule set; did you mean `{close}`?"))
        })?;
        merge(&mut values, &file.value);
        let mut warnings = Vec::new();
        for path in retired.iter().filter(|path| remove(&mut values, path)) {
            let message = format!("`{}` is no longer used, and is ignored", path.join("."));
            warnings.push(file.problem(path, message));
        }
        let mut tables: Tables = file.typed(&values)?;
        settle_evidence(&mut tables);
        warnings.extend(check::tables(&tables, file)?);
        Ok(Self { tables: Arc::new(tables), warnings: warnings.into() })
    }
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
    Some(rules.to_string())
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
        self.tables.serialize(serializer)
    }
}

/// Stored rules go through the same door as a file, so keys added since take built-in values.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut file = parsed("");
        file.value = Value::deserialize(deserializer)?;
        Self::from_file(&file, RETIRED).map_err(|problem| D::Error::custom(problem.message))
    }
}
