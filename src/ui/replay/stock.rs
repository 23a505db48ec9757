//! The looks, lines and cells of a web page. Each is written once and then named by its number, since
//! most of one turn is the same as the last.

use crate::ui::panel::Card;
use crate::ui::style::{Ink, TextLine, Theme};
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier, Style};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use std::hash::Hash;
use unicode_width::UnicodeWidthStr;

/// It is written as a list, in order of number.
struct Numbered<T>(FxHashMap<T, u32>);

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Eq + Hash> Numbered<T> {
    fn number(&mut self, item: T) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(item).or_insert(next)
    }
}

impl<T: Serialize> Serialize for Numbered<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut items = vec![None; self.0.len()];
        for (item, &number) in &self.0 {
            items[number as usize] = Some(item);
        }
        items.serialize(serializer)
    }
}

/// The colours of the text and of its ground, in hexadecimal or empty, and whether it is bold.
type Look = (String, String, bool);

#[derive(Default, Serialize)]
pub struct Stock {
    looks: Numbered<Look>,
    /// Each is some text, with its look.
    runs: Numbered<(u32, String)>,
    /// Each is runs.
    lines: Numbered<Vec<u32>>,
    /// Each is lines.
    blocks: Numbered<Vec<u32>>,
    /// Each is a glyph, with its look.
    cells: Numbered<(String, u32)>,
}

impl Stock {
    fn look(&mut self, style: Style) -> u32 {
        let hex = |colour: Option<Color>| match colour {
            Some(Color::Rgb(red, green, blue)) => format!("{red:02x}{green:02x}{blue:02x}"),
            _ => String::new(),
        };
        let is_bold = style.add_modifier.contains(Modifier::BOLD);
        self.looks.number((hex(style.fg), hex(style.bg), is_bold))
    }

    pub fn look_of(&mut self, theme: &Theme, ink: Ink) -> u32 {
        self.look(theme.style(ink))
    }

    pub fn line(&mut self, theme: &Theme, line: &TextLine) -> u32 {
        let runs = line.parts().map(|(ink, text)| (self.look_of(theme, ink), text.to_owned()));
        let runs = runs.collect();
        self.line_of_runs(runs)
    }

    fn line_of_runs(&mut self, runs: Vec<(u32, String)>) -> u32 {
        let runs = runs.into_iter().map(|run| self.runs.number(run)).collect();
        self.lines.number(runs)
    }

    pub fn block(&mut self, theme: &Theme, lines: &[TextLine]) -> u32 {
        let lines = lines.iter().map(|line| self.line(theme, line)).collect();
        self.blocks.number(lines)
    }

    pub fn card(&mut self, theme: &Theme, card: &Card, width: u16) -> u32 {
        let mut lines = vec![card.top_line(width)];
        lines.extend(card.lines.iter().map(|line| line.clone().indented(1)));
        self.block(theme, &lines)
    }

    /// What has been drawn as text, without the blank rows at its end.
    pub fn drawn_block(&mut self, buffer: &Buffer) -> u32 {
        let mut rows = Vec::from_iter(buffer.content.chunks(buffer.area.width.into()));
        while rows.pop_if(|row| row[1..].iter().all(|cell| cell.symbol() == " ")).is_some() {}
        let lines = rows.into_iter().map(|row| self.drawn_line(row)).collect();
        self.blocks.number(lines)
    }

    fn drawn_line(&mut self, row: &[Cell]) -> u32 {
        let mut runs: Vec<(u32, String)> = Vec::new();
        let mut column = 0;
        while let Some(cell) = row.get(column) {
            let look = self.look(cell.style());
            match runs.last_mut() {
                Some(last) if last.0 == look => last.1 += cell.symbol(),
                _ => runs.push((look, cell.symbol().to_owned())),
            }
            column += cell.symbol().width().max(1);
        }
        self.line_of_runs(runs)
    }

    /// Its colours are rounded, or the grain of the ground would make every cell another.
    pub fn cell(&mut self, cell: &Cell) -> u32 {
        let rounded = |colour: Color| match colour {
            Color::Rgb(red, green, blue) => Color::Rgb(red | 3, green | 3, blue | 3),
            other => other,
        };
        let front = if cell.symbol() == " " { Color::Reset } else { rounded(cell.fg) };
        let look = self.look(cell.style().fg(front).bg(rounded(cell.bg)));
        self.cells.number((cell.symbol().to_owned(), look))
    }
}
