//! What everything is drawn on: a buffer for widgets, and a note of what a click on each part means.

use super::input::Gesture;
use super::keys::Key;
use super::style::{Ink, Paper, TextLine, Theme};
use super::viewport::Viewport;
use crate::mind::PersonId;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};
use unicode_width::UnicodeWidthStr;

pub type Hint<'a> = (Key, &'a str);

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Gesture(Gesture),
    Map(Viewport),
    Nothing,
}

#[derive(Default)]
pub struct Hotspots(Vec<(Rect, Target)>);

impl Hotspots {
    /// Whatever was drawn last is on top.
    pub fn at(&self, x: u16, y: u16) -> Option<Target> {
        let hit = self.0.iter().rfind(|(area, _)| area.contains(Position { x, y }));
        hit.map(|&(_, target)| target)
    }

    /// The places where a click picks someone.
    pub fn people(&self) -> impl Iterator<Item = (Rect, PersonId)> {
        self.0.iter().filter_map(|&(area, target)| match target {
            Target::Gesture(Gesture::Enemy(id)) => Some((area, id)),
            _ => None,
        })
    }
}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    hotspots: Hotspots,
    /// Where the real cursor goes, which screen readers follow.
    pub cursor: Option<Position>,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme) -> Self {
        let mut canvas = Self { buffer, theme, hotspots: Hotspots::default(), cursor: None };
        // The background is always painted, because not every terminal says what its own is.
        canvas.paper(canvas.area(), Paper::Base);
        canvas
    }

    pub fn finish(self) -> (Hotspots, Option<Position>) {
        self.theme.glyphs.restrict(self.buffer);
        (self.hotspots, self.cursor)
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn aim_clicks(&mut self, area: Rect, target: Target) {
        self.hotspots.0.push((area, target));
    }

    pub fn on_click(&mut self, area: Rect, gesture: Gesture) {
        self.aim_clicks(area, Target::Gesture(gesture));
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buffer);
    }

    /// Colours an area that nothing has been drawn on yet.
    pub fn paper(&mut self, area: Rect, paper: Paper) {
        self.buffer.set_style(area, self.theme.paper(paper));
    }

    /// Lays fresh paper over whatever is there.
    pub fn cover(&mut self, area: Rect, paper: Paper) {
        self.render(Clear, area);
        self.paper(area, paper);
    }

    /// Draws on the first row of the area.
    pub fn line(&mut self, area: Rect, line: &TextLine) {
        let mut rest = area.intersection(self.area());
        for (ink, text) in line.parts() {
            if rest.is_empty() {
                break;
            }
            self.render(self.theme.span(ink, text), rest);
            let used = text.width().min(rest.width.into()) as u16;
            rest = Rect { x: rest.x + used, width: rest.width - used, ..rest };
        }
    }

    pub fn lines(&mut self, area: Rect, lines: &[TextLine]) {
        area.rows().zip(lines).for_each(|(row, line)| self.line(row, line));
    }

    /// Draws an empty box over everything else, with its keys on the bottom line. Returns its inside.
    pub fn popup(&mut self, title: &str, inside: (u16, usize), hints: &[Hint]) -> Rect {
        let screen = self.area();
        let above_keys = Rect { height: screen.height - 1, ..screen };
        let height = u16::try_from(inside.1 + 2).unwrap_or(u16::MAX);
        let area =
            above_keys.centered(Constraint::Length(inside.0 + 4), Constraint::Length(height));
        // A wide character just to the left would swallow the border.
        if area.x > 0 {
            for y in area.top()..area.bottom() {
                let cell = &mut self.buffer[(area.x - 1, y)];
                if cell.symbol().width() > 1 {
                    cell.set_char(' ');
                }
            }
        }
        let title = TextLine::of(Ink::Dim, "─").and(Ink::Key, format!(" {title} "));
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.style(Ink::Dim))
            .padding(Padding::horizontal(1))
            .title(self.theme.line(&title));
        let inner = block.inner(area);
        self.cover(area, Paper::Raised);
        self.render(block, area);
        self.aim_clicks(screen, Target::Nothing);
        self.keys(hints);
        self.cursor = Some(inner.as_position());
        inner
    }

    /// Names the keys that work now, on the bottom line.
    pub fn keys(&mut self, hints: &[Hint]) {
        self.key_hints(Rect { y: self.area().bottom() - 1, height: 1, ..self.area() }, hints);
    }

    /// Each hint can be clicked. The last is never crowded out.
    pub fn key_hints(&mut self, area: Rect, hints: &[Hint]) {
        self.cover(area, Paper::Bar);
        let words = |(key, what): &Hint| {
            TextLine::of(Ink::Key, key.to_string()).and(Ink::Text, format!(" {what}"))
        };
        let last = hints.last().map_or(0, |hint| words(hint).width() + 2);
        let mut x = area.x + 1;
        for (index, hint) in hints.iter().enumerate() {
            let line = words(hint);
            let reserved = if index + 1 < hints.len() { last } else { 0 };
            if x + line.width() + reserved <= area.right() {
                let place = Rect { x, width: line.width(), ..area };
                self.line(place, &line);
                self.on_click(place, Gesture::Key(hint.0));
                x = place.right() + 2;
            }
        }
    }
}
