//! Cuts a level's script into words, numbers and strings. Lua and .des are near enough to share this.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    Number(i16),
    Text(&'a str),
    /// Between `[[` and `]]`.
    LongText(&'a str),
    Mark(char),
}

#[derive(Default)]
pub struct Tokens<'a> {
    pub tokens: Vec<Token<'a>>,
    /// The line on which each starts.
    pub lines: Vec<usize>,
}

impl<'a> Tokens<'a> {
    /// Comments are left out.
    pub fn of(mut text: &'a str, mut line: usize) -> Self {
        let mut all = Self::default();
        while let Some((token, length)) = first(text) {
            if let Some(token) = token {
                all.tokens.push(token);
                all.lines.push(line);
            }
            line += text[..length].matches('\n').count();
            text = &text[length..];
        }
        all
    }
}

/// The token that a text starts with, unless that is space or a comment, and its length.
fn first(text: &str) -> Option<(Option<Token<'_>>, usize)> {
    let opening = text.chars().next()?;
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_$".contains(c);
    let long_end = || text.find("]]").map_or(text.len(), |end| end + 2);
    Some(if text.starts_with("--[[") {
        (None, long_end())
    } else if text.starts_with("--") {
        (None, text.find('\n').unwrap_or(text.len()))
    } else if text.starts_with("[[") {
        let length = long_end();
        (Some(Token::LongText(text[2..length].trim_end_matches(']'))), length)
    } else if opening == '"' || opening == '\'' {
        let end = end_of_quote(text, opening);
        let length = end + usize::from(text[end..].starts_with(opening));
        (Some(Token::Text(&text[1..end])), length)
    } else if is_in_word(opening) {
        let word = text.split(|c| !is_in_word(c)).next().unwrap_or(text);
        (Some(word.parse().map_or(Token::Word(word), Token::Number)), word.len())
    } else {
        ((!opening.is_whitespace()).then_some(Token::Mark(opening)), opening.len_utf8())
    })
}

/// One that is never closed ends with its line.
fn end_of_quote(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let ends = |c: char| {
        let closes = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        closes || c == '\n'
    };
    text[1..].find(ends).map_or(text.len(), |end| end + 1)
}

fn depth_change(token: Token) -> i32 {
    match token {
        Token::Mark('(' | '{' | '[') => 1,
        Token::Mark(')' | '}' | ']') => -1,
        _ => 0,
    }
}

/// What is inside the bracket that the tokens start with.
pub fn bracketed<'a, 'b>(tokens: &'b [Token<'a>]) -> &'b [Token<'a>] {
    let mut depth = 0;
    let closes = |&token: &Token| {
        depth += depth_change(token);
        depth <= 0
    };
    let end = tokens.iter().position(closes).unwrap_or(tokens.len());
    tokens.get(1..end).unwrap_or_default()
}

/// The parts of a list, between the commas that are in no bracket.
pub fn items<'a, 'b>(tokens: &'b [Token<'a>]) -> impl Iterator<Item = &'b [Token<'a>]> {
    let mut depth = 0;
    let parts = move |&token: &Token| {
        depth += depth_change(token);
        depth == 0 && token == Token::Mark(',')
    };
    tokens.split(parts).filter(|item| !item.is_empty())
}
