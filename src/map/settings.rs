//! The TOML tables after the grid.

use super::cells::{glyph_spelled, spelling};
use super::drawing::is_comment;
use super::figure::Figure;
use super::legend::Legend;
use super::meaning::Meaning;
use super::mission::{Drill, Objective, Trigger, cell_spelled};
use crate::grid::Pos;
use crate::rules::{KitChanges, Training};
use crate::text::{Name, Problem, TomlFile};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::ops::Range;

const TABLES: [&str; 11] = [
    "map",
    "player",
    "legend",
    "labels",
    "buildings",
    "hints",
    "sides",
    "rules",
    "objectives",
    "triggers",
    "drill",
];

/// What the player has done before coming to a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub taken: u32,
    pub killed: u32,
    pub escaped: u32,
    pub laid: u32,
    /// Missions.
    pub failed: u32,
    /// Promises.
    pub broken: u32,
}

impl Record {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl std::ops::AddAssign for Record {
    fn add_assign(&mut self, more: Self) {
        self.taken = self.taken.saturating_add(more.taken);
        self.killed = self.killed.saturating_add(more.killed);
        self.escaped = self.escaped.saturating_add(more.escaped);
        self.laid = self.laid.saturating_add(more.laid);
        self.failed = self.failed.saturating_add(more.failed);
        self.broken = self.broken.saturating_add(more.broken);
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapTable {
    pub name: Option<String>,
    pub intro: Option<String>,
    pub training: Training,
    pub alert: bool,
    pub light: Light,
    pub record: Record,
    /// The grid is read a character to a cell, and who is in it is as its author meant.
    pub exact: bool,
    /// The floor plan is shown from the start.
    pub known: bool,
    /// It has no player.
    pub arena: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Light {
    #[default]
    Day,
    Night,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub map: MapTable,
    pub player: KitChanges,
    pub legend: Legend,
    /// Names of rooms, each by the `x,y` of a cell.
    pub labels: BTreeMap<String, String>,
    #[serde(skip)]
    pub placed_labels: Vec<(Pos, String)>,
    pub buildings: BTreeMap<String, String>,
    pub hints: BTreeMap<String, String>,
    pub objectives: Vec<Objective>,
    pub triggers: Vec<Trigger>,
    pub drill: Option<Drill>,
    /// Only the rules can vouch for these.
    pub sides: serde_json::Map<String, Value>,
    pub rules: serde_json::Map<String, Value>,
    #[serde(skip)]
    pub text: SettingsText,
    #[serde(skip)]
    pub mentions: Vec<Mention>,
    /// Where each glyph's `bond` stands in the file.
    #[serde(skip)]
    pub bond_places: BTreeMap<char, Problem>,
}

/// The tables as they were written, so that a fault which only the rules can find has a line.
#[derive(Clone, Debug, Default)]
pub struct SettingsText {
    toml: String,
    lines_before: usize,
}

impl SettingsText {
    /// Values, whose faults are blamed on these lines.
    pub fn blaming(&self, value: Value) -> TomlFile<'_> {
        match TomlFile::parse(&self.toml, self.lines_before) {
            Ok(file) => file.part(&[], value),
            Err(_) => TomlFile::of_value(value),
        }
    }
}

/// A name in the legend that only the rules can vouch for.
#[derive(Clone, Debug)]
pub struct Mention {
    pub sort: Sort,
    pub name: String,
    /// Where it stands in the file.
    pub place: Problem,
}

#[derive(Clone, Copy, Debug)]
pub enum Sort {
    LifePart,
    Person,
    GhostType,
    Kind,
    Trait,
    Side,
}

/// Parts a file into the text that holds the grid and the settings after it.
pub fn split_off(text: &str) -> Result<(&str, Settings), Problem> {
    let tables = place_of_tables(text);
    let body = &text[..tables.start];
    let lines_before = body.matches('\n').count();
    if tables.is_empty() {
        return Ok((text, Settings::default()));
    }
    if body.trim().is_empty() {
        return Err(Problem::at(lines_before + 1, 1, "settings go after the grid, not before it"));
    }
    Ok((body, parse(&without_map_comments(&text[tables]), lines_before)?))
}

/// From the first table to the end of the text, or of its Markdown fence.
pub fn place_of_tables(text: &str) -> Range<usize> {
    let before = text.split_inclusive('\n').take_while(|line| !opens_known_table(line));
    let start: usize = before.map(str::len).sum();
    start..text[start..].find("\n```").map_or(text.len(), |length| start + length)
}

fn opens_known_table(line: &str) -> bool {
    let inside = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
    inside.is_some_and(|(name, after)| {
        // A list of tables has two brackets at each end.
        let (name, after) = match name.strip_prefix('[') {
            Some(name) => (name, after.trim_start_matches(']').trim()),
            None => (name, after.trim()),
        };
        TABLES.contains(&name.split('.').next().unwrap_or(name).trim())
            && (after.is_empty() || after.starts_with('#'))
    })
}

/// `;` and `//` start comments anywhere outside the grid, though TOML knows neither.
fn without_map_comments(toml: &str) -> String {
    let lines = toml.lines().map(|line| if is_comment(line) { "" } else { line });
    lines.collect::<Vec<_>>().join("\n")
}

fn parse(toml: &str, lines_before: usize) -> Result<Settings, Problem> {
    let file = TomlFile::parse(toml, lines_before)?;
    let mut value = file.value.clone();
    if let Some(legend) = value.get_mut("legend").and_then(|legend| legend.as_object_mut()) {
        for (key, entry) in std::mem::take(legend) {
            let wrong = || {
                file.problem(
                    &["legend", &key],
                    "a legend key is a single glyph, or a tile's number",
                )
            };
            let glyph = glyph_spelled(&key).ok_or_else(wrong)?;
            legend.insert(
                glyph.to_string(),
                if entry.is_string() { json!({ "is": entry }) } else { entry },
            );
        }
    }
    spell_out_arrivals(&file, &mut value)?;
    let mut settings: Settings = file.typed(&value)?;
    settings.text = SettingsText { toml: toml.to_owned(), lines_before };
    if settings.player.health.is_some_and(|health| !(1..=1_000_000).contains(&health)) {
        return Err(file.problem(&["player", "health"], "health runs from 1 to 1000000"));
    }
    if settings.drill.is_some() && settings.map.arena {
        return Err(file.problem(&["drill"], "an arena has no player, and so is no drill"));
    }
    if settings.rules.contains_key("extends") {
        let message = "a map changes the rules that it is played under, so it has no `extends`";
        return Err(file.problem(&["rules", "extends"], message));
    }
    for (place, label) in &settings.labels {
        let pos = cell_spelled(place).ok_or_else(|| {
            file.problem(&["labels", place], "a label's key is a cell, as in \"4,2\"")
        })?;
        settings.placed_labels.push((pos, label.clone()));
    }
    for (glyph, figure) in settings.legend.entries() {
        let at =
            |key: &str, message: &str| file.problem(&["legend", &spelling(*glyph), key], message);
        settings.mentions.extend(mentions_in(figure, at)?);
        if figure.bond.is_some() {
            settings.bond_places.insert(*glyph, at("bond", ""));
        }
    }
    for (index, trigger) in settings.triggers.iter().enumerate() {
        let at = |_: &str, message: &str| {
            file.problem(&["triggers", &index.to_string(), "bring"], message)
        };
        for figure in &trigger.bring {
            if !figure.is.is_figure() || figure.is == Meaning::Ghost {
                return Err(at("is", "a trigger brings only people"));
            }
            settings.mentions.extend(mentions_in(figure, at)?);
        }
    }
    Ok(settings)
}

/// `bring = "eeL"` stands for a list of those glyphs' figures.
fn spell_out_arrivals(file: &TomlFile, settings: &mut Value) -> Result<(), Problem> {
    for table in ["objectives", "triggers"] {
        if settings[table].is_object() {
            let message = format!("each one is opened with two brackets, as [[{table}]]");
            return Err(file.problem(&[table], message));
        }
    }
    let legend = settings["legend"].clone();
    let triggers = settings.get_mut("triggers").and_then(Value::as_array_mut);
    for (index, trigger) in triggers.into_iter().flatten().enumerate() {
        let Some(glyphs) = trigger["bring"].as_str() else { continue };
        let figure = |glyph: char| {
            let standard = || Some(json!({ "is": Meaning::of_standard_glyph(glyph)? }));
            legend.get(glyph.to_string()).cloned().or_else(standard).ok_or_else(|| {
                let message =
                    format!("`bring` is a row of glyphs, and the legend has no `{glyph}`");
                file.problem(&["triggers", &index.to_string(), "bring"], message)
            })
        };
        let glyphs = glyphs.chars().filter(|glyph| !glyph.is_whitespace());
        trigger["bring"] = glyphs.map(figure).collect::<Result<Value, Problem>>()?;
    }
    Ok(())
}

/// Checks a figure, and returns the names in it. `at` blames one of its keys.
fn mentions_in(
    figure: &Figure,
    at: impl Fn(&str, &str) -> Problem,
) -> Result<Vec<Mention>, Problem> {
    if figure.fortitude.is_some_and(|fortitude| fortitude > 20) {
        return Err(at("fortitude", "starting fortitude runs from 0 to 20"));
    }
    if figure.ammo.is_some() && matches!(figure.is, Meaning::Civilian | Meaning::Hostage) {
        return Err(at("ammo", "a civilian or a hostage has no gun, and so no `ammo`"));
    }
    let is_person = figure.is.is_figure() && figure.is != Meaning::Ghost;
    if figure.bond.is_some() && !is_person {
        return Err(at("bond", "only a person has a `bond`"));
    }
    if figure.tied_to.is_some() && figure.is != Meaning::Ghost {
        return Err(at("tied_to", "only a ghost is `tied_to` anyone"));
    }
    let life = figure.life.iter().flatten();
    if life.clone().any(|(_, words)| !Figure::can_hold(words)) {
        return Err(at(
            "life",
            &format!("each part of a life has 1 to {} characters", Figure::LONGEST_DETAIL),
        ));
    }
    let parts = life.map(|(part, _)| ("life", Sort::LifePart, Some(part.as_str()), is_person));
    let mut mentions = Vec::new();
    let named = [
        ("tied_to", Sort::Person, figure.tied_to.as_deref(), true),
        ("type", Sort::GhostType, figure.ghost_type.as_deref(), true),
        ("kind", Sort::Kind, figure.kind.map(Name::as_str), is_person),
        ("trait", Sort::Trait, figure.quirk.map(Name::as_str), is_person),
        ("side", Sort::Side, figure.side.map(Name::as_str), is_person),
    ];
    for (key, sort, name, fits) in named.into_iter().chain(parts) {
        let Some(name) = name else { continue };
        if !fits {
            return Err(at(key, &format!("only a person has a `{key}`")));
        }
        mentions.push(Mention { sort, name: name.to_owned(), place: at(key, "") });
    }
    Ok(mentions)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistyped_setting_is_blamed_on_its_line_of_the_whole_file() {
        let problem = split_off("#@e#\n\n[map]\n; note\n  trainig = \"trained\"").unwrap_err();
        assert_eq!((problem.line, problem.column), (5, 3));
        assert!(problem.message.contains("`training`"), "{problem}");
    }
}
