//! A line of text being typed.

use crate::ui::canvas::Canvas;
use crate::ui::keys::Key;
use crate::ui::style::{Ink, TextLine};
use ratatui::layout::{Position, Rect};
use ratatui::widgets::Paragraph;
use std::path::PathBuf;
use tui_input::{Input, InputRequest};

const LONGEST: usize = 4096;

/// No shell stands between a field and a path, so quotes and `~` are dealt with here.
pub fn unquoted(typed: &str) -> &str {
    typed.trim().trim_matches(['"', '\''])
}

pub fn typed_path(typed: &str) -> PathBuf {
    let typed = unquoted(typed);
    match typed.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None if typed.is_empty() || typed == "-" => PathBuf::from(".").join(typed),
        None => typed.into(),
    }
}

#[derive(Default)]
pub struct Field(Input);

impl Field {
    pub fn holding(text: &str) -> Self {
        Self(Input::new(text.to_owned()))
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    pub fn press(&mut self, key: Key) {
        self.0.handle(match key {
            Key::Char(c) if self.text().len() < LONGEST => InputRequest::InsertChar(c),
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete => InputRequest::DeleteNextChar,
            Key::Left => InputRequest::GoToPrevChar,
            Key::Right => InputRequest::GoToNextChar,
            Key::Home => InputRequest::GoToStart,
            Key::End => InputRequest::GoToEnd,
            _ => return,
        });
    }

    pub fn paste(&mut self, text: &str) {
        text.chars().take(LONGEST).for_each(|c| self.press(Key::Char(c)));
    }

    pub fn draw(&self, canvas: &mut Canvas, row: Rect, label: &str) {
        let label = TextLine::of(Ink::Key, label);
        let place =
            Rect { x: row.x + label.width(), width: row.width - label.width(), height: 1, ..row };
        let hidden = self.0.visual_scroll(usize::from(place.width) - 1);
        let text = TextLine::of(Ink::Strong, self.text());
        canvas.line(row, &label);
        canvas.render(Paragraph::new(canvas.theme.line(&text)).scroll((0, hidden as u16)), place);
        canvas.cursor =
            Some(Position::new(place.x + (self.0.visual_cursor() - hidden) as u16, row.y));
    }
}
