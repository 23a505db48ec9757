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
use super::level::Level;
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

/// What a file holds.
pub struct Opened<'a> {
    pub format: Format,
    /// There is at least one.
    pub levels: Vec<Level<'a>>,
    pub settings: Settings,
}

/// Hands what the file holds to `then`, since the levels borrow its text. `overrides` beats its legend.
pub fn open<T>(
    bytes: &[u8],
    overrides: &Legend,
    then: impl FnOnce(&Opened) -> Result<T, Problem>,
) -> Result<T, Problem> {
    if rexpaint::is_packed(bytes) {
        return then(&Opened {
            format: Format::Rexpaint,
            levels: vec![Level::new(None, || rexpaint::unpack(bytes))],
            settings: Settings { legend: overrides.clone(), ..Settings::default() },
        });
    }
    let text = text::decode(bytes)?;
    let (body, mut settings) = settings::split_off(&text)?;
    settings.legend.extend(overrides.clone());
    let (format, levels) = levels(body, &settings)?;
    if levels.is_empty() {
        return Err(Problem::whole_file(format!(
            "this is a {format} file, but no map is drawn in it"
        )));
    }
    then(&Opened { format, levels, settings })
}

fn levels<'a>(body: &'a str, settings: &Settings) -> Result<(Format, Vec<Level<'a>>), Problem> {
    if settings.map.exact {
        return Ok((Format::Coldfeet, vec![drawing::exact(body)]));
    }
    if let Some((_, advice)) =
        UNREAD.iter().find(|(marks, _)| marks.iter().all(|mark| body.contains(mark)))
    {
        return Err(Problem::whole_file(advice));
    }
    match READERS.iter().find_map(|read| read(body, &settings.legend)) {
        Some(known) => Ok(known),
        None => Ok((Format::Drawing, drawing::levels(body, &settings.legend)?)),
    }
}
