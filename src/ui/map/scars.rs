//! The marks that a fight leaves on the floor.

use super::sheet::{Holds, Sheet};
use crate::grid::Pos;
use crate::observe::chronicle::Chronicle;
use crate::turn::{Event, Missile};
use crate::ui::style::{Rgb, speckle};
use std::collections::BTreeMap;

/// Older events leave nothing, so that a long battle costs no more to draw than a short one.
const EVENTS_KEPT: usize = 3000;

/// The later one covers the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scar {
    Casings,
    Splinters,
    Soot,
    Blood,
}

impl Scar {
    pub fn name(self) -> &'static str {
        ["spent cases", "splinters", "soot", "blood"][self as usize]
    }
}

#[derive(Clone, Default)]
pub struct Scars(BTreeMap<Pos, Scar>);

impl Scars {
    pub fn of(chronicle: &Chronicle, turn: u32) -> Self {
        let mut scars = Self::default();
        for event in chronicle.back_from(turn).take(EVENTS_KEPT) {
            match *event {
                Event::Shot { from, to, hit, .. } => {
                    scars.leave(from, Scar::Casings);
                    if hit {
                        let behind = from.dir_to(to).map(|dir| to.step(dir));
                        for pos in behind.into_iter().chain([to]) {
                            scars.leave(pos, Scar::Blood);
                        }
                    }
                }
                Event::FireHigh { from, .. } => scars.leave(from, Scar::Casings),
                Event::Burst { from, to } => {
                    scars.leave(from, Scar::Casings);
                    scars.leave(to, Scar::Splinters);
                }
                Event::DoorKicked { at, .. } => scars.leave(at, Scar::Splinters),
                Event::Thrown { what: Missile::Flashbang, to, .. } => {
                    to.sides().chain([to]).for_each(|pos| scars.leave(pos, Scar::Soot))
                }
                _ => {}
            }
        }
        scars
    }

    fn leave(&mut self, pos: Pos, scar: Scar) {
        self.0.entry(pos).and_modify(|old| *old = scar.max(*old)).or_insert(scar);
    }

    pub fn at(&self, pos: Pos) -> Option<Scar> {
        self.0.get(&pos).copied()
    }

    /// They mean nothing for the fight, so they are drawn only where they cannot be taken for things.
    pub(super) fn lay(&self, sheet: &mut Sheet, is_in_sight: impl Fn(Pos) -> bool) {
        let is_shown = sheet.theme.is_rich();
        let has_glyphs = sheet.theme.is_unicode();
        for (&pos, scar) in self.0.iter().filter(|(pos, _)| is_shown && is_in_sight(**pos)) {
            let Some(patch) = sheet.at(pos).filter(|patch| patch.holds == Holds::Nothing) else {
                continue;
            };
            let (glyph, front, stain) = match scar {
                Scar::Casings => ('¨', 0xd8b050, 0.0),
                Scar::Splinters => ('`', 0xc0a078, 0.0),
                Scar::Soot => ('∵', 0x0c0a08, 0.4),
                Scar::Blood => ('∴', 0xc82020, 0.14),
            };
            patch.front = Rgb::hex(front);
            patch.back = patch.back.mix(patch.front, stain);
            if has_glyphs {
                patch.glyphs = [glyph, if speckle(pos.x, pos.y) > 0.5 { '.' } else { ' ' }];
            }
        }
    }
}
