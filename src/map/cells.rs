//! A drawing as one glyph a cell, with the place in its file that each came from.

use crate::grid::{Grid, Pos, Rect};
use crate::text::Problem;

pub const MAX_SIDE: usize = 1024;

/// Numbers of more than one digit, as tile editors export, each get a private character.
const NUMBER_ZERO: i32 = 0xe100;
const NUMBERS: std::ops::RangeInclusive<i32> = -99..=6000;

/// -1, which Tiled exports for a cell with no tile.
pub const NO_TILE: char = '\u{e0ff}';

/// A line of a file, or the part of it that is drawing.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub line: usize,
    /// Characters of the line before `text`.
    pub skipped: usize,
    pub text: &'a str,
}

impl<'a> Row<'a> {
    pub fn all(text: &'a str) -> impl Iterator<Item = Self> + Clone {
        text.lines().zip(1..).map(|(text, line)| Self { line, skipped: 0, text })
    }

    /// The part from a byte on.
    pub fn from(self, start: usize) -> Self {
        let (before, text) = self.text.split_at(start);
        Self { skipped: self.skipped + before.chars().count(), text, ..self }
    }

    pub fn after(self, prefix: &str) -> Option<Self> {
        let indent = self.text.len() - self.text.trim_start().len();
        self.text[indent..].starts_with(prefix).then(|| self.from(indent + prefix.len()))
    }

    pub fn trim_end(self) -> Self {
        Self { text: self.text.trim_end(), ..self }
    }

    /// As a spreadsheet saves them, whatever it sets them apart with.
    pub fn fields(self) -> impl Iterator<Item = &'a str> + Clone {
        self.text.split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"']))
    }

    pub fn width(self) -> usize {
        self.text.trim_end().chars().count()
    }
}

#[derive(Clone, Debug)]
pub struct Cells {
    pub glyphs: Grid<char>,
    /// Words that had a spreadsheet cell to themselves.
    pub labels: Vec<(Pos, String)>,
    lines: Vec<usize>,
    columns: Grid<u16>,
}

pub fn too_large(line: usize, column: usize) -> Problem {
    Problem::at(
        line,
        column,
        format!("the grid is larger than the limit of {MAX_SIDE}x{MAX_SIDE} cells"),
    )
}

pub fn glyph_of_number(number: i32) -> Option<char> {
    match number {
        0..=9 => char::from_digit(number as u32, 10),
        _ => char::from_u32(
            (NUMBER_ZERO + Some(number).filter(|number| NUMBERS.contains(number))?) as u32,
        ),
    }
}

pub fn number_of_glyph(glyph: char) -> Option<i32> {
    match glyph.to_digit(10) {
        Some(digit) => Some(digit as i32),
        None => Some(glyph as i32 - NUMBER_ZERO).filter(|number| NUMBERS.contains(number)),
    }
}

/// A glyph as its file spells it.
pub fn spelling(glyph: char) -> String {
    number_of_glyph(glyph).map_or(glyph.to_string(), |number| number.to_string())
}

/// The other way: one character, or a number.
pub fn glyph_spelled(text: &str) -> Option<char> {
    text.parse().ok().or_else(|| glyph_of_number(text.parse().ok()?))
}

impl Cells {
    /// Each row is its line, and its glyphs with their columns. Short rows are padded with spaces.
    pub fn new(rows: &[(usize, Vec<(usize, char)>)]) -> Result<Self, Problem> {
        let overlong = rows.iter().find_map(|(line, row)| Some((*line, row.get(MAX_SIDE)?.0)));
        if let Some((line, column)) = overlong.or(rows.get(MAX_SIDE).map(|row| (row.0, 1))) {
            return Err(too_large(line, column));
        }
        if rows.iter().all(|(_, row)| row.is_empty()) {
            return Err(Problem::at(
                rows.first().map_or(1, |row| row.0),
                1,
                "every cell of the grid is empty",
            ));
        }
        let width = rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0) as i32;
        let height = rows.len() as i32;
        let mut glyphs = Grid::filled(width, height, ' ');
        let mut columns = Grid::filled(width, height, 1);
        for ((_, row), y) in rows.iter().zip(0..) {
            for (&(column, glyph), x) in row.iter().zip(0..) {
                glyphs.set(Pos::new(x, y), glyph);
                columns.set(Pos::new(x, y), column.min(u16::MAX.into()) as u16);
            }
        }
        Ok(Self {
            glyphs,
            labels: Vec::new(),
            lines: rows.iter().map(|row| row.0).collect(),
            columns,
        })
    }

    /// A character a cell, exactly as written.
    pub fn of_rows(rows: &[Row]) -> Result<Self, Problem> {
        let cells = |row: &Row| {
            (row.line, (row.skipped + 1..).zip(row.text.chars()).take(MAX_SIDE + 1).collect())
        };
        Self::new(&rows.iter().take(MAX_SIDE + 1).map(cells).collect::<Vec<_>>())
    }

    /// For a file that has no lines: its rows count as them.
    pub fn of_grid(glyphs: Grid<char>) -> Self {
        let lines = (1..=glyphs.height() as usize).collect();
        let columns = glyphs.map(|pos, _| pos.x as u16 + 1);
        Self { glyphs, labels: Vec::new(), lines, columns }
    }

    /// Without the blank rows and columns around it, which are indentation or a sheet's padding.
    pub fn trimmed(self) -> Result<Self, Problem> {
        match Rect::enclosing(self.glyphs.iter().filter(|cell| cell.1 != ' ').map(|cell| cell.0)) {
            drawn if drawn.area() > 0 => Ok(self.cropped(drawn)),
            _ => Err(self.problem(Pos::new(0, 0), "every cell of the grid is empty")),
        }
    }

    pub fn cropped(self, to: Rect) -> Self {
        let Pos { x, y } = to.corner;
        let kept = self.labels.into_iter().filter(|label| to.contains(label.0));
        let shape = Grid::filled(to.width, to.height, 0u8);
        Self {
            glyphs: shape.map(|pos, _| self.glyphs.get(pos.offset(x, y)).unwrap_or(' ')),
            columns: shape.map(|pos, _| self.columns.get(pos.offset(x, y)).unwrap_or(1)),
            labels: kept.map(|(pos, label)| (pos.offset(-x, -y), label)).collect(),
            lines: self.lines[y as usize..][..to.height as usize].to_vec(),
        }
    }

    /// The line of the file that a cell is on, and its character there, both from 0.
    pub fn place_in_file(&self, pos: Pos) -> (usize, usize) {
        let column = self.columns.get(pos).map_or(0, usize::from);
        (self.lines[pos.y as usize] - 1, column.saturating_sub(1))
    }

    pub fn problem(&self, pos: Pos, message: impl AsRef<str>) -> Problem {
        Problem::at(
            self.lines[pos.y as usize],
            self.columns.get(pos).map_or(1, usize::from),
            message,
        )
    }
}
