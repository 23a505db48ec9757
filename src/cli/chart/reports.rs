//! The charts of a plain report and of a comparison.

use super::{Chart, Plot, Row};
use crate::cli::args::Sim;
use crate::cli::report::wins_of;
use crate::measure::field::Estimate;
use crate::measure::run::Run;
use crate::measure::summary::{Difference, Summary};
use crate::rules::Stance;
use crate::text::spaced;

pub fn of_report(args: &Sim, runs: &[Run]) -> Chart {
    let summary = Summary::of(runs);
    let mut chart = Chart::of_runs("How the games went", args, runs);
    let of_runs = |label: &str, count: u64| Row::new(label, Estimate::percent(count, summary.runs));
    let ended = &summary.outcomes;
    let outcomes = if runs[0].is_arena {
        summary.winners.iter().map(|(side, &wins)| of_runs(side.as_str(), wins)).collect()
    } else {
        let mut rows = vec![of_runs("cleared", ended.cleared)];
        if !summary.objectives.is_empty() {
            rows.push(of_runs("failed", ended.failed));
        }
        rows.extend([of_runs("died", ended.died), of_runs("timed out", ended.timeout)]);
        rows
    };
    let title = if runs[0].is_arena { "Winners" } else { "Outcomes" };
    chart.add(title, "% of runs", Plot::Percentages(outcomes));

    let mut objectives = Vec::new();
    for (task, results) in &summary.objectives {
        objectives.push(Row::new(task.as_ref(), Estimate::percent(results.won, results.set)));
    }
    chart.add("Objectives met", "% of those that were set", Plot::Percentages(objectives));

    let fates = shares(runs, ["captured", "escaped", "killed", "remaining"], |run| {
        [run.fates.captured, run.fates.escaped, run.fates.killed, run.fates.remaining]
    });
    chart.add("Fates", "% of enemies", Plot::Percentages(fates));

    let stances = shares(runs, Stance::ALL.map(Stance::name), |run| {
        Stance::ALL.map(|stance| run.stance_turns[stance as usize])
    });
    chart.add("Stances", "% of alert enemy-turns", Plot::Percentages(stances));
    chart
}

/// The people of one run sway each other, so it is whole runs that are resampled.
fn shares<const N: usize>(
    runs: &[Run],
    labels: [&str; N],
    counts: impl Fn(&Run) -> [u64; N],
) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, label) in labels.into_iter().enumerate() {
        let percent = |runs: &[&Run]| {
            let part: u64 = runs.iter().map(|run| counts(run)[index]).sum();
            let whole: u64 = runs.iter().flat_map(|run| counts(run)).sum();
            (whole > 0).then(|| 100.0 * part as f64 / whole as f64)
        };
        rows.extend(Estimate::resampled(runs, percent).map(|share| Row::new(label, share)));
    }
    rows
}

pub fn of_comparison(
    args: &Sim,
    names: &[String; 2],
    runs: &[Run],
    differences: &[Difference],
) -> Chart {
    let mut chart = Chart::of_runs("Two sets of rules, on the same seeds", args, runs);
    chart.notes[1] = format!("A. {}", args.conditions());
    chart.notes.push(format!("B. Rules: {}", names[1]));
    let stances = ["fight_percent", "posture_percent", "flee_percent", "surrender_percent"];
    let panels: [(&str, &str, &[&str]); 5] = [
        ("Outcomes", "percentage points of runs", &["cleared_percent", "died_percent"]),
        ("Stances", "percentage points of alert enemy-turns", &stances),
        ("Fates", "enemies a run", &["captured", "escaped", "killed"]),
        ("Score", "points a run", &["score"]),
        ("Length", "turns a run", &["turns"]),
    ];
    for (title, unit, measures) in panels {
        let row = |difference: &Difference| {
            let name = match difference.measure {
                "cleared_percent" => wins_of(runs).replace("runs ", ""),
                other => spaced(other.trim_end_matches("_percent")),
            };
            let [a, b] = [difference.base, difference.other].map(super::number);
            Row::new(format!("{name} (A {a}, B {b})"), difference.into())
        };
        let shown = differences.iter().filter(|difference| measures.contains(&difference.measure));
        chart.add(
            title,
            format!("B less A, in {unit}"),
            Plot::Differences(shown.map(row).collect()),
        );
    }
    chart
}
