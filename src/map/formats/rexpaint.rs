//! REXPaint's .xp, and its CSV export. They hold a drawing in code page 437, with no meanings.

use crate::grid::{Grid, Pos};
use crate::map::cells::{Cells, Row, glyph_of_number, too_large};
use crate::map::format::Format;
use crate::map::level::{Drawn, Level};
use crate::map::{Legend, MAX_SIDE};
use crate::text::{MAX_FILE_BYTES, Problem};
use oem_cp::code_table::DECODING_TABLE_CP437;
use std::collections::BTreeMap;
use std::io::{BufReader, Read};

const MOST_LAYERS: i32 = 9;
/// In all layers together, which bounds the work that a small file can ask for.
const MOST_CELLS: usize = 4 * MAX_SIDE * MAX_SIDE;
/// The background that lets the layer beneath show.
const CLEAR: [u8; 3] = [255, 0, 255];
const PICTURES: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";

/// A glyph, and its background.
type Cell = (char, [u8; 3]);

pub fn is_packed(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

fn glyph(code: u32) -> char {
    match code {
        0..32 => PICTURES.chars().nth(code as usize).unwrap_or(' '),
        127 => '⌂',
        32..127 => char::from(code as u8),
        128..255 => DECODING_TABLE_CP437[code as usize - 128],
        255 => ' ',
        _ => char::from_u32(code).unwrap_or('?'),
    }
}

/// It is read as it unpacks, so nothing is unpacked that the limits do not allow.
pub fn unpack(bytes: &[u8]) -> Result<Drawn, Problem> {
    fn take<const N: usize>(stream: &mut impl Read) -> Result<[u8; N], Problem> {
        let mut bytes = [0; N];
        stream.read_exact(&mut bytes).map(|()| bytes).map_err(|_| damaged())
    }
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Problem::whole_file("the file is larger than the limit of 4 MiB"));
    }
    let stream = &mut BufReader::new(flate2::bufread::GzDecoder::new(bytes));
    // The oldest files start with their count of layers, and later ones with a negative version.
    let first = i32::from_le_bytes(take(stream)?);
    let layers = if first < 0 { i32::from_le_bytes(take(stream)?) } else { first };
    if !(1..=MOST_LAYERS).contains(&layers) {
        return Err(damaged());
    }
    let mut picture: Option<Grid<Cell>> = None;
    for _ in 0..layers {
        let width = i32::from_le_bytes(take(stream)?);
        let height = i32::from_le_bytes(take(stream)?);
        match (width.min(height), width.max(height)) {
            (..1, _) => return Err(damaged()),
            (_, side) if side as usize > MAX_SIDE => return Err(too_large(1, 1)),
            _ if (width * height * layers) as usize > MOST_CELLS => {
                return Err(Problem::whole_file(
                    "its layers hold more than the limit of 4 million cells; merge them",
                ));
            }
            _ => {}
        }
        let picture = picture.get_or_insert_with(|| Grid::filled(width, height, (' ', [0; 3])));
        if (width, height) != (picture.width(), picture.height()) {
            return Err(damaged());
        }
        for pos in (0..width).flat_map(|x| (0..height).map(move |y| Pos::new(x, y))) {
            let code = u32::from_le_bytes(take(stream)?);
            let [.., red, green, blue] = take::<6>(stream)?;
            if [red, green, blue] != CLEAR {
                picture.set(pos, (glyph(code), [red, green, blue]));
            }
        }
    }
    // Reading to the end checks the checksum, and finds anything that hides behind a small picture.
    match (stream.read(&mut [0]), picture) {
        (Ok(0), Some(picture)) => drawn(&picture),
        _ => Err(damaged()),
    }
}

fn damaged() -> Problem {
    Problem::whole_file(
        "this is compressed, but is not a whole REXPaint .xp file; unpack any other map first",
    )
}

pub fn read_csv<'a>(text: &'a str, _: &Legend) -> Option<(Format, Vec<Level<'a>>)> {
    let place =
        |row: Row, name: &str| row.fields().position(|field| field.eq_ignore_ascii_case(name));
    let is_header = |row: &Row| ["x", "y", "ascii"].iter().all(|name| place(*row, name).is_some());
    let rows = Row::all(text)
        .filter(|row| row.fields().any(|field| !field.is_empty()) && !row.text.starts_with("```"));
    let header = rows.clone().take(10).find(is_header)?;
    let rows = rows.filter(move |row| row.line > header.line);
    let [x, y, code, colour] = ["x", "y", "ascii", "background"].map(|name| place(header, name));
    let cell = move |row: Row<'a>| {
        let field = |column: Option<usize>| row.fields().nth(column?);
        let numbers: Vec<u32> =
            [x, y, code].into_iter().filter_map(|column| field(column)?.parse().ok()).collect();
        let colour = field(colour)
            .and_then(|code| u32::from_str_radix(code.trim_start_matches('#'), 16).ok());
        let [_, back @ ..] = colour.unwrap_or(0).to_be_bytes();
        match numbers[..] {
            [x, y, _] if x.max(y) as usize >= MAX_SIDE => Err(too_large(row.line, 1)),
            [x, y, code] => Ok((Pos::new(x as i32, y as i32), (glyph(code), back))),
            _ => Err(Problem::at(
                row.line,
                1,
                "a row of REXPaint's CSV needs whole numbers under X, Y and ASCII",
            )),
        }
    };
    let draw = move || {
        let cells: Vec<(Pos, Cell)> = rows.clone().map(cell).collect::<Result<_, Problem>>()?;
        let far = cells
            .iter()
            .fold(Pos::new(0, 0), |far, (pos, _)| Pos::new(far.x.max(pos.x), far.y.max(pos.y)));
        let mut picture = Grid::filled(far.x + 1, far.y + 1, (' ', [0; 3]));
        cells
            .into_iter()
            .filter(|(_, cell)| cell.1 != CLEAR)
            .for_each(|(pos, cell)| picture.set(pos, cell));
        drawn(&picture)
    };
    Some((Format::Rexpaint, vec![Level::new(None, draw)]))
}

/// A picture that is painted more than it is lettered has a number for each colour.
fn drawn(picture: &Grid<Cell>) -> Result<Drawn, Problem> {
    let painted = picture
        .iter()
        .map(|(_, cell)| cell)
        .filter(|&(glyph, back)| glyph == ' ' && back != [0; 3]);
    let lettered = picture.iter().filter(|(_, cell)| cell.0 != ' ').count();
    let mut numbers: BTreeMap<[u8; 3], i32> = BTreeMap::new();
    let mut count = 0;
    for (_, back) in painted {
        let next = 10 + numbers.len() as i32;
        numbers.entry(back).or_insert(next);
        count += 1;
    }
    let glyphs = picture.map(|_, (glyph, back)| match numbers.get(&back) {
        Some(&number) if glyph == ' ' && count > 8 * lettered => {
            glyph_of_number(number).unwrap_or('?')
        }
        _ => glyph,
    });
    Ok(Drawn::new(Cells::of_grid(glyphs).trimmed()?, None))
}
