//! A line of text in several inks.

use super::Ink;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Control characters are replaced on the way in, so any text may be put in one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextLine(Vec<(Ink, String)>);

impl TextLine {
    pub fn of(ink: impl Into<Ink>, text: impl Into<String>) -> Self {
        Self::default().and(ink, text)
    }

    pub fn and(mut self, ink: impl Into<Ink>, text: impl Into<String>) -> Self {
        let (ink, mut text) = (ink.into(), text.into());
        if text.contains(crate::text::is_control) {
            text = crate::text::plain(&text);
        }
        match self.0.last_mut() {
            Some(last) if last.0 == ink => last.1.push_str(&text),
            _ => self.0.push((ink, text)),
        }
        self
    }

    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    pub fn parts(&self) -> impl Iterator<Item = (Ink, &str)> {
        self.0.iter().map(|(ink, text)| (*ink, text.as_str()))
    }

    pub fn width(&self) -> u16 {
        self.parts().map(|(_, text)| text.width()).sum::<usize>().min(10_000) as u16
    }

    pub fn indented(self, columns: u16) -> Self {
        Self::of(Ink::Text, " ".repeat(columns.into())).then(self)
    }

    /// Cut to a width, with an ellipsis to say so.
    pub fn cut(self, width: u16) -> Self {
        if self.width() <= width {
            return self;
        }
        let mut left = i32::from(width) - 1;
        let mut fits = |c: &char| {
            left -= c.width().unwrap_or(1) as i32;
            left >= 0
        };
        let kept =
            self.parts().map(|(ink, text)| (ink, text.chars().take_while(&mut fits).collect()));
        Self(kept.collect()).and(Ink::Dim, if width > 0 { "…" } else { "" })
    }

    /// Cut or padded to a width, which `format!` cannot do for wide characters.
    pub fn fitted(self, width: u16) -> Self {
        let line = self.cut(width);
        let padding = " ".repeat(width.saturating_sub(line.width()).into());
        line.and(Ink::Text, padding)
    }

    /// With another line at the right-hand end, and at least a space between.
    pub fn against(self, right: Self, width: u16) -> Self {
        self.fitted(width.saturating_sub(right.width() + 1)).then(right.indented(1))
    }

    pub fn wrap(&self, width: u16) -> Vec<Self> {
        self.wrap_under(0, width)
    }

    /// Wraps with every row but the first indented.
    pub fn wrap_under(&self, indent: u16, width: u16) -> Vec<Self> {
        if self.width() <= width {
            return vec![self.clone()];
        }
        let whole: String = self.parts().map(|(_, text)| text).collect();
        let margin = " ".repeat(indent.min(width / 2).into());
        let options = textwrap::Options::new(width.max(1).into()).subsequent_indent(&margin);
        let mut end = 0;
        let recolour = |(nth, row): (usize, &std::borrow::Cow<str>)| {
            let margin = if nth == 0 { "" } else { margin.as_str() };
            let words = row.strip_prefix(margin).unwrap_or(row);
            let start = end + whole[end..].find(words).unwrap_or(0);
            end = start + words.len();
            Self::of(Ink::Text, margin).then(self.slice(start, end))
        };
        textwrap::wrap(&whole, options).iter().enumerate().map(recolour).collect()
    }

    fn slice(&self, start: usize, end: usize) -> Self {
        let mut offset = 0;
        let part = |(ink, text): (Ink, &str)| {
            let inside = |byte: usize| byte.saturating_sub(offset).min(text.len());
            let kept = text.get(inside(start)..inside(end)).filter(|kept| !kept.is_empty());
            offset += text.len();
            kept.map(|kept| (ink, kept.to_owned()))
        };
        Self(self.parts().filter_map(part).collect())
    }
}
