//! Draws a chart with `plotters`.

use super::{Chart, Panel, Plot, Row, number};
use crate::measure::field::Estimate;
use crate::text;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

/// In every chart, so that one may replace another but no other file.
pub const MARK: &str = "<!-- A chart from coldfeet sim -->";

const WIDTH: u32 = 900;
const ROW_HEIGHT: u32 = 24;
const LONGEST_LABEL: usize = 34;
const LONGEST_NOTE: usize = 110;
const INK: RGBColor = RGBColor(0x22, 0x24, 0x2e);
const GREY: RGBColor = RGBColor(0x66, 0x6a, 0x78);
const GRID: RGBColor = RGBColor(0xe4, 0xe6, 0xec);
const BLUE: RGBColor = RGBColor(0x1f, 0x6f, 0xb8);
const PALE_BLUE: RGBColor = RGBColor(0x9c, 0xc4, 0xe8);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Axes<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

pub fn draw(chart: &Chart) -> Drawn<String> {
    let heading = 52 + 20 * chart.notes.len() as u32;
    let height = heading + chart.panels.iter().map(height_of).sum::<u32>();
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    page.fill(&WHITE)?;
    page.draw_text(&fitted(&chart.title, 64), &bold(26), (24, 16))?;
    for (note, line) in chart.notes.iter().zip(0..) {
        page.draw_text(&fitted(note, LONGEST_NOTE), &font(16, GREY), (24, 48 + 20 * line))?;
    }
    let (_, mut rest) = page.split_vertically(heading);
    for panel in &chart.panels {
        let (area, below) = rest.split_vertically(height_of(panel));
        area.draw_text(&fitted(&panel.title, LONGEST_NOTE), &bold(18), (24, 12))?;
        match &panel.plot {
            Plot::Percentages(rows) => draw_percentages(&area, &panel.axis, rows)?,
            Plot::Differences(rows) => draw_differences(&area, &panel.axis, rows)?,
            Plot::Curve { along, points } => draw_curve(&area, along, &panel.axis, points)?,
        }
        rest = below;
    }
    page.present()?;
    drop((page, rest));
    Ok(svg.replacen('\n', &format!("\n{MARK}\n"), 1))
}

fn height_of(panel: &Panel) -> u32 {
    match &panel.plot {
        Plot::Percentages(rows) | Plot::Differences(rows) => 92 + ROW_HEIGHT * rows.len() as u32,
        Plot::Curve { .. } => 460,
    }
}

fn font(size: u32, colour: RGBColor) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&colour)
}

fn bold(size: u32) -> TextStyle<'static> {
    ("sans-serif", size, FontStyle::Bold).into_font().color(&INK)
}

/// `plotters` escapes markup, but not the characters that XML forbids.
fn fitted(words: &str, longest: usize) -> String {
    let words = text::plain(words).replace(['\u{fffe}', '\u{ffff}'], "?");
    if words.chars().count() <= longest {
        return words;
    }
    words.chars().take(longest - 1).chain(['…']).collect()
}

/// Wide enough for 0 and for every interval.
fn span(rows: &[Row]) -> Range<f64> {
    let ends = |row: &Row| row.estimate.interval.unwrap_or([row.estimate.value; 2]);
    let low = rows.iter().flat_map(ends).fold(0.0, f64::min);
    let high = rows.iter().flat_map(ends).fold(0.0, f64::max);
    if high == low {
        return -1.0..1.0;
    }
    let air = (high - low) * 0.06;
    (if low < 0.0 { low - air } else { 0.0 })..high + air
}

/// Axes with a line for each row, its label on the left and its figure on the right.
fn lay_rows<'a, 'b>(
    area: &'a Area<'b>,
    axis: &str,
    across: Range<f64>,
    rows: &[Row],
) -> Drawn<Axes<'a, 'b>> {
    let mut axes = ChartBuilder::on(area)
        .margin_top(36)
        .margin_left(260)
        .margin_right(180)
        .margin_bottom(10)
        .x_label_area_size(42)
        .build_cartesian_2d(across.clone(), 0.5 - rows.len() as f64..0.5)?;
    axes.configure_mesh()
        .disable_y_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .x_labels(8)
        .x_label_formatter(&|value| number(*value))
        .x_desc(axis)
        .label_style(font(16, GREY))
        .draw()?;
    let ending = font(16, INK).pos(Pos::new(HPos::Right, VPos::Center));
    let starting = font(16, GREY).pos(Pos::new(HPos::Left, VPos::Center));
    for (row, y) in rows.iter().zip(heights()) {
        let label = Text::new(fitted(&row.label, LONGEST_LABEL), (-10, 0), ending.clone());
        axes.plotting_area().draw(&(EmptyElement::at((across.start, y)) + label))?;
        let figure = Text::new(in_words(row.estimate), (10, 0), starting.clone());
        axes.plotting_area().draw(&(EmptyElement::at((across.end, y)) + figure))?;
    }
    Ok(axes)
}

