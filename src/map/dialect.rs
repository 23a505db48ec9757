//! Works out what the glyphs mean in a grid that was not drawn for this game.

use super::{Legend, Meaning};
use crate::grid::{Grid, Pos};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    count: usize,
    /// Times it is the first or last mark of a row or column.
    on_outline: usize,
    /// Times it continues a line of its own kind or of walls.
    in_line: usize,
}

/// How a foreign grid uses its glyphs.
#[derive(Debug)]
pub struct Dialect {
    tallies: BTreeMap<char, Tally>,
    /// The glyph that encloses the grid, if the grid has no walls of a familiar kind.
    pub frame: Option<char>,
    /// Walls are drawn as lines: `+-|` or box drawing.
    ruled: bool,
    /// As in Rogue, `#` is a corridor through the void.
    pub hash_corridors: bool,
}

fn is_drawn_wall(glyph: char) -> bool {
    matches!(glyph, '\u{2500}'..='\u{2590}' | '\u{2592}'..='\u{25a0}' | '⬛' | '🧱')
}

fn is_drawn_floor(glyph: char) -> bool {
    "·∙•⋅⬜□".contains(glyph)
}

impl Dialect {
    pub fn of(glyphs: &Grid<char>, legend: &Legend) -> Self {
        let mut tallies: BTreeMap<char, Tally> = BTreeMap::new();
        for (pos, glyph) in glyphs.iter() {
            let continues = |side: &Pos| {
                glyphs.get(*side).is_some_and(|c| c == glyph || c == '#' || is_drawn_wall(c))
            };
            let tally = tallies.entry(glyph).or_default();
            tally.count += 1;
            tally.in_line += usize::from(pos.sides().filter(continues).count() >= 2);
        }
        let outline = outline(glyphs);
        outline.iter().for_each(|glyph| tallies.entry(*glyph).or_default().on_outline += 1);
        let share = |wanted: &dyn Fn(char) -> bool| {
            outline.iter().filter(|&&glyph| wanted(glyph)).count() * 100 / outline.len().max(1)
        };
        let has = |glyph: char| tallies.contains_key(&glyph);
        let ruled = has('|') && (has('-') || has('_')) || has('│') || has('║');
        let hashes = tallies.get(&'#').copied().unwrap_or_default();
        let has_floor_dots = has('.') || has('·');
        let hash_corridors = ruled
            && has_floor_dots
            && legend.get('#').is_none()
            && hashes.count > 0
            && touching(glyphs, '#', ' ') * 2 > hashes.count
            && share(&|glyph| glyph == '#') < 70;
        let walled = |glyph: char| {
            let claimed = legend.get(glyph).map(|figure| figure.is == Meaning::Wall);
            claimed
                .unwrap_or(glyph == '#' || is_drawn_wall(glyph) || ruled && "+-|_".contains(glyph))
        };
        let frame = tallies
            .iter()
            .filter(|&(&glyph, _)| !".,".contains(glyph) && !is_drawn_floor(glyph))
            .filter(|&(&glyph, _)| legend.get(glyph).is_none())
            .filter(|(_, tally)| tally.count < glyphs.bounds().area())
            .max_by_key(|(_, tally)| tally.on_outline)
            .map(|(&glyph, _)| glyph)
            .filter(|&glyph| share(&walled) < 10 && share(&|other| other == glyph) >= 50)
            // An open border of zeros is still floor.
            .filter(|&glyph| {
                glyph != '0' || share(&|other| other == '0') >= 90 && !has_open_border(glyphs)
            });
        Self { tallies, frame, ruled, hash_corridors }
    }

    fn count(&self, glyph: char) -> usize {
        self.tallies.get(&glyph).map_or(0, |tally| tally.count)
    }

    /// The meaning of a glyph, and whether it is a guess that the user should hear about.
    pub fn meaning(&self, glyph: char) -> (Meaning, bool) {
        match glyph {
            _ if self.frame == Some(glyph) => (Meaning::Wall, glyph != '1'),
            '#' | '▒' | '░' if self.hash_corridors => (Meaning::Floor, true),
            '-' | '|' if self.ruled => (Meaning::Wall, false),
            '_' if self.ruled && self.count('-') == 0 => (Meaning::Wall, true),
            '░' if self.tallies.keys().any(|&c| is_drawn_wall(c)) => (Meaning::Floor, true),
            _ if is_drawn_wall(glyph) => (Meaning::Wall, false),
            _ if is_drawn_floor(glyph) => (Meaning::Floor, false),
            '0' => (Meaning::Floor, self.count('1') == 0),
            '1' if self.count('0') > 0 && self.frame != Some('0') => (Meaning::Wall, false),
            '@' if self.count('@') > 4 => (Meaning::Wall, true),
            '“' | '”' => (Meaning::Window, true),
            '‘' | '’' => (Meaning::OpenDoor, true),
            _ => match Meaning::of_standard_glyph(glyph) {
                Some(meaning) => (meaning, false),
                None => (self.guess(glyph), true),
            },
        }
    }

    /// In a ruled drawing `+` is a corner, unless it sits in a straight wall between dotted floors.
    pub fn plus_is_corner(&self, glyphs: &Grid<char>, pos: Pos) -> bool {
        let is_wall = |dx: i32, dy: i32| {
            glyphs.get(pos.offset(dx, dy)).is_some_and(|c| "+-|".contains(c) || is_drawn_wall(c))
        };
        let joins = (is_wall(-1, 0) || is_wall(1, 0)) && (is_wall(0, -1) || is_wall(0, 1));
        self.ruled && self.count('|') > 0 && (joins || self.count('.') == 0)
    }

    /// An unknown glyph that forms lines is a wall, unless the grid would then have no floor.
    fn guess(&self, glyph: char) -> Meaning {
        let tally = self.tallies.get(&glyph).copied().unwrap_or_default();
        let is_floor = |c: char| ".,0 ".contains(c) && self.frame != Some(c) || is_drawn_floor(c);
        let floor: usize =
            self.tallies.iter().filter(|(c, _)| is_floor(**c)).map(|(_, t)| t.count).sum();
        if tally.count >= 3 && tally.in_line * 2 >= tally.count && floor * 2 >= tally.count {
            Meaning::Wall
        } else {
            Meaning::Floor
        }
    }
}

/// The first and last mark of every row and column.
fn outline(glyphs: &Grid<char>) -> Vec<char> {
    let mark = |x: i32, y: i32| glyphs.get(Pos::new(x, y)).filter(|&glyph| glyph != ' ');
    let (xs, ys) = (0..glyphs.width(), 0..glyphs.height());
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
