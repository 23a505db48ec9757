//! The high-score table, and the debriefs kept as text files.

use super::{Format, Home, Stamp, Unreadable, atomic, seconds_now};
use crate::game::campaign::Campaign;
use crate::world::Outcome;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

const FORMAT: Format = Format { name: "coldfeet-scores", version: 1 };

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub score: i64,
    pub won: bool,
    /// Blocks played, counting the one it ended in.
    pub blocks: usize,
    pub seed: u64,
    /// Seconds since 1970.
    pub time: u64,
    /// Which run it was, so that storing one again does not enter it twice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    run: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Table {
    #[serde(flatten)]
    stamp: Stamp,
    scores: Vec<Score>,
}

/// Why a finished campaign's score or debrief is not on the disk.
#[derive(Debug, thiserror::Error)]
#[error(
    "The result is not stored yet, because {} {problem}. {remedy}, then continue this run to store it: its save is kept.",
    path.display()
)]
pub struct NotStored {
    path: PathBuf,
    problem: String,
    remedy: &'static str,
}

impl NotStored {
    fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        |error| Self {
            path: path.to_owned(),
            problem: format!("cannot be written ({error})"),
            remedy: "Free some space or allow writing there",
        }
    }
}

pub fn table_path(home: &Home) -> PathBuf {
    home.data.join("scores.json")
}

/// Best first. A file with nothing in it is a table with no scores.
pub fn load(home: &Home) -> Result<Vec<Score>, Unreadable> {
    let json = match std::fs::read(table_path(home)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    if json.trim_ascii().is_empty() {
        Ok(Vec::new())
    } else {
        Ok(FORMAT.read::<Table>(&json)?.scores)
    }
}

/// Stores a finished campaign's debrief and score, and says where they went. After a failure it
/// can be called again for the same `run`, and nothing is stored twice.
pub fn store_result(home: &Home, run: &str, campaign: &Campaign) -> Result<Vec<String>, NotStored> {
    // Held until both are written, in case two copies finish at once. Not every file system has locks.
    let lock_path = home.data.join("scores.lock");
    let lock = std::fs::create_dir_all(&home.data).and_then(|()| File::create(&lock_path));
    let lock = lock.map_err(NotStored::writing(&lock_path))?;
    let _ = lock.lock();
    let path = home.data.join("debriefs").join(format!("{run}-seed-{}.txt", campaign.seed));
    let text = campaign.debrief().lines.join("\n") + "\n";
    atomic::write(&path, text.as_bytes()).map_err(NotStored::writing(&path))?;
    let rank = campaign.is_scored().then(|| enter(home, run, campaign)).transpose()?;
    let rank = rank.map(|rank| format!("Number {rank} on the score table."));
    Ok(rank.into_iter().chain([format!("This debrief is saved as {}", path.display())]).collect())
}

/// Returns the rank. A table that cannot be read is left alone.
fn enter(home: &Home, run: &str, campaign: &Campaign) -> Result<usize, NotStored> {
    let path = table_path(home);
    let mut scores = load(home).map_err(|why| NotStored {
        path: path.clone(),
        problem: format!("will not open ({why})"),
        remedy: "Mend that file or move it away",
    })?;
    scores.retain(|score| score.run.as_deref() != Some(run));
    let entry = Score {
        score: campaign.score(),
        won: campaign.outcome == Some(Outcome::Cleared),
        blocks: campaign.debriefs.len(),
        seed: campaign.seed,
        time: seconds_now().as_secs(),
        run: Some(run.to_owned()),
    };
    let rank = scores.iter().take_while(|other| other.score >= entry.score).count();
    scores.insert(rank, entry);
    let json = serde_json::to_vec_pretty(&Table { stamp: FORMAT.stamp(), scores });
    json.map_err(io::Error::from)
        .and_then(|json| atomic::write(&path, &json))
        .map_err(NotStored::writing(&path))?;
    Ok(rank + 1)
}
