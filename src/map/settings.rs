//! The TOML tables after the grid, and the legend that gives glyphs their meanings.

use super::cells::{glyph_spelled, spelling};
use crate::grid::{Item, Pos, Tile};
use crate::rules::{KitChanges, Training};
use crate::text::{self, Name, Problem, TomlFile};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::BTreeMap;
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr, VariantNames};

const TABLES: [&str; 6] = ["map", "player", "legend", "labels", "buildings", "hints"];

/// What a glyph can stand for.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumIter,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Meaning {
    Void,
    Wall,
    #[default]
    Floor,
    Ground,
    Door,
    OpenDoor,
    Window,
    Cover,
    Exit,
    Player,
    Enemy,
    Leader,
    Gunner,
    Ghost,
    Object,
    Keepsake,
    Food,
    Bed,
    Bandage,
    Ammo,
    Flashbang,
    Smoke,
    Cuffs,
    Lamp,
    Fuse,
}

impl Meaning {
    pub fn tile(self) -> Option<Tile> {
        Some(match self {
            Self::Void => Tile::Void,
            Self::Wall => Tile::Wall,
            Self::Floor => Tile::Floor,
            Self::Ground => Tile::Ground,
            Self::Door => Tile::Door,
            Self::OpenDoor => Tile::OpenDoor,
            Self::Window => Tile::Window,
            Self::Cover => Tile::Cover,
            Self::Exit => Tile::Exit,
            _ => return None,
        })
    }

    pub fn item(self) -> Option<Item> {
        Some(match self {
            Self::Object => Item::Object,
            Self::Keepsake => Item::Keepsake,
            Self::Food => Item::Food,
            Self::Bed => Item::Bed,
            Self::Bandage => Item::Bandage,
            Self::Ammo => Item::Ammo,
            Self::Flashbang => Item::Flashbang,
            Self::Smoke => Item::Smoke,
            Self::Cuffs => Item::Cuffs,
            Self::Lamp => Item::Lamp,
            Self::Fuse => Item::Fuse,
            _ => return None,
        })
    }

    pub fn blocks(self) -> bool {
        self.tile().is_some_and(|tile| !tile.is_walkable())
    }

    pub fn is_figure(self) -> bool {
        matches!(self, Self::Enemy | Self::Leader | Self::Gunner | Self::Ghost)
    }

    pub fn glyph(self) -> char {
        match self {
            Self::Enemy => 'e',
            Self::Leader => 'L',
            Self::Gunner => 'm',
            Self::Ghost => 'G',
            other => other.tile().map(Tile::glyph).or(other.item().map(Item::glyph)).unwrap_or('@'),
        }
    }

    pub fn of_standard_glyph(glyph: char) -> Option<Self> {
        Self::iter().find(|meaning| meaning.glyph().eq_ignore_ascii_case(&glyph))
    }
}

/// A legend entry: a meaning and, for an enemy or ghost, whatever the map fixes about it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figure {
    pub is: Meaning,
    pub name: Option<String>,
    pub fortitude: Option<u8>,
    pub training: Option<Training>,
    pub wounded: Option<bool>,
    /// All its rounds, loaded and spare.
    pub ammo: Option<u16>,
    pub squad: Option<String>,
    pub asleep: Option<bool>,
    /// Never leaves its post for a routine.
    pub sentry: Option<bool>,
    #[serde(rename = "type")]
    pub ghost_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Name>,
    #[serde(rename = "trait", skip_serializing_if = "Option::is_none")]
    pub quirk: Option<Name>,
    /// A `Tie` that it shares with one other person, or that person's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bond: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub past: Option<Past>,
}

/// How a person or a ghost has met the player before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Past {
    Ran,
    Shot,
    Spared,
    /// The ghost of a prisoner whom the player killed.
    Murdered,
    /// A ghost that the player laid, and that now comes when called.
    Laid,
}

/// What the player has done before coming to a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub taken: u32,
    pub killed: u32,
    pub escaped: u32,
    pub laid: u32,
}

