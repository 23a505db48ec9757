//! Cuts off what is written around a grid: a key, a compass, row numbers or notes.

use super::dialect::is_drawn_wall;
use crate::grid::{Grid, Pos, Rect};
use crate::map::Legend;
use crate::map::cells::Cells;

pub fn cut(cells: Cells, legend: &Legend) -> Cells {
    let glyphs = &cells.glyphs;
    let is_foreign =
        |glyph: char| !legend.knows(glyph) && !is_drawn_wall(glyph) && !"-|".contains(glyph);
    let whole = glyphs.bounds();
    let drawn = drawn_part(glyphs, legend);
    if drawn.area() == 0 {
        return cells;
    }
    let low = drawn.corner;
    let high = drawn.far_corner();
    let far = whole.far_corner();
    // Left, top, right and bottom.
    let margins = [
        Rect::spanning(Pos::new(0, low.y), Pos::new(low.x - 1, high.y)),
        Rect::spanning(whole.corner, Pos::new(far.x, low.y - 1)),
        Rect::spanning(Pos::new(high.x + 1, low.y), Pos::new(far.x, high.y)),
        Rect::spanning(Pos::new(0, high.y + 1), far),
    ];
    let written = |margin: Rect| {
        margin.cells().filter_map(|pos| glyphs.get(pos)).filter(|&glyph| glyph != ' ')
    };
    // East is also an enemy's letter, so it is a compass point only in the company of other writing.
    let has_writing = margins.iter().any(|&margin| written(margin).any(is_foreign));
    let is_writing = |margin: &Rect| {
        written(*margin).any(is_foreign)
            || has_writing && written(*margin).all(|glyph| glyph == 'E')
    };
    let kept = margins.into_iter().filter(|margin| !is_writing(margin));
    let marks = kept.flat_map(Rect::cells).filter(|&pos| glyphs.get(pos) != Some(' '));
    let wanted = Rect::enclosing(marks.chain([low, high]));
    cells.cropped(wanted)
}

/// Around the clusters of strokes that are large enough to be drawing.
fn drawn_part(glyphs: &Grid<char>, legend: &Legend) -> Rect {
    // A letter that is repeated along a line draws something.
    let strokes = glyphs.map(|pos, glyph| {
        let repeats = |(dx, dy): (i32, i32)| {
            [1, 2].into_iter().all(|n| glyphs.get(pos.offset(dx * n, dy * n)) == Some(glyph))
        };
        let is_line = || [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().any(repeats);
        glyph != ' ' && (!glyph.is_alphanumeric() || legend.get(glyph).is_some() || is_line())
    });
    let is_stroke = |pos: Pos| strokes.get(pos) == Some(true);
    // Strokes that touch only at a corner are one cluster, so the cell between them joins them.
    let is_joint = |pos: Pos| {
        is_stroke(pos.offset(0, 1)) && (is_stroke(pos.offset(1, 0)) || is_stroke(pos.offset(-1, 0)))
    };
    let drawing = |mut cluster: Vec<Pos>| {
        cluster.retain(|&pos| is_stroke(pos));
        let bounds = Rect::enclosing(cluster.iter().copied());
        let has_north = || bounds.grown(2).cells().any(|pos| glyphs.get(pos) == Some('N'));
        let is_compass = cluster.len() < 16 && bounds.area() < 100 && has_north();
        (bounds.width > 2 && bounds.height > 1 && !is_compass).then_some(bounds)
    };
    let clusters = strokes.components(|pos, is_stroke| is_stroke || is_joint(pos));
    Rect::enclosing(
        clusters
            .into_iter()
            .filter_map(drawing)
            .flat_map(|bounds| [bounds.corner, bounds.far_corner()]),
    )
}
