//! Menus and pages of text, drawn in a box over whatever is underneath.

use super::app::Gesture;
use super::draw::{Canvas, Target, TextLine};
use super::keys::Key;
use super::theme::Ink;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use std::cell::Cell;

const MENU_WIDTH: u16 = 66;
const PAGE_WIDTH: u16 = 80;
/// The width that a page's lines should keep to.
pub const PAGE_TEXT_WIDTH: u16 = PAGE_WIDTH - 4;

/// Draws an empty box with the key hints under it, and returns its inside.
fn frame(canvas: &mut Canvas, title: &str, size: (u16, usize), hints: &[(Key, &str)]) -> Rect {
    let screen = canvas.area();
    let height = (size.1 + 2).min(usize::from(screen.height) - 1) as u16;
    let area =
        Rect::new((screen.width - size.0) / 2, (screen.height - 1 - height) / 2, size.0, height);
    canvas.on_click(screen, Target::Nothing);
    // A wide character just to the left would swallow the border.
    canvas.fill(
        Rect { x: area.x.saturating_sub(1), width: area.width + 2, ..area },
        ' ',
        Ink::Text,
    );
    canvas.fill(area, '─', Ink::Dim);
    canvas.fill(Rect { y: area.y + 1, height: height - 2, ..area }, '│', Ink::Dim);
    canvas.fill(Rect::new(area.x + 1, area.y + 1, area.width - 2, height - 2), ' ', Ink::Text);
    let (right, bottom) = (area.right() - 1, area.bottom() - 1);
    for (x, y, corner) in
        [(area.x, area.y, '┌'), (right, area.y, '┐'), (area.x, bottom, '└'), (right, bottom, '┘')]
    {
        canvas.fill(Rect::new(x, y, 1, 1), corner, Ink::Dim);
    }
    canvas.text(area.x + 2, area.y, right, Ink::Strong, &format!(" {title} "));
    canvas.key_hints(Rect::new(0, screen.height - 1, screen.width, 1), hints);
    canvas.cursor = Some(Position::new(area.x + 2, area.y + 1));
    Rect::new(area.x + 2, area.y + 1, area.width - 4, height - 2)
}

pub enum Answer<T> {
    Pending,
    Back,
    Chosen(T),
}

pub struct Menu<T> {
    title: String,
    text: Vec<TextLine>,
    items: Vec<(char, String, T)>,
    pub cursor: usize,
}

impl<T: Clone> Menu<T> {
    pub fn new(title: impl Into<String>, text: &str) -> Self {
        let mut text = if text.is_empty() {
            Vec::new()
        } else {
            TextLine::wrapped(Ink::Text, text, MENU_WIDTH - 4)
        };
        text.truncate(10);
        text.extend(text.first().map(|_| TextLine::default()));
        Self { title: title.into(), text, items: Vec::new(), cursor: 0 }
    }

    pub fn item(mut self, key: char, label: impl Into<String>, value: T) -> Self {
        self.items.push((key, label.into(), value));
        self
    }

    /// Adds items keyed 1 to 9 and then by capitals. Any more are reached with the arrows.
    pub fn items(self, items: impl IntoIterator<Item = (String, T)>) -> Self {
        let keys = ('1'..='9').chain('A'..='Z').chain(std::iter::repeat(' '));
        items
            .into_iter()
            .zip(keys)
            .fold(self, |menu, ((label, value), key)| menu.item(key, label, value))
    }

    pub fn current(&self) -> Option<&T> {
        self.items.get(self.cursor).map(|item| &item.2)
    }

