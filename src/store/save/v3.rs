//! Version 3 of a save: lasting facts only, with content by name.
//!
//! Whatever can be worked out again is left out: scores, closed actions, floods, what is in sight.
//! The enums borrowed from the engine are stored by name, and recordings already fix those names.
//! A field may be added here if it has a default. Any other change needs a version 4.

use crate::game::campaign::Reward;
use crate::ghost::{Teller, Tether};
use crate::grid::{Cover, Item, NEAR_STEPS, Pos};
use crate::map::{Figure, Map, Record, Tie};
use crate::mind::fortitude::{Reputation, Stance};
use crate::mind::{Actor, GhostId, PersonId};
use crate::observe::Tone;
use crate::rules::{Evidence, Factor, GARRISON, KitChanges, Training, Why};
use crate::text::Name;
use crate::world::{Clue, Outcome, Phase, Status};
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Serialize, Deserialize)]
pub struct Save {
    pub game: Game,
    pub campaign: Option<Campaign>,
    /// Each line with its turn.
    pub log: Vec<(u32, LogLine)>,
}

#[derive(Serialize, Deserialize)]
pub struct LogLine {
    pub text: String,
    pub tone: Tone,
}

#[derive(Serialize, Deserialize)]
pub struct Campaign {
    pub seed: u64,
    /// Without the kit and the perks.
    pub rules: Value,
    #[serde(default)]
    pub overrides: Value,
    pub random_ghosts: bool,
    pub reputation: Reputation,
    /// The perks.
    pub upgrades: Vec<Name>,
    pub debriefs: Vec<Debrief>,
    pub offer: Vec<Name>,
    pub outcome: Option<Outcome>,
    pub unscored: bool,
    #[serde(default)]
    pub journey: Journey,
}

/// What version 1 kept no account of. Supplies, the record and figures are as a map file has them.
#[derive(Default, Serialize, Deserialize)]
pub struct Journey {
    pub kit: Option<Name>,
    pub supplies: KitChanges,
    pub record: Record,
    pub kinds_met: BTreeSet<Name>,
    pub names_met: BTreeSet<String>,
    /// Each with the clauses of its story.
    pub acquaintances: Vec<(Figure, Vec<String>)>,
    pub at_fork: bool,
    pub reward: Option<Reward>,
    pub last_words: Option<String>,
    #[serde(default)]
    pub lines_heard: BTreeSet<u32>,
    #[serde(default)]
    pub partner: Option<(Figure, crate::game::campaign::Whereabouts)>,
    #[serde(default)]
    pub pack: Option<super::v3_mission::Pack>,
}

