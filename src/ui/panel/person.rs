//! An enemy's card: each line of its sum in words, a bar, and what it will do next.

use super::content::{Panel, prospect, signed};
use super::{Card, gauge};
use crate::game::Prospect;
use crate::mind::PersonId;
use crate::mind::fortitude::Line;
use crate::observe::{EnemyFrame, Morale};
use crate::rules::{
    Bands, CIVILIANS, Factor, GARRISON, PLAYERS_SIDE, Primitive, Regard, Rules, Stance,
};
use crate::text::{capitalised, counted, listed, spaced};
use crate::ui::map::{Tags, side_name};
use crate::ui::style::{Ink, TextLine};
use crate::world::Status;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Without the sum, which the table above it has.
    Brief,
    /// A row for each line.
    Sum,
    /// With its kind, its trait and what was overheard.
    Full,
}

/// A line of a sum, or its start.
struct Entry {
    words: String,
    value: TextLine,
    is_changing: bool,
}

impl Entry {
    fn words(&self) -> TextLine {
        TextLine::of(if self.is_changing { Ink::Key } else { Ink::Text }, &self.words)
    }

    fn rows(&self, width: u16) -> Vec<TextLine> {
        let mut rows = self.words().wrap_under(1, width.saturating_sub(self.value.width() + 1));
        rows[0] = std::mem::take(&mut rows[0]).against(self.value.clone(), width);
        rows
    }
}

/// With `after`, a line that would change shows both values, and any new line is added.
fn entries(morale: &Morale, after: Option<&Prospect>) -> Vec<Entry> {
    let entry = |words: String, factor: Factor| {
        let now = morale.value(factor);
        let next = after.map_or(now, |after| after.breakdown.value(factor));
        let value = match (now, next) {
            _ if next == now => signed(now),
            (0, _) => TextLine::of(Ink::Key, "→\u{a0}").then(signed(next)),
            (_, 0) => signed(now).and(Ink::Key, "\u{a0}→\u{a0}0"),
            _ => signed(now).and(Ink::Key, "\u{a0}→\u{a0}").then(signed(next)),
        };
        Entry { words, value, is_changing: next != now }
    };
    let coming = after.map_or(&[][..], |after| after.breakdown.lines());
    let why = |line: &Line| after.map(|after| after.why(line)).unwrap_or_default();
    let present = morale.lines.iter().map(|line| {
        let turned = coming
            .iter()
            .find(|next| next.factor == line.factor && next.value.signum() != line.value.signum());
        entry(
            turned.map_or(line.why.clone(), |next| format!("{}, then {}", line.why, why(next))),
            line.factor,
        )
    });
    let new = coming.iter().filter(|line| morale.value(line.factor) == 0);
    let start = Entry {
        words: "starting fortitude".to_owned(),
        value: TextLine::of(Ink::Text, morale.start.to_string()),
        is_changing: false,
    };
    [start]
        .into_iter()
        .chain(present)
        .chain(new.map(|line| entry(why(line), line.factor)))
        .collect()
}

fn total_row(bands: &Bands, morale: &Morale, (after, when): (i32, &str), width: u16) -> TextLine {
    let bar = gauge(bands, morale.total, after);
    let total = match after == morale.total {
        true => TextLine::of(Ink::Strong, "total ").and(morale.stance, after.to_string()),
        false => TextLine::of(morale.stance, morale.total.to_string())
            .and(Ink::Key, " → ")
            .and(bands.stance(after), after.to_string()),
    };
    let has_room =
        after != morale.total && bar.width() + total.width() + (when.len() as u16) < width;
    bar.against(TextLine::of(Ink::Dim, if has_room { when } else { "" }).then(total), width)
}

/// The start, each line with its reason, and the bar.
pub fn sum_lines(bands: &Bands, morale: &Morale, width: u16) -> Vec<TextLine> {
    let rows = entries(morale, None).into_iter().flat_map(|entry| entry.rows(width));
    rows.chain([total_row(bands, morale, (morale.total, ""), width)]).collect()
}

/// A card with nothing in it yet.
pub fn title(rules: &Rules, tags: &Tags, enemy: &EnemyFrame) -> Card {
    let stance = enemy.morale.stance;
    let token =
        if enemy.is_active() { tags.token(enemy).and(Ink::Text, " ") } else { TextLine::default() };
    let aside = match enemy.status {
        Status::Active if !enemy.alert => {
            TextLine::of(Ink::Dim, "would ").and(stance, stance.name())
        }
        Status::Active => TextLine::of(stance, stance.name().to_uppercase()),
        Status::Captured => TextLine::of(Ink::Good, "CAPTURED"),
        Status::Dead => TextLine::of(Ink::Danger, "DEAD"),
        Status::Escaped => TextLine::of(Ink::Dim, "ESCAPED"),
    };
    let title =
        token.and(Ink::Strong, &enemy.name).and(Ink::Dim, format!(", {}", spaced(enemy.kind())));
    let title = match enemy.side.as_str() {
        GARRISON | CIVILIANS | PLAYERS_SIDE => title,
        _ => title.and(Ink::Dim, ", ").then(side_name(rules, enemy.side)),
    };
    Card { title, aside, person: Some(enemy.id), ..Card::default() }
}

