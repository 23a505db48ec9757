//! The file that the sandbox is open on.

use super::source::{BadInput, Source, read_file};
use super::{Home, atomic, seconds_now};
use crate::map::{Draft, Format, Legend, Map, bundled};
use crate::text;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a new file starts as.
const BLANK: &str = include_str!("../../maps/blank.txt");

/// Why a draft was not saved.
#[derive(Debug, thiserror::Error)]
pub enum NotSaved {
    #[error("it has changed on disk since it was opened")]
    Changed,
    #[error("it already holds a map")]
    Exists,
    #[error("it holds something other than a map in this game's format, so it is never replaced")]
    Foreign,
    #[error("{0}")]
    Io(#[from] io::Error),
}

/// A drawing that was found in a spreadsheet or in source code is part of something else.
fn is_ours(path: &Path, draft: &Draft) -> bool {
    draft.map().blueprint.origin.format == Format::Coldfeet
        || path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("txt"))
}

pub struct DraftFile {
    /// None until it is first saved, for a map that has no file or must not replace its own.
    path: Option<PathBuf>,
    /// What is offered as its name.
    pub suggested: PathBuf,
    /// As last read or written there. A new file has none.
    on_disk: Option<Vec<u8>>,
    /// The text that is safe to leave, since it is on the disk or came from there.
    kept: Arc<str>,
    /// Where unsaved work went, if the program was told to stop.
    rescued: Option<PathBuf>,
}

impl DraftFile {
    /// A file that does not exist yet starts as a small building.
    pub fn open(source: &Source) -> Result<(Self, Draft), BadInput> {
        let path = &source.map;
        let is_bundled = !path.is_file() && bundled::text_of(&path.to_string_lossy()).is_some();

        let is_new = !is_bundled && !path.exists();
        if is_new && !atomic::folder_of(path).is_dir() {
            return Err(BadInput::file(path, "there is no such folder"));
        }
        if !is_new && !is_bundled && !path.is_file() {
            return Err(BadInput::file(path, "this is not an ordinary file"));
        }
        let bytes = if is_new { Vec::new() } else { source.map_bytes()? };
        let is_empty = text::decode(&bytes).is_ok_and(|text| text.trim().is_empty());
        let read = if is_empty { BLANK.as_bytes() } else { &bytes };
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let blame = |problem| BadInput::at(&path.to_string_lossy(), read, problem);
        let level = source.level.as_deref();
        let draft = Draft::open(read, &name, &source.legend, level).map_err(blame)?;
        let Some(draft) = draft.filter(|draft| is_ours(path, draft)) else {
            let map = Map::read(read, &name, &source.legend, level).map_err(blame)?;
            let draft = Draft::converted(&map).map_err(|why| BadInput::file(path, why))?;
            return Ok((Self::unnamed(path.with_extension("coldfeet.txt"), &draft), draft));
        };
        if is_bundled {
            return Ok((Self::unnamed(format!("my-{name}.txt").into(), &draft), draft));
        }
        let mut file = Self::unnamed(path.clone(), &draft);
        file.path = Some(path.clone());
        file.on_disk = (!is_new).then_some(bytes);
        Ok((file, draft))
    }

    pub fn blank() -> (Self, Draft) {
        let draft = Draft::open(BLANK.as_bytes(), "My map", &Legend::default(), None);
        let draft = draft.ok().flatten().expect("the blank map is in the game's format");
        (Self::unnamed("my-map.txt".into(), &draft), draft)
    }

    pub fn unnamed(suggested: PathBuf, draft: &Draft) -> Self {
        Self { path: None, suggested, on_disk: None, kept: draft.text().clone(), rescued: None }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn has_unsaved(&self, draft: &Draft) -> bool {
        self.kept != *draft.text()
    }

    fn bytes_of(&self, draft: &Draft) -> Vec<u8> {
        text::encode_like(self.on_disk.as_deref().unwrap_or_default(), draft.text())
    }

    /// `may_replace` is the user's answer to `Changed` or `Exists`.
    pub fn save(&mut self, path: &Path, draft: &Draft, may_replace: bool) -> Result<(), NotSaved> {
        if path.exists() && !path.is_file() {
            return Err(NotSaved::Foreign);
        }
        let found =
            if path.exists() { Some(read_file(path).map_err(io::Error::other)?) } else { None };
        let is_own =
            self.path().is_some_and(|own| own.canonicalize().ok() == path.canonicalize().ok());
        if let Some(found) = &found
            && !found.is_empty()
            && !(is_own && self.on_disk.as_ref() == Some(found))
        {
            match Draft::open(found, "", &Legend::default(), None) {
                Ok(None) => return Err(NotSaved::Foreign),
                Ok(Some(theirs)) if !is_ours(path, &theirs) => return Err(NotSaved::Foreign),
                Err(_) if !is_own => return Err(NotSaved::Foreign),
                _ if may_replace => {}
                _ if is_own => return Err(NotSaved::Changed),
                _ => return Err(NotSaved::Exists),
            }
        }
        let bytes = self.bytes_of(draft);
        if found.as_ref() != Some(&bytes) {
            atomic::replace(path, &bytes)?;
        }
        self.path = Some(path.to_owned());
        self.suggested = path.to_owned();
        self.on_disk = Some(bytes);
        self.kept = draft.text().clone();
        Ok(())
    }

    /// Puts a copy among the game's own files, since there is nobody to ask about the real one.
    pub fn rescue(&mut self, home: &Home, draft: &Draft) -> io::Result<&Path> {
        let bytes = self.bytes_of(draft);
        let name = self.suggested.file_stem().unwrap_or_default().to_string_lossy();
        let unique = format!("{name}-{}-{}.txt", seconds_now().as_secs(), std::process::id());
        let path = self.rescued.get_or_insert(home.data.join("drafts").join(unique));
        std::fs::create_dir_all(atomic::folder_of(path))?;
        atomic::replace(path, &bytes)?;
        Ok(path)
    }
}
