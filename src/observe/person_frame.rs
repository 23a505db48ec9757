//! The shape of one person in a frame. Recordings store it, so fields may be added but never renamed
//! or removed.

use crate::grid::Pos;
use crate::map::Tie;
use crate::mind::PersonId;
use crate::rules::{Factor, GARRISON, Regard, Rules, Stance};
use crate::text::Name;
use crate::world::Status;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// One person other than the player, in one turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EnemyFrame {
    /// What commands call it.
    pub id: PersonId,
    /// What its squadmates call it.
    pub name: String,
    /// Where it stands, or last stood.
    #[serde(flatten)]
    pub pos: Pos,
    /// The side that it is on.
    #[serde(default = "the_garrison")]
    pub side: Name,
    /// The name of its squad.
    #[serde(default)]
    pub squad: Arc<str>,
    /// What its side is to the player's. In an arena, every enemy counts as a foe.
    #[serde(default, skip_serializing_if = "is_foe")]
    pub(crate) regard: Regard,
    /// The name of its worst foe, if that is not the player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) facing: Option<String>,
    /// Whom it is aiming at, if not the player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) aiming_at: Option<PersonId>,
    /// Whether it is still in play.
    pub status: Status,
    /// Whether its stance governs it. If not, the stance is the one it would take.
    pub alert: bool,
    /// The sum it acted on.
    pub morale: Morale,
    pub(crate) action: Option<Name>,
    /// Whom its action was aimed at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) target: Option<String>,
    pub(crate) kind: Name,
    #[serde(default, rename = "trait", skip_serializing_if = "Option::is_none")]
    pub(crate) quirk: Option<Name>,
    /// All its rounds, loaded and spare.
    pub rounds: u32,
    /// Another hit will kill it.
    pub wounded: bool,
    /// Knows that a foe is about, as opposed to only fearing a ghost.
    pub aware: bool,
    /// It wakes only to noise.
    pub asleep: bool,
    /// It has surrendered, and can be cuffed.
    pub hands_up: bool,
    /// Its chance to hit, while it is aiming at the player.
    pub aim: Option<u8>,
    /// The door or corner that it holds its aim on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) covering: Option<Pos>,
    /// Turns of aiming that it still needs, if its gun is slow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) aim_left: Option<u8>,
    /// What the player has overheard it say of itself. Only a view has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) overheard: Vec<String>,
    /// The words for each part of it. A view has only those that the player has learned.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) life: BTreeMap<Name, Name>,
    /// What an appeal would take off its sum. Only a view has this, or the next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) pull: Option<u8>,
    /// The name of the ghost that it is known to be tied to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) haunted_by: Option<String>,
    /// Is walking free on the player's word.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) promised: bool,
    /// Will strike the player next turn, if still in reach.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) winding_up: bool,
    /// Turns until it notices the player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) notices_in: Option<u16>,
    /// Bullets that its vest will still stop.
    #[serde(default, skip_serializing_if = "is_nothing")]
    pub(crate) vest: u8,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) hostage: bool,
    /// Is a hostage or a partner whom the player could free.
    #[serde(default, rename = "held", skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_held: bool,
    /// The cell that a partner has been told to hold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) post: Option<Pos>,
    /// The deserter or the hostage that it is about to shoot.
    pub(crate) warned: Option<PersonId>,
    #[serde(flatten, skip_serializing_if = "MindFrame::is_hidden")]
    pub(crate) mind: MindFrame,
}

/// Everyone's, in a recording from before there were sides.
fn the_garrison() -> Name {
    Name::new(GARRISON)
}

fn is_nothing(count: &u8) -> bool {
    *count == 0
}

fn is_foe(regard: &Regard) -> bool {
    *regard == Regard::Foe
}

/// A sum and the stance that came of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Morale {
    /// Starting fortitude.
    pub start: i32,
    /// The start plus every line.
    pub total: i32,
    /// The stance acted on, in whose band the total lies.
    pub stance: Stance,
    /// The lines that are not 0.
    pub lines: Vec<MoraleLine>,
    /// Why it does not simply act on its stance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) note: Option<String>,
}

