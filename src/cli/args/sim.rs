//! The flags of `sim`, and the same games put as a command or a caption.

use super::{Handicap, World, bot_names, ending_in, named_for};
use crate::bot::BotKind;
use crate::measure::field::Field;
use crate::rules::Change;
use crate::text;
use clap::{Args, value_parser};
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// A rule, and the values to try for it.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub key: String,
    pub values: Vec<(String, Change)>,
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, list) =
            text.split_once('=').ok_or("expected KEY=A,B,C, as in factors.allies.value=0,2,4")?;
        let as_toml = format!("[{list}]").parse::<toml_edit::Value>().ok();
        let values: Vec<String> = match as_toml.as_ref().and_then(toml_edit::Value::as_array) {
            Some(items) if !items.is_empty() => items.iter().map(ToString::to_string).collect(),
            _ => list.split(',').map(str::to_owned).collect(),
        };
        let entry = |value: &String| Ok((value.trim().to_owned(), Change::setting(key, value)?));
        Ok(Self {
            key: key.trim().to_owned(),
            values: values.iter().map(entry).collect::<Result<_, String>>()?,
        })
    }
}

#[derive(Debug, Args)]
pub struct Sim {
    /// A map, a pack's folder, or `campaign`
    pub map: PathBuf,
    /// Who plays
    #[arg(long, value_name = "NAME", default_value = "tactician", value_parser = bot_names())]
    pub bot: BotKind,
    /// How many games, on seeds counted up from --seed [default: 1; 20 with --find; 100 with --sweep or --ablate]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
    runs: Option<u32>,
    /// The turns allowed on a map before it counts as a timeout
    #[arg(long, value_name = "N", default_value_t = 2000)]
    pub turns: u32,
    /// Games played at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Print the totals as JSON
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    /// Print a row for each run
    #[arg(long)]
    pub csv: bool,
    /// Play the same seeds under these rules too, and print the differences
    #[arg(long, value_name = "RULES", group = "question")]
    pub compare: Option<PathBuf>,
    /// Play the same seeds with each value of a rule, as in factors.allies.value=0,2,4
    #[arg(long, value_name = "KEY=A,B,C", group = "question")]
    pub sweep: Option<Sweep>,
    /// With --sweep, follow this number of `sim --json`, as in median_turns or fates.killed
    #[arg(long, value_name = "FIELD", requires = "sweep")]
    pub measure: Option<Field>,
    /// Also draw the report, comparison, sweep or ablation, with intervals
    #[arg(long, value_name = "FILE.svg", conflicts_with = "find", value_parser = ending_in("a chart", &["svg"]))]
    pub chart: Option<PathBuf>,
    /// Rank what each factor and each verb is worth, by playing without it
    #[arg(long, group = "question")]
    pub ablate: bool,
    /// List each event, stance, action, deed or ghost state of a name, such as deserter_shot, with the command that shows it
    #[arg(long, value_name = "KIND", group = "question")]
    pub find: Option<String>,
    /// Write every turn of a single run to a file, for `replay`. `-` is standard output, and NAME.gz is compressed
    #[arg(long, value_name = "FILE", group = "question", value_parser = named_for("a recording", "jsonl", "cast"))]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub player: Handicap,
    #[command(flatten)]
    pub world: World,
}

impl Sim {
    pub fn runs(&self) -> u32 {
        self.runs.unwrap_or(match self.find {
            Some(_) => 20,
            None if self.ablate || self.sweep.is_some() => 100,
            None => 1,
        })
    }

    /// The rules that are played under, for a chart that will be seen without its command.
    pub fn conditions(&self) -> String {
        let world = &self.world;
        let rules = world.rules.as_deref().unwrap_or(Path::new("as usual"));
        let mut parts = vec![format!("Rules: {}", rules.display())];
        parts.extend(world.set.iter().map(|(text, _)| text.clone()));
        parts.extend(world.kit.iter().map(|kit| format!("kit {kit}")));
        parts.extend(self.player.without.iter().map(|verb| format!("without {}", verb.as_ref())));
        parts.join(", ")
    }

    /// The command line that watches these games, short of the seed; or why there can be none.
    pub fn command_to_watch(&self) -> Result<String, &'static str> {
        let world = &self.world;
        let mut words = vec!["coldfeet".to_owned(), "watch".to_owned(), named_again(&self.map)?];
        if world.random_ghosts {
            words.push("--random-ghosts".to_owned());
        }
        let mut flags = vec![("--bot", self.bot.to_string())];
        if let Some(path) = &world.rules {
            flags.push(("--rules", named_again(path)?));
        }
        flags.extend(world.set.iter().map(|(text, _)| ("--set", text.clone())));
        flags.extend(world.kit.iter().map(|kit| ("--kit", kit.clone())));
        flags.extend(world.entry.iter().map(|entry| ("--entry", entry.to_string())));
        flags.extend(world.level.iter().map(|level| ("--level", level.clone())));
        flags.extend(world.legend.iter().map(|(text, _)| ("--legend", text.clone())));
        flags
            .extend(self.player.without.iter().map(|verb| ("--without", verb.as_ref().to_owned())));
        for (flag, value) in flags {
            if value.starts_with('-') {
                words.push(format!("{flag}={value}"));
            } else {
                words.extend([flag.to_owned(), value]);
            }
        }
        let line = shlex::try_join(words.iter().map(String::as_str));
        line.ok().filter(|line| !line.contains(text::is_control)).ok_or(UNTYPABLE)
    }
}

const UNTYPABLE: &str = "a name or a flag has characters that cannot be typed";

/// A map or rules file, as another command would have to name it.
fn named_again(path: &Path) -> Result<String, &'static str> {
    let name = path.to_str().ok_or(UNTYPABLE)?;
    let is_stream = name == "-" || path.starts_with("/dev") || path.starts_with("/proc");
    if is_stream && !path.starts_with("/dev/shm") {
        return Err("standard input or a pipe cannot be read again; save it as a file");
    }
    Ok(if name.starts_with('-') { format!("./{name}") } else { name.to_owned() })
}
