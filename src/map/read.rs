//! Bytes to map, as a pipeline: know the format, pick a level, give its glyphs meanings, assemble it.

use super::blueprint::Map;
use super::legend::Legend;
use super::{assemble, bundled, formats, glyphs};
use crate::text::Problem;
use std::sync::Arc;

impl Map {
    /// Reads a map from the bytes of a file, in any encoding and layout the map guide lists.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Problem> {
        Self::read(bytes, "Unnamed map", &Legend::default(), None)
    }

    /// One of the maps that come with the game, such as `tannery`.
    pub fn bundled(name: &str) -> Option<Self> {
        Self::from_bytes(bundled::find(name)?.text.as_bytes()).ok()
    }

    /// Reads a level, by its number or name, of a file that is called `file`. `overrides` beats its legend.
    pub(crate) fn read(
        bytes: &[u8],
        file: &str,
        overrides: &Legend,
        level: Option<&str>,
    ) -> Result<Self, Problem> {
        let opened = formats::open(bytes, overrides, level)?;
        let reading =
            glyphs::read(&opened.drawn, &opened.settings.legend, opened.settings.map.exact);
        let is_a_name = |name: &&str| {
            opened.drawn.key.is_some() && name.contains(char::is_alphabetic) && name.len() < 50
        };
        let name = match (opened.name.as_deref().filter(is_a_name), opened.level) {
            (Some(name), _) => name.to_owned(),
            (None, (number @ 2.., _)) => format!("{file} {number}"),
            (None, _) => file.to_owned(),
        };
        Ok(Self { blueprint: Arc::new(assemble::blueprint(opened, reading, &name)?) })
    }
}
