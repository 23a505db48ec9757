//! `sim`: plays batches of games on all cores.

use super::args::Sim;
use super::{Failure, report, study, tell, warn};
use crate::measure::run::{self, Run, Scenario, Trial};
use crate::measure::summary::{Difference, Summary, compare};
use crate::store::recording::Recorder;
use crate::store::source::{BadInput, Source};
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const DEFAULT_SEED: u64 = 1;

pub fn run(args: &Sim, out: &mut impl Write) -> Result<(), Failure> {
    if args.record.is_some() && args.runs() > 1 {
        return Err(Failure::Usage("--record holds one run".to_owned()));
    }
    let scenario = scenario(args)?;
    match &args.record {
        _ if args.ablate => study::ablate(args, &scenario, out),
        _ if args.find.is_some() => study::find(args, &scenario, out),
        _ if let Some(sweep) = &args.sweep => study::sweep(args, &scenario, sweep, out),
        // The recording has standard output to itself.
        Some(file) if file == Path::new("-") => {
            Ok(print(args, &[vec![record(args, &scenario, file)?]], &mut io::stderr())?)
        }
        Some(file) => Ok(print(args, &[vec![record(args, &scenario, file)?]], out)?),
        None => {
            let other = args.compare.as_deref().map(|name| with_other_rules(args, &scenario, name));
            let scenarios: Vec<Scenario> =
                [scenario].into_iter().chain(other.transpose()?).collect();
            Ok(print(args, &play_batches(args, &scenarios)?, out)?)
        }
    }
}

/// Reports on a batch, or on two that are compared.
fn print(args: &Sim, batches: &[Vec<Run>], out: &mut impl Write) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Compared {
        #[serde(flatten)]
        base: Summary,
        other: Summary,
        differences: Vec<Difference>,
    }
    let name = |rules: &Option<PathBuf>| {
        rules.as_ref().map_or("standard".into(), |path| path.display().to_string())
    };
    let settings: String = args.world.set.iter().map(|(text, _)| format!(" with {text}")).collect();
    let names = [name(&args.world.rules) + &settings, name(&args.compare)];
    let runs = &batches[0];
    match batches.get(1) {
        _ if args.csv => report::csv(out, &names, batches),
        None if args.json => print_json(out, &Summary::of(runs)),
        None => report::summary(out, args.bot, runs),
        Some(other) if args.json => {
            let (base, differences) = (Summary::of(runs), compare(runs, other));
            print_json(out, &Compared { base, other: Summary::of(other), differences })
        }
        Some(other) => report::comparison(out, &names, runs.len(), &compare(runs, other)),
    }
}

pub fn print_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string_pretty(value)?)
}

fn scenario(args: &Sim) -> Result<Scenario, BadInput> {
    let source = Source { without: args.player.without.clone(), ..args.world.source(&args.map) };
    let scenario = if source.is_campaign() {
        Scenario::Campaign { rules: source.load_rules()?, random_ghosts: source.random_ghosts }
    } else {
        let setup = source.load(DEFAULT_SEED)?;
        warn(&args.map, setup.map.warnings());
        Scenario::Map(setup)
    };
    args.world.warn(scenario.rules());
    Ok(scenario)
}

fn with_other_rules(args: &Sim, scenario: &Scenario, name: &Path) -> Result<Scenario, BadInput> {
    let source = Source {
        rules: Some(name.to_owned()),
        changes: Vec::new(),
        without: args.player.without.clone(),
        ..args.world.source(&args.map)
    };
    let rules = source.load_rules()?;
    warn(name, rules.warnings());
    let misfit =
        |problem| BadInput::file(name, format!("the map does not fit these rules: {problem}"));
    scenario.with_rules(&rules).map_err(misfit)
}

fn trial(args: &Sim) -> Trial {
    Trial { bot: args.bot, turns: args.turns, sought: args.find }
}

/// Plays the same seeds in each scenario.
pub fn play_batches(args: &Sim, scenarios: &[Scenario]) -> io::Result<Vec<Vec<Run>>> {
    let started = std::time::Instant::now();
    let progress = ProgressBar::new(u64::from(args.runs()) * scenarios.len() as u64);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.jobs.unwrap_or(0).into()).build();
    let batch = |scenario: &Scenario| {
        let play = |nth: u32| {
            let seed = args.world.seed.unwrap_or(DEFAULT_SEED).wrapping_add(nth.into());
            let run = run::play(scenario, trial(args), seed, &mut |_, _| {});
            progress.inc(1);
            run
        };
        (0..args.runs()).into_par_iter().with_max_len(1).map(play).collect()
    };
    let batches =
        pool.map_err(io::Error::other)?.install(|| scenarios.par_iter().map(batch).collect());
    progress.finish_and_clear();
    tell(format_args!("played in {:.2} s", started.elapsed().as_secs_f64()));
    Ok(batches)
}

fn record(args: &Sim, scenario: &Scenario, file: &Path) -> Result<Run, Failure> {
    let mut recorder =
        Recorder::create(file).map_err(|error| BadInput::file(file, error))?.batched();
    let mut written = Ok(());
    let run = run::play(
        scenario,
        trial(args),
        args.world.seed.unwrap_or(DEFAULT_SEED),
        &mut |game, block| {
            if written.is_ok() {
                written = if game.turn() == 0 {
                    recorder.begin(game, block)
                } else {
                    recorder.record(game)
                };
            }
        },
    );
    match written.and_then(|()| recorder.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(BadInput::file(file, error).into())
        }
        written => Ok(written.map(|()| run)?),
    }
}
