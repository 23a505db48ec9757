//! Finds the grid among titles, size headers, comments, fences and notes.

use super::{Legend, MAX_SIDE};
use crate::text::Problem;

const MAX_LINES: usize = 100_000;

#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
}

impl Row<'_> {
    fn width(self) -> usize {
        self.text.trim_end().chars().count()
    }
}

#[derive(Debug)]
pub struct Found<'a> {
    pub rows: Vec<Row<'a>>,
    pub moving_ai: bool,
}

pub fn grid<'a>(
    text: &'a str,
    legend: &Legend,
    warnings: &mut Vec<Problem>,
) -> Result<Found<'a>, Problem> {
    let numbered = text.lines().zip(1..).map(|(text, line)| Row { line, text });
    let lines: Vec<Row> = numbered.filter(|row| !is_blank(row.text)).take(MAX_LINES + 1).collect();
    if lines.len() > MAX_LINES {
        return Err(too_large(lines[MAX_SIDE].line, 1));
    }
    if let Some(rows) = after_moving_ai_header(&lines, warnings) {
        return Ok(Found { rows: rows.to_vec(), moving_ai: true });
    }
    let mut grids: Vec<&[Row]> = paragraphs(&lines)
        .flat_map(|rows| between_headings(rows, legend))
        .map(|rows| without_notes(rows, legend))
        .filter(|rows| !rows.is_empty())
        .collect();
    // A stray line such as a rule or a key is no rival to a grid of several rows.
    if grids.iter().any(|rows| rows.len() > 1) {
        grids.retain(|rows| rows.len() > 1);
    }
    let rank = |rows: &[Row]| {
        let has_player = rows.iter().any(|row| row.text.contains('@'));
        (has_player, rows.iter().map(|row| row.width()).sum::<usize>())
    };
    let Some(best) = grids.iter().rev().copied().max_by_key(|rows| rank(rows)) else {
        let line = lines.first().map_or(1, |row| row.line);
        return Err(Problem::at(
            line,
            1,
            "no grid found: draw one with # for walls and . for floor",
        ));
    };
    for other in grids.iter().filter(|rows| rows[0].line != best[0].line) {
        let message = format!(
            "another grid starts here and is left out; the one at line {} was read. \
             Give this one a file of its own to play it",
            best[0].line
        );
        warnings.push(Problem::at(other[0].line, 1, message));
    }
    Ok(Found { rows: best.to_vec(), moving_ai: false })
}

pub fn too_large(line: usize, column: usize) -> Problem {
    Problem::at(
        line,
        column,
        format!("the grid is larger than the limit of {MAX_SIDE}x{MAX_SIDE} cells"),
    )
}

pub fn is_comment(line: &str) -> bool {
    [";", "//"].iter().any(|mark| line.trim_start().starts_with(mark))
}

fn is_blank(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.starts_with("```") || line == "~~~"
}

