//! What `sim` plays: the games that were asked for, variations on them, and batches on all cores.

use super::args::Sim;
use super::output::{tell, warn, warn_of_missing_rooms, warn_of_pack, warn_of_rules};
use crate::measure::find::Sought;
use crate::measure::run::{self, Run, Scenario, Trial};
use crate::rules::{Change, Verb};
use crate::store::source::{BadInput, Purpose, RulesFile, Source};
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::io;
use std::path::Path;

pub const DEFAULT_SEED: u64 = 1;

/// The games that the command line asks for, and what is needed to ask for them under other rules.
pub struct Experiment {
    source: Source,
    file: RulesFile,
    pub scenario: Scenario,
}

impl Experiment {
    pub fn of(args: &Sim) -> Result<Self, BadInput> {
        let source =
            Source { without: args.player.without.clone(), ..args.world.source(&args.map) };
        let file = source.rules_file()?;
        let scenario = if source.is_series() {
            let campaign = source.load_series_under(&file, DEFAULT_SEED)?;
            warn_of_pack(&source, &campaign)?;
            Scenario::Campaign(campaign.into())
        } else {
            let setup = source.load_under(&file, DEFAULT_SEED)?;
            warn(&args.map, setup.map.warnings());
            warn_of_missing_rooms(&setup);
            Scenario::Map(setup.into())
        };
        warn_of_rules(&source, scenario.rules())?;
        Ok(Self { source, file, scenario })
    }

    /// As if the change were the last `--set`.
    pub fn with_setting(&self, flag: &str, change: Change) -> Result<Scenario, BadInput> {
        let mut source = self.source.clone();
        source.changes.push(change);
        self.under(&source, &self.file, Path::new(flag))
    }

    pub fn without(&self, verb: Verb) -> Result<Scenario, BadInput> {
        let mut source = self.source.clone();
        source.without.push(verb);
        self.under(&source, &self.file, Path::new("--ablate"))
    }

    pub fn with_other_rules(&self, name: &Path) -> Result<Scenario, BadInput> {
        let source = Source { changes: Vec::new(), ..self.source.clone() };
        let scenario = self.under(&source, &RulesFile::read(Some(name))?, name)?;
        warn(name, scenario.rules().warnings());
        Ok(scenario)
    }

    /// Whatever is wrong is put down to `cause`, since the rest has already been tried.
    fn under(&self, source: &Source, file: &RulesFile, cause: &Path) -> Result<Scenario, BadInput> {
        let purpose = match &self.scenario {
            Scenario::Map(setup) => Purpose::Map(&setup.map),
            Scenario::Campaign(campaign) => Purpose::of_series(campaign),
        };
        let rules = source.rules_from(file, purpose).map_err(|error| match error {
            BadInput::File { message, .. } => BadInput::file(cause, message),
            other => other,
        })?;
        self.scenario.with_rules(&rules).map_err(|problem| {
            BadInput::file(cause, format!("the map does not fit these rules: {problem}"))
        })
    }
}

/// `find::run` has refused any `--find` that these rules do not know.
pub fn trial(args: &Sim, scenario: &Scenario) -> Trial {
    let sought = args.find.as_ref().and_then(|name| Sought::named(scenario.rules(), name).ok());
    Trial { bot: args.bot, turns: args.turns, sought }
}

/// Plays the same seeds in each scenario.
pub fn play_batches(args: &Sim, scenarios: &[Scenario]) -> io::Result<Vec<Vec<Run>>> {
    let started = std::time::Instant::now();
    let progress = ProgressBar::new(u64::from(args.runs()) * scenarios.len() as u64);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.jobs.unwrap_or(0).into()).build();
    let batch = |scenario: &Scenario| {
        let play = |nth: u32| {
            let seed = args.world.seed.unwrap_or(DEFAULT_SEED).wrapping_add(nth.into());
            let run = run::play(scenario, trial(args, scenario), seed, &mut |_, _| {});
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
