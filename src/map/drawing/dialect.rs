//! Works out what the glyphs mean in a grid that was not drawn for this game.

use super::marks::{Usage, tally};
use super::numbers;
use crate::grid::{Grid, Pos};
use crate::map::Meaning::*;
use crate::map::cells::number_of_glyph;
use crate::map::guess::Verdict::{self, *};
use crate::map::{Legend, Meaning};
use std::collections::BTreeMap;

pub const DASHES: &str = "-—–―";

/// How a foreign grid draws its walls.
#[derive(Debug)]
pub struct Dialect {
    /// The glyph that encloses the grid, if the grid has no walls of a familiar kind.
    pub frame: Option<char>,
    /// The glyph that lines the frame, in a grid where nothing says what is floor.
    lining: Option<char>,
    /// What the numbers are, in a grid of them.
    numbers: BTreeMap<char, Verdict>,
    /// Walls are drawn as lines: `+-|` or box drawing.
    ruled: bool,
    has_bars: bool,
    has_dots: bool,
    /// The cells that are plainly floor.
    floor: usize,
    /// As in Rogue, `#` is a corridor through the void.
    pub hash_corridors: bool,
}

pub fn is_drawn_wall(glyph: char) -> bool {
    matches!(glyph, '\u{2500}'..='\u{2590}' | '\u{2592}'..='\u{25a0}' | '⬛' | '🧱')
}

fn is_drawn_floor(glyph: char) -> bool {
    "·∙•⋅⬜□".contains(glyph)
}

impl Dialect {
    /// `stated` is what a key written beside the drawing says.
    pub fn of(glyphs: &Grid<char>, legend: &Legend, stated: &BTreeMap<char, Meaning>) -> Self {
        let counts = tally(glyphs.iter().map(|cell| cell.1));
        let outline = outline(glyphs);
        let share = |wanted: &dyn Fn(char) -> bool| {
            outline.iter().filter(|&&glyph| wanted(glyph)).count() * 100 / outline.len().max(1)
        };
        let has = |glyph: char| counts.contains_key(&glyph);
        let ruled = has('|') && (DASHES.chars().any(has) || has('_')) || has('│') || has('║');
        let hash_corridors = ruled
            && (has('.') || has('·'))
            && legend.get('#').is_none()
            && counts.get(&'#').is_some_and(|&hashes| touching(glyphs, '#', ' ') * 2 > hashes)
            && share(&|glyph| glyph == '#') < 70;
        let named = |glyph: char| legend.get(glyph).map(|figure| figure.is);
        let walled = |glyph: char| {
            named(glyph).map_or(
                glyph == '#' || is_drawn_wall(glyph) || ruled && "+-—–―|_".contains(glyph),
                |is| is == Wall,
            )
        };
        let is_floor = |glyph: char| {
            named(glyph).map_or(".,0 ".contains(glyph) || is_drawn_floor(glyph), |is| {
                matches!(is, Floor | Ground)
            })
        };
        // Tile numbers have no look of their own, so one that is named a wall is the wall.
        let wall_is_named = counts
            .keys()
            .any(|&glyph| named(glyph) == Some(Wall) && number_of_glyph(glyph).is_some());
        let frame = tally(outline.iter().copied())
            .into_iter()
            .filter(|&(glyph, _)| {
                !".,".contains(glyph) && !is_drawn_floor(glyph) && named(glyph).is_none()
            })
            .filter(|(glyph, _)| counts[glyph] < glyphs.bounds().area())
            .max_by_key(|&(_, count)| count)
            .map(|(glyph, _)| glyph)
            .filter(|&glyph| {
                !wall_is_named && share(&walled) < 10 && share(&|other| other == glyph) >= 50
            })
            // An open border of zeros is still floor.
            .filter(|&glyph| {
                glyph != '0' || share(&|other| other == '0') >= 90 && !has_open_border(glyphs)
            });
        let floor = counts
            .iter()
            .filter(|(glyph, _)| is_floor(**glyph) && frame != Some(**glyph))
            .map(|entry| entry.1)
            .sum();
        let lining = match frame {
            Some(frame) if floor == 0 => lining(glyphs, frame, &counts),
            _ => None,
        };
        let told = |glyph: char| named(glyph).or(stated.get(&glyph).copied());
        let numbers = numbers::verdicts(glyphs, frame, told);
        Self {
            frame,
            lining,
            numbers,
            ruled,
            has_bars: has('|'),
            has_dots: has('.'),
            floor,
            hash_corridors,
        }
    }