#[derive(Serialize, Deserialize)]
pub struct Debrief {
    pub lines: Vec<String>,
    pub score: i64,
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    /// As a recording stores it.
    pub map: Map,
    /// Every rule, so that the run goes on as it began whatever a later release builds in.
    pub rules: Value,
    /// Those of them that the command line set.
    #[serde(default)]
    pub overrides: Value,
    /// The ghost types of this game, which randomised mode makes differ from the rules.
    pub ghost_types: Vec<(String, GhostType)>,
    pub seed: u64,
    pub dice: Xoshiro256PlusPlus,
    pub turn: u32,
    pub phase: Phase,
    /// Cells that are not as the map drew them, each with its glyph.
    pub changed_cells: Vec<(Pos, char)>,
    /// How often each door has been shut in a fighter's face.
    #[serde(default)]
    pub slams: Vec<(Pos, u8)>,
    /// The shoves that each wedged door will still take.
    #[serde(default)]
    pub wedges: Vec<(Pos, u8)>,
    /// Turns left in each smoky cell.
    pub smoke: Vec<(Pos, u8)>,
    /// The place and radius of each of this turn's flashes.
    #[serde(default)]
    pub flashes: Vec<(Pos, u8)>,
    pub items: Vec<(Pos, Item)>,
    pub player: Player,
    pub knowledge: Knowledge,
    /// People, squads and ghosts are numbered by their place in these lists.
    pub people: Vec<Person>,
    pub squads: Vec<Squad>,
    pub ghosts: Vec<Ghost>,
    /// Sounds made last turn, which nobody has heard yet.
    pub noises: Vec<Noise>,
    /// For each demand that has yet to be answered, those who heard it.
    #[serde(default)]
    pub demands: Vec<Vec<PersonId>>,
    #[serde(default)]
    pub bombs: Vec<super::v3_plans::Bomb>,
    #[serde(default)]
    pub mission: super::v3_mission::Mission,
    /// With none, lives are dealt on opening it.
    #[serde(default)]
    pub story: Option<super::v3_story::Story>,
    /// What the player had done before, if that is not just what the map records.
    #[serde(default)]
    pub record: Option<Record>,
    pub talk: Talk,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Gun {
    pub loaded: u16,
    pub spare: u16,
}

#[derive(Serialize, Deserialize)]
pub struct Player {
    pub pos: Pos,
    pub health: u32,
    pub max_health: u32,
    pub gun: Gun,
    pub flashbangs: u16,
    pub smoke: u16,
    pub cuffs: u16,
    pub bandages: u16,
    pub has_camera: bool,
    pub camera: Option<Pos>,
    #[serde(default)]
    pub lantern_lit: bool,
    pub wedges: Option<u16>,
    #[serde(default)]
    pub vest: u8,
    /// The cell beyond the door that the player is looking through.
    pub peephole: Option<Pos>,
    pub sill: Option<Pos>,
    pub pinned: Option<Pin>,
    pub shaken: u8,
    pub prisoners_killed: u16,
    #[serde(default)]
    pub seen_empty_by: Vec<PersonId>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Pin {
    pub from: Pos,
    pub turns: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Knowledge {
    /// Rows of glyphs. Space is unexplored, and so is whatever a short row leaves off.
    pub tiles: Vec<String>,
    /// With a floor plan, rows that have `?` where a cell is known from that alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unseen: Option<Vec<String>>,
    pub items: Vec<(Pos, Item)>,
    pub lead: Option<Pos>,
    #[serde(default)]
    pub heard: Option<PersonId>,
    #[serde(default)]
    pub found: Vec<(PersonId, Option<Pos>)>,
    /// Those last seen resisting, each with its squad.
    #[serde(default)]
    pub resisters: Vec<(PersonId, u32)>,
    #[serde(default)]
    pub accounted_for: BTreeSet<PersonId>,
    /// Whom each overheard note is about, the rule of speech that told it, and the note.
    #[serde(default)]
    pub notes: Vec<(PersonId, String, String)>,
    /// For each squad, the turn of the last call that was heard.
    #[serde(default)]
    pub plans: Vec<(u32, u32)>,
    pub turns_alone: u16,
    /// The rooms whose hints have been given.
    pub hinted: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub kind: Name,
    #[serde(rename = "trait")]
    pub quirk: Option<Name>,
    pub squad: u32,
    pub training: Training,
    pub fortitude: i16,
    pub bond: Option<(PersonId, Tie)>,
    pub post: Pos,
    pub table: Option<Pos>,
    pub bed: Option<Pos>,

    pub status: Status,
    pub pos: Pos,
    pub came_from: Option<Pos>,
    pub gun: Gun,
    #[serde(default)]
    pub vest: u8,
    pub flags: BTreeSet<Flag>,
    pub covering: Option<Pos>,
    pub warned: Option<PersonId>,
    /// The rally point of the squad that it is running to join.
    pub joining: Option<Pos>,

    pub dealings: Dealings,
    pub glimpses: u16,
    pub fright: Option<Pos>,
    /// Turns left of each running timer.
    pub timers: BTreeMap<String, u8>,
    /// The turn on which each thing last happened.
    pub moments: BTreeMap<String, u32>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tallies: BTreeMap<String, u8>,
    pub refused_at: Option<i32>,
    pub shocks: u8,
    pub needs: Needs,
    pub memories: Vec<Memory>,

    pub morale: Morale,
    pub stance: Stance,
    pub rallying: u8,
    /// The debrief tells from this what broke someone.
    pub last_change: Option<StanceChange>,
    pub action: Option<String>,
    /// What it is about to speak of, and about whom.
    pub cue: Option<(String, Option<PersonId>)>,
    pub errand: Option<Pos>,
    pub route: Option<Route>,
}

/// What someone knows of others, and has to do with them.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Dealings {
    /// The worst first.
    pub contacts: Vec<Contact>,
    pub has_seen_foe: bool,
    pub glimpsed: Option<PersonId>,
    /// By side.
    pub reputations: BTreeMap<Name, Reputation>,
    pub aim: Option<PersonId>,
    pub fist: Option<PersonId>,
    pub challenger: Option<PersonId>,
    pub felled_by: Option<PersonId>,
    pub seen_empty_by: Vec<PersonId>,
    pub frights: Vec<(GhostId, u8)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Contact {
    pub belief: Belief,
    pub in_sight: bool,
    pub is_cold: bool,
}

/// Before version 3, nobody had anyone else to think of.
fn the_player() -> PersonId {
    PersonId::PLAYER
}

fn the_garrison() -> Name {
    Name::new(GARRISON)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    Rolled,
    Leads,
    Sentry,
    OnGun,
    Wounded,
    Armed,
    HasBandage,
    Asleep,
    HandsUp,
    Released,
    Questioned,
    /// Has had its one chance to join another building.
    HasJoined,
    Alert,

    MournsLeader,
    HasLantern,
    Hostage,
}

pub fn flags(all: impl IntoIterator<Item = (Flag, bool)>) -> BTreeSet<Flag> {
    all.into_iter().filter_map(|(flag, holds)| holds.then_some(flag)).collect()
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Belief {
    #[serde(default = "the_player")]
    pub who: PersonId,
    pub at: Pos,
    pub turn: u32,
}

pub type Needs = BTreeMap<Name, Need>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Need {
    pub last: i64,
    pub size: u16,
    pub turns_left: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Memory {
    pub who: Actor,
    pub deed: Name,
    pub turn: u32,
    pub weight: u8,
    /// Whom it was done to, if to another, and whether it has yet to be told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen: Option<(PersonId, bool)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub told_by: Option<PersonId>,
}

/// A sum, and who and what stood behind its lines.
#[derive(Serialize, Deserialize)]
pub struct Morale {
    pub start: i16,
    pub lines: Vec<(Factor, i16, Why)>,
    pub friends: Vec<PersonId>,
    #[serde(default)]
    pub friend_count: u8,
    pub broken: Option<PersonId>,
    #[serde(default)]
    pub broken_count: u8,
    pub leader: Option<PersonId>,
    pub fallen: Option<PersonId>,
    pub bond: Option<PersonId>,
    #[serde(default)]
    pub threat: Option<PersonId>,
    pub cover: Option<Cover>,
}

#[derive(Serialize, Deserialize)]
pub struct StanceChange {
    pub turn: u32,
    pub from: Option<Stance>,
    pub to: Stance,
    pub before: Morale,
    pub after: Morale,
    pub cause: Option<Factor>,
}

/// The rest of a walk, so that a resumed game takes the same way round.
#[derive(Serialize, Deserialize)]
pub struct Route {
    pub first: Pos,
    /// A numpad digit for each step after the first cell.
    pub steps: String,
    /// Where it leads, if that is beyond its last step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<Pos>,
}

impl Route {
    pub fn along(first: Pos, rest: &[Pos], goal: Pos) -> Self {
        let moves = std::iter::once(&first).chain(rest).zip(rest);
        let digit = |(from, to): (&Pos, &Pos)| {
            char::from_digit((5 + (to.x - from.x) - 3 * (to.y - from.y)) as u32, 10)
        };
        let is_short = goal != *rest.last().unwrap_or(&first);
        Self { first, steps: moves.map_while(digit).collect(), goal: is_short.then_some(goal) }
    }

    pub fn cells(&self) -> Vec<Pos> {
        let digits = self.steps.chars().take(NEAR_STEPS).map_while(|digit| digit.to_digit(10));
        let mut cells = vec![self.first];
        for key in digits.map(|digit| digit as i32 - 1) {
            cells.push(cells[cells.len() - 1].offset(key % 3 - 1, 1 - key / 3));
        }
        cells
    }
}

#[derive(Serialize, Deserialize)]
pub struct Squad {
    pub name: String,
    /// Which is each of its members' too.
    #[serde(default = "the_garrison")]
    pub side: Name,
    pub building: Option<u32>,
    pub rally_point: Pos,
    pub leader: Option<PersonId>,
    pub counts: bool,
    pub entered: bool,
    #[serde(alias = "has_seen_player")]
    pub has_seen_foe: bool,
    pub last_contact: Option<u32>,
    pub remaining: u32,
    pub resisting: u32,
    #[serde(default)]
    pub losses: u32,
    #[serde(default)]
    pub menders_lost: u32,
    pub quiet_turns: u8,
    #[serde(default)]
    pub has_whistled: bool,
    pub help: Help,
    #[serde(default)]
    pub planning: super::v3_plans::Planning,
    pub clear: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Help {
    NotSentFor,
    Coming { turn: u32, news: Belief },
    Spent,
}

#[derive(Serialize, Deserialize)]
pub struct GhostType {
    pub description: String,
    pub evidence: Vec<Evidence>,
    pub ability: Name,
    /// Such as `travel_chance`.
    #[serde(flatten)]
    pub chances: BTreeMap<Name, f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Ghost {
    #[serde(rename = "type")]
    pub kind: String,
    pub pos: Pos,
    pub lair: Pos,
    pub life: Life,
    pub machine: Machine,
    pub route: Option<Route>,
    pub keepsakes: Vec<Pos>,
    pub withheld: Option<Evidence>,
    pub agitation: u8,
    pub asleep: bool,
    pub grudge: Option<Actor>,
    #[serde(default)]
    pub tied_to: Option<PersonId>,
    #[serde(default)]
    pub quarry: Option<PersonId>,
    pub angry: bool,
    pub shown: bool,
    pub at_rest: bool,
    #[serde(default)]
    pub calls_owed: Option<u8>,
    pub case: Case,
}

#[derive(Serialize, Deserialize)]
pub struct Life {
    pub name: String,
    pub trade: String,
    pub death: String,
    pub tether: Tether,
    pub keepsake: String,
}

#[derive(Serialize, Deserialize)]
pub struct Machine {
    pub state: Name,
    pub age: u8,
    pub limit: u8,
    pub goal: Pos,
    #[serde(alias = "turns_at_camera")]
    pub turns_there: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Case {
    pub open: bool,
    pub readings: BTreeMap<Evidence, bool>,
    pub facts: Vec<Clue>,
    pub scraps: Vec<(Teller, Vec<Tether>)>,
    pub signs: Vec<Pos>,
    pub last_act: Option<(Pos, u32)>,
    pub called: bool,
    #[serde(default)]
    pub has_accused: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Noise {
    pub source: Belief,
    pub loudness: u8,
    pub is_bang: bool,
    pub news: Option<Belief>,
}

/// What has been said lately, so that it is not said again.
#[derive(Serialize, Deserialize)]
pub struct Talk {
    pub dice: Xoshiro256PlusPlus,
    pub squares: Vec<(Pos, TalkSquare)>,
    /// Those that the player has heard.
    pub latest: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct TalkSquare {
    pub last_spoken: u32,
    pub said: Vec<(u32, u32)>,
}
