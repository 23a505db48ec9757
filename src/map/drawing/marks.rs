//! Judges a glyph that nothing explains by how it is drawn and where it stands.

use crate::grid::{Grid, Layout, Pos, Tile};
use crate::map::Meaning;
use std::collections::BTreeMap;

/// How many there are of each.
pub fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

/// How a glyph is used in a grid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub count: usize,
    /// Cells that are in a line or patch of three or more of it.
    in_bulk: usize,
    /// For a slash: cells that carry on a slanting line.
    slanting: usize,
}

impl Usage {
    pub fn of_all(glyphs: &Grid<char>) -> BTreeMap<char, Self> {
        let mut usages: BTreeMap<char, Self> = BTreeMap::new();
        for (pos, glyph) in glyphs.iter() {
            let same = |pos: Pos| pos.sides().filter(move |&side| glyphs.get(side) == Some(glyph));
            let lean = if glyph == '/' { -1 } else { 1 };
            let usage = usages.entry(glyph).or_default();
            usage.count += 1;
            usage.in_bulk += usize::from(
                same(pos).nth(1).is_some() || same(pos).any(|side| same(side).nth(1).is_some()),
            );
            usage.slanting += usize::from(
                [-1, 1]
                    .into_iter()
                    .any(|way| glyphs.get(pos.offset(way, way * lean)) == Some(glyph)),
            );
        }
        usages
    }

    pub fn is_bulk(self) -> bool {
        self.in_bulk > 0 && self.in_bulk * 2 >= self.count
    }

    pub fn is_slanting(self) -> bool {
        self.slanting > 0 && self.slanting * 2 >= self.count
    }
}

/// A mark between two floors in a wall is a door. One in an outside wall is a door too if its glyph
/// is one elsewhere, and part of the wall if there are several. Any other is floor. Each comes
/// with the likely other meaning.
pub fn judge(meanings: &Grid<Meaning>, marks: &[(Pos, char)]) -> Vec<(Pos, Meaning, Meaning)> {
    let tiles = meanings.map(|_, meaning| meaning.tile().unwrap_or(Tile::Floor));
    let is_wall = |pos: Pos| matches!(tiles.tile(pos), Tile::Wall | Tile::Window);
    let in_outer_wall = |pos: Pos| {
        [(1, 0), (0, 1)].into_iter().any(|(dx, dy)| {
            let [ahead, behind] = [1, -1].map(|way| tiles.tile(pos.offset(dy * way, dx * way)));
            let has_jambs = is_wall(pos.offset(dx, dy)) && is_wall(pos.offset(-dx, -dy));
            has_jambs && (ahead == Tile::Void || behind == Tile::Void)
        })
    };
    let is_doorway =
        |pos: Pos| !in_outer_wall(pos) && !tiles.is_edge(pos) && Layout::is_gap(&tiles, pos);
    // For each glyph: its doorways, and its places in an outside wall.
    let mut counts: BTreeMap<char, (usize, usize)> = BTreeMap::new();
    for &(pos, glyph) in marks {
        let count = counts.entry(glyph).or_default();
        count.0 += usize::from(is_doorway(pos));
        count.1 += usize::from(in_outer_wall(pos));
    }
    let meaning = |&(pos, glyph): &(Pos, char)| match (in_outer_wall(pos), counts[&glyph]) {
        (true, (1.., _)) => (pos, Meaning::Door, Meaning::Wall),
        (true, (_, 3..)) => (pos, Meaning::Wall, Meaning::Door),
        (true, _) => (pos, Meaning::Floor, Meaning::Door),
        _ => (pos, if is_doorway(pos) { Meaning::Door } else { Meaning::Floor }, Meaning::Wall),
    };
    marks.iter().map(meaning).collect()
}
