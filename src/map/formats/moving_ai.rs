//! The Moving AI grid benchmarks: a header of four lines, then the rows.

use crate::map::Meaning::*;
use crate::map::cells::{Cells, Row};
use crate::map::format::Format;
use crate::map::level::{Drawn, Key, Level};
use crate::map::{Legend, Meaning};
use crate::text::Problem;

const GLYPHS: [(&str, Meaning); 2] = [("@OTW", Wall), (".GS", Floor)];

pub fn read<'a>(text: &'a str, _: &Legend) -> Option<(Format, Vec<Level<'a>>)> {
    let lines =
        Row::all(text).filter(|row| !row.text.trim().is_empty() && !row.text.starts_with("```"));
    let lines: Vec<Row> = lines.skip_while(|row| row.after("type octile").is_none()).collect();
    let end = lines
        .iter()
        .take(5)
        .position(|row| row.text.trim() == "map")
        .filter(|end| end + 1 < lines.len())?;
    let draw = move || {
        let bare: Vec<Row> =
            lines[end + 1..].iter().filter_map(|row| row.trim_end().after("")).collect();
        let cells = Cells::of_rows(&bare)?;
        let sizes = [("height", cells.glyphs.height()), ("width", cells.glyphs.width())];
        let misstated = sizes.into_iter().filter_map(|(name, actual)| {
            let stated = lines[..end].iter().find_map(|row| row.after(name))?;
            let message =
                format!("the grid's {name} is {actual}, not as stated; it is read as drawn");
            (stated.text.trim().parse() != Ok(actual)).then(|| Problem::at(stated.line, 1, message))
        });
        // People add this game's own glyphs to a benchmark, to play on it.
        let mut key = Key::of(&GLYPHS);
        for (glyph, meaning) in
            (' '..='~').filter_map(|glyph| Some((glyph, Meaning::of_standard_glyph(glyph)?)))
        {
            key.0.entry(glyph).or_insert((meaning, None));
        }
        Ok(Drawn { warnings: misstated.collect(), ..Drawn::new(cells, Some(key)) })
    };
    Some((Format::MovingAi, vec![Level::new(None, draw)]))
}
