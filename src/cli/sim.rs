//! `sim`: plays games with a bot, and reports on them.

use super::args::Sim;
use super::experiment::{DEFAULT_SEED, Experiment, play_batches, trial};
use super::output::{Failure, print_json};
use super::{ablate, chart, find, report, sweep};
use crate::measure::run::{self, Run, Scenario};
use crate::measure::summary::{Difference, Summary, compare};
use crate::store::recording::{Block, Recorder};
use crate::store::source::BadInput;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub fn run(args: &Sim, out: &mut impl Write) -> Result<(), Failure> {
    if args.record.is_some() && args.runs() > 1 {
        return Err(Failure::Usage("--record holds one run".to_owned()));
    }
    if let Some(path) = &args.chart {
        if path == Path::new("-") {
            return Err(Failure::Usage("--chart needs a file".to_owned()));
        }
        chart::CHART.check_place(path)?;
    }
    let experiment = Experiment::of(args)?;
    let scenario = &experiment.scenario;
    match &args.record {
        _ if args.ablate => ablate::run(args, &experiment, out),
        _ if args.find.is_some() => find::run(args, scenario, out),
        _ if let Some(values) = &args.sweep => sweep::run(args, &experiment, values, out),
        // The recording has standard output to itself.
        Some(file) if file == Path::new("-") => {
            tell_of(args, &[vec![record(args, scenario, file)?]], &mut io::stderr())
        }
        Some(file) => tell_of(args, &[vec![record(args, scenario, file)?]], out),
        None => {
            let mut scenarios = vec![scenario.clone()];
            if let Some(name) = &args.compare {
                scenarios.push(experiment.with_other_rules(name)?);
            }
            tell_of(args, &play_batches(args, &scenarios)?, out)
        }
    }
}

/// Reports on a batch, or on two that are compared. If either the chart or the report cannot be
/// written, the other still is.
fn tell_of(args: &Sim, batches: &[Vec<Run>], out: &mut impl Write) -> Result<(), Failure> {
    let name = |rules: &Option<PathBuf>| {
        rules.as_ref().map_or("standard".into(), |path| path.display().to_string())
    };
    let settings: String = args.world.set.iter().map(|(text, _)| format!(" with {text}")).collect();
    let names = [name(&args.world.rules) + &settings, name(&args.compare)];
    let runs = &batches[0];
    let draw = |path: &Path| match batches.get(1) {
        Some(other) => chart::of_comparison(args, &names, runs, &compare(runs, other)).save(path),
        None => chart::of_report(args, runs).save(path),
    };
    let drawn = args.chart.as_deref().map(draw);
    print(args, &names, batches, out)?;
    drawn.unwrap_or(Ok(()))
}

fn print(
    args: &Sim,
    names: &[String; 2],
    batches: &[Vec<Run>],
    out: &mut impl Write,
) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Compared {
        #[serde(flatten)]
        base: Summary,
        other: Summary,
        differences: Vec<Difference>,
    }
    let runs = &batches[0];
    match batches.get(1) {
        _ if args.csv => report::csv(out, names, batches),
        None if args.json => print_json(out, &Summary::of(runs)),
        None => report::summary(out, args.bot, runs),
        Some(other) if args.json => {
            let base = Summary::of(runs);
            let differences = compare(runs, other);
            print_json(out, &Compared { base, other: Summary::of(other), differences })
        }
        Some(other) => report::comparison(out, names, runs.len(), &compare(runs, other)),
    }
}

fn record(args: &Sim, scenario: &Scenario, file: &Path) -> Result<Run, Failure> {
    let mut recorder =
        Recorder::create(file).map_err(|error| BadInput::file(file, error))?.batched();
    let seed = args.world.seed.unwrap_or(DEFAULT_SEED);
    let mut written = Ok(());
    let run = run::play(scenario, trial(args, scenario), seed, &mut |game, block| {
        if written.is_ok() {
            written = if game.turn() == 0 {
                recorder.begin(game, block.map(|number| Block { campaign_seed: seed, number }))
            } else {
                recorder.record(game)
            };
        }
    });
    match written.and_then(|()| recorder.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(BadInput::file(file, error).into())
        }
        written => Ok(written.map(|()| run)?),
    }
}
