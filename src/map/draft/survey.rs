//! How a draft's text is read: its map, and where in the text each cell is.

use crate::grid::{Grid, Pos};
use crate::map::glyphs::{self, UNDER_LABEL};
use crate::map::{Figure, Format, Legend, Map, Meaning, formats};
use crate::text::Problem;
use std::collections::BTreeMap;

/// What stays the same through every edit of one file.
pub struct Reader {
    pub file: String,
    pub overrides: Legend,
    /// From 1.
    pub level: usize,
    /// As the file was opened.
    pub first_legend: Legend,
}

pub struct Survey {
    pub map: Map,
    pub legend: Legend,
    pub meanings: Grid<Meaning>,
    /// With `UNDER_LABEL` where a room's name is written.
    pub glyphs: Grid<char>,
    /// The names that are written on the grid, each at its middle.
    pub labels: Vec<(Pos, String)>,
    /// The line of the text for each row, and the characters before each row's first cell.
    pub lines: Vec<usize>,
    pub indent: usize,
}

impl Reader {
    /// None unless it is this game's format or a plain drawing, and has a character for each cell.
    pub fn survey(&self, text: &str) -> Result<Option<Survey>, Problem> {
        let level = self.level.to_string();
        let map = Map::read(text.as_bytes(), &self.file, &self.overrides, Some(&level))?;
        if !matches!(map.blueprint.origin.format, Format::Coldfeet | Format::Drawing) {
            return Ok(None);
        }
        formats::open(text.as_bytes(), &self.overrides, |opened| {
            let drawn = opened.levels[self.level - 1].draw()?;
            let cells = &drawn.cells;
            let settings = &opened.settings;
            let place_of_row = |y: i32| cells.place_in_file(Pos::new(0, y)).0;
            let lines = Vec::from_iter((0..cells.glyphs.height()).map(place_of_row));
            let Some((first, _)) = cells.glyphs.iter().find(|cell| cell.1 != ' ') else {
                return Ok(None);
            };
            let indent = cells.place_in_file(first).1.saturating_sub(first.x as usize);
            let written: Vec<&str> = text.lines().collect();
            let is_as_written = |(row, &line): (&String, &usize)| {
                let characters = written[line].chars().skip(indent).chain(std::iter::repeat(' '));
                row.chars().zip(characters).all(|(cell, character)| cell == character)
            };
            if !cells.glyphs.rows(|glyph| glyph).iter().zip(&lines).all(is_as_written) {
                return Ok(None);
            }
            let reading = glyphs::read(&drawn, &settings.legend, settings.map.exact);
            Ok(Some(Survey {
                map,
                legend: settings.legend.clone(),
                meanings: reading.meanings,
                glyphs: reading.glyphs,
                labels: reading.labels,
                lines,
                indent,
            }))
        })
    }
}

impl Survey {
    /// Whether it is the grid of `before`, now holding what is `meant`. What a blank stands for
    /// depends on the walls round it, and so is free to change.
    pub fn follows(&self, before: &Self, meant: &Grid<Meaning>) -> bool {
        let is_as_meant = |(pos, meaning): (Pos, Meaning)| {
            self.meanings.get(pos) == Some(meaning) || self.glyphs.get(pos) == Some(' ')
        };
        (self.lines[0], self.indent) == (before.lines[0], before.indent)
            && self.meanings.bounds() == meant.bounds()
            && meant.iter().all(is_as_meant)
    }

    /// For the plain sort of a thing, and not for someone in particular.
    pub fn commonest_glyph_for(&self, meaning: Meaning) -> Option<char> {
        let mut counts: BTreeMap<char, usize> = BTreeMap::new();
        for (pos, glyph) in self.glyphs.iter() {
            if self.meanings.get(pos) == Some(meaning) && ![' ', UNDER_LABEL].contains(&glyph) {
                *counts.entry(glyph).or_default() += 1;
            }
        }
        counts.retain(|&glyph, _| {
            self.legend.get(glyph).is_none_or(|entry| *entry == Figure::from(meaning))
        });
        counts.into_iter().max_by_key(|&(_, count)| count).map(|(glyph, _)| glyph)
    }

    /// Whether a glyph has an entry in the legend that is for one cell alone.
    pub fn is_drawn_once(&self, glyph: char) -> bool {
        let Some(entry) = self.legend.get(glyph) else { return false };
        self.map.blueprint.origin.level.1 == 1
            && self.glyphs.iter().filter(|cell| cell.1 == glyph).count() == 1
            && self.map.latecomers().all(|figure| figure != entry)
    }
}
