//! The game as other programs see it: a narrow door onto the one in `game`.

use crate::game::{self};
use crate::turn::setup::Setup;
use crate::{Command, Forecast, Frame, Map, Outcome, Problem, Refusal, Rules, View};

/// A game in progress, with no screen.
///
/// The same version, map, rules, seed and commands always give the same frames.
#[derive(Clone, Debug)]
pub struct Game(game::Game);

impl Game {
    /// Starts at turn 0. Fails if the map names a ghost type, kind or trait that the rules lack.
    pub fn new(map: &Map, rules: &Rules, seed: u64) -> Result<Self, Problem> {
        let setup = Setup::new(map, rules, seed);
        setup.validate().map(|()| Self(setup.start()))
    }

    /// Plays one turn. A refused command costs no turn and changes nothing.
    pub fn command(&mut self, command: &Command) -> Result<(), Refusal> {
        self.0.command(command)
    }

    /// What the player knows now.
    pub fn view(&self) -> View {
        self.0.view()
    }

    /// What a command would do to those in view. Asking changes nothing.
    pub fn forecast(&self, command: &Command) -> Result<Forecast, Refusal> {
        self.0.forecast(command)
    }

    /// The command that would be carried out, or why none would. A step into someone is a takedown or a cuffing.
    pub fn check(&self, command: &Command) -> Result<Command, Refusal> {
        self.0.check(command)
    }

    /// The whole truth about the current turn.
    pub fn frame(&self) -> Frame {
        self.0.frame()
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
}
