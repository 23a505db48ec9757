//! What every reader hands on: the maps of a file, each as cells and what is known of their glyphs.

use super::cells::Cells;
use super::meaning::Meaning;
use crate::grid::Pos;
use crate::text::{self, Problem};
use std::collections::BTreeMap;

/// What a format says its glyphs mean. With a second meaning, the first is only the likelier.
#[derive(Clone, Debug, Default)]
pub struct Key(pub BTreeMap<char, (Meaning, Option<Meaning>)>);

impl Key {
    /// Each meaning with all its glyphs. A later entry beats an earlier one.
    pub fn of(table: &[(&str, Meaning)]) -> Self {
        let entries = table.iter().flat_map(|&(glyphs, meaning)| {
            glyphs.chars().map(move |glyph| (glyph, (meaning, None)))
        });
        Self(entries.collect())
    }

    pub fn get(&self, glyph: char) -> Option<(Meaning, Option<Meaning>)> {
        self.0.get(&glyph).copied()
    }
}

/// One map of a file, ready to be given meanings.
pub struct Drawn {
    pub cells: Cells,
    /// None for a drawing that has to be worked out.
    pub key: Option<Key>,
    /// What a key written beside a drawing says.
    pub stated: BTreeMap<char, Meaning>,
    /// What the file puts at a place, besides what it draws.
    pub placed: Vec<(Pos, Meaning)>,
    pub warnings: Vec<Problem>,
}

impl Drawn {
    pub fn new(cells: Cells, key: Option<Key>) -> Self {
        Self { cells, key, stated: BTreeMap::new(), placed: Vec::new(), warnings: Vec::new() }
    }
}

/// A file may hold thousands, so each is drawn only if it is asked for.
pub struct Level<'a> {
    pub name: Option<String>,
    /// It may be picked when none is asked for.
    pub is_likely: bool,
    draw: Box<dyn Fn() -> Result<Drawn, Problem> + 'a>,
}

impl<'a> Level<'a> {
    pub fn new(name: Option<&str>, draw: impl Fn() -> Result<Drawn, Problem> + 'a) -> Self {
        let name = name.map(|name| text::plain(name.trim())).filter(|name| !name.is_empty());
        Self { name, is_likely: true, draw: Box::new(draw) }
    }

    pub fn draw(&self) -> Result<Drawn, Problem> {
        (self.draw)()
    }
}
