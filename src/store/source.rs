//! Finds and reads the map and rules that a command names.

use super::pack::{self, Manifest};
use super::read_at_most;
use crate::game::campaign::{Campaign, Pack};
use crate::map::{Legend, Map, bundled};
use crate::rules::{self, Change, KitChanges, Layers, Rules, Verb};
use crate::text::{self, MAX_FILE_BYTES, Name, Problem};
use crate::turn::setup::Setup;
use std::path::{Path, PathBuf};

/// A file that cannot be used, with the offending line if there is one.
#[derive(Debug, thiserror::Error)]
pub enum BadInput {
    #[error("{file}: {message}")]
    File { file: String, message: String },
    #[error("{file}: {problem}")]
    At { file: String, problem: Problem, line: Option<String> },
}

impl BadInput {
    pub fn file(file: &Path, message: impl std::fmt::Display) -> Self {
        Self::File {
            file: text::plain(&file.to_string_lossy()),
            message: text::plain(&message.to_string()),
        }
    }

    pub fn at(file: &str, bytes: &[u8], problem: Problem) -> Self {
        let text = text::decode(bytes).unwrap_or_default();
        let line =
            text.lines().nth(problem.line - 1).filter(|line| line.len() < 4096).map(text::plain);
        Self::At { file: text::plain(file), problem, line }
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, BadInput> {
    std::fs::File::open(path)
        .and_then(|file| read_at_most(file, MAX_FILE_BYTES))
        .map_err(|error| BadInput::file(path, error))
}

/// When each of some files was last written, and its length.
pub type Stamps = Vec<Option<(std::time::SystemTime, u64)>>;

/// Where a game's map and rules come from, kept so that they can be read again.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// A path, `-`, or a bundled map's name.
    pub map: PathBuf,
    /// A path or a built-in name. None is `standard`.
    pub rules: Option<PathBuf>,
    /// What `--set` lays over the rules, the kit and the map.
    pub changes: Vec<Change>,
    /// A campaign with none has the one that its rules name.
    pub kit: Option<Name>,
    pub without: Vec<Verb>,
    pub legend: Legend,
    /// Which of the maps in the file, by number or name.
    pub level: Option<String>,
    /// Which of its ways in, from 0.
    pub entry: Option<usize>,
    pub random_ghosts: bool,
}

/// What rules are read for.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Map(&'a Map),
    /// It lays a kit and perks on for itself.
    Campaign,
    Other,
}

impl<'a> Purpose<'a> {
    pub fn of_series(campaign: &Campaign) -> Self {
        if campaign.has_kit_and_perks() { Self::Campaign } else { Self::Other }
    }
}

/// A save holds all the maps of a pack that are still to come.
const MOST_CELLS_IN_A_PACK: usize = 4_000_000;

impl Source {
    pub fn load(&self, seed: u64) -> Result<Setup, BadInput> {
        self.load_under(&self.rules_file()?, seed)
    }

    /// The generated campaign or a pack, from its start.
    pub fn load_series(&self, seed: u64) -> Result<Campaign, BadInput> {
        self.load_series_under(&self.rules_file()?, seed)
    }

    pub fn load_series_under(&self, file: &RulesFile, seed: u64) -> Result<Campaign, BadInput> {
        if self.entry.is_some() {
            return Err(BadInput::file(Path::new("--entry"), "this is for one map"));
        }
        let Some(folder) = self.pack_folder() else {
            let rules = self.rules_from(file, Purpose::Campaign)?;
            return Ok(Campaign::new(seed, &rules, self.random_ghosts));
        };
        let Manifest { name, stages: paths, is_campaign, .. } = Manifest::read(folder)?;
        let rules =
            self.rules_from(file, if is_campaign { Purpose::Campaign } else { Purpose::Other })?;
        let mut stages = Vec::new();
        let mut cells = 0;
        for roads in paths {
            let mut maps = Vec::new();
            for path in roads {
                let map = self.for_map(&path).load_under(file, seed)?.map;
                cells += map.tiles().bounds().area();
                if cells > MOST_CELLS_IN_A_PACK {
                    return Err(BadInput::file(
                        folder,
                        "a pack's maps have at most 4,000,000 cells in all",
                    ));
                }
                if map.blueprint.arena {
                    return Err(BadInput::file(
                        &path,
                        "an arena has no player, so it cannot be in a pack",
                    ));
                }
                maps.push(map);
            }
            stages.push(maps);
        }
        let pack = Pack { name, stages, is_campaign };
        Ok(Campaign::of_pack(pack.into(), seed, &rules, self.random_ghosts))
    }

