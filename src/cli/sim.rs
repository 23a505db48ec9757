//! `sim`: plays a batch of games on all cores.

use super::args::Sim;
use super::{Failure, report, tell, warn};
use crate::measure::run::{self, Run, Scenario};
use crate::measure::summary::{Summary, compare};
use crate::store::recording::Recorder;
use crate::store::source::{BadInput, Source};
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::io::{self, Write};
use std::path::Path;

const DEFAULT_SEED: u64 = 1;

pub fn run(args: &Sim, out: &mut impl Write) -> Result<(), Failure> {
    if args.record.is_some() && (args.runs > 1 || args.world.source(&args.map).is_campaign()) {
        return Err(Failure::Usage("--record holds one run of one map".to_owned()));
    }
    let scenario = scenario(args)?;
    let other =
        args.compare.as_deref().map(|name| with_other_rules(&scenario, name)).transpose()?;
    let started = std::time::Instant::now();
    let progress = ProgressBar::new(u64::from(args.runs) * (1 + u64::from(other.is_some())));
    let runs = match &args.record {
        Some(file) => vec![record(args, &scenario, file)?],
        None => batch(args, &scenario, &progress)?,
    };
    let other_runs = other.map(|other| batch(args, &other, &progress)).transpose()?;
    progress.finish_and_clear();
    tell(format_args!("played in {:.2} s", started.elapsed().as_secs_f64()));
    let name = |rules: &Option<std::path::PathBuf>| {
        rules.as_ref().map_or("standard".into(), |path| path.display().to_string())
    };
    let names = [name(&args.world.rules), name(&args.compare)];
    match other_runs {
        _ if args.csv => {
            report::csv(out, &[(&names[0], &runs), (&names[1], &other_runs.unwrap_or_default())])?
        }
        None if args.json => print_json(out, &Summary::of(&runs))?,
        None => report::summary(out, args.bot, &runs)?,
        Some(other) if args.json => {
            #[derive(serde::Serialize)]
            struct Compared {
                #[serde(flatten)]
                base: Summary,
                other: Summary,
                differences: Vec<crate::measure::summary::Difference>,
            }
            print_json(
                out,
                &Compared {
                    base: Summary::of(&runs),
                    other: Summary::of(&other),
                    differences: compare(&runs, &other),
                },
            )?;
        }
        Some(other) => report::comparison(out, &names, runs.len(), &compare(&runs, &other))?,
    }
    Ok(())
}

fn print_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string_pretty(value)?)
}

fn scenario(args: &Sim) -> Result<Scenario, BadInput> {
    let (scenario, rules) = if args.world.source(&args.map).is_campaign() {
        let rules = args.world.source(&args.map).load_rules()?;
        (
            Scenario::Campaign { rules: rules.clone(), random_ghosts: args.world.random_ghosts },
            rules,
        )
    } else {
        let setup = args.world.source(&args.map).load(DEFAULT_SEED)?;
        warn(&args.map, setup.map.warnings());
        (Scenario::Map(setup.clone()), setup.rules)
    };
    args.world.rules.iter().for_each(|file| warn(file, rules.warnings()));
    Ok(scenario)
}

fn with_other_rules(scenario: &Scenario, name: &Path) -> Result<Scenario, BadInput> {
    let rules = Source { rules: Some(name.to_owned()), ..Source::default() }.load_rules()?;
    warn(name, rules.warnings());
    let other = scenario.with_rules(&rules);
    if let Scenario::Map(setup) = &other {
        setup.validate().map_err(|problem| {
            BadInput::file(name, format!("the map does not fit these rules: {problem}"))
        })?;
    }
    Ok(other)
}

fn batch(args: &Sim, scenario: &Scenario, progress: &ProgressBar) -> io::Result<Vec<Run>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.jobs.unwrap_or(0).into()).build();
    let play = |nth: u32| {
        let seed = args.world.seed.unwrap_or(DEFAULT_SEED).wrapping_add(nth.into());
        let run = run::play(scenario, args.bot, seed, args.turns, &mut |_| {});
        progress.inc(1);
        run
    };
    Ok(pool
        .map_err(io::Error::other)?
        .install(|| (0..args.runs).into_par_iter().with_max_len(1).map(play).collect()))
}

fn record(args: &Sim, scenario: &Scenario, file: &Path) -> Result<Run, BadInput> {
    let mut recorder: io::Result<Option<Recorder>> = Ok(None);
    let run = run::play(
        scenario,
        args.bot,
        args.world.seed.unwrap_or(DEFAULT_SEED),
        args.turns,
        &mut |game| match &mut recorder {
            Ok(None) => recorder = Recorder::create(file, game).map(Some),
            Ok(Some(open)) => open.record(game).unwrap_or_else(|error| recorder = Err(error)),
            Err(_) => {}
        },
    );
    recorder.map(|_| run).map_err(|error| BadInput::file(file, error))
}
