//! Follows the statements of a .des, which are one to a line.

use super::arguments::{Arguments, Language, Variables};
use super::statements::Placements;
use super::tokens::Token::{self, *};
use super::tokens::Tokens;
use crate::map::cells::Row;
use crate::map::formats::branches::Branches;

pub fn follow(rows: &[Row], placements: &mut Placements) {
    let mut variables = Variables::new(Language::Des);
    let mut branches = Branches::default();
    for row in rows.iter().filter(|row| row.after("#").is_none()) {
        let tokens = Tokens::of(row.text, row.line).tokens;
        match tokens[..] {
            [Mark('}'), Word("ELSE"), ref condition @ ..] => {
                branches.otherwise(is_likely(condition))
            }
            [Mark('}'), ..] => branches.close(),
            [Word("IF"), ref condition @ .., Mark('{')] => branches.open(is_likely(condition)),
            // What a room holds counts from the room.
            [Word("ROOM" | "SUBROOM" | "REGION"), .., Mark('{')] => branches.open(false),
            [Word("NOMAP"), ..] => return,
            [ref statement @ .., Mark('{')] => {
                if branches.is_live() {
                    follow_one(statement, row.line, &mut variables, placements);
                }
                branches.open(true);
            }
            _ if branches.is_live() => follow_one(&tokens, row.line, &mut variables, placements),
            _ => {}
        }
    }
}

fn follow_one<'a>(
    tokens: &[Token<'a>],
    line: usize,
    variables: &mut Variables<'a>,
    placements: &mut Placements,
) {
    match *tokens {
        [Word(name), Mark('='), ref value @ ..] => variables.set(name, value),
        // Up to version 3.4 there was one list of places.
        [Word("RANDOM_PLACES"), Mark(':'), ref places @ ..] => {
            variables.set("place", &[&[Mark('{')], places, &[Mark('}')]].concat());
        }
        [Word(verb), Mark(':'), ref rest @ ..]
        | [Word(verb), Mark('['), Number(50..), Mark('%'), Mark(']'), Mark(':'), ref rest @ ..]
        | [
            Mark('['),
            Number(50..),
            Mark('%'),
            Mark(']'),
            Mark(':'),
            Word(verb),
            Mark(':'),
            ref rest @ ..,
        ] => {
            placements.follow(&verb.to_lowercase(), &Arguments::of(rest, variables), line);
        }
        _ => {}
    }
}

fn is_likely(condition: &[Token]) -> bool {
    !condition.windows(2).any(|two| matches!(two, [Number(..50), Mark('%')]))
}
