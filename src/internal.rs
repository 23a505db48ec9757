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
        Self::under(&Rules::standard(), map, seed)
    }

    /// Starts a game under other rules.
    pub fn under(rules: &Rules, map: &Map, seed: u64) -> Self {
        Self(Setup::new(map, rules, seed).start())
    }

    /// Plays a turn in which the player waits.
    pub fn wait(&mut self) {
        self.0.command(&Command::Wait).expect("the benchmark's game is still going");
    }

    /// Has the `rusher` bot play, moving and shooting, and returns the turns that it played.
    pub fn rush(&mut self, turns: u32) -> u32 {
        self.play(BotKind::Rusher, turns, |_| {})
    }

    /// Has the `tactician` bot play to the end, and returns the turns that it took.
    pub fn play_through(&mut self) -> u32 {
        self.play(BotKind::Tactician, 2000, |_| {})
    }

    fn play(&mut self, kind: BotKind, turns: u32, mut watch: impl FnMut(&Self)) -> u32 {
        let mut bot = Bot::new(kind);
        while self.0.turn() < turns && self.0.command(&bot.choose(&Seat::at(&self.0))).is_ok() {
            watch(self);
        }
        self.0.turn()
    }

    /// How many of those in play are alert, and how many there are.
    pub fn alert(&self) -> (usize, usize) {
        let active = || self.0.world.people.active();
        (active().filter(|person| person.mind.alert).count(), active().count())
    }

    /// The moments of the tactician's game at which it has someone to shoot at.
    pub fn fights(mut self) -> Vec<Self> {
        let mut fights = Vec::new();
        self.play(BotKind::Tactician, 2000, |game| {
            fights.extend(game.shot().map(|_| game.clone()))
        });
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
