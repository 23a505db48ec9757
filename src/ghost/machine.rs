//! The hierarchical state machine that drives every ghost: facts in, an intent out.

use crate::grid::Pos;
use crate::rules::{GhostType, Haunting};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, EnumIter};

const STATES_REMEMBERED: usize = 8;

/// The leaves of the tree.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    AsRefStr,
    EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum State {
    #[default]
    Idle,
    Roam,
    Return,
    Disturb,
    Manifest,
    Sls,
    Ability,
}

impl State {
    pub fn parent(self) -> Option<&'static str> {
        match self {
            Self::Idle => None,
            Self::Roam | Self::Return => Some("travel"),
            Self::Disturb | Self::Manifest | Self::Sls | Self::Ability => Some("interact"),
        }
    }

    /// The most turns the state can last.
    pub fn limit(self, rules: &Haunting) -> u8 {
        let turns = match self {
            Self::Idle => rules.idle_turns,
            Self::Roam | Self::Return => rules.travel_turns,
            Self::Disturb => rules.disturb_turns,
            Self::Manifest => rules.manifest_turns,
            Self::Sls => rules.sls_turns,
            Self::Ability => rules.ability_turns,
        };
        turns.max(1)
    }
}

/// Why a state ended. The names are shown as words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, AsRefStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ExitReason {
    Done,
    OutOfTime,
    Interrupted,
    NoOtherRoom,
    AlreadyThere,
    NothingToThrow,
    NobodyNear,
    NoCamera,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    pub from: State,
    pub to: State,
    pub ending: ExitReason,
}

/// The dice thrown at the end of `idle`, each from 0 up to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    /// Travel, interact or idle again.
    pub parent: f64,
    /// Thrown only for an interaction with a camera in reach.
    pub camera: Option<f64>,
    /// Which leaf of the parent.
    pub leaf: Option<f64>,
    pub result: State,
}

impl Roll {
    fn throw(kind: &GhostType, camera_in_reach: bool, rng: &mut impl Rng) -> Self {
        let mut roll = Self { parent: rng.random(), camera: None, leaf: None, result: State::Idle };
        if roll.parent < kind.travel_chance {
            let leaf = *roll.leaf.insert(rng.random());
            roll.result = if leaf < kind.return_chance { State::Return } else { State::Roam };
        } else if roll.parent < kind.travel_chance + kind.interact_chance {
            roll.camera = camera_in_reach.then(|| rng.random());
            roll.result = if roll.camera.is_some_and(|die| die < kind.sls_chance) {
                State::Sls
            } else {
                match *roll.leaf.insert(rng.random()) {
                    die if die < kind.disturb_chance => State::Disturb,
                    die if die < kind.disturb_chance + kind.manifest_chance => State::Manifest,
                    _ => State::Ability,
                }
            };
        }
        roll
    }
}

/// What the machine needs to know of the ghost's surroundings.
pub trait Haunt {
    fn position(&self) -> Pos;
    /// The active camera, if it is in reach.
    fn camera(&self) -> Option<Pos>;
    /// Where a state would take the ghost or act, or why it cannot be carried out.
    fn goal(&self, state: State, rng: &mut impl Rng) -> Result<Pos, ExitReason>;
}

/// What the ghost wants done in the world this turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Linger,
    Drift,
    Walk(Pos),
    /// Two steps, as toward a camera.
    Hurry(Pos),
    Disturb(Pos),
    Appear(Pos),
    PlayToCamera,
    /// Its ability, on the first turn of it or a later one.
    Use {
        first: bool,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Machine {
    pub state: State,
    /// Turns stepped in this state, and turns it is allowed.
    pub age: u8,
    pub limit: u8,
    pub goal: Pos,
    pub turns_at_camera: u8,
    pub last_roll: Option<Roll>,
    /// Finished states, oldest first.
    pub recent: Vec<(State, ExitReason)>,
}

impl Machine {
    /// Runs one turn, adding each change of state to `log`. An ability that `hunts` lasts.
    pub fn step(
        &mut self,
        kind: &GhostType,
        hunts: bool,
        rules: &Haunting,
        haunt: &impl Haunt,
        rng: &mut impl Rng,
        log: &mut Vec<Transition>,
    ) -> Intent {
        if let Some(ending) = self.ending(hunts, rules, haunt) {
            let next = match self.state {
                State::Idle => {
                    self.last_roll.insert(Roll::throw(kind, haunt.camera().is_some(), rng)).result
                }
                _ => State::Idle,
            };
            self.switch(next, ending, rules, haunt, rng, log);
        }
        self.age = self.age.saturating_add(1);
        let first = self.age == 1;
        match self.state {
            State::Idle => Intent::Drift,
            State::Roam | State::Return => Intent::Walk(self.goal),
            State::Disturb => Intent::Disturb(self.goal),
            State::Manifest if first => Intent::Appear(self.goal),
            State::Manifest => Intent::Linger,
            State::Sls => {
                match haunt.camera().filter(|camera| camera.steps_to(haunt.position()) > 1) {
                    Some(camera) => Intent::Hurry(camera),
                    None => {
                        self.turns_at_camera = self.turns_at_camera.saturating_add(1);
                        Intent::PlayToCamera
                    }
                }
            }
            State::Ability => Intent::Use { first },
        }
    }

    /// Exits the current state and enters another. One that cannot be carried out is still
    /// entered, and ends at once with its reason.
    pub fn switch(
        &mut self,
        to: State,
        ending: ExitReason,
        rules: &Haunting,
        haunt: &impl Haunt,
        rng: &mut impl Rng,
        log: &mut Vec<Transition>,
    ) {
        log.push(Transition { from: self.state, to, ending });
        self.exit(ending);
        if let Err(obstacle) = self.enter(to, rules, haunt, rng) {
            self.switch(State::Idle, obstacle, rules, haunt, rng, log);
        }
    }

    fn enter(
        &mut self,
        state: State,
        rules: &Haunting,
        haunt: &impl Haunt,
        rng: &mut impl Rng,
    ) -> Result<(), ExitReason> {
        self.state = state;
        self.age = 0;
        self.limit = state.limit(rules);
        match state {
            // A camera makes it restless, so that a lure does not keep the player waiting.
            State::Idle if haunt.camera().is_some() => self.limit = 1,
            State::Idle => self.limit = rng.random_range(self.limit.div_ceil(3)..=self.limit),
            _ => self.goal = haunt.goal(state, rng)?,
        }
        Ok(())
    }

    fn exit(&mut self, ending: ExitReason) {
        self.turns_at_camera = 0;
        self.recent.push((self.state, ending));
        if self.recent.len() > STATES_REMEMBERED {
            self.recent.remove(0);
        }
    }

    fn ending(&self, hunts: bool, rules: &Haunting, haunt: &impl Haunt) -> Option<ExitReason> {
        let out_of_time = self.age >= self.limit;
        let done = match self.state {
            State::Idle | State::Manifest => out_of_time,
            State::Roam | State::Return => haunt.position() == self.goal,
            State::Sls if haunt.camera().is_none() => return Some(ExitReason::NoCamera),
            State::Sls => self.turns_at_camera >= rules.play_turns.max(1),
            State::Ability if hunts => false,
            State::Disturb | State::Ability => self.age > 0,
        };
        if done { Some(ExitReason::Done) } else { out_of_time.then_some(ExitReason::OutOfTime) }
    }
}
