//! `sim --sweep`: the same seeds under each value of a rule.

use super::args::{Sim, Sweep};
use super::chart::{Chart, Plot, Row, number};
use super::experiment::{Experiment, play_batches};
use super::output::{Failure, print_json};
use super::report::{bar, csv_rows, say_whose_wins, wins_of};
use crate::measure::field::{Estimate, Field};
use crate::measure::intervals;
use crate::measure::run::Run;
use crate::measure::summary::Summary;
use crate::text::{counted, plain};
use serde_json::{Value, json};
use std::io::{self, Write};

/// What came of one value.
struct Step<'a> {
    value: &'a str,
    summary: Summary,
    /// Of `--measure`, if that is given and these runs have it.
    measured: Option<Estimate>,
}

impl Step<'_> {
    fn cleared(&self) -> f64 {
        100.0 * self.summary.won as f64 / self.summary.runs as f64
    }

    fn interval(&self) -> [f64; 2] {
        intervals::of_share(self.summary.won, self.summary.runs).map(|end| 100.0 * end)
    }
}

pub fn run(
    args: &Sim,
    experiment: &Experiment,
    sweep: &Sweep,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut scenarios = Vec::new();
    for (_, change) in &sweep.values {
        scenarios.push(experiment.with_setting("--sweep", change.clone())?);
    }
    let batches = play_batches(args, &scenarios)?;
    let mut steps = Vec::new();
    for ((value, _), runs) in sweep.values.iter().zip(&batches) {
        let measured = args.measure.as_ref().and_then(|field| field.estimate(runs));
        steps.push(Step { value, summary: Summary::of(runs), measured });
    }
    if let Some(field) = &args.measure {
        let found = field.check_among(steps.iter().map(|step| &step.summary));
        found.map_err(|why| Failure::Usage(format!("--measure: {why}")))?;
    }

    let drawn =
        args.chart.as_deref().map(|path| chart(args, sweep, &batches[0], &steps).save(path));
    if args.json {
        print_json(out, &as_json(args, sweep, &steps))?;
    } else if args.csv {
        print_csv(args, sweep, &steps, out)?;
    } else {
        if args.measure.is_none() {
            say_whose_wins(out, &batches[0])?;
        }
        let runs = counted(args.runs(), "run");
        writeln!(out, "{}: {runs} by {} for each value\n", plain(&sweep.key), args.bot)?;
        match &args.measure {
            Some(field) => print_measured(field, &steps, out)?,
            None => print_cleared(&steps, out)?,
        }
    }
    drawn.unwrap_or(Ok(()))
}

fn as_json(args: &Sim, sweep: &Sweep, steps: &[Step]) -> Value {
    let row = |step: &Step| {
        let mut row = json!({
            "value": step.value.parse().unwrap_or_else(|_| json!(step.value)),
            "cleared_percent": step.cleared(),
            "interval": step.interval(),
            "summary": step.summary,
        });
        if args.measure.is_some() {
            row["measured"] = json!(step.measured.map(|estimate| estimate.value));
            row["measured_interval"] = json!(step.measured.and_then(|estimate| estimate.interval));
        }
        row
    };
    let rows: Value = steps.iter().map(row).collect();
    let half = crossing(steps).and_then(|crossing| crossing.at);
    let mut whole = json!({ "key": sweep.key, "rows": rows, "half_at": half });
    if let Some(field) = &args.measure {
        whole["measure"] = json!(field.name());
    }
    whole
}

fn print_csv(args: &Sim, sweep: &Sweep, steps: &[Step], out: &mut impl Write) -> io::Result<()> {
    let mut columns = "key,value,runs,cleared_percent,low,high,mean_score".to_owned();
    if args.measure.is_some() {
        columns += ",measure,measured,measured_low,measured_high";
    }
    let row = |step: &Step| {
        let as_number = step.value.parse().ok().filter(Value::is_number);
        let [low, high] = step.interval();
        let mut cells = vec![
            json!(sweep.key),
            as_number.unwrap_or_else(|| json!(step.value)),
            json!(step.summary.runs),
            json!(step.cleared()),
            json!(low),
            json!(high),
            json!(step.summary.mean_score),
        ];
        if let Some(field) = &args.measure {
            let interval = step.measured.and_then(|estimate| estimate.interval);
            cells.push(json!(field.name()));
            cells.push(json!(step.measured.map(|estimate| estimate.value)));
            cells.extend([0, 1].map(|end| json!(interval.map(|interval| interval[end]))));
        }
        Value::Array(cells)
    };
    csv_rows(out, &columns, steps.iter().map(row))
}

