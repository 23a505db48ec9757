//! Finds the grids among titles, size headers, comments, fences, code and notes.

use super::code;
use super::dialect::is_drawn_wall;
use super::notes::{heading, is_comment, is_note, is_underline};
use crate::map::cells::{Row, too_large};
use crate::map::{Legend, MAX_SIDE};
use crate::text::Problem;
use std::collections::BTreeSet;

const MAX_LINES: usize = 100_000;
const PARTED_ROW: &str = "this line is left out, since it stands apart from the grid; \
                          close the gap if it is a row, or start it with ; if it is not";

#[derive(Debug)]
pub struct Found<'a> {
    pub rows: Vec<Row<'a>>,
    /// The note just above it.
    pub heading: Option<&'a str>,
    /// About lone lines beside it that may be rows of it.
    pub warnings: Vec<Problem>,
}

/// There is at least one.
pub fn grids<'a>(text: &'a str, legend: &Legend) -> Result<Vec<Found<'a>>, Problem> {
    let mut lines: Vec<Row> =
        Row::all(text).filter(|row| !is_blank(row.text)).take(MAX_LINES + 1).collect();
    if lines.len() > MAX_LINES {
        return Err(too_large(lines[MAX_SIDE].line, 1));
    }
    code::cut_quotes(&mut lines);
    let mut grids: Vec<&[Row]> = paragraphs(&lines)
        .flat_map(code::lists)
        .flat_map(|rows| between_headings(rows, legend))
        .map(|rows| without_notes(rows, legend))
        .filter(|rows| !rows.is_empty())
        .flat_map(unstacked)
        .collect();
    // A stray line such as a rule or a key is no rival to a grid of several rows.
    let mut strays: BTreeSet<usize> = BTreeSet::new();
    if grids.iter().any(|rows| rows.len() > 1) {
        strays.extend(grids.extract_if(.., |rows| rows.len() == 1).map(|rows| rows[0].line));
    }
    if grids.is_empty() {
        let line = lines.first().map_or(1, |row| row.line);
        return Err(Problem::at(
            line,
            1,
            "no grid found: draw one with # for walls and . for floor",
        ));
    }
    let found = |rows: &[Row<'a>]| {
        let above = lines[..lines.partition_point(|row| row.line < rows[0].line)].last();
        let last = rows[rows.len() - 1];
        let below = lines.get(lines.partition_point(|row| row.line <= last.line));
        let beside = [above.zip(Some(rows[0])), below.zip(Some(last))].into_iter().flatten();
        let warnings = beside
            .filter(|&(stray, edge)| {
                strays.contains(&stray.line) && is_like_a_row(*stray, edge, rows)
            })
            .map(|(stray, _)| Problem::at(stray.line, 1, PARTED_ROW))
            .collect();
        let title = above.filter(|row| is_note(**row, None, legend));
        Found { rows: rows.to_vec(), heading: title.map(|row| heading(row.text)), warnings }
    };
    Ok(grids.into_iter().map(found).collect())
}

/// It is as wide as the row at the grid's `edge`, and drawn in the grid's glyphs.
fn is_like_a_row(line: Row, edge: Row, grid: &[Row]) -> bool {
    let fields = line.fields().count();
    let lines_up = line.width() == edge.width() || fields > 2 && fields == edge.fields().count();
    let drawn: BTreeSet<char> = grid.iter().flat_map(|row| row.text.chars()).collect();
    lines_up && line.text.trim().chars().all(|glyph| drawn.contains(&glyph))
}

fn is_blank(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.starts_with("```") || line == "~~~"
}

/// Runs of lines with no blank between them. Text pasted with doubled line ends is one run.
fn paragraphs<'a, 'b>(lines: &'b [Row<'a>]) -> impl Iterator<Item = &'b [Row<'a>]> {
    let double_spaced =
        lines.len() > 2 && lines.windows(2).all(|two| two[1].line > two[0].line + 1);
    let spacing = if double_spaced { 2 } else { 1 };
    lines.chunk_by(move |above, below| below.line - above.line <= spacing)
}

/// Splits where a heading stands between two grids with no blank line around it.
fn between_headings<'a, 'b>(rows: &'b [Row<'a>], legend: &Legend) -> Vec<&'b [Row<'a>]> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (index, three) in rows.windows(3).enumerate() {
        let text = three[1].text.trim();
        let opens_like_text = is_comment(text) || text.starts_with(char::is_alphabetic);
        let ends_like_text = text.ends_with(|c: char| c.is_alphanumeric() || ":=[{\"".contains(c));
        let stands_out = || {
            is_note(three[1], Some(three[0]), legend) && is_note(three[1], Some(three[2]), legend)
        };
        if opens_like_text && ends_like_text && text.contains(' ') && stands_out() {
            parts.push(&rows[start..=index]);
            start = index + 1;
        }
    }
    parts.push(&rows[start..]);
    parts
}

/// Splits floors that are drawn one under another, where one's bottom wall lies on the next one's top.
fn unstacked<'a, 'b>(rows: &'b [Row<'a>]) -> Vec<&'b [Row<'a>]> {
    let players: usize = rows.iter().map(|row| row.text.matches('@').count()).sum();
    let is_solid = |row: &Row| {
        let text = row.text.trim();
        // One player between thick walls is one map, with a part sealed off.
        let is_wall = |c: char| match c {
            '#' => players != 1,
            '+' => text.starts_with('+'),
            _ => "-|".contains(c) || is_drawn_wall(c),
        };
        text.chars().nth(2).is_some() && text.chars().all(is_wall)
    };
    let runs: Vec<&[Row]> =
        rows.chunk_by(|above, below| is_solid(above) == is_solid(below)).collect();
    let mut parts = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for (index, run) in runs.iter().enumerate() {
        if run.len() == 2 && is_solid(&run[0]) && index > 0 && index + 1 < runs.len() {
            parts.push(&rows[start..=end]);
            start = end + 1;
        }
        end += run.len();
    }
    parts.push(&rows[start..]);
    parts
}

fn without_notes<'a, 'b>(mut rows: &'b [Row<'a>], legend: &Legend) -> &'b [Row<'a>] {
    let mut after_title = false;
    while let [first, rest @ ..] = rows {
        let next = rest.first().copied();
        if !(is_note(*first, next, legend) || after_title && is_underline(*first, next)) {
            break;
        }
        rows = rest;
        after_title = true;
    }
    while let [rest @ .., last] = rows {
        if !is_note(*last, rest.last().copied(), legend) {
            break;
        }
        rows = rest;
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_found(text: &str) -> Vec<Vec<usize>> {
        let grids = grids(text, &Legend::default()).unwrap();
        grids.iter().map(|grid| grid.rows.iter().map(|row| row.line).collect()).collect()
    }

    #[test]
    fn notes_that_touch_the_grid_are_left_out() {
        assert_eq!(
            lines_found("Cellar\n======\n5 3\n#####\n#...#\n#####\nKey: # wall"),
            [[4, 5, 6]]
        );
    }

    #[test]
    fn a_comment_mark_inside_the_grid_is_a_row() {
        assert_eq!(lines_found("// top\n#####\n//..#\n#####"), [[2, 3, 4]]);
    }

    #[test]
    fn a_heading_parts_two_grids() {
        assert_eq!(
            lines_found("; 1\n####\n#@.#\n####\nLevel 2\n####\n#..#\n####"),
            [[2, 3, 4], [6, 7, 8]]
        );
    }
}
