//! A map as the game holds it, and what follows from its terrain.

use super::figure::Figure;
use super::format::Format;
use super::guess::Guess;
use super::mission::{Drill, Entry, Objective, Trigger};
use super::room_names::room_names;
use super::settings::{Light, Mention, Record, SettingsText};
use crate::grid::{BuildingId, Dir, Field, Grid, Item, Layout, Pos, RoomId, Tile, walking_field};
use crate::rules::{KitChanges, Training};
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// A place to play: terrain, who starts where, and settings. Cloning is cheap.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Map {
    pub(crate) blueprint: Arc<Blueprint>,
}

/// What a map holds. Saves and recordings store this rather than the text, so that they do not
/// depend on how a later version would guess.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blueprint {
    pub name: String,
    pub intro: Option<String>,
    pub tiles: Arc<Grid<Tile>>,
    pub start: Pos,
    pub items: Vec<(Pos, Item)>,
    /// Enemies and ghosts, in reading order.
    pub figures: Vec<(Pos, Figure)>,
    pub labels: Vec<(Pos, String)>,
    pub training: Training,
    pub alert: bool,
    #[serde(default)]
    pub light: Light,
    #[serde(default, skip_serializing_if = "Record::is_empty")]
    pub record: Record,
    pub kit: KitChanges,
    /// It has no player, and `start` is only where the screen looks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub arena: bool,
    /// Its `[sides]`, which are laid over those of the rules.
    #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
    pub sides: serde_json::Map<String, serde_json::Value>,
    /// Its `[rules]`, which are laid over the rest but for the command line's.
    #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
    pub rules: serde_json::Map<String, serde_json::Value>,
    /// The floor plan is shown from the start.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub known: bool,
    /// The ways in that are drawn as such. If no player is drawn, `start` is the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub entries: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub objectives: Vec<Objective>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<Trigger>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drill: Option<Drill>,
    #[serde(skip)]
    pub settings_text: SettingsText,
    /// Building names and hints, each by the label of a room.
    pub buildings: BTreeMap<String, String>,
    pub hints: BTreeMap<String, String>,
    #[serde(skip)]
    pub(super) warnings: Vec<Problem>,
    #[serde(skip)]
    pub origin: Origin,
    #[serde(skip)]
    pub mentions: Vec<Mention>,
    #[serde(skip)]
    pub(super) derived: Derived,
}

/// How a map was read. One that comes from a save has none of this.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub format: Format,
    /// Which of its file's it is, from 1, and how many there are.
    pub level: (usize, usize),
    pub guesses: Vec<Guess>,
    /// The glyphs as drawn, if any were guessed at.
    pub drawing: Option<Grid<char>>,
    pub cannot_be_won: bool,
}

impl Origin {
    /// The one line for a file that holds several maps.
    pub fn levels_line(&self) -> Option<String> {
        let (number, count) = self.level;
        (count > 1).then(|| {
            format!("This is level {number} of {count} in the file; --level picks another.")
        })
    }
}

/// What follows from a blueprint, worked out on first use and shared by every game on it.
#[derive(Debug, Default)]
pub(super) struct Derived {
    layout: OnceLock<Layout>,
    room_labels: OnceLock<BTreeMap<RoomId, String>>,
    room_names: OnceLock<BTreeMap<RoomId, String>>,
    has_street: OnceLock<bool>,
    to_start: OnceLock<Field>,
    off_map: OnceLock<Field>,
}

/// A blueprint is copied only to be changed, so the copy works all this out afresh.
impl Clone for Derived {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Derived {
    pub(super) fn with_layout(layout: Layout) -> Self {
        Self { layout: layout.into(), ..Self::default() }
    }
}

impl Map {
    /// The guesses made while reading.
    pub fn warnings(&self) -> &[Problem] {
        &self.blueprint.warnings
    }

    pub(crate) fn name(&self) -> &str {
        &self.blueprint.name
    }

    pub(crate) fn tiles(&self) -> &Grid<Tile> {
        &self.blueprint.tiles
    }

    pub(crate) fn layout(&self) -> &Layout {
        self.blueprint.derived.layout.get_or_init(|| Layout::of(self.tiles()))
    }

    pub(crate) fn has_street(&self) -> bool {
        let find = || self.tiles().iter().any(|(_, tile)| tile == Tile::Ground);
        *self.blueprint.derived.has_street.get_or_init(find)
    }

    pub(crate) fn is_reachable(&self, pos: Pos) -> bool {
        self.layout().connected(self.blueprint.start, pos)
    }

    /// Shared by everyone who starts out knowing where the player is.
    pub(crate) fn field_to_start(&self) -> &Field {
        let build = || walking_field(self.tiles(), [self.blueprint.start].into_iter());
        self.blueprint.derived.to_start.get_or_init(build)
    }

    pub(crate) fn field_off_map(&self) -> &Field {
        self.blueprint.derived.off_map.get_or_init(|| {
            let tiles = self.tiles();
            walking_field(tiles, tiles.bounds().cells().filter(|&pos| tiles.is_way_off_map(pos)))
        })
    }

    /// The nearest way off the map.
    pub(crate) fn way_off_from(&self, pos: Pos) -> Option<Pos> {
        let field = self.field_off_map();
        let onward = |&at: &Pos| field.downhill(self.tiles(), at, Dir::octile_cost, |_| true);
        std::iter::successors(field.cost(pos).and(Some(pos)), onward).last()
    }

    pub(crate) fn room_label(&self, room: RoomId) -> Option<&str> {
        let names = self.blueprint.derived.room_labels.get_or_init(|| {
            let labels = self.blueprint.labels.iter().rev();
            labels
                .filter_map(|(at, name)| Some((self.layout().room_around(*at)?, name.clone())))
                .collect()
        });
        names.get(&room).map(String::as_str)
    }

    /// The label of the room that a cell is in.
    pub(crate) fn label_at(&self, pos: Pos) -> Option<&str> {
        self.room_label(self.layout().room_at(pos)?)
    }

    /// The name of the room that a cell is in or opens on, or "the open".
    pub(crate) fn place_name(&self, pos: Pos) -> String {
        let room = self.layout().room_around(pos);
        room.map_or_else(|| "the open".to_owned(), |room| self.room_name(room))
    }

    /// As in a sentence: "the kitchen", "the dining room" or, with no label, "the north-east room".
    pub(crate) fn room_name(&self, room: RoomId) -> String {
        let name_all = || room_names(self.tiles(), self.layout(), |room| self.room_label(room));
        format!("the {}", self.blueprint.derived.room_names.get_or_init(name_all)[&room])
    }

    pub(crate) fn building_name(&self, building: BuildingId) -> String {
        let rooms = &self.layout().building(building).rooms;
        let named =
            rooms.iter().find_map(|&room| self.blueprint.buildings.get(self.room_label(room)?));
        match named {
            Some(name) => name.clone(),
            None if self.layout().buildings().len() == 1 => "The building".to_owned(),
            None => format!("Building {}", building.0 + 1),
        }
    }

    /// The rows as they were understood, in the standard glyphs.
    pub(crate) fn standard_rows(&self, figures: &[(Pos, Figure)]) -> Vec<String> {
        let mut glyphs = self.tiles().map(|_, tile| tile.glyph());
        self.blueprint.items.iter().for_each(|&(pos, item)| glyphs.set(pos, item.glyph()));
        figures.iter().for_each(|(pos, figure)| glyphs.set(*pos, figure.is.glyph()));
        if !self.blueprint.arena {
            self.ways_in().iter().for_each(|way| glyphs.set(way.at, '@'));
        }
        glyphs.rows(|glyph| glyph)
    }
}
