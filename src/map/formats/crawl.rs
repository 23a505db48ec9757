//! Dungeon Crawl Stone Soup's .des. The glyphs are those of its docs/develop/levels/syntax.txt.

use super::blocks::map_blocks;
use crate::map::cells::{Cells, Row};
use crate::map::format::Format;
use crate::map::level::{Drawn, Key, Level};
use crate::map::{Legend, Meaning, Meaning::*};
use std::collections::BTreeMap;

const GLYPHS: [(&str, Meaning); 9] = [
    (" ", Void),
    ("xXcvbat", Wall),
    ("mno", Window),
    ("wlGI", Cover),
    ("+=", Door),
    (".W}()[]<^~ABCTUVY$%*|defghijk", Floor),
    (">", Exit),
    ("@{", Player),
    ("0123456789", Enemy),
];

/// By a word in a feature's name. The first that fits wins, and any other feature is floor.
const FEATURES: [(&str, Meaning); 5] = [
    ("open_door open_clear", OpenDoor),
    ("door", Door),
    ("clear grate", Window),
    ("wall tree mangrove", Wall),
    ("deep_water lava statue idol open_sea endless", Cover),
];
const MOST_DIRECTIVES: usize = 1000;

pub fn read<'a>(text: &'a str, _: &Legend) -> Option<(Format, Vec<Level<'a>>)> {
    let rows: Vec<Row> = Row::all(text).collect();
    let level = |[before, map, _]: [&[Row<'a>]; 3]| {
        let start = before.iter().rposition(|row| row.after("NAME:").is_some());
        let name = start.and_then(|start| before[start].after("NAME:")).map(|row| row.text);
        let (header, map) = (before[start.unwrap_or(0)..].to_vec(), map.to_vec());
        Level::new(name, move || {
            let map: Vec<Row> = map.iter().map(|row| row.trim_end()).collect();
            Ok(Drawn::new(Cells::of_rows(&map)?.trimmed()?, Some(key(&header))))
        })
    };
    let levels: Vec<Level> = map_blocks(&rows).into_iter().map(level).collect();
    let has = |mark: &str| rows.iter().any(|row| row.text.starts_with(mark));
    (!levels.is_empty() || has("NAME:") && (has("TAGS:") || has("DEPTH:")))
        .then_some((Format::Crawl, levels))
}

/// Follows a map's header, where glyphs are swapped for others and given features and monsters.
fn key(header: &[Row]) -> Key {
    let mut key = Key::of(&GLYPHS);
    let joined = header
        .iter()
        .map(|row| row.text.trim())
        .collect::<Vec<_>>()
        .join("\n")
        .replace("\\\n", " ");
    let directives = joined.lines().filter_map(|line| line.split_once(':')).take(MOST_DIRECTIVES);
    // Each glyph that is swapped, and what for, likeliest first.
    let mut swaps: Vec<(char, Vec<char>)> = Vec::new();
    let mut features: BTreeMap<char, Meaning> = BTreeMap::new();
    let mut slots = '1'..='7';
    for (name, rest) in directives {
        match (name, assignment(rest)) {
            ("SUBST" | "NSUBST", _) => {
                for (glyphs, options) in rest.split(", ").filter_map(assignment) {
                    let options =
                        if name == "SUBST" { by_weight(options) } else { by_count(options) };
                    swaps.extend(glyphs.chars().take(100).map(|glyph| (glyph, options.clone())));
                }
            }
            ("KFEAT", Some((glyphs, feature))) => {
                features.extend(glyphs.chars().map(|glyph| (glyph, feature_named(feature))))
            }
            ("KMONS", Some((glyphs, monster))) => {
                key.0.extend(glyphs.chars().map(|glyph| (glyph, (monster_named(monster), None))));
            }
            ("MONS", _) => key.0.extend(
                rest.split(',')
                    .zip(slots.by_ref())
                    .map(|(monster, glyph)| (glyph, (monster_named(monster), None))),
            ),
            ("KITEM", Some((glyphs, _))) => glyphs.chars().for_each(|glyph| {
                _ = key
                    .0
                    .entry(glyph)
                    .and_modify(|entry| entry.0 = if entry.0 == Enemy { Enemy } else { Floor })
                    .or_insert((Floor, None))
            }),
            ("CLEAR", _) => key.0.extend(rest.trim().chars().map(|glyph| (glyph, (Void, None)))),
            _ => {}
        }
    }
    for (glyph, feature) in features {
        let has_monster = feature == Floor && key.get(glyph).is_some_and(|entry| entry.0 == Enemy);
        key.0.insert(glyph, (if has_monster { Enemy } else { feature }, None));
    }
    // Working backward, each swap leads to glyphs whose final meanings are already known.
    for (glyph, options) in swaps.into_iter().take(MOST_DIRECTIVES).rev() {
        let mut meanings = options.iter().filter_map(|&option| key.get(option));
        if let Some((likeliest, doubt)) = meanings.next() {
            let other =
                meanings.map(|entry| entry.0).find(|other| other.blocks() != likeliest.blocks());
            key.0.insert(glyph, (likeliest, other.or(doubt)));
        }
    }
    key
}

/// `ab = c` or `ab : c`, where the first glyph may itself be `=` or `:`.
fn assignment(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let (split, _) = text.char_indices().skip(1).find(|&(_, c)| c == '=' || c == ':')?;
    Some((text[..split].trim(), text[split + 1..].trim()))
}

/// `x:20 c..` gives x a weight of 20, and 10 to each other glyph for each time it is written.
fn by_weight(options: &str) -> Vec<char> {
    let mut weights: Vec<(char, u64)> = Vec::new();
    for word in options.split_whitespace().take(100) {
        let weighted = word
            .rsplit_once(':')
            .and_then(|(glyphs, weight)| Some((glyphs, weight.parse::<u32>().ok()?)));
        let (glyphs, weight) = weighted.unwrap_or((word, 10));
        for glyph in glyphs.chars().take(100) {
            match weights.iter_mut().find(|entry| entry.0 == glyph) {
                Some(entry) => entry.1 += u64::from(weight),
                None => weights.push((glyph, weight.into())),
            }
        }
    }
    weights.sort_by_key(|entry| std::cmp::Reverse(entry.1));
    weights.into_iter().map(|entry| entry.0).collect()
}

/// `1:+ / *:x` makes one a door and the rest wall. A way through comes first, so that the map
/// holds together, and otherwise what the rest become.
fn by_count(groups: &str) -> Vec<char> {
    let glyphs = |group: &str| {
        let counted =
            assignment(group).filter(|(count, _)| *count == "*" || count.parse::<u32>().is_ok());
        by_weight(counted.map_or(group, |(_, glyphs)| glyphs))
    };
    let mut options: Vec<char> = groups.rsplit('/').take(20).flat_map(glyphs).collect();
    options.sort_by_key(|glyph| "xXcvbtmnowl".contains(*glyph));
    options
}

fn monster_named(options: &str) -> Meaning {
    let first = options.split('/').next().unwrap_or_default();
    let is_still =
        ["plant", "bush", "fungus", "statue", "nothing"].iter().any(|word| first.contains(word));
    if is_still { Floor } else { Enemy }
}

fn feature_named(options: &str) -> Meaning {
    let first = options.split('/').next().unwrap_or_default().split_whitespace();
    let name = first.filter(|word| !word.contains(':')).collect::<Vec<_>>().join(" ");
    let by_glyph =
        name.parse().ok().and_then(|glyph| Key::of(&GLYPHS).get(glyph)).map(|entry| entry.0);
    let by_word =
        FEATURES.iter().find(|(words, _)| words.split(' ').any(|word| name.contains(word)));
    by_glyph.or(by_word.map(|entry| entry.1)).unwrap_or(Floor)
}
