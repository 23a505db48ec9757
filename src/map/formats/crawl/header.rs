//! Reads the lines above a Crawl map, which swap its glyphs and give them features and monsters.

use super::names;
use super::odds::Odds;
use crate::map::Meaning::{Enemy, Floor};
use crate::map::cells::Row;
use crate::map::formats::branches::Branches;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const USUAL_WEIGHT: u32 = 10;
/// Of the glyphs or options in one directive. Crawl has under a hundred glyphs.
const MOST_OPTIONS: usize = 100;

/// A `SUBST`, `NSUBST` or `CLEAR`.
pub struct Swap {
    pub glyphs: Vec<char>,
    pub shares: Vec<Share>,
}

/// Some of the cells that a swap applies to, and what they may become.
pub struct Share {
    /// None for all that are left.
    pub count: Option<usize>,
    pub options: Vec<(char, u32)>,
}

#[derive(Default)]
pub struct Header {
    pub swaps: Vec<Swap>,
    /// The line of its first `SUBVAULT`.
    pub subvault: Option<usize>,
    /// It runs Lua that is not followed, and that may define any glyph.
    has_code: bool,
    /// What the digits from 1 stand for.
    slots: Vec<Odds>,
    features: BTreeMap<char, Rc<str>>,
    monsters: BTreeMap<char, Odds>,
    items: BTreeSet<char>,
}

impl Header {
    pub fn of(rows: &[Row]) -> Self {
        let mut header = Self::default();
        let mut branches = Branches::default();
        for (line, text) in joined(rows) {
            match text.split_once(':') {
                Some(("", code)) => header.follow_code(code.trim(), line, &mut branches),
                _ if !branches.is_live() => {}
                _ if text.starts_with("{{") => header.has_code = true,
                Some((name, rest)) => header.follow(name, rest, line),
                None => {}
            }
        }
        header
    }

    /// What a glyph is once every swap has been made.
    pub fn odds(&self, glyph: char) -> Odds {
        let ground = match self.features.get(&glyph) {
            Some(options) => weighted(options, |option| self.feature(option)),
            None if self.is_redefined(glyph) => Odds::certain(Floor),
            None => self.usual(glyph),
        };
        match self.monsters.get(&glyph) {
            Some(monster) if matches!(ground.likeliest(), Floor | Enemy) => monster.clone(),
            _ => ground,
        }
    }

    /// Whether a glyph is floor only because what would define it is not followed.
    pub fn may_define_unseen(&self, glyph: char) -> bool {
        self.has_code && names::glyph(glyph).is_none() && !self.is_redefined(glyph)
    }

    fn is_redefined(&self, glyph: char) -> bool {
        self.features.contains_key(&glyph)
            || self.monsters.contains_key(&glyph)
            || self.items.contains(&glyph)
    }

    fn usual(&self, glyph: char) -> Odds {
        let slot = ('1'..='7').zip(&self.slots).find(|slot| slot.0 == glyph);
        match slot {
            Some((_, monster)) => monster.clone(),
            None => Odds::certain(names::glyph(glyph).unwrap_or(Floor)),
        }
    }

    fn feature(&self, option: &str) -> Odds {
        let name = names::feature_name(option);
        match name.parse() {
            Ok(glyph) => self.usual(glyph),
            Err(_) => Odds::certain(names::feature(name)),
        }
    }

    /// A line that starts with a colon is Lua, in which `subst("a = b")` is the same as `SUBST: a = b`.
    fn follow_code(&mut self, code: &str, line: usize, branches: &mut Branches) {
        let code = code.split("--").next().unwrap_or(code);
        let outside_strings = code.split('"').step_by(2);
        let holds = !code.contains("one_chance_in") || code.contains("not ");
        for word in outside_strings.flat_map(|part| part.split([' ', '(', ')', ';'])) {
            branches.follow_lua(word, || holds);
        }
        if !branches.is_live() {
            return;
        }
        let call = code.split_once('(').map(|(name, rest)| (name.trim(), only_string(rest)));
        match call {
            Some((name, Some(rest))) => self.follow(&name.to_uppercase(), rest, line),
            Some((name, None)) => self.has_code |= !name.contains(' '),
            None => {}
        }
    }