fn after_moving_ai_header<'a, 'b>(
    lines: &'b [Row<'a>],
    warnings: &mut Vec<Problem>,
) -> Option<&'b [Row<'a>]> {
    let start = lines.iter().position(|row| row.text.trim().starts_with("type octile"))?;
    let end = start + lines[start..].iter().take(5).position(|row| row.text.trim() == "map")?;
    let rows = Some(&lines[end + 1..]).filter(|rows| !rows.is_empty())?;
    for header in &lines[start..end] {
        let (name, stated) = header.text.trim().split_once(char::is_whitespace)?;
        let actual = match name {
            "height" => rows.len(),
            "width" => rows.iter().map(|row| row.text.trim().chars().count()).max()?,
            _ => continue,
        };
        if stated.trim().parse() != Ok(actual) {
            let message =
                format!("the grid's {name} is {actual}, not as stated; it is read as drawn");
            warnings.push(Problem::at(header.line, 1, message));
        }
    }
    Some(rows)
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
        let ends_like_text = text.ends_with(|c: char| c.is_alphanumeric() || c == ':');
        let stands_out =
            is_note(three[1], Some(three[0]), legend) && is_note(three[1], Some(three[2]), legend);
        if opens_like_text && ends_like_text && text.contains(' ') && stands_out {
            parts.push(&rows[start..=index]);
            start = index + 1;
        }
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

fn is_underline(row: Row, next: Option<Row>) -> bool {
    let ruled = ['=', '-', '~', '_'].iter().any(|&mark| row.text.trim().chars().all(|c| c == mark));
    ruled && next.is_none_or(|next| next.width() != row.width())
}

/// Whether a line at the edge of a paragraph is something other than a row of the grid.
fn is_note(row: Row, neighbour: Option<Row>, legend: &Legend) -> bool {
    let text = row.text.trim();
    let lines_up = neighbour.is_some_and(|other| other.width() == row.width());
    if is_comment(text) {
        let fields = |row: Row| row.text.matches(';').count();
        let is_spreadsheet_row =
            fields(row) > 1 && neighbour.is_some_and(|n| fields(n) == fields(row));
        let is_ammunition = lines_up && !text.contains(' ') && text.starts_with('/');
        return !is_spreadsheet_row && !is_ammunition;
    }
    if text.ends_with(['[', '{']) || text.chars().all(|c| "]});".contains(c)) {
        return !lines_up;
    }
    if is_size_header(text) {
        return !lines_up || neighbour.is_some_and(|other| !is_size_header(other.text.trim()));
    }
    if text.chars().all(|c| c != ' ' && legend.knows(c)) {
        return false;
    }
    let has_letters = |row: Row| row.text.contains(char::is_alphabetic);
    if text.chars().all(char::is_alphabetic) && super::labels::is_label_shaped(text) {
        return !lines_up || !neighbour.is_some_and(has_letters);
    }
    let is_word = |run: &&str| {
        let mut letters: Vec<char> = run.chars().take(40).collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len() >= 3
            || letters.len() == 2 && run.len() <= 3 && run.chars().all(char::is_lowercase)
    };
    let in_words: usize =
        text.split(|c: char| !c.is_alphabetic()).filter(is_word).map(|w| w.chars().count()).sum();
    let marks = text.chars().filter(|c| !c.is_whitespace() && !matches!(c, ',' | ';')).count();
    let label_on_ground = lines_up && text.starts_with([',', '.']);
    in_words * 3 > marks && !label_on_ground && (text.contains(' ') || !lines_up)
}

/// "11 7", "11x7" or "7", but not a row of a 0/1 grid.
fn is_size_header(text: &str) -> bool {
    let numbers: Vec<&str> =
        text.split([' ', 'x', 'X', '×', ',', ';', '\t']).filter(|n| !n.is_empty()).collect();
    (1..=3).contains(&numbers.len())
        && numbers.iter().all(|n| n.len() <= 4 && n.bytes().all(|byte| byte.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_found(text: &str) -> (Vec<usize>, usize) {
        let mut warnings = Vec::new();
        let found = grid(text, &Legend::default(), &mut warnings).unwrap();
        (found.rows.iter().map(|row| row.line).collect(), warnings.len())
    }

    #[test]
    fn notes_that_touch_the_grid_are_left_out() {
        let text = "Cellar\n======\n5 3\n#####\n#...#\n#####\nKey: # wall";
        assert_eq!(lines_found(text), (vec![4, 5, 6], 0));
    }

    #[test]
    fn a_comment_mark_inside_the_grid_is_a_row() {
        assert_eq!(lines_found("// top\n#####\n//..#\n#####"), (vec![2, 3, 4], 0));
    }

    #[test]
    fn a_second_grid_is_left_out_with_a_warning() {
        assert_eq!(
            lines_found("; 1\n####\n#@.#\n####\nLevel 2\n####\n#..#\n####"),
            (vec![2, 3, 4], 1)
        );
    }
}
