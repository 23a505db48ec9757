//! NetHack's special levels: .des up to 3.6, and .lua from 3.7. Both draw with the same glyphs, and
//! then place doors, stairs and monsters by their coordinates.

use super::blocks::map_blocks;
use crate::grid::{Dir, Pos};
use crate::map::cells::{Cells, Row};
use crate::map::format::Format;
use crate::map::level::{Drawn, Key, Level};
use crate::map::{Legend, Meaning, Meaning::*};

const GLYPHS: [(&str, Meaning); 6] = [
    (" x", Void),
    ("-|Tw", Wall),
    ("F", Window),
    ("}PLWZ", Cover),
    ("+S", Door),
    (".#BHACI{\\K", Floor),
];

pub fn read_des<'a>(text: &'a str, _: &Legend) -> Option<(Format, Vec<Level<'a>>)> {
    let rows: Vec<Row> = Row::all(text).collect();
    let title = |row: &Row<'a>| row.after("MAZE:").or(row.after("LEVEL:"))?.text.split('"').nth(1);
    let blocks = map_blocks(&rows);
    // A block that was copied out with no header is known by its walls.
    let has_its_walls =
        blocks.first().is_some_and(|block| block[1].iter().any(|row| row.text.contains("---")));
    let is_crawl = rows.iter().any(|row| row.text.starts_with("NAME:"));
    if !rows.iter().any(|row| title(row).is_some()) && (is_crawl || !has_its_walls) {
        return None;
    }
    let mut name = None;
    let levels = blocks.into_iter().map(|[before, map, after]| {
        name = before.iter().rev().find_map(title).or(name);
        level(
            name,
            map.to_vec(),
            after.iter().copied().take_while(|row| title(row).is_none()).collect(),
        )
    });
    Some((Format::NethackDes, levels.collect()))
}

pub fn read_lua<'a>(text: &'a str, _: &Legend) -> Option<(Format, Vec<Level<'a>>)> {
    let rows: Vec<Row> = Row::all(text).collect();
    let opens_map = |row: &Row| {
        let before =
            row.text.split_once("[[").map(|(before, _)| before.trim_end_matches([' ', '(', '=']));
        before.is_some_and(|before| before.ends_with("map")) && row.after("--").is_none()
    };
    let levels = rows.split(opens_map).skip(1).filter_map(|part| {
        let end = part.iter().position(|row| row.text.contains("]]"))?;
        let last = Row { text: part[end].text.split("]]").next()?, ..part[end] };
        let map =
            part[..end].iter().copied().chain(Some(last).filter(|row| !row.text.trim().is_empty()));
        Some(level(None, map.collect(), part[end + 1..].to_vec()))
    });
    ["des.map(", "des.level_init(", "des.room("]
        .iter()
        .any(|mark| text.contains(mark))
        .then(|| (Format::NethackLua, levels.collect()))
}

fn level<'a>(name: Option<&str>, map: Vec<Row<'a>>, statements: Vec<Row<'a>>) -> Level<'a> {
    Level::new(name, move || {
        let map: Vec<Row> = map.iter().map(|row| row.trim_end()).collect();
        let placed = statements.iter().flat_map(|row| placed_by(row.text)).collect();
        Ok(Drawn { placed, ..Drawn::new(Cells::of_rows(&map)?, Some(Key::of(&GLYPHS))) })
    })
}

/// What a line such as `DOOR:closed,(07,03)` or `des.monster("newt",08,01)` puts where.
fn placed_by(statement: &str) -> Vec<(Pos, Meaning)> {
    let statement = statement.trim().trim_start_matches("des.").to_lowercase();
    let (verb, rest) = statement.split_at(statement.find([':', '(']).unwrap_or(0));
    let unquoted =
        rest.split('"').step_by(2).flat_map(|part| part.split(|c: char| !c.is_ascii_digit()));
    let numbers: Vec<i16> = unquoted.filter_map(|digits| digits.parse().ok()).take(2).collect();
    let ([x, y], false) = (numbers.as_slice(), rest.contains('[') || rest.contains("levregion"))
    else {
        return Vec::new();
    };
    let at = Pos::new((*x).into(), (*y).into());
    match verb.split('[').next().unwrap_or(verb).trim() {
        "door" if rest.contains("nodoor") => vec![(at, Floor)],
        "door" => vec![(at, if rest.contains("open") { OpenDoor } else { Door })],
        "monster" if rest.contains("peaceful") => Vec::new(),
        "monster" => vec![(at, if rest.contains("ghost") { Ghost } else { Enemy })],
        "stair" | "ladder" if rest.contains("up") => vec![(at, Player)],
        "drawbridge" => {
            let gate = Dir::ALL
                .into_iter()
                .find(|dir| rest.contains(dir.name()))
                .map(|dir| (at.step(dir), Door));
            gate.into_iter().chain([(at, Floor)]).collect()
        }
        _ => Vec::new(),
    }
}
