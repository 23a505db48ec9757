//! `sim --ablate`: what each line and each verb is worth.

use super::args::Sim;
use super::chart::{Chart, Plot, Row};
use super::experiment::{Experiment, play_batches};
use super::output::{Failure, print_json};
use super::report::{bar, csv_rows, say_whose_wins, wins_of};
use crate::measure::field::Estimate;
use crate::measure::run::Run;
use crate::measure::summary::{Difference, Summary, compare};
use crate::rules::{Change, Verb};
use crate::text::{counted, plain};
use serde_json::{Value, json};
use std::io::{self, Write};
use strum::IntoEnumIterator;

#[derive(Clone, Copy, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "snake_case")]
enum Sort {
    Factor,
    Verb,
}

/// From going without something to having it, so that a gain is what it is worth to the player.
struct Worth {
    sort: Sort,
    name: &'static str,
    cleared: Difference,
    score: Difference,
}

impl Worth {
    fn of(sort: Sort, name: &'static str, without: &[Run], with: &[Run]) -> Self {
        let mut differences = compare(without, with).into_iter();
        let mut take = |measure: &str| {
            differences.find(|difference| difference.measure == measure).expect("it is compared")
        };
        Self { sort, name, cleared: take("cleared_percent"), score: take("score") }
    }

    fn size(&self) -> [f64; 2] {
        [self.cleared.difference.abs(), self.score.difference.abs()]
    }
}

/// Takes away each line and each verb in turn, and plays the same seeds again.
pub fn run(args: &Sim, experiment: &Experiment, out: &mut impl Write) -> Result<(), Failure> {
    let rules = experiment.scenario.rules();
    let mut parts: Vec<(Sort, &str)> = Vec::new();
    let mut scenarios = vec![experiment.scenario.clone()];
    for factor in rules.lines.iter().filter(|line| line.enabled).map(|line| line.factor) {
        parts.push((Sort::Factor, factor.name()));
        scenarios.push(experiment.with_setting("--ablate", Change::disabling(factor))?);
    }
    for verb in Verb::iter().filter(|verb| !rules.player.without.contains(verb)) {
        parts.push((Sort::Verb, verb.into()));
        scenarios.push(experiment.without(verb)?);
    }
    let batches = play_batches(args, &scenarios)?;
    let whole = &batches[0];
    let mut rows = Vec::new();
    for (&(sort, name), without) in parts.iter().zip(&batches[1..]) {
        rows.push(Worth::of(sort, name, without, whole));
    }
    rows.sort_by(|a, b| b.size().partial_cmp(&a.size()).unwrap_or(std::cmp::Ordering::Equal));

    let drawn = args.chart.as_deref().map(|path| chart(args, whole, &rows).save(path));
    if args.json {
        let rows: Value = rows.iter().map(json_row).collect();
        print_json(out, &json!({ "base": Summary::of(whole), "rows": rows }))?;
    } else if args.csv {
        let columns = "kind,name,cleared_percent_without,worth,low,high,score_worth";
        csv_rows(out, columns, rows.iter().map(csv_row))?;
    } else {
        say_whose_wins(out, whole)?;
        print_table(args, &rows, out)?;
    }
    drawn.unwrap_or(Ok(()))
}

fn json_row(Worth { sort, name, cleared, score }: &Worth) -> Value {
    json!({
        "kind": sort.as_ref(),
        "name": name,
        "cleared_percent_without": cleared.base,
        "worth": cleared.difference,
        "interval": cleared.interval,
        "score_worth": score.difference,
        "score_interval": score.interval,
    })
}

fn csv_row(Worth { sort, name, cleared, score }: &Worth) -> Value {
    let [low, high] = [0, 1].map(|end| cleared.interval.map(|interval| interval[end]));
    json!([sort.as_ref(), name, cleared.base, cleared.difference, low, high, score.difference])
}

fn print_table(args: &Sim, rows: &[Worth], out: &mut impl Write) -> io::Result<()> {
    let whole = rows.first().map_or(0.0, |row| row.cleared.other);
    writeln!(
        out,
        "{} clears {whole:.1}% of {}. What each is worth to it, in points of that:",
        args.bot,
        counted(args.runs(), "run")
    )?;
    for sort in [Sort::Factor, Sort::Verb] {
        writeln!(
            out,
            "\n{:<14}{:>8}{:>8}{:>18}{:>8}",
            sort.as_ref(),
            "without",
            "worth",
            "95% interval",
            "score"
        )?;
        for Worth { name, cleared, score, .. } in rows.iter().filter(|row| row.sort == sort) {
            let line = format!(
                "{:<14}{:>7.1}%{:>+8.1}{:>18}{:>+8.0}  {}",
                plain(name),
                cleared.base,
                cleared.difference,
                cleared.interval_text(),
                score.difference,
                bar(cleared.difference.abs() / 100.0, 30)
            );
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    writeln!(out, "\n* the interval leaves out 0. Score is the change in the mean score.")?;
    writeln!(out, "A factor worth less than 0 helps the enemy.")
}

/// What changed no run's outcome is only counted, since it would be a row of the same interval.
fn chart(args: &Sim, whole: &[Run], rows: &[Worth]) -> Chart {
    let mut chart = Chart::of_runs("What each factor and verb is worth", args, whole);
    for sort in [Sort::Factor, Sort::Verb] {
        let mut all = Vec::from_iter(rows.iter().filter(|row| row.sort == sort));
        all.sort_by(|a, b| b.cleared.difference.total_cmp(&a.cleared.difference));
        let (idle, mut shown): (Vec<&Worth>, Vec<&Worth>) =
            all.into_iter().partition(|row| row.size() == [0.0, 0.0]);
        let mut title = format!("Each {}, against going without it", sort.as_ref());
        if shown.is_empty() {
            shown = idle;
        } else if !idle.is_empty() {
            title += &format!(" ({} more changed nothing)", idle.len());
        }
        let row = |row: &Worth| Row::new(row.name, Estimate::from(&row.cleared));
        let axis = format!("change in {}, in percentage points", wins_of(whole));
        chart.add(title, axis, Plot::Differences(shown.into_iter().map(row).collect()));
    }
    chart
}
