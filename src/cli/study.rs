//! The questions that `sim` answers by playing many batches: `--sweep`, `--ablate` and `--find`.

use super::args::{Sim, Sweep};
use super::experiment::{Experiment, play_batches};
use super::output::{Failure, print_json, tell};
use super::report::{bar, csv_rows, say_whose_wins};
use crate::measure::intervals;
use crate::measure::run::Scenario;
use crate::measure::summary::{Difference, Summary, compare};
use crate::mind::Actor;
use crate::rules::{Change, Verb};
use crate::text::{counted, plain};
use serde_json::{Value, json};
use std::io::Write;
use strum::IntoEnumIterator;

pub fn sweep(
    args: &Sim,
    experiment: &Experiment,
    sweep: &Sweep,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let scenarios =
        sweep.values.iter().map(|(_, change)| experiment.with_setting("--sweep", change.clone()));
    let batches = play_batches(args, &scenarios.collect::<Result<Vec<_>, _>>()?)?;
    let rows: Vec<(&String, Summary)> = sweep
        .values
        .iter()
        .zip(&batches)
        .map(|((value, _), runs)| (value, Summary::of(runs)))
        .collect();
    let cleared = |sum: &Summary| 100.0 * sum.won as f64 / sum.runs as f64;
    let interval = |sum: &Summary| intervals::of_share(sum.won, sum.runs).map(|end| 100.0 * end);
    let shares: Vec<(&str, f64)> =
        rows.iter().map(|(value, sum)| (value.as_str(), cleared(sum))).collect();
    let crossing = Crossing::first_in(&shares);
    let half = crossing.as_ref().and_then(|crossing| crossing.at);
    if args.json {
        let row = |(value, sum): &(&String, Summary)| {
            let value = value.parse().unwrap_or_else(|_| json!(value));
            json!({ "value": value, "cleared_percent": cleared(sum), "interval": interval(sum), "summary": sum })
        };
        let rows: Value = rows.iter().map(row).collect();
        return Ok(print_json(out, &json!({ "key": sweep.key, "rows": rows, "half_at": half }))?);
    }
    if args.csv {
        let row = |(value, sum): &(&String, Summary)| {
            let (value, [low, high]) = (
                value.parse().ok().filter(Value::is_number).unwrap_or_else(|| json!(value)),
                interval(sum),
            );
            json!([sweep.key, value, sum.runs, cleared(sum), low, high, sum.mean_score])
        };
        return Ok(csv_rows(
            out,
            "key,value,runs,cleared_percent,low,high,mean_score",
            rows.iter().map(row),
        )?);
    }
    say_whose_wins(out, &batches[0])?;
    writeln!(
        out,
        "{}: {} by {} for each value\n",
        plain(&sweep.key),
        counted(args.runs(), "run"),
        args.bot
    )?;
    writeln!(out, "{:>10}{:>9}{:>16}{:>7}", "value", "cleared", "95% interval", "score")?;
    for (value, sum) in &rows {
        let ([low, high], percent) = (interval(sum), cleared(sum));
        let line = format!(
            "{:>10}{percent:>8.1}%{low:>8.1} to {high:<5.1}{:>6.0}  {}",
            plain(value),
            sum.mean_score,
            bar(percent / 100.0, 30)
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    let verdict = match crossing {
        Some(Crossing { at: Some(value), .. }) => {
            format!("It clears half its games at about {value:.1}.")
        }
        Some(Crossing { between: [a, b], .. }) => {
            format!("It crosses half its games between {} and {}.", plain(a), plain(b))
        }
        None => "It does not cross half its games between two of these values.".to_owned(),
    };
    Ok(writeln!(out, "\n{verdict}")?)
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

/// Takes away each line and each verb in turn, and plays the same seeds again.
pub fn ablate(args: &Sim, experiment: &Experiment, out: &mut impl Write) -> Result<(), Failure> {
    let rules = experiment.scenario.rules();
    let mut parts: Vec<(&str, &str)> = Vec::new();
    let mut scenarios = vec![experiment.scenario.clone()];
    for factor in rules.lines.iter().filter(|line| line.enabled).map(|line| line.factor) {
        parts.push(("factor", factor.name()));
        scenarios.push(experiment.with_setting("--ablate", Change::disabling(factor))?);
    }
    for verb in Verb::iter().filter(|verb| !rules.player.without.contains(verb)) {
        parts.push(("verb", verb.into()));
        scenarios.push(experiment.without(verb)?);
    }
    let batches = play_batches(args, &scenarios)?;
    let worth = |(&(sort, name), without)| {
        // From going without to having it, so that a gain is what it is worth to the player.
        let mut differences = compare(without, &batches[0]).into_iter();
        let [cleared, score] = ["cleared_percent", "score"]
            .map(|name| differences.find(|d| d.measure == name).expect("it is compared"));
        (sort, name, cleared, score)
    };
    let mut rows: Vec<(&str, &str, Difference, Difference)> =
        parts.iter().zip(batches[1..].iter().map(Vec::as_slice)).map(worth).collect();
    let size = |row: &(&str, &str, Difference, Difference)| {
        [row.2.difference.abs(), row.3.difference.abs()]
    };
    rows.sort_by(|a, b| size(b).partial_cmp(&size(a)).unwrap_or(std::cmp::Ordering::Equal));
    if args.json {
        let row = |(sort, name, cleared, score): &(&str, &str, Difference, Difference)| {
            json!({ "kind": sort, "name": name, "cleared_percent_without": cleared.base, "worth": cleared.difference,
                    "interval": cleared.interval, "score_worth": score.difference, "score_interval": score.interval })
        };
        return Ok(print_json(
            out,
            &json!({ "base": Summary::of(&batches[0]), "rows": rows.iter().map(row).collect::<Value>() }),
        )?);
    }
    if args.csv {
        let row = |(sort, name, cleared, score): &(&str, &str, Difference, Difference)| {
            let [low, high] = [0, 1].map(|end| cleared.interval.map(|interval| interval[end]));
            json!([sort, name, cleared.base, cleared.difference, low, high, score.difference])
        };
        return Ok(csv_rows(
            out,
            "kind,name,cleared_percent_without,worth,low,high,score_worth",
            rows.iter().map(row),
        )?);
    }
    say_whose_wins(out, &batches[0])?;
    let whole = rows.first().map_or(0.0, |row| row.2.other);
    writeln!(
        out,
        "{} clears {whole:.1}% of {}. What each is worth to it, in points of that:",
        args.bot,
        counted(args.runs(), "run")
    )?;
    for wanted in ["factor", "verb"] {
        writeln!(
            out,
            "\n{wanted:<14}{:>8}{:>8}{:>18}{:>8}",
            "without", "worth", "95% interval", "score"
        )?;
        for (_, name, cleared, score) in rows.iter().filter(|row| row.0 == wanted) {
            let (without, worth) = (cleared.base, cleared.difference);
            let line = format!(
                "{:<14}{without:>7.1}%{worth:>+8.1}{:>18}{:>+8.0}  {}",
                plain(name),
                cleared.interval_text(),
                score.difference,
                bar(worth.abs() / 100.0, 30)
            );
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(writeln!(
        out,
        "\n* the interval leaves out 0. Score is the change in the mean score.\nA factor worth less than 0 helps the enemy."
    )?)
}

pub fn find(args: &Sim, scenario: &Scenario, out: &mut impl Write) -> Result<(), Failure> {
    if let Some(name) = &args.find {
        crate::measure::find::Sought::named(scenario.rules(), name)
            .map_err(|why| Failure::Usage(format!("--find: {why}")))?;
    }
    let batches = play_batches(args, std::slice::from_ref(scenario))?;
    let watching = args.command_to_watch();
    let mut rows = Vec::new();
    for run in &batches[0] {
        for found in &run.found {
            let who = found.who.and_then(Actor::number);
            let mut place = format!("--seed {}", run.seed);
            place.extend(found.block.map(|block| format!(" --block {block}")));
            place += &format!(" --turn {}", found.turn);
            place.extend(who.map(|id| format!(" --who {id}")));
            let command = watching.as_ref().ok().map(|start| format!("{start} {place}"));
            rows.push((run.seed, found, who, command));
        }
    }
    if args.json {
        let found = rows.iter().map(|(seed, found, who, command)| {
            json!({ "seed": seed, "seed_text": seed.to_string(), "turn": found.turn, "block": found.block, "who": who, "text": found.words, "command": command })
        });
        print_json(out, &json!({ "runs": args.runs(), "found": found.collect::<Value>() }))?;
    } else if args.csv {
        let row = rows.iter().map(|(seed, found, who, command)| {
            json!([seed, found.turn, found.block, who, found.words, command])
        });
        csv_rows(out, "seed,turn,block,who,text,command", row)?;
    } else {
        for (seed, found, _, command) in &rows {
            let command = command.as_deref().unwrap_or_default();
            writeln!(out, "{seed} {} {command}  # {}", found.turn, plain(&found.words))?;
        }
    }
    out.flush()?;
    tell(format_args!("found {} in {}", rows.len(), counted(args.runs(), "run")));
    if let Err(why) = watching {
        tell(format_args!("no command can show them, because {why}"));
    }
    Ok(())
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
