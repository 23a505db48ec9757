//! What a rule can ask of someone: facts, counts and events, as a file spells them.

use super::facts::{Condition, Measure, Moment};
use crate::text::Name;
use serde::{Deserialize, Serialize};
use std::fmt;
use strum::{AsRefStr, EnumIter, IntoEnumIterator};

/// What `since_EVENT` comes to if the event has never happened.
const NEVER: u32 = 1_000_000;

/// Something of which only the latest time matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Name", into = "Name")]
pub enum Mark {
    Known(Moment),
    /// One that an action or a deed `marks`. Loading checks that something does.
    Own(Name),
}

impl From<Moment> for Mark {
    fn from(moment: Moment) -> Self {
        Self::Known(moment)
    }
}

impl From<Name> for Mark {
    fn from(name: Name) -> Self {
        name.as_str().parse().map_or(Self::Own(name), Self::Known)
    }
}

impl From<Mark> for Name {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::Known(moment) => Self::new(moment.as_ref()),
            Mark::Own(name) => name,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "Name")]
pub enum Count {
    Of(Measure),
    /// As a percentage. Loading checks that there is a need of that name.
    Need(Name),
    Since(Mark),
}

impl From<Name> for Count {
    fn from(name: Name) -> Self {
        match (name.as_str().parse(), name.as_str().strip_prefix("since_")) {
            (Ok(measure), _) => Self::Of(measure),
            (_, Some(event)) => Self::Since(Name::new(event).into()),
            _ => Self::Need(name),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Of(measure) => formatter.write_str(measure.as_ref()),
            Self::Need(name) => name.fmt(formatter),
            Self::Since(mark) => write!(formatter, "since_{}", Name::from(mark)),
        }
    }
}

/// The longer signs come first, so that `<=` is not read as `<`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr, EnumIter)]
pub enum Relation {
    #[strum(serialize = "<=")]
    AtMost,
    #[strum(serialize = ">=")]
    AtLeast,
    #[strum(serialize = "<")]
    Under,
    #[strum(serialize = ">")]
    Over,
    #[strum(serialize = "=")]
    Exactly,
}

impl Relation {
    /// A comparison's two sides, and what stands between them.
    pub fn split(text: &str) -> Option<(&str, Self, &str)> {
        Self::iter().find_map(|relation| {
            let (count, number) = text.split_once(relation.as_ref())?;
            Some((count.trim(), relation, number.trim_start_matches('=').trim()))
        })
    }

    fn holds(self, count: i32, number: i32) -> bool {
        match self {
            Self::AtMost => count <= number,
            Self::AtLeast => count >= number,
            Self::Under => count < number,
            Self::Over => count > number,
            Self::Exactly => count == number,
        }
    }
}

/// An entry of `when` or `unless`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Fact {
    Holds(Condition),
    /// `is_` and a kind or trait. Loading checks that there is one of that name.
    Is(Name),
    Compare(Count, Relation, i32),
}

impl TryFrom<String> for Fact {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.contains("!=") {
            return Err("there is no `!=`; put the same with `=` under `unless`".to_owned());
        }
        let Some((count, relation, number)) = Relation::split(&text) else {
            return Ok(text.parse().map_or_else(|_| Self::Is(Name::new(&text)), Self::Holds));
        };
        match number.parse() {
            Ok(number) => Ok(Self::Compare(Name::new(count).into(), relation, number)),
            Err(_) => {
                Err(format!("`{number}` is neither a whole number nor a rule that holds one"))
            }
        }
    }
}

impl From<Fact> for String {
    fn from(fact: Fact) -> Self {
        fact.to_string()
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Holds(condition) => formatter.write_str(condition.as_ref()),
            Self::Is(name) => name.fmt(formatter),
            Self::Compare(count, relation, number) => {
                write!(formatter, "{count} {} {number}", relation.as_ref())
            }
        }
    }
}

/// Answers the vocabulary's questions about someone at one moment.
pub trait Subject {
    fn condition(&self, condition: Condition) -> bool;
    fn measure(&self, measure: Measure) -> i32;
    fn turns_since(&self, mark: Mark) -> Option<u32>;

    /// Whether it is of the kind, or has the trait, that this `is_NAME` names.
    fn is(&self, _fact: Name) -> bool {
        false
    }

    fn need(&self, _need: Name) -> i32 {
        0
    }

    fn count(&self, count: Count) -> i32 {
        match count {
            Count::Of(measure) => self.measure(measure),
            Count::Need(need) => self.need(need),
            Count::Since(mark) => self.turns_since(mark).unwrap_or(NEVER).min(NEVER) as i32,
        }
    }

    #[inline]
    fn holds(&self, fact: Fact) -> bool {
        match fact {
            Fact::Holds(condition) => self.condition(condition),
            Fact::Is(name) => self.is(name),
            Fact::Compare(count, relation, number) => relation.holds(self.count(count), number),
        }
    }

    #[inline]
    fn fits(&self, when: &[Fact], unless: &[Fact]) -> bool {
        when.iter().all(|&fact| self.holds(fact)) && !unless.iter().any(|&fact| self.holds(fact))
    }
}
