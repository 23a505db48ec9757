//! The score, and the account of what became of everyone.

use super::reasons::Narrator;
use crate::game::{Enemy, Game, Outcome, Status};
use crate::text::counted;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fates {
    pub killed: u64,
    pub captured: u64,
    pub escaped: u64,
    pub remaining: u64,
}

impl std::ops::AddAssign for Fates {
    fn add_assign(&mut self, other: Self) {
        self.killed += other.killed;
        self.captured += other.captured;
        self.escaped += other.escaped;
        self.remaining += other.remaining;
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Debrief {
    pub lines: Vec<String>,
    pub score: i64,
}

impl Game {
    pub fn fates(&self) -> Fates {
        let count = |status: Status| {
            self.enemies.iter().filter(|enemy| enemy.status == status).count() as u64
        };
        Fates {
            killed: count(Status::Dead),
            captured: count(Status::Captured),
            escaped: count(Status::Escaped),
            remaining: count(Status::Active),
        }
    }

    pub fn ghosts_laid(&self) -> u64 {
        self.ghosts.iter().filter(|ghost| ghost.at_rest).count() as u64
    }

    pub fn prisoners_killed(&self) -> u64 {
        self.player.prisoners_killed.into()
    }

    /// What was earned, how many times, and for how much each.
    fn earnings(&self) -> [(&'static str, u64, i16); 7] {
        let (points, fates) = (&self.rules().score, self.fates());
        [
            ("captured", fates.captured, points.captured),
            ("escaped", fates.escaped, points.escaped),
            ("killed", fates.killed, points.killed),
            ("prisoners killed", self.prisoners_killed(), points.prisoner_killed),
            ("ghosts at rest", self.ghosts_laid(), points.ghost_laid),
            (
                "buildings clear",
                self.squads.iter().filter(|squad| squad.clear).count() as u64,
                points.building,
            ),
            ("victory", (self.outcome() == Some(Outcome::Cleared)).into(), points.victory),
        ]
    }

    pub fn score(&self) -> i64 {
        self.earnings().iter().map(|&(_, times, each)| times as i64 * i64::from(each)).sum()
    }

    pub fn debrief(&self) -> Debrief {
        let ending = match self.outcome() {
            Some(Outcome::Cleared) => "cleared in",
            Some(Outcome::Died) => "you died after",
            None => "left after",
        };
        let mut lines = vec![
            format!("{}: {ending} {}.", self.map.name(), counted(self.turn, "turn")),
            String::new(),
        ];
        for (what, times, each) in self.earnings().into_iter().filter(|&(_, times, _)| times > 0) {
            lines.push(format!(
                "{what:<17}{times:>3} x {each:<5}{:>7}",
                times as i64 * i64::from(each)
            ));
        }
        lines.extend([format!("{:<28}{:>7}", "score", self.score()), String::new()]);
        lines.extend(self.enemies.iter().map(|enemy| self.fate_line(enemy)));
        for ghost in self.ghosts.iter().filter(|ghost| ghost.case.open) {
            let (kind, fate) =
                (&self.lore.0[ghost.kind].0, if ghost.at_rest { "at rest" } else { "still walks" });
            lines.push(format!(
                "{}, a {kind} held by {}, {fate}.",
                ghost.life.name,
                ghost.life.tether.name()
            ));
        }
        Debrief { lines, score: self.score() }
    }

    fn fate_line(&self, enemy: &Enemy) -> String {
        let fate = match enemy.status {
            Status::Active => "at large",
            Status::Captured => "captured",
            Status::Dead => "killed",
            Status::Escaped if enemy.released => "released",
            Status::Escaped => "escaped",
        };
        let story = match (Narrator { game: self, all_seeing: true }).what_broke(enemy) {
            Some(cause) => format!("broke: {cause}"),
            None if enemy.is_aware() => "never broke".to_owned(),
            None => "never saw you".to_owned(),
        };
        format!("{:<8} fortitude {:>2}  {fate:<9} {story}", enemy.name, enemy.start)
    }
}
