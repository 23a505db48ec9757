//! Finds what a map, and the palettes that it names, say of a glyph.

use super::ids::likeliest;
use serde_json::Value;
use std::collections::BTreeSet;

/// Far more than any of the game's own maps names.
const MOST_PALETTES: usize = 64;

pub struct Palettes<'a> {
    /// The first to define a glyph has its way.
    sources: Vec<&'a Value>,
    /// Those that are not in this file.
    pub missing: Vec<&'a str>,
}

impl<'a> Palettes<'a> {
    /// A map or a palette beats those that it names, and of those a later beats an earlier.
    pub fn of(map: &'a Value, entries: &'a [Value]) -> Self {
        let named = |source: &'a Value| {
            let ids = source["palettes"].as_array().into_iter().flatten();
            ids.map(|id| likeliest(id).unwrap_or("a parameter"))
        };
        let mut palettes = Self { sources: vec![map], missing: Vec::new() };
        let mut waiting: Vec<&str> = named(map).collect();
        let mut met = BTreeSet::new();
        while met.len() < MOST_PALETTES
            && let Some(id) = waiting.pop()
        {
            if !met.insert(id) {
                continue;
            }
            match entries.iter().find(|entry| entry["type"] == "palette" && entry["id"] == id) {
                Some(palette) => {
                    palettes.sources.push(palette);
                    waiting.extend(named(palette));
                }
                None => palettes.missing.push(id),
            }
        }
        palettes
    }

    /// `layer` is `terrain` or `furniture`.
    pub fn id(&self, layer: &str, glyph: char) -> Option<&'a str> {
        let glyph = glyph.to_string();
        self.sources.iter().find_map(|source| {
            likeliest(&source[layer][&glyph]).or(likeliest(&source["mapping"][&glyph][layer]))
        })
    }
}