/// A line of a sum, with its reason in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoraleLine {
    /// The rule it comes from.
    pub factor: Factor,
    /// What it adds.
    pub value: i32,
    /// Such as "sees Orlov".
    pub why: String,
}

impl MoraleLine {
    /// The name of its rule.
    pub fn name(&self) -> &'static str {
        self.factor.name()
    }
}

/// What goes on inside an enemy. A `View` leaves it empty and hidden.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MindFrame {
    #[serde(skip)]
    pub hidden: bool,
    /// Best first.
    pub options: Vec<ScoredAction>,
    pub closed: Vec<ClosedAction>,
    /// The count that went through the curve of each term that was weighed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub inputs: BTreeMap<Name, i32>,
    /// Percentages.
    pub needs: BTreeMap<Name, i32>,
    pub memories: Vec<MemoryFrame>,
    /// Of its worst foe, and of the others that it has in mind.
    pub belief: Option<BeliefFrame>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_beliefs: Vec<BeliefFrame>,
    /// The tie, and with whom.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bond: Option<(Tie, String)>,
    /// The friends and leader it counted.
    pub sees: Vec<PersonId>,
    pub threat: Option<Pos>,
    pub path: Vec<Pos>,
    pub last_change: Option<LastChange>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoredAction {
    pub action: Name,
    pub score: i32,
    pub terms: Vec<NamedValue>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedValue {
    pub name: String,
    pub value: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClosedAction {
    pub action: Name,
    pub why: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemoryFrame {
    pub who: String,
    pub deed: String,
    pub turn: u32,
    pub grudge: i32,
    /// Whom it was done to, if to another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub told_by: Option<String>,
    /// It was answered this turn, and is then forgotten.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub settled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BeliefFrame {
    /// Nobody stands for the player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub who: Option<PersonId>,
    #[serde(flatten)]
    pub at: Pos,
    pub turn: u32,
    pub in_sight: bool,
    pub cold: bool,
}

/// The last change of stance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastChange {
    pub turn: u32,
    pub to: Stance,
    pub why: String,
}

/// Two lists that are each in order of id, as one.
pub(super) fn by_id<'a>(
    enemies: &'a [EnemyFrame],
    others: &'a [EnemyFrame],
) -> impl Iterator<Item = &'a EnemyFrame> + Clone {
    let mut enemies = enemies.iter().peekable();
    let mut others = others.iter().peekable();
    std::iter::from_fn(move || match (enemies.peek(), others.peek()) {
        (Some(enemy), Some(other)) if other.id < enemy.id => others.next(),
        (Some(_), _) => enemies.next(),
        (None, _) => others.next(),
    })
}

impl MindFrame {
    fn is_hidden(&self) -> bool {
        self.hidden
    }
}

impl Morale {
    /// The total but for what holds the stance.
    pub(crate) fn free_total(&self) -> i32 {
        self.total.saturating_sub(self.value(Factor::Held))
    }

    pub(crate) fn value(&self, factor: Factor) -> i32 {
        self.lines
            .iter()
            .filter(|line| line.factor == factor)
            .fold(0, |sum, line| sum.saturating_add(line.value))
    }
}

impl EnemyFrame {
    /// The name of what it did this turn, such as `fire_high`.
    pub fn action(&self) -> Option<&str> {
        self.action.map(Name::as_str)
    }

    /// The name of its kind, such as `gunner`.
    pub fn kind(&self) -> &str {
        self.kind.as_str()
    }

    /// Completes "She is ...".
    pub(crate) fn doing(&self, rules: &Rules, action: Name) -> String {
        let target = if self.action == Some(action) { self.target.as_deref() } else { None };
        rules.of_side_named(self.side).doing(
            action,
            self.facing.as_deref().unwrap_or("you"),
            target,
        )
    }

    /// Is of a hostile side, or has come to take the player for a foe.
    pub(crate) fn is_against_player(&self) -> bool {
        self.regard == Regard::Foe || self.aware && self.facing.is_none() && !self.hostage
    }

    pub(crate) fn is_active(&self) -> bool {
        self.status == Status::Active
    }

    /// Still a danger, or would be if alerted.
    pub(crate) fn resists(&self) -> bool {
        self.is_active() && self.morale.stance.resists()
    }
}