    pub fn verdict(&self, glyph: char, usages: &BTreeMap<char, Usage>) -> Verdict {
        let count = |glyph: char| usages.get(&glyph).map_or(0, |usage| usage.count);
        let usage = usages[&glyph];
        match glyph {
            _ if let Some(&verdict) = self.numbers.get(&glyph) => verdict,
            '1' if self.frame == Some(glyph) => Sure(Wall),
            _ if self.frame == Some(glyph) || self.lining == Some(glyph) => Likely(Wall, Floor),
            '#' | '▒' | '░' if self.hash_corridors => Likely(Floor, Wall),
            _ if self.ruled && (glyph == '|' || DASHES.contains(glyph)) => Sure(Wall),
            '_' if self.ruled && (count('-') == 0 || usage.is_bulk()) => Likely(Wall, Floor),
            '/' | '\\' if usage.is_slanting() => Likely(Wall, Floor),
            '/' if self.ruled => Unknown,
            '░' if usages.keys().any(|&other| is_drawn_wall(other)) => Likely(Floor, Wall),
            _ if is_drawn_wall(glyph) => Sure(Wall),
            _ if is_drawn_floor(glyph) => Sure(Floor),
            '0' => Likely(Floor, Wall),
            '@' if count('@') > 4 => Likely(Wall, Floor),
            '“' | '”' => Likely(Window, Floor),
            '‘' | '’' => Likely(OpenDoor, Floor),
            _ => match Meaning::of_standard_glyph(glyph) {
                // Elsewhere these draw rock and trees, and E and M mark ends and monsters.
                Some(meaning) if meaning.item().is_some() && usage.is_bulk() && usage.count > 5 => {
                    Likely(meaning, Wall)
                }
                Some(meaning) if meaning.glyph() != glyph => Likely(meaning, Floor),
                Some(meaning) => Sure(meaning),
                // What is drawn in lines is wall, unless the grid would then have no floor.
                None if usage.is_bulk() && self.floor * 2 >= usage.count => Likely(Wall, Floor),
                None if usage.is_bulk() => Likely(Floor, Wall),
                None => Unknown,
            },
        }
    }

    /// In a ruled drawing `+` is a corner, unless it sits in a straight wall between dotted floors.
    /// A slash is one where it cuts across from a wall to another.
    pub fn is_corner(&self, glyphs: &Grid<char>, pos: Pos) -> bool {
        let is_wall = |dx: i32, dy: i32| {
            glyphs.get(pos.offset(dx, dy)).is_some_and(|c| "+-|".contains(c) || is_drawn_wall(c))
        };
        let joins = || (is_wall(-1, 0) || is_wall(1, 0)) && (is_wall(0, -1) || is_wall(0, 1));
        self.ruled
            && match glyphs.get(pos) {
                Some('+') => self.has_bars && (joins() || !self.has_dots),
                Some('/') => is_wall(1, -1) && is_wall(-1, 1) || joins(),
                Some('\\') => is_wall(-1, -1) && is_wall(1, 1) || joins(),
                _ => false,
            }
    }
}

/// The glyph that nearly all cells beside the frame are, if another has much of the room inside it.
fn lining(glyphs: &Grid<char>, frame: char, counts: &BTreeMap<char, usize>) -> Option<char> {
    let beside = glyphs.iter().filter(|&(pos, glyph)| {
        glyph != frame && pos.sides().any(|side| glyphs.get(side) == Some(frame))
    });
    let beside = tally(beside.map(|cell| cell.1));
    let (&glyph, &count) = beside.iter().max_by_key(|entry| entry.1)?;
    let fills_much = |(&other, &cells): (&char, &usize)| {
        other != frame && other != glyph && cells * 3 >= counts[&glyph]
    };
    (count * 10 >= beside.values().sum::<usize>() * 9 && counts.iter().any(fills_much))
        .then_some(glyph)
}

/// The first and last mark of every row and column.
fn outline(glyphs: &Grid<char>) -> Vec<char> {
    let mark = |x: i32, y: i32| glyphs.get(Pos::new(x, y)).filter(|&glyph| glyph != ' ');
    let xs = 0..glyphs.width();
    let ys = 0..glyphs.height();
    let rows = ys.clone().flat_map(|y| {
        [xs.clone().find_map(|x| mark(x, y)), xs.clone().rev().find_map(|x| mark(x, y))]
    });
    let columns = xs.clone().flat_map(|x| {
        [ys.clone().find_map(|y| mark(x, y)), ys.clone().rev().find_map(|y| mark(x, y))]
    });
    rows.chain(columns).flatten().collect()
}

fn touching(glyphs: &Grid<char>, glyph: char, other: char) -> usize {
    let touches =
        |pos: Pos| pos.sides().filter(|&p| glyphs.get(p).is_none_or(|c| c == other)).count() >= 2;
    glyphs.iter().filter(|&(pos, c)| c == glyph && touches(pos)).count()
}

/// Zeros at the edge are walls round a space of ones only if the ones are mostly in one piece
/// and enclose no zeros worth walking on.
fn has_open_border(glyphs: &Grid<char>) -> bool {
    let ones = glyphs.components(|_, glyph| glyph == '1');
    let all: usize = ones.iter().map(Vec::len).sum();
    let largest = ones.iter().map(Vec::len).max().unwrap_or(0);
    let thick = |&pos: &Pos| {
        [(1, 0), (0, 1), (1, 1)].iter().all(|&(x, y)| glyphs.get(pos.offset(x, y)) == Some('1'))
    };
    let is_maze = largest * 2 > glyphs.bounds().grown(-1).area();
    largest * 10 < all * 9 || !is_maze && !ones.iter().flatten().any(thick)
}
