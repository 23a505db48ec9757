//! The score, and the account of what became of everyone.

use super::describe::verdict;
use super::narrator::Narrator;
use crate::rules::{Moment, Rules};
use crate::text::{Name, capitalised, counted, with_article};
use crate::turn::arena;
use crate::world::{Ghost, Outcome, Person, Standing, Status, Undertaking, World};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Debrief {
    pub lines: Vec<String>,
    pub score: i64,
}

impl Fates {
    pub fn of(world: &World) -> Self {
        Self::among(world.people.npcs().filter(|person| world.is_enemy(person)))
    }

    pub fn among<'a>(people: impl Iterator<Item = &'a Person>) -> Self {
        let mut fates = Self::default();
        for person in people {
            *match person.body.status {
                Status::Dead => &mut fates.killed,
                Status::Captured => &mut fates.captured,
                Status::Escaped => &mut fates.escaped,
                Status::Active => &mut fates.remaining,
            } += 1;
        }
        fates
    }
}

pub fn ghosts_laid(world: &World) -> u64 {
    world.ghosts.laid().count() as u64
}

/// Whose fate is known to whoever is scoring.
type Known<'a> = &'a dyn Fn(&Person) -> bool;

/// What was earned, how many times, and for how much each. What one gang does to another earns nothing.
fn earnings(rules: &Rules, world: &World, is_known: Known) -> [(&'static str, u64, i16); 10] {
    let player = world.player();
    let is_players_work = |person: &Person| match person.body.felled_by {
        Some(by) => world.are_friends(player, &world.people[by]),
        None => world.squads[person.squad].counts,
    };
    let counted = world.people.npcs().filter(|person| is_known(person) && is_players_work(person));
    let fates = Fates::among(counted.clone().filter(|person| world.is_enemy(person)));
    // One who had given up is counted as a prisoner.
    let bystanders =
        Fates::among(counted.filter(|person| !world.is_enemy(person) && !person.is_spared()));
    let points = &rules.score;
    let objectives = world.mission.objectives.iter();
    let objectives_met = objectives.filter(|one| one.standing == Standing::Won).count() as u64;
    // A ghost that rose here earns nothing, or a death could raise the score.
    let old_ghosts = world.ghosts.laid().filter(|ghost| ghost.grudge.is_none());
    let laid = |called: bool| {
        old_ghosts.clone().filter(|ghost| ghost.case.called == called).count() as u64
    };
    [
        ("captured", fates.captured, points.captured),
        ("escaped", fates.escaped, points.escaped),
        ("killed", fates.killed, points.killed),
        ("prisoners killed", world.player().body.prisoners_killed.into(), points.prisoner_killed),
        ("bystanders killed", bystanders.killed, points.bystander_killed),
        ("ghosts at rest", laid(false), points.ghost_laid),
        ("ghosts called, then laid", laid(true), points.ghost_called),
        (
            "buildings clear",
            world.squads.iter().filter(|squad| squad.clear).count() as u64,
            points.building,
        ),
        ("objectives met", objectives_met, points.objective),
        ("victory", (world.outcome() == Some(Outcome::Cleared)).into(), points.victory),
    ]
}

pub fn score(rules: &Rules, world: &World) -> i64 {
    score_of(rules, world, &|_| true)
}

pub(super) fn score_of(rules: &Rules, world: &World, is_known: Known) -> i64 {
    earnings(rules, world, is_known)
        .iter()
        .map(|&(_, times, each)| times as i64 * i64::from(each))
        .sum()
}

/// How a game went, in parts that a screen can lay out.
pub struct Report {
    pub headline: String,
    /// A sentence on each, and whether it was met.
    pub objectives: Vec<(String, bool)>,
    /// What was earned, how many times, and for how much each.
    pub earnings: Vec<(&'static str, u64, i16)>,
    pub score: i64,
    pub people: Vec<Fate>,
    /// A sentence on each that was met.
    pub ghosts: Vec<String>,
}

pub struct Fate {
    pub name: String,
    pub side: Name,
    pub is_enemy: bool,
    pub kind: Name,
    pub fortitude: i32,
    pub status: Status,
    pub fate: &'static str,
    pub story: String,
}

impl Report {
    pub fn of(rules: &Rules, world: &World) -> Self {
        let ending = match world.outcome() {
            Some(Outcome::Cleared) if world.mission.objectives.is_empty() => {
                "cleared in".to_owned()
            }
            Some(Outcome::Cleared) => "done in".to_owned(),
            Some(Outcome::Failed) => "failed after".to_owned(),
            Some(Outcome::Died) => "you died after".to_owned(),
            Some(Outcome::Settled) => format!("{} after", verdict(&arena::winners(world))),
            None => "left after".to_owned(),
        };
        let ghost = |ghost: &Ghost| {
            let kind = with_article(world.lore.name_at(ghost.kind));
            let life = &ghost.life;
            let fate = if ghost.at_rest { "at rest" } else { "still walks" };
            format!("{}, {kind} held by {}, {fate}.", life.name, life.tether.name())
        };
        let objective = |objective: &Undertaking| {
            let result = match objective.standing {
                Standing::Open => "left undone",
                Standing::Won => "done",
                Standing::Lost => "failed",
            };
            let words = format!("{}: {result}.", capitalised(&objective.terms.title()));
            (words, objective.standing == Standing::Won)
        };
        let earned = earnings(rules, world, &|_| true).into_iter();
        Self {
            headline: format!("{}: {ending} {}.", world.map.name(), counted(world.turn, "turn")),
            objectives: world.mission.objectives.iter().map(objective).collect(),
            earnings: earned.filter(|&(_, times, _)| times > 0).collect(),
            score: score(rules, world),
            people: world.people.npcs().map(|enemy| Fate::of(rules, world, enemy)).collect(),
            ghosts: world.ghosts.known().map(ghost).collect(),
        }
    }
}

impl Fate {
    fn of(rules: &Rules, world: &World, enemy: &Person) -> Self {
        let fate = match enemy.body.status {
            _ if enemy.mind.moments.has_come(Moment::CarriedOff) => "dragged off",
            Status::Active | Status::Escaped
                if enemy.identity.is_hostage && (enemy.body.released || world.is_all_clear()) =>
            {
                "freed"
            }
            Status::Active if enemy.body.hands_up => "hands up",
            Status::Active if world.is_arena() || !world.is_enemy(enemy) => "standing",
            Status::Active => "at large",
            Status::Captured => "captured",
            Status::Dead => "killed",
            Status::Escaped if enemy.body.released => "released",
            Status::Escaped => "escaped",
        };
        let has_come = |moment: Moment| enemy.mind.moments.has_come(moment);
        let story = match Narrator::all_seeing(rules, world).what_broke(enemy) {
            Some(cause) => format!("broke: {cause}"),
            None if has_come(Moment::Broke) => "broke, and rallied".to_owned(),
            None if enemy.is_aware() || has_come(Moment::StoodDown) => "never broke".to_owned(),
            None => "was never alarmed".to_owned(),
        };
        Self {
            name: enemy.name().to_owned(),
            side: world.sides.name(enemy.side),
            is_enemy: world.is_enemy(enemy) || world.is_arena(),
            kind: enemy.profile(rules).kind,
            fortitude: enemy.identity.fortitude.into(),
            status: enemy.body.status,
            fate,
            story,
        }
    }
}

impl Debrief {
    pub fn of(rules: &Rules, world: &World) -> Self {
        let Report { headline, objectives, earnings, score, people, ghosts } =
            Report::of(rules, world);
        let mut lines = vec![headline];
        lines.extend(objectives.into_iter().map(|(words, _)| words));
        lines.push(String::new());
        for (what, times, each) in earnings {
            lines.push(format!(
                "{what:<25}{times:>3} x {each:<5}{:>7}",
                times as i64 * i64::from(each)
            ));
        }
        lines.extend([format!("{:<36}{score:>7}", "score"), String::new()]);
        for Fate { name, fortitude, fate, story, .. } in people {
            lines.push(format!("{name:<8} fortitude {fortitude:>2}  {fate:<9} {story}"));
        }
        lines.extend(ghosts);
        Self { lines, score }
    }
}
