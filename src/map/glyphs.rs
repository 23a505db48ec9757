//! Gives every cell a meaning: literally if the grid was drawn for this game, else by its dialect.

use super::dialect::Dialect;
use super::split::Cells;
use super::{Legend, Meaning, labels};
use crate::grid::{Grid, Layout, Pos, Tile};
use crate::text::Problem;
use std::collections::{BTreeMap, BTreeSet};

/// Stands where a label was. No file can hold it: decoding refuses text that does.
const UNDER_LABEL: char = '\0';

#[derive(Debug)]
pub struct Reading {
    pub meanings: Grid<Meaning>,
    pub labels: Vec<(Pos, String)>,
    /// The glyphs with labels lifted off, which are the keys into the legend.
    pub glyphs: Grid<char>,
}

pub fn read(
    cells: &Cells,
    legend: &Legend,
    moving_ai: bool,
    warnings: &mut Vec<Problem>,
) -> Reading {
    let mut glyphs = cells.glyphs.clone();
    let mut found = cells.labels.clone();
    let dialect = Dialect::of(&glyphs, legend);
    if !moving_ai {
        found.extend(labels::lift(&mut glyphs, UNDER_LABEL, dialect.frame, |c| legend.knows(c)));
    }
    let literal = is_literal(&glyphs, legend);
    let mut table: BTreeMap<char, Meaning> = BTreeMap::new();
    for (pos, glyph) in glyphs.iter() {
        table.entry(glyph).or_insert_with(|| {
            let (meaning, guessed) = match (legend.get(glyph), glyph) {
                (Some(figure), _) => (figure.is, false),
                (_, UNDER_LABEL) => (Meaning::Floor, false),
                (_, '@' | 'T' | 'O' | 'W') if moving_ai => (Meaning::Wall, false),
                (_, 'G' | 'S') if moving_ai => (Meaning::Floor, false),
                _ if literal => (Meaning::of_standard_glyph(glyph).unwrap_or_default(), false),
                _ => dialect.meaning(glyph),
            };
            if guessed {
                warnings.push(cells.problem(pos, guess_message(glyph, meaning)));
            }
            meaning
        });
    }
    let mut meanings = glyphs.map(|pos, glyph| match glyph {
        '+' if !literal && legend.get('+').is_none() && dialect.plus_is_corner(&glyphs, pos) => {
            Meaning::Wall
        }
        _ => table[&glyph],
    });
    if legend.get(' ').is_none() && !dialect.hash_corridors {
        let filled = fill_enclosed_spaces(&mut meanings, &glyphs);
        let other_floor =
            table.iter().any(|(&c, &meaning)| meaning == Meaning::Floor && c != UNDER_LABEL);
        let between_words = |pos: &Pos| glyphs.get(pos.offset(-1, 0)) == Some(UNDER_LABEL);
        if let Some(pos) =
            filled.into_iter().find(|pos| !between_words(pos)).filter(|_| other_floor)
        {
            warnings.push(cells.problem(pos, guess_message(' ', Meaning::Floor)));
        }
    }
    Reading { meanings, labels: found, glyphs }
}

fn is_literal(glyphs: &Grid<char>, legend: &Legend) -> bool {
    let distinct: BTreeSet<char> = glyphs.iter().map(|(_, glyph)| glyph).collect();
    let is_player =
        |glyph: char| legend.get(glyph).map_or(glyph == '@', |f| f.is == Meaning::Player);
    distinct.into_iter().all(|glyph| glyph == UNDER_LABEL || legend.knows(glyph))
        && glyphs.iter().filter(|&(_, glyph)| is_player(glyph)).count() == 1
}

fn guess_message(glyph: char, meaning: Meaning) -> String {
    let name: &str = meaning.into();
    let shown = match glyph {
        '"' | '\\' => format!("\\{glyph}"),
        _ if glyph.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&glyph) => {
            format!("\\u{:04X}", u32::from(glyph))
        }
        _ => glyph.to_string(),
    };
    format!(
        "\"{shown}\" is taken as {name}; to settle it, put \"{shown}\" = \"{name}\" under [legend]"
    )
}

/// Spaces are the void where they reach the outside, and floor where walls enclose them.
/// A doorway in an outer wall does not let the void in. Returns the cells that became floor.
fn fill_enclosed_spaces(meanings: &mut Grid<Meaning>, glyphs: &Grid<char>) -> Vec<Pos> {
    let as_floor = meanings.map(|pos, meaning| match meaning.tile() {
        Some(tile) if glyphs.get(pos) != Some(' ') => tile,
        _ => Tile::Floor,
    });
    let is_space = |pos: Pos| glyphs.get(pos) == Some(' ');
    let is_marked_floor = |pos: Pos| !is_space(pos) && as_floor.is_walkable(pos);
    let dotted = glyphs.iter().any(|(_, glyph)| glyph == '.');
    let (mut filled, mut outside) = (Vec::new(), glyphs.map(|_, _| false));
    for area in glyphs.components(|pos, _| is_space(pos) && !Layout::is_gap(&as_floor, pos)) {
        let sides = || area.iter().flat_map(|pos| pos.sides());
        let is_occupied = !dotted
            && sides()
                .any(|p| meanings.get(p).is_some_and(|m| m.is_figure() || m == Meaning::Player));
        // Where floor is dotted, a sealed pocket of spaces is rock between the rooms.
        let is_pocket = dotted && !sides().any(is_marked_floor);
        if is_pocket || !is_occupied && area.iter().any(|&pos| glyphs.is_edge(pos)) {
            area.iter().for_each(|&pos| outside.set(pos, true));
        } else {
            filled.extend(area);
        }
    }
    let leads_in = |p: Pos| as_floor.is_walkable(p) && outside.get(p) == Some(false);
    let is_opening = |pos: Pos| is_space(pos) && Layout::is_gap(&as_floor, pos);
    for gap in glyphs.components(|pos, _| is_opening(pos)) {
        // Where floor is dotted, spaces at the edge are only a short row.
        let is_padding = dotted && gap.iter().any(|&pos| glyphs.is_edge(pos));
        let mut beside = gap.iter().flat_map(|pos| pos.sides());
        if !is_padding && beside.any(|pos| leads_in(pos) && !is_opening(pos)) {
            filled.extend(gap);
        }
    }
    // With nothing enclosed and no other floor, the spaces are all there is to walk on.
    if filled.is_empty() && !glyphs.bounds().cells().any(is_marked_floor) {
        filled.extend(glyphs.bounds().cells().filter(|&pos| is_space(pos)));
    }
    filled.iter().for_each(|&pos| meanings.set(pos, Meaning::Floor));
    filled
}
