//! The formats that maps come in. Each is known by its own marks, and has its glyphs' meanings as data.

mod cataclysm;
mod crawl;
mod donjon;
mod encodings;
mod moving_ai;
mod nethack;
mod rexpaint;
mod sokoban;
mod vaults;

pub use encodings::text_of;

use super::cells::{Cells, Row};
use super::settings::{self, Settings};
use super::{Legend, Meaning, drawing};
use crate::grid::Pos;
use crate::text::{self, Problem};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::Display, strum::EnumIter,
)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    #[strum(to_string = "Cold Feet")]
    Coldfeet,
    #[strum(to_string = "plain drawing")]
    Drawing,
    #[strum(to_string = "DOS art")]
    DosArt,
    #[strum(to_string = "UTF-16 with no byte order mark")]
    UnmarkedUtf16,
    #[strum(to_string = "Crawl .des")]
    Crawl,
    #[strum(to_string = "NetHack .des")]
    NethackDes,
    #[strum(to_string = "NetHack .lua")]
    NethackLua,
    #[strum(to_string = "Angband vault.txt")]
    Angband,
    #[strum(to_string = "Sil vault.txt")]
    Sil,
    #[strum(to_string = "Cataclysm mapgen JSON")]
    Cataclysm,
    Sokoban,
    #[strum(to_string = "REXPaint")]
    Rexpaint,
    #[strum(to_string = "Moving AI")]
    MovingAi,
    #[strum(to_string = "donjon TSV")]
    Donjon,
}

/// Gives the levels of a text, if it has this format's marks.
type Reader = for<'a> fn(&'a str, &Legend) -> Option<(Format, Vec<Level<'a>>)>;

const READERS: [Reader; 9] = [
    moving_ai::read,
    cataclysm::read,
    nethack::read_lua,
    nethack::read_des,
    crawl::read,
    vaults::read,
    rexpaint::read_csv,
    donjon::read,
    sokoban::read,
];

/// Formats that are known but not read: marks that such a file has all of, and what to do instead.
const UNREAD: [(&[&str], &str); 4] = [
    (&["<map", "tilewidth="], TILED),
    (&["\"tilewidth\"", "\"layers\""], TILED),
    (
        &["<image>", "<ascii>"],
        "this is REXPaint's XML export; open its .xp file instead, or export it as TXT or CSV",
    ),
    (
        &["\"__header__\"", "LDtk"],
        "this is an LDtk project; export its IntGrid layer as CSV, with the simple export",
    ),
];
const TILED: &str = "this is a Tiled map, whose layers do not say which tiles are walls; \
                     export the layer with the walls as CSV, and open that";

/// What a format says its glyphs mean. With a second meaning, the first is only the likelier.
#[derive(Clone, Debug, Default)]
pub struct Key(BTreeMap<char, (Meaning, Option<Meaning>)>);

impl Key {
    /// Each meaning with all its glyphs. A later entry beats an earlier one.
    fn of(table: &[(&str, Meaning)]) -> Self {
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
}

/// The level that was picked from a file.
pub struct Opened {
    pub format: Format,
    pub drawn: Drawn,
    pub settings: Settings,
    pub name: Option<String>,
    /// From 1, and how many there are.
    pub level: (usize, usize),
}

/// `overrides` beats the file's legend. `wanted` is a level's number or name.
pub fn open(bytes: &[u8], overrides: &Legend, wanted: Option<&str>) -> Result<Opened, Problem> {
    if rexpaint::is_packed(bytes) {
        let settings = Settings { legend: overrides.clone(), ..Settings::default() };
        return pick(
            (Format::Rexpaint, vec![Level::new(None, || rexpaint::unpack(bytes))]),
            settings,
            wanted,
        );
    }
    let text = text_of(bytes)?;
    let (body, mut settings) = settings::split_off(&text)?;
    settings.legend.extend(overrides.clone());
    let legend = settings.legend.clone();
    if settings.map.exact {
        return pick((Format::Coldfeet, vec![drawing::exact(body)]), settings, wanted);
    }
    if let Some((_, advice)) =
        UNREAD.iter().find(|(marks, _)| marks.iter().all(|mark| body.contains(mark)))
    {
        return Err(Problem::whole_file(advice));
    }
    let levels = match READERS.iter().find_map(|read| read(body, &legend)) {
        Some(levels) => levels,
        None => (
            encodings::format_of(bytes).unwrap_or(Format::Drawing),
            drawing::levels(body, &legend)?,
        ),
    };
    pick(levels, settings, wanted)
}

fn pick(
    (format, levels): (Format, Vec<Level>),
    settings: Settings,
    wanted: Option<&str>,
) -> Result<Opened, Problem> {
    if levels.is_empty() {
        return Err(Problem::whole_file(format!(
            "this is a {format} file, but no map is drawn in it"
        )));
    }
    let is_named = |level: &Level, wanted: &str| {
        level.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(wanted))
    };
    let index = match wanted.map(str::trim) {
        None => levels.iter().position(|level| level.is_likely).unwrap_or(0),
        Some(wanted) => {
            let numbered =
                wanted.parse::<usize>().ok().filter(|number| (1..=levels.len()).contains(number));
            let named = || levels.iter().position(|level| is_named(level, wanted));
            numbered
                .map(|number| number - 1)
                .or_else(named)
                .ok_or_else(|| no_such_level(&levels, wanted))?
        }
    };
    let level = &levels[index];
    Ok(Opened {
        format,
        drawn: (level.draw)()?,
        settings,
        name: level.name.clone(),
        level: (index + 1, levels.len()),
    })
}

fn no_such_level(levels: &[Level], wanted: &str) -> Problem {
    let names = levels
        .iter()
        .filter_map(|level| level.name.as_deref())
        .filter(|name| name.parse::<usize>().is_err());
    let example = text::nearest(wanted, names.clone()).or(names.clone().next());
    let example = example.map(|name| format!(", or a name such as `{name}`")).unwrap_or_default();
    let count = text::counted(levels.len(), "level");
    Problem::whole_file(format!(
        "there is no level `{wanted}`; the file has {count}: give a number from 1{example}"
    ))
}

/// The rows between each `MAP` and its `ENDMAP`, with the lines since the last block, and until the next.
fn map_blocks<'a, 'b>(rows: &'b [Row<'a>]) -> Vec<[&'b [Row<'a>]; 3]> {
    let parts: Vec<&[Row]> = rows.split(|row| row.text.trim() == "MAP").collect();
    let end_of = |part: &[Row]| part.iter().position(|row| row.text.trim() == "ENDMAP");
    let block = |two: &[&'b [Row<'a>]]| {
        let (before, end) = (&two[0][end_of(two[0]).map_or(0, |end| end + 1)..], end_of(two[1])?);
        Some([before, &two[1][..end], &two[1][end + 1..]]).filter(|_| end > 0)
    };
    parts.windows(2).filter_map(block).collect()
}
