//! The command line.

mod sim;

use crate::bot::BotKind;
use crate::game::campaign::BLOCKS;
use crate::map::Legend;
use crate::rules::{Change, Verb};
use crate::store::source::Source;
use crate::text::Name;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
pub use sim::{Sim, Sweep};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use strum::VariantNames;

const EXAMPLES: &str = "\
Examples:
  coldfeet                                  the title menu
  coldfeet tutorial                         learn to play
  coldfeet play tannery --seed 7 --debug    a bundled map, with the AI overlay open
  coldfeet edit my-map.txt                  draw a map, and see every sum follow
  coldfeet check my-map.txt                 see how a map of your own is read
  coldfeet watch ten --bot tactician        watch a bot take prisoners
  coldfeet sim tannery --bot tactician --runs 200 --compare classic
  coldfeet sim tannery --ablate             what each factor and verb is worth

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
    /// Play one map, a pack's folder, or `campaign`
    Play(Play),
    /// Watch a bot play, with pause, step and speed
    Watch(Watch),
    /// Draw a map or a mission in the sandbox, and try it
    Edit(Edit),
    /// Play many games with a bot and no screen, and report on them
    Sim(Sim),
    /// Step through a recording, with the panel and overlay
    Replay(Replay),
    /// Play for another program, in JSON Lines on standard input and output
    Agent(Agent),
    /// Print a shortest win for one seed, as commands for `agent`
    Solve(Solve),
    /// Show how a map is read, with any guesses made
    Check(Check),
    /// Print any map that can be read in the game's own format
    Convert(Convert),
    /// Print a generated map
    Generate(Generate),
    /// List the bundled maps, or print one to start your own from
    Maps { name: Option<PathBuf> },
    /// Print a rule set as commented TOML, ready to edit
    Rules {
        #[arg(default_value = "standard")]
        name: String,
    },
    /// Print the man page
    Man,
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

/// What decides how a game starts, besides its map.
#[derive(Debug, Args)]
pub struct World {
    /// Any whole number from 0 to 2^64-1 [default: 1 in sim, solve, edit and drills, otherwise random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// standard, classic, or a rules file
    #[arg(long, value_name = "RULES")]
    pub rules: Option<PathBuf>,
    /// Change one rule, as in factors.allies.value=3. May be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = with_text::<Change>)]
    pub set: Vec<(String, Change)>,
    /// negotiator, breacher, medium, or a kit from the rules file
    #[arg(long, value_name = "NAME")]
    pub kit: Option<String>,
    /// What glyphs mean, as in 'B=wall,&=enemy'
    #[arg(long, allow_hyphen_values = true, value_parser = with_text::<Legend>)]
    pub legend: Option<(String, Legend)>,
    /// Which map of a pack, or of a file that holds several, by its number from 1 or its name
    #[arg(long, value_name = "N|NAME")]
    pub level: Option<String>,
    /// Which of the map's ways in, from 1 [default: you or the bot choose]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    pub entry: Option<u8>,
    /// Roll every ghost type's chances, evidence and ability
    #[arg(long)]
    pub random_ghosts: bool,
}

/// Keeps what was typed beside what it means, so that it can be printed in another command.
fn with_text<T: FromStr<Err = String>>(text: &str) -> Result<(String, T), String> {
    Ok((text.to_owned(), text.parse()?))
}

impl World {
    pub fn source(&self, map: &Path) -> Source {
        Source {
            map: map.to_owned(),
            rules: self.rules.clone(),
            changes: self.set.iter().map(|(_, change)| change.clone()).collect(),
            kit: self.kit.as_deref().map(Name::new),
            without: Vec::new(),
            legend: self.legend.clone().unwrap_or_default().1,
            level: self.level.clone(),
            entry: self.entry.map(|number| usize::from(number) - 1),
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
    #[arg(long = "continue", conflicts_with_all = ["map", "seed", "rules", "set", "kit", "legend", "level", "random_ghosts"])]
    pub resume: bool,
    /// Reread the map and rules whenever they are saved, until the first move
    #[arg(long, requires = "map")]
    pub watch: bool,
    /// Write every turn to a file, for `replay`
    #[arg(long, value_name = "FILE", value_parser = named_for("a recording", "jsonl", "cast"))]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub world: World,
    #[command(flatten)]
    pub screen: Screen,
}

/// Refuses a name that promises another kind of file than the one that would be written.
fn named_for(
    what: &'static str,
    usual: &'static str,
    also_wrong: &'static str,
) -> impl TypedValueParser<Value = PathBuf> {
    const OTHER_KINDS: &str =
        "gif png apng jpg jpeg webp bmp svg pdf mp4 mov webm mkv avi html htm csv zip xz zst bz2";
    PathBufValueParser::new().try_map(move |path| {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if ending == also_wrong || OTHER_KINDS.split(' ').any(|kind| kind == ending) {
            return Err(format!("this writes {what}, not a .{ending}; end its name in .{usual}"));
        }
        Ok(path)
    })
}

/// For a file that other programs know only by its name. One with no ending, such as `-`, is let by.
fn ending_in(
    what: &'static str,
    endings: &'static [&'static str],
) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if ending.is_empty() || endings.contains(&ending.as_str()) {
            return Ok(path);
        }
        Err(format!("this writes {what}, not a .{ending}; end its name in .{}", endings[0]))
    })
}

