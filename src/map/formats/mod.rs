//! The formats that maps come in. Each is known by its own marks, and has its glyphs' meanings as data.

mod blocks;
mod branches;
mod cataclysm;
mod crawl;
mod donjon;
mod moving_ai;
mod nethack;
mod rexpaint;
mod sokoban;
mod vaults;

use super::drawing;
use super::format::Format;
use super::legend::Legend;
use super::level::{Drawn, Level};
use super::settings::{self, Settings};
use crate::text::{self, Problem};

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
    let text = text::decode(bytes)?;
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
        None => (Format::Drawing, drawing::levels(body, &legend)?),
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
        drawn: level.draw()?,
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
