//! Follows a level's Lua, without running it.

use super::arguments::{Arguments, Language, Variables};
use super::statements::Placements;
use super::tokens::Token::{self, *};
use super::tokens::{Tokens, bracketed};
use crate::map::formats::branches::Branches;
use std::ops::Range;

/// Each map's place among the tokens.
pub fn maps(tokens: &[Token]) -> Vec<usize> {
    let is_map = |&at: &usize| {
        matches!(
            tokens[..=at],
            [.., Word("map"), Mark('(' | '='), LongText(_)] | [.., Word("map"), LongText(_)]
        )
    };
    (0..tokens.len()).filter(is_map).collect()
}

/// Carries out the statements that count from a map. `span` runs from that map to the next.
pub fn follow(script: &Tokens, span: Range<usize>, placements: &mut Placements) {
    let mut variables = Variables::new(Language::Lua);
    for at in 0..span.start {
        assign(&script.tokens[at..span.start], &mut variables);
    }
    let tokens = &script.tokens[..end_of_map(&script.tokens, span.clone())];
    let mut branches = Branches::default();
    let mut at = span.start;
    while at < tokens.len() {
        match tokens[at..] {
            // A call is passed over whole, since what a room holds counts from the room.
            [Word("des"), Mark('.'), Word(verb), Mark('(' | '{'), ..] => {
                let inside = bracketed(&tokens[at + 3..]);
                if branches.is_live() {
                    placements.follow(verb, &Arguments::of(inside, &variables), script.lines[at]);
                }
                at += 3 + inside.len();
            }
            [Word(word), ref rest @ ..] => {
                branches.follow_lua(word, || is_likely(rest));
                if branches.is_live() {
                    assign(&tokens[at..], &mut variables);
                }
            }
            _ => {}
        }
        at += 1;
    }
}

/// If a map is given its `contents`, the statements after those do not count from it.
fn end_of_map(tokens: &[Token], span: Range<usize>) -> usize {
    let rest = &tokens[span.clone()];
    let mut arguments = rest.iter().take_while(|&&token| token != Mark(')'));
    if !arguments.any(|&token| token == Word("contents")) {
        return span.end;
    }
    span.start + bracketed(&[&[Mark('{')], rest].concat()).len()
}

fn is_likely(condition: &[Token]) -> bool {
    !matches!(condition, [Word("percent"), Mark('('), Number(..50), ..])
}

/// Notes the variable, if the tokens start by setting one.
fn assign<'a>(tokens: &[Token<'a>], variables: &mut Variables<'a>) {
    /// A list of places is never near this long.
    const MOST_TOKENS: usize = 1000;
    match tokens[..tokens.len().min(MOST_TOKENS)] {
        [Word("local"), Word(name), Mark('='), ref rest @ ..] => {
            let length = match rest {
                [Mark('{'), ..] => bracketed(rest).len() + 2,
                [Number(_) | Text(_), Word(_) | Mark(';'), ..] => 1,
                _ => 0,
            };
            variables.set(name, &rest[..length.min(rest.len())]);
        }
        [Word("for"), Word(name), Mark(','), Word(other), ..] => {
            variables.forget(name);
            variables.forget(other);
        }
        [Word("for"), Word(name), ..] => variables.forget(name),
        _ => {}
    }
}
