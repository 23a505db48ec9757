//! People on the map. Each is a tag, which the panel repeats, and a mark for a stance.

use super::Picture;
use super::art;
use super::sheet::{Holds, Sheet};
use crate::mind::EnemyId;
use crate::observe::EnemyFrame;
use crate::rules::{Rules, SOLDIER, Stance};
use crate::ui::style::{Ink, Rgb, TextLine};
use crate::world::Status;
use std::collections::BTreeMap;

const SPARE_TAGS: &str = "123456789abdhijknqtuwy";
/// For the rest of a crowd.
const NO_TAG: char = '•';

/// One character for each person: the letter of their kind if that is free, and otherwise a number.
/// They keep it until they are out of sight and someone else needs it.
#[derive(Clone, Default)]
pub struct Tags(BTreeMap<char, EnemyId>);

impl Tags {
    /// `shown` is in order of who needs one most.
    pub fn update<'a>(&mut self, rules: &Rules, shown: impl Iterator<Item = &'a EnemyFrame>) {
        let is_letter = |tag: char| rules.kinds.values().any(|kind| kind.glyph == tag);
        let spare = || SPARE_TAGS.chars().filter(|&tag| !is_letter(tag));
        let shown: Vec<&EnemyFrame> = shown.take(SPARE_TAGS.len() + rules.kinds.len()).collect();
        let is_shown = |id: &EnemyId| shown.iter().any(|enemy| enemy.id == *id);
        for enemy in &shown {
            if self.0.values().any(|&id| id == enemy.id) {
                continue;
            }
            let letter = rules.kinds.get(&enemy.kind_name()).filter(|_| enemy.kind() != SOLDIER);
            let letter = letter.map(|kind| kind.glyph);
            let second =
                letter.map(|letter| letter.to_ascii_lowercase()).filter(|&tag| !is_letter(tag));
            let is_free = |tag: &char| !self.0.get(tag).is_some_and(is_shown);
            let unused = spare().take(9).find(|tag| !self.0.contains_key(tag));
            let tag = letter.into_iter().chain(second).chain(unused).chain(spare()).find(is_free);
            self.0.extend(tag.map(|tag| (tag, enemy.id)));
        }
    }

    pub fn of(&self, id: EnemyId) -> char {
        self.0.iter().find(|(_, holder)| **holder == id).map_or(NO_TAG, |(&tag, _)| tag)
    }

    /// Numbers first, then letters, then whoever has no tag.
    pub fn sorted<'a>(&self, people: impl Iterator<Item = &'a EnemyFrame>) -> Vec<&'a EnemyFrame> {
        let mut people: Vec<&EnemyFrame> = people.collect();
        people.sort_by_cached_key(|enemy| self.of(enemy.id));
        people
    }

    /// Someone as the map shows them.
    pub fn token(&self, enemy: &EnemyFrame) -> TextLine {
        let stance = enemy.morale.stance;
        let ink = if enemy.alert { Ink::Band(stance) } else { stance.into() };
        TextLine::of(ink, String::from_iter([self.of(enemy.id), mark(enemy)]))
    }
}

/// Hollow for a stance that someone would take if alerted.
pub fn stance_mark(stance: Stance, is_alert: bool) -> char {
    (if is_alert { ['Ψ', '▼', '◆', '▲'] } else { ['ψ', '▽', '◇', '△'] })[stance as usize]
}

fn mark(enemy: &EnemyFrame) -> char {
    if enemy.asleep { 'z' } else { stance_mark(enemy.morale.stance, enemy.alert) }
}

impl Picture<'_> {
    /// The living go over the rest.
    pub(super) fn lay_people(&self, sheet: &mut Sheet) {
        for enemy in self.enemies {
            match enemy.status {
                Status::Dead => sheet.put(enemy.pos, art::BODY, Ink::Danger),
                Status::Captured => sheet.put(enemy.pos, art::CAPTIVE, Ink::Good),
                Status::Active | Status::Escaped => {}
            }
        }
        for ghost in &self.ghosts {
            let art = if ghost.shown { art::GHOST } else { art::UNSEEN_GHOST };
            let (ink, aura) =
                if ghost.hunting { (Ink::Danger, 0x500c2c) } else { (Ink::Ghost, 0x3a3a84) };
            sheet.stand(ghost.pos, [art.narrow(sheet.theme), ' '], ink, Rgb::hex(aura));
        }
        let shown = sheet.port.shown();
        for enemy in
            self.enemies.iter().filter(|enemy| enemy.is_active() && shown.contains(enemy.pos))
        {
            let ink = Ink::from(enemy.morale.stance);
            let ground = ink.rgb().times(if enemy.alert { 0.24 } else { 0.07 });
            sheet.stand(enemy.pos, [self.tags.of(enemy.id), mark(enemy)], ink, ground);
            if self.selected == Some(enemy.id) {
                sheet.pick_out(enemy.pos);
            }
        }
        let lantern = art::of_item(crate::grid::Item::Lamp).0.narrow(sheet.theme);
        let glyphs = ['@', if self.player.lantern { lantern } else { ' ' }];
        sheet.stand(self.player.pos, glyphs, Ink::Strong, Rgb::hex(0x1c2850));
    }

    /// A narrow cell holds only the tag, so the stance goes on the floor beside it, or else the wall.
    pub(super) fn lay_flags(&self, sheet: &mut Sheet) {
        let shown = sheet.port.shown();
        let needs_flag = |enemy: &&EnemyFrame| {
            !sheet.is_square() && enemy.is_active() && shown.contains(enemy.pos)
        };
        let mut waiting: Vec<&EnemyFrame> = self.enemies.iter().filter(needs_flag).collect();
        let sides = [(1, 0), (-1, 0), (0, -1), (0, 1)];
        for (most, (dx, dy)) in
            [Holds::Mark, Holds::Wall].into_iter().flat_map(|most| sides.map(|side| (most, side)))
        {
            waiting.retain(|enemy| {
                let spot = enemy.pos.offset(dx, dy);
                let is_free = sheet.holds(spot).is_some_and(|holds| holds <= most);
                if is_free {
                    let ink = Ink::from(enemy.morale.stance);
                    sheet.stand(spot, [mark(enemy), ' '], ink, ink.rgb().times(0.07));
                }
                !is_free
            });
        }
    }
}
