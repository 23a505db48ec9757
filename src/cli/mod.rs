//! Arguments and printing.

mod ablate;
mod agent;
mod args;
mod chart;
mod check;
mod experiment;
mod find;
mod generate;
mod manual;
mod output;
mod report;
mod screen;
mod sim;
mod solve;
mod sweep;

use crate::map::bundled;
use crate::store::source::{BadInput, no_such_map};
use crate::{rules, text};
use args::{Cli, Subcommands};
use clap::{CommandFactory, Parser};
use output::{Failure, describe, tell};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

/// Runs the program.
pub fn main() -> ExitCode {
    if let Some(message) = mistyped_command() {
        tell(format_args!("error: {message}"));
        return ExitCode::from(2);
    }
    let cli = Cli::parse();
    let mut out = io::BufWriter::new(io::stdout());
    let result = run(cli.command.unwrap_or(Subcommands::Play(cli.play)), &mut out);
    // Not `flush`, which would also push what a screen left behind at a terminal that has hung up.
    let written = out.into_inner().map(drop).map_err(|failure| Failure::Io(failure.into_error()));
    match result.and(written) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever closed the pipe has all they wanted.
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            tell(describe(&failure));
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

/// A first word that is no command is taken for a map, which is no help to someone who slipped.
fn mistyped_command() -> Option<String> {
    let words: Vec<_> = std::env::args_os().skip(1).take(2).collect();
    let first = words.first()?.to_str()?;
    let cli = Cli::command();
    let mut commands: Vec<&str> = cli.get_subcommands().map(clap::Command::get_name).collect();
    commands.push("help");
    let is_map = first == "campaign"
        || bundled::text_of(first).is_some()
        || first == bundled::DRILLS
        || Path::new(first).is_file()
        || crate::store::pack::is_in(Path::new(first));
    if is_map || first.starts_with('-') || commands.contains(&first) {
        return None;
    }
    let has_operand = words.get(1).is_some_and(|word| !word.to_string_lossy().starts_with('-'));
    let is_near_a_command = commands.iter().any(|command| text::is_one_slip(first, command));
    if !has_operand && !is_near_a_command {
        return None;
    }
    let hint = match text::nearest(first, commands) {
        Some(command) => format!("did you mean `{command}`?"),
        None => "`coldfeet --help` lists them".to_owned(),
    };
    Some(format!("no such command: `{}`; {hint}", text::plain(first)))
}

fn run(command: Subcommands, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        Subcommands::Play(args) => screen::play(&args)?,
        Subcommands::Watch(args) => screen::watch(&args)?,
        Subcommands::Replay(args) => screen::replay(&args, out)?,
        Subcommands::Edit(args) => screen::edit(&args)?,
        Subcommands::Sim(args) => sim::run(&args, out)?,
        Subcommands::Agent(args) => agent::run(&args, out)?,
        Subcommands::Solve(args) => solve::run(&args, out)?,
        Subcommands::Check(args) => check::run(&args, out)?,
        Subcommands::Convert(args) => check::convert(&args, out)?,
        Subcommands::Generate(args) => generate::run(&args, out)?,
        Subcommands::Maps { name: None } => {
            bundled::ALL
                .iter()
                .try_for_each(|map| writeln!(out, "{:<10}{}", map.name, map.about))?;
            writeln!(out, "{:<10}a pack of lessons, each one room with a par", bundled::DRILLS)?;
        }
        Subcommands::Maps { name: Some(name) } => {
            let text = match name.to_string_lossy().as_ref() {
                bundled::DRILLS => crate::store::pack::bundled_manifest(),
                other => bundled::text_of(other).ok_or_else(|| no_such_map(&name))?,
            };
            out.write_all(text.as_bytes())?;
        }
        Subcommands::Rules { name } => {
            let unknown = || {
                BadInput::file(
                    Path::new(&name),
                    format!("the built-in rules are {}", text::listed(&rules::BUILT_IN)),
                )
            };
            out.write_all(rules::commented_toml(&name).ok_or_else(unknown)?.as_bytes())?;
        }
        Subcommands::Man => manual::write(out)?,
        Subcommands::Completions { shell } => {
            // Generating straight into a closed pipe would panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "coldfeet", &mut script);
            out.write_all(&script)?;
        }
    }
    Ok(())
}
