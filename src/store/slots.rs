//! Where saves are kept. Each run has a folder of its own, so no run and no second copy of the program can
//! overwrite another. A folder holds the latest save and the one before it.

use super::atomic::{self, Staged};
use super::save::{Header, Save};
use super::{Home, Unreadable, read_at_most, seconds_now};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

const LATEST: &str = "latest.save";
const PREVIOUS: &str = "previous.save";

/// A run's folder, locked for as long as this copy of the program is playing it.
#[derive(Debug)]
pub struct Slot {
    home: Home,
    folder: PathBuf,
    lock: Option<File>,
    /// The header line of the newest save in the folder, as this copy last read or wrote it.
    last_seen: Option<Vec<u8>>,
}

impl Slot {
    /// A folder that no run has used. Nothing is written until the first save.
    pub fn fresh(home: &Home) -> Self {
        Self::in_folder(home, home.data.join("saves").join(unique_name()))
    }

    fn in_folder(home: &Home, folder: PathBuf) -> Self {
        Self { home: home.clone(), last_seen: newest_header(&folder), folder, lock: None }
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    /// A name that this run has and no other.
    pub fn run(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn hold(&mut self) -> io::Result<()> {
        if self.lock.is_none() {
            fs::create_dir_all(&self.folder)?;
            // Windows will not lock a file that is open only for appending.
            let path = self.folder.join("lock");
            let file = File::options().create(true).write(true).truncate(false).open(path)?;
            // Some file systems have no locks, which is no reason not to save.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(io::ErrorKind::WouldBlock.into());
            }
            self.lock = Some(file);
            atomic::remove_leftovers(&self.folder);
        }
        Ok(())
    }

    /// Whether another copy has taken the folder over, as it can once the lock's file has been deleted.
    fn is_taken_over(&mut self) -> bool {
        let lock = File::options().write(true).open(self.folder.join("lock"));
        self.lock = None;
        if lock.as_ref().is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
        {
            return true;
        }
        self.lock = lock.ok();
        newest_header(&self.folder).is_some_and(|header| Some(header) != self.last_seen)
    }

    /// A run that has gone on in another window is left to it, and this one gets a folder of its own.
    pub fn write(&mut self, save: &Save) -> io::Result<()> {
        if self.is_taken_over() {
            *self = Self::fresh(&self.home);
        }
        self.hold()?;
        let written = self.replace_latest(save);
        self.last_seen = newest_header(&self.folder);
        written
    }

    fn replace_latest(&self, save: &Save) -> io::Result<()> {
        let latest = self.folder.join(LATEST);
        let staged = Staged::new(&latest, &save.to_bytes()?)?;
        // Killed between these two renames, the folder still has a whole save under one name.
        match fs::rename(&latest, self.folder.join(PREVIOUS)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => staged.commit(),
        }
    }

    /// Removes the saves of a run that has ended. A damaged one that was set aside stays.
    pub fn retire(&mut self) {
        if self.is_taken_over() {
            self.lock = None;
            return;
        }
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
    home: Home,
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
        let mut found: Vec<_> = folders.filter_map(|entry| Self::of(home, entry.path())).collect();
        found.sort_by(|a, b| (b.0, &b.1.folder).cmp(&(a.0, &a.1.folder)));
        found.into_iter().map(|(_, listing)| listing).collect()
    }

    fn of(home: &Home, folder: PathBuf) -> Option<(std::time::SystemTime, Self)> {
        if !newest_in(&folder).exists() && folder.join("lock").exists() {
            // Its first save was cut short, unless another window holds the lock and is writing it.
            let mut slot = Slot::in_folder(home, folder);
            if slot.hold().is_ok() && !newest_in(&slot.folder).exists() {
                slot.retire();
            }
            return None;
        }
        let file = File::open(newest_in(&folder)).ok()?;
        let modified = file.metadata().and_then(|metadata| metadata.modified()).ok()?;
        let title = match Header::read(&mut BufReader::new(file)) {
            Ok(header) => crate::text::plain(&header.title),
            Err(Unreadable::Newer { .. }) => "a save from a newer version".to_owned(),
            Err(_) => "an unreadable save".to_owned(),
        };
        Some((modified, Self { home: home.clone(), folder, title }))
    }

    pub fn open(&self) -> Result<(Slot, Save), CannotContinue> {
        let slot = self.claim()?;
        let path = newest_in(&self.folder);
        read(&path).map(|save| (slot, save)).map_err(|why| {
            let has_previous = !matches!(why, Unreadable::Newer { .. })
                && read(&self.folder.join(PREVIOUS)).is_ok();
            CannotContinue::Unreadable { path, why, has_previous }
        })
    }

    /// Sets a damaged save aside under another name, and opens the one before it.
    pub fn open_previous(&self) -> Result<(Slot, Save), CannotContinue> {
        let mut slot = self.claim()?;
        let path = self.folder.join(PREVIOUS);
        let save = read(&path).map_err(|why| CannotContinue::Unreadable {
            path,
            why,
            has_previous: false,
        })?;
        // In a read-only folder it stays where it is, and just as safe.
        let _ = fs::rename(
            self.folder.join(LATEST),
            self.folder.join(format!("damaged-{}.save", seconds_now().as_micros())),
        );
        slot.last_seen = newest_header(&self.folder);
        Ok((slot, save))
    }

    pub fn delete(&self) -> Result<(), CannotContinue> {
        self.claim().map(|mut slot| slot.retire())
    }

    /// A folder that cannot be written can still be played from. Saving will warn.
    fn claim(&self) -> Result<Slot, CannotContinue> {
        let mut slot = Slot::in_folder(&self.home, self.folder.clone());
        match slot.hold() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Err(CannotContinue::InUse),
            _ => Ok(slot),
        }
    }
}

fn read(path: &Path) -> Result<Save, Unreadable> {
    Save::read(BufReader::new(File::open(path)?))
}

fn newest_in(folder: &Path) -> PathBuf {
    Some(folder.join(LATEST))
        .filter(|latest| latest.exists())
        .unwrap_or_else(|| folder.join(PREVIOUS))
}

/// It holds the save's turn and checksum, and so tells it from any other.
fn newest_header(folder: &Path) -> Option<Vec<u8>> {
    let start = read_at_most(File::open(newest_in(folder)).ok()?, 4096).ok()?;
    start.split(|&byte| byte == b'\n').next().map(<[u8]>::to_vec)
}

fn unique_name() -> String {
    format!("{}-{}", seconds_now().as_micros(), std::process::id())
}
