//! Splits the rows of a grid into cells, whatever sets them apart.

use crate::grid::Pos;
use crate::map::cells::{Cells, Row, glyph_of_number, too_large};
use crate::map::{Legend, MAX_SIDE, Meaning};
use crate::text::Problem;

/// A row may spend this many bytes on each cell before it is plainly past the size limit.
const MAX_BYTES_A_CELL: usize = 32;

/// Tiled sets the four bits above a tile's number when the tile is flipped or turned.
const TILE_BITS: i64 = (1 << 28) - 1;

/// A cell's column in the file, and its text.
type Field<'a> = (usize, &'a str);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Separator {
    None,
    /// A space after every cell, so that a space can also be a cell.
    EveryOther,
    Spaces,
    Mark(char),
}

pub fn cells(rows: &[Row], legend: &Legend) -> Result<Cells, Problem> {
    let overlong = rows.iter().find(|row| row.text.len() > MAX_SIDE * MAX_BYTES_A_CELL);
    if let Some(row) = rows.get(MAX_SIDE).or(overlong) {
        return Err(too_large(row.line, 1));
    }
    let (rows, are_strings) = super::code::unwrapped(rows);
    let texts: Vec<&str> = rows.iter().map(|row| row.text).collect();
    let indent = texts.iter().map(|text| indentation(text)).min().unwrap_or(0);
    let separator = separator(&texts, indent, legend);
    let mut split = Vec::new();
    let mut labels = Vec::new();
    let is_spelled_out = texts.iter().any(|text| text.matches("wall").nth(2).is_some());
    for (row, y) in rows.iter().zip(0..) {
        let mut glyphs: Vec<(usize, char)> = Vec::new();
        let mut fields = fields(row.text, indent, separator);
        if are_strings {
            unescape(&mut fields);
        }
        for ((column, field), x) in fields.into_iter().zip(0..) {
            let named = if is_spelled_out { field.parse().ok().map(Meaning::glyph) } else { None };
            if is_word(field) && named.is_none() {
                labels.push((Pos::new(x, y), field.trim_matches(['(', ')']).to_owned()));
            }
            glyphs.push((column + row.skipped, named.unwrap_or_else(|| glyph_of(field))));
        }
        while glyphs.pop_if(|cell| cell.1 == ' ').is_some() {}
        split.push((row.line, glyphs));
    }
    let mut cells = Cells::new(&split)?;
    cells.labels = labels;
    cells.trimmed()
}

/// Drops the backslash before a quote or another backslash.
fn unescape(fields: &mut Vec<Field>) {
    let mut was_escaped = false;
    fields.dedup_by(|next, last| {
        was_escaped = !was_escaped && last.1 == "\\" && ["\\", "\"", "'"].contains(&next.1);
        if was_escaped {
            *last = *next;
        }
        was_escaped
    });
}

fn indentation(text: &str) -> usize {
    with_tabs_expanded(text).take_while(|(_, cell)| *cell == " ").count()
}

fn with_tabs_expanded(text: &str) -> impl Iterator<Item = Field<'_>> {
    let mut drawn = 0;
    text.char_indices().zip(1..).flat_map(move |((offset, glyph), column)| {
        let (cell, width) = match glyph {
            '\t' => (" ", 8 - drawn % 8),
            _ => (&text[offset..offset + glyph.len_utf8()], 1),
        };
        drawn += width;
        std::iter::repeat_n((column, cell), width)
    })
}

fn separator(rows: &[&str], indent: usize, legend: &Legend) -> Separator {
    let holds_cells = |separator: Separator| {
        let mut counts = Vec::new();
        let mut some_row_is_full = false;
        let mut all_rows_are_full = true;
        for row in rows {
            let fields = fields(row, indent, separator);
            let is_cell = |f: &Field| f.1.chars().count() <= 1 || is_number(f.1) || is_word(f.1);
            if fields.len() < 2 || !fields.iter().all(is_cell) {
                return false;
            }
            let full =
                fields.len() > 2 && fields[..fields.len() - 1].iter().all(|f| !f.1.is_empty());
            some_row_is_full |= full;
            all_rows_are_full &= full;
            counts.push(fields.len());
        }
        let even = counts.windows(2).all(|two| two[0] == two[1]);
        match separator {
            // A comma is also ground, so it has to earn the job.
            Separator::Mark(',') => {
                let has_walls = rows
                    .iter()
                    .any(|row| row.contains("#,#") || row.contains(|c| !legend.knows(c)));
                all_rows_are_full || even && (some_row_is_full || has_walls)
            }
            Separator::Mark('\t') => rows.iter().any(|row| row.trim().contains('\t')),
            Separator::Mark(mark) => legend.get(mark).is_none(),
            _ => even && some_row_is_full,
        }
    };
    let every_other = rows.iter().all(|row| {
        with_tabs_expanded(row).skip(indent + 1).step_by(2).all(|(_, cell)| cell == " ")
    });
    ['\t', ';', ',']
        .map(Separator::Mark)
        .into_iter()
        .find(|&mark| holds_cells(mark))
        .or(every_other.then_some(Separator::EveryOther))
        .or_else(|| holds_cells(Separator::Spaces).then_some(Separator::Spaces))
        .unwrap_or(Separator::None)
}

