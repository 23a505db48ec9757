//! Gives every cell a meaning: by the legend, then by the format, and otherwise by a guess.

use super::drawing::dialect::Dialect;
use super::drawing::marks::{self, Usage};
use super::drawing::{doubts, labels, spaces};
use super::guess::{Guess, Verdict};
use super::legend::Legend;
use super::level::{Drawn, Key};
use super::meaning::Meaning;
use crate::grid::{Grid, Pos};
use std::collections::{BTreeMap, BTreeSet};

/// Stands where a label was. No file can hold it: decoding refuses text that does.
pub const UNDER_LABEL: char = '\0';

#[derive(Debug)]
pub struct Reading {
    pub meanings: Grid<Meaning>,
    pub labels: Vec<(Pos, String)>,
    /// The glyphs with labels lifted off, which are the keys into the legend.
    pub glyphs: Grid<char>,
    pub guesses: Vec<Guess>,
    /// It was drawn for this game: every glyph is known, and there is one player.
    pub is_literal: bool,
}

/// A meaning for each cell, and for those that were guessed, the likely other one.
struct Sheet {
    meanings: Grid<Meaning>,
    others: Grid<Option<Meaning>>,
}

impl Sheet {
    fn set(&mut self, pos: Pos, meaning: Meaning, other: Option<Meaning>) {
        self.meanings.set(pos, meaning);
        self.others.set(pos, other);
    }
}

pub fn read(drawn: &Drawn, legend: &Legend, is_exact: bool) -> Reading {
    let mut glyphs = drawn.cells.glyphs.clone();
    let mut labels = drawn.cells.labels.clone();
    let dialect =
        (drawn.key.is_none() && !is_exact).then(|| Dialect::of(&glyphs, legend, &drawn.stated));
    if drawn.key.is_none() {
        let frame = dialect.as_ref().and_then(|dialect| dialect.frame);
        labels.extend(labels::lift(&mut glyphs, UNDER_LABEL, frame, |glyph| legend.knows(glyph)));
    }
    let usages = Usage::of_all(&glyphs);
    let is_literal = drawn.key.is_none() && (is_exact || is_literal(&usages, legend));
    let foreign = if is_literal { None } else { dialect.as_ref() };
    let verdict = |(&glyph, &usage): (&char, &Usage)| match (legend.get(glyph), &drawn.key, foreign)
    {
        (Some(figure), ..) => (glyph, Verdict::Sure(figure.is)),
        _ if glyph == UNDER_LABEL => (glyph, Verdict::Sure(Meaning::Floor)),
        _ if let Some(verdict) =
            drawn.stated.get(&glyph).and_then(|&stated| by_statement(glyph, stated)) =>
        {
            (glyph, verdict)
        }
        (_, Some(key), _) => (glyph, by_key(key, glyph, usage)),
        (_, _, Some(dialect)) => (glyph, dialect.verdict(glyph, &usages)),
        _ => (glyph, Meaning::of_standard_glyph(glyph).map_or(Verdict::Unknown, Verdict::Sure)),
    };
    let verdicts: BTreeMap<char, Verdict> = usages.iter().map(verdict).collect();

    let mut sheet =
        Sheet { meanings: glyphs.map(|_, _| Meaning::Floor), others: glyphs.map(|_, _| None) };
    let mut unknown = Vec::new();
    for (pos, glyph) in glyphs.iter() {
        let is_corner = legend.get(glyph).is_none()
            && foreign.is_some_and(|dialect| dialect.is_corner(&glyphs, pos));
        match verdicts[&glyph] {
            _ if is_corner => {
                sheet.set(pos, Meaning::Wall, (glyph != '+').then_some(Meaning::Floor))
            }
            Verdict::Sure(meaning) => sheet.set(pos, meaning, None),
            Verdict::Likely(meaning, other) => sheet.set(pos, meaning, Some(other)),
            Verdict::Unknown => unknown.push((pos, glyph)),
        }
    }
    if legend.get(' ').is_none() && dialect.as_ref().is_some_and(|dialect| !dialect.hash_corridors)
    {
        fill_spaces(&mut sheet, &glyphs, legend);
    }
    for (pos, meaning, other) in marks::judge(&sheet.meanings, &unknown) {
        sheet.set(pos, meaning, Some(other));
    }
    if dialect.is_some() {
        clear_strays(&mut sheet, &glyphs, legend, &verdicts);
    }
    if let Some(dialect) = foreign {
        ask_about_doors(&mut sheet, &glyphs, legend, &drawn.stated, dialect.frame);
    }
    for &(pos, meaning) in &drawn.placed {
        let is_free = sheet
            .meanings
            .get(pos)
            .is_some_and(|now| meaning.tile().is_some() || now == Meaning::Floor);
        if is_free && glyphs.get(pos).is_some_and(|glyph| legend.get(glyph).is_none()) {
            sheet.set(pos, meaning, None);
        }
    }
    labels.retain(|&(pos, _)| sheet.meanings.get(pos) != Some(Meaning::Void));
    Reading {
        guesses: guesses(&sheet, &glyphs),
        meanings: sheet.meanings,
        labels,
        glyphs,
        is_literal,
    }
}

fn by_key(key: &Key, glyph: char, usage: Usage) -> Verdict {
    match key.get(glyph) {
        Some((meaning, None)) => Verdict::Sure(meaning),
        Some((meaning, Some(other))) => Verdict::Likely(meaning, other),
        None if usage.is_bulk() => Verdict::Likely(Meaning::Floor, Meaning::Wall),
        None => Verdict::Unknown,
    }
}