/// What the rules say of its kind and trait, and what has been overheard.
pub fn about(rules: &Rules, enemy: &EnemyFrame) -> Vec<TextLine> {
    let rules = rules.of_side_named(enemy.side);
    let kind = rules.kinds.get(&enemy.kind).map(|kind| rules.about_kind(kind));
    let quirk = enemy.quirk.map(|name| {
        let about =
            rules.traits.get(&name).map(|quirk| rules.about_trait(quirk)).unwrap_or_default();
        format!("{}. {about}", capitalised(&spaced(name.as_str())))
    });
    let sentences = kind.into_iter().chain(quirk).filter(|words| !words.is_empty());
    let overheard =
        enemy.overheard.iter().map(|note| TextLine::of(Ink::Speech, format!("Overheard: {note}")));
    let notes = enemy.life.iter().filter_map(|(&part, &words)| rules.note_of(part, words));
    let life = Some(listed(&Vec::from_iter(notes))).filter(|notes| !notes.is_empty());
    let pull = match enemy.pull {
        Some(pull) if enemy.is_against_player() => Some(format!(" Appeal: -{pull}.")),
        _ => None,
    };
    let known = [
        enemy.promised.then(|| TextLine::of(Ink::Key, "Has your word, and is walking free.")),
        enemy
            .haunted_by
            .as_ref()
            .map(|ghost| TextLine::of(Ink::Ghost, format!("Tied to {ghost}."))),
        life.map(|life| {
            TextLine::of(Ink::Speech, format!("{}.", capitalised(&life)))
                .and(Ink::Key, pull.unwrap_or_default())
        }),
    ];
    let general = sentences.map(|words| TextLine::of(Ink::Dim, words));
    known.into_iter().flatten().chain(general).chain(overheard).collect()
}

