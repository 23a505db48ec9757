//! Puts morale into words, naming only those whom the reader can know of.

use super::{Morale, MoraleLine};
use crate::grid::Cover;
use crate::mind::fortitude::Line;
use crate::mind::{Actor, PersonId};
use crate::rules::{Factor, Named, Origin, Rules, Stance};
use crate::text;
use crate::turn::perceive::senses::notices_in;
use crate::world::{Assessment, Person, StanceChange, Timer, Witnesses, World};

/// Tells the story either as the player knows it or with the fog lifted.
#[derive(Clone, Copy)]
pub(super) struct Narrator<'a> {
    pub rules: &'a Rules,
    pub world: &'a World,
    all_seeing: bool,
    /// Leaves the reasons of a sum empty.
    wordless: bool,
    /// Those who can be named although they are now out of sight.
    seen_lately: &'a [PersonId],
}

impl<'a> Narrator<'a> {
    pub fn for_player(rules: &'a Rules, world: &'a World) -> Self {
        Self { rules, world, all_seeing: false, wordless: false, seen_lately: &[] }
    }

    pub fn all_seeing(rules: &'a Rules, world: &'a World) -> Self {
        Self { all_seeing: true, ..Self::for_player(rules, world) }
    }

    pub fn wordless(self) -> Self {
        Self { wordless: true, ..self }
    }

    pub fn having_seen(self, seen_lately: &'a [PersonId]) -> Self {
        Self { seen_lately, ..self }
    }

    pub fn knows(self, id: PersonId) -> bool {
        let in_sight = |person: &Person| self.world.player_sees(person.pos());
        self.all_seeing
            || id == PersonId::PLAYER
            || self.seen_lately.contains(&id)
            || self.world.people.get(id).is_some_and(in_sight)
    }

