//! Choosing an action: the stance opens some, each gets a sum of named terms, the highest is done.

use crate::rules::{Action, Stance, Term, Weights};
use strum::{AsRefStr, EnumCount};

const LONGEST_REPERTOIRE: usize = repertoire(Some(Stance::Fight), false).len();

/// The actions a stance allows, or with no stance, those of a quiet day. The last is never closed.
pub const fn repertoire(stance: Option<Stance>, is_civilian: bool) -> &'static [Action] {
    use Action::*;
    match stance {
        Some(Stance::Fight) if is_civilian => &[GrabGun, StandInTheWay, Help, Hold],
        Some(Stance::Posture) if is_civilian => &[StandInTheWay, Help, TakeCover, Hold],
        Some(Stance::Flee) if is_civilian => &[Bolt, Cower],
        Some(Stance::Surrender) if is_civilian => &[Plead, Freeze],
        None => {
            &[Rearm, Answer, Help, Mend, Follow, Eat, Sleep, Chat, Quarrel, Sulk, Patrol, Guard]
        }
        Some(Stance::Fight) => &[
            Rearm,
            RaiseAlarm,
            FallBack,
            Fire,
            ShootDeserter,
            Strike,
            Demand,
            Aim,
            WarnDeserter,
            Reload,
            SendForHelp,
            Answer,
            Help,
            Mend,
            FreePrisoner,
            TakePrisoner,
            Follow,
            EdgeForward,
            CoverApproach,
            Flank,
            Advance,
            Search,
            TakeCover,
            Hold,
        ],
        Some(Stance::Posture) => &[
            Rearm,
            RaiseAlarm,
            FallBack,
            Demand,
            Reload,
            SendForHelp,
            Answer,
            Help,
            Mend,
            FreePrisoner,
            TakePrisoner,
            Follow,
            EdgeForward,
            FireHigh,
            Advance,
            TakeCover,
            Threaten,
            Brandish,
            EdgeToFriends,
            Hold,
        ],
        Some(Stance::Flee) => &[RaiseAlarm, ShutDoor, Regroup, Run, Hide, Cower],
        Some(Stance::Surrender) => &[Plead, RaiseHands],
    }
}

/// Why an action that the stance allows cannot be done now. The names are shown as words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr)]
#[strum(serialize_all = "snake_case")]
pub enum Closed {
    NotItsWay,
    HeldAtGunpoint,
    NotUpset,
    NoLightToMend,
    AlreadyArmed,
    Unarmed,
    NothingLoaded,
    NothingToLoad,
    StillHasAShot,
    NoFoeInSight,
    FoeHasGivenUp,
    NoFoeHasGivenUp,
    NoNerveToBreak,
    OutOfEarshot,
    HasRefusedAlready,
    NobodyToFollow,
    NothingToGrab,
    NothingInSight,
    HasNotAimed,
    AlreadyAiming,
    OutOfReach,
    Pinned,
    Blinded,
    NotAZealot,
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
    StillHasALead,
    AlreadyThere,
    AlreadyWithFriends,
    NobodyNear,
    NoDoorBehind,
    NoBuildingToJoin,
    StillInDanger,
    HasNotSeenTheThreat,
    HasSeenTheThreat,
    NoWayOut,
    NoFood,
    NoBed,
    MustStayAtPost,
    NoOtherRoom,
    JustDidThat,
    AlreadySeesTheFoe,
    NothingToCover,
    StillPatient,
    NoPrisonerNear,
}

pub fn require(holds: bool, otherwise: Closed) -> Result<(), Closed> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// How strongly each term holds for one enemy at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Situation {
    percents: [u8; Term::COUNT],
    previous: Option<Action>,
    /// Whether the previous action is a meal, sleep or chat still under way.
    unfinished: bool,
}

impl Situation {
    pub fn after(previous: Option<Action>, unfinished: bool) -> Self {
        Self { percents: [0; Term::COUNT], previous, unfinished }
    }

    pub fn set(&mut self, term: Term, percent: i32) {
        self.percents[term as usize] = percent.clamp(0, 255) as u8;
    }

    pub fn set_if(&mut self, term: Term, holds: bool) {
        self.set(term, 100 * i32::from(holds));
    }

    /// The named parts of an action's score.
    pub fn terms(&self, action: Action, weights: &Weights) -> impl Iterator<Item = (Term, i32)> {
        let again = self.previous == Some(action);
        weights.of(action).iter().map(move |&(term, weight)| {
            let percent = match term {
                Term::Base => 100,
                Term::Sticking => 100 * i32::from(again),
                Term::Unfinished => 100 * i32::from(again && self.unfinished),
                _ => self.percents[term as usize].into(),
            };
            (term, i32::from(weight) * percent / 100)
        })
    }
}

/// A choice, kept with the values that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub situation: Situation,
    verdicts: [Result<i16, Closed>; LONGEST_REPERTOIRE],
    repertoire: &'static [Action],
    pub chosen: Action,
}

impl Decision {
    /// Each action of the repertoire with its score, or why it was closed.
    pub fn verdicts(&self) -> impl Iterator<Item = (Action, Result<i16, Closed>)> {
        self.repertoire.iter().copied().zip(self.verdicts)
    }
}

/// Scores every action that `open` allows, and returns the best with the objective `open` gave for it.
pub fn decide<Objective: Default>(
    repertoire: &'static [Action],
    situation: Situation,
    weights: &Weights,
    mut open: impl FnMut(Action) -> Result<Objective, Closed>,
) -> (Decision, Objective) {
    let mut decision = Decision {
        situation,
        verdicts: [Ok(0); LONGEST_REPERTOIRE],
        repertoire,
        chosen: Action::Hold,
    };
    let (mut best, mut best_objective) = (None, Objective::default());
    for (index, &action) in repertoire.iter().enumerate() {
        let is_its_way = !weights.of(action).is_empty() || index + 1 == repertoire.len();
        let verdict =
            require(is_its_way, Closed::NotItsWay).and_then(|()| open(action)).map(|objective| {
                let sum: i32 = situation.terms(action, weights).map(|(_, value)| value).sum();
                let score = sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
                if best < Some(score) {
                    best = Some(score);
                    best_objective = objective;
                    decision.chosen = action;
                }
                score
            });
        decision.verdicts[index] = verdict;
    }
    (decision, best_objective)
}
