//! Dungeon Crawl Stone Soup's .des, as its docs/develop/levels/syntax.txt defines it.

mod header;
mod names;
mod odds;
mod outcome;

use super::blocks::map_blocks;
use crate::map::cells::{Cells, Row};
use crate::map::level::{Drawn, Key, Level};
use crate::map::{Format, Legend, Meaning};
use crate::text::Problem;
use header::Header;
use std::collections::BTreeMap;

/// Each share of a swap looks at every cell. These are far beyond any of Crawl's own vaults.
const MOST_SHARES: usize = 2_000;
const MOST_CELLS_SWAPPED: usize = 20_000_000;

pub fn read<'a>(text: &'a str, _: &Legend) -> Option<(Format, Vec<Level<'a>>)> {
    let rows: Vec<Row> = Row::all(text).collect();
    let is_name = |row: &Row| row.after("NAME:").is_some();
    let level = |[before, map, after]: [&[Row<'a>]; 3]| {
        let start = before.iter().rposition(is_name);
        let name = start.and_then(|start| before[start].after("NAME:")).map(|row| row.text);
        let mut header = before[start.unwrap_or(0)..].to_vec();
        if name.is_some() {
            header.extend(after.iter().take_while(|row| !is_name(row)));
        }
        let map: Vec<Row> = map.iter().map(|row| row.trim_end()).collect();
        Level::new(name, move || draw(&map, &Header::of(&header)))
    };
    let levels: Vec<Level> = map_blocks(&rows).into_iter().map(level).collect();
    let has = |mark: &str| rows.iter().any(|row| row.text.starts_with(mark));
    (!levels.is_empty() || has("NAME:") && (has("TAGS:") || has("DEPTH:")))
        .then_some((Format::Crawl, levels))
}

fn draw(map: &[Row], header: &Header) -> Result<Drawn, Problem> {
    let cells = Cells::of_rows(map)?.trimmed()?;
    let shares: usize = header.swaps.iter().map(|swap| swap.shares.len()).sum();
    if shares > MOST_SHARES.min(MOST_CELLS_SWAPPED / cells.glyphs.bounds().area()) {
        return Err(Problem::at(
            map[0].line,
            1,
            "this vault has too many substitutions for its size",
        ));
    }
    let outcomes = outcome::of(&cells.glyphs, header);
    let each_cell = || cells.glyphs.iter().zip(outcomes.iter().map(|cell| cell.1));

    // A glyph means what most of its cells become, and the other cells are placed one by one.
    let mut counts: BTreeMap<char, Vec<(outcome::Outcome, usize)>> = BTreeMap::new();
    for ((_, glyph), outcome) in each_cell() {
        let counts = counts.entry(glyph).or_default();
        match counts.iter_mut().find(|entry| entry.0 == outcome) {
            Some(entry) => entry.1 += 1,
            None => counts.push((outcome, 1)),
        }
    }
    let commonest = |(glyph, counts): (char, Vec<(outcome::Outcome, usize)>)| {
        Some((glyph, counts.into_iter().max_by_key(|entry| entry.1)?.0))
    };
    let key = Key(counts.into_iter().filter_map(commonest).collect());
    let mut placed = Vec::new();
    for ((pos, glyph), (meaning, _)) in each_cell() {
        if key.get(glyph).is_some_and(|usual| usual.0 != meaning) {
            placed.extend([(pos, Meaning::Floor), (pos, meaning)]);
        }
    }
    let unfilled = |line: usize| {
        let message = "a subvault is not filled in, so its glyphs are read as they are drawn";
        Problem::at(line, 1, message)
    };
    let warnings = Vec::from_iter(header.subvault.map(unfilled));
    Ok(Drawn { placed, warnings, ..Drawn::new(cells, Some(key)) })
}
