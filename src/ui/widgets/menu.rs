//! A list to choose from, and the same in a box under a question.

use crate::ui::canvas::{Canvas, Hint};
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::stack::{Next, Screen};
use crate::ui::style::{Ink, TextLine};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::widgets::{List, ListState, StatefulWidget};

const WIDTH: u16 = 64;
/// The key for whatever cannot be undone. Nobody moves with it, and Caps Lock cannot make it.
pub const CONFIRM: char = '!';
/// The keys for a list that has none of its own: no digit, and no letter that moves.
const SPARE_KEYS: &str = "acdefgimoprstvwxz";

type Deed<S> = Box<dyn Fn(&mut S, &Context) -> Next<S>>;

struct Entry<S> {
    key: Option<char>,
    label: String,
    deed: Deed<S>,
}

pub struct Choices<S> {
    entries: Vec<Entry<S>>,
    pub cursor: usize,
}

impl<S> Default for Choices<S> {
    fn default() -> Self {
        Self { entries: Vec::new(), cursor: 0 }
    }
}

impl<S> Choices<S> {
    pub const HINTS: [Hint<'static>; 3] =
        [(Key::Enter, "choose"), (Key::Arrows, "move"), (Key::Esc, "back")];

    /// With no key of its own, an entry gets the next spare one.
    pub fn add(
        &mut self,
        key: Option<char>,
        label: impl Into<String>,
        deed: impl Fn(&mut S, &Context) -> Next<S> + 'static,
    ) {
        let key = key.or(SPARE_KEYS.chars().nth(self.entries.len()));
        self.entries.push(Entry { key, label: label.into(), deed: Box::new(deed) });
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn handle(&mut self, gesture: Gesture, shared: &mut S, context: &Context) -> Next<S> {
        let has_key =
            |entry: &Entry<S>| entry.key.map(|key| Gesture::Key(Key::Char(key))) == Some(gesture);
        let count = self.count().max(1);
        let chosen = match (self.entries.iter().position(has_key), gesture) {
            (Some(index), _) | (_, Gesture::Entry(index)) => index,
            (_, Gesture::Key(Key::Enter)) => self.cursor,
            (_, Gesture::Key(Key::Esc)) => return Next::Close,
            (
                _,
                Gesture::Key(Key::Down | Key::Tab | Key::Char('j' | '2')) | Gesture::Scroll(1..),
            ) => {
                self.cursor = (self.cursor + 1) % count;
                return Next::Stay;
            }
            (
                _,
                Gesture::Key(Key::Up | Key::BackTab | Key::Char('k' | '8')) | Gesture::Scroll(_),
            ) => {
                self.cursor = (self.cursor + count - 1) % count;
                return Next::Stay;
            }
            _ => return Next::Stay,
        };
        self.entries.get(chosen).map_or(Next::Close, |entry| (entry.deed)(shared, context))
    }

    fn lines(&self) -> Vec<TextLine> {
        let line = |entry: &Entry<S>| {
            let key = TextLine::of(Ink::Key, format!(" {}  ", entry.key.unwrap_or(' ')));
            key.and(Ink::Text, &entry.label)
        };
        self.entries.iter().map(line).collect()
    }

    pub fn width(&self) -> u16 {
        self.lines().iter().map(TextLine::width).max().unwrap_or(0)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.list(area, &self.lines(), self.cursor);
    }
}

impl Canvas<'_> {
    /// Draws as much of a list as fits, around its cursor. Each entry can be clicked.
    pub fn list(&mut self, area: Rect, lines: &[TextLine], cursor: usize) {
        let list = List::new(lines.iter().map(|line| self.theme.line(line)));
        let mut state = ListState::default().with_selected(Some(cursor));
        list.highlight_style(self.theme.chosen()).render(area, self.buffer, &mut state);
        for (row, index) in area.rows().zip(state.offset()..lines.len()) {
            self.on_click(row, Gesture::Entry(index));
            if index == cursor {
                self.cursor = Some(row.as_position());
            }
        }
    }
}

pub struct Menu<S> {
    title: String,
    text: Vec<TextLine>,
    choices: Choices<S>,
}

impl<S> Menu<S> {
    pub fn new(title: impl Into<String>, text: &str) -> Self {
        let mut rows = TextLine::of(Ink::Text, text).wrap(WIDTH);
        rows.truncate(if text.is_empty() { 0 } else { 10 });
        rows.extend(rows.first().map(|_| TextLine::default()));
        Self { title: title.into(), text: rows, choices: Choices::default() }
    }

    /// A question about something that cannot be undone. The cursor starts on the answer no.
    pub fn confirming(
        (title, text): (&str, &str),
        yes: &str,
        deed: impl Fn(&mut S, &Context) -> Next<S> + 'static,
    ) -> Self {
        Self::new(title, text).item('n', "No", |_, _| Next::Close).item(CONFIRM, yes, deed)
    }

    pub fn item(
        mut self,
        key: impl Into<Option<char>>,
        label: impl Into<String>,
        deed: impl Fn(&mut S, &Context) -> Next<S> + 'static,
    ) -> Self {
        self.choices.add(key.into(), label, deed);
        self
    }

    /// For a long list, in which only some entries could have keys.
    pub fn unkeyed_item(
        mut self,
        label: impl Into<String>,
        deed: impl Fn(&mut S, &Context) -> Next<S> + 'static,
    ) -> Self {
        self.choices.entries.push(Entry { key: None, label: label.into(), deed: Box::new(deed) });
        self
    }

    pub fn starting_on(mut self, entry: usize) -> Self {
        self.choices.cursor = entry;
        self
    }
}

impl<S> Screen<S> for Menu<S> {
    fn handle(&mut self, gesture: Gesture, shared: &mut S, context: &Context) -> Next<S> {
        self.choices.handle(gesture, shared, context)
    }

    fn draw(&self, canvas: &mut Canvas, _: &S, _: &Context) {
        let size = (WIDTH, self.text.len() + self.choices.count());
        let inside = canvas.popup(&self.title, size, &Choices::<S>::HINTS);
        let parts = [Constraint::Length(self.text.len() as u16), Constraint::Fill(1)];
        let [text, list] = inside.layout(&Layout::vertical(parts));
        canvas.lines(text, &self.text);
        self.choices.draw(canvas, list);
    }

    fn is_popup(&self) -> bool {
        true
    }
}
