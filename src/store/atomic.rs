//! Replaces files so that at every moment each is either the old one or the new one, whole.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use tempfile::NamedTempFile;

const PREFIX: &str = ".writing-";

/// A complete file beside the one that it will replace.
pub struct Staged<'a> {
    file: NamedTempFile,
    path: &'a Path,
}

impl<'a> Staged<'a> {
    /// The caller must hold the lock that covers the folder, since leftovers in it are removed.
    pub fn new(path: &'a Path, bytes: &[u8]) -> io::Result<Self> {
        fs::create_dir_all(folder_of(path))?;
        remove_leftovers(folder_of(path));
        let mut file = tempfile::Builder::new().prefix(PREFIX).tempfile_in(folder_of(path))?;
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_data()?;
        Ok(Self { file, path })
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.persist(self.path).map_err(|failure| failure.error)?;
        // The new name is safe from a power cut only once its folder is on the disk. Windows and
        // some file systems cannot sync a folder, which is no reason to call the write a failure.
        let _ = fs::File::open(folder_of(self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Staged::new(path, bytes)?.commit()
}

/// For a file of the user's, in a folder that is not the game's. A link is written through, and the
/// file keeps its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !path.is_file() {
        return fs::write(path, bytes);
    }
    let real = path.canonicalize()?;
    // Renaming would get round a file's being read-only.
    let permissions = fs::OpenOptions::new().append(true).open(&real)?.metadata()?.permissions();
    // The error would name a file that the user has never heard of.
    let made = tempfile::Builder::new().prefix(PREFIX).tempfile_in(folder_of(&real));
    let mut file = made.map_err(|error| io::Error::from(error.kind()))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().set_permissions(permissions)?;
    file.as_file().sync_data()?;
    Staged { file, path: &real }.commit()
}

/// Removes what a program that was killed while writing left behind.
pub fn remove_leftovers(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        // One that stays does no harm, and is tried again next time.
        let _ = fs::remove_file(entry.path());
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
