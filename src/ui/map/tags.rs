//! What stands for each person, on the map and in the panel: a tag, and a mark for a stance.

use crate::mind::PersonId;
use crate::observe::EnemyFrame;
use crate::rules::{Regard, Rules, SOLDIER, Stance};
use crate::text::Name;
use crate::ui::style::{Ink, TextLine};
use std::collections::BTreeMap;

const SPARE_TAGS: &str = "123456789abdhijknqtuwy";
const DIGITS: usize = 9;
/// For the rest of a crowd.
const NO_TAG: char = '•';

/// One character for each person: the letter of their kind if that is free, and otherwise a number.
/// They keep it until they are out of sight and someone else needs it.
#[derive(Clone, Default)]
pub struct Tags(BTreeMap<char, PersonId>);

impl Tags {
    /// `shown` is in order of who needs one most.
    pub fn update<'a>(&mut self, rules: &Rules, shown: impl Iterator<Item = &'a EnemyFrame>) {
        let is_letter = |tag: char| rules.kinds.values().any(|kind| kind.glyph == tag);
        let spare = || SPARE_TAGS.chars().filter(|&tag| !is_letter(tag));
        let shown: Vec<&EnemyFrame> = shown.take(SPARE_TAGS.len() + rules.kinds.len()).collect();
        let is_shown = |id: &PersonId| shown.iter().any(|enemy| enemy.id == *id);
        let holds_a_number = |enemy: &&&EnemyFrame| self.of(enemy.id).is_ascii_digit();
        let enemies = || shown.iter().filter(|enemy| enemy.regard == Regard::Foe);
        let numbered = enemies().find(holds_a_number).or(enemies().min_by_key(|enemy| enemy.id));
        let numbered = numbered.map(|enemy| enemy.side);
        for enemy in &shown {
            if self.0.values().any(|&id| id == enemy.id) {
                continue;
            }
            let letter = if enemy.kind() != SOLDIER { rules.kinds.get(&enemy.kind) } else { None };
            let letter = letter.map(|kind| kind.glyph);
            let second = letter.map(|letter| letter.to_ascii_lowercase());
            // In many fonts `l` cannot be told from `1`.
            let second = second.filter(|&tag| !is_letter(tag) && tag != 'l');
            let is_free = |tag: &char| !self.0.get(tag).is_some_and(is_shown);
            // One side has the numbers and the rest the letters, which tells them apart with no colour.
            let first = if Some(enemy.side) == numbered { 0 } else { DIGITS };
            let unused = spare().skip(first).take(DIGITS).find(|tag| !self.0.contains_key(tag));
            let tag = letter
                .into_iter()
                .chain(second)
                .chain(unused)
                .chain(spare().skip(first))
                .chain(spare())
                .find(is_free);
            self.0.extend(tag.map(|tag| (tag, enemy.id)));
        }
    }

    pub fn of(&self, id: PersonId) -> char {
        self.0.iter().find(|(_, holder)| **holder == id).map_or(NO_TAG, |(&tag, _)| tag)
    }

    /// Foes first, side by side. Within a side: numbers, then letters, then whoever has no tag.
    pub fn sorted<'a>(&self, people: impl Iterator<Item = &'a EnemyFrame>) -> Vec<&'a EnemyFrame> {
        let mut people: Vec<&EnemyFrame> = people.collect();
        let mut first_tags: BTreeMap<Name, char> = BTreeMap::new();
        for person in &people {
            let first = first_tags.entry(person.side).or_insert(NO_TAG);
            *first = self.of(person.id).min(*first);
        }
        people.sort_by_cached_key(|person| {
            (
                person.regard != Regard::Foe,
                first_tags[&person.side],
                person.side,
                self.of(person.id),
            )
        });
        people
    }

    /// Someone as the map shows them.
    pub fn token(&self, enemy: &EnemyFrame) -> TextLine {
        self.token_at(enemy, enemy.morale.stance)
    }

    /// The same, for a stance that they may come to.
    pub fn token_at(&self, enemy: &EnemyFrame, stance: Stance) -> TextLine {
        let ink = if enemy.alert { Ink::Band(stance) } else { stance.into() };
        let mark =
            if stance == enemy.morale.stance { mark(enemy) } else { stance_mark(stance, true) };
        TextLine::of(ink, String::from_iter([self.of(enemy.id), mark]))
    }
}

/// Hollow for a stance that someone would take if alerted.
pub fn stance_mark(stance: Stance, is_alert: bool) -> char {
    (if is_alert { ['Ψ', '▼', '◆', '▲'] } else { ['ψ', '▽', '◇', '△'] })[stance as usize]
}

pub(super) fn mark(enemy: &EnemyFrame) -> char {
    if enemy.asleep { 'z' } else { stance_mark(enemy.morale.stance, enemy.alert) }
}
