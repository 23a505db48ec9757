//! The fewest turns in which each drill has been won.

use super::{Format, Home, Stamp, Unreadable, atomic};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

const FORMAT: Format = Format { name: "coldfeet-drills", version: 1 };

/// By the name of the pack, and then of the drill.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Bests(BTreeMap<String, BTreeMap<String, u32>>);

#[derive(Serialize, Deserialize)]
struct Table {
    #[serde(flatten)]
    stamp: Stamp,
    best: Bests,
}

pub fn table_path(home: &Home) -> PathBuf {
    home.data.join("drills.json")
}

impl Bests {
    pub fn load(home: &Home) -> Result<Self, Unreadable> {
        match fs::read(table_path(home)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            Ok(json) if json.trim_ascii().is_empty() => Ok(Self::default()),
            read => Ok(FORMAT.read::<Table>(&read?)?.best),
        }
    }

    pub fn of(&self, pack: &str, drill: &str) -> Option<u32> {
        self.0.get(pack)?.get(drill).copied()
    }

    pub fn note(&mut self, pack: &str, drill: &str, turns: u32) {
        let best = self.0.entry(pack.to_owned()).or_default().entry(drill.to_owned());
        best.and_modify(|best| *best = turns.min(*best)).or_insert(turns);
    }

    /// Adds these to what is stored, which another window may have changed. A table that cannot be
    /// read is left alone.
    pub fn store(&self, home: &Home) -> Result<(), Unreadable> {
        fs::create_dir_all(&home.data)?;
        // The scores' lock covers this folder. Not every file system has locks.
        let lock = File::create(home.data.join("scores.lock"))?;
        let _ = lock.lock();
        let mut best = Self::load(home)?;
        for (pack, drills) in &self.0 {
            drills.iter().for_each(|(drill, &turns)| best.note(pack, drill, turns));
        }
        let json = serde_json::to_vec_pretty(&Table { stamp: FORMAT.stamp(), best })?;
        Ok(atomic::write(&table_path(home), &json)?)
    }
}
