//! A page of text in a box, and the scrolling that any long view needs.

use crate::ui::canvas::{Canvas, Hint};
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::stack::{Next, Screen};
use crate::ui::style::{Ink, TextLine};
use ratatui::layout::Rect;
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget};
use std::cell::Cell;

const WIDEST: u16 = 100;

/// How far a view is scrolled. Drawing holds it within the view, since only drawing knows what fits.
#[derive(Default)]
pub struct Scroll {
    offset: Cell<usize>,
    last: Cell<usize>,
    rows: Cell<usize>,
}

impl Scroll {
    pub fn offset(&self) -> usize {
        self.offset.get()
    }

    pub fn to(&self, row: usize) {
        self.offset.set(row);
    }

    pub fn handle(&self, gesture: Gesture) {
        let page = self.rows.get().saturating_sub(1).max(1) as isize;
        let by = match gesture {
            Gesture::Key(Key::Down | Key::Char('j' | '2')) => 1,
            Gesture::Key(Key::Up | Key::Char('k' | '8')) => -1,
            Gesture::Key(Key::PageDown | Key::Char(' ')) => page,
            Gesture::Key(Key::PageUp) => -page,
            Gesture::Key(Key::End) => isize::MAX,
            Gesture::Key(Key::Home) => isize::MIN,
            Gesture::Scroll(lines) => 3 * lines as isize,
            _ => 0,
        };
        self.to(self.offset().saturating_add_signed(by));
    }

    /// Returns the first of `count` rows to show, where there is room for `rows`.
    pub fn fit(&self, count: usize, rows: usize) -> usize {
        self.rows.set(rows);
        self.last.set(count.saturating_sub(rows));
        self.to(self.offset().min(self.last.get()));
        self.offset()
    }

    pub fn hints(&self) -> impl Iterator<Item = Hint<'static>> {
        let below = (self.offset() < self.last.get()).then_some((Key::PageDown, "more"));
        below.into_iter().chain((self.offset() > 0).then_some((Key::PageUp, "back")))
    }

    /// Draws in the column just past the area, if anything is out of view.
    pub fn draw_bar(&self, canvas: &mut Canvas, area: Rect) {
        let column = Rect { x: area.right(), width: 1, ..area }.intersection(canvas.area());
        if self.last.get() > 0 && !column.is_empty() {
            let state = ScrollbarState::new(self.last.get() + 1).position(self.offset());
            let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
                .begin_symbol(None)
                .end_symbol(None)
                .track_symbol(None)
                .thumb_style(canvas.theme.style(Ink::Faint));
            bar.render(column, canvas.buffer, &mut state.viewport_content_length(self.rows.get()));
        }
    }
}

pub struct Page {
    title: String,
    paragraphs: Vec<TextLine>,
    /// How far the later rows of a paragraph are indented.
    indent: u16,
    scroll: Scroll,
}

impl Page {
    pub fn new(title: impl Into<String>, paragraphs: Vec<TextLine>, indent: u16) -> Self {
        Self { title: title.into(), paragraphs, indent, scroll: Scroll::default() }
    }

    pub fn of_text(title: impl Into<String>, paragraphs: &[impl AsRef<str>]) -> Self {
        let lines = paragraphs.iter().map(|words| TextLine::of(Ink::Text, words.as_ref()));
        Self::new(title, lines.collect(), 0)
    }

    pub fn scrolled_to_end(self) -> Self {
        self.scroll.to(usize::MAX);
        self
    }
}

impl<S> Screen<S> for Page {
    fn handle(&mut self, gesture: Gesture, _: &mut S, _: &Context) -> Next<S> {
        self.scroll.handle(gesture);
        match gesture {
            Gesture::Key(Key::Esc | Key::Enter | Key::Char('q' | '?')) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &S, _: &Context) {
        let longest = self.paragraphs.iter().map(TextLine::width).max().unwrap_or(0);
        let width = longest.clamp(40, WIDEST).min(canvas.area().width - 4);
        let wrapped = self.paragraphs.iter().flat_map(|words| words.wrap_under(self.indent, width));
        let lines: Vec<TextLine> = wrapped.collect();
        let first = self.scroll.fit(lines.len(), usize::from(canvas.area().height) - 3);
        let hints: Vec<Hint> = self.scroll.hints().chain([(Key::Esc, "close")]).collect();
        let inside = canvas.popup(&self.title, (width, lines.len()), &hints);
        canvas.lines(inside, &lines[first..]);
        self.scroll.draw_bar(canvas, inside);
    }

    fn is_popup(&self) -> bool {
        true
    }
}
