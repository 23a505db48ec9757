//! The questions that `sim` answers by playing many batches: `--sweep`, `--ablate` and `--find`.

use super::args::{Sim, Sweep};
use super::report::{bar, csv_rows};
use super::sim::{play_batches, print_json};
use super::{Failure, tell};
use crate::measure::intervals;
use crate::measure::run::Scenario;
use crate::measure::summary::{Difference, Summary, compare};
use crate::mind::Actor;
use crate::rules::{Change, Verb};
use crate::text::{counted, plain};
use serde_json::{Value, json};
use std::io::Write;
use strum::IntoEnumIterator;

fn changed(scenario: &Scenario, flag: &str, change: Change) -> Result<Scenario, Failure> {
    let refused =
        |problem: crate::Problem| Failure::Refused(format!("{flag}: {}", problem.message));
    scenario.with_rules(&scenario.rules().changed(&[change]).map_err(refused)?).map_err(refused)
}

pub fn sweep(
    args: &Sim,
    scenario: &Scenario,
    sweep: &Sweep,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let scenarios =
        sweep.values.iter().map(|(_, change)| changed(scenario, "--sweep", change.clone()));
    let batches = play_batches(args, &scenarios.collect::<Result<Vec<_>, _>>()?)?;
    let rows: Vec<(&String, Summary)> = sweep
        .values
        .iter()
        .zip(&batches)
        .map(|((value, _), runs)| (value, Summary::of(runs)))
        .collect();
    let cleared = |sum: &Summary| 100.0 * sum.outcomes.cleared as f64 / sum.runs as f64;
    let interval =
        |sum: &Summary| intervals::of_share(sum.outcomes.cleared, sum.runs).map(|end| 100.0 * end);
    let half = rows.windows(2).find_map(|pair| {
        let [(a, above), (b, below)] =
            [0, 1].map(|nth| (pair[nth].0.parse::<f64>().ok(), cleared(&pair[nth].1) - 50.0));
        (above * below <= 0.0 && above != below).then_some(a? + (b? - a?) * above / (above - below))
    });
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
    match half {
        Some(value) => writeln!(out, "\nIt clears half its games at about {value:.1}.")?,
        None => writeln!(out, "\nIt does not cross half its games between two of these numbers.")?,
    }
    Ok(())
}

/// Takes away each line and each verb in turn, and plays the same seeds again.
pub fn ablate(args: &Sim, scenario: &Scenario, out: &mut impl Write) -> Result<(), Failure> {
    let rules = scenario.rules();
    let factors = rules.factor_names().filter(|&factor| rules.is_enabled(factor));
    let factors = factors.map(|factor| ("factor", factor.name(), Change::disabling(factor)));
    let verbs = Verb::iter().filter(|verb| !rules.player.without.contains(verb));
    let parts: Vec<_> = factors
        .chain(verbs.map(|verb| ("verb", verb.into(), Change::without(rules, &[verb]))))
        .collect();
    let others = parts.iter().map(|(_, _, change)| changed(scenario, "--ablate", change.clone()));
    let scenarios: Vec<Scenario> =
        [Ok(scenario.clone())].into_iter().chain(others).collect::<Result<_, _>>()?;
    let batches = play_batches(args, &scenarios)?;
    let worth = |(&(sort, name, _), without)| {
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
    let batches = play_batches(args, std::slice::from_ref(scenario))?;
    let rows = batches[0].iter().flat_map(|run| run.found.iter().map(|found| (run.seed, found)));
    let rows: Vec<_> = rows
        .map(|(seed, found)| {
            let who = found.who.and_then(Actor::number);
            (seed, found, who, args.command_to_watch(seed, found.block, found.turn, who))
        })
        .collect();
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
            writeln!(out, "{seed} {} {}  # {}", found.turn, plain(command), plain(&found.words))?;
        }
    }
    out.flush()?;
    tell(format_args!("found {} in {}", rows.len(), counted(args.runs(), "run")));
    Ok(())
}
