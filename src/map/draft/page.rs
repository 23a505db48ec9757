//! A draft's text, taken apart for one edit: the lines that hold the grid, and the tables after them.

use super::survey::Survey;
use super::tables::Tables;
use crate::grid::Pos;
use crate::map::glyphs::UNDER_LABEL;
use crate::map::{Meaning, settings};
use serde_json::{Value, json};

pub struct Page<'a> {
    survey: &'a Survey,
    /// All that comes before the tables.
    lines: Vec<Vec<char>>,
    /// Where a room's name was written until this edit.
    erased: Vec<Pos>,
    pub tables: Tables,
    has_had_tables: bool,
    /// The end of a Markdown fence, and whatever follows it.
    tail: &'a str,
}

impl<'a> Page<'a> {
    pub fn of(text: &'a str, survey: &'a Survey) -> Option<Self> {
        let place = settings::place_of_tables(text);
        Some(Self {
            survey,
            lines: text[..place.start].split('\n').map(|line| line.chars().collect()).collect(),
            erased: Vec::new(),
            has_had_tables: !place.is_empty(),
            tail: &text[place.end..],
            tables: Tables::parse(&text[place])?,
        })
    }

    pub fn text(&self) -> String {
        let lines = Vec::from_iter(self.lines.iter().map(String::from_iter));
        let mut text = lines.join("\n");
        let tables = self.tables.text();
        if !self.has_had_tables && !tables.is_empty() {
            let line_ends = text.len() - text.trim_end_matches('\n').len();
            text += &"\n".repeat(2usize.saturating_sub(line_ends));
        }
        text + &tables + self.tail
    }

    fn rows(&self) -> impl Iterator<Item = &[char]> {
        self.survey.lines.iter().filter_map(|&line| self.lines.get(line)).map(Vec::as_slice)
    }

    /// Whether a glyph is on the grid, and not only as a letter of a room's name.
    pub fn draws(&self, glyph: char) -> bool {
        self.rows().zip(0..).any(|(row, y)| {
            let mut cells = row.iter().skip(self.survey.indent).zip(0..);
            cells.any(|(&cell, x)| cell == glyph && !self.has_label_at(Pos::new(x, y)))
        })
    }

    /// Whether a glyph is taken, here or by another map of the same file.
    pub fn has(&self, glyph: char) -> bool {
        let has_other_maps = self.survey.map.blueprint.origin.level.1 > 1;
        self.draws(glyph) || has_other_maps && self.lines.iter().any(|line| line.contains(&glyph))
    }

    /// A room's name that is in the way, or that a letter would run into, moves to `[labels]`.
    pub fn put(&mut self, pos: Pos, glyph: char) {
        let reach = i32::from(glyph.is_alphabetic());
        for near in (-reach..=reach).map(|dx| pos.offset(dx, 0)) {
            for (at, name) in self.erase_written_labels(near) {
                let place = if at == pos { at.offset(-1, 0) } else { at };
                self.tables.set(&["labels"], &key_of(place), &json!(name));
            }
        }
        self.write(pos, glyph);
    }

    fn write(&mut self, pos: Pos, glyph: char) {
        let line = &mut self.lines[self.survey.lines[pos.y as usize]];
        let column = self.survey.indent + pos.x as usize;
        line.resize(line.len().max(column + 1), ' ');
        line[column] = glyph;
    }

    /// Whether it is written on the grid or listed in `[labels]`.
    pub fn erase_label(&mut self, at: Pos) {
        self.erase_written_labels(at);
        self.tables.set(&["labels"], &key_of(at), &Value::Null);
    }

    fn has_label_at(&self, pos: Pos) -> bool {
        self.survey.glyphs.get(pos) == Some(UNDER_LABEL) && !self.erased.contains(&pos)
    }

    /// Those that are written across a cell. Returns them.
    fn erase_written_labels(&mut self, pos: Pos) -> Vec<(Pos, String)> {
        if !self.has_label_at(pos) {
            return Vec::new();
        }
        // The words of one name have a blank between them.
        let is_part = |cell: &Pos| {
            self.has_label_at(*cell)
                || self.survey.glyphs.get(*cell) == Some(' ')
                    && [-1, 1].iter().all(|&dx| self.has_label_at(cell.offset(dx, 0)))
        };
        let run = |step: i32| (1..).map(move |nth| pos.offset(nth * step, 0)).take_while(is_part);
        let cells = Vec::from_iter(run(-1).chain([pos]).chain(run(1)));
        let floor = self.survey.commonest_glyph_for(Meaning::Floor).unwrap_or('.');
        cells.iter().for_each(|&cell| self.write(cell, floor));
        self.erased.extend(&cells);
        self.survey.labels.iter().filter(|(at, _)| cells.contains(at)).cloned().collect()
    }

    /// Whatever is written beside the grid moves with its edge.
    pub fn resize(&mut self, width: usize, height: usize, fill: char) {
        let Survey { lines, indent, glyphs, .. } = self.survey;
        let old_end = indent + glyphs.width() as usize;
        let new_end = indent + width;
        if new_end != old_end {
            for &number in lines {
                let line = &mut self.lines[number];
                line.resize(line.len().max(old_end), ' ');
                let added = vec![fill; new_end.saturating_sub(old_end)];
                line.splice(old_end.min(new_end)..old_end, added);
            }
        }
        let after_the_last = lines[lines.len() - 1] + 1;
        let first_cut = lines.get(height).copied().unwrap_or(after_the_last);
        let row = [vec![' '; *indent], vec![fill; width]].concat();
        self.lines.splice(first_cut..after_the_last, vec![row; height.saturating_sub(lines.len())]);
    }
}

fn key_of(pos: Pos) -> String {
    format!("{},{}", pos.x, pos.y)
}
