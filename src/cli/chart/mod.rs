//! `sim --chart`: what a chart holds, and saving it.

mod reports;
mod svg;

use super::args::Sim;
use super::output::{Failure, Product};
use crate::measure::field::Estimate;
use crate::measure::run::Run;
use crate::text::counted;
pub use reports::{of_comparison, of_report};
use std::path::Path;

pub const CHART: Product = Product { what: "a chart made by coldfeet", mark: svg::MARK };

pub struct Chart {
    title: String,
    /// What was played.
    notes: Vec<String>,
    panels: Vec<Panel>,
}

struct Panel {
    title: String,
    /// What its estimates are of, and in what unit.
    axis: String,
    plot: Plot,
}

pub enum Plot {
    /// Bars, from 0 to 100.
    Percentages(Vec<Row>),
    /// Points to either side of 0.
    Differences(Vec<Row>),
    /// Each point's label is a value of the rule that it runs `along`.
    Curve { along: String, points: Vec<Row> },
}

pub struct Row {
    label: String,
    estimate: Estimate,
}

impl Row {
    pub fn new(label: impl Into<String>, estimate: Estimate) -> Self {
        Self { label: label.into(), estimate }
    }
}

impl Chart {
    pub fn of_runs(title: &str, args: &Sim, runs: &[Run]) -> Self {
        let first = &runs[0];
        let by = if first.is_arena { String::new() } else { format!(" by {}", args.bot) };
        let count = counted(runs.len(), "run");
        let played = format!("{}: {count}{by} from seed {}", first.map, first.seed);
        let notes = vec![format!("{played}. Whiskers are 95% intervals."), args.conditions()];
        Self { title: title.to_owned(), notes, panels: Vec::new() }
    }

    /// A plot of nothing is left out.
    pub fn add(&mut self, title: impl Into<String>, axis: impl Into<String>, plot: Plot) {
        let (Plot::Percentages(rows) | Plot::Differences(rows) | Plot::Curve { points: rows, .. }) =
            &plot;
        if !rows.is_empty() {
            self.panels.push(Panel { title: title.into(), axis: axis.into(), plot });
        }
    }

    pub fn save(&self, path: &Path) -> Result<(), Failure> {
        let text = svg::draw(self).map_err(std::io::Error::other)?;
        CHART.save(path, text.as_bytes())
    }
}

/// To three figures or as a whole number, with no needless zeros.
pub fn number(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 5.0) as usize;
    let digits = format!("{value:.decimals$}");
    let digits = match decimals {
        0 => &digits,
        _ => digits.trim_end_matches('0').trim_end_matches('.'),
    };
    if digits == "-0" { "0" } else { digits }.to_owned()
}