/// A written key settles a strange glyph. Against one of the game's own letters it is only a guess.
fn by_statement(glyph: char, stated: Meaning) -> Option<Verdict> {
    match Meaning::of_standard_glyph(glyph) {
        None => Some(Verdict::Sure(stated)),
        Some(Meaning::Leader | Meaning::Gunner) if stated == Meaning::Enemy => None,
        Some(own) if own == stated => Some(Verdict::Sure(own)),
        Some(own) => own.is_figure().then_some(Verdict::Likely(stated, own)),
    }
}

fn is_literal(usages: &BTreeMap<char, Usage>, legend: &Legend) -> bool {
    let is_player =
        |glyph: char| legend.get(glyph).map_or(glyph == '@', |figure| figure.is == Meaning::Player);
    let players =
        usages.iter().filter(|(glyph, _)| is_player(**glyph)).map(|(_, usage)| usage.count);
    let is_entry = |glyph: &char| legend.get(*glyph).is_some_and(|it| it.is == Meaning::Entry);
    usages.keys().all(|&glyph| glyph == UNDER_LABEL || legend.knows(glyph))
        && (players.sum::<usize>() == 1 || usages.keys().any(is_entry))
}

fn fill_spaces(sheet: &mut Sheet, glyphs: &Grid<char>, legend: &Legend) {
    // A letter among others is writing, and so is a capital that stands for a small one.
    let is_someone = |pos: Pos| {
        let (Some(glyph), Some(meaning)) = (glyphs.get(pos), sheet.meanings.get(pos)) else {
            return false;
        };
        let is_in_word = [-1, 1].into_iter().any(|dx| {
            glyphs.get(pos.offset(dx, 0)).is_some_and(|c| c.is_alphabetic() && !legend.knows(c))
        });
        matches!(meaning, Meaning::Player | Meaning::Entry)
            || meaning.is_figure()
                && (legend.get(glyph).is_some() || meaning.glyph() == glyph && !is_in_word)
    };
    let spaces = spaces::sort(&sheet.meanings, glyphs, is_someone);
    // Where nothing else is floor, space can only be.
    let is_other_floor = |(pos, glyph): (Pos, char)| {
        ".·".contains(glyph) && sheet.meanings.get(pos) == Some(Meaning::Floor)
    };
    let is_doubtful = glyphs.iter().any(is_other_floor);
    for pos in spaces.floor {
        let is_between_words = glyphs.get(pos.offset(-1, 0)) == Some(UNDER_LABEL);
        sheet.set(pos, Meaning::Floor, (is_doubtful && !is_between_words).then_some(Meaning::Void));
    }
    spaces.holes.into_iter().for_each(|pos| sheet.set(pos, Meaning::Void, Some(Meaning::Floor)));
}

/// Writing that stands in the void, with no floor of its own, is no part of the map.
fn clear_strays(
    sheet: &mut Sheet,
    glyphs: &Grid<char>,
    legend: &Legend,
    verdicts: &BTreeMap<char, Verdict>,
) {
    let is_writing = |glyph: char| {
        legend.get(glyph).is_none()
            && (glyph == UNDER_LABEL
                || glyph.is_alphabetic()
                || glyph == '+'
                || verdicts[&glyph] == Verdict::Unknown)
    };
    let islands = sheet.meanings.components(|_, meaning| !meaning.blocks());
    let is_stray = |island: &&Vec<Pos>| {
        let in_void = || {
            island
                .iter()
                .flat_map(|pos| pos.sides())
                .any(|side| sheet.meanings.get(side) == Some(Meaning::Void))
        };
        islands.len() > 1
            && island.iter().all(|&pos| glyphs.get(pos).is_some_and(is_writing))
            && island.len() < 40
            && in_void()
    };
    let strays: Vec<Pos> = islands.iter().filter(is_stray).flatten().copied().collect();
    for pos in strays {
        let was = if glyphs.get(pos) == Some(UNDER_LABEL) { None } else { sheet.meanings.get(pos) };
        sheet.set(pos, Meaning::Void, was);
    }
}

fn ask_about_doors(
    sheet: &mut Sheet,
    glyphs: &Grid<char>,
    legend: &Legend,
    stated: &BTreeMap<char, Meaning>,
    frame: Option<char>,
) {
    let is_told = |glyph: char| {
        let by_key = stated.get(&glyph).and_then(|&meaning| by_statement(glyph, meaning));
        legend.get(glyph).is_some() || by_key.is_some()
    };
    for pos in doubts::possible_doors(glyphs, &sheet.meanings, is_told) {
        if sheet.others.get(pos) == Some(None) && glyphs.get(pos) != frame {
            sheet.others.set(pos, Some(Meaning::Door));
        }
    }
}

fn guesses(sheet: &Sheet, glyphs: &Grid<char>) -> Vec<Guess> {
    let mut guesses: BTreeMap<(char, u8), Guess> = BTreeMap::new();
    let mut uses: BTreeSet<(char, u8)> = BTreeSet::new();
    for (((at, glyph), (_, meaning)), (_, other)) in
        glyphs.iter().zip(sheet.meanings.iter()).zip(sheet.others.iter())
    {
        uses.insert((glyph, meaning as u8));
        if let Some(other) = other {
            guesses.entry((glyph, meaning as u8)).or_insert(Guess {
                glyph,
                meaning,
                other,
                at,
                is_everywhere: true,
            });
        }
    }
    let finished = |guess: Guess| Guess {
        is_everywhere: uses.range((guess.glyph, 0)..=(guess.glyph, u8::MAX)).count() == 1,
        ..guess
    };
    guesses.into_values().map(finished).collect()
}
