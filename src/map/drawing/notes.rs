//! Tells a line of writing or code from a row of a grid.

use crate::map::Legend;
use crate::map::cells::Row;

pub fn is_comment(line: &str) -> bool {
    [";", "//"].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// A title without the marks that make it a comment or a heading.
pub fn heading(line: &str) -> &str {
    let name = line.split(" = ").next().unwrap_or(line);
    name.trim_matches([';', '/', '#', ':', '\'', '"', ' ', '\t'])
}

pub fn is_underline(row: Row, next: Option<Row>) -> bool {
    let ruled = ['=', '-', '~', '_'].iter().any(|&mark| row.text.trim().chars().all(|c| c == mark));
    ruled && next.is_none_or(|next| next.width() != row.width())
}

/// Whether a line at the edge of a paragraph is something other than a row of the grid.
pub fn is_note(row: Row, neighbour: Option<Row>, legend: &Legend) -> bool {
    let text = row.text.trim();
    let lines_up = neighbour.is_some_and(|other| other.width() == row.width());
    if (has_note_beside(row, neighbour) || is_sheet_row(row, neighbour)) && !is_comment(text) {
        return false;
    }
    if is_comment(text) {
        let fields = |row: Row| row.text.matches(';').count();
        let is_spreadsheet_row =
            fields(row) > 1 && neighbour.is_some_and(|n| fields(n) == fields(row));
        let is_ammunition = lines_up && !text.contains(' ') && text.starts_with('/');
        return !is_spreadsheet_row && !is_ammunition;
    }
    if text.ends_with(['[', '{'])
        || text.chars().all(|c| "]});,".contains(c)) && !text.starts_with(',')
        || is_code(text)
    {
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

/// A row of a spreadsheet that has words in it: a key in a spare cell, or its walls spelled out.
fn is_sheet_row(row: Row, neighbour: Option<Row>) -> bool {
    let count = row.fields().count();
    let is_plain = |field: &str| field.chars().count() < 2 || field == "wall";
    count > 4
        && neighbour.is_some_and(|other| other.fields().count() == count)
        && row.fields().take(1).all(is_plain)
        && row.fields().any(|field| field == "wall" || field.contains(" = "))
}

/// "11 7", "11x7" or "7", but not a row of a 0/1 grid.
fn is_size_header(text: &str) -> bool {
    let numbers: Vec<&str> =
        text.split([' ', 'x', 'X', '×', ',', ';', '\t']).filter(|n| !n.is_empty()).collect();
    (1..=3).contains(&numbers.len())
        && numbers.iter().all(|n| n.len() <= 4 && n.bytes().all(|byte| byte.is_ascii_digit()))
}

/// A row of wall with writing after it, over or under a row that ends at the same column.
fn has_note_beside(row: Row, neighbour: Option<Row>) -> bool {
    let wall = row.text.split_whitespace().next().unwrap_or_default();
    let end = row.text.chars().take_while(|c| c.is_whitespace()).count() + wall.chars().count();
    let ends_there = |other: Row| {
        let mut from_there = other.text.chars().skip(end.saturating_sub(1));
        from_there.next().is_some_and(|c| c != ' ') && from_there.next().is_none_or(|c| c == ' ')
    };
    let is_drawn = !wall.contains(char::is_alphabetic) || wall.chars().all(|c| wall.starts_with(c));
    wall.chars().nth(3).is_some() && is_drawn && neighbour.is_some_and(ends_there)
}

/// The quotes around a string, or a statement.
fn is_code(text: &str) -> bool {
    let is_quoting = text.contains(['"', '\'', '`'])
        && text.len() <= 6
        && text.chars().all(|c| "\"'`;,()\\r#".contains(c));
    let is_statement = super::code::is_statement(text)
        && (text.contains(" = ") || text.contains('(') && text.contains(')'));
    is_quoting && !text.contains("##") || is_statement
}
