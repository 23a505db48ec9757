//! The high-score table, and the debriefs kept as text files.

use super::{Format, Home, Stamp, Unreadable, read_at_most, seconds_now, write_atomically};
use crate::game::campaign::Campaign;
use crate::world::Outcome;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io;
use std::path::PathBuf;

const FORMAT: Format = Format { name: "coldfeet-scores", version: 1 };
const KEPT: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub score: i64,
    pub won: bool,
    /// Blocks played, counting the one it ended in.
    pub blocks: usize,
    pub seed: u64,
    /// Seconds since 1970.
    pub time: u64,
}

#[derive(Serialize, Deserialize)]
struct Table {
    #[serde(flatten)]
    stamp: Stamp,
    scores: Vec<Score>,
}

/// Best first.
pub fn load(home: &Home) -> Result<Vec<Score>, Unreadable> {
    match File::open(home.data.join("scores.json")) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        opened => Ok(FORMAT.read::<Table>(&read_at_most(opened?, 1 << 20)?)?.scores),
    }
}

/// Enters a finished campaign, and returns its rank. A table that cannot be read is left alone.
pub fn enter(home: &Home, campaign: &Campaign) -> Result<usize, Unreadable> {
    std::fs::create_dir_all(&home.data)?;
    // Held until the table is written, in case two copies finish at once. Not every file system has locks.
    let lock = File::create(home.data.join("scores.lock"))?;
    let _ = lock.lock();
    let mut scores = load(home)?;
    let entry = Score {
        score: campaign.score(),
        won: campaign.outcome == Some(Outcome::Cleared),
        blocks: campaign.debriefs.len(),
        seed: campaign.seed,
        time: seconds_now().as_secs(),
    };
    let rank = scores.iter().take_while(|other| other.score >= entry.score).count();
    scores.insert(rank, entry);
    scores.truncate(KEPT);
    let json = serde_json::to_vec_pretty(&Table { stamp: FORMAT.stamp(), scores })?;
    write_atomically(&home.data.join("scores.json"), &json)?;
    Ok(rank + 1)
}

pub fn keep_debrief(home: &Home, campaign: &Campaign) -> io::Result<PathBuf> {
    let path = home.data.join("debriefs").join(format!(
        "{}-seed-{}.txt",
        seconds_now().as_secs(),
        campaign.seed
    ));
    write_atomically(&path, (campaign.debrief().lines.join("\n") + "\n").as_bytes())?;
    Ok(path)
}
