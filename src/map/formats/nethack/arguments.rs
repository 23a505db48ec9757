//! The arguments of a statement, as far as they can be known without running the script.

use super::tokens::Token::{self, *};
use super::tokens::{bracketed, items};
use crate::grid::{Pos, Rect};
use std::collections::BTreeMap;
use std::rc::Rc;

/// No statement that places anything nests its brackets deeper.
const MOST_DEPTH: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Integer(i32),
    /// A string, or a bare word such as `locked`.
    Name(&'a str),
    Place(Pos),
    Places(Rc<[Pos]>),
    Area(Rect),
    /// Only running the script would tell.
    Computed,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Lua,
    Des,
}

pub struct Variables<'a> {
    values: BTreeMap<&'a str, Value<'a>>,
    language: Language,
}

/// In the order written, with the fields of a table laid out flat.
pub struct Arguments<'a>(Vec<(Option<&'a str>, Value<'a>)>);

impl<'a> Arguments<'a> {
    pub fn of(tokens: &[Token<'a>], variables: &Variables<'a>) -> Self {
        Self(list(tokens, variables, MOST_DEPTH))
    }

    pub fn field(&self, key: &str) -> Option<&Value<'a>> {
        self.0.iter().find(|entry| entry.0 == Some(key)).map(|entry| &entry.1)
    }

    /// Those that have no key.
    pub fn in_order(&self) -> impl Iterator<Item = &Value<'a>> {
        self.0.iter().filter(|entry| entry.0.is_none()).map(|entry| &entry.1)
    }

    /// The names that stand alone, or under `key`.
    pub fn names(&self, key: &str) -> Vec<&'a str> {
        let name = |value: &Value<'a>| match value {
            Value::Name(name) => Some(*name),
            _ => None,
        };
        self.in_order().chain(self.field(key)).filter_map(name).collect()
    }

    /// The cells that the statement names, in any of the ways that it may.
    pub fn cells(&self) -> Option<Rect> {
        let cell = |pos: Pos| Rect::spanning(pos, pos);
        let by_keys = [self.field("x"), self.field("y")].into_iter().flatten();
        let numbers = by_keys.chain(self.in_order()).filter_map(|value| match value {
            Value::Integer(number) => Some(*number),
            _ => None,
        });
        if let [x, y, ..] = numbers.collect::<Vec<i32>>()[..] {
            return Some(cell(Pos::new(x, y)));
        }
        let keyed = [self.field("coord"), self.field("selection")].into_iter().flatten();
        keyed.chain(self.in_order()).find_map(|value| match value {
            Value::Place(pos) => Some(cell(*pos)),
            Value::Area(area) => Some(*area),
            _ => None,
        })
    }

    /// Whether what `cells` could not find may be given by code, and not left to chance.
    pub fn has_computed_place(&self) -> bool {
        let mut by_keys = ["x", "y", "coord", "selection"].into_iter();
        by_keys.any(|key| self.field(key).is_some())
            || self.in_order().skip(1).any(|value| *value == Value::Computed)
    }
}

impl<'a> Variables<'a> {
    pub fn new(language: Language) -> Self {
        Self { values: BTreeMap::new(), language }
    }

    pub fn forget(&mut self, name: &str) {
        self.values.remove(name);
    }

    /// In a .des a bare word is a keyword. In Lua it is a variable that was set by code.
    fn get(&self, word: &'a str) -> Value<'a> {
        match self.values.get(word) {
            Some(value) => value.clone(),
            None if self.language == Language::Des || word == "true" => Value::Name(word),
            None => Value::Computed,
        }
    }

    pub fn set(&mut self, name: &'a str, tokens: &[Token<'a>]) {
        let value = value(tokens, self, MOST_DEPTH);
        self.values.insert(name, value);
    }

    /// A list is taken in the order written, which is one of the ways that it may be shuffled.
    fn element(&self, name: &str, index: i16) -> Option<Pos> {
        let Value::Places(places) = self.values.get(name)? else { return None };
        let first = if self.language == Language::Lua { 1 } else { 0 };
        places.get(usize::try_from(index - first).ok()?).copied()
    }
}

fn list<'a>(
    tokens: &[Token<'a>],
    variables: &Variables<'a>,
    depth: usize,
) -> Vec<(Option<&'a str>, Value<'a>)> {
    let mut entries = Vec::new();
    for item in items(tokens) {
        match item {
            [Word(key), Mark('='), rest @ ..] => {
                entries.push((Some(*key), value(rest, variables, depth)));
            }
            _ => match (value(item, variables, depth), item) {
                (Value::Computed, [Mark('{' | '('), ..]) if depth > 0 => {
                    entries.extend(list(bracketed(item), variables, depth - 1));
                }
                (value, _) => entries.push((None, value)),
            },
        }
    }
    entries
}

fn value<'a>(tokens: &[Token<'a>], variables: &Variables<'a>, depth: usize) -> Value<'a> {
    match *tokens {
        [Number(number)] => Value::Integer(number.into()),
        [Text(text)] => Value::Name(text),
        [Word(word)] => variables.get(word),
        [Word(name), Mark('['), Number(index), Mark(']')] => {
            variables.element(name, index).map_or(Value::Computed, Value::Place)
        }
        [Word("selection"), Mark('.'), Word(shape), Mark('('), ref corners @ .., Mark(')')]
        | [Word(shape), Mark('('), ref corners @ .., Mark(')')] => {
            area(shape, corners).map_or(Value::Computed, Value::Area)
        }
        [Mark('('), ref corners @ .., Mark(')')] if let Some(area) = area("area", corners) => {
            Value::Area(area)
        }
        [Mark('{' | '('), .., Mark('}' | ')')] if depth > 0 => {
            let inside = list(bracketed(tokens), variables, depth - 1);
            let place = |entry: &(Option<&str>, Value)| match entry {
                (None, Value::Place(pos)) => Some(*pos),
                _ => None,
            };
            match inside[..] {
                [(None | Some("x"), Value::Integer(x)), (None | Some("y"), Value::Integer(y))] => {
                    Value::Place(Pos::new(x, y))
                }
                _ => match inside.iter().map(place).collect() {
                    Some(places) => Value::Places(places),
                    None => Value::Computed,
                },
            }
        }
        _ => Value::Computed,
    }
}

/// A filled rectangle, or a line that does not slant.
fn area(shape: &str, corners: &[Token]) -> Option<Rect> {
    let [Number(x1), Mark(','), Number(y1), Mark(','), Number(x2), Mark(','), Number(y2)] =
        *corners
    else {
        return None;
    };
    let is_filled =
        ["area", "fillrect"].contains(&shape) || shape == "line" && (x1 == x2 || y1 == y2);
    let ends = [Pos::new(x1.into(), y1.into()), Pos::new(x2.into(), y2.into())];
    is_filled.then(|| Rect::enclosing(ends))
}
