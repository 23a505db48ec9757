//! Running turns by themselves, in a replay or with a bot.

use super::keys::Key;
use std::time::Duration;

const DELAYS_MS: [u64; 6] = [1000, 500, 250, 100, 30, 1];

/// Whether turns go by on their own, and how fast.
#[derive(Clone, Copy)]
pub struct Pace {
    pub running: bool,
    speed: usize,
}

impl Default for Pace {
    fn default() -> Self {
        Self { running: false, speed: 2 }
    }
}

impl Pace {
    pub fn delay(self) -> Duration {
        Duration::from_millis(DELAYS_MS[self.speed])
    }

    pub fn leaves_time_to_animate(self) -> bool {
        !self.running || DELAYS_MS[self.speed] >= 250
    }

    pub fn handle(&mut self, key: Key) {
        match key {
            Key::Char(' ') => self.running = !self.running,
            Key::Char('+' | '=' | ']') => self.speed = (self.speed + 1).min(DELAYS_MS.len() - 1),
            Key::Char('-' | '[') => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }

    pub fn key_hints(self) -> [(Key, &'static str); 5] {
        let toggle = if self.running { "pause" } else { "run" };
        [(' ', toggle), ('.', "step"), (',', "back"), ('+', "faster"), ('-', "slower")]
            .map(|(key, what)| (Key::Char(key), what))
    }
}
