//! A game as its player has it. The game itself is private here, so no bot can look behind the view.

use super::{Forecast, Game};
use crate::observe::View;
use crate::rules::Rules;
use crate::turn::Command;

pub struct Seat<'a> {
    game: &'a Game,
    pub view: View,
}

impl<'a> Seat<'a> {
    pub fn at(game: &'a Game) -> Self {
        Self { game, view: game.view() }
    }

    pub fn forecast(&self, command: &Command) -> Option<Forecast> {
        self.game.forecast(command).ok()
    }

    /// The command, if it would not be refused. A refusal costs a player nothing either.
    pub fn allowed(&self, command: Command) -> Option<Command> {
        self.game.check(&command).is_ok().then_some(command)
    }

    /// What the help page tells a person.
    pub fn rules(&self) -> &Rules {
        &self.game.rules
    }
}
