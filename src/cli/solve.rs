//! `solve`: prints a shortest win, within limits of time and memory.

use super::args::Solve;
use super::experiment::DEFAULT_SEED;
use super::output::{Failure, tell, warn, warn_of_rules};
use crate::measure::solve::{Answer, Progress, solve};
use crate::text::{self, counted};
use indicatif::ProgressBar;
use std::io::Write;
use std::time::{Duration, Instant};

/// Where no bar can be drawn, as in a log, a line is written this often instead.
const BETWEEN_LINES: Duration = Duration::from_secs(2);

pub fn run(args: &Solve, out: &mut impl Write) -> Result<(), Failure> {
    let source = args.world.source(&args.map);
    if source.is_series() {
        let message = "`solve` takes one map; --level picks one from a pack";
        return Err(Failure::Usage(message.to_owned()));
    }
    let seed = args.world.seed.unwrap_or(DEFAULT_SEED);
    let setup = source.load(seed)?;
    warn(&args.map, setup.map.warnings());
    warn_of_rules(&source, &setup.rules)?;
    if setup.map.blueprint.arena {
        return Err(Failure::Refused("an arena has no player, and so no win to find".to_owned()));
    }

    let mut meter = Meter::start();
    let time = Duration::from_secs(args.seconds.into());
    let memory = (args.memory as usize).saturating_mul(1 << 20);
    let answer = solve(&setup.start(), args.turns, &mut |progress| {
        meter.show(progress);
        meter.started.elapsed() < time && progress.bytes <= memory
    });
    meter.bar.finish_and_clear();

    match answer {
        Answer::Win(commands) => {
            for command in &commands {
                let json = serde_json::to_string(command).map_err(std::io::Error::from)?;
                writeln!(out, "{}", text::escaped_json(json))?;
            }
            out.flush()?;
            tell(format_args!("won in {}, with --seed {seed}", counted(commands.len(), "turn")));
            Ok(())
        }
        Answer::NoWin => Err(Failure::Refused(format!(
            "there is no win in {} with --seed {seed}, by the commands that a view lists as legal",
            counted(args.turns, "turn")
        ))),
        Answer::GaveUp(progress) => {
            let limit = if progress.bytes > memory {
                format!("{} MiB (--memory)", args.memory)
            } else {
                format!("{} (--seconds)", counted(args.seconds, "second"))
            };
            Err(Failure::Refused(format!(
                "gave up at the limit of {limit}; a win takes at least {}",
                counted(progress.length, "turn")
            )))
        }
    }
}

struct Meter {
    bar: ProgressBar,
    started: Instant,
    last_line: Instant,
    /// The length of the lines that were being tried then.
    length_told: u32,
}

impl Meter {
    fn start() -> Self {
        let now = Instant::now();
        Self { bar: ProgressBar::new_spinner(), started: now, last_line: now, length_told: 0 }
    }

    fn show(&mut self, progress: Progress) {
        let words = format!(
            "trying lines of {}: {} played in {} s",
            counted(progress.length, "turn"),
            progress.turns_played,
            self.started.elapsed().as_secs()
        );
        if !self.bar.is_hidden() {
            self.bar.set_message(words);
            self.bar.tick();
        } else if progress.length > self.length_told || self.last_line.elapsed() >= BETWEEN_LINES {
            tell(words);
            self.last_line = Instant::now();
            self.length_told = progress.length;
        }
    }
}
