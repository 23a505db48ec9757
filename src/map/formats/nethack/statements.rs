//! What NetHack's statements put on a map, and what its glyphs are.

use super::arguments::{Arguments, Value};
use crate::grid::{Dir, Grid, Pos, Rect};
use crate::map::Meaning::{self, *};
use crate::text::{Problem, counted};

pub const GLYPHS: [(&str, Meaning); 6] = [
    (" x", Void),
    ("-|Tw", Wall),
    ("F", Window),
    ("}PLWZ", Cover),
    ("+S", Door),
    (".#BHACI{\\K", Floor),
];

/// The cells of a whole NetHack level, which no area can exceed.
const MOST_CELLS: usize = 80 * 21;

pub struct Placements {
    terrain: Grid<Option<Meaning>>,
    start: Option<Pos>,
    monsters: Vec<(Pos, Meaning)>,
    /// The lines of the statements whose places only running the script would tell.
    unread: Vec<usize>,
}

impl Placements {
    pub fn on(map: Rect) -> Self {
        let terrain = Grid::filled(map.width, map.height, None);
        Self { terrain, start: None, monsters: Vec::new(), unread: Vec::new() }
    }

    /// `verb` is in small letters.
    pub fn follow(&mut self, verb: &str, arguments: &Arguments, line: usize) {
        let Some(meaning) = meaning(verb, arguments) else { return };
        let Some(cells) = arguments.cells() else {
            if arguments.has_computed_place() && meaning != Player || verb == "terrain" {
                self.unread.push(line);
            }
            return;
        };
        let at = cells.corner;
        match meaning {
            // Somewhere in an area is left to chance.
            Player | Enemy | Ghost if cells.area() > 1 => {}
            Player => self.start = self.start.or(Some(at)),
            Enemy | Ghost => self.monsters.push((at, meaning)),
            _ if cells.area() > MOST_CELLS => self.unread.push(line),
            _ => cells.cells().for_each(|pos| self.terrain.set(pos, Some(meaning))),
        }
        if verb == "drawbridge" {
            let names = arguments.names("dir");
            if let Some(dir) = Dir::ALL.into_iter().find(|dir| names.contains(&dir.name())) {
                self.terrain.set(at.step(dir), Some(Door));
            }
        }
    }

    /// Terrain comes first, so that there is floor to stand on, and then the player, who needs it most.
    pub fn in_order(&self) -> Vec<(Pos, Meaning)> {
        let terrain = self.terrain.iter().filter_map(|(pos, meaning)| Some((pos, meaning?)));
        let start = self.start.map(|pos| (pos, Player));
        terrain.chain(start).chain(self.monsters.iter().copied()).collect()
    }

    pub fn warning(&self) -> Option<Problem> {
        let message = format!(
            "{} placed by code, starting here, left out; give each its cell in numbers",
            counted(self.unread.len(), "thing")
        );
        Some(Problem::at(*self.unread.first()?, 1, message))
    }
}

/// What a statement places, if it is anything that this game has.
fn meaning(verb: &str, arguments: &Arguments) -> Option<Meaning> {
    let says = |key: &str, name: &str| arguments.names(key).contains(&name);
    match verb {
        "door" if says("state", "nodoor") => Some(Floor),
        "door" if says("state", "open") || says("state", "broken") => Some(OpenDoor),
        "door" => Some(Door),
        "monster" if is_peaceful(arguments) => None,
        "monster" if says("id", "ghost") || says("class", " ") => Some(Ghost),
        "monster" => Some(Enemy),
        "stair" | "ladder" if says("dir", "up") => Some(Player),
        "drawbridge" | "fountain" | "sink" => Some(Floor),
        "pool" => Some(Cover),
        "feature" if says("type", "pool") => Some(Cover),
        "feature" if says("type", "tree") => Some(Wall),
        "terrain" => {
            let mut glyphs =
                arguments.names("typ").into_iter().filter_map(|name| name.parse().ok());
            // An `x` leaves the cell as it is.
            let glyph: char = glyphs.next_back().filter(|&glyph| glyph != 'x')?;
            GLYPHS.iter().find(|entry| entry.0.contains(glyph)).map(|entry| entry.1)
        }
        _ => None,
    }
}

fn is_peaceful(arguments: &Arguments) -> bool {
    match arguments.field("peaceful") {
        Some(value) => matches!(value, Value::Integer(1) | Value::Name("true" | "yes")),
        None => arguments.in_order().any(|value| *value == Value::Name("peaceful")),
    }
}
