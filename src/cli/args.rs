//! The command line.

use crate::bot::BotKind;
use crate::map::Legend;
use crate::rules::Change;
use crate::store::source::Source;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use std::path::{Path, PathBuf};
use strum::VariantNames;

const EXAMPLES: &str = "\
Examples:
  coldfeet                                  the title menu
  coldfeet tutorial                         learn to play
  coldfeet play tannery --seed 7 --debug    a bundled map, with the AI overlay open
  coldfeet check my-map.txt                 see how a map of your own is read
  coldfeet watch ten --bot tactician        watch a bot take prisoners
  coldfeet sim tannery --bot tactician --runs 200 --compare classic

MAP is a path, a bundled map's name, or - for standard input (not when playing).
Saves, scores and settings go under COLDFEET_HOME, if that is set.";

#[derive(Debug, Parser)]
#[command(version, about, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Subcommands>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Debug, Subcommand)]
pub enum Subcommands {
    /// Play one map, or `campaign`
    Play(Play),
    /// Watch a bot play, with pause, step and speed
    Watch(Watch),
    /// Play many games with a bot and no screen, and report on them
    Sim(Sim),
    /// Step through a recording, with the panel and overlay
    Replay(Replay),
    /// Show how a map is read, with any guesses made
    Check(Check),
    /// Print a generated map
    Generate(Generate),
    /// List the bundled maps, or print one to start your own from
    Maps { name: Option<PathBuf> },
    /// Print a rule set as commented TOML, ready to edit
    Rules {
        #[arg(default_value = "standard")]
        name: String,
    },
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

/// What decides how a game starts, besides its map.
#[derive(Debug, Args)]
pub struct World {
    /// Any whole number from 0 to 2^64-1 [default: 1 in sim, otherwise random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// standard, classic, or a rules file
    #[arg(long, value_name = "RULES")]
    pub rules: Option<PathBuf>,
    /// Change one rule, as in factors.allies.value=3. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Change>,
    /// What glyphs mean, as in 'B=wall,&=enemy'
    #[arg(long, allow_hyphen_values = true)]
    pub legend: Option<Legend>,
    /// Roll every ghost type's chances, evidence and ability
    #[arg(long)]
    pub random_ghosts: bool,
}

impl World {
    pub fn source(&self, map: &Path) -> Source {
        Source {
            map: map.to_owned(),
            rules: self.rules.clone(),
            changes: self.set.clone(),
            without: Vec::new(),
            legend: self.legend.clone().unwrap_or_default(),
            random_ghosts: self.random_ghosts,
        }
    }
}

#[derive(Debug, Args)]
pub struct Screen {
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    /// Do not animate shots, throws and hauntings
    #[arg(long)]
    pub no_animation: bool,
    /// Start with the AI overlay open
    #[arg(long)]
    pub debug: bool,
}

#[derive(Debug, Args)]
pub struct Play {
    /// The map to play. With none, the title menu opens
    pub map: Option<PathBuf>,
    /// Resume the latest save
    #[arg(long = "continue", conflicts_with_all = ["map", "seed", "rules", "set", "legend", "random_ghosts"])]
    pub resume: bool,
    /// Write every turn to a file, for `replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub world: World,
    #[command(flatten)]
    pub screen: Screen,
}

fn bot_names() -> impl TypedValueParser<Value = BotKind> {
    PossibleValuesParser::new(BotKind::VARIANTS).try_map(|name| name.parse::<BotKind>())
}

#[derive(Debug, Args)]
pub struct Watch {
    /// A map, or `campaign`
    pub map: PathBuf,
    /// Who plays
    #[arg(long, value_name = "NAME", default_value = "tactician", value_parser = bot_names())]
    pub bot: BotKind,
    /// Write every turn to a file, for `replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub world: World,
    #[command(flatten)]
    pub screen: Screen,
}

#[derive(Debug, Args)]
pub struct Sim {
    /// A map, or `campaign`
    pub map: PathBuf,
    /// Who plays
    #[arg(long, value_name = "NAME", default_value = "tactician", value_parser = bot_names())]
    pub bot: BotKind,
    /// How many games, on seeds counted up from --seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub runs: u32,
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
    #[arg(long, value_name = "RULES")]
    pub compare: Option<PathBuf>,
    /// Write every turn of a single run to a file, for `replay`
    #[arg(long, value_name = "FILE", conflicts_with = "compare")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub world: World,
}

#[derive(Debug, Args)]
pub struct Replay {
    /// A file written by --record
    pub file: PathBuf,
    #[command(flatten)]
    pub screen: Screen,
}

#[derive(Debug, Args)]
pub struct Check {
    /// The map to read. With --seed, an empty one is shown as that seed would people it
    pub map: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Fail if there is any warning
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub world: World,
}

#[derive(Debug, Args)]
pub struct Generate {
    /// Any whole number from 0 to 2^64-1 [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// In cells
    #[arg(long, value_name = "N", default_value_t = 60)]
    pub width: u16,
    /// In cells
    #[arg(long, value_name = "N", default_value_t = 28)]
    pub height: u16,
    /// How many [default: one for every 90 cells]
    #[arg(long, value_name = "N")]
    pub enemies: Option<usize>,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 2)]
    pub ghosts: usize,
}