impl Panel<'_> {
    pub(super) fn card(&self, enemy: &EnemyFrame, detail: Detail, width: u16) -> Card {
        let morale = &enemy.morale;
        let inside = Card::inside(width);
        let done = self.forecast.and_then(|forecast| prospect(&forecast.success, enemy.id));
        let after = done.or(self.waiting(enemy)).filter(|after| after.status == Status::Active);
        let entries = entries(morale, after);
        let total = after.map_or(morale.total, |after| after.breakdown.total());
        let bar = total_row(
            &self.rules_of(enemy).bands,
            morale,
            (total, if done.is_some() { "" } else { "if you wait " }),
            inside,
        );
        let mut card = title(self.rules, self.tags, enemy);
        if detail > Detail::Brief {
            card.lines.extend(entries.iter().flat_map(|entry| entry.rows(inside)).chain([bar]));
        }
        match done {
            Some(done) => self.add_forecast(&mut card, enemy, done),
            None => card.lines.extend(self.next(enemy)),
        }
        card.lines.extend(self.threat(enemy));
        if done.is_none() {
            card.lines.extend(self.margin(enemy, inside));
        }
        if detail != Detail::Sum {
            card.lines.extend(about(self.rules, enemy));
        }
        let is_chosen = self.selected == Some(enemy.id);
        Card { is_chosen, ..card }.wrapped(width)
    }

    fn add_forecast(&self, card: &mut Card, enemy: &EnemyFrame, done: &Prospect) {
        let fate = match done.status {
            Status::Dead => Some(TextLine::of(Ink::Danger, "KILLED")),
            Status::Captured | Status::Escaped => Some(TextLine::of(Ink::Good, "TAKEN")),
            Status::Active => (done.stance != enemy.morale.stance || done.alert && !enemy.alert)
                .then(|| TextLine::of(done.stance, done.stance.name().to_uppercase())),
        };
        if let Some(fate) = fate {
            card.aside = TextLine::of(Ink::Key, "→ ").then(fate);
        }
        let otherwise = |when: &str, other: &Prospect| {
            let words = format!("{} {}", other.breakdown.total(), other.stance.verb());
            TextLine::of(Ink::Dim, when).and(other.stance, words)
        };
        let missed = self.forecast.filter(|forecast| forecast.short_by.is_none());
        let missed = missed.and_then(|forecast| prospect(forecast.failure.as_deref()?, enemy.id));
        let waited =
            self.waiting(enemy).map(|waited| otherwise("Wait: ", waited)).unwrap_or_default();
        card.lines.push(
            waited.then(missed.map(|missed| otherwise("  Miss: ", missed)).unwrap_or_default()),
        );
        card.lines.extend(
            done.shot
                .map(|odds| TextLine::of(Ink::Danger, format!("Then fires at you ({odds}%)."))),
        );
    }

    fn name_of(&self, foe: Option<PersonId>) -> &str {
        match foe.and_then(PersonId::npc) {
            Some(id) => self
                .enemies
                .iter()
                .find(|other| other.id == id)
                .map_or("someone", |other| &other.name),
            None => "you",
        }
    }

    /// With only the garrison about, it goes without saying.
    fn threat(&self, enemy: &EnemyFrame) -> Option<TextLine> {
        let now = enemy.facing.as_deref().or(self.shows_sides().then_some("you"))?;
        let intent = self.outlook.and_then(|outlook| outlook.intent_of(enemy.id));
        let foe = intent.map_or(now, |intent| self.name_of(intent.foe));
        enemy.aware.then(|| TextLine::of(Ink::Dim, "Threat: ").and(Ink::Text, foe))
    }

    /// What it is about to do, or in a recording what it did.
    fn next(&self, enemy: &EnemyFrame) -> Option<TextLine> {
        let intent = self.outlook.and_then(|outlook| outlook.intent_of(enemy.id));
        let doing = match (intent, enemy.action) {
            _ if enemy.asleep => "Asleep".to_owned(),
            (Some(intent), _) => {
                format!(
                    "Next: {}",
                    self.rules_of(enemy).doing(intent.action, self.name_of(intent.foe), None)
                )
            }
            (None, action) => capitalised(&enemy.doing(self.rules, action?)),
        };
        let note = enemy.morale.note.as_deref().filter(|&note| note != "asleep");
        Some(match (enemy.aim, enemy.aim_left) {
            (Some(_), None) if self.holds_fire(enemy) => {
                TextLine::of(Ink::Key, "Aims, but will not fire if you wait")
            }
            (Some(odds), None) => {
                TextLine::of(Ink::Danger, format!("Fires at you next turn ({odds}%)"))
            }
            (Some(odds), Some(left)) => TextLine::of(
                Ink::Danger,
                format!("Fires at you in {} turns ({odds}%)", u16::from(left) + 1),
            ),
            _ if enemy.winding_up
                && self.rules_of(enemy).involves(enemy.action, Primitive::Grab) =>
            {
                TextLine::of(Ink::Danger, "Grabs your gun next turn")
            }
            _ if enemy.winding_up => TextLine::of(Ink::Danger, "Strikes you next turn"),
            _ if self.has_a_hostage(enemy) => TextLine::of(
                Ink::Danger,
                "Has a hostage. A shot is sure, and kills; demands wear it down",
            ),
            _ if enemy.warned.is_some() => TextLine::of(Ink::Danger, "About to shoot a deserter"),
            _ => TextLine::of(Ink::Text, doing).and(
                Ink::Key,
                note.map(|note| format!("; {}", note.replace(" in ", "\u{a0}in\u{a0}")))
                    .unwrap_or_default(),
            ),
        })
    }

    fn has_a_hostage(&self, enemy: &EnemyFrame) -> bool {
        let rules = self.rules_of(enemy);
        [Primitive::HoldHostage, Primitive::Drag]
            .into_iter()
            .any(|it| rules.involves(enemy.action, it))
            && enemy.warned.is_some()
    }

    /// How near it is to breaking, and what it has left to fight with.
    fn margin(&self, enemy: &EnemyFrame, width: u16) -> Option<TextLine> {
        let bands = &self.rules_of(enemy).bands;
        let morale = &enemy.morale;
        let is_walked_into = enemy.regard == Regard::Foe && self.has_player;
        let takedown =
            if is_walked_into && self.selected == Some(enemy.id) { self.takedown } else { None };
        let floor = bands.floor(morale.stance);
        let line = match (takedown.map(|forecast| forecast.short_by), floor) {
            _ if enemy.is_held && self.has_player => {
                return Some(TextLine::of(Ink::Good, "Walk in to free"));
            }
            (Some(None), _) => TextLine::of(Ink::Good, "Walk in to take down"),
            (Some(Some(points)), _) => {
                TextLine::of(Ink::Text, format!("{points} less to take down"))
            }
            (None, Some(floor)) => {
                let below = bands.stance(floor - 1);
                TextLine::of(
                    Ink::Text,
                    format!("{} less to ", morale.free_total().saturating_sub(floor - 1).max(1)),
                )
                .and(below, below.name())
            }
            (None, None) if enemy.hands_up && is_walked_into => {
                TextLine::of(Ink::Good, "Walk in to cuff")
            }
            (None, None) => return None,
        };
        let aside = match morale.value(Factor::Held) {
            ..0 if morale.stance > Stance::Surrender => {
                format!("({} once steady)", morale.free_total())
            }
            _ if enemy.vest > 0 => format!("vest {}", enemy.vest),
            _ => counted(enemy.rounds, "round"),
        };
        let fits = line.width() as usize + aside.len() < width.into();
        Some(if fits { line.against(TextLine::of(Ink::Dim, aside), width) } else { line })
    }
}