fn fields(text: &str, indent: usize, separator: Separator) -> Vec<Field<'_>> {
    let drawn = with_tabs_expanded(text).skip(indent);
    match separator {
        Separator::None => drawn.collect(),
        Separator::EveryOther => drawn.step_by(2).collect(),
        Separator::Spaces => delimited(text, ' ').into_iter().filter(|f| !f.1.is_empty()).collect(),
        Separator::Mark(mark) => delimited(text, mark),
    }
}

/// Not a CSV parser, because a lone `"` here is a window and must not open a quotation.
fn delimited(mut text: &str, mark: char) -> Vec<Field<'_>> {
    let mut fields = Vec::new();
    let mut column = 1;
    loop {
        let quotes_the_mark = mark == ','
            && ["\",\"", "','"].iter().any(|quoted| text.trim_start().starts_with(quoted));
        let end = if quotes_the_mark { text.len() - text.trim_start().len() + 3 } else { 0 };
        let end = text[end..].find(mark).map_or(text.len(), |found| end + found);
        let field = text[..end].trim();
        let unquoted = ['"', '\''].iter().find_map(|&q| field.strip_prefix(q)?.strip_suffix(q));
        // An entry of a key, in a spare cell.
        let unquoted = if field.contains(" = ") { Some("") } else { unquoted };
        fields.push((column, unquoted.map_or(field, |f| if f == "\"\"" { "\"" } else { f })));
        column += text[..end].chars().count() + 1;
        match text.get(end + 1..) {
            Some(rest) => text = rest,
            None => return fields,
        }
    }
}

fn is_number(field: &str) -> bool {
    number(field).is_some() && (field.len() <= 3 || !field.chars().all(|c| "01".contains(c)))
}

/// The glyph of a whole number, which a program may have written as `1.0` or `1.000e+00`.
fn number(field: &str) -> Option<char> {
    let is_framed = field.ends_with(|c: char| c.is_ascii_digit()) && !field.starts_with(['.', '+']);
    let value = field
        .replace('−', "-")
        .parse::<f64>()
        .ok()
        .filter(|value| is_framed && value.fract() == 0.0)?;
    let value = value as i64;
    let is_flipped_tile = (TILE_BITS + 1..1 << 32).contains(&value.saturating_abs());
    glyph_of_number(i32::try_from(if is_flipped_tile { value & TILE_BITS } else { value }).ok()?)
}

fn is_word(field: &str) -> bool {
    let bare = field.trim_matches(['(', ')']);
    bare.chars().all(|c| c.is_alphabetic() || c == ' ') && super::labels::is_label_shaped(bare)
}

fn glyph_of(field: &str) -> char {
    let written = || if is_word(field) { '.' } else { field.chars().next().unwrap_or(' ') };
    number(field).unwrap_or_else(written)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<String> {
        let rows: Vec<Row> = Row::all(text).collect();
        cells(&rows, &Legend::default()).unwrap().glyphs.rows(|glyph| glyph)
    }

    #[test]
    fn every_separator_gives_the_same_cells() {
        for text in [
            "  ###\n  #@#",
            "\t###\n\t#@#",
            "# # #\n# @ #",
            "#  #  #\n#  @  #",
            "#,#,#,\n#,@,#,",
            "#, #, #\n#, @, #",
            ";;;\n;#;#;#\n;#;@;#",
            "#\t#\t#\n#\t@\t#",
            "\"#\",\"#\",\"#\"\n\"#\",\"@\",\"#\"",
            "  \"###\",\n  \"#@#\",",
            "['#','#','#'],\n['#','@','#']",
        ] {
            assert_eq!(split(text), ["###", "#@#"], "{text}");
        }
    }

    #[test]
    fn a_field_of_ground_is_not_a_spreadsheet() {
        assert_eq!(split(",,@,,\n,,,,e"), [",,@,,", ",,,,e"]);
    }
}
