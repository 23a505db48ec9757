//! Cataclysm's mapgen JSON, where each map, or a palette that it names, says what its glyphs are.

use crate::map::cells::{Cells, Row};
use crate::map::format::Format;
use crate::map::level::{Drawn, Key, Level};
use crate::map::{Legend, Meaning, Meaning::*};
use crate::text::{Problem, listed};
use serde_json::Value;
use std::collections::BTreeSet;
use std::rc::Rc;

/// By a word of a terrain's id. The first that fits wins, and any other terrain is floor.
const TERRAIN: [(&str, Meaning); 8] = [
    ("floor roof dirtfloor bridge stairs ladder pit monkey manhole gutter", Floor),
    ("control gates half halfway railing guardrail", Cover),
    ("door rdoor mdoor secretdoor gate chaingate fencegate portcullis", Door),
    ("window curtains glass bars porthole", Window),
    (
        "young shrub underbrush grass groundcover soil dirt sand mud clay moss pavement sidewalk zebra railroad",
        Ground,
    ),
    ("wall ponywall rock tree column support palisade paper wax cage barndoor", Wall),
    (
        "fence chainfence dp lava pump tank console vat generator atm machine pipe heavy radio missile switchgear centrifuge",
        Cover,
    ),
    ("air null hole", Void),
];
/// The same for furniture that cannot be walked through, and for beds.
const FURNITURE: [(&str, Meaning); 3] = [
    ("wall", Wall),
    (
        "bookcase dresser wardrobe locker rack shelf crate safe gunsafe fridge washer dryer dishwasher vending server \
         machine statue forge kiln tank keg chest coffin console barricade sandbag earthbag heater furnace large hedge",
        Cover,
    ),
    ("bed", Bed),
];
/// What the game's usual palettes have, for a map whose palette is in another file.
const USUAL: [(&str, Meaning, Meaning); 5] = [
    ("#|", Wall, Floor),
    ("+", Door, Wall),
    ("o", Window, Floor),
    (".", Ground, Floor),
    (" ", Floor, Void),
];

pub fn read<'a>(text: &'a str, _: &Legend) -> Option<(Format, Vec<Level<'a>>)> {
    let has = |key: &str| text.contains(&format!("\"{key}\""));
    if !(has("mapgen") || has("palette") || has("fill_ter") || has("rows") && text.contains("\"t_"))
    {
        return None;
    }
    // A fence or a title may stand around it.
    let first = Row::all(text).find(|row| row.text.trim_start().starts_with(['[', '{']))?;
    let json = text.splitn(first.line, '\n').last()?;
    let entries: Rc<[Value]> = match serde_json::Deserializer::from_str(json).into_iter().next()? {
        Ok(Value::Array(entries)) => entries.into(),
        Ok(entry) => [entry].into(),
        Err(error) => {
            let problem = Problem::at(
                first.line + error.line().max(1) - 1,
                error.column().max(1),
                "this Cataclysm mapgen is not valid JSON",
            );
            return Some((Format::Cataclysm, vec![Level::new(None, move || Err(problem.clone()))]));
        }
    };
    let mut starts = Row::all(text).filter(|row| row.text.contains("\"rows\""));
    let maps = entries.iter().enumerate().filter(|(_, entry)| object(entry)["rows"].is_array());
    let level = |(index, entry): (usize, &Value)| {
        let name = ["om_terrain", "nested_mapgen_id", "update_mapgen_id"]
            .into_iter()
            .find_map(|key| first_id(&entry[key]));
        let (entries, line) = (entries.clone(), starts.next().map_or(1, |row| row.line));
        Level::new(name, move || draw(&entries, object(&entries[index]), text, line))
    };
    Some((Format::Cataclysm, maps.map(level).collect()))
}

/// People also copy out just this part of an entry.
fn object(entry: &Value) -> &Value {
    entry.get("object").unwrap_or(entry)
}

