//! What every command prints: results as JSON, warnings and failures.

use crate::game::campaign::Campaign;
use crate::rules::Rules;
use crate::store::pack::Manifest;
use crate::store::source::{BadInput, Source};
use crate::store::{self, atomic};
use crate::text::{self, Problem};
use crate::turn::setup::Setup;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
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

/// A sort of file that a command makes. One replaces an earlier one of its sort, and no other file.
pub struct Product {
    pub what: &'static str,
    /// What each has near its start.
    pub mark: &'static str,
}

impl Product {
    pub fn check_place(&self, path: &Path) -> Result<(), BadInput> {
        if path.is_dir() {
            return Err(BadInput::file(path, "this is a folder"));
        }
        if !atomic::folder_of(path).is_dir() {
            return Err(BadInput::file(path, "there is no such folder"));
        }
        if !path.is_file() {
            return Ok(());
        }
        let start = File::open(path).and_then(|file| store::read_at_most(file, 400));
        let start = start.map_err(|error| BadInput::file(path, error))?;
        if start.is_empty() || String::from_utf8_lossy(&start).contains(self.mark) {
            return Ok(());
        }
        Err(BadInput::file(path, format!("the file exists and is not {}", self.what)))
    }

    pub fn save(&self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        self.check_place(path)?;
        Ok(atomic::replace(path, bytes).map_err(|error| BadInput::file(path, error))?)
    }
}

pub fn print_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    writeln!(out, "{}", text::escaped_json(serde_json::to_string_pretty(value)?))
}

/// Writes a line to stderr, which may itself be gone.
pub fn tell(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn warn(file: &Path, warnings: &[Problem]) {
    for warning in warnings {
        tell(format_args!("warning: {}: {warning}", text::plain(&file.to_string_lossy())));
    }
}

/// Returns how many warnings there were.
pub fn warn_of_missing_rooms(setup: &Setup) -> usize {
    let warnings = setup.missing_rooms();
    warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    warnings.len()
}

pub fn describe(failure: &Failure) -> String {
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

pub fn warn_of_rules(source: &Source, rules: &Rules) -> Result<(), BadInput> {
    warn(source.rules_path()?.as_deref().unwrap_or(Path::new("--set")), rules.warnings());
    Ok(())
}

/// The warnings of each of a pack's maps, under the name of its file.
pub fn warn_of_pack(source: &Source, campaign: &Campaign) -> Result<(), BadInput> {
    if let (Some(folder), Some(pack)) = (source.pack_folder(), &campaign.pack) {
        let paths = Manifest::read(folder)?.stages;
        for (path, map) in paths.iter().flatten().zip(pack.stages.iter().flatten()) {
            warn(path, map.warnings());
        }
    }
    Ok(())
}