    pub fn name(self, id: PersonId) -> &'a str {
        match self.world.people.get(id) {
            Some(person) if self.knows(id) => person.name(),
            _ => "someone",
        }
    }

    pub fn actor(self, actor: Actor) -> &'a str {
        match actor {
            Actor::Person(id) => self.name(id),
            Actor::Ghost(_) => "a ghost",
        }
    }

    pub fn morale(self, enemy: &Person) -> Morale {
        let Assessment { breakdown, witnesses } = &enemy.mind.morale;
        let why =
            |line: &Line| if self.wordless { String::new() } else { self.why(line, witnesses) };
        let line =
            |line: &Line| MoraleLine { factor: line.factor, value: line.value, why: why(line) };
        Morale {
            start: breakdown.start(),
            total: breakdown.total(),
            stance: enemy.stance(),
            lines: breakdown.lines().iter().map(line).collect(),
            note: self.note(enemy),
        }
    }

    fn why(self, line: &Line, seen: &Witnesses) -> String {
        let name = |id: Option<PersonId>| id.map_or("someone", |id| self.name(id)).to_owned();
        line.why.filled(|named| match named {
            Named::Friend => name(seen.friends[0]),
            Named::Friends => self.friends(seen),
            Named::Leader => name(seen.leader),
            Named::Fallen => name(seen.fallen),
            Named::Threat => name(seen.threat),
            Named::Threats => text::possessive(&name(seen.threat)),
            Named::Foes => self.side_of(seen.threat),
            Named::Broken if seen.broken_count == 1 => name(seen.broken),
            // That name is on its lips, whether or not the player can see the other.
            Named::Bond => {
                seen.bond.map_or("someone", |id| self.world.people[id].name()).to_owned()
            }
            Named::Cover if let Some(cover) = seen.cover => match cover {
                Cover::Crate => "behind low cover".to_owned(),
                Cover::Window => "behind a window".to_owned(),
                Cover::Corner => "behind a corner".to_owned(),
            },
            Named::Broken | Named::Cover => named.in_general().to_owned(),
        })
    }

    /// "you", or "the reds".
    fn side_of(self, foe: Option<PersonId>) -> String {
        match foe.map(|id| self.world.people[id].side) {
            Some(side) if side != self.world.player().side => {
                format!("the {}", text::spaced(self.world.sides.name(side)))
            }
            _ => "you".to_owned(),
        }
    }

    pub fn notices_player_in(self, person: &Person) -> Option<u16> {
        if person.mind.awareness.glimpsed != Some(PersonId::PLAYER) {
            return None;
        }
        notices_in(person.rules(self.rules), self.world, person)
    }

    fn friends(self, seen: &Witnesses) -> String {
        let friends = || seen.friends.into_iter().flatten();
        let mut names: Vec<&str> =
            friends().filter(|&id| self.knows(id)).map(|id| self.name(id)).collect();
        if names.is_empty() {
            return "a hidden friend".to_owned();
        }
        if names.len() < friends().count() {
            names.push("another");
        }
        text::listed(&names)
    }

    fn note(self, enemy: &Person) -> Option<String> {
        if !enemy.is_active() {
            None
        } else if enemy.body.asleep {
            Some("asleep".to_owned())
        } else if !enemy.mind.alert {
            Some(match self.notices_player_in(enemy) {
                Some(turns) => format!("notices you in {turns}"),
                None => "not alert".to_owned(),
            })
        } else if enemy.body.released {
            Some("released, and leaving".to_owned())
        } else if enemy.is(Timer::Blind) && !enemy.body.hands_up {
            let turns = enemy.mind.timers.left(Timer::Blind);
            Some(format!("blinded for {}", text::counted(turns, "turn")))
        } else {
            None
        }
    }

    /// One sentence on a change of stance, giving the lines that moved.
    pub fn stance_change(self, name: &str, change: &StanceChange) -> String {
        let before = &change.before.breakdown;
        let after = &change.after.breakdown;
        let turn = change.turn;
        let to = change.to.name();
        let total = after.total();
        let Some(from) = change.from else {
            let lines = after
                .lines()
                .iter()
                .map(|l| format!(", {} ({:+})", self.why(l, &change.after.witnesses), l.value));
            let lines: String = lines.collect();
            return format!(
                "On turn {turn} {name} was alerted at {total}, which means {to}: starting fortitude {}{lines}.",
                after.start()
            );
        };
        let mut moves = Vec::new();
        if before.start() != after.start() {
            moves
                .push(format!("starting fortitude changed ({:+})", after.start() - before.start()));
        }
        for line in after.lines().iter().filter(|line| line.value != before.value(line.factor)) {
            let why = self.why(line, &change.after.witnesses);
            moves.push(match before.lines().iter().find(|old| old.factor == line.factor) {
                Some(old) if old.why != line.why => {
                    let was = self.why(old, &change.before.witnesses);
                    format!("{why} ({:+}) instead of \"{was}\" ({:+})", line.value, old.value)
                }
                Some(old) => format!("{why} ({:+}, from {:+})", line.value, old.value),
                None => format!("{why} ({:+})", line.value),
            });
        }
        for line in before.lines().iter().filter(|line| after.value(line.factor) == 0) {
            let gone = match line.factor {
                Factor::Held => "no longer shaken".to_owned(),
                _ => format!("no longer \"{}\"", self.why(line, &change.before.witnesses)),
            };
            moves.push(format!("{gone} ({:+})", -line.value));
        }
        if moves.is_empty() {
            moves.push("nothing holds the stance down any longer".to_owned());
        }
        let from = from.name();
        let was = before.total();
        format!(
            "On turn {turn} {name} went from {from} to {to}, {was} to {total}: {}.",
            moves.join(", ")
        )
    }

    /// A few words on why a stance fell, or was low from the first.
    pub fn cause(self, change: &StanceChange) -> String {
        let line_of = |morale: &Assessment| {
            morale.breakdown.lines().iter().copied().find(|line| Some(line.factor) == change.cause)
        };
        match (line_of(&change.after), line_of(&change.before)) {
            (Some(line), _) if line.value < 0 => self.why(&line, &change.after.witnesses),
            (_, Some(lost)) => match self.rules.origin(lost.factor) {
                Some(Origin::Friend) => "lost sight of a friend".to_owned(),
                Some(Origin::Leader) => "lost sight of the leader".to_owned(),
                Some(Origin::Cover) => "lost cover".to_owned(),
                Some(Origin::Crew) => "the gun has no crew".to_owned(),
                _ => format!("no longer \"{}\"", self.why(&lost, &change.before.witnesses)),
            },
            _ => match change.after.breakdown.causes().min_by_key(|line| line.value) {
                Some(worst) if worst.value < 0 => self.why(worst, &change.after.witnesses),
                _ => format!("starting fortitude only {}", change.after.breakdown.start()),
            },
        }
    }

    /// A few words on why a stance rose.
    pub fn cause_of_rise(self, change: &StanceChange) -> String {
        let before = change.cause.and_then(|factor| change.before.breakdown.line(factor));
        let after = change.cause.and_then(|factor| change.after.breakdown.line(factor));
        match (before, after) {
            _ if change.before.breakdown.value(Factor::Held) < 0 => "no longer shaken".to_owned(),
            (_, Some(line)) if line.value > 0 => self.why(line, &change.after.witnesses),
            (Some(line), _) => {
                format!("\"{}\" is wearing off", self.why(line, &change.before.witnesses))
            }
            _ => "no longer shaken".to_owned(),
        }
    }

    /// A few words on what broke someone, if anything did.
    pub fn what_broke(self, enemy: &Person) -> Option<String> {
        let change = enemy.trace.last_change.as_ref().filter(|change| change.to <= Stance::Flee)?;
        Some(self.cause(change))
    }
}