/// Of each row, from the top.
fn heights() -> impl Iterator<Item = f64> {
    (0..).map(|row| -f64::from(row))
}

fn in_words(Estimate { value, interval }: Estimate) -> String {
    match interval {
        Some([low, high]) => format!("{} ({} to {})", number(value), number(low), number(high)),
        None => number(value),
    }
}

fn draw_whisker(axes: &Axes, ends: [(f64, f64); 2], cap: (i32, i32)) -> Drawn {
    let area = axes.plotting_area();
    area.draw(&PathElement::new(ends, INK.stroke_width(1)))?;
    for end in ends {
        let across = PathElement::new([(-cap.0, -cap.1), cap], INK.stroke_width(1));
        area.draw(&(EmptyElement::at(end) + across))?;
    }
    Ok(())
}

fn draw_percentages(area: &Area, axis: &str, rows: &[Row]) -> Drawn {
    let axes = lay_rows(area, axis, 0.0..100.0, rows)?;
    for (row, y) in rows.iter().zip(heights()) {
        let corners = [(0.0, y + 0.33), (row.estimate.value, y - 0.33)];
        axes.plotting_area().draw(&Rectangle::new(corners, PALE_BLUE.filled()))?;
        if let Some(ends) = row.estimate.interval {
            draw_whisker(&axes, ends.map(|x| (x, y)), (0, 4))?;
        }
    }
    Ok(())
}

/// A point is filled if its interval leaves out 0.
fn draw_differences(area: &Area, axis: &str, rows: &[Row]) -> Drawn {
    let axes = lay_rows(area, axis, span(rows), rows)?;
    let zero = [(0.0, 0.5), (0.0, 0.5 - rows.len() as f64)];
    axes.plotting_area().draw(&PathElement::new(zero, GREY.stroke_width(1)))?;
    for (Row { estimate, .. }, y) in rows.iter().zip(heights()) {
        if let Some(ends) = estimate.interval {
            draw_whisker(&axes, ends.map(|x| (x, y)), (0, 4))?;
        }
        let is_clear = estimate.interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0);
        let inside = if is_clear { BLUE } else { WHITE };
        axes.plotting_area().draw(&Circle::new((estimate.value, y), 5, inside.filled()))?;
        axes.plotting_area().draw(&Circle::new((estimate.value, y), 5, BLUE.stroke_width(2)))?;
    }
    Ok(())
}

/// Numbers are placed by their size and joined. Other values are placed in order, and stand alone.
fn draw_curve(area: &Area, along: &str, axis: &str, points: &[Row]) -> Drawn {
    let as_number = |point: &Row| point.label.parse().ok().filter(|x: &f64| x.abs() < 1e15);
    let numbers: Option<Vec<f64>> = points.iter().map(as_number).collect();
    let in_order = || (0..points.len()).map(|place| place as f64).collect();
    let places: Vec<f64> = numbers.clone().unwrap_or_else(in_order);
    let first = places.iter().copied().fold(f64::MAX, f64::min);
    let last = places.iter().copied().fold(f64::MIN, f64::max);
    let air = if last > first { (last - first) * 0.1 } else { 1.0 };
    let upright = span(points);
    let mut axes = ChartBuilder::on(area)
        .margin(16)
        .margin_right(40)
        .x_label_area_size(52)
        .y_label_area_size(80)
        .build_cartesian_2d(first - air..last + air, upright.clone())?;
    axes.configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .x_labels(0)
        .y_label_formatter(&|value| number(*value))
        .x_desc(fitted(along, LONGEST_NOTE))
        .y_desc(fitted(axis, 50))
        .label_style(font(16, GREY))
        .draw()?;
    let area = axes.plotting_area();
    if numbers.is_some() {
        let values = points.iter().map(|point| point.estimate.value);
        let mut line = Vec::from_iter(places.iter().copied().zip(values));
        line.sort_by(|a, b| a.0.total_cmp(&b.0));
        area.draw(&PathElement::new(line, BLUE.stroke_width(2)))?;
    }
    let under = font(16, GREY).pos(Pos::new(HPos::Center, VPos::Top));
    let beside = font(15, INK).pos(Pos::new(HPos::Left, VPos::Bottom));
    for (Row { label, estimate }, x) in points.iter().zip(places) {
        if let Some(ends) = estimate.interval {
            draw_whisker(&axes, ends.map(|y| (x, y)), (5, 0))?;
        }
        let tick = PathElement::new([(0, 0), (0, 6)], INK.stroke_width(1));
        let name = Text::new(fitted(label, 16), (0, 10), under.clone());
        area.draw(&(EmptyElement::at((x, upright.start)) + tick + name))?;
        let figure = Text::new(number(estimate.value), (8, -6), beside.clone());
        let dot = Circle::new((0, 0), 5, BLUE.filled());
        area.draw(&(EmptyElement::at((x, estimate.value)) + dot + figure))?;
    }
    Ok(())
}
