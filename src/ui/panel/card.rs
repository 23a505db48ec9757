//! A titled part of a panel.

use crate::mind::PersonId;
use crate::ui::canvas::Canvas;
use crate::ui::style::{Ink, Paper, TextLine};
use ratatui::layout::Rect;
use ratatui::widgets::{Block, Padding};

#[derive(Clone, Default)]
pub struct Card {
    pub title: TextLine,
    /// At the other end of the title's line.
    pub aside: TextLine,
    pub lines: Vec<TextLine>,
    /// How far the later rows of a wrapped line are indented.
    pub indent: u16,
    pub person: Option<PersonId>,
    pub is_chosen: bool,
}

impl Card {
    pub fn note(ink: Ink, title: &str, lines: impl IntoIterator<Item = TextLine>) -> Self {
        Self {
            title: TextLine::of(ink, title),
            lines: lines.into_iter().collect(),
            ..Self::default()
        }
    }

    /// How wide the lines are in a card of a width.
    pub fn inside(width: u16) -> u16 {
        width - 2
    }

    pub fn wrapped(self, width: u16) -> Self {
        self.fitted(width, usize::MAX)
    }

    /// Wrapped, and without the lines that would be cut short.
    pub fn fitted(self, width: u16, height: usize) -> Self {
        let mut lines = Vec::with_capacity(self.lines.len() + 2);
        for line in self.lines {
            let whole = lines.len();
            match line.width() <= Self::inside(width) {
                true => lines.push(line),
                false => lines.extend(line.wrap_under(self.indent, Self::inside(width))),
            }
            if lines.len() >= height {
                lines.truncate(whole);
                break;
            }
        }
        Self { lines, ..self }
    }

    pub fn height(&self) -> usize {
        self.lines.len() + 1
    }

    /// The title and the aside, with a rule between them.
    pub fn top_line(&self, width: u16) -> TextLine {
        let padded = |line: TextLine| match line.width() {
            0 => line,
            _ => line.indented(1).and(Ink::Text, " "),
        };
        let aside = padded(self.aside.clone().cut(width.saturating_sub(12)));
        let name = self.title.clone().cut(width.saturating_sub(aside.width() + 3));
        let title = match self.is_chosen {
            true => TextLine::of(Ink::Key, "›").then(name).and(Ink::Text, " "),
            false => padded(name),
        };
        let rule = "─".repeat(width.saturating_sub(title.width() + aside.width()).into());
        title.and(if self.is_chosen { Ink::Dim } else { Ink::Faint }, rule).then(aside)
    }

    /// Draws at the top of an area, and returns the part that it took.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let area = Rect { height: self.height().min(area.height.into()) as u16, ..area };
        if self.is_chosen {
            canvas.paper(area, Paper::Raised);
        }
        canvas.line(area, &self.top_line(area.width));
        let inner = Block::new().padding(Padding::new(1, 1, 1, 0)).inner(area);
        canvas.lines(inner, &self.lines);
        area
    }
}
