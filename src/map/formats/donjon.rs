//! The donjon dungeon generator's TSV: `F` for floor, codes from `D` for doors and from `S` for
//! stairs, and nothing for rock.

use crate::map::Meaning::*;
use crate::map::cells::{Cells, Row};
use crate::map::format::Format;
use crate::map::level::{Drawn, Key, Level};
use crate::map::{Legend, MAX_SIDE, Meaning};

const GLYPHS: [(&str, Meaning); 3] = [(" ", Wall), ("D", Door), ("FS", Floor)];

pub fn read<'a>(text: &'a str, _: &Legend) -> Option<(Format, Vec<Level<'a>>)> {
    let is_code = |code: &str| {
        let is_letters = code.bytes().all(|byte| byte.is_ascii_uppercase());
        matches!(code, "" | "F")
            || (2..=4).contains(&code.len()) && code.starts_with(['D', 'S']) && is_letters
    };
    let rows = Row::all(text).filter(|row| row.fields().nth(1).is_some());
    let codes = rows.clone().flat_map(Row::fields);
    if codes.clone().filter(|&code| code == "F").count() < 4 || !codes.clone().all(is_code) {
        return None;
    }
    let draw = move || {
        let cells = |row: Row| {
            let glyphs = row.fields().map(|code| code.chars().next().unwrap_or(' '));
            (row.line, (1..).zip(glyphs).take(MAX_SIDE + 1).collect())
        };
        let rows: Vec<_> = rows.clone().take(MAX_SIDE + 1).map(cells).collect();
        Ok(Drawn::new(Cells::new(&rows)?, Some(Key::of(&GLYPHS))))
    };
    Some((Format::Donjon, vec![Level::new(None, draw)]))
}
