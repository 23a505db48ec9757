//! Keeps the look of the ground that is out of sight, which is most of a large screen and seldom
//! changes from one frame to the next.

use super::sheet::{Patch, Sheet};
use crate::grid::{Pos, Tile};
use crate::ui::style::{Depth, Glyphs};

/// Cells this far apart share a slot, so a map of any size needs the same room.
const SPAN: (i32, i32) = (128, 64);

/// It belongs to one map.
#[derive(Default)]
pub struct Backdrop {
    made_for: Option<Screen>,
    slots: Vec<Option<((Pos, Tile), Patch)>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Screen {
    depth: Depth,
    glyphs: Glyphs,
    is_square: bool,
}

impl Backdrop {
    /// Forgets whatever was made for another kind of screen.
    pub(super) fn suit(&mut self, sheet: &Sheet) {
        let (depth, glyphs) = (sheet.theme.depth, sheet.theme.glyphs);
        let made_for = Some(Screen { depth, glyphs, is_square: sheet.is_square() });
        if self.made_for != made_for {
            *self = Self { made_for, slots: vec![None; (SPAN.0 * SPAN.1) as usize] };
        }
    }

    /// The look of a cell as the player knows it. `make` must depend on nothing else that changes.
    pub(super) fn recall(&mut self, known: (Pos, Tile), make: impl FnOnce() -> Patch) -> Patch {
        let Pos { x, y } = known.0;
        let slot = (y.rem_euclid(SPAN.1) * SPAN.0 + x.rem_euclid(SPAN.0)) as usize;
        match &mut self.slots[slot] {
            Some((kept, patch)) if *kept == known => *patch,
            stale => stale.insert((known, make())).1,
        }
    }
}
