//! A table whose columns are as wide as what is in them, so that no two can touch.

use crate::ui::canvas::Canvas;
use crate::ui::style::{Ink, TextLine};
use ratatui::layout::{Alignment, Constraint, Flex, Rect};
use ratatui::widgets::{Row, Table};

pub type Side = Alignment;

#[derive(Clone)]
struct Column {
    title: TextLine,
    side: Side,
    cells: Vec<TextLine>,
    width: u16,
}

#[derive(Clone, Default)]
pub struct Columns {
    columns: Vec<Column>,
    /// Blank columns between two, beyond the one that there always is.
    air: u16,
}

impl Columns {
    pub fn with(
        mut self,
        title: &str,
        side: Side,
        cells: impl IntoIterator<Item = TextLine>,
    ) -> Self {
        let title = TextLine::of(Ink::Dim, title);
        let cells = Vec::from_iter(cells);
        let width = cells.iter().chain([&title]).map(TextLine::width).max().unwrap_or(0);
        self.columns.extend((width > 0).then_some(Column { title, side, cells, width }));
        self
    }

    pub fn airy(self) -> Self {
        Self { air: 1, ..self }
    }

    pub fn width(&self) -> u16 {
        let widths = self.columns.iter().map(|column| column.width + 1 + self.air);
        widths.fold(0, u16::saturating_add).saturating_sub(1 + self.air)
    }

    /// Takes from the widest columns until it fits.
    pub fn within(mut self, width: u16) -> Self {
        self.columns.iter_mut().for_each(|column| column.width = column.width.min(width));
        for _ in width..self.width() {
            let widest = self.columns.iter_mut().max_by_key(|column| column.width);
            widest.into_iter().for_each(|column| column.width = column.width.saturating_sub(1));
        }
        self
    }

    /// Draws the titles, and under them the rows from `first` on.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, first: usize) {
        let count = self.columns.iter().map(|column| column.cells.len()).max().unwrap_or(0);
        let texts = |row: Option<usize>| -> Vec<TextLine> {
            let text = |column: &Column| {
                let cell = row.map_or(Some(&column.title), |row| column.cells.get(row));
                cell.cloned().unwrap_or_default().cut(column.width)
            };
            self.columns.iter().map(text).collect()
        };
        let shown = [None].into_iter().chain((first..count).map(Some)).take(area.height.into());
        let texts: Vec<Vec<TextLine>> = shown.map(texts).collect();
        let rows = texts.iter().map(|cells| {
            let cells = cells.iter().zip(&self.columns);
            Row::new(cells.map(|(text, column)| canvas.theme.line(text).alignment(column.side)))
        });
        let widths = self.columns.iter().map(|column| Constraint::Length(column.width));
        let table = Table::new(rows, widths).column_spacing(1 + self.air).flex(Flex::Start);
        canvas.render(table, area);
    }
}
