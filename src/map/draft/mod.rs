//! A map's text while it is being edited. An edit changes as few characters as it can, and is then
//! read back as any file is, so what the sandbox shows is what the file holds.

mod page;
mod survey;
mod tables;
#[cfg(test)]
mod tests;

use super::glyphs::UNDER_LABEL;
use super::write::{spare_glyphs, usual_glyph};
use super::{Figure, Legend, MAX_SIDE, Map, Meaning, Objective};
use crate::grid::{Grid, Pos};
use crate::text::Problem;
use page::Page;
use serde_json::{Value, json};
use std::sync::Arc;
use survey::{Reader, Survey};

/// A glyph may be misread where it stands, as part of a word for instance. Then the next is tried.
const GLYPHS_TRIED: usize = 4;

#[derive(Debug, thiserror::Error)]
pub enum Undrawable {
    #[error("{}", .0.message)]
    Invalid(#[from] Problem),
    #[error("the text would then be read as something else")]
    Misread,
    #[error("a trigger waits on that objective")]
    Awaited,
    #[error("a side is from 3 to {MAX_SIDE} cells long")]
    Size,
}

#[derive(Clone)]
pub struct Draft {
    text: Arc<str>,
    reader: Arc<Reader>,
    survey: Arc<Survey>,
}

impl Draft {
    /// None if the file holds a map, but not as a character to a cell in this game's format.
    pub fn open(
        bytes: &[u8],
        file: &str,
        overrides: &Legend,
        level: Option<&str>,
    ) -> Result<Option<Self>, Problem> {
        let map = Map::read(bytes, file, overrides, level)?;
        let Ok(text) = crate::text::decode(bytes) else { return Ok(None) };
        let mut reader = Reader {
            file: file.to_owned(),
            overrides: overrides.clone(),
            level: map.blueprint.origin.level.0,
            first_legend: Legend::default(),
        };
        let Some(survey) = reader.survey(&text)? else { return Ok(None) };
        reader.first_legend = survey.legend.clone();
        Ok(Some(Self { text: text.into(), reader: reader.into(), survey: survey.into() }))
    }

    /// Any map, as `convert` would write it.
    pub fn converted(map: &Map) -> Result<Self, Undrawable> {
        let text = map.written(&map.blueprint.figures);
        Self::open(text.as_bytes(), map.name(), &Legend::default(), None)?
            .ok_or(Undrawable::Misread)
    }

    /// With `\n` line ends.
    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    pub fn map(&self) -> &Map {
        &self.survey.map
    }

    /// The same file with other text, such as it had earlier.
    pub fn with_text(&self, text: Arc<str>) -> Result<Self, Undrawable> {
        let survey = self.reader.survey(&text)?.ok_or(Undrawable::Misread)?;
        Ok(Self { text, reader: self.reader.clone(), survey: survey.into() })
    }

    /// What is drawn on a cell, with all that the legend says of it.
    pub fn at(&self, pos: Pos) -> Option<Figure> {
        let entry = self.survey.legend.get(self.survey.glyphs.get(pos)?);
        entry.cloned().or(self.survey.meanings.get(pos).map(Figure::from))
    }

    /// Draws on some cells, all at once.
    pub fn painted(&self, cells: &[(Pos, Figure)]) -> Result<Self, Undrawable> {
        self.painted_and(cells, |_| {})
    }

    fn painted_and(
        &self,
        cells: &[(Pos, Figure)],
        also: impl Fn(&mut Page),
    ) -> Result<Self, Undrawable> {
        let is_change =
            |(pos, figure): &&(Pos, Figure)| self.at(*pos).is_some_and(|now| now != *figure);
        let cells = Vec::from_iter(cells.iter().filter(is_change));
        if cells.is_empty() {
            return Ok(self.clone());
        }
        let mut meant = self.survey.meanings.clone();
        cells.iter().for_each(|(pos, figure)| meant.set(*pos, figure.is));
        self.first_that_reads_as(&meant, GLYPHS_TRIED, |page, attempt| {
            let mut chosen: Vec<(&Figure, char)> = Vec::new();
            for (pos, figure) in &cells {
                let known = chosen.iter().find(|(earlier, _)| *earlier == figure);
                let glyph = match known {
                    Some(&(_, glyph)) => glyph,
                    None => self.glyph_for(figure, attempt, page),
                };
                chosen.extend(known.is_none().then_some((figure, glyph)));
                page.put(*pos, glyph);
            }
            self.drop_unused_entries(page);
            also(page);
            Ok(())
        })
    }

    /// One that the file already has for it comes first. A new one is entered in the legend.
    fn glyph_for(&self, figure: &Figure, attempt: usize, page: &mut Page) -> char {
        let Survey { legend, .. } = &*self.survey;
        let is_plain = *figure == Figure::from(figure.is);
        let mut known = Vec::new();
        if is_plain {
            known.extend(self.survey.commonest_glyph_for(figure.is));
            let standard = figure.is.glyph();
            if Meaning::of_standard_glyph(standard) == Some(figure.is)
                && legend.get(standard).is_none()
            {
                known.push(standard);
            }
        }
        known.extend(legend.entries().filter(|entry| entry.1 == figure).map(|entry| *entry.0));
        known.dedup();
        if let Some(&glyph) = known.get(attempt) {
            return glyph;
        }
        let initial = figure.name.iter().filter_map(|name| name.chars().next());
        let fitting = initial.filter(char::is_ascii_alphabetic).chain(usual_glyph(figure.is));
        let is_free = |glyph: &char| !legend.knows(*glyph) && !page.has(*glyph);
        let mut free = fitting.chain([figure.is.glyph()]).chain(spare_glyphs()).filter(is_free);
        let glyph = free.nth(attempt - known.len()).unwrap_or(UNDER_LABEL);
        let entry = if is_plain { json!(figure.is) } else { json!(figure) };
        page.tables.set(&["legend"], &glyph.to_string(), &entry);
        glyph
    }

