//! Takes a grid out of source code: one long string, a list of strings, or an array.

use crate::map::cells::Row;

const QUOTES: [char; 3] = ['"', '\'', '`'];
const CLOSERS: [char; 7] = [',', ';', '+', ')', ']', '}', ' '];

/// Cuts the quotes of a long string, where they share lines with its first and last rows.
pub fn cut_quotes(lines: &mut [Row]) {
    for row in lines.iter_mut() {
        row.text = row.text.trim_end().strip_suffix("\\n\\").unwrap_or(row.text);
    }
    for index in 1..lines.len() {
        let above = lines[index - 1];
        let below = lines[index];
        if string_in(below).is_some() {
            continue;
        }
        let first = after_opening_quote(above)
            .filter(|rest| rest.width() == below.text.trim().chars().count());
        lines[index - 1] = first.unwrap_or(above);
        let width = lines[index - 1].width();
        if lines.get(index + 1).is_none_or(|next| next.width() != width) {
            lines[index] = before_closing_quote(below, width).unwrap_or(below);
        }
    }
}

/// As in `let map = "#####`.
fn after_opening_quote(row: Row) -> Option<Row> {
    let at = row.text.find(QUOTES).filter(|&at| is_statement(&row.text[..at]))?;
    let quotes = if row.text[at..].starts_with("\"\"\"") { 3 } else { 1 };
    Some(row.from(at + quotes)).filter(|rest| rest.width() > 2)
}

/// As in `#####";`. A quote with nothing after it may be a window.
fn before_closing_quote(row: Row, width: usize) -> Option<Row> {
    let (text, rest) = row.text.split_at(row.text.char_indices().nth(width)?.0);
    let ending = rest.strip_prefix(QUOTES)?.trim();
    let is_code = ending.chars().all(|c| ";)#".contains(c) || QUOTES.contains(&c));
    (is_code && ending.contains([';', ')', '"'])).then_some(Row { text, ..row })
}

/// It starts with a name, and assigns or calls.
pub fn is_statement(text: &str) -> bool {
    let text = text.trim_start().trim_start_matches('$');
    let name = text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    let is_name = name.starts_with(char::is_alphabetic)
        && super::labels::is_label_shaped(&name.to_lowercase());
    is_name && (text.contains("= ") || text.ends_with('=') || text.contains('('))
}

/// As in Python's `f"`, C++'s `L"` and C#'s `@"`.
fn is_string_prefix(text: &str) -> bool {
    let prefixes = ["l", "r", "b", "f", "u", "u8", "rb", "br", "rf", "fr", "@", "$"];
    prefixes.iter().any(|prefix| text.eq_ignore_ascii_case(prefix))
}

fn is_line_end(rest: &str) -> bool {
    let rest = rest.trim_start_matches(CLOSERS);
    rest.trim().is_empty() || ["# ", "//", "/*", "--"].iter().any(|mark| rest.starts_with(mark))
}

/// What is between the quotes of a line that holds one string, as `map += "#..#"; // hall` does.
fn string_in(row: Row) -> Option<Row> {
    let at = row.text.find(QUOTES)?;
    let before = row.text[..at].trim();
    let inside = row.from(at + 1);
    let quote = row.text[at..].chars().next()?;
    let mut is_escaped = false;
    let end = inside.text.find(|c: char| {
        let closes = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        closes
    })?;
    let opens = before.chars().all(|c| "[{(+".contains(c))
        || is_string_prefix(before.trim_start_matches(['[', '{', '(', '+', ' ']))
        || is_statement(before);
    let text = inside.text[..end].trim_end_matches("\\n");
    (opens && is_line_end(&inside.text[end + 1..]) && !text.is_empty())
        .then_some(Row { text, ..inside })
}

/// What is between the brackets of a line of an array, or just its numbers.
fn array_in(row: Row) -> Option<Row> {
    let is_opener = |c: char| "[{".contains(c) || c.is_whitespace();
    let inside = row.from(row.text.find(|c| !is_opener(c))?);
    let is_bracketed = row.text.trim_start().starts_with(['[', '{']);
    let is_end = |&(at, c): &(usize, char)| match is_bracketed {
        true => "]}".contains(c) && is_line_end(&inside.text[at..]),
        false => !c.is_ascii_digit() && !", -".contains(c),
    };
    let end = inside.text.char_indices().find(is_end).map(|found| found.0);
    let end = end.or((!is_bracketed).then_some(inside.text.len()))?;
    let is_array =
        is_bracketed || inside.text[..end].contains(',') && is_line_end(&inside.text[end..]);
    (is_array && end > 0).then(|| Row { text: &inside.text[..end], ..inside })
}

/// Where strings stand in a list among other lines of code, each list is a grid.
pub fn lists<'a, 'b>(rows: &'b [Row<'a>]) -> Vec<&'b [Row<'a>]> {
    let is_item = |row: &Row| string_in(*row).is_some_and(|string| string.width() > 2);
    let runs: Vec<&[Row]> =
        rows.chunk_by(|above, below| is_item(above) == is_item(below)).collect();
    let is_list = |run: &[Row]| {
        run.len() > 2 && is_item(&run[0]) && !run[0].text.trim_end().ends_with(QUOTES)
    };
    let has_long_string =
        |run: &[Row]| run.iter().any(|row| row.text.contains("\"\"\"") || row.text.contains('`'));
    match runs.iter().any(|run| is_list(run)) {
        true => runs.into_iter().filter(|run| is_list(run) || has_long_string(run)).collect(),
        false => vec![rows],
    }
}

/// The rows without their quotes or brackets, and whether they were strings, which have escapes.
pub fn unwrapped<'a>(rows: &[Row<'a>]) -> (Vec<Row<'a>>, bool) {
    if rows.len() < 2 {
        return (rows.to_vec(), false);
    }
    let all = |strip: fn(Row<'a>) -> Option<Row<'a>>| {
        rows.iter().map(|row| strip(*row)).collect::<Option<Vec<Row>>>()
    };
    match all(string_in) {
        Some(strings) => (strings, true),
        None => (all(array_in).unwrap_or_else(|| rows.to_vec()), false),
    }
}
