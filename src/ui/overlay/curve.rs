//! A term's curve as a small plot, with the present value marked on it.

use crate::rules::Term;
use crate::text::spaced;
use crate::ui::style::{Ink, TextLine};
use crate::utility::Curve;

const COLUMNS: i32 = 25;
/// Each is two pixels high.
const ROWS: i32 = 3;

/// `count` is what was put through the curve.
pub fn plot(term: &Term, curve: &Curve, count: i32) -> Vec<TextLine> {
    let points = curve.points();
    let first = i32::from(points[0][0]);
    let last = i32::from(points[points.len() - 1][0]).max(first + 1);
    let percents = || points.iter().map(|point| i32::from(point[1]));
    let low = percents().min().unwrap_or(0).min(0);
    let high = percents().max().unwrap_or(0).max(low + 1);
    let scaled = |part: i32, whole: i32, steps: i32| (2 * part * steps + whole) / (2 * whole);
    let pixel = |percent: i32| scaled(percent - low, high - low, 2 * ROWS - 1);
    let marked = scaled(count.clamp(first, last) - first, last - first, COLUMNS - 1);
    let of = term.of.map(|of| spaced(of.to_string())).unwrap_or_default();
    let mut lines = vec![
        TextLine::of(Ink::Text, format!("{} ", spaced(term.name.as_str())))
            .and(Ink::Key, format!("{}%", curve.at(count)))
            .and(Ink::Dim, format!(", at {count} {of}")),
    ];
    for row in (0..ROWS).rev() {
        let label = match row {
            0 => format!("{low}%"),
            _ if row == ROWS - 1 => format!("{high}%"),
            _ => String::new(),
        };
        let mut line = TextLine::of(Ink::Dim, format!("{label:>6} │"));
        for column in 0..COLUMNS {
            let is_marked = column == marked;
            let here =
                if is_marked { count } else { first + scaled(column, COLUMNS - 1, last - first) };
            let height = pixel(curve.at(here));
            line = match (height / 2 == row, is_marked) {
                (false, _) => line.and(Ink::Dim, " "),
                (true, true) => line.and(Ink::Key, "◆"),
                (true, false) => line.and(Ink::Wood, if height % 2 == 0 { "▄" } else { "▀" }),
            };
        }
        lines.push(line);
    }
    let gap = COLUMNS as usize - first.to_string().len();
    lines.push(TextLine::of(Ink::Dim, format!("{:8}{first}{last:>gap$}", "")));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Name;

    #[test]
    fn the_present_value_is_marked_on_the_curve_and_beyond_its_end_at_the_end() {
        let rules = crate::Rules::default();
        let term = rules.behaviour.term(Name::new("threat_near")).unwrap();
        let drawn = |count| -> Vec<String> {
            let lines = plot(term, term.curve.as_ref().unwrap(), count);
            lines.iter().map(|line| line.parts().map(|part| part.1).collect()).collect()
        };
        let mark = |lines: &[String]| {
            let column = |line: &String| line.chars().position(|glyph| glyph == '◆');
            lines.iter().enumerate().find_map(|(row, line)| Some((row, column(line)?)))
        };
        assert_eq!(drawn(7)[0], "threat near 50%, at 7 cells from threat");
        assert_eq!(
            [0, 7, 99].map(|count| mark(&drawn(count))),
            [(1, 8), (2, 20), (3, 32)].map(Some)
        );
    }
}