    pub fn handle(&mut self, gesture: Gesture) -> Answer<T> {
        let keyed = self
            .items
            .iter()
            .find(|item| gesture == Gesture::Key(Key::Char(item.0)) && item.0 != ' ');
        let count = self.items.len().max(1);
        match gesture {
            _ if keyed.is_some() => {
                return keyed.map_or(Answer::Pending, |item| Answer::Chosen(item.2.clone()));
            }
            Gesture::Key(Key::Enter) => {
                return self.current().cloned().map_or(Answer::Back, Answer::Chosen);
            }
            Gesture::Key(Key::Esc) => return Answer::Back,
            Gesture::Key(Key::Down | Key::Tab | Key::Char('j')) | Gesture::Scroll(1..) => {
                self.cursor = (self.cursor + 1) % count
            }
            Gesture::Key(Key::Up | Key::BackTab | Key::Char('k')) | Gesture::Scroll(_) => {
                self.cursor = (self.cursor + count - 1) % count
            }
            _ => {}
        }
        Answer::Pending
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let hints = [(Key::Enter, "choose"), (Key::Arrows, "move"), (Key::Esc, "back")];
        let inside =
            frame(canvas, &self.title, (MENU_WIDTH, self.text.len() + self.items.len()), &hints);
        canvas.lines(inside, &self.text);
        let top = self.text.len() as u16;
        self.draw_items(canvas, Rect { y: inside.y + top, height: inside.height - top, ..inside });
    }

    pub fn draw_items(&self, canvas: &mut Canvas, area: Rect) {
        let first = (self.cursor + 1).saturating_sub(area.height.into());
        for ((index, (key, label, _)), row) in
            self.items.iter().enumerate().skip(first).zip(0..area.height)
        {
            let place = Rect { y: area.y + row, height: 1, ..area };
            canvas.line(
                place,
                0,
                &TextLine::of(Ink::Key, format!(" {key}  ")).and(Ink::Text, label),
            );
            canvas.on_click(place, Target::Key(Key::Char(*key)));
            if index == self.cursor {
                canvas.restyle(
                    Rect { x: place.x + 4, width: place.width - 4, ..place },
                    Modifier::REVERSED,
                );
                canvas.cursor = Some(place.as_position());
            }
        }
    }
}

pub struct Page {
    title: String,
    lines: Vec<TextLine>,
    /// Drawing holds it within the page, since only drawing knows how much fits.
    scroll: Cell<usize>,
}

impl Page {
    pub fn new(title: impl Into<String>, lines: Vec<TextLine>) -> Self {
        Self { title: title.into(), lines, scroll: Cell::new(0) }
    }

    pub fn of_text(title: impl Into<String>, paragraphs: &[impl AsRef<str>]) -> Self {
        let lines = paragraphs
            .iter()
            .flat_map(|words| TextLine::wrapped(Ink::Text, words.as_ref(), PAGE_TEXT_WIDTH));
        Self::new(title, lines.collect())
    }

    pub fn scrolled_to_end(self) -> Self {
        self.scroll.set(self.lines.len());
        self
    }

    /// Scrolls, and returns whether the page should close.
    pub fn handle(&mut self, gesture: Gesture) -> bool {
        let by = match gesture {
            Gesture::Key(Key::Esc | Key::Enter | Key::Char('q' | '?')) => return true,
            Gesture::Key(Key::Down | Key::Char('j' | '2')) => 1,
            Gesture::Key(Key::Up | Key::Char('k' | '8')) => -1,
            Gesture::Key(Key::PageDown | Key::Char(' ')) => 20,
            Gesture::Key(Key::PageUp) => -20,
            Gesture::Scroll(lines) => 3 * lines as isize,
            _ => 0,
        };
        self.scroll.set(self.scroll.get().saturating_add_signed(by));
        false
    }

    pub fn draw(&self, canvas: &mut Canvas, own_hints: &[(Key, &str)]) {
        let room = usize::from(canvas.area().height) - 3;
        let last = self.lines.len().saturating_sub(room);
        self.scroll.set(self.scroll.get().min(last));
        let mut hints = own_hints.to_vec();
        hints.extend((self.scroll.get() < last).then_some((Key::Char(' '), "more below")));
        hints.extend((self.scroll.get() > 0).then_some((Key::PageUp, "more above")));
        hints.push((Key::Esc, "close"));
        let inside = frame(canvas, &self.title, (PAGE_WIDTH, self.lines.len()), &hints);
        canvas.lines(inside, &self.lines[self.scroll.get()..]);
    }
}
