//! NetHack's special levels: .des up to 3.6, and .lua from 3.7. Both draw with the same glyphs, and
//! then place terrain, doors, stairs and monsters by their coordinates.

mod arguments;
mod des;
mod lua;
mod statements;
mod tokens;

use super::blocks::map_blocks;
use crate::map::cells::{Cells, Row};
use crate::map::level::{Drawn, Key, Level};
use crate::map::{Format, Legend, MAX_SIDE};
use crate::text::Problem;
use statements::{GLYPHS, Placements};
use std::rc::Rc;
use tokens::{Token, Tokens};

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
        let map = map.to_vec();
        let statements: Vec<Row> =
            after.iter().copied().take_while(|row| title(row).is_none()).collect();
        Level::new(name, move || draw(&map, |placements| des::follow(&statements, placements)))
    });
    Some((Format::NethackDes, levels.collect()))
}

pub fn read_lua<'a>(text: &'a str, _: &Legend) -> Option<(Format, Vec<Level<'a>>)> {
    if !["des.map(", "des.level_init(", "des.room("].iter().any(|mark| text.contains(mark)) {
        return None;
    }
    let script = Rc::new(Tokens::of(text, 1));
    let starts = lua::maps(&script.tokens);
    let ends = starts.iter().copied().skip(1).chain([script.tokens.len()]);
    let level = |(&start, end): (&usize, usize)| {
        let Token::LongText(drawing) = script.tokens[start] else { return None };
        let lines_before = script.lines[start] - 1;
        let rows = Row::all(drawing).map(|row| Row { line: row.line + lines_before, ..row });
        let mut map: Vec<Row> = rows.collect();
        // The lines of the brackets are rows only if something is drawn on them.
        if map.first().is_some_and(|row| row.width() == 0) {
            map.remove(0);
        }
        map.pop_if(|row| row.width() == 0);
        let script = script.clone();
        let follow =
            move |placements: &mut Placements| lua::follow(&script, start..end, placements);
        Some(Level::new(None, move || draw(&map, &follow)))
    };
    Some((Format::NethackLua, starts.iter().zip(ends).filter_map(level).collect()))
}

fn draw(map: &[Row], follow: impl Fn(&mut Placements)) -> Result<Drawn, Problem> {
    // Digits only number the rows.
    let glyphs = |row: &Row| {
        let all = (row.skipped + 1..).zip(row.text.trim_end().chars());
        (row.line, all.filter(|cell| !cell.1.is_ascii_digit()).take(MAX_SIDE + 1).collect())
    };
    let cells = Cells::new(&map.iter().take(MAX_SIDE + 1).map(glyphs).collect::<Vec<_>>())?;
    let mut placements = Placements::on(cells.glyphs.bounds());
    follow(&mut placements);
    Ok(Drawn {
        placed: placements.in_order(),
        warnings: Vec::from_iter(placements.warning()),
        ..Drawn::new(cells, Some(Key::of(&GLYPHS)))
    })
}
