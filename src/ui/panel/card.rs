//! A titled part of a panel.

use crate::mind::EnemyId;
use crate::ui::canvas::Canvas;
use crate::ui::style::{Ink, Paper, TextLine};
use ratatui::layout::Rect;
use ratatui::widgets::{Block, Borders, Padding};

#[derive(Clone, Default)]
pub struct Card {
    pub title: TextLine,
    /// At the other end of the title's line.
    pub aside: TextLine,
    pub lines: Vec<TextLine>,
    /// How far the later rows of a wrapped line are indented.
    pub indent: u16,
    pub person: Option<EnemyId>,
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

    pub fn wrapped(&self, width: u16) -> Self {
        let lines =
            self.lines.iter().flat_map(|line| line.wrap_under(self.indent, Self::inside(width)));
        Self {
            title: self.title.clone(),
            aside: self.aside.clone(),
            lines: lines.collect(),
            ..*self
        }
    }

    /// Wrapped, and without the lines that would be cut short.
    pub fn fitted(&self, width: u16, height: usize) -> Self {
        let mut used = 1;
        let fits = |line: &&TextLine| {
            used += line.wrap_under(self.indent, Self::inside(width)).len();
            used <= height
        };
        Self { lines: self.lines.iter().take_while(fits).cloned().collect(), ..self.clone() }
            .wrapped(width)
    }

    pub fn height(&self) -> usize {
        self.lines.len() + 1
    }

    /// Draws at the top of an area, and returns the part that it took.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let area = Rect { height: self.height().min(area.height.into()) as u16, ..area };
        let padded = |line: TextLine| match line.width() {
            0 => line,
            _ => line.indented(1).and(Ink::Text, " "),
        };
        let aside = padded(self.aside.clone().cut(area.width.saturating_sub(12)));
        let name = self.title.clone().cut(area.width.saturating_sub(aside.width() + 3));
        let title = match self.is_chosen {
            true => TextLine::of(Ink::Key, "›").then(name).and(Ink::Text, " "),
            false => padded(name),
        };
        let block = Block::new()
            .borders(Borders::TOP)
            .border_style(canvas.theme.style(if self.is_chosen { Ink::Dim } else { Ink::Faint }))
            .padding(Padding::horizontal(1))
            .title(canvas.theme.line(&title))
            .title(canvas.theme.line(&aside).right_aligned());
        let inner = block.inner(area);
        if self.is_chosen {
            canvas.paper(area, Paper::Raised);
        }
        canvas.render(block, area);
        canvas.lines(inner, &self.lines);
        area
    }
}
