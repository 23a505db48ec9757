//! Drawing: the canvas that everything goes through, and the parts that several screens share.

pub mod log;
pub mod map;
pub mod panel;

use super::keys::Key;
use super::theme::{Ink, Theme};
use crate::grid::Pos;
use crate::mind::EnemyId;
use crate::text;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// What a click on part of the screen means.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    Key(Key),
    Enemy(EnemyId),
    /// The map, given by the cell that the screen's top left would show.
    Map(Pos),
    Nothing,
}

#[derive(Default)]
pub struct Hotspots(Vec<(Rect, Target)>);

impl Hotspots {
    /// Whatever was drawn last is on top.
    pub fn at(&self, x: u16, y: u16) -> Option<Target> {
        self.0
            .iter()
            .rev()
            .find(|(area, _)| area.contains(Position { x, y }))
            .map(|&(_, target)| target)
    }
}

/// A line of text in several inks.
#[derive(Clone, Debug, Default)]
pub struct TextLine(pub Vec<(Ink, String)>);

impl TextLine {
    pub fn of(ink: impl Into<Ink>, text: impl Into<String>) -> Self {
        Self::default().and(ink, text)
    }

    pub fn and(mut self, ink: impl Into<Ink>, text: impl Into<String>) -> Self {
        self.0.push((ink.into(), text.into()));
        self
    }

    pub fn wrapped(ink: Ink, text: &str, width: u16) -> Vec<Self> {
        textwrap::wrap(text, usize::from(width.max(1)))
            .into_iter()
            .map(|part| Self::of(ink, part))
            .collect()
    }
}

/// Text cut or padded to a width in cells, which `format!` cannot do for wide characters.
pub fn fitted(text: &str, width: usize) -> String {
    let mut used = 0;
    let fits = |c: &char| {
        let more = c.width().unwrap_or(1);
        let fits = used + more <= width;
        used += if fits { more } else { 0 };
        fits
    };
    let kept: String = text.chars().take_while(fits).collect();
    kept + &" ".repeat(width - used)
}

/// The parts of the screen during play and replay.
pub struct Areas {
    pub header: Rect,
    pub map: Rect,
    pub log: Rect,
    pub panel: Rect,
    pub status: Rect,
    pub keys: Rect,
}

impl Areas {
    pub fn of(screen: Rect) -> Self {
        let panel_width = if screen.width >= 120 { panel::WIDE } else { panel::NARROW };
        let (left, log_height) = (screen.width - panel_width - 1, (screen.height / 4).min(12));
        let body = screen.height - 2;
        Self {
            header: Rect::new(0, 0, left, 1),
            map: Rect::new(0, 1, left, body - 1 - log_height),
            log: Rect::new(0, body - log_height, left, log_height),
            panel: Rect::new(left + 1, 0, panel_width, body),
            status: Rect::new(0, body, screen.width, 1),
            keys: Rect::new(0, body + 1, screen.width, 1),
        }
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    hotspots: Hotspots,
    /// Where the real cursor goes, which screen readers follow.
    pub cursor: Option<Position>,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme) -> Self {
        let blank = theme.style(Ink::Text);
        let (front, back) = (blank.fg.unwrap_or_default(), blank.bg.unwrap_or_default());
        buffer.content.iter_mut().for_each(|cell| (cell.fg, cell.bg) = (front, back));
        Self { buffer, theme, hotspots: Hotspots::default(), cursor: None }
    }

    pub fn finish(self) -> (Hotspots, Option<Position>) {
        (self.hotspots, self.cursor)
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn on_click(&mut self, area: Rect, target: Target) {
        self.hotspots.0.push((area, target));
    }

    pub fn glyph(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        let glyph = if self.theme.ascii { in_ascii(glyph) } else { glyph };
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(glyph).set_style(style);
        }
    }

    pub fn restyle(&mut self, area: Rect, modifier: Modifier) {
        self.buffer.set_style(area, Style::new().add_modifier(modifier));
    }

    /// All text comes through here, so this is where it is made harmless. Returns where it ended.
    pub fn text(&mut self, x: u16, y: u16, right: u16, ink: Ink, words: &str) -> u16 {
        let (style, right) = (self.theme.style(ink), right.min(self.area().right()));
        if x >= right || y >= self.area().bottom() {
            return x;
        }
        if words.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            words.chars().zip(x..right).for_each(|(glyph, x)| self.glyph(x, y, glyph, style));
            return right.min(x.saturating_add(words.len().min(u16::MAX.into()) as u16));
        }
        let mut safe = text::plain(words);
        if self.theme.ascii {
            safe = safe
                .chars()
                .flat_map(|c| std::iter::repeat_n(in_ascii(c), c.width().unwrap_or(1)))
                .collect();
        }
        self.buffer.set_stringn(x, y, safe, usize::from(right - x), style).0
    }

    /// Draws on row `row` of the area, if it has one.
    pub fn line(&mut self, area: Rect, row: u16, line: &TextLine) {
        if row < area.height {
            line.0.iter().fold(area.x, |x, (ink, words)| {
                self.text(x, area.y + row, area.right(), *ink, words)
            });
        }
    }

    pub fn lines(&mut self, area: Rect, lines: &[TextLine]) {
        lines.iter().zip(0..area.height).for_each(|(line, row)| self.line(area, row, line));
    }

    pub fn paragraph(&mut self, area: Rect, ink: Ink, words: &str) {
        self.lines(area, &TextLine::wrapped(ink, words, area.width));
    }

    pub fn fill(&mut self, area: Rect, glyph: char, ink: Ink) {
        let style = self.theme.style(ink);
        area.positions().for_each(|at| self.glyph(at.x, at.y, glyph, style));
    }

    /// The line to the left of a side panel.
    pub fn divider(&mut self, panel: Rect) {
        self.fill(Rect { x: panel.x - 1, width: 1, ..panel }, '│', Ink::Dim);
    }

    /// Names keys that work now, each of which can be clicked. The last is never crowded out.
    pub fn key_hints(&mut self, area: Rect, hints: &[(Key, &str)]) {
        self.fill(area, ' ', Ink::Text);
        let width = |(key, what): &(Key, &str)| (key.to_string().width() + what.width() + 3) as u16;
        let mut x = area.x + 1;
        for (index, hint) in hints.iter().enumerate() {
            let reserved = hints.last().filter(|_| index + 1 < hints.len()).map_or(0, width);
            if x + width(hint) + reserved > area.right() + 2 {
                continue;
            }
            let after_key = self.text(x, area.y, area.right(), Ink::Key, &hint.0.to_string());
            let end = self.text(after_key + 1, area.y, area.right(), Ink::Text, hint.1);
            self.on_click(Rect::new(x, area.y, end - x, 1), Target::Key(hint.0));
            x = end + 2;
        }
    }
}

fn in_ascii(glyph: char) -> char {
    match glyph {
        '│' => '|',
        '─' => '-',
        '┌' | '┐' | '└' | '┘' => '+',
        '█' => '#',
        '▁'..='▇' => ['_', '.', ',', '-', '~', '=', '*'][glyph as usize - '▁' as usize],
        '░' => ':',
        '·' => '.',
        _ if glyph.is_ascii() => glyph,
        _ => '?',
    }
}
