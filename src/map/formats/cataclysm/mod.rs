//! Cataclysm's mapgen JSON, where each map, or a palette that it names, says what its glyphs are.

mod ids;
mod palettes;

use crate::grid::Pos;
use crate::map::Meaning::*;
use crate::map::cells::{Cells, Row};
use crate::map::format::Format;
use crate::map::level::{Drawn, Key, Level};
use crate::map::{Legend, Meaning};
use crate::text::{Problem, listed};
use ids::likeliest;
use palettes::Palettes;
use serde_json::Value;
use std::collections::BTreeSet;
use std::rc::Rc;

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
            .find_map(|key| likeliest(&entry[key]));
        let entries = entries.clone();
        let line = starts.next().map_or(1, |row| row.line);
        Level::new(name, move || draw(&entries, object(&entries[index]), text, line))
    };
    Some((Format::Cataclysm, maps.map(level).collect()))
}

/// People also copy out just this part of an entry.
fn object(entry: &Value) -> &Value {
    entry.get("object").unwrap_or(entry)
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

    let palettes = Palettes::of(object, entries);
    let drawn: BTreeSet<char> = cells.glyphs.iter().map(|cell| cell.1).collect();
    let fill = likeliest(&object["fill_ter"]);
    let entry = |glyph: char| Some((glyph, meaning(glyph, &palettes, fill)?));
    let key = Key(drawn.into_iter().filter_map(entry).collect());
    let mut warnings = Vec::new();
    if !palettes.missing.is_empty() {
        let message = format!(
            "its palettes are in other files ({}), so some glyphs are guessed; copy them into this one to settle those",
            listed(&palettes.missing)
        );
        warnings.push(Problem::at(line, 1, message));
    }
    Ok(Drawn { warnings, placed: placed(object), ..Drawn::new(cells, Some(key)) })
}

/// With the likely other meaning, if it is a guess.
fn meaning(
    glyph: char,
    palettes: &Palettes,
    fill: Option<&str>,
) -> Option<(Meaning, Option<Meaning>)> {
    let terrain = palettes.id("terrain", glyph);
    let furniture = palettes.id("furniture", glyph);
    if terrain.is_none() && furniture.is_none() && !palettes.missing.is_empty() {
        let usual = USUAL.iter().find(|entry| entry.0.contains(glyph))?;
        return Some((usual.1, Some(usual.2)));
    }
    // `t_null` leaves what was there.
    let id = if terrain == Some("t_null") { fill.or(terrain) } else { terrain.or(fill) };
    let ground = id.map_or(Some(Floor), ids::terrain);
    Some(match (ground, furniture.and_then(ids::furniture)) {
        (Some(ground), _) if ground.blocks() => (ground, None),
        (_, Some(furniture)) => (furniture, None),
        (Some(ground), None) => (ground, None),
        (None, None) => (Floor, Some(Wall)),
    })
}

/// The terrain and furniture that are set at a fixed cell, and not by chance.
fn placed(object: &Value) -> Vec<(Pos, Meaning)> {
    let one = |entry: &Value| {
        let coordinate = |key: &str| i16::try_from(entry[key].as_i64()?).ok().map(i32::from);
        let pos = Pos::new(coordinate("x")?, coordinate("y")?);
        let meaning = match (entry["point"].as_str(), entry["id"].as_str()) {
            (Some("terrain"), Some(id)) => ids::terrain(id),
            (Some("furniture"), Some(id)) => ids::furniture(id),
            _ if let Some(id) = likeliest(&entry["ter"]) => ids::terrain(id),
            _ => ids::furniture(likeliest(&entry["furn"])?),
        };
        Some((pos, meaning?))
    };
    let lists = ["set", "place_terrain", "place_furniture"].into_iter();
    let entries = lists.filter_map(|list| object[list].as_array()).flatten();
    entries.filter(|entry| entry["chance"].as_u64().unwrap_or(1) <= 1).filter_map(one).collect()
}
