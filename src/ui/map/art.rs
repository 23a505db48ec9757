//! What things look like: their glyphs, and the colours they have in white light.

use crate::grid::{Dir, Item, Pos, Tile};
use crate::map::Map;
use crate::ui::style::{Ink, Rgb, Theme, noise, speckle};

/// Two characters for a square cell, one for a narrow cell, and one for a terminal with only ASCII.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Art([char; 2], char, char);

pub const fn single(glyph: char, ascii: char) -> Art {
    Art([glyph, ' '], glyph, ascii)
}

impl Art {
    pub fn narrow(self, theme: &Theme) -> char {
        if theme.is_unicode() { self.1 } else { self.2 }
    }

    pub fn glyphs(self, theme: &Theme, is_square: bool) -> [char; 2] {
        match (theme.is_unicode(), is_square) {
            (true, true) => self.0,
            (false, true) if self.0[1] != ' ' => [self.2; 2],
            _ => [self.narrow(theme), ' '],
        }
    }
}

pub const DOOR: Art = Art(['+', '+'], '+', '+');
pub const WEDGED_DOOR: Art = Art(['±', '±'], '±', 'H');
pub const OPEN_DOOR: Art = single('\'', '\'');
pub const WINDOW: Art = Art(['═', '═'], '═', '"');
pub const SIDE_WINDOW: Art = single('║', '"');
pub const EXIT: Art = single('>', '>');
pub const SMOKE: Art = Art(['░', '░'], '░', ':');
pub const SIGN: Art = single('≈', '~');
pub const LEAD: Art = single('^', '^');
pub const PLANNED: Art = single('×', ';');
pub const BOMB: Art = single('●', 'Q');
pub const CAMERA: Art = single('&', '&');
pub const GHOST: Art = single('Ω', 'G');
pub const UNSEEN_GHOST: Art = single('ω', 'g');
pub const BODY: Art = single('†', 'x');
pub const CAPTIVE: Art = Art(['c', ' '], 'c', 'c');

pub const OBJECTIVE: Art = single('★', 'X');
pub const OPTIONAL: Art = single('☆', 'x');
pub const POST: Art = single('□', 'P');

pub fn star_of(objective: &crate::observe::ObjectiveFrame, theme: &Theme) -> (char, Ink) {
    (if objective.optional { OPTIONAL } else { OBJECTIVE }.narrow(theme), Ink::Key)
}

/// In ASCII a diagonal points along whichever way is across the screen.
pub fn arrow(toward: Dir) -> Art {
    let (glyph, ascii) = match toward {
        Dir::North => ('↑', '^'),
        Dir::East => ('→', '>'),
        Dir::South => ('↓', 'v'),
        Dir::West => ('←', '<'),
        Dir::NorthEast => ('↗', '>'),
        Dir::SouthEast => ('↘', '>'),
        Dir::SouthWest => ('↙', '<'),
        Dir::NorthWest => ('↖', '<'),
    };
    single(glyph, ascii)
}

pub fn of_item(item: Item) -> (Art, Ink) {
    match item {
        Item::Object => (single('*', '*'), Ink::Speech),
        Item::Keepsake => (single('?', '?'), Ink::Ghost),
        Item::Food => (single('%', '%'), Ink::Ground),
        Item::Bed => (Art(['•', '▬'], '▬', '_'), Ink::Speech),
        Item::Bandage => (single('!', '!'), Ink::Item),
        Item::Ammo => (single('≡', '/'), Ink::Item),
        Item::Flashbang => (single('¤', '/'), Ink::Item),
        Item::Smoke => (single('§', '/'), Ink::Item),
        Item::Cuffs => (single('∞', '/'), Ink::Item),
        Item::Lamp => (single('☼', 'O'), Ink::Item),
        Item::DeadLamp => (single('○', '0'), Ink::Dim),
        Item::Fuse => (single('$', '$'), Ink::Key),
        Item::PulledFuse => (single('$', '$'), Ink::Dim),
        Item::Papers => (single('¶', '?'), Ink::Key),
        Item::Vest => (single('π', '/'), Ink::Item),
    }
}

/// A wall that joins those to its north, east, south and west.
pub fn wall([north, east, south, west]: [bool; 4]) -> Art {
    const JOINTS: [char; 16] =
        ['■', '┃', '━', '┗', '┃', '┃', '┏', '┣', '━', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
    let index =
        [west, south, east, north].into_iter().fold(0, |bits, joins| bits * 2 + usize::from(joins));
    Art([JOINTS[index], if east { '━' } else { '\0' }], JOINTS[index], '#')
}

/// Low cover. All of it is alike in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Furniture {
    pub name: &'static str,
    pub art: Art,
    pub colour: Rgb,
}

const fn furniture(name: &'static str, square: [char; 2], narrow: char, colour: u32) -> Furniture {
    Furniture { name, art: Art(square, narrow, '='), colour: Rgb::hex(colour) }
}

pub const CRATE: Furniture = furniture("crate", ['[', ']'], '▤', 0x8a6030);

