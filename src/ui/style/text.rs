//! A line of text in several inks.

use super::Ink;
use smallvec::SmallVec;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Control characters are replaced on the way in, so any text may be put in one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextLine {
    text: String,
    /// Each ink, with the byte at which it ends.
    runs: SmallVec<[(Ink, usize); 4]>,
    /// Kept as the line grows, because laying out a panel asks for it over and over.
    columns: usize,
}

impl TextLine {
    pub fn of(ink: impl Into<Ink>, text: impl AsRef<str>) -> Self {
        Self::default().and(ink, text)
    }

    pub fn and(mut self, ink: impl Into<Ink>, text: impl AsRef<str>) -> Self {
        self.write(ink.into(), text.as_ref());
        self
    }

    fn write(&mut self, ink: Ink, text: &str) {
        if text.contains(crate::text::is_control) {
            self.write(ink, &crate::text::plain(text));
        } else {
            self.push(ink, text, text.width());
        }
    }

    fn push(&mut self, ink: Ink, text: &str, columns: usize) {
        self.text.push_str(text);
        self.columns += columns;
        match self.runs.last_mut() {
            Some(last) if last.0 == ink => last.1 = self.text.len(),
            _ => self.runs.push((ink, self.text.len())),
        }
    }

    fn padded(mut self, columns: u16) -> Self {
        self.push(Ink::Text, &" ".repeat(columns.into()), columns.into());
        self
    }

    pub fn then(mut self, more: Self) -> Self {
        more.parts().for_each(|(ink, text)| self.push(ink, text, 0));
        self.columns += more.columns;
        self
    }

    pub fn parts(&self) -> impl Iterator<Item = (Ink, &str)> {
        let mut start = 0;
        let part = move |&(ink, end)| (ink, &self.text[std::mem::replace(&mut start, end)..end]);
        self.runs.iter().map(part)
    }

    pub fn width(&self) -> u16 {
        self.columns.min(10_000) as u16
    }

    pub fn indented(self, columns: u16) -> Self {
        Self::default().padded(columns).then(self)
    }

    /// Cut to a width, with an ellipsis to say so.
    pub fn cut(self, width: u16) -> Self {
        if self.width() <= width {
            return self;
        }
        let mut left = i32::from(width) - 1;
        let is_over = |c: char| {
            left -= c.width().unwrap_or(1) as i32;
            left < 0
        };
        let end = self.text.find(is_over).unwrap_or(self.text.len());
        self.slice(0, end).and(Ink::Dim, if width > 0 { "…" } else { "" })
    }

    /// Cut or padded to a width, which `format!` cannot do for wide characters.
    pub fn fitted(self, width: u16) -> Self {
        let line = self.cut(width);
        let padding = width.saturating_sub(line.width());
        line.padded(padding)
    }

    /// With another line at the right-hand end, and at least a space between.
    pub fn against(self, right: Self, width: u16) -> Self {
        self.fitted(width.saturating_sub(right.width() + 1)).padded(1).then(right)
    }

    pub fn wrap(&self, width: u16) -> Vec<Self> {
        self.wrap_under(0, width)
    }

    /// Wraps with every row but the first indented.
    pub fn wrap_under(&self, indent: u16, width: u16) -> Vec<Self> {
        if self.width() <= width {
            return vec![self.clone()];
        }
        let margin = " ".repeat(indent.min(width / 2).into());
        let options = textwrap::Options::new(width.max(1).into()).subsequent_indent(&margin);
        let mut end = 0;
        let recolour = |(nth, row): (usize, &std::borrow::Cow<str>)| {
            let margin = if nth == 0 { "" } else { margin.as_str() };
            let words = row.strip_prefix(margin).unwrap_or(row);
            let start = end + self.text[end..].find(words).unwrap_or(0);
            end = start + words.len();
            Self::of(Ink::Text, margin).then(self.slice(start, end))
        };
        textwrap::wrap(&self.text, options).iter().enumerate().map(recolour).collect()
    }

    fn slice(&self, start: usize, end: usize) -> Self {
        let mut kept = Self::default();
        let mut offset = 0;
        for (ink, text) in self.parts() {
            let inside = |byte: usize| byte.saturating_sub(offset).min(text.len());
            let part = text.get(inside(start)..inside(end)).filter(|part| !part.is_empty());
            part.into_iter().for_each(|part| kept.write(ink, part));
            offset += text.len();
        }
        kept
    }
}