impl Record {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl From<Meaning> for Figure {
    fn from(is: Meaning) -> Self {
        Self { is, ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Legend(BTreeMap<char, Figure>);

impl Legend {
    pub fn get(&self, glyph: char) -> Option<&Figure> {
        self.0.get(&glyph)
    }

    pub fn set(&mut self, glyph: char, meaning: Meaning) {
        self.0.insert(glyph, meaning.into());
    }

    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Whether the glyph has a meaning without any guessing.
    pub fn knows(&self, glyph: char) -> bool {
        self.0.contains_key(&glyph) || Meaning::of_standard_glyph(glyph).is_some()
    }
}

impl std::str::FromStr for Legend {
    type Err = String;

    /// Reads `B=wall,&=enemy,52=floor`. The glyph may itself be `,` or `=`.
    fn from_str(mut rest: &str) -> Result<Self, String> {
        let mut legend = Self::default();
        while let Some(first) = rest.chars().next() {
            let numbered =
                rest.split_once('=').and_then(|(key, _)| Some((glyph_spelled(key)?, key.len())));
            let (glyph, length) = numbered.unwrap_or((first, first.len_utf8()));
            let after = &rest[length..];
            let Some(entry) = after.trim_start().strip_prefix('=').filter(|e| !e.starts_with('='))
            else {
                if glyph == ' ' {
                    rest = after;
                    continue;
                }
                return Err(format!("expected GLYPH=NAME at `{}`", text::plain(rest)));
            };
            let (name, tail) = entry.split_once(',').unwrap_or((entry, ""));
            let unknown = |_| text::unknown(name.trim(), Meaning::VARIANTS.iter().copied());
            let meaning: Meaning = name.trim().parse().map_err(unknown)?;
            legend.set(glyph, meaning);
            rest = tail;
        }
        Ok(legend)
    }
}

#[derive(Debug, Default, Deserialize)]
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Light {
    #[default]
    Day,
    Night,
}

#[derive(Debug, Default, Deserialize)]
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
    #[serde(skip)]
    pub mentions: Vec<Mention>,
    /// Where each glyph's `bond` stands in the file.
    #[serde(skip)]
    pub bond_places: BTreeMap<char, Problem>,
}

/// A name in the legend that only the rules can vouch for.
#[derive(Debug)]
pub struct Mention {
    pub sort: Sort,
    pub name: String,
    /// Where it stands in the file.
    pub place: Problem,
}

#[derive(Clone, Copy, Debug)]
pub enum Sort {
    GhostType,
    Kind,
    Trait,
}

/// Parts a file into the text that holds the grid and the settings after it.
pub fn split_off(text: &str) -> Result<(&str, Settings), Problem> {
    let mut offset = 0;
    for (number, line) in text.split_inclusive('\n').enumerate() {
        if opens_known_table(line) && !text[..offset].trim().is_empty() {
            let toml = &text[offset..];
            let unfenced = toml.split("\n```").next().unwrap_or(toml);
            return Ok((&text[..offset], parse(&without_map_comments(unfenced), number)?));
        }
        if opens_known_table(line) {
            return Err(Problem::at(number + 1, 1, "settings go after the grid, not before it"));
        }
        offset += line.len();
    }
    Ok((text, Settings::default()))
}

fn opens_known_table(line: &str) -> bool {
    let inside = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
    inside.is_some_and(|(name, after)| {
        let after = after.trim();
        TABLES.contains(&name.split('.').next().unwrap_or(name).trim())
            && (after.is_empty() || after.starts_with('#'))
    })
}

/// `;` and `//` start comments anywhere outside the grid, though TOML knows neither.
fn without_map_comments(toml: &str) -> String {
    let lines = toml.lines().map(|line| if super::drawing::is_comment(line) { "" } else { line });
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
    let mut settings: Settings = file.typed(&value)?;
    if settings.player.health.is_some_and(|health| !(1..=1_000_000).contains(&health)) {
        return Err(file.problem(&["player", "health"], "health runs from 1 to 1000000"));
    }
    for (place, label) in &settings.labels {
        let number = |digits: &str| digits.trim().parse::<i16>().ok().map(i32::from);
        let pos = place.split_once(',').and_then(|(x, y)| Some(Pos::new(number(x)?, number(y)?)));
        let pos = pos.ok_or_else(|| {
            file.problem(&["labels", place], "a label's key is a cell, as in \"4,2\"")
        })?;
        settings.placed_labels.push((pos, label.clone()));
    }
    for (glyph, figure) in &settings.legend.0 {
        let at =
            |key: &str, message: &str| file.problem(&["legend", &spelling(*glyph), key], message);
        if figure.fortitude.is_some_and(|fortitude| fortitude > 20) {
            return Err(at("fortitude", "starting fortitude runs from 0 to 20"));
        }
        let is_person = figure.is.is_figure() && figure.is != Meaning::Ghost;
        if figure.bond.is_some() {
            if !is_person {
                return Err(at("bond", "only an enemy, leader or gunner has a `bond`"));
            }
            settings.bond_places.insert(*glyph, at("bond", ""));
        }
        for (key, sort, name, fits) in [
            ("type", Sort::GhostType, figure.ghost_type.as_deref(), true),
            ("kind", Sort::Kind, figure.kind.map(Name::as_str), is_person),
            ("trait", Sort::Trait, figure.quirk.map(Name::as_str), is_person),
        ] {
            let Some(name) = name else { continue };
            if !fits {
                return Err(at(key, &format!("only an enemy, leader or gunner has a `{key}`")));
            }
            settings.mentions.push(Mention { sort, name: name.to_owned(), place: at(key, "") });
        }
    }
    Ok(settings)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_legend_flag_can_name_its_own_punctuation() {
        let legend: Legend = "B=wall, &=enemy,,=floor,==door, =void".parse().unwrap();
        let meanings = ['B', '&', ',', '=', ' '].map(|glyph| legend.get(glyph).unwrap().is);
        use Meaning::*;
        assert_eq!(meanings, [Wall, Enemy, Floor, Door, Void]);
        assert!("B=wal".parse::<Legend>().unwrap_err().contains("`wall`"));
    }

    #[test]
    fn a_mistyped_setting_is_blamed_on_its_line_of_the_whole_file() {
        let problem = split_off("#@e#\n\n[map]\n; note\n  trainig = \"trained\"").unwrap_err();
        assert_eq!((problem.line, problem.column), (5, 3));
        assert!(problem.message.contains("`training`"), "{problem}");
    }
}