/// An id may be one of a weighted list, or a parameter's fallback.
fn first_id(value: &Value) -> Option<&str> {
    match value {
        Value::String(id) => Some(id),
        Value::Array(options) => options.iter().find_map(first_id),
        Value::Object(fields) => ["cases", "fallback", "distribution", "ter", "furn"]
            .into_iter()
            .find_map(|key| match fields.get(key)? {
                Value::Object(cases) => cases.values().find_map(first_id),
                other => first_id(other),
            }),
        _ => None,
    }
}

fn by_word(table: &[(&str, Meaning)], id: &str) -> Option<Meaning> {
    let fits = |words: &str| words.split(' ').any(|word| id.split('_').any(|part| part == word));
    table.iter().find(|entry| fits(entry.0)).map(|entry| entry.1)
}

fn terrain(id: &str) -> Meaning {
    match by_word(&TERRAIN, id) {
        Some(Door) if id.ends_with("_o") || id.ends_with("_frame") => OpenDoor,
        Some(Ground) if id.contains("wall") => Wall,
        found => found.unwrap_or(Floor),
    }
}

fn draw(entries: &[Value], object: &Value, text: &str, line: usize) -> Result<Drawn, Problem> {
    let texts: Vec<&str> =
        object["rows"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    // The game's own files have a row to a line. In any other, all the rows count as on one.
    let first = text.lines().nth(line).and_then(|next| next.find(&format!("\"{}", texts.first()?)));
    let row = |(nth, &text): (usize, &_)| Row {
        line: line + first.map_or(0, |_| nth + 1),
        skipped: first.map_or(0, |at| at + 1),
        text,
    };
    let cells = Cells::of_rows(&texts.iter().enumerate().map(row).collect::<Vec<_>>())?;

    // The map's own definitions beat its palettes', and a later palette beats an earlier one.
    let (mut sources, mut missing, mut met) = (vec![object], Vec::new(), BTreeSet::new());
    for next in 0..64 {
        let named = sources
            .get(next)
            .and_then(|source| source["palettes"].as_array())
            .into_iter()
            .flatten();
        for id in named
            .rev()
            .take(32)
            .map(|id| first_id(id).unwrap_or("a parameter"))
            .filter(|id| met.insert(*id))
        {
            match entries.iter().find(|entry| entry["type"] == "palette" && entry["id"] == id) {
                Some(palette) => sources.push(palette),
                None => missing.push(id),
            }
        }
    }
    let defined = |kind: &str, glyph: &str| {
        sources.iter().find_map(|source| {
            first_id(&source[kind][glyph]).or(first_id(&source["mapping"][glyph][kind]))
        })
    };
    let fill = first_id(&object["fill_ter"]).map_or(Floor, terrain);
    let mut key = Key::default();
    for glyph in cells.glyphs.iter().map(|cell| cell.1).collect::<BTreeSet<char>>() {
        let name = glyph.to_string();
        let (ground, furniture) =
            (defined("terrain", &name).map(terrain), defined("furniture", &name));
        let blocking = furniture
            .and_then(|id| by_word(&FURNITURE, id))
            .filter(|_| !ground.is_some_and(Meaning::blocks));
        let usual = USUAL
            .iter()
            .find(|entry| entry.0.contains(glyph))
            .map(|entry| (entry.1, Some(entry.2)));
        let is_settled = ground.is_some() || furniture.is_some() || missing.is_empty();
        key.0.extend(
            if is_settled { Some((blocking.or(ground).unwrap_or(fill), None)) } else { usual }
                .map(|entry| (glyph, entry)),
        );
    }
    let advice = |missing: &[&str]| {
        let message = format!(
            "its palettes are in other files ({}), so some glyphs are guessed; copy them into this one to settle those",
            listed(missing)
        );
        Problem::at(line, 1, message)
    };
    let warnings = Vec::from_iter((!missing.is_empty()).then(|| advice(&missing)));
    Ok(Drawn { warnings, ..Drawn::new(cells, Some(key)) })
}
