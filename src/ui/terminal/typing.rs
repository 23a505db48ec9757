//! Keeps keys that were typed ahead, or are being held down, from playing on into new danger.

use crate::ui::input::Input;
use std::time::{Duration, Instant};

/// Nobody taps a key this fast.
const FAST_REPEAT: Duration = Duration::from_millis(70);
/// Some keyboards repeat this slowly. They are told from tapping by the pause before they start.
const SLOW_REPEAT: Duration = Duration::from_millis(120);
const PAUSE_BEFORE_REPEAT: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Typing {
    last: Option<(Input, Instant)>,
    is_held: bool,
    /// The last press came a pause after one of the same key, as a first repeat does.
    may_be_held: bool,
    /// What came before this was typed without seeing the danger.
    alarm: Option<Instant>,
    /// Separate presses of the same key that must come before it may repeat again.
    presses_owed: u8,
}

impl Typing {
    pub fn interrupt(&mut self, now: Instant) {
        self.alarm = Some(now);
        // The first repeat of a key that has only just gone down looks like a separate press.
        self.presses_owed = if self.is_held { 1 } else { 2 };
    }

    pub fn admits(&mut self, input: &Input, at: Instant) -> bool {
        let last = self.last.replace((input.clone(), at));
        let gap = last.filter(|(before, _)| before == input).map(|(_, then)| at - then);
        let limit = if self.is_held || self.may_be_held { SLOW_REPEAT } else { FAST_REPEAT };
        self.is_held = gap.is_some_and(|gap| gap < limit);
        self.may_be_held = gap.is_some_and(|gap| gap >= PAUSE_BEFORE_REPEAT);
        self.presses_owed = match gap {
            None => 0,
            Some(_) => self.presses_owed.saturating_sub((!self.is_held).into()),
        };
        self.alarm.is_none_or(|alarm| at > alarm) && !(self.is_held && self.presses_owed > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::keys::Key;

    /// Which presses get through, given their times in milliseconds, if the third meets danger.
    fn admitted(keys: &str, times: &[u64]) -> String {
        let start = Instant::now();
        let mut typing = Typing::default();
        let at = |ms: u64| start + Duration::from_millis(ms);
        let press = |(nth, (key, &ms)): (usize, (char, &u64))| {
            let passes = typing.admits(&Input::Key(Key::Char(key)), at(ms));
            if nth == 2 {
                typing.interrupt(at(ms + 5));
            }
            if passes { key } else { '_' }
        };
        keys.chars().zip(times).enumerate().map(press).collect()
    }

    #[test]
    fn a_held_key_stops_at_danger_until_it_is_let_go() {
        assert_eq!(admitted("lllllll", &[0, 400, 430, 460, 490, 900, 930]), "lll__ll");
        assert_eq!(admitted("llllll", &[0, 500, 590, 680, 770, 860]), "lll___");
        assert_eq!(admitted("lllldd", &[0, 400, 430, 460, 480, 500]), "lll_dd");
    }

    #[test]
    fn keys_typed_ahead_are_dropped_and_deliberate_taps_are_not() {
        assert_eq!(admitted("lkjffd", &[0, 0, 0, 0, 1, 300]), "lkj__d");
        assert_eq!(admitted("llllll", &[0, 150, 300, 450, 600, 750]), "llllll");
    }
}
