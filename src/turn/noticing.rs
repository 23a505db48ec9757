//! The events of a turn, each with how much of it reached the player.

use super::Event;
use crate::grid::Pos;
use crate::world::World;

impl Event {
    /// The player knows at once of losing a partner, wherever it happens.
    fn is_a_partners_fate(&self, world: &World) -> bool {
        let (Self::Escaped { who }
        | Self::HandsUp { who }
        | Self::Cuffed { who, .. }
        | Self::Killed { who, .. }) = *self
        else {
            return false;
        };
        world.people[who].squad == world.player().squad
    }

    /// Whether everyone and everything that it names is in the player's sight.
    fn is_all_in_sight(&self, world: &World) -> bool {
        self.people().all(|id| world.player_sees(world.people[id].pos()))
            && !matches!(*self, Self::GhostThrew { from, .. } if !world.player_sees(from))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    Seen,
    /// Its place was in sight, but not everyone that it involved.
    Glimpsed,
    Heard,
    Missed,
}

/// An event with its place, and how much of it reached the player at that moment.
#[derive(Clone, Debug)]
pub struct Noticed {
    pub event: Event,
    pub at: Pos,
    pub notice: Notice,
    /// It came straight from what the player did.
    pub own: bool,
}

/// The events of one turn, in order.
#[derive(Clone, Debug, Default)]
pub struct Events(Vec<Noticed>);

impl Events {
    /// Records something that happened at `at`, which the player notices only by seeing it.
    pub fn emit(&mut self, world: &World, at: Pos, event: Event) {
        self.emit_aloud(world, at, 0, event);
    }

    /// Records something that the player can also hear from `earshot` cells away.
    pub fn emit_aloud(&mut self, world: &World, at: Pos, earshot: i32, event: Event) {
        let notice = if event.is_a_partners_fate(world) {
            Notice::Seen
        } else if world.player_sees(at) {
            if event.is_all_in_sight(world) { Notice::Seen } else { Notice::Glimpsed }
        } else if world.player().pos().steps_to(at) <= earshot {
            Notice::Heard
        } else {
            Notice::Missed
        };
        self.0.push(Noticed { event, at, notice, own: false });
    }

    /// Records something that the player knows of wherever it happened.
    pub fn announce(&mut self, world: &World, event: Event) {
        self.emit(world, world.player().pos(), event);
    }

    /// Records something that only the overlay and recordings are told.
    pub fn emit_unnoticed(&mut self, at: Pos, event: Event) {
        self.0.push(Noticed { event, at, notice: Notice::Missed, own: false });
    }

    /// Marks all so far as the result of the player's action.
    pub fn credit_to_player(&mut self) {
        self.0.iter_mut().for_each(|noticed| noticed.own = true);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Noticed> {
        self.0.iter()
    }

    /// Those that the player saw or heard.
    pub fn noticed(&self) -> impl Iterator<Item = &Noticed> {
        self.iter().filter(|noticed| noticed.notice != Notice::Missed)
    }
}
