//! Works out one map that a Crawl vault can become: each random choice takes its likeliest side.

use super::header::{Header, Swap};
use super::odds::Odds;
use crate::grid::{Grid, Pos};
use crate::map::Meaning::{self, Floor, Wall};
use std::collections::BTreeMap;

/// What a cell becomes, and what it may well be instead.
pub type Outcome = (Meaning, Option<Meaning>);

/// The glyph that a share of a swap is given, and a meaning that it lost to.
#[derive(Clone, Copy)]
struct Choice {
    glyph: char,
    doubt: Option<Meaning>,
}

pub fn of(glyphs: &Grid<char>, header: &Header) -> Grid<Outcome> {
    let mut cells = glyphs.map(|_, glyph| Choice { glyph, doubt: None });
    for (swap, choices) in header.swaps.iter().zip(choices(header)) {
        let swapped = cells.iter().filter(|(_, cell)| swap.glyphs.contains(&cell.glyph));
        let mut left: Vec<Pos> = swapped.map(|(pos, _)| pos).collect();
        for (share, choice) in swap.shares.iter().zip(choices) {
            for pos in take_evenly(&mut left, share.count) {
                if let (Some(choice), Some(before)) = (choice, cells.get(pos)) {
                    cells.set(pos, Choice { doubt: before.doubt.or(choice.doubt), ..choice });
                }
            }
        }
    }
    let mut odds: BTreeMap<char, Odds> = BTreeMap::new();
    for (_, cell) in cells.iter() {
        odds.entry(cell.glyph).or_insert_with(|| header.odds(cell.glyph));
    }
    cells.map(|_, Choice { glyph, doubt }| {
        let meaning = odds[&glyph].likeliest();
        let unseen = (meaning == Floor && header.may_define_unseen(glyph)).then_some(Wall);
        let doubt = doubt.filter(|other| other.blocks() != meaning.blocks());
        (meaning, doubt.or(odds[&glyph].doubt(meaning)).or(unseen))
    })
}

/// For each share of each swap. Working backward, a swap leads to glyphs whose fates are already known.
fn choices(header: &Header) -> Vec<Vec<Option<Choice>>> {
    let mut fates: BTreeMap<char, Odds> = BTreeMap::new();
    let mut choices = Vec::new();
    for Swap { glyphs, shares } in header.swaps.iter().rev() {
        for &(glyph, _) in shares.iter().flat_map(|share| &share.options) {
            fates.entry(glyph).or_insert_with(|| header.odds(glyph));
        }
        choices.push(shares.iter().map(|share| choose(&share.options, &fates)).collect());
        // The cells that are counted out are few beside the rest.
        if let Some(rest) = shares.iter().find(|share| share.count.is_none()) {
            let odds = odds_of(&rest.options, &fates);
            fates.extend(glyphs.iter().map(|&glyph| (glyph, odds.clone())));
        }
    }
    choices.reverse();
    choices
}

fn odds_of(options: &[(char, u32)], fates: &BTreeMap<char, Odds>) -> Odds {
    Odds::one_of(options.iter().map(|(glyph, weight)| (fates[glyph].clone(), *weight)))
}

/// The option that leads most surely to the likeliest meaning.
fn choose(options: &[(char, u32)], fates: &BTreeMap<char, Odds>) -> Option<Choice> {
    let odds = odds_of(options, fates);
    let meaning = odds.likeliest();
    let chance = |option: &&(char, u32)| fates[&option.0].chance_of(meaning);
    let &(glyph, _) = options.iter().rev().max_by(|a, b| chance(a).total_cmp(&chance(b)))?;
    Some(Choice { glyph, doubt: odds.doubt(meaning) })
}

/// Takes `count` of the cells, or all of them, from places spread along the list.
fn take_evenly(cells: &mut Vec<Pos>, count: Option<usize>) -> Vec<Pos> {
    let all = cells.len();
    let count = count.unwrap_or(all).min(all);
    let mut due = all / 2;
    let is_due = |_: &mut Pos| {
        due += count;
        let is_taken = due >= all;
        due %= all;
        is_taken
    };
    cells.extract_if(.., is_due).collect()
}
