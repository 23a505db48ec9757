//! Bytes to map, as a pipeline: know the format, pick a level, give its glyphs meanings, assemble it.

use super::assemble::{self, Picked};
use super::blueprint::Map;
use super::formats::{self, Opened};
use super::legend::Legend;
use super::{bundled, glyphs, pick};
use crate::text::Problem;
use std::sync::Arc;

impl Map {
    /// Reads a map from the bytes of a file, in any encoding and layout the map guide lists.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Problem> {
        Self::read(bytes, "Unnamed map", &Legend::default(), None)
    }

    /// One of the maps that come with the game, such as `tannery`.
    pub fn bundled(name: &str) -> Option<Self> {
        Self::from_bytes(bundled::text_of(name)?.as_bytes()).ok()
    }

    /// Reads a level, by its number or name, of a file that is called `file`. `overrides` beats its legend.
    pub(crate) fn read(
        bytes: &[u8],
        file: &str,
        overrides: &Legend,
        level: Option<&str>,
    ) -> Result<Self, Problem> {
        formats::open(bytes, overrides, |opened| {
            let read = |index: usize| read_level(opened, index, file);
            match level {
                Some(wanted) => read(pick::wanted(&opened.levels, wanted)?),
                None if opened.format.holds_vaults() => pick::best_vault(opened.levels.len(), read),
                None => read(opened.levels.iter().position(|level| level.is_likely).unwrap_or(0)),
            }
        })
    }
}

fn read_level(opened: &Opened, index: usize, file: &str) -> Result<Map, Problem> {
    let level = &opened.levels[index];
    let drawn = level.draw()?;
    let reading = glyphs::read(&drawn, &opened.settings.legend, opened.settings.map.exact);
    let is_a_name =
        |name: &&str| drawn.key.is_some() && name.contains(char::is_alphabetic) && name.len() < 50;
    let name = match level.name.as_deref().filter(is_a_name) {
        Some(name) => name.to_owned(),
        None if index > 0 => format!("{file} {}", index + 1),
        None => file.to_owned(),
    };
    let picked = Picked {
        format: opened.format,
        drawn,
        settings: opened.settings.clone(),
        level: (index + 1, opened.levels.len()),
    };
    let mut map = Map { blueprint: Arc::new(assemble::blueprint(picked, reading, &name)?) };
    let doubts = super::mission_check::check(&map)?;
    let blueprint = Arc::get_mut(&mut map.blueprint).expect("nothing else has the map yet");
    blueprint.warnings.extend(doubts.warnings);
    blueprint.origin.cannot_be_won |= doubts.cannot_be_won;
    Ok(map)
}
