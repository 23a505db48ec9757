//! What is kept on disk: saves, recordings, scores and settings.

pub mod atomic;
pub mod bests;
pub mod draft_file;
pub mod pack;
pub mod recording;
pub mod save;
pub mod scores;
pub mod settings;
pub mod slots;
pub mod source;
#[cfg(test)]
mod tests;

use etcetera::{AppStrategy, AppStrategyArgs};
use serde::{Deserialize, Serialize};
use std::io::{self, Read};
use std::path::PathBuf;

/// The folders for a user's files.
#[derive(Clone, Debug)]
pub struct Home {
    pub data: PathBuf,
    pub config: PathBuf,
}

impl Home {
    /// `COLDFEET_HOME` if it is set, and otherwise the platform's folders.
    pub fn find() -> Self {
        if let Some(home) = std::env::var_os("COLDFEET_HOME").filter(|home| !home.is_empty()) {
            return Self::at(home.into());
        }
        let app = AppStrategyArgs { app_name: "coldfeet".into(), ..AppStrategyArgs::default() };
        match etcetera::choose_app_strategy(app) {
            Ok(folders) => Self { data: folders.data_dir(), config: folders.config_dir() },
            Err(_) => Self::at(".coldfeet".into()),
        }
    }

    pub fn at(folder: PathBuf) -> Self {
        Self { data: folder.clone(), config: folder }
    }
}

/// Why a stored file could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it is not a {0} file")]
    WrongKind(&'static str),
    #[error(
        "it is from a newer Cold Feet ({program}, format {found}; this one reads up to {known})"
    )]
    Newer { program: String, found: u64, known: u64 },
}

impl From<serde_json::Error> for Unreadable {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(crate::text::plain(&error.to_string()).chars().take(120).collect())
    }
}

/// A kind of stored file, and the version of it that this program writes.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    name: &'static str,
    version: u64,
}

/// What every stored file starts with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stamp {
    format: String,
    version: u64,
    #[serde(default)]
    program: String,
}

impl Format {
    fn stamp(self) -> Stamp {
        Stamp {
            format: self.name.to_owned(),
            version: self.version,
            program: env!("CARGO_PKG_VERSION").to_owned(),
        }
    }

    /// Reads JSON of this format. The stamp is checked first, since a newer file may have any shape.
    fn read<T: serde::de::DeserializeOwned>(self, json: &[u8]) -> Result<T, Unreadable> {
        self.check(json)?;
        Ok(serde_json::from_slice(json)?)
    }

    fn check(self, json: &[u8]) -> Result<(), Unreadable> {
        let stamp: Stamp = serde_json::from_slice(json)?;
        if stamp.format != self.name {
            return Err(Unreadable::WrongKind(self.name));
        }
        if stamp.version > self.version {
            let program = crate::text::plain(&stamp.program);
            return Err(Unreadable::Newer { program, found: stamp.version, known: self.version });
        }
        Ok(())
    }
}

/// Reads one byte more than `limit` at most, so that an endless stream is no trouble.
pub fn read_at_most(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn seconds_now() -> std::time::Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// A seed short enough to read off the screen and type back in.
pub fn random_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(seconds_now()) % 1_000_000
}
