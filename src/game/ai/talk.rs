//! Lets enemies say what they had in mind, once the turn's facts are settled.

use crate::game::{Enemy, Event, Game, Role, Status};
use crate::mind::EnemyId;
use crate::mind::fortitude::Reputation;
use crate::mind::speech::Speaker;
use crate::rules::{Condition, Cue, Factor, Slot, Stance};
use rand::RngExt;
use std::sync::Arc;

/// Small talk is made on one occasion in this many.
const SMALL_TALK: u32 = 4;

struct Speaking<'a> {
    game: &'a Game,
    enemy: &'a Enemy,
    about: Option<EnemyId>,
}

impl Speaking<'_> {
    fn leader(&self) -> Option<&Enemy> {
        self.game.squad(self.enemy.squad).leader.map(|id| self.game.enemy(id))
    }
}

impl Speaker for Speaking<'_> {
    fn holds(&self, condition: Condition) -> bool {
        let enemy = self.enemy;
        let is = |stance: Stance| enemy.alert && enemy.stance() == stance;
        match condition {
            Condition::Fight => is(Stance::Fight),
            Condition::Posture => is(Stance::Posture),
            Condition::Flee => is(Stance::Flee),
            Condition::Surrender => is(Stance::Surrender),
            Condition::Calm => !enemy.alert,
            Condition::Alert => enemy.alert,
            Condition::KnowsPlayer => enemy.is_aware(),
            Condition::SeesPlayer => enemy.awareness.sees_player,
            Condition::Wounded => enemy.wounded,
            Condition::Pinned => enemy.feelings.pinned > 0,
            Condition::WithFriend => enemy.record.witnesses.friends[0].is_some(),
            Condition::OutOfAmmo => enemy.gun.rounds() == 0,
            Condition::IsLeader => enemy.role == Role::Leader,
            Condition::LeaderAlive => self.leader().is_some_and(Enemy::is_standing),
            Condition::LeaderDead => {
                self.leader().is_some_and(|leader| leader.status == Status::Dead)
            }
            Condition::Shocked => enemy.record.breakdown.value(Factor::Shock) != 0,
            Condition::Haunted => enemy.awareness.fright.is_some(),
            Condition::FearsNoQuarter => enemy.feelings.reputation == Reputation::Kills,
        }
    }

    fn fill(&self, slot: Slot) -> Option<String> {
        let (game, seen) = (self.game, &self.enemy.record.witnesses);
        let person = match slot {
            Slot::Me => Some(self.enemy),
            Slot::Friend => {
                seen.friends[0].map(|id| game.enemy(id)).filter(|friend| friend.is_standing())
            }
            Slot::Leader => {
                self.leader().filter(|leader| leader.is_standing() && leader.id != self.enemy.id)
            }
            Slot::Fallen => seen.fallen.map(|id| game.enemy(id)),
            Slot::Other => self.about.map(|id| game.enemy(id)),
            Slot::Room => {
                let room = game.map.layout().room_at(self.enemy.pos)?;
                return game.map.room_label(room).map(|label| format!("the {label}"));
            }
            Slot::Fear => None,
        };
        person.map(|person| person.name.to_string())
    }

    fn worst_fear(&self) -> Option<Factor> {
        let lines = self.enemy.record.breakdown.lines().iter();
        lines.filter(|line| line.value < 0).min_by_key(|line| line.value).map(|line| line.factor)
    }
}

impl Game {
    pub(in crate::game) fn let_enemies_speak(&mut self) {
        let waiting = self.enemies.iter_mut().filter_map(|enemy| {
            enemy
                .cue
                .take()
                .filter(|_| enemy.is_active())
                .map(|(cue, about)| (enemy.id, cue, about))
        });
        let (urgent, idle): (Vec<_>, Vec<_>) = waiting.partition(|(_, cue, _)| cue.is_urgent());
        for (who, cue, about) in urgent.into_iter().chain(idle) {
            self.speak(who, cue, about);
        }
    }

    fn speak(&mut self, who: EnemyId, cue: Cue, about: Option<EnemyId>) {
        let (enemy, now) = (self.enemy(who), self.turn);
        let (at, gap) = (enemy.pos, u32::from(self.rules().talk.speaker_gap));
        let rested =
            cue.is_urgent() || enemy.lately.spoke.is_none_or(|turn| now.saturating_sub(turn) > gap);
        if !rested || !self.chatter.is_quiet(self.rules(), cue, at, now) {
            return;
        }
        if matches!(cue, Cue::Chat | Cue::Eat | Cue::Cower)
            && self.speech_rng.random_range(0..SMALL_TALK) > 0
        {
            return;
        }
        let (mut chatter, mut rng) = (std::mem::take(&mut self.chatter), self.speech_rng.clone());
        let speaker = Speaking { game: self, enemy: self.enemy(who), about };
        let said =
            Arc::make_mut(&mut chatter).speak(self.rules(), cue, &speaker, (at, now), &mut rng);
        let event =
            said.map(|said| Event::Speech { who, text: said.text, rule: said.rule.to_owned() });
        (self.chatter, self.speech_rng) = (chatter, rng);
        // Someone with nothing new to say also holds their tongue for a while.
        self.enemy_mut(who).lately.spoke = Some(now);
        if let Some(event) = event {
            let earshot =
                i32::from(self.rules().senses.shout) / if self.enemy(who).alert { 1 } else { 2 };
            self.emit_aloud(at, earshot, event);
        }
    }
}
