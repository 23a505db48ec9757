//! What a person counts in turns. A save stores these by name, so a new one is saved with no more ado.

use crate::rules::{Mark, Moment};
use crate::text::Name;
use smallvec::SmallVec;
use std::num::NonZeroU32;
use strum::{AsRefStr, EnumCount, EnumIter, EnumString, IntoEnumIterator};

/// A state that wears off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumCount, EnumIter, EnumString, AsRefStr)]
#[strum(serialize_all = "snake_case")]
pub enum Timer {
    Pinned,
    Blind,
    Challenged,
    Frightened,
    /// Aims badly, after a ghost.
    Shaken,
    /// The demand that it heard was made at gunpoint.
    HeldUp,
    /// Has raised a fist, and may strike.
    WindingUp,
    /// Is being warned that it will be shot as a deserter.
    Condemned,
    /// Is taking the long way round to a foe.
    Flanking,
    Sulking,
    /// Is at something that takes several turns, such as a lamp or a pair of cuffs.
    #[strum(to_string = "working", serialize = "mending")]
    Working,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Timers([u8; Timer::COUNT]);

impl Timers {
    pub fn left(&self, timer: Timer) -> u8 {
        self.0[timer as usize]
    }

    pub fn set(&mut self, timer: Timer, turns: u8) {
        self.0[timer as usize] = turns;
    }

    /// Makes it last at least this long.
    pub fn extend(&mut self, timer: Timer, turns: u8) {
        self.set(timer, self.left(timer).max(turns));
    }

    pub fn tick(&mut self) {
        self.0.iter_mut().for_each(|turns| *turns = turns.saturating_sub(1));
    }

    pub fn running(&self) -> impl Iterator<Item = (Timer, u8)> {
        Timer::iter().zip(self.0).filter(|&(_, turns)| turns > 0)
    }
}

/// How many turns or times running something has been so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumCount, EnumIter, EnumString, AsRefStr)]
#[strum(serialize_all = "snake_case")]
pub enum Tally {
    /// Steps straight back to the cell that it came from.
    Reversals,
    /// Turns of posturing at a foe since its total last fell.
    Posturing,
    /// Turns of facing a foe with no total, place or health changing.
    Stalled,
    /// Turns for which it has held its aim on a foe.
    Aiming,
    /// Times that it has put its hands up.
    Surrenders,
    /// Demands that it has heard with its gun on a hostage.
    DemandsHeard,
    /// What the player's appeal takes off its sum, and what the player's offer does.
    Pull,
    Worth,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Tallies([u8; Tally::COUNT]);

impl Tallies {
    pub fn get(&self, tally: Tally) -> u8 {
        self.0[tally as usize]
    }

    pub fn set(&mut self, tally: Tally, count: u8) {
        self.0[tally as usize] = count;
    }

    /// One more if it holds, and back to none if not.
    pub fn count_while(&mut self, tally: Tally, holds: bool) {
        self.set(tally, if holds { self.get(tally).saturating_add(1) } else { 0 });
    }

    pub fn running(&self) -> impl Iterator<Item = (Tally, u8)> {
        Tally::iter().zip(self.0).filter(|&(_, count)| count > 0)
    }
}

/// The turn on which each `Moment` last came. Each is kept plus one, which halves the size.
#[derive(Clone, Debug, Hash)]
pub struct Moments {
    known: [Option<NonZeroU32>; Moment::COUNT],
    /// Those that actions and deeds mark.
    own: SmallVec<[(Name, u32); 2]>,
}

impl Default for Moments {
    fn default() -> Self {
        Self { known: [None; Moment::COUNT], own: SmallVec::new() }
    }
}

impl Moments {
    pub fn mark(&mut self, mark: impl Into<Mark>, turn: u32) {
        match mark.into() {
            Mark::Known(moment) => {
                self.known[moment as usize] = NonZeroU32::new(turn.saturating_add(1))
            }
            Mark::Own(name) => {
                self.own.retain(|(earlier, _)| *earlier != name);
                self.own.push((name, turn));
            }
        }
    }

    pub fn forget(&mut self, moment: Moment) {
        self.known[moment as usize] = None;
    }

    pub fn has_come(&self, moment: Moment) -> bool {
        self.known[moment as usize].is_some()
    }

    #[inline]
    fn turn_of(&self, mark: Mark) -> Option<u32> {
        match mark {
            Mark::Known(moment) => self.known[moment as usize].map(|turn| turn.get() - 1),
            Mark::Own(name) => self.own.iter().find(|own| own.0 == name).map(|own| own.1),
        }
    }

    pub fn turns_since(&self, mark: impl Into<Mark>, now: u32) -> Option<u32> {
        self.turn_of(mark.into()).map(|turn| now.saturating_sub(turn))
    }

    /// Whether it has not come in the last `turns`, which is how cooldowns are kept.
    pub fn is_older_than(&self, moment: Moment, turns: u32, now: u32) -> bool {
        self.turns_since(moment, now).is_none_or(|since| since > turns)
    }

    pub fn all(&self) -> impl Iterator<Item = (Mark, u32)> {
        let marks =
            Moment::iter().map(Mark::Known).chain(self.own.iter().map(|own| Mark::Own(own.0)));
        marks.filter_map(|mark| Some((mark, self.turn_of(mark)?)))
    }
}
