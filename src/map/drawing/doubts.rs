//! Finds the cells that were taken to block the way by their look alone, and that may be doors.

use super::dialect::DASHES;
use super::marks::tally;
use crate::grid::{Grid, Pos};
use crate::map::Meaning;
use std::collections::BTreeMap;

/// `is_told` tells the glyphs that a legend or a written key gives a meaning.
pub fn possible_doors(
    glyphs: &Grid<char>,
    meanings: &Grid<Meaning>,
    is_told: impl Fn(char) -> bool,
) -> Vec<Pos> {
    let mut cells = in_a_second_style(glyphs, meanings, &is_told);
    cells.extend(between_sealed_rooms(glyphs, meanings));
    cells.retain(|&pos| glyphs.get(pos).is_some_and(|glyph| !is_told(glyph)));
    cells
}

/// The glyphs that together draw one sort of wall.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Style {
    Ruled,
    Light,
    Heavy,
    Double,
    Blocks,
    Only(char),
}

impl Style {
    /// None for the corners and joints of box drawing, which go with lines of any style.
    fn of(glyph: char) -> Option<Self> {
        Some(match glyph {
            _ if "+|_/\\".contains(glyph) || DASHES.contains(glyph) => Self::Ruled,
            '─' | '│' => Self::Light,
            '━' | '┃' => Self::Heavy,
            '═' | '║' => Self::Double,
            '┄'..='┋' | '╌'..='╏' => Self::Only(glyph),
            '┌'..='╿' => return None,
            '▀'..='▐' => Self::Blocks,
            _ => Self::Only(glyph),
        })
    }
}

/// Whoever draws walls in one style often keeps another for doors and windows.
fn in_a_second_style(
    glyphs: &Grid<char>,
    meanings: &Grid<Meaning>,
    is_told: impl Fn(char) -> bool,
) -> Vec<Pos> {
    let walls = || glyphs.iter().filter(|&(pos, _)| meanings.get(pos) == Some(Meaning::Wall));
    let main = commonest(tally(walls().filter_map(|(_, glyph)| Style::of(glyph))));
    // An author who names a wall of their own in the legend still means `#` as this game does.
    let hash_is_ours = matches!(main, Some(Style::Only(glyph)) if is_told(glyph));
    let is_odd = |glyph: char| {
        Style::of(glyph).is_some_and(|style| Some(style) != main) && !(glyph == '#' && hash_is_ours)
    };
    walls().filter(|&(_, glyph)| is_odd(glyph)).map(|(pos, _)| pos).collect()
}

/// What parts two spaces that no way joins, and is not the usual glyph for a wall that runs that way.
fn between_sealed_rooms(glyphs: &Grid<char>, meanings: &Grid<Meaning>) -> Vec<Pos> {
    let spaces = meanings.components(|_, meaning| !meaning.blocks());
    let mut space_at: Grid<Option<usize>> = meanings.map(|_, _| None);
    for (number, space) in spaces.iter().enumerate() {
        space.iter().for_each(|&pos| space_at.set(pos, Some(number)));
    }
    let is_solid = |pos: Pos| {
        meanings.get(pos).is_some_and(|meaning| meaning.blocks() && meaning != Meaning::Void)
    };
    let mut cells = Vec::new();
    for (dx, dy) in [(1, 0), (0, 1)] {
        let is_in_wall = |&(pos, _): &(Pos, char)| {
            [pos.offset(-dx, -dy), pos, pos.offset(dx, dy)].into_iter().all(is_solid)
        };
        let parts_two_spaces = |pos: Pos| {
            let sides = [pos.offset(dy, dx), pos.offset(-dy, -dx)];
            matches!(sides.map(|side| space_at.get(side).flatten()), [Some(a), Some(b)] if a != b)
        };
        let usual = commonest(tally(glyphs.iter().filter(is_in_wall).map(|cell| cell.1)));
        for (pos, glyph) in glyphs.iter().filter(is_in_wall) {
            if Some(glyph) != usual && glyph != '#' && parts_two_spaces(pos) {
                cells.push(pos);
            }
        }
    }
    cells
}

fn commonest<T>(counts: BTreeMap<T, usize>) -> Option<T> {
    counts.into_iter().max_by_key(|entry| entry.1).map(|entry| entry.0)
}