fn print_cleared(steps: &[Step], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{:>10}{:>9}{:>16}{:>7}", "value", "cleared", "95% interval", "score")?;
    for step in steps {
        let [low, high] = step.interval();
        let line = format!(
            "{:>10}{:>8.1}%{low:>8.1} to {high:<5.1}{:>6.0}  {}",
            plain(step.value),
            step.cleared(),
            step.summary.mean_score,
            bar(step.cleared() / 100.0, 30)
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    let verdict = match crossing(steps) {
        Some(Crossing { at: Some(value), .. }) => {
            format!("It clears half its games at about {value:.1}.")
        }
        Some(Crossing { between: [a, b], .. }) => {
            format!("It crosses half its games between {} and {}.", plain(a), plain(b))
        }
        None => "It does not cross half its games between two of these values.".to_owned(),
    };
    writeln!(out, "\n{verdict}")
}

fn print_measured(field: &Field, steps: &[Step], out: &mut impl Write) -> io::Result<()> {
    let name = plain(field.name());
    let width = name.chars().count().max(8);
    let sizes = steps.iter().filter_map(|step| Some(step.measured?.value.abs()));
    let largest = sizes.fold(f64::MIN_POSITIVE, f64::max);
    writeln!(out, "{:>10}  {name:>width$}{:>22}", "value", "95% interval")?;
    for step in steps {
        let value = plain(step.value);
        let Some(estimate) = step.measured else {
            writeln!(out, "{value:>10}  {:>width$}", "none")?;
            continue;
        };
        let interval = match estimate.interval {
            Some([low, high]) => format!("{} to {}", number(low), number(high)),
            None => "needs 2 runs".to_owned(),
        };
        let bar = bar(estimate.value.abs() / largest, 30);
        let line = format!("{value:>10}  {:>width$}{interval:>22}  {bar}", number(estimate.value));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn chart(args: &Sim, sweep: &Sweep, first: &[Run], steps: &[Step]) -> Chart {
    let point = |step: &Step| match args.measure {
        Some(_) => step.measured,
        None => Some(Estimate { value: step.cleared(), interval: Some(step.interval()) }),
    };
    let points = steps.iter().filter_map(|step| Some(Row::new(step.value, point(step)?)));
    let measured = match &args.measure {
        Some(field) => field.name().to_owned(),
        None => format!("{}, %", wins_of(first)),
    };
    let mut chart = Chart::of_runs(&format!("A sweep of {}", sweep.key), args, first);
    chart.add("", measured, Plot::Curve { along: sweep.key.clone(), points: points.collect() });
    chart
}

fn crossing<'a>(steps: &[Step<'a>]) -> Option<Crossing<'a>> {
    Crossing::first_in(&Vec::from_iter(steps.iter().map(|step| (step.value, step.cleared()))))
}

/// Where a sweep passes through half its games cleared.
struct Crossing<'a> {
    between: [&'a str; 2],
    /// On a straight line between the two, if they are numbers.
    at: Option<f64>,
}

impl<'a> Crossing<'a> {
    /// Each row is a value, and the percentage cleared with it.
    fn first_in(rows: &[(&'a str, f64)]) -> Option<Self> {
        let crosses = |pair: &&[(&str, f64)]| {
            (pair[0].1 - 50.0) * (pair[1].1 - 50.0) <= 0.0 && pair[0].1 != pair[1].1
        };
        let pair = rows.windows(2).find(crosses)?;
        let part_way = (50.0 - pair[0].1) / (pair[1].1 - pair[0].1);
        let at = match (pair[0].0.parse::<f64>(), pair[1].0.parse::<f64>()) {
            (Ok(first), Ok(second)) => Some(first + (second - first) * part_way),
            _ => None,
        };
        Some(Self { between: [pair[0].0, pair[1].0], at })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_crosses_half_between_words_as_well_as_numbers() {
        let crossing = |rows: &[(&'static str, f64)]| {
            Crossing::first_in(rows).map(|found| (found.between, found.at))
        };
        assert_eq!(
            crossing(&[("0", 90.0), ("2", 80.0), ("6", 40.0)]),
            Some((["2", "6"], Some(5.0)))
        );
        assert_eq!(
            crossing(&[("untrained", 80.0), ("trained", 9.0)]),
            Some((["untrained", "trained"], None))
        );
        assert_eq!(crossing(&[("0", 90.0), ("2", 80.0)]), None);
    }
}
