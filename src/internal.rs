//! What the binary, the benchmarks and the pty tests need. None of it is a promise.

use crate::bot::{Bot, BotKind};
pub use crate::cli::main;
use crate::game::{Game, Seat};
use crate::turn::setup::Setup;
pub use crate::ui::Guard;
use crate::{Command, Map, Rules};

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
        self.play(BotKind::Rusher, turns)
    }

    /// Has the `tactician` bot play to the end, and returns the turns that it took.
    pub fn play_through(&mut self) -> u32 {
        self.play(BotKind::Tactician, 2000)
    }

    fn play(&mut self, kind: BotKind, turns: u32) -> u32 {
        let mut bot = Bot::new(kind);
        while self.0.turn() < turns && self.0.command(&bot.choose(&Seat::at(&self.0))).is_ok() {}
        self.0.turn()
    }

    /// How many of those in play are alert, and how many there are.
    pub fn alert(&self) -> (usize, usize) {
        let active = || self.0.world.people.active_npcs();
        (active().filter(|person| person.mind.alert).count(), active().count())
    }
}
