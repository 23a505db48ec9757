//! A game with a past: snapshots at intervals, and the inputs to replay from any of them.

use super::Game;
use crate::turn::edit::{Edit, Impossible};
use crate::turn::{Command, Refusal};

/// When there are this many, every other one is dropped and the interval doubles.
const MAX_SNAPSHOTS: usize = 32;
const FIRST_INTERVAL: u32 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Input {
    Command(Command),
    Edit(Edit),
}

#[derive(Debug)]
pub struct Timeline {
    game: Game,
    /// All inputs, including those ahead of `applied` after a rewind.
    inputs: Vec<Input>,
    applied: usize,
    /// Each with how many inputs had been applied. The first is never dropped.
    snapshots: Vec<(usize, Game)>,
    interval: u32,
    /// While looking at the past: the game as it really stands, with its count of inputs.
    present: Option<(usize, Game)>,
}

impl Timeline {
    pub fn new(game: Game) -> Self {
        let snapshots = vec![(0, game.clone())];
        Self {
            game,
            inputs: Vec::new(),
            applied: 0,
            snapshots,
            interval: FIRST_INTERVAL,
            present: None,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game as it really stands, which a rewind leaves alone until the past is changed.
    pub fn present(&self) -> &Game {
        self.present.as_ref().map_or(&self.game, |(_, game)| game)
    }

    pub fn is_in_past(&self) -> bool {
        self.present.is_some()
    }

    /// Makes the turn being looked at the present. Later commands can still be redone.
    pub fn abandon_present(&mut self) {
        self.present = None;
    }

    pub fn return_to_present(&mut self) {
        if let Some((applied, game)) = self.present.take() {
            self.applied = applied;
            self.game = game;
        }
    }

    pub fn first_turn(&self) -> u32 {
        self.snapshots[0].1.turn()
    }

    /// The turn that stepping forward through undone commands would reach.
    pub fn last_turn(&self) -> u32 {
        let ahead =
            self.inputs[self.applied..].iter().filter(|input| matches!(input, Input::Command(_)));
        self.game.turn() + ahead.count() as u32
    }

    /// Whether a what-if has gone into the game as it now is.
    pub fn is_edited(&self) -> bool {
        self.inputs[..self.applied].iter().any(|input| matches!(input, Input::Edit(_)))
    }

    /// Plays a new command, which replaces whatever a rewind had undone.
    pub fn command(&mut self, command: &Command) -> Result<(), Refusal> {
        self.game.command(command)?;
        self.present = None;
        self.inputs.truncate(self.applied);
        self.inputs.push(Input::Command(command.clone()));
        self.advance();
        Ok(())
    }

    /// Makes an edit. Undone commands stay ahead of it, to be tried again in the changed world.
    pub fn edit(&mut self, edit: Edit) -> Result<String, Impossible> {
        let done = self.game.edit(edit)?;
        self.present = None;
        self.inputs.insert(self.applied, Input::Edit(edit));
        self.applied += 1;
        Ok(done)
    }

    /// Plays the next undone command again, if there is one and it is still allowed.
    pub fn redo(&mut self) -> bool {
        while let Some(input) = self.inputs.get(self.applied) {
            match input {
                Input::Edit(edit) => {
                    // An edit that no longer applies is no reason to stop.
                    let _ = self.game.edit(*edit);
                    self.applied += 1;
                }
                Input::Command(command) if self.game.command(command).is_ok() => {
                    self.advance();
                    if self.game.turn() >= self.present().turn() {
                        self.return_to_present();
                    }
                    return true;
                }
                Input::Command(_) => self.inputs.truncate(self.applied),
            }
        }
        false
    }

    /// Goes back to a turn, or to the first there is.
    pub fn rewind(&mut self, turn: u32) {
        if turn.max(self.first_turn()) >= self.game.turn() {
            return;
        }
        self.present.get_or_insert_with(|| (self.applied, self.game.clone()));
        let keep = self.snapshots.iter().filter(|(_, game)| game.turn() <= turn).count().max(1);
        self.snapshots.truncate(keep);
        (self.applied, self.game) = self.snapshots[keep - 1].clone();
        while self.game.turn() < turn && self.redo() {}
    }

    fn advance(&mut self) {
        self.applied += 1;
        if !(self.game.turn() - self.first_turn()).is_multiple_of(self.interval) {
            return;
        }
        self.snapshots.push((self.applied, self.game.clone()));
        if self.snapshots.len() > MAX_SNAPSHOTS {
            let first = self.first_turn();
            let interval = self.interval * 2;
            self.snapshots.retain(|(_, game)| (game.turn() - first).is_multiple_of(interval));
            self.interval = interval;
        }
    }

    #[cfg(test)]
    pub fn snapshot_count(&self) -> usize {
        self.snapshots.len()
    }
}
