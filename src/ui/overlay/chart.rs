//! Morale over time, as bars in eighths of a cell so that a change of one point shows.

use crate::rules::{Bands, Stance};
use crate::ui::draw::TextLine;
use crate::ui::theme::Ink;

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// Rules can make a total as wild as they like. Bars stop this far beyond the bands.
const REACH: i32 = 24;

/// `history` ends on `turn`. It takes more than `rows` only where a point would otherwise be lost.
pub fn lines(history: &[i32], turn: u32, bands: &Bands, rows: usize) -> Vec<TextLine> {
    let (flee, fight) = (i32::from(bands.flee), i32::from(bands.fight));
    let shown = || history.iter().map(|total| (*total).clamp(flee - REACH, fight + REACH));
    let floor = shown().fold(flee, i32::min) - 1;
    let span = shown().fold(fight, i32::max) - floor;
    let height = |points: i32| (span + points - 1) / points;
    let points = [1, 2, 4].into_iter().find(|&n| height(n) as usize <= rows).unwrap_or(8);
    let stance = |total: i32| {
        let reached = |stance: &Stance| bands.floor(*stance).is_none_or(|least| total >= least);
        Stance::ALL.into_iter().find(reached).unwrap_or(Stance::Surrender)
    };
    let row = |row: i32| {
        let (base, top) = (floor + row * points, floor + (row + 1) * points);
        let axis = TextLine::of(stance(top), format!("{top:>4}")).and(Ink::Dim, "│");
        shown().fold(axis, |line, total| {
            let eighths = ((total - base) * 8 / points).clamp(0, 8);
            line.and(stance(total), EIGHTHS[eighths as usize])
        })
    };
    let mut lines: Vec<TextLine> = (0..height(points)).rev().map(row).collect();
    let first = (turn + 1).saturating_sub(history.len() as u32);
    let turns = if first < turn { format!("turns {first}-{turn}") } else { format!("turn {turn}") };
    lines.push(TextLine::of(Ink::Dim, format!("{floor:>4}└{turns:─^0$}", history.len())));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_total_has_a_bar_of_its_own_height() {
        let (history, rules): (Vec<i32>, _) = ((-3..28).collect(), crate::Rules::default());
        for rows in [1, 4, 9, 40] {
            let mut chart = lines(&history, 40, &rules.bands, rows);
            assert!(chart.pop().unwrap().0[0].1.contains("turns 10-40"));
            let bar = |x: usize| chart.iter().map(|row| row.0[x + 2].1.clone()).collect::<String>();
            let bars: std::collections::BTreeSet<String> = (0..history.len()).map(bar).collect();
            assert_eq!(bars.len(), history.len());
        }
    }
}
