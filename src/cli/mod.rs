//! Arguments and printing.

mod agent;
mod args;
mod check;
mod generate;
mod manual;
mod report;
mod screen;
mod sim;
mod study;

use crate::map::bundled;
use crate::rules;
use crate::store::source::{BadInput, no_such_map};
use crate::text::{self, Problem};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use args::{Cli, Subcommands};
use clap::{CommandFactory, Parser};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] BadInput),
    /// Bad input that is not in any one file.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Runs the program.
pub fn main() -> ExitCode {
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

fn run(command: Subcommands, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        Subcommands::Play(args) => screen::play(&args)?,
        Subcommands::Watch(args) => screen::watch(&args)?,
        Subcommands::Replay(args) => screen::replay(&args, out)?,
        Subcommands::Sim(args) => sim::run(&args, out)?,
        Subcommands::Agent(args) => agent::run(&args, out)?,
        Subcommands::Check(args) => check::run(&args, out)?,
        Subcommands::Convert(args) => check::convert(&args, out)?,
        Subcommands::Generate(args) => generate::run(&args, out)?,
        Subcommands::Maps { name: None } => {
            bundled::ALL
                .iter()
                .try_for_each(|map| writeln!(out, "{:<10}{}", map.name, map.about))?;
        }
        Subcommands::Maps { name: Some(name) } => {
            let map = bundled::find(&name.to_string_lossy()).ok_or_else(|| no_such_map(&name))?;
            out.write_all(map.text.as_bytes())?;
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

/// Writes a line to stderr, which may itself be gone.
fn tell(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

fn warn(file: &Path, warnings: &[Problem]) {
    for warning in warnings {
        tell(format_args!("warning: {}: {warning}", text::plain(&file.to_string_lossy())));
    }
}

fn describe(failure: &Failure) -> String {
    let Failure::Input(BadInput::At { file, problem, line: Some(line) }) = failure else {
        return format!("error: {failure}");
    };
    let mut offsets =
        line.char_indices().map(|(offset, _)| offset).skip(problem.column.saturating_sub(1));
    let span = offsets.next().unwrap_or(line.len())..offsets.next().unwrap_or(line.len());
    let snippet = Snippet::source(line)
        .line_start(problem.line)
        .path(file)
        .annotation(AnnotationKind::Primary.span(span));
    Renderer::plain().render(&[Level::ERROR.primary_title(problem.to_string()).element(snippet)])
}
