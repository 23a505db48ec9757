//! Finds a shortest win, by playing every line of one turn, then of two, and so on. It knows how the
//! dice will fall, so its answer holds for one seed only.

#[cfg(test)]
mod drills;

use crate::game::Game;
use crate::turn::Command;
use crate::world::Outcome;
use rustc_hash::FxHashSet;

/// Turns that are played between two reports of progress, at most. A crowd makes it fewer.
const TURNS_A_REPORT: u64 = 2000;

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Win(Vec<Command>),
    NoWin,
    GaveUp(Progress),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The length of the lines that are being tried. There is no shorter win.
    pub length: u32,
    pub turns_played: u64,
    /// The most that its memory of positions will take before the next report.
    pub bytes: usize,
}

/// Tries the commands that a view lists as legal. `may_go_on` is asked every so often.
pub fn solve(game: &Game, most_turns: u32, may_go_on: &mut dyn FnMut(Progress) -> bool) -> Answer {
    if game.outcome() == Some(Outcome::Cleared) {
        return Answer::Win(Vec::new());
    }
    let crowd = game.world.people.npc_count() as u64;
    let mut search = Search {
        progress: Progress::default(),
        turns_a_report: (TURNS_A_REPORT / (1 + crowd)).max(1),
        may_go_on,
        seen: FxHashSet::default(),
        line: Vec::new(),
        has_longer_lines: false,
    };
    for length in 1..=most_turns {
        search.progress.length = length;
        search.seen.clear();
        search.has_longer_lines = false;
        match search.try_lines_from(game) {
            Err(Stop::Won) => return Answer::Win(search.line),
            Err(Stop::Told) => return Answer::GaveUp(search.progress),
            Ok(()) if search.has_longer_lines => {}
            Ok(()) => break,
        }
    }
    Answer::NoWin
}

enum Stop {
    Won,
    Told,
}

struct Search<'a> {
    progress: Progress,
    turns_a_report: u64,
    may_go_on: &'a mut dyn FnMut(Progress) -> bool,
    /// A fingerprint holds the turn, so a position is only ever met again at the same depth.
    seen: FxHashSet<u64>,
    line: Vec<Command>,
    /// Some line of this length left the game still open.
    has_longer_lines: bool,
}

impl Search<'_> {
    fn try_lines_from(&mut self, game: &Game) -> Result<(), Stop> {
        let is_last_turn = self.line.len() as u32 + 1 == self.progress.length;
        for command in distinct_commands(game) {
            self.count_a_turn()?;
            let mut next = game.clone();
            next.command(&command).expect("it has passed the check");
            self.line.push(command);
            match next.outcome() {
                Some(Outcome::Cleared) => return Err(Stop::Won),
                Some(_) => {}
                None if is_last_turn => self.has_longer_lines = true,
                None if self.seen.insert(next.fingerprint()) => self.try_lines_from(&next)?,
                None => {}
            }
            self.line.pop();
        }
        Ok(())
    }

    fn count_a_turn(&mut self) -> Result<(), Stop> {
        let is_due = self.progress.turns_played.is_multiple_of(self.turns_a_report);
        self.progress.turns_played += 1;
        if !is_due {
            return Ok(());
        }
        self.progress.bytes = self.bytes_soon();
        if (self.may_go_on)(self.progress) { Ok(()) } else { Err(Stop::Told) }
    }

    /// A table takes about eleven bytes for each entry that it has room for. As it doubles, the old
    /// one and the new are both held.
    fn bytes_soon(&self) -> usize {
        let will_double = self.seen.len() + self.turns_a_report as usize > self.seen.capacity();
        self.seen.capacity() * 11 * if will_double { 3 } else { 1 }
    }
}

/// Each as it would be carried out, so that a step into a prisoner and a cuff are tried once. Of
/// two wins that are as short, the one with no shot is found first.
fn distinct_commands(game: &Game) -> Vec<Command> {
    let mut commands = Vec::new();
    for listed in game.view().legal {
        if let Ok(command) = game.check(&listed)
            && !commands.contains(&command)
        {
            commands.push(command);
        }
    }
    if commands.iter().any(|command| matches!(command, Command::DemandOf(_))) {
        commands.retain(|command| *command != Command::Demand);
    }
    commands.sort_by_key(|command| matches!(command, Command::Fire(_) | Command::KillPrisoner(_)));
    commands
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Map;
    use crate::rules::Rules;
    use crate::turn::setup::Setup;

    const CORRIDOR: &str = "#########\n#@..+..s#\n#########\n\n[player]\nflashbangs = 0\nsmoke = 0\ncamera = false\nammo = 1\n\n[legend]\ns = { is = \"enemy\", fortitude = 9, sentry = true }\n\n[rules]\nsquads.give_up_turns = 1\n";

    fn start(seed: u64) -> Game {
        let map = Map::from_bytes(CORRIDOR.as_bytes()).unwrap();
        Setup::new(&map, &Rules::standard(), seed).start()
    }

    fn can_be_won_in(game: &Game, turns: u32) -> bool {
        let leads_to_a_win = |command: &Command| {
            let mut next = game.clone();
            next.command(command).unwrap();
            can_be_won_in(&next, turns - 1)
        };
        match game.outcome() {
            Some(outcome) => outcome == Outcome::Cleared,
            None => turns > 0 && game.view().legal.iter().any(leads_to_a_win),
        }
    }

    #[test]
    fn its_win_plays_out_and_trying_every_line_finds_none_shorter() {
        for seed in 1..=3 {
            let mut game = start(seed);
            let Answer::Win(line) = solve(&game, 10, &mut |_| true) else { panic!("no win") };
            let fewer = line.len() as u32 - 1;
            assert!(fewer >= 3 && !can_be_won_in(&game, fewer));
            assert_eq!(solve(&game, fewer, &mut |_| true), Answer::NoWin);
            line.iter().for_each(|command| game.command(command).unwrap());
            assert_eq!(game.outcome(), Some(Outcome::Cleared));
        }
    }

    #[test]
    fn it_stops_when_it_is_told_to() {
        let Answer::GaveUp(progress) = solve(&start(1), 10, &mut |_| false) else { panic!() };
        assert_eq!((progress.length, progress.turns_played), (1, 1));
    }

    #[test]
    fn positions_with_one_fingerprint_play_on_alike() {
        let mut by_fingerprint = std::collections::BTreeMap::new();
        let mut games = vec![start(1)];
        let mut met_again = 0;
        for _ in 0..4 {
            for game in std::mem::take(&mut games) {
                for command in distinct_commands(&game) {
                    let mut next = game.clone();
                    next.command(&command).unwrap();
                    let mut later = next.clone();
                    (0..3).for_each(|_| _ = later.command(&Command::Move(crate::grid::Dir::East)));
                    let future = (later.frame().events, later.view().legal, later.outcome());
                    match by_fingerprint.insert(next.fingerprint(), future.clone()) {
                        Some(earlier) => {
                            assert_eq!(earlier, future);
                            met_again += 1;
                        }
                        None => games.push(next),
                    }
                }
            }
        }
        assert!(met_again > 10, "{met_again}");
    }
}
