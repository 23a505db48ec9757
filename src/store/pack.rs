//! Reads a pack: a folder of maps, with a `pack.toml` that puts them in order.

use super::source::{BadInput, read_file};
use crate::map::bundled;
use crate::rules::toml_of;
use crate::text::{self, Problem, TomlFile};
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::{Component, Path, PathBuf};

const MANIFEST: &str = "pack.toml";
const MOST_MAPS: usize = 200;
const MOST_ROADS: usize = 3;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stated {
    name: String,
    maps: Vec<Vec<String>>,
    rules: Option<String>,
    #[serde(default)]
    campaign: bool,
}

/// What `pack.toml` says. Every path is of an ordinary file within its folder.
pub struct Manifest {
    pub name: String,
    pub stages: Vec<Vec<PathBuf>>,
    pub rules: Option<PathBuf>,
    pub is_campaign: bool,
}

/// The folder of the pack that a path names: a folder, or the `pack.toml` in one.
pub fn folder_of(path: &Path) -> Option<&Path> {
    if path.file_name().is_some_and(|name| name == MANIFEST) {
        return path
            .parent()
            .map(|folder| if folder == Path::new("") { Path::new(".") } else { folder });
    }
    (path.is_dir() || is_bundled(path)).then_some(path)
}

/// A file or a pack of the user's wins over it.
pub fn is_bundled(path: &Path) -> bool {
    path == Path::new(bundled::DRILLS) && !path.is_file() && !is_in(path)
}

/// The `pack.toml` of the bundled pack.
pub fn bundled_manifest() -> &'static str {
    bundled::text_of(&format!("{}/{MANIFEST}", bundled::DRILLS)).expect("it is built in")
}

pub fn is_in(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file()
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self, BadInput> {
        if is_bundled(folder) {
            let read = Self::parse(bundled_manifest(), &|name| Ok(folder.join(name)));
            return read.map_err(|problem| BadInput::file(folder, problem));
        }
        if !is_in(folder) {
            return Err(BadInput::file(
                folder,
                "this is a folder with no pack.toml, so not a pack",
            ));
        }
        let path = file_within(folder, MANIFEST).map_err(|why| BadInput::file(folder, why))?;
        let bytes = read_file(&path)?;
        let read =
            toml_of(&bytes).and_then(|toml| Self::parse(&toml, &|name| file_within(folder, name)));
        read.map_err(|problem| BadInput::at(&path.to_string_lossy(), &bytes, problem))
    }

    /// One of its maps, by its number from 1 or the name of its file.
    pub fn pick(&self, wanted: &str) -> Result<&Path, String> {
        let maps = Vec::from_iter(self.stages.iter().flatten());
        let names = Vec::from_iter(
            maps.iter().map(|path| path.file_stem().unwrap_or_default().to_string_lossy()),
        );
        let by_name = names
            .iter()
            .position(|name| Path::new(wanted).file_stem() == Some(name.as_ref().as_ref()));
        match by_name.or_else(|| wanted.parse::<usize>().ok()?.checked_sub(1)) {
            Some(index) if index < maps.len() => Ok(maps[index]),
            Some(_) => Err(format!("the pack has {}", text::counted(maps.len(), "map"))),
            None => Err(text::unknown(wanted, names.iter().map(AsRef::as_ref))),
        }
    }

    /// `find` gives the path of a file that it names.
    fn parse(toml: &str, find: &dyn Fn(&str) -> Result<PathBuf, String>) -> Result<Self, Problem> {
        let file = TomlFile::parse(toml, 0)?;
        let mut value = file.value.clone();
        let stages = value.get_mut("maps").and_then(Value::as_array_mut);
        for stage in stages.into_iter().flatten().filter(|stage| stage.is_string()) {
            *stage = json!([stage.take()]);
        }
        let stated: Stated = file.typed(&value)?;
        if !(1..=MOST_MAPS).contains(&stated.maps.iter().map(Vec::len).sum()) {
            return Err(file.problem(&["maps"], format!("a pack has from 1 to {MOST_MAPS} maps")));
        }
        let mut stages = Vec::new();
        for (index, roads) in stated.maps.iter().enumerate() {
            let blame = |why: String| file.problem(&["maps", &index.to_string()], why);
            if !(1..=MOST_ROADS).contains(&roads.len()) {
                return Err(blame(format!("a choice is between at most {MOST_ROADS} maps")));
            }
            let paths = roads.iter().map(|name| find(name).map_err(blame));
            stages.push(paths.collect::<Result<_, _>>()?);
        }
        let rules = stated.rules.map(|name| match name.as_str() {
            "standard" | "classic" => Ok(PathBuf::from(name)),
            _ => find(&name).map_err(|why| file.problem(&["rules"], why)),
        });
        Ok(Self {
            name: text::plain(&stated.name),
            stages,
            rules: rules.transpose()?,
            is_campaign: stated.campaign,
        })
    }
}

/// Or why it may not be read. A link that leads out of the folder is refused too.
fn file_within(folder: &Path, name: &str) -> Result<PathBuf, String> {
    let shown = text::plain(name);
    let leaves =
        || format!("`{shown}` leaves the pack's folder, and a pack reads nothing outside it");
    let relative = PathBuf::from(name.replace('\\', "/"));
    if !relative.components().all(|step| matches!(step, Component::Normal(_) | Component::CurDir)) {
        return Err(leaves());
    }
    let path = folder.join(relative);
    let real = path.canonicalize().map_err(|error| format!("`{shown}` cannot be read: {error}"))?;
    if !folder.canonicalize().is_ok_and(|folder| real.starts_with(folder)) {
        return Err(leaves());
    }
    if real.is_file() { Ok(path) } else { Err(format!("`{shown}` is not an ordinary file")) }
}