    fn follow(&mut self, name: &str, rest: &str, line: usize) {
        let monster = |options: &str| weighted(options, |one| Odds::certain(names::monster(one)));
        match (name, assignment(rest)) {
            ("SUBST" | "NSUBST", _) => {
                for (glyphs, options) in rest.split(',').filter_map(assignment) {
                    let shares = if name == "SUBST" { vec![all(options)] } else { shares(options) };
                    self.swaps.push(Swap { glyphs: each(glyphs).collect(), shares });
                }
            }
            ("CLEAR", _) => {
                let blank = Share { count: None, options: vec![(' ', USUAL_WEIGHT)] };
                self.swaps.push(Swap { glyphs: each(rest).collect(), shares: vec![blank] });
            }
            ("MONS", _) => self.slots.extend(rest.split(',').map(monster)),
            ("KMONS", Some((glyphs, fallbacks))) => {
                let odds = monster(fallbacks.split(',').next().unwrap_or(fallbacks));
                self.monsters.extend(each(glyphs).map(|glyph| (glyph, odds.clone())));
            }
            ("KFEAT", Some((glyphs, options))) => {
                let options: Rc<str> = options.into();
                self.features.extend(each(glyphs).map(|glyph| (glyph, options.clone())));
            }
            ("KITEM", Some((glyphs, _))) => self.items.extend(each(glyphs)),
            ("SUBVAULT", _) => self.subvault = self.subvault.or(Some(line)),
            _ => {}
        }
    }
}

/// Each line's number and text. One that ends in a backslash goes on in the next.
fn joined(rows: &[Row]) -> Vec<(usize, String)> {
    let line = |parts: &[Row]| {
        let text = parts.iter().map(|row| row.text.trim().trim_end_matches('\\')).collect();
        (parts[0].line, text)
    };
    let goes_on = |row: &Row| row.text.trim_end().ends_with('\\') && !row.text.starts_with('#');
    rows.chunk_by(|above, _| goes_on(above)).map(line).collect()
}

/// The text of `"a = b")`, if the call is given nothing else.
fn only_string(arguments: &str) -> Option<&str> {
    let quoted = arguments.trim().strip_suffix(')')?.trim();
    ['"', '\''].into_iter().find_map(|quote| {
        quoted.strip_prefix(quote)?.strip_suffix(quote).filter(|text| !text.contains(quote))
    })
}

/// `ab = c` or `ab : c`, where the first glyph may itself be `=` or `:`.
fn assignment(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let (split, _) = text.char_indices().skip(1).find(|&(_, c)| c == '=' || c == ':')?;
    Some((text[..split].trim(), text[split + 1..].trim()))
}

fn each(glyphs: &str) -> impl Iterator<Item = char> {
    glyphs.chars().filter(|glyph| !glyph.is_whitespace()).take(MOST_OPTIONS)
}

/// `x:20 c..` gives x a weight of 20, and 10 to each other glyph for each time it is written.
fn all(text: &str) -> Share {
    let mut options: Vec<(char, u32)> = Vec::new();
    for word in text.split_whitespace().take(MOST_OPTIONS) {
        let with_weight = word
            .rsplit_once(':')
            .and_then(|(glyph, weight)| Some((glyph.parse().ok()?, weight.parse().ok()?)));
        match with_weight {
            Some(option) => options.push(option),
            None => options.extend(each(word).map(|glyph| (glyph, USUAL_WEIGHT))),
        }
    }
    options.truncate(MOST_OPTIONS);
    Share { count: None, options }
}

/// `2:+ / *:x` makes two cells doors and the rest wall. With no count, the last share is the rest
/// and any other is one cell.
fn shares(text: &str) -> Vec<Share> {
    let parts: Vec<&str> = text.split('/').take(MOST_OPTIONS).collect();
    let share = |(index, &part): (usize, &&str)| match assignment(part) {
        Some(("*", options)) => all(options),
        Some((count, options)) if let Ok(count) = count.parse() => {
            Share { count: Some(count), ..all(options) }
        }
        _ if index + 1 == parts.len() => all(part),
        _ => Share { count: Some(1), ..all(part) },
    };
    parts.iter().enumerate().map(share).collect()
}

/// `orc w:3 / nothing`, as monsters and features are chosen.
fn weighted(options: &str, odds: impl Fn(&str) -> Odds) -> Odds {
    let weight = |option: &str| {
        let words = option.split(';').next()?.split_whitespace();
        let mut stated =
            words.filter_map(|word| word.strip_prefix("w:").or(word.strip_prefix("weight:")));
        stated.next()?.parse().ok()
    };
    let each = options.split('/').take(MOST_OPTIONS);
    Odds::one_of(each.map(|option| (odds(option), weight(option).unwrap_or(USUAL_WEIGHT))))
}
