//! The command line.

use crate::bot::BotKind;
use crate::game::campaign::BLOCKS;
use crate::map::Legend;
use crate::measure::field::Field;
use crate::rules::{Change, Verb};
use crate::store::source::Source;
use crate::text::{self, Name};
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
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
