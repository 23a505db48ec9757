//! Any map as text in the game's own format, which reads back the same with no guess.

use super::drawing::labels::is_label_shaped;
use super::mission::Entry;
use super::{Figure, Light, Map, Meaning, toml_text};
use crate::grid::{Grid, Pos, Tile};
use crate::rules::Training;
use serde_json::{Map as Table, Value, json};
use strum::IntoEnumIterator;

/// For things that have no standard glyph.
const USUAL: [(Meaning, char); 7] = [
    (Meaning::Papers, '&'),
    (Meaning::Vest, '0'),
    (Meaning::Lamp, 'O'),
    (Meaning::Fuse, '$'),
    (Meaning::Flashbang, '1'),
    (Meaning::Smoke, '2'),
    (Meaning::Cuffs, '3'),
];

pub(super) fn usual_glyph(meaning: Meaning) -> Option<char> {
    USUAL.iter().find(|entry| entry.0 == meaning).map(|entry| entry.1)
}

/// Those that mean nothing unless a legend says so.
pub(super) fn spare_glyphs() -> impl Iterator<Item = char> {
    let is_spare = |&glyph: &char| {
        Meaning::of_standard_glyph(glyph).is_none() && USUAL.iter().all(|entry| entry.1 != glyph)
    };
    ('A'..='Z').chain('4'..='9').chain('a'..='z').chain('\u{4e00}'..='\u{9fff}').filter(is_spare)
}

/// A grid, and the tables of settings after it. What is null or empty is left out.
pub(super) fn text(glyphs: &Grid<char>, tables: &[(&str, Value)]) -> String {
    let mut text = glyphs.rows(|glyph| glyph).join("\n") + "\n";
    for (name, table) in tables {
        for one in table.as_array().into_iter().flatten() {
            text += &format!("\n[[{name}]]\n{}\n", toml_text::entries(one).join("\n"));
        }
        let entries = toml_text::entries(table);
        if !entries.is_empty() {
            text += &format!("\n[{name}]\n{}\n", entries.join("\n"));
        }
    }
    text
}

impl Map {
    /// With `figures` as its people and ghosts.
    pub(crate) fn written(&self, figures: &[(Pos, Figure)]) -> String {
        let plan = &self.blueprint;
        let mut legend = Table::new();
        let mut glyphs = self.tiles().map(|_, tile| tile.glyph());
        for &(pos, item) in &plan.items {
            let meaning =
                Meaning::iter().find(|meaning| meaning.item() == Some(item)).unwrap_or_default();
            let own = usual_glyph(meaning);
            if let Some(glyph) = own {
                legend.insert(glyph.to_string(), json!(meaning));
            }
            glyphs.set(pos, own.unwrap_or(meaning.glyph()));
        }
        let mut spare = spare_glyphs();
        let mut given = std::collections::BTreeMap::new();
        let as_figure =
            |entry: &Entry| Figure { name: entry.name.clone(), ..Meaning::Entry.into() };
        let entries = Vec::from_iter(plan.entries.iter().map(|entry| (entry.at, as_figure(entry))));
        for (pos, figure) in figures.iter().chain(&entries) {
            let is_standard = Meaning::of_standard_glyph(figure.is.glyph()) == Some(figure.is);
            let glyph = match *figure == Figure::from(figure.is) && is_standard {
                true => figure.is.glyph(),
                false => *given
                    .entry(json!(figure).to_string())
                    .or_insert_with(|| spare.next().unwrap_or('e')),
            };
            if glyph != figure.is.glyph() || !is_standard {
                legend.insert(glyph.to_string(), json!(figure));
            }
            glyphs.set(*pos, glyph);
        }
        if !plan.arena && plan.entries.iter().all(|entry| entry.at != plan.start) {
            glyphs.set(plan.start, '@');
        }
        let unwritten = plan
            .labels
            .iter()
            .filter(|(pos, label)| !write_label(&mut glyphs, *pos, label, &legend));
        let labels: Value =
            unwritten.map(|(pos, label)| (format!("{},{}", pos.x, pos.y), json!(label))).collect();
        let settings = json!({
            "name": plan.name,
            "intro": plan.intro,
            "training": Some(plan.training).filter(|&training| training != Training::default()),
            "alert": plan.alert.then_some(true),
            "light": Some(plan.light).filter(|&light| light != Light::Day),
            "record": Some(plan.record).filter(|record| !record.is_empty()),
            "exact": true,
            "known": plan.known.then_some(true),
            "arena": plan.arena.then_some(true),
        });
        let tables = [
            ("map", settings),
            ("player", json!(plan.kit)),
            ("sides", json!(plan.sides)),
            ("rules", json!(plan.rules)),
            ("legend", json!(legend)),
            ("labels", labels),
            ("buildings", json!(plan.buildings)),
            ("hints", json!(plan.hints)),
            ("objectives", json!(plan.objectives)),
            ("triggers", json!(plan.triggers)),
            ("drill", json!(plan.drill)),
        ];
        text(&glyphs, &tables)
    }
}

/// Writes a label on the floor around its place, if it would be read back from there.
fn write_label(
    glyphs: &mut Grid<char>,
    middle: Pos,
    label: &str,
    legend: &Table<String, Value>,
) -> bool {
    let length = label.chars().count() as i32;
    let cell = |nth: i32| middle.offset(nth - length / 2, 0);
    let is_glyph = |letter: char| {
        Meaning::of_standard_glyph(letter).is_some() || legend.contains_key(&letter.to_string())
    };
    let fits = label.chars().all(char::is_alphabetic)
        && is_label_shaped(label)
        && !label.chars().all(is_glyph)
        && (0..length).all(|nth| glyphs.get(cell(nth)) == Some(Tile::Floor.glyph()))
        && [-1, length]
            .into_iter()
            .all(|nth| !glyphs.get(cell(nth)).is_some_and(char::is_alphabetic));
    if fits {
        label.chars().zip(0..).for_each(|(letter, nth)| glyphs.set(cell(nth), letter));
    }
    fits
}