    /// The same options, for one of a pack's maps.
    pub fn for_map(&self, path: &Path) -> Self {
        Self { map: path.to_owned(), level: None, ..self.clone() }
    }

    /// What `--rules` names, or else a pack's own.
    pub fn rules_path(&self) -> Result<Option<PathBuf>, BadInput> {
        match (&self.rules, self.pack_folder()) {
            (None, Some(folder)) => Ok(Manifest::read(folder)?.rules),
            (named, _) => Ok(named.clone()),
        }
    }

    pub fn rules_file(&self) -> Result<RulesFile, BadInput> {
        RulesFile::read(self.rules_path()?.as_deref())
    }

    pub fn load_under(&self, file: &RulesFile, seed: u64) -> Result<Setup, BadInput> {
        if let Some(folder) = self.pack_folder() {
            return self.for_map(&self.picked_from(folder)?).load_under(file, seed);
        }
        let bytes = self.map_bytes()?;
        let blame = |problem| BadInput::at(&self.map.to_string_lossy(), &bytes, problem);
        let name = self.map.file_stem().unwrap_or_default().to_string_lossy();
        let map = Map::read(&bytes, &name, &self.legend, self.level.as_deref()).map_err(blame)?;
        let rules = self.rules_from(file, Purpose::Map(&map))?;
        let ways = map.ways_in().len();
        if self.entry >= Some(ways) {
            let message = format!("the map has {} in", text::counted(ways, "way"));
            return Err(BadInput::file(Path::new("--entry"), message));
        }
        let setup = Setup {
            random_ghosts: self.random_ghosts,
            entry: self.entry,
            ..Setup::new(&map, &rules, seed)
        };
        setup.validate().map_err(blame)?;
        Ok(setup)
    }

    /// The rules alone.
    pub fn load_rules(&self) -> Result<Rules, BadInput> {
        self.rules_from(&RulesFile::read(self.rules.as_deref())?, Purpose::Other)
    }

    /// A rules file with the kit and the command line laid over it.
    pub fn rules_from(&self, file: &RulesFile, purpose: Purpose) -> Result<Rules, BadInput> {
        let bad_setting = |problem: Problem| BadInput::file(Path::new("--set"), problem.message);
        let bad_kit = |problem: Problem| BadInput::file(Path::new("--kit"), problem.message);
        let rules = file.rules.overridden(&self.changes).map_err(bad_setting)?;
        let is_campaign = matches!(purpose, Purpose::Campaign);
        let layers = match purpose {
            Purpose::Campaign => Layers::Campaign { kit: self.kit },
            Purpose::Other => Layers::Map {
                kit: self.kit,
                supplies: &KitChanges::default(),
                changes: &serde_json::Map::new(),
            },
            Purpose::Map(Map { blueprint }) => {
                Layers::Map { kit: self.kit, supplies: &blueprint.kit, changes: &blueprint.rules }
            }
        };
        let mut rules = rules.warning_of_replaced(&file.toml, layers).map_err(bad_setting)?;
        let mut without = Change::without(&rules, &self.without);
        if let Some(kit) = self.kit.or(is_campaign.then_some(rules.campaign.kit)) {
            let kitted = rules.with_kit(kit).map_err(bad_kit)?;
            without = Change::without(&kitted, &self.without);
            // A campaign lays the kit on for itself, and needs only the name.
            rules = match is_campaign {
                true => rules.overridden(&[Change::kit(kit)]).map_err(bad_kit)?,
                false => kitted,
            };
        }
        if self.without.is_empty() {
            return Ok(rules);
        }
        rules.overridden(&[without]).map_err(bad_setting)
    }

    /// Changes whenever the map or the rules are saved.
    pub fn stamp(&self) -> Stamps {
        let stamp = |path: &PathBuf| {
            path.metadata().ok().and_then(|found| Some((found.modified().ok()?, found.len())))
        };
        [&self.map].into_iter().chain(&self.rules).map(stamp).collect()
    }

    /// Whether it is several maps: the generated campaign, or a pack.
    pub fn is_series(&self) -> bool {
        match self.pack_folder() {
            Some(_) => self.level.is_none(),
            None => self.map.as_os_str() == "campaign" && !self.map.is_file(),
        }
    }

