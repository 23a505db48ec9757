//! The help: one long page in sections, which a wide screen shows side by side.

mod sections;
mod tables;

use super::canvas::{Canvas, Hint};
use super::context::Context;
use super::input::Gesture;
use super::keys::Key;
use super::stack::{Next, Screen};
use super::style::{Ink, TextLine};
use super::widgets::Scroll;
use crate::rules::Rules;
use ratatui::layout::Constraint::*;
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::Tabs;
use sections::COLUMN;
pub use sections::stance_legend;
pub use tables::stance_table;

const GUTTER: u16 = 3;

pub struct Help {
    lines: Vec<TextLine>,
    /// Each section's name and first line.
    sections: Vec<(&'static str, usize)>,
    /// The section last jumped to, which the end of the page may not have brought to the top.
    chosen: Option<usize>,
    scroll: Scroll,
}

impl Help {
    pub fn of_game(rules: &Rules, context: &Context) -> Self {
        Self::new(sections::of_game(rules, context))
    }

    pub fn of_overlay() -> Self {
        Self::new(sections::of_overlay())
    }

    pub fn of_sandbox() -> Self {
        Self::new(sections::of_sandbox())
    }

    fn new(parts: Vec<(&'static str, Vec<TextLine>)>) -> Self {
        let mut lines = Vec::new();
        let mut sections = Vec::new();
        for (name, body) in parts {
            sections.push((name, lines.len()));
            let rule = "─".repeat(usize::from(COLUMN) - name.len() - 1);
            lines.push(TextLine::of(Ink::Strong, format!("{name} ")).and(Ink::Faint, rule));
            lines.extend(body.into_iter().chain([TextLine::default()]));
        }
        lines.pop();
        Self { lines, sections, chosen: None, scroll: Scroll::default() }
    }

    fn current(&self) -> usize {
        let reached = self.sections.iter().rposition(|section| section.1 <= self.scroll.offset());
        self.chosen.or(reached).unwrap_or(0)
    }
}

impl<S> Screen<S> for Help {
    fn handle(&mut self, gesture: Gesture, _: &mut S, _: &Context) -> Next<S> {
        let current = self.current();
        let count = self.sections.len();
        self.chosen = match gesture {
            Gesture::Key(Key::Esc | Key::Enter | Key::Char('q' | '?')) => return Next::Close,
            Gesture::Key(Key::Tab | Key::Right | Key::Char('l' | '6')) => {
                Some((current + 1) % count)
            }
            Gesture::Key(Key::BackTab | Key::Left | Key::Char('h' | '4')) => {
                Some((current + count - 1) % count)
            }
            Gesture::Entry(index) => Some(index % count),
            _ => None,
        };
        match self.chosen {
            Some(index) => self.scroll.to(self.sections[index].1),
            None => self.scroll.handle(gesture),
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, _: &S, _: &Context) {
        let screen = canvas.area();
        let rows = (usize::from(screen.height) - 4).min(self.lines.len());
        let columns = ((screen.width - 4 + GUTTER) / (COLUMN + GUTTER))
            .min(self.lines.len().div_ceil(rows) as u16);
        let first = self.scroll.fit(self.lines.len(), rows * usize::from(columns));
        let hints: Vec<Hint> = [(Key::Tab, "next section")]
            .into_iter()
            .chain(self.scroll.hints())
            .chain([(Key::Esc, "close")])
            .collect();
        let inside = canvas.popup("Help", (columns * (COLUMN + GUTTER) - GUTTER, rows + 1), &hints);
        let [bar, page] = inside.layout(&Layout::vertical([Length(1), Fill(1)]));
        let names: Vec<&str> = self.sections.iter().map(|section| section.0).collect();
        canvas.tabs(bar, &names, self.current(), Gesture::Entry);
        let places =
            Layout::horizontal(vec![Length(COLUMN); columns.into()]).spacing(GUTTER).split(page);
        places
            .iter()
            .zip(self.lines[first..].chunks(rows))
            .for_each(|(&place, lines)| canvas.lines(place, lines));
        self.scroll.draw_bar(canvas, page);
    }

    fn is_popup(&self) -> bool {
        true
    }
}

impl Canvas<'_> {
    /// A row of names with one picked out. Each can be clicked.
    pub fn tabs(
        &mut self,
        row: Rect,
        names: &[&str],
        current: usize,
        on_click: impl Fn(usize) -> Gesture,
    ) {
        let gap = if row.width >= 52 { "  " } else { " " };
        let tabs = Tabs::new(names.iter().copied()).select(current).divider("").padding("", gap);
        self.render(
            tabs.style(self.theme.style(Ink::Key)).highlight_style(self.theme.chosen()),
            row,
        );
        let mut x = row.x;
        for (index, name) in names.iter().enumerate() {
            self.on_click(
                Rect { x, width: name.len() as u16, height: 1, ..row }.intersection(row),
                on_click(index),
            );
            x += (name.len() + gap.len()) as u16;
        }
    }
}
