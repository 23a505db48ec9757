//! A question whose answer is typed.

use super::field::Field;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::stack::{Next, Screen};
use crate::ui::style::{Ink, TextLine};
use ratatui::layout::Rect;

const WIDTH: u16 = 64;

/// An error is shown, and the question stays.
type Answer<S> = Box<dyn Fn(&mut S, &str) -> Result<Next<S>, String>>;

pub struct Prompt<S> {
    title: String,
    note: TextLine,
    field: Field,
    /// What it started with is replaced by the first letter typed, unless that has been edited.
    is_untouched: bool,
    answer: Answer<S>,
}

impl<S> Prompt<S> {
    pub fn new(
        title: impl Into<String>,
        note: &str,
        start: &str,
        answer: impl Fn(&mut S, &str) -> Result<Next<S>, String> + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            note: TextLine::of(Ink::Dim, note),
            field: Field::holding(start),
            is_untouched: true,
            answer: Box::new(answer),
        }
    }
}

impl<S> Screen<S> for Prompt<S> {
    fn handle(&mut self, gesture: Gesture, shared: &mut S, _: &Context) -> Next<S> {
        match gesture {
            Gesture::Key(Key::Esc) => return Next::Close,
            Gesture::Key(Key::Enter) => match (self.answer)(shared, self.field.text().trim()) {
                Ok(next) => return next,
                Err(why) => self.note = TextLine::of(Ink::Danger, why),
            },
            Gesture::Key(key) => {
                if std::mem::take(&mut self.is_untouched) && matches!(key, Key::Char(_)) {
                    self.field = Field::default();
                }
                self.field.press(key);
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, _: &S, _: &Context) {
        let note = self.note.wrap(WIDTH);
        let hints = [(Key::Enter, "take it"), (Key::Esc, "back")];
        let inside = canvas.popup(&self.title, (WIDTH, note.len() + 1), &hints);
        canvas.lines(Rect { y: inside.y + 1, height: inside.height - 1, ..inside }, &note);
        self.field.draw(canvas, inside, "> ");
    }

    fn is_popup(&self) -> bool {
        true
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, _: &Context) {
        if std::mem::take(&mut self.is_untouched) {
            self.field = Field::default();
        }
        self.field.paste(text);
    }
}