fn bot_names() -> impl TypedValueParser<Value = BotKind> {
    PossibleValuesParser::new(BotKind::VARIANTS).try_map(|name| name.parse::<BotKind>())
}

#[derive(Debug, Args)]
pub struct Handicap {
    /// Have the game refuse a verb, to see what it is worth. May be repeated
    #[arg(long, value_name = "VERB", value_delimiter = ',', value_parser = PossibleValuesParser::new(Verb::VARIANTS).try_map(|name| name.parse::<Verb>()))]
    pub without: Vec<Verb>,
}

/// Where in a game a screen opens.
#[derive(Debug, Args)]
pub struct Opening {
    /// Open on this turn, paused
    #[arg(long, value_name = "N")]
    pub turn: Option<u32>,
    /// Open in this block of a campaign, from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub block: Option<u16>,
    /// Open the overlay on the enemy or ghost with this id
    #[arg(long, value_name = "ID")]
    pub who: Option<u32>,
}

#[derive(Debug, Args)]
pub struct Agent {
    /// The map to play
    pub map: PathBuf,
    /// Write every turn to a file, for `replay`
    #[arg(long, value_name = "FILE", value_parser = named_for("a recording", "jsonl", "cast"))]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub world: World,
}

#[derive(Debug, Args)]
pub struct Edit {
    /// A map, new or existing. Another game's file, or a bundled map, is saved as a copy
    pub file: PathBuf,
    #[command(flatten)]
    pub world: World,
    #[command(flatten)]
    pub screen: Screen,
}

#[derive(Debug, Args)]
pub struct Solve {
    /// The map to win
    pub map: PathBuf,
    /// The most turns that the win may take
    #[arg(long, value_name = "N", default_value_t = 14, value_parser = value_parser!(u32).range(..=200))]
    pub turns: u32,
    /// Give up after this long
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    pub seconds: u32,
    /// Give up before the positions that it remembers take this many MiB
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = value_parser!(u32).range(1..))]
    pub memory: u32,
    #[command(flatten)]
    pub world: World,
}

#[derive(Debug, Args)]
pub struct Watch {
    /// A map, a pack's folder, or `campaign`
    pub map: PathBuf,
    /// Who plays
    #[arg(long, value_name = "NAME", default_value = "tactician", value_parser = bot_names())]
    pub bot: BotKind,
    /// Write every turn to a file, for `replay`
    #[arg(long, value_name = "FILE", value_parser = named_for("a recording", "jsonl", "cast"))]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub player: Handicap,
    #[command(flatten)]
    pub opening: Opening,
    #[command(flatten)]
    pub world: World,
    #[command(flatten)]
    pub screen: Screen,
}

#[derive(Debug, Args)]
pub struct Replay {
    /// A file written by --record
    pub file: PathBuf,
    /// Write an asciicast of it to this file, or to `-`, with no terminal needed
    #[arg(long, value_name = "FILE", group = "export", value_parser = named_for("an asciicast", "cast", "gz"))]
    pub cast: Option<PathBuf>,
    /// Write it to this file, or to `-`, as one web page that needs no network
    #[arg(long, value_name = "FILE", group = "export", value_parser = ending_in("a web page", &["html", "htm"]))]
    pub html: Option<PathBuf>,
    /// End the asciicast or the page after this many turns
    #[arg(long, value_name = "N", requires = "export")]
    pub turns: Option<usize>,
    #[command(flatten)]
    pub opening: Opening,
    #[command(flatten)]
    pub screen: Screen,
}

#[derive(Debug, Args)]
pub struct Convert {
    /// The map to read. With --seed, an empty one is written as that seed would people it
    pub map: PathBuf,
    #[command(flatten)]
    pub world: World,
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
    /// Print this block of the campaign with that seed, as it is if nobody has got away
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=BLOCKS as i64), conflicts_with_all = ["width", "height", "enemies", "ghosts"])]
    pub block: Option<u8>,
    /// Which of the two roads to that block
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=2), requires = "block")]
    pub road: u8,
}
