//! Reads the key that an author wrote beside a drawing, such as `D = door`.

use crate::map::Meaning;
use crate::map::Meaning::*;
use std::collections::BTreeMap;

/// Besides the names of the meanings themselves.
const WORDS: [(&str, Meaning); 7] = [
    ("you start hero", Player),
    ("guard monster soldier mob enemies", Enemy),
    ("rock tree pillar walls solid blocked obstacle impassable", Wall),
    ("water table crate barrel", Cover),
    ("medkit health", Bandage),
    ("doorway gate", Door),
    (
        "empty open free walkable passable path ladder stairs loot treasure gold goal chest light",
        Floor,
    ),
];

pub fn stated(text: &str) -> BTreeMap<char, Meaning> {
    let entry = |(at, _): (usize, &str)| {
        let mut before = text[..at].strip_suffix(' ').unwrap_or(&text[..at]).chars();
        let glyph = before.next_back().filter(|glyph| !glyph.is_whitespace())?;
        if before.next_back().is_some_and(|c| !c.is_whitespace() && !",;(".contains(c)) {
            return None;
        }
        let after = text[at + 1..].strip_prefix(' ').unwrap_or(&text[at + 1..]);
        if after.get(..9).is_some_and(|words| words.eq_ignore_ascii_case("open door")) {
            return Some((glyph, OpenDoor));
        }
        let word = after
            .chars()
            .take_while(char::is_ascii_alphabetic)
            .take(12)
            .collect::<String>()
            .to_lowercase();
        let listed = WORDS.iter().find(|entry| entry.0.split(' ').any(|known| known == word));
        Some((glyph, word.parse().ok().or(listed.map(|entry| entry.1))?))
    };
    text.match_indices(['=', ':']).filter_map(entry).collect()
}
