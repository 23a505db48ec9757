//! The results of `sim`, as a readable report, a comparison or CSV.

use crate::bot::BotKind;
use crate::measure::run::Run;
use crate::measure::summary::{Difference, Summary, share};
use crate::measure::tension::PlanFates;
use crate::rules::Stance;
use crate::text::{counted, plain, spaced};
use csv::{QuoteStyle, WriterBuilder};
use serde_json::{Value, json};
use std::io::{self, Write};

pub fn bar(share: f64, width: u8) -> String {
    "#".repeat((share * f64::from(width)).round() as usize)
}

fn chart<L: AsRef<str>>(out: &mut impl Write, title: &str, rows: &[(L, u64)]) -> io::Result<()> {
    let whole: u64 = rows.iter().map(|row| row.1).sum();
    if whole == 0 {
        return Ok(());
    }
    writeln!(out, "\n{title}")?;
    rows.iter().try_for_each(|(label, count)| {
        let part = share(*count, whole);
        let bar = bar(part, 40);
        writeln!(
            out,
            "{}",
            format!("  {:<12}{count:>9} {:>5.1}%  {bar}", spaced(label), 100.0 * part).trim_end()
        )
    })
}

pub fn summary(out: &mut impl Write, bot: BotKind, runs: &[Run]) -> io::Result<()> {
    let (sum, Some(first)) = (Summary::of(runs), runs.first()) else { return Ok(()) };
    let runs = counted(sum.runs, "run");
    let median = counted(sum.median_turns, "turn");
    let ended = &sum.outcomes;
    let fates = sum.fates;
    if first.is_arena {
        writeln!(out, "{}: {runs} from seed {}\nmedian {median}", first.map, first.seed)?;
        let winners = sum.winners.iter().map(|(side, &count)| (side.to_string(), count));
        chart(out, "Winners", &Vec::from_iter(winners))?;
        chart(out, "Outcomes", &[("settled", ended.settled), ("timeout", ended.timeout)])?;
        let beaten = [
            ("gave up", sum.beaten.captured),
            ("ran", sum.beaten.escaped),
            ("killed", sum.beaten.killed),
        ];
        chart(out, "What became of the beaten", &beaten)?;
    } else {
        writeln!(out, "{}: {runs} by {bot} from seed {}", first.map, first.seed)?;
        writeln!(out, "mean score {:.0}, median {median}", sum.mean_score)?;
        writeln!(
            out,
            "contact in {:.0}% of turns, danger in {:.1}%, median longest lull {}",
            100.0 * sum.contact_share,
            100.0 * sum.danger_share,
            sum.median_longest_lull
        )?;
        let mut outcomes =
            vec![("cleared", ended.cleared), ("died", ended.died), ("timeout", ended.timeout)];
        if !sum.objectives.is_empty() {
            outcomes.insert(1, ("failed", ended.failed));
        }
        chart(out, "Outcomes", &outcomes)?;
        for (task, results) in &sum.objectives {
            let open = results.set - results.won - results.lost;
            let rows = [("won", results.won), ("lost", results.lost), ("left open", open)];
            chart(out, &format!("Objectives to {}", task.as_ref()), &rows)?;
        }
    }
    let losses: Vec<_> = sum
        .losses_by_block
        .iter()
        .map(|(block, &count)| (format!("block {block}"), count))
        .collect();
    chart(out, "Where campaigns were lost", &losses)?;
    let fates = [
        ("captured", fates.captured),
        ("escaped", fates.escaped),
        ("killed", fates.killed),
        ("remaining", fates.remaining),
    ];
    chart(out, "Fates", &fates)?;
    chart(
        out,
        "Stances, in alert enemy-turns",
        &Stance::ALL.map(|stance| (stance.name(), sum.stance_turns[&stance])),
    )?;
    let plans = |count: fn(&PlanFates) -> u64| sum.plans.values().map(count).sum::<u64>();
    let called = sum.plans.iter().map(|(plan, fates)| (plan.as_str(), fates.called));
    chart(out, "Plans called", &Vec::from_iter(called))?;
    let fates = [
        ("worked", plans(|fates| fates.worked)),
        ("wrecked", plans(|fates| fates.wrecked)),
        ("one was lost", plans(|fates| fates.lost)),
        ("ran out", plans(|fates| fates.came_to_nothing)),
    ];
    chart(out, "What became of them", &fates)?;
    let mut causes: Vec<_> =
        sum.break_causes.iter().map(|(&cause, &count)| (cause, count)).collect();
    causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    chart(out, "What broke them (each fall to flee or surrender)", &causes)?;
    writeln!(out)?;
    let mut figure = |what: &str, share: f64| writeln!(out, "{:>7.2}%  {what}", 100.0 * share);
    for (training, rolls) in &sum.starting_rolls {
        let what = format!("of {} {training} rolls are in the fight band", rolls.enemies);
        figure(&what, share(rolls.in_fight_band, rolls.enemies))?;
    }
    for (training, fired) in &sum.fired {
        let what = format!("of {} {training} people who faced a foe fired to kill", fired.people);
        figure(&what, share(fired.to_kill, fired.people))?;
    }
    figure("of alert enemy-turns are flicker", sum.flicker_share)?;
    figure("of alert enemy-turns are dithering", sum.dithering_share)?;
    figure("of runs show all four stances", sum.all_stances_share)?;
    figure("of runs have a ghost noticed within 100 turns", sum.ghost_noticed_early_share)?;
    figure("of runs have a ghost change a stance", sum.ghost_changed_stance_share)
}