    /// Only those that were added here. One that came with the file may be there for a reason.
    fn drop_unused_entries(&self, page: &mut Page) {
        for (&glyph, _) in self.survey.legend.entries() {
            if self.reader.first_legend.get(glyph).is_none() && !page.draws(glyph) {
                page.tables.set(&["legend"], &glyph.to_string(), &Value::Null);
            }
        }
    }

    /// Changes someone. Whatever names them follows a change of name.
    pub fn changed(&self, pos: Pos, figure: &Figure) -> Result<Self, Undrawable> {
        let Some((glyph, before)) = self.survey.glyphs.get(pos).zip(self.at(pos)) else {
            return Ok(self.clone());
        };
        let follow_the_name = |page: &mut Page| {
            if let (Some(old), Some(new)) = (&before.name, &figure.name)
                && old != new
            {
                page.tables.rename_person(old, new);
            }
        };
        if !self.survey.is_drawn_once(glyph) || self.reader.overrides.get(glyph).is_some() {
            return self.painted_and(&[(pos, figure.clone())], follow_the_name);
        }
        let mut meant = self.survey.meanings.clone();
        meant.set(pos, figure.is);
        self.first_that_reads_as(&meant, 1, |page, _| {
            page.tables.change(&["legend", &glyph.to_string()], &json!(before), &json!(figure));
            follow_the_name(page);
            Ok(())
        })
    }

    /// Sets one key of a table or, with null, removes it.
    pub fn with_setting(
        &self,
        table: &[&str],
        key: &str,
        value: &Value,
    ) -> Result<Self, Undrawable> {
        self.with_tables(|page| {
            page.tables.set(table, key, value);
            Ok(())
        })
    }

    /// With the objective at an index changed, removed or, just past the last, added.
    pub fn with_objective(
        &self,
        index: usize,
        objective: Option<&Objective>,
    ) -> Result<Self, Undrawable> {
        let before = self.map().blueprint.objectives.get(index);
        self.with_tables(|page| match (before, objective) {
            (Some(before), Some(objective)) => {
                let path = ["objectives", &index.to_string()];
                page.tables.change(&path, &json!(before), &json!(objective));
                Ok(())
            }
            (None, Some(objective)) => {
                page.tables.add_objective(&json!(objective));
                Ok(())
            }
            (_, None) => page.tables.remove_objective(index, &self.map().blueprint.triggers),
        })
    }

    /// Gives the room that a cell is in another name, or none.
    pub fn with_label(&self, pos: Pos, name: Option<&str>) -> Result<Self, Undrawable> {
        let map = self.map();
        let layout = self.map().layout();
        let is_in_it = |at: &Pos| {
            *at == pos
                || layout.room_at(pos).is_some() && layout.room_around(*at) == layout.room_at(pos)
        };
        self.with_tables(|page| {
            for (at, _) in map.blueprint.labels.iter().filter(|(at, _)| is_in_it(at)) {
                page.erase_label(*at);
            }
            page.tables.set(&["labels"], &format!("{},{}", pos.x, pos.y), &json!(name));
            if let (Some(old), Some(new)) = (map.label_at(pos), name) {
                page.tables.rename_room(old, new);
            }
            Ok(())
        })
    }

    /// It grows or is cut at the right and the bottom, so that no cell is renumbered.
    pub fn resized(&self, width: i32, height: i32) -> Result<Self, Undrawable> {
        if [width, height].iter().any(|side| !(3..=MAX_SIDE as i32).contains(side)) {
            return Err(Undrawable::Size);
        }
        let fill = if self.map().has_street() { Meaning::Ground } else { Meaning::Wall };
        let meant = Grid::filled(width, height, fill)
            .map(|pos, fill| self.survey.meanings.get(pos).unwrap_or(fill));
        self.first_that_reads_as(&meant, 2, |page, attempt| {
            let glyph = self.glyph_for(&fill.into(), attempt, page);
            page.resize(width as usize, height as usize, glyph);
            Ok(())
        })
    }

    fn with_tables(
        &self,
        edit: impl Fn(&mut Page) -> Result<(), Undrawable>,
    ) -> Result<Self, Undrawable> {
        self.first_that_reads_as(&self.survey.meanings, 1, |page, _| edit(page))
    }

    /// Makes an edit in each of some ways until the text reads as is meant. If none does, it tries
    /// them again with `exact`, which turns the reader's guessing off.
    fn first_that_reads_as(
        &self,
        meant: &Grid<Meaning>,
        attempts: usize,
        edit: impl Fn(&mut Page, usize) -> Result<(), Undrawable>,
    ) -> Result<Self, Undrawable> {
        let mut first_fault = None;
        for is_exact in [false, true] {
            for attempt in 0..attempts {
                let mut page = Page::of(&self.text, &self.survey).ok_or(Undrawable::Misread)?;
                edit(&mut page, attempt)?;
                if is_exact {
                    page.tables.set(&["map"], "exact", &json!(true));
                }
                match self.with_text(page.text().into()) {
                    Ok(draft) if draft.survey.follows(&self.survey, meant) => return Ok(draft),
                    Ok(_) | Err(Undrawable::Misread) => {}
                    Err(fault) => first_fault = first_fault.or(Some(fault)),
                }
            }
        }
        Err(first_fault.unwrap_or(Undrawable::Misread))
    }
}
