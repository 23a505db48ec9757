//! Decides which spaces of a drawing are floor, and which are the void.

use crate::grid::{Grid, Layout, Pos, Tile};
use crate::map::Meaning;

/// The spaces that were made floor, and those left as holes in it.
#[derive(Default)]
pub struct Spaces {
    pub floor: Vec<Pos>,
    pub holes: Vec<Pos>,
}

/// Space that can be reached inside the walls is floor. A doorway in an outer wall does not let the
/// void in. `is_someone` tells who is surely a person, and so must be standing on something.
pub fn sort(
    meanings: &Grid<Meaning>,
    glyphs: &Grid<char>,
    is_someone: impl Fn(Pos) -> bool,
) -> Spaces {
    let is_space = |pos: Pos| glyphs.get(pos) == Some(' ');
    let all = || glyphs.bounds().cells().filter(|&pos| is_space(pos)).collect();
    let as_floor = meanings.map(|pos, meaning| match meaning.tile() {
        Some(tile) if !is_space(pos) => tile,
        _ => Tile::Floor,
    });
    let is_marked_floor = |pos: Pos| !is_space(pos) && as_floor.is_walkable(pos);
    let dots: Vec<Pos> = glyphs.iter().filter(|cell| cell.1 == '.').map(|cell| cell.0).collect();
    if is_dotted_paper(glyphs, &dots) {
        return Spaces { floor: all(), ..Spaces::default() };
    }
    let dotted = !dots.is_empty();
    let mut inside = glyphs.map(|_, glyph| glyph == ' ');
    let mut spaces = Spaces::default();
    let is_gap = |pos: Pos| is_space(pos) && Layout::is_gap(&as_floor, pos);
    for area in glyphs.components(|pos, _| is_space(pos) && !is_gap(pos)) {
        let sides = || area.iter().flat_map(|pos| pos.sides());
        let is_open = area.iter().any(|&pos| glyphs.is_edge(pos));
        let is_hole = !is_open
            && area.len() > 3
            && sides().all(|side| {
                matches!(glyphs.get(side), Some(' ' | '.' | '>' | '<')) && !is_gap(side)
            });
        if is_hole || is_open && (dotted || !sides().any(&is_someone)) {
            area.iter().for_each(|&pos| inside.set(pos, false));
            if is_hole {
                spaces.holes.extend(area.first());
            }
        }
    }
    // Where floor is dotted, a gap at the edge is only a short row.
    for gap in glyphs.components(|pos, _| is_gap(pos)) {
        if dotted && gap.iter().any(|&pos| glyphs.is_edge(pos)) {
            gap.into_iter().for_each(|pos| inside.set(pos, false));
        }
    }
    for area in inside.components(|_, is_inside| is_inside) {
        let is_reached = area.iter().flat_map(|pos| pos.sides()).any(is_marked_floor);
        // Where floor is dotted, a sealed pocket of spaces is rock between the rooms.
        if is_reached || !dotted && !area.iter().all(|&pos| is_gap(pos)) {
            spaces.floor.extend(area);
        }
    }
    // With nothing enclosed and no other floor, the spaces are all there is to walk on.
    if spaces.floor.is_empty() && !glyphs.bounds().cells().any(is_marked_floor) {
        spaces.floor = all();
    }
    spaces
}

/// Dots that stand apart, out to the edge, are the paper's grid and not a floor.
fn is_dotted_paper(glyphs: &Grid<char>, dots: &[Pos]) -> bool {
    let is_alone = |pos: &&Pos| pos.neighbours().all(|near| glyphs.get(near) != Some('.'));
    dots.iter().filter(|&&pos| glyphs.is_edge(pos)).count() >= 6
        && dots.iter().filter(is_alone).count() * 10 >= dots.len() * 9
}
