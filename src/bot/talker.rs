//! How the tactician comes by things to say: it listens at doors, and asks its prisoners.

use crate::game::Seat;
use crate::grid::Dir;
use crate::observe::EnemyFrame;
use crate::rules::Verb;
use crate::turn::Command;

/// On one map, it spends this long listening, and asks this many prisoners.
const LISTENING: u32 = 14;
const QUESTIONS: u32 = 2;

#[derive(Default)]
pub struct Talker {
    turns_listened: u32,
    asked: u32,
}

impl Talker {
    /// Stays at a keyhole while those beyond it suspect nothing.
    pub fn listen(&mut self, seat: &Seat, opponents: &[&EnemyFrame]) -> Option<Command> {
        let is_unnoticed = opponents.iter().all(|enemy| !enemy.alert && enemy.notices_in.is_none());
        let has_time =
            seat.view.open_objectives().all(|one| one.turns_left(seat.view.turn).is_none());
        let is_worth_it = opponents.len() > 1 && seat.may(Verb::Appeal);
        if !(is_unnoticed && has_time && is_worth_it) || self.turns_listened >= LISTENING {
            return None;
        }
        let peek = Dir::ALL.into_iter().find_map(|dir| seat.allowed(Command::Peek(dir)))?;
        self.turns_listened += 1;
        Some(peek)
    }

    /// For when no shot is coming.
    pub fn ask(&mut self, seat: &Seat, opponents: &[&EnemyFrame]) -> Option<Command> {
        if self.asked >= QUESTIONS || opponents.iter().any(|enemy| enemy.aim.is_some()) {
            return None;
        }
        let here = seat.view.player.pos;
        let mut beside = seat.view.enemies.iter().filter(|enemy| enemy.pos.steps_to(here) <= 1);
        let question = beside.find_map(|enemy| seat.allowed(Command::Question(enemy.id)))?;
        self.asked += 1;
        Some(question)
    }
}

/// Whether the journal says that a ghost is tied to someone.
pub fn is_haunted(seat: &Seat, enemy: &EnemyFrame) -> bool {
    let mut ties = seat.view.cases.iter().filter_map(|case| case.tied_to.as_ref());
    ties.any(|(tied, _)| *tied == enemy.id)
}
