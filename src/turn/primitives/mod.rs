//! The check and the effect of each primitive that actions are made of.

pub mod deserters;
mod duties;
mod force;
mod handling;
mod shooting;
mod talking;
mod travelling;
mod walking;

use super::attack::Attack;
use super::dice::Dice;
use super::facts::PersonAt;
use super::targets::Goal;
use super::{Event, Events, walk};
use crate::grid::Pos;
use crate::mind::PersonId;
use crate::mind::deliberation::Closed;
use crate::rules::{Action, Primitive, Rules};
use crate::world::{Person, Timer, World};
pub use shooting::can_shoot;

pub struct Code {
    /// Whether it could be done. It changes nothing.
    pub check: fn(&PersonAt, Goal) -> Result<(), Closed>,
    pub effect: fn(&mut Doing) -> Flow,
}

impl Code {
    const fn unchecked(effect: fn(&mut Doing) -> Flow) -> Self {
        Self { check: |_, _| Ok(()), effect }
    }
}

pub fn code_of(primitive: Primitive) -> Code {
    match primitive {
        Primitive::GoTo => walking::GO_TO,
        Primitive::GoBeside => walking::GO_BESIDE,
        Primitive::StrollBeside => walking::STROLL_BESIDE,
        Primitive::HeadFor => walking::HEAD_FOR,
        Primitive::LieDown => walking::LIE_DOWN,
        Primitive::Follow => walking::FOLLOW,
        Primitive::Edge => walking::EDGE,
        Primitive::Flank => travelling::FLANK,
        Primitive::Flee => travelling::FLEE,
        Primitive::Join => travelling::JOIN,
        Primitive::Wander => travelling::WANDER,
        Primitive::GoApart => travelling::GO_APART,
        Primitive::Say => talking::SAY,
        Primitive::Shout => talking::SHOUT,
        Primitive::Remark => talking::REMARK,
        Primitive::Share => talking::SHARE,
        Primitive::CallAlarm => talking::CALL_ALARM,
        Primitive::Answer => talking::ANSWER,
        Primitive::SendForHelp => talking::SEND_FOR_HELP,
        Primitive::Rearm => shooting::REARM,
        Primitive::Reload => shooting::RELOAD,
        Primitive::Aim => shooting::AIM,
        Primitive::Charge => shooting::CHARGE,
        Primitive::Fire => shooting::FIRE,
        Primitive::FireHigh => shooting::FIRE_HIGH,
        Primitive::Cover => shooting::COVER,
        Primitive::Strike => force::STRIKE,
        Primitive::Grab => force::GRAB,
        Primitive::Demand => force::DEMAND,
        Primitive::Cuff => force::CUFF,
        Primitive::Free => force::FREE,
        Primitive::CutFree => force::CUT_FREE,
        Primitive::Throw => force::THROW,
        Primitive::Warn => deserters::WARN,
        Primitive::Punish => deserters::PUNISH,
        Primitive::Work => duties::WORK,
        Primitive::HoldHostage => duties::HOLD_HOSTAGE,
        Primitive::Execute => duties::EXECUTE,
        Primitive::Drag => duties::DRAG,
        Primitive::Take => handling::TAKE,
        Primitive::Shut => handling::SHUT,
        Primitive::Switch => handling::SWITCH,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// It is done, and the action goes on.
    Next,
    /// That is all for this turn.
    Stop,
}

impl Flow {
    fn next_if(is_done: bool) -> Self {
        if is_done { Self::Next } else { Self::Stop }
    }
}

/// Where its gun pointed before it left off what it was doing.
#[derive(Clone, Copy)]
pub struct Before {
    pub covering: Option<Pos>,
    pub warned: Option<PersonId>,
    pub turns_aimed: u8,
}

/// One person in the middle of one action.
pub struct Doing<'a> {
    pub rules: &'a Rules,
    pub world: &'a mut World,
    pub dice: &'a mut Dice,
    pub events: &'a mut Events,
    pub who: PersonId,
    pub action: &'a Action,
    pub goal: Goal,
    pub before: Before,
    /// Whom it would speak to, or of.
    pub about: Option<PersonId>,
    /// What it has done to a foe, which has yet to land.
    pub attack: Option<Attack>,
}

impl Doing<'_> {
    pub fn person(&self) -> &Person {
        &self.world.people[self.who]
    }

    fn me(&mut self) -> &mut Person {
        &mut self.world.people[self.who]
    }

    fn at(&self) -> Pos {
        self.person().pos()
    }

    fn place(&self) -> Pos {
        self.goal.place(self.world, self.person())
    }

    fn other(&self) -> Option<PersonId> {
        self.goal.actor()?.person()
    }

    pub fn is_in_reach(&self) -> bool {
        self.world.terrain.tiles().within_reach(self.at(), self.place())
    }

    fn emit(&mut self, event: Event) {
        self.events.emit(self.world, self.at(), event);
    }

    /// Spends a turn on a job, and says whether that finishes it.
    fn has_worked_for(&mut self, turns: u8) -> bool {
        let timers = &mut self.me().mind.timers;
        let left = timers.left(Timer::Working);
        if left == 0 && turns > 1 {
            timers.set(Timer::Working, turns);
            return false;
        }
        left <= 1
    }

    fn step_toward(&mut self, goal: Pos) {
        walk::toward(self.rules, self.world, self.events, self.who, goal);
    }

    fn step_to(&mut self, next: Pos) {
        walk::step_to(self.rules, self.world, self.events, self.who, next);
    }

    /// Gives it the action's cue, if anything is said on that.
    pub fn say(&mut self) {
        if let Some(cue) = self.rules.cue(self.action.cue()) {
            let about = self.about;
            self.me().mind.prompt(cue, about);
        }
    }
}
