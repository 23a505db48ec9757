//! What a map asks of the player, and what it stages on the way.

use super::blueprint::Map;
use super::figure::Figure;
use crate::grid::Pos;
use crate::rules::Task;
use crate::text::{listed, plain};
use serde::{Deserialize, Serialize};
use std::num::NonZeroU8;

/// Of objectives, of triggers, and of people whom one trigger brings.
pub const MOST_OF_EACH: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    #[serde(rename = "do")]
    pub task: Task,
    /// The one to arrest, or the only hostage or ghost that it is about.
    pub who: Option<String>,
    /// The room to hold, or the only one whose papers count.
    pub room: Option<String>,
    pub by_turn: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
    /// Who first has the duty against it, and the turns of work that this takes.
    pub guard: Option<String>,
    pub clock: Option<u16>,
}

/// It has exactly one cause, and fires once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trigger {
    pub on_turn: Option<u32>,
    pub entering: Option<String>,
    /// Each of these three is the number of an objective, from 1.
    pub settled: Option<usize>,
    pub won: Option<usize>,
    pub lost: Option<usize>,
    pub say: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bring: Vec<Figure>,
    /// A label or a cell.
    pub at: Option<String>,
    pub objective: Option<Objective>,
}

/// It makes a map a drill: played on one seed, with free undo, against a par.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drill {
    /// In turns.
    pub par: NonZeroU8,
    /// Shown over the map.
    pub lesson: Option<String>,
    /// Shown in its place, for whoever asks or has failed.
    pub answer: Option<String>,
}

impl Drill {
    /// The one that its par is for.
    pub const SEED: u64 = 1;
}

/// Where the player may start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub at: Pos,
    pub name: Option<String>,
}

/// Names are typed twice, so case and stray spaces make no difference.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

/// A cell that is written as "4,2".
pub(super) fn cell_spelled(place: &str) -> Option<Pos> {
    let number = |digits: &str| digits.trim().parse::<i16>().ok().map(i32::from);
    let (x, y) = place.split_once(',')?;
    Some(Pos::new(number(x)?, number(y)?))
}

impl Objective {
    pub fn to(task: Task) -> Self {
        Self { task, ..Self::default() }
    }

    /// Such as "arrest Orlov".
    pub fn title(&self) -> String {
        let who = |otherwise: &str| self.who.as_deref().unwrap_or(otherwise).trim().to_owned();
        plain(&match self.task {
            Task::Clear => "clear the place".to_owned(),
            Task::Rescue => format!("free {}", who("the hostages")),
            Task::Arrest => format!("arrest {}", who("their leader")),
            Task::Seize => "seize the papers".to_owned(),
            Task::Hold => {
                let room = self.room.as_deref().map(super::room_names::as_a_room);
                format!("hold the {}", room.as_deref().unwrap_or("room"))
            }
            Task::Lay => format!("lay {} to rest", who("the ghosts")),
        })
    }
}

impl Trigger {
    /// Such as "on turn 9, brings 2 more and adds an objective: arrest Orlov".
    pub fn in_words(&self) -> String {
        let of_objective = |number: Option<usize>, standing: &str| {
            Some(format!("when objective {} is {standing}", number?))
        };
        let causes = [
            self.on_turn.map(|turn| format!("on turn {turn}")),
            self.entering.as_ref().map(|room| format!("on entering \"{}\"", room.trim())),
            of_objective(self.won, "won"),
            of_objective(self.lost, "lost"),
            of_objective(self.settled, "settled"),
        ];
        let mut effects = Vec::new();
        if self.say.is_some() {
            effects.push("puts words in the log".to_owned());
        }
        if !self.bring.is_empty() {
            let place = self.at.as_ref().map(|place| format!(" to {place}")).unwrap_or_default();
            effects.push(format!("brings {} more{place}", self.bring.len()));
        }
        if let Some(objective) = &self.objective {
            effects.push(format!("adds an objective: {}", objective.title()));
        }
        let cause: String = causes.into_iter().flatten().collect();
        let effects = if effects.is_empty() { "does nothing".to_owned() } else { listed(&effects) };
        plain(&format!("{cause}, {effects}"))
    }
}

impl Map {
    /// The cell that is meant by "4,2", or by a label: the middle of its room, if it has one.
    pub(crate) fn place_called(&self, place: &str) -> Option<Pos> {
        let layout = self.layout();
        let labelled = || {
            let mut labels = self.blueprint.labels.iter();
            let &(at, _) = labels.find(|(_, label)| is_same_name(label, place))?;
            Some(layout.room_around(at).map_or(at, |room| layout.room(room).cells[0]))
        };
        cell_spelled(place).or_else(labelled)
    }

    /// Every start that can be picked. One that is drawn as the player comes first.
    pub(crate) fn ways_in(&self) -> Vec<Entry> {
        let plan = &self.blueprint;
        let mut ways = plan.entries.clone();
        if ways.iter().all(|entry| entry.at != plan.start) {
            ways.insert(0, Entry { at: plan.start, name: None });
        }
        ways
    }

    /// Everyone whom a trigger may bring.
    pub(crate) fn latecomers(&self) -> impl Iterator<Item = &Figure> {
        self.blueprint.triggers.iter().flat_map(|trigger| &trigger.bring)
    }
}