/// Each with the rooms that have it.
const FURNISHINGS: [(Furniture, &[&str]); 7] = [
    (
        furniture("vat", ['(', ')'], '∪', 0x4f6288),
        &["vats", "pits", "wash", "baths", "boiler", "pumps", "steam", "holder"],
    ),
    (
        furniture("pew", ['╥', '╥'], '╥', 0x7a4c2c),
        &["nave", "choir", "chapel", "class", "stalls", "court"],
    ),
    (
        furniture("table", ['╤', '╤'], '╤', 0x94683c),
        &[
            "mess", "canteen", "kitchen", "dining", "galley", "pantry", "tearoom", "office",
            "study", "lodge", "bar", "hall", "surgery", "tellers", "market",
        ],
    ),
    (
        furniture("rack", ['╫', '╫'], '╫', 0x6f5838),
        &["racks", "drying", "library", "armoury", "linen", "type"],
    ),
    (furniture("stone", ['∩', '∩'], '∩', 0x74747c), &["crypt", "morgue", "gallery", "graves"]),
    (furniture("hedge", ['♣', '♣'], '♣', 0x3c6a34), &["garden"]),
    (furniture("tree", ['♠', ' '], '♠', 0x3c6a34), &["orchard"]),
];

/// How far across and down a label on open ground reaches.
const GROUNDS: (i32, i32) = (15, 9);

fn lists(names: &[&str], label: &str) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(label))
}

pub fn furniture_at(map: &Map, pos: Pos) -> Furniture {
    let names_grounds = |at: Pos| {
        map.tiles().tile(at) == Tile::Ground
            && (at.x - pos.x).abs() <= GROUNDS.0
            && (at.y - pos.y).abs() <= GROUNDS.1
    };
    let outdoors = || {
        if pos.neighbours().all(|side| map.tiles().tile(side) != Tile::Ground) {
            return None;
        }
        let mut labels = map.blueprint.labels.iter();
        labels.find(|(at, _)| names_grounds(*at)).map(|(_, label)| label.as_str())
    };
    let label = map.label_at(pos).or_else(outdoors).unwrap_or_default();
    FURNISHINGS.iter().find(|(_, rooms)| lists(rooms, label)).map_or(CRATE, |found| found.0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flooring {
    Boards,
    Flagstones,
    Tiles,
    Carpet,
    Brick,
}

impl Flooring {
    /// By the room's name if that says, and otherwise by its number. A doorway has flagstones.
    pub fn at(map: &Map, pos: Pos) -> Self {
        const NAMED: [(Flooring, &[&str]); 5] = [
            (
                Flooring::Tiles,
                &[
                    "kitchen", "pantry", "canteen", "galley", "baths", "surgery", "wash", "morgue",
                    "lobby",
                ],
            ),
            (
                Flooring::Carpet,
                &[
                    "office", "study", "library", "parlour", "bedroom", "nursery", "dining",
                    "snug", "guests",
                ],
            ),
            (
                Flooring::Flagstones,
                &["nave", "chapel", "crypt", "cellar", "porch", "vats", "pits", "yard"],
            ),
            (
                Flooring::Boards,
                &["bunks", "loft", "attic", "hall", "dorm", "mess", "racks", "gallery"],
            ),
            (Flooring::Brick, &["stores", "store", "depot", "boiler", "presses", "lodge"]),
        ];
        let Some(room) = map.layout().room_at(pos) else { return Self::Flagstones };
        let label = map.room_label(room).unwrap_or_default();
        let named = NAMED.iter().find(|(_, rooms)| lists(rooms, label));
        named.unwrap_or(&NAMED[(room.0 as usize + 2) % NAMED.len()]).0
    }

    pub fn name(self) -> &'static str {
        ["floorboards", "flagstones", "tiles", "carpet", "a brick floor"][self as usize]
    }

    pub fn colour(self, Pos { x, y }: Pos) -> Rgb {
        let grain = speckle(x, y);
        match self {
            Self::Boards => Rgb::hex(0x866644)
                .times(0.84 + 0.18 * speckle((x + y * 2).div_euclid(3), y) + 0.04 * grain),
            Self::Flagstones => Rgb::hex(0x75726e).times(0.86 + 0.16 * grain),
            Self::Tiles => Rgb::hex(if (x + y) % 2 == 0 { 0x7d857c } else { 0x5c6f68 })
                .times(0.96 + 0.06 * grain),
            Self::Carpet => {
                Rgb::hex(0x66527c).times(0.86 + 0.14 * noise(x, y, (3, 3)) + 0.05 * grain)
            }
            Self::Brick => Rgb::hex(0x82604e).times(0.84 + 0.2 * grain),
        }
    }
}

/// Cobbles, with grass growing over them in patches: a glyph for its grain, and a colour.
pub fn ground(Pos { x, y }: Pos) -> (Art, Rgb) {
    let grass = (noise(x, y, (6, 4)) * 2.6 - 1.0).clamp(0.0, 1.0);
    let grain = speckle(y, x);
    let colour =
        Rgb::hex(0x66665f).mix(Rgb::hex(0x4f7040), grass).times(0.84 + 0.2 * speckle(x, y));
    let glyphs = match (grass > 0.5, (grain * 6.0) as u8) {
        (true, 0) => ['„', ' '],
        (true, 1) => [' ', '„'],
        (true, 2 | 3) => [',', ' '],
        (false, 0) => ['∙', ' '],
        (false, 1) => [' ', '.'],
        _ => ['.', ' '],
    };
    (Art(glyphs, if glyphs[0] == ' ' { glyphs[1] } else { glyphs[0] }, ','), colour)
}

/// How a thing is drawn, by the name that a map's legend gives it.
pub fn glyph_named(name: &str, theme: &Theme) -> Option<char> {
    let art = match name {
        "door" => DOOR,
        "open-door" => OPEN_DOOR,
        "window" => WINDOW,
        "exit" => EXIT,
        "ghost" => GHOST,
        "touch" => SIGN,
        _ => of_item(serde_json::from_value(name.into()).ok()?).0,
    };
    Some(art.narrow(theme))
}
