//! What the binary, the benchmarks and the pty tests need. None of it is a promise.

pub use crate::cli::main;
pub use crate::ui::Guard;

use crate::bot::{Bot, BotKind};
use crate::game::{Game, Seat};
use crate::turn::setup::Setup;
use crate::{Command, Map, Rules};

pub use crate::ui::bench::ScreenBench;

/// A game as the benchmarks drive it.
#[derive(Clone)]
pub struct GameBench(Game);

impl GameBench {
    /// Starts a game under the standard rules.
    pub fn new(map: &Map, seed: u64) -> Self {
        Self(Setup::new(map, &Rules::standard(), seed).start())
    }

    /// Plays a whole turn in which the player waits.
    pub fn wait(&mut self) {
        self.0.command(&Command::Wait).expect("the benchmark's game is still going");
    }

    /// Where each enemy in play stands, and whether it is alert.
    pub fn enemies(&self) -> Vec<(i32, i32, bool)> {
        let active = self.0.world.people.active();
        active.map(|enemy| (enemy.pos().x, enemy.pos().y, enemy.mind.alert)).collect()
    }

    /// The moments of the tactician's game at which it has someone to shoot at.
    pub fn fights(mut self) -> Vec<Self> {
        let (mut bot, mut fights) = (Bot::new(BotKind::Tactician), Vec::new());
        while self.0.turn() < 2000 && self.0.command(&bot.choose(&Seat::at(&self.0))).is_ok() {
            fights.extend(self.shot().map(|_| self.clone()));
        }
        fights
    }

    /// Forecasts a shot, hit and miss, and returns how many enemies that covered.
    pub fn forecast(&self) -> usize {
        self.shot()
            .and_then(|shot| self.0.forecast(&shot).ok())
            .map_or(0, |forecast| forecast.success.len())
    }

    /// The game on a screen of this size.
    pub fn on_screen(&self, width: u16, height: u16) -> ScreenBench {
        ScreenBench::new(self.0.clone(), width, height)
    }

    fn shot(&self) -> Option<Command> {
        self.0
            .world
            .people
            .iter()
            .map(|enemy| Command::Fire(enemy.id))
            .find(|shot| self.0.check(shot).is_ok())
    }
}
