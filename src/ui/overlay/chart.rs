//! Morale over time: a line against the bands, and the same in numbers.

use crate::rules::{Bands, Stance};
use crate::ui::canvas::Canvas;
use crate::ui::style::{Ink, TextLine};
use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

const LEAST_ROWS: u16 = 5;
const MOST_CHANGES: usize = 7;

/// The latest totals that differ, so that a change of one point shows however small the plot is.
pub fn trail(totals: &[i32], bands: &Bands) -> Option<TextLine> {
    let mut changes = totals.to_vec();
    changes.dedup();
    let latest = changes[changes.len().saturating_sub(MOST_CHANGES)..].iter().enumerate();
    let step = |line: TextLine, (nth, &total): (usize, &i32)| {
        line.and(Ink::Dim, if nth > 0 { " → " } else { "" })
            .and(bands.stance(total), total.to_string())
    };
    (changes.len() > 1).then(|| latest.fold(TextLine::of(Ink::Dim, "lately "), step))
}

/// `totals` ends on `turn`.
pub fn draw(canvas: &mut Canvas, area: Rect, totals: &[i32], turn: u32, bands: &Bands) {
    if area.height < LEAST_ROWS {
        return;
    }
    // Two pixels to a row. Where the totals allow, each pixel is one point.
    let (low, high) = totals.iter().fold((f64::MAX, f64::MIN), |(low, high), &total| {
        (low.min(total.into()), high.max(total.into()))
    });
    let span = (high - low).max(f64::from(2 * (area.height - 2) - 1));
    let bottom = ((low + high - span) / 2.0).round();
    let last = totals.len() as f64;
    let theme = canvas.theme;
    // Each turn is a step, in the colour of its band.
    let steps: Vec<([(f64, f64); 3], Stance)> = (totals.iter().enumerate())
        .map(|(nth, &total)| {
            let x = nth as f64;
            let y = f64::from(total);
            let before = f64::from(totals[nth.saturating_sub(1)]);
            ([(x, before), (x, y), (x + 1.0, y)], bands.stance(total))
        })
        .collect();
    let floors = Stance::ALL
        .into_iter()
        .filter_map(|stance| Some((f64::from(bands.floor(stance)?), stance)));
    let rules: Vec<(Vec<(f64, f64)>, Stance)> = floors
        .map(|(floor, stance)| {
            ((0..=20).map(|dot| (last * f64::from(dot) / 20.0, floor)).collect(), stance)
        })
        .collect();
    let rules = rules.iter().map(|(dots, stance)| {
        Dataset::default().marker(Marker::Dot).style(theme.style((*stance).into())).data(dots)
    });
    let steps = steps.iter().map(|(corners, stance)| {
        Dataset::default()
            .marker(Marker::HalfBlock)
            .graph_type(GraphType::Line)
            .style(theme.style((*stance).into()))
            .data(corners)
    });
    let first = (turn + 1).saturating_sub(totals.len() as u32);
    let axis = |bounds: [f64; 2], labels: [String; 2]| {
        Axis::default().bounds(bounds).labels(labels).style(theme.style(Ink::Dim))
    };
    let chart = Chart::new(rules.chain(steps).collect())
        .style(theme.paper(crate::ui::style::Paper::Panel))
        .x_axis(axis([0.0, last], [first.to_string(), format!("turn {turn}")]))
        .y_axis(axis([bottom, bottom + span], [bottom.to_string(), (bottom + span).to_string()]));
    canvas.render(chart, area);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_one_point_is_spelled_out() {
        let line = trail(&[13, 13, 12, 12, 13, 4], &crate::Rules::default().bands).unwrap();
        assert_eq!(line.parts().map(|part| part.1).collect::<String>(), "lately 13 → 12 → 13 → 4");
    }
}
