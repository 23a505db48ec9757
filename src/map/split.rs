//! Splits the rows of a grid into cells, whatever sets them apart.

use super::find::{Row, too_large};
use super::{Legend, MAX_SIDE};
use crate::grid::{Grid, Pos};
use crate::text::Problem;

/// A row may spend this many bytes on each cell before it is plainly past the size limit.
const MAX_BYTES_A_CELL: usize = 16;

/// One glyph a cell, with the place in the file that each came from.
#[derive(Debug)]
pub struct Cells {
    pub glyphs: Grid<char>,
    /// Words that had a spreadsheet cell to themselves.
    pub labels: Vec<(Pos, String)>,
    lines: Vec<usize>,
    columns: Grid<u16>,
}

impl Cells {
    pub fn problem(&self, pos: Pos, message: impl AsRef<str>) -> Problem {
        let column = self.columns.get(pos).map_or(1, usize::from);
        Problem::at(self.lines[pos.y as usize], column, message)
    }
}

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
    let bare = unwrapped(rows);
    let texts: Vec<&str> = bare.iter().map(|&(_, text)| text).collect();
    let indent = texts.iter().map(|text| indentation(text)).min().unwrap_or(0);
    let separator = separator(&texts, indent, legend);
    let (mut split, mut labels) = (Vec::new(), Vec::new());
    for ((row, &(skipped, text)), y) in rows.iter().zip(&bare).zip(0..) {
        let mut glyphs: Vec<(u16, char)> = Vec::new();
        for ((column, field), x) in fields(text, indent, separator).into_iter().zip(0..) {
            if is_word(field) {
                labels.push((Pos::new(x, y), field.trim_matches(['(', ')']).to_owned()));
            }
            glyphs.push(((column + skipped) as u16, glyph_of(field)));
        }
        while glyphs.pop_if(|cell| cell.1 == ' ').is_some() {}
        if let Some(&(column, _)) = glyphs.get(MAX_SIDE) {
            return Err(too_large(row.line, column.into()));
        }
        split.push(glyphs);
    }
    // A spreadsheet pads with empty columns, as a text file does with indentation.
    let blank_lead = |row: &Vec<(u16, char)>| row.iter().position(|cell| cell.1 != ' ');
    let margin = split.iter().filter_map(blank_lead).min().unwrap_or(0);
    let top = split.iter().take_while(|row| row.is_empty()).count();
    let bottom = split.iter().rposition(|row| !row.is_empty()).map_or(top, |last| last + 1);
    let width = split.iter().map(Vec::len).max().unwrap_or(0) - margin;
    if width == 0 {
        return Err(Problem::at(rows[0].line, 1, "every cell of the grid is empty"));
    }
    let mut cells = Cells {
        glyphs: Grid::filled(width as i32, (bottom - top) as i32, ' '),
        columns: Grid::filled(width as i32, (bottom - top) as i32, 1),
        lines: rows[top..bottom].iter().map(|row| row.line).collect(),
        labels,
    };
    cells.labels.iter_mut().for_each(|(pos, _)| *pos = pos.offset(-(margin as i32), -(top as i32)));
    for (row, y) in split[top..bottom].iter().zip(0..) {
        for (&(column, glyph), x) in row.iter().skip(margin).zip(0..) {
            cells.glyphs.set(Pos::new(x, y), glyph);
            cells.columns.set(Pos::new(x, y), column);
        }
    }
    Ok(cells)
}

/// Strips the quotes or brackets from rows copied out of source code, noting the columns skipped.
fn unwrapped<'a>(rows: &[Row<'a>]) -> Vec<(usize, &'a str)> {
    let strip = |row: &Row<'a>, (open, close): (char, char)| {
        let text = row.text.trim().trim_end_matches([',', ';', '+', ' ']);
        text.strip_prefix(open)?.strip_suffix(close)?;
        let inner = text.trim_start_matches(open).trim_end_matches(close);
        let is_quoted_csv = ["\",\"", "\";\"", "\"\t\""].iter().any(|joint| inner.contains(joint));
        let skipped = row.text.chars().take_while(|&c| c == open || c.is_whitespace()).count();
        Some((skipped, inner)).filter(|_| !is_quoted_csv && !inner.is_empty())
    };
    [('"', '"'), ('\'', '\''), ('[', ']'), ('{', '}')]
        .into_iter()
        .filter(|_| rows.len() > 1)
        .find_map(|pair| rows.iter().map(|row| strip(row, pair)).collect())
        .unwrap_or_else(|| rows.iter().map(|row| (0, row.text)).collect())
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
        let (mut counts, mut some_row_is_full, mut all_rows_are_full) = (Vec::new(), false, true);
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
    let (mut fields, mut column) = (Vec::new(), 1);
    loop {
        let quotes_the_mark = text.chars().take(3).eq(['"', mark, '"']) && mark == ',';
        let end = if quotes_the_mark { 3 } else { 0 };
        let end = text[end..].find(mark).map_or(text.len(), |found| end + found);
        let field = text[..end].trim();
        let unquoted = ['"', '\''].iter().find_map(|&q| field.strip_prefix(q)?.strip_suffix(q));
        fields.push((column, unquoted.map_or(field, |f| if f == "\"\"" { "\"" } else { f })));
        column += text[..end].chars().count() + 1;
        match text.get(end + 1..) {
            Some(rest) => text = rest,
            None => return fields,
        }
    }
}

fn is_number(field: &str) -> bool {
    field.len() <= 3 && field.parse::<i16>().is_ok()
}

fn is_word(field: &str) -> bool {
    let bare = field.trim_matches(['(', ')']);
    bare.chars().all(|c| c.is_alphabetic() || c == ' ') && super::labels::is_label_shaped(bare)
}

/// Longer numbers, as tile editors export, each get a private character of their own.
fn glyph_of(field: &str) -> char {
    match field.parse::<i16>() {
        Ok(digit @ 0..=9) => char::from(b'0' + digit as u8),
        Ok(number) => char::from_u32((0xe100 + i32::from(number)) as u32).unwrap_or('?'),
        Err(_) if is_word(field) => '.',
        Err(_) => field.chars().next().unwrap_or(' '),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<String> {
        let rows: Vec<Row> = text.lines().zip(1..).map(|(text, line)| Row { line, text }).collect();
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
