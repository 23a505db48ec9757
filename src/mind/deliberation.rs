//! Choosing an action: the stance opens some, each gets a sum of named terms, the highest is done.

use crate::rules::{ActionId, Fact, Mood, Profile, Rules, Subject, Weighed};
use crate::text::{Name, spaced};
use crate::utility::Decision;
use smallvec::SmallVec;
use strum::AsRefStr;

/// Why an action that the stance allows cannot be done now. The names are shown as words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr)]
#[strum(serialize_all = "snake_case")]
pub enum Closed {
    /// The fact at this place in its `when` does not hold.
    Unmet(u8),
    /// That at this place in its `unless` does.
    Barred(u8),
    NotOrdered,
    NoBombNear,
    FriendInTheWay,
    NoDeedFits,
    NoLightToMend,
    AlreadyArmed,
    Unarmed,
    NothingLoaded,
    NothingToLoad,
    NoFoeInSight,
    NotInSight,
    FoeHasGivenUp,
    HasNotGivenUp,
    NoFoeHasGivenUp,
    NoNerveToBreak,
    OutOfEarshot,
    HasRefusedAlready,
    NoLeader,
    NothingToGrab,
    HasNotAimed,
    AlreadyAiming,
    OutOfReach,
    Blinded,
    NoDeserterInSight,
    NobodyWarned,
    NotTheLeader,
    NotLeftInPeace,
    NobodyToSendFor,
    NoGrudge,
    NobodyInNeed,
    FoeHasNoCover,
    NowhereBetter,
    NoLead,
    NobodyNear,
    NoneNear,
    NoDoorBehind,
    NoBuildingToJoin,
    StillInDanger,
    HasNotSeenTheThreat,
    HasSeenTheThreat,
    NoWayOut,
    NoFood,
    NoBed,
    NoOtherRoom,
    JustDidThat,
    NothingToCover,
    StillPatient,
    NoPrisonerNear,
}

impl Closed {
    pub fn by_facts(subject: &impl Subject, when: &[Fact], unless: &[Fact]) -> Result<(), Self> {
        let place = |index: usize| index.try_into().unwrap_or(u8::MAX);
        if let Some(index) = when.iter().position(|&fact| !subject.holds(fact)) {
            return Err(Self::Unmet(place(index)));
        }
        match unless.iter().position(|&fact| subject.holds(fact)) {
            Some(index) => Err(Self::Barred(place(index))),
            None => Ok(()),
        }
    }

    pub fn in_words(self, when: &[Fact], unless: &[Fact]) -> String {
        match self {
            Self::Unmet(index) => {
                format!("only when {}", spaced(when[usize::from(index)].to_string()))
            }
            Self::Barred(index) => spaced(unless[usize::from(index)].to_string()),
            _ => spaced(self),
        }
    }
}

pub fn require(holds: bool, otherwise: Closed) -> Result<(), Closed> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// What someone did last turn.
#[derive(Clone, Copy)]
pub struct Previous {
    pub action: Option<Name>,
    /// It is a sitting that is still under way.
    pub is_unfinished: bool,
}

/// One term, as it was found.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub term: u16,
    percent: i32,
    /// The count that went through its curve.
    pub input: Option<i32>,
}

/// A choice, kept with the values that made it.
#[derive(Clone, Debug)]
pub struct Deliberation {
    pub decision: Decision<ActionId, Weighed, Closed>,
    pub readings: SmallVec<[Reading; 12]>,
}

/// Scores every action that `open` allows, and returns what `open` gave for the best.
pub fn deliberate<Target>(
    rules: &Rules,
    profile: &Profile,
    mood: Mood,
    subject: &impl Subject,
    previous: Previous,
    open: impl FnMut(ActionId) -> Result<Target, Closed>,
) -> (Deliberation, Option<Target>) {
    let behaviour = &rules.behaviour;
    let mut readings: SmallVec<[Reading; 12]> = SmallVec::new();
    let percent = |action: ActionId, weighed: Weighed| {
        let is_again = || previous.action == Some(behaviour[action].name);
        match weighed {
            Weighed::Base => 100,
            Weighed::Sticking => 100 * i32::from(is_again()),
            Weighed::Unfinished => 100 * i32::from(is_again() && previous.is_unfinished),
            Weighed::Term(term)
                if let Some(read) = readings.iter().find(|read| read.term == term) =>
            {
                read.percent
            }
            Weighed::Term(term) => {
                let (percent, input) = behaviour.terms[usize::from(term)].read(subject);
                readings.push(Reading { term, percent, input });
                percent
            }
        }
    };
    let (decision, target) = profile.chooser(mood).decide(percent, open);
    (Deliberation { decision, readings }, target)
}
