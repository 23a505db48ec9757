//! What can be drawn, and the keys that draw it.

use crate::map::Meaning;

/// The most used first. Each key is the glyph of a map file, where that is free.
pub const BRUSHES: [(Meaning, Option<char>); 30] = [
    (Meaning::Wall, Some('#')),
    (Meaning::Floor, Some('.')),
    (Meaning::Ground, Some(',')),
    (Meaning::Door, Some('+')),
    (Meaning::Window, Some('"')),
    (Meaning::Cover, Some('=')),
    (Meaning::Lamp, Some('O')),
    (Meaning::Player, Some('@')),
    (Meaning::Enemy, Some('e')),
    (Meaning::Leader, Some('E')),
    (Meaning::Ghost, Some('G')),
    (Meaning::Hostage, Some('i')),
    (Meaning::Partner, Some('f')),
    (Meaning::Papers, Some('&')),
    (Meaning::Entry, Some('w')),
    (Meaning::Civilian, Some('c')),
    (Meaning::Gunner, Some('g')),
    (Meaning::OpenDoor, Some('\'')),
    (Meaning::Exit, Some('>')),
    (Meaning::Fuse, Some('$')),
    (Meaning::Food, Some('%')),
    (Meaning::Bed, Some('_')),
    (Meaning::Bandage, Some('!')),
    (Meaning::Ammo, Some('/')),
    (Meaning::Object, Some('*')),
    (Meaning::Flashbang, None),
    (Meaning::Smoke, None),
    (Meaning::Cuffs, None),
    (Meaning::Vest, None),
    (Meaning::Keepsake, None),
];

pub fn with_key(key: char) -> Option<Meaning> {
    BRUSHES.iter().find(|brush| brush.1 == Some(key)).map(|brush| brush.0)
}

pub fn name_of(meaning: Meaning) -> &'static str {
    match meaning {
        Meaning::Player => "you",
        Meaning::Entry => "way in",
        Meaning::OpenDoor => "open door",
        other => other.into(),
    }
}