/// An arena is never cleared, so where a report counts those it counts one side's wins.
pub fn say_whose_wins(out: &mut impl Write, runs: &[Run]) -> io::Result<()> {
    match runs.first() {
        Some(Run { is_arena: true, contenders, .. }) if let Some(side) = contenders.first() => {
            writeln!(out, "In this arena, \"cleared\" is won by the {side}.")
        }
        _ => Ok(()),
    }
}

/// What it is that a question counts.
pub fn wins_of(runs: &[Run]) -> String {
    match runs.first() {
        Some(Run { is_arena: true, contenders, .. }) if let Some(side) = contenders.first() => {
            format!("runs won by {side}")
        }
        _ => "runs cleared".to_owned(),
    }
}

pub fn comparison(
    out: &mut impl Write,
    names: &[String; 2],
    runs: usize,
    differences: &[Difference],
) -> io::Result<()> {
    writeln!(
        out,
        "A: {}\nB: {}\nMeans of {} on the same seeds.\n",
        plain(&names[0]),
        plain(&names[1]),
        counted(runs, "run")
    )?;
    writeln!(out, "{:<18}{:>9}{:>9}{:>9}   95% interval", "", "A", "B", "B - A")?;
    for row in differences {
        let interval = row.interval_text();
        let interval = interval.trim_end();
        let name = row.measure.replace("_percent", " %");
        writeln!(
            out,
            "{name:<18}{:>9.1}{:>9.1}{:>+9.1}   {interval}",
            row.base, row.other, row.difference
        )?;
    }
    writeln!(out, "\n* the interval leaves out 0")
}

/// A spreadsheet runs a cell that starts like a formula, so such text gets an apostrophe. Where
/// `;` separates cells, one can also start after any `;`.
fn inert(text: &str) -> String {
    let disarmed = |part: &str| {
        let is_formula = part
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    plain(text).split(';').map(disarmed).collect::<Vec<_>>().join(";")
}

/// Writes a header, and a row for each JSON array.
pub fn csv_rows(
    out: &mut impl Write,
    columns: &str,
    rows: impl Iterator<Item = Value>,
) -> io::Result<()> {
    writeln!(out, "{columns}")?;
    for row in rows {
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => inert(text),
            other => other.to_string(),
        };
        let cells: Vec<String> = row.as_array().into_iter().flatten().map(cell).collect();
        let quoting = if cells.iter().any(|cell| cell.contains(';')) {
            QuoteStyle::NonNumeric
        } else {
            QuoteStyle::Necessary
        };
        // Written to memory first, because the csv crate hides a closed pipe inside its own error.
        let mut line = WriterBuilder::new().quote_style(quoting).from_writer(Vec::new());
        line.write_record(cells)?;
        out.write_all(&line.into_inner().map_err(|failure| failure.into_error())?)?;
    }
    Ok(())
}

pub fn csv(out: &mut impl Write, names: &[String], batches: &[Vec<Run>]) -> io::Result<()> {
    let columns = "seed,map,rules,outcome,turns,score,killed,captured,escaped,remaining,\
                   fight_turns,posture_turns,flee_turns,surrender_turns,ghosts_laid,block,winners";
    let row = |rules: &String, run: &Run| {
        let (fates, [surrender, flee, posture, fight]) = (run.fates, run.stance_turns);
        json!([
            run.seed,
            run.map,
            rules,
            run.result,
            run.turns,
            run.score,
            fates.killed,
            fates.captured,
            fates.escaped,
            fates.remaining,
            fight,
            posture,
            flee,
            surrender,
            run.ghosts_laid,
            run.block,
            Vec::from_iter(run.winners.iter().map(|side| side.as_str())).join(" "),
        ])
    };
    let rows = names
        .iter()
        .zip(batches)
        .flat_map(|(rules, runs)| runs.iter().map(move |run| row(rules, run)));
    csv_rows(out, columns, rows)
}
