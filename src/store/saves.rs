//! Saves. Each run has a folder of its own, so no run and no second copy of the program can
//! overwrite another. A folder holds the latest save and the one before it.

use super::{Format, Home, Stamp, Unreadable, read_at_most, seconds_now, stage};
use crate::game::Game;
use crate::game::campaign::Campaign;
use crate::game::report::Message;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

const FORMAT: Format = Format { name: "coldfeet-save", version: 1 };
const LATEST: &str = "latest.save";
const PREVIOUS: &str = "previous.save";
/// Several times the save of the largest map there can be.
const MAX_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    pub game: Game,
    pub campaign: Option<Campaign>,
    pub log: Vec<(u32, Message)>,
}

/// The first line of the file. The second is the `Save`.
#[derive(Debug, Serialize, Deserialize)]
struct Header {
    #[serde(flatten)]
    stamp: Stamp,
    title: String,
    crc32: u32,
}

impl Save {
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let block =
            self.campaign.as_ref().map(|campaign| format!("Campaign block {}: ", campaign.block()));
        let title = format!(
            "{}{}, turn {}",
            block.unwrap_or_default(),
            self.game.map().name(),
            self.game.turn()
        );
        Self::sealed(title, &serde_json::to_vec(self)?)
    }

    pub(super) fn sealed(title: String, body: &[u8]) -> io::Result<Vec<u8>> {
        let header = Header { stamp: FORMAT.stamp(), title, crc32: crc32fast::hash(body) };
        Ok([&serde_json::to_vec(&header)?, b"\n".as_slice(), body, b"\n"].concat())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Unreadable> {
        let line_end = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len());
        let header: Header = FORMAT.read(&bytes[..line_end])?;
        let body = bytes[line_end..].trim_ascii();
        if crc32fast::hash(body) != header.crc32 {
            return Err(Unreadable::Damaged("its checksum does not match".to_owned()));
        }
        let mut save: Self = serde_json::from_slice(body)?;
        save.game.restore().map_err(|error| Unreadable::Damaged(error.to_string()))?;
        Ok(save)
    }

    fn read(path: &Path) -> Result<Self, Unreadable> {
        Self::from_bytes(&read_at_most(File::open(path)?, MAX_BYTES)?)
    }
}

/// A run's folder, locked for as long as this copy of the program is playing it.
#[derive(Debug)]
pub struct Slot {
    folder: PathBuf,
    lock: Option<File>,
}

impl Slot {
    /// A folder that no run has used. Nothing is written until the first save.
    pub fn fresh(home: &Home) -> Self {
        Self { folder: home.data.join("saves").join(unique_name()), lock: None }
    }

    /// Another fresh slot in the same place.
    pub fn sibling(&self) -> Self {
        Self { folder: self.folder.with_file_name(unique_name()), lock: None }
    }

    fn hold(&mut self) -> io::Result<()> {
        if self.lock.is_none() {
            fs::create_dir_all(&self.folder)?;
            let file = File::options().create(true).append(true).open(self.folder.join("lock"))?;
            // Some file systems have no locks, which is no reason not to save.
            if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
                return Err(io::ErrorKind::WouldBlock.into());
            }
            self.lock = Some(file);
        }
        Ok(())
    }

    pub fn write(&mut self, save: &Save) -> io::Result<()> {
        self.hold()?;
        let latest = self.folder.join(LATEST);
        let staged = stage(&latest, &save.to_bytes()?)?;
        // Killed between these two renames, the folder still has a whole save under one name.
        match fs::rename(&latest, self.folder.join(PREVIOUS)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => staged.persist(&latest).map(drop).map_err(|failure| failure.error),
        }
    }

    /// Removes the saves of a run that has ended. A damaged one that was set aside stays.
    pub fn retire(&mut self) {
        // What cannot be removed is only offered again, so failures need no report.
        for name in [LATEST, PREVIOUS, "lock"] {
            let _ = fs::remove_file(self.folder.join(name));
        }
        let _ = fs::remove_dir(&self.folder);
        self.lock = None;
    }
}

/// A run that can be continued.
#[derive(Clone, Debug)]
pub struct Listing {
    folder: PathBuf,
    pub title: String,
}

#[derive(Debug, thiserror::Error)]
pub enum CannotContinue {
    #[error("That game is being played in another window.")]
    InUse,
    #[error("The save {} was kept, but {why}.", path.display())]
    Unreadable { path: PathBuf, why: Unreadable, has_previous: bool },
}

impl Listing {
    /// Every saved run, the most recently played first.
    pub fn all(home: &Home) -> Vec<Self> {
        let folders = fs::read_dir(home.data.join("saves")).into_iter().flatten().flatten();
        let mut found: Vec<_> = folders.filter_map(|entry| Self::of(entry.path())).collect();
        found.sort_by(|a, b| (b.0, &b.1.folder).cmp(&(a.0, &a.1.folder)));
        found.into_iter().map(|(_, listing)| listing).collect()
    }

    fn of(folder: PathBuf) -> Option<(std::time::SystemTime, Self)> {
        let file = File::open(newest_in(&folder)).ok()?;
        let modified = file.metadata().and_then(|metadata| metadata.modified()).ok()?;
        let first_line =
            io::BufReader::new(io::Read::take(file, 4096)).lines().next().and_then(Result::ok);
        let header = first_line.and_then(|line| serde_json::from_str::<Header>(&line).ok());
        let title = header.map_or_else(
            || "an unreadable save".to_owned(),
            |header| crate::text::plain(&header.title),
        );
        Some((modified, Self { folder, title }))
    }

    pub fn open(&self) -> Result<(Slot, Save), CannotContinue> {
        let (slot, path) = (self.claim()?, newest_in(&self.folder));
        Save::read(&path).map(|save| (slot, save)).map_err(|why| {
            let has_previous = !matches!(why, Unreadable::Newer { .. })
                && Save::read(&self.folder.join(PREVIOUS)).is_ok();
            CannotContinue::Unreadable { path, why, has_previous }
        })
    }

    /// Sets a damaged save aside under another name, and opens the one before it.
    pub fn open_previous(&self) -> Result<(Slot, Save), CannotContinue> {
        let (slot, path) = (self.claim()?, self.folder.join(PREVIOUS));
        let save = Save::read(&path).map_err(|why| CannotContinue::Unreadable {
            path,
            why,
            has_previous: false,
        })?;
        // In a read-only folder it stays where it is, and just as safe.
        let _ = fs::rename(
            self.folder.join(LATEST),
            self.folder.join(format!("damaged-{}.save", seconds_now().as_micros())),
        );
        Ok((slot, save))
    }

    pub fn delete(&self) -> Result<(), CannotContinue> {
        self.claim().map(|mut slot| slot.retire())
    }

    /// A folder that cannot be written can still be played from. Saving will warn.
    fn claim(&self) -> Result<Slot, CannotContinue> {
        let mut slot = Slot { folder: self.folder.clone(), lock: None };
        match slot.hold() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Err(CannotContinue::InUse),
            _ => Ok(slot),
        }
    }
}

fn newest_in(folder: &Path) -> PathBuf {
    Some(folder.join(LATEST))
        .filter(|latest| latest.exists())
        .unwrap_or_else(|| folder.join(PREVIOUS))
}

fn unique_name() -> String {
    format!("{}-{}", seconds_now().as_micros(), std::process::id())
}
