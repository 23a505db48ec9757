//! Bars that can be counted, and read with no colour.

use crate::rules::Bands;
use crate::ui::style::{Ink, TextLine};

const PIPS: i32 = 24;

/// A total against the four bands. Points that it would lose on the way to `after` are hollow.
pub fn gauge(bands: &Bands, total: i32, after: i32) -> TextLine {
    let points = (i32::from(bands.fight) + 7 + PIPS - 1).max(PIPS) / PIPS;
    let mut line = TextLine::default();
    for point in (1..=PIPS).map(|pip| pip * points) {
        let stance = bands.stance(point);
        if point > points && bands.stance(point - points) != stance {
            line = line.and(Ink::Dim, "│");
        }
        let pip = match (point <= total, point <= after) {
            (true, true) => "■",
            (true, false) => "□",
            (false, true) => "+",
            (false, false) => "·",
        };
        line = line.and(Ink::Band(stance), pip);
    }
    line
}

/// A share of a whole, in so many pips. Anything above nothing shows.
pub fn meter(ink: Ink, (part, whole): (u64, u64), pips: u64) -> TextLine {
    let filled = (part * pips).div_ceil(whole.max(1)).min(pips);
    TextLine::of(ink, "■".repeat(filled as usize))
        .and(Ink::Dim, "·".repeat((pips - filled) as usize))
}
