//! What Crawl's glyphs, features and monsters are in this game.

use crate::map::Meaning::{self, *};

/// Any other glyph is floor.
const GLYPHS: [(&str, Meaning); 9] = [
    (" ", Void),
    ("xXcvbt", Wall),
    ("mno", Window),
    ("wlGI", Cover),
    ("+=", Door),
    (".W}()[]<^~ABCTUVY$%*|defghijk", Floor),
    (">", Exit),
    ("@{", Player),
    ("0123456789", Enemy),
];

/// By a part of a feature's name. The first that fits wins, and any other feature is floor.
const FEATURES: [(&str, Meaning); 6] = [
    ("open_door open_clear_door broken_door broken_clear_door", OpenDoor),
    ("_door", Door),
    ("clear_ grate", Window),
    ("_wall tree mangrove", Wall),
    ("deep_water lava statue idol open_sea endless malign_gateway", Cover),
    ("escape_hatch_down", Exit),
];

/// Words in the name of a monster that is none, never moves, or is on the player's side.
const NO_ENEMY: &str = "nothing plant bush fungus toadstool briar statue pillar obelisk dummy \
                        att:friendly att:good_neutral att:fellow_slime";

/// None for a glyph that Crawl's syntax does not list.
pub fn glyph(glyph: char) -> Option<Meaning> {
    GLYPHS.iter().find(|entry| entry.0.contains(glyph)).map(|entry| entry.1)
}

/// The name in one option of a `KFEAT`, which may be a glyph.
pub fn feature_name(option: &str) -> &str {
    let is_name = |word: &&str| *word == ":" || !word.contains(':') && !word.ends_with("mimic");
    option.split_whitespace().find(is_name).unwrap_or("floor")
}

pub fn feature(name: &str) -> Meaning {
    let fits = |parts: &str| parts.split(' ').any(|part| name.contains(part));
    FEATURES.iter().find(|entry| fits(entry.0)).map_or(Floor, |entry| entry.1)
}

/// One option of a `MONS` or `KMONS`. What follows a `;` is the monster's gear.
pub fn monster(option: &str) -> Meaning {
    let mut words = option.split(';').next().unwrap_or(option).split_whitespace();
    if words.any(|word| NO_ENEMY.split(' ').any(|listed| listed == word)) { Floor } else { Enemy }
}