    /// A folder that is no pack does not hide the campaign or a bundled map of its name.
    pub fn pack_folder(&self) -> Option<&Path> {
        let name = self.map.to_string_lossy();
        let is_built_in = name == "campaign" || bundled::text_of(&name).is_some();
        let folder = pack::folder_of(&self.map)?;
        (!is_built_in || pack::is_in(folder) || pack::is_bundled(folder)).then_some(folder)
    }

    /// For a person to play, the first lesson stands for them all.
    pub fn for_a_player(self) -> Self {
        let is_tutorial = self.map == Path::new(bundled::TUTORIAL) && !self.map.is_file();
        if is_tutorial && self.pack_folder().is_none() {
            return Self { map: bundled::DRILLS.into(), ..self };
        }
        self
    }

    /// One map of a pack, by `--level` or by its own path, is edited under the pack's rules.
    pub fn for_editing(self) -> Result<Self, BadInput> {
        if let Some(folder) = self.pack_folder() {
            let rules = self.rules_path()?;
            return Ok(Self { rules, ..self.for_map(&self.picked_from(folder)?) });
        }
        let is_this = |path: &PathBuf| path.canonicalize().ok() == self.map.canonicalize().ok();
        match Manifest::read(super::atomic::folder_of(&self.map)) {
            Ok(pack) if self.rules.is_none() && pack.stages.iter().flatten().any(is_this) => {
                Ok(Self { rules: pack.rules, ..self })
            }
            _ => Ok(self),
        }
    }

    /// The map of a pack that `--level` names.
    fn picked_from(&self, folder: &Path) -> Result<PathBuf, BadInput> {
        let manifest = Manifest::read(folder)?;
        let no_level = || BadInput::file(folder, "this is a pack; --level picks one of its maps");
        let picked = manifest.pick(self.level.as_deref().ok_or_else(no_level)?);
        picked.map(Path::to_owned).map_err(|why| BadInput::file(Path::new("--level"), why))
    }

    /// Whether nothing on the command line changes the game.
    pub fn is_as_written(&self) -> bool {
        self.rules.is_none()
            && self.changes.is_empty()
            && self.kit.is_none()
            && self.legend.entries().next().is_none()
            && self.entry.is_none()
            && !self.random_ghosts
    }

    pub fn is_stdin(&self) -> bool {
        self.map.as_os_str() == "-"
    }

    /// A file wins over a bundled map of the same name.
    pub(super) fn map_bytes(&self) -> Result<Vec<u8>, BadInput> {
        let name = self.map.to_string_lossy();
        if self.is_stdin() {
            return read_at_most(std::io::stdin().lock(), MAX_FILE_BYTES)
                .map_err(|error| BadInput::file(&self.map, error));
        }
        match bundled::text_of(&name) {
            Some(text) if !self.map.is_file() => Ok(text.into()),
            None if !self.map.exists() => Err(no_such_map(&self.map)),
            _ => read_file(&self.map),
        }
    }
}

pub fn no_such_map(name: &Path) -> BadInput {
    let names: Vec<&str> =
        bundled::ALL.iter().map(|map| map.name).chain([bundled::DRILLS]).collect();
    BadInput::file(
        name,
        format!("no such file or bundled map; the bundled maps are {}", text::listed(&names)),
    )
}

/// What `--rules` names, with nothing laid over it. It is read once, since it may be a pipe.
pub struct RulesFile {
    rules: Rules,
    /// Empty for a built-in set.
    toml: String,
}

impl RulesFile {
    pub fn read(name: Option<&Path>) -> Result<Self, BadInput> {
        let path = name.unwrap_or(Path::new("standard"));
        match path.to_str() {
            Some("standard") => Ok(Self { rules: Rules::standard(), toml: String::new() }),
            Some("classic") => Ok(Self { rules: Rules::classic(), toml: String::new() }),
            _ if !path.exists() => Err(BadInput::file(
                path,
                "no such file; the built-in rules are standard and classic",
            )),
            _ => {
                let bytes = read_file(path)?;
                let blame = |problem| BadInput::at(&path.to_string_lossy(), &bytes, problem);
                let toml = rules::toml_of(&bytes).map_err(blame)?;
                Ok(Self { rules: Rules::from_toml(&toml).map_err(blame)?, toml })
            }
        }
    }
}
