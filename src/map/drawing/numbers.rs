//! Grids of numbers, which have no look of their own: zeros and ones, and a layer from Tiled.

use super::marks::tally;
use crate::grid::{Grid, Pos};
use crate::map::Meaning::{self, Floor, Wall};
use crate::map::cells::{NO_TILE, number_of_glyph};
use crate::map::guess::Verdict::{self, Likely, Sure};
use std::collections::BTreeMap;

/// Empty unless the grid is mostly numbers. `frame` is the glyph that encloses it, and `told` gives
/// what a legend or a written key says of one.
pub fn verdicts(
    glyphs: &Grid<char>,
    frame: Option<char>,
    told: impl Fn(char) -> Option<Meaning>,
) -> BTreeMap<char, Verdict> {
    let mut counts = tally(glyphs.iter().map(|cell| cell.1).filter(|&glyph| glyph != ' '));
    let marks: usize = counts.values().sum();
    counts.retain(|&glyph, _| number_of_glyph(glyph).is_some());
    if counts.values().sum::<usize>() * 2 < marks {
        BTreeMap::new()
    } else if is_layer(glyphs, &counts) && !told(NO_TILE).is_some_and(Meaning::blocks) {
        of_layer(glyphs, &counts, told)
    } else if counts.contains_key(&'0') && counts.contains_key(&'1') {
        let [zero, one] = of_zero_and_one(glyphs, frame, told);
        BTreeMap::from([('0', zero), ('1', one)])
    } else {
        BTreeMap::new()
    }
}

/// Programs also draw thin walls of -1 round a floor of 0.
fn is_layer(glyphs: &Grid<char>, counts: &BTreeMap<char, usize>) -> bool {
    let is_empty = |pos: Pos| glyphs.get(pos) == Some(NO_TILE);
    let starts_patch = |pos: Pos| {
        [(0, 0), (1, 0), (0, 1), (1, 1)].iter().all(|&(x, y)| is_empty(pos.offset(x, y)))
    };
    counts.contains_key(&NO_TILE)
        && (!counts.contains_key(&'0') || glyphs.bounds().cells().any(starts_patch))
}

/// The layer to export is the one with the walls, so its tiles are walls where they line the empty cells.
fn of_layer(
    glyphs: &Grid<char>,
    counts: &BTreeMap<char, usize>,
    told: impl Fn(char) -> Option<Meaning>,
) -> BTreeMap<char, Verdict> {
    let is_lining = |&(pos, glyph): &(Pos, char)| {
        glyph != NO_TILE && pos.neighbours().any(|near| glyphs.get(near) == Some(NO_TILE))
    };
    let lining = tally(glyphs.iter().filter(is_lining).map(|cell| cell.1));
    let most = lining.values().copied().max().unwrap_or(0);
    // Then -1 may be a program's wall after all.
    let has_other_floor = counts.keys().any(|&glyph| match told(glyph) {
        Some(meaning) => meaning == Floor,
        None => glyph == '0',
    });
    let verdict = |glyph: char, count: usize| match lining.get(&glyph) {
        _ if glyph == NO_TILE && !has_other_floor => Sure(Floor),
        Some(&cells) if cells == most || cells * 2 >= count => Likely(Wall, Floor),
        _ => Likely(Floor, Wall),
    };
    counts.iter().map(|(&glyph, &count)| (glyph, verdict(glyph, count))).collect()
}

/// One is usually the wall, but it is sure only where it closes the grid in round a single space.
fn of_zero_and_one(
    glyphs: &Grid<char>,
    frame: Option<char>,
    told: impl Fn(char) -> Option<Meaning>,
) -> [Verdict; 2] {
    let blocks = |glyph: char| told(glyph).map(Meaning::blocks);
    let is_closed_in = || {
        frame == Some('1')
            && !glyphs.iter().any(|(pos, glyph)| glyph == '0' && glyphs.is_edge(pos))
            && glyphs.components(|_, glyph| glyph != '1').len() == 1
    };
    let as_usual = [Sure(Floor), Sure(Wall)];
    let reversed = [Likely(Wall, Floor), Likely(Floor, Wall)];
    match (blocks('0'), blocks('1')) {
        (Some(false), _) | (_, Some(true)) => as_usual,
        (Some(true), _) | (_, Some(false)) => reversed,
        _ if frame == Some('0') => reversed,
        _ if is_closed_in() => as_usual,
        _ => [Likely(Floor, Wall), Likely(Wall, Floor)],
    }
}
