//! Step 2 of the turn: everyone perceives and is assessed, all from the same state of the world.

use crate::game::enemy::{Awareness, Belief, HISTORY, Record, StanceChange, Witnesses};
use crate::game::{Enemy, Event, Game, Role, Status};
use crate::grid::{Nearby, Opacity, Pos, SIGHT_RADIUS, cover_against, is_trapped};
use crate::mind::EnemyId;
use crate::mind::fortitude::{Breakdown, Factor, Facts, Leader, Nerve, Stance, assess};
use crate::rules::{Action, Cue, Rules, Training};
use std::sync::Arc;

/// In a crowd, the count of broken squadmates stops here.
const MOST_BROKEN_COUNTED: u8 = 6;

struct Crowd {
    standing: Nearby<EnemyId>,
    broken: Nearby<EnemyId>,
}

struct Perception {
    awareness: Awareness,
    woken: bool,
    mourns_leader: bool,
    record: Record,
}

impl Game {
    pub(in crate::game) fn assess_enemies(&mut self, included: impl Fn(EnemyId) -> bool) {
        self.fields.sounds = self.spread_noises().into();
        let crowd = Crowd {
            standing: self.index_of(Enemy::is_standing),
            broken: self.index_of(Enemy::is_broken),
        };
        let mut perceptions = Vec::with_capacity(self.enemies.len());
        let assessed = self.active_enemies().filter(|enemy| included(enemy.id));
        perceptions.extend(assessed.map(|enemy| (enemy.id, self.perceive(enemy, &crowd))));
        let rules = self.rules.clone();
        for (id, perception) in perceptions {
            self.take_in(id, perception, &rules);
        }
    }

    fn perceive(&self, enemy: &Enemy, crowd: &Crowd) -> Perception {
        let can_see = |pos: Pos| enemy.feelings.blind == 0 && self.terrain.sees(enemy.pos, pos);
        let mut seen = Witnesses { fallen: enemy.record.witnesses.fallen, ..Witnesses::default() };
        let mut friends = 0;
        crowd.standing.scan(enemy.pos, |pos, id| {
            if id != enemy.id && can_see(pos) {
                seen.friends[friends] = Some(id);
                friends += 1;
            }
            friends < seen.friends.len() && enemy.feelings.blind == 0
        });
        let mut broken_in_sight = 0;
        crowd.broken.scan(enemy.pos, |pos, id| {
            if id != enemy.id && can_see(pos) && self.enemy(id).squad == enemy.squad {
                seen.broken.get_or_insert(id);
                broken_in_sight += 1;
            }
            broken_in_sight < MOST_BROKEN_COUNTED && enemy.feelings.blind == 0
        });
        let (awareness, woken) = self.sense(enemy, &seen, can_see(self.player.pos));
        // Someone who suspects nothing is assessed as if they had just spotted the player.
        let threat = awareness.threat().unwrap_or(self.player.pos);
        seen.cover = cover_against(self.terrain.tiles(), enemy.pos, threat);
        let leader =
            self.squad(enemy.squad).leader.filter(|&id| id != enemy.id).map(|id| self.enemy(id));
        let leader_state = match leader {
            _ if enemy.feelings.mourns_leader => Leader::Dead,
            Some(leader) if leader.status == Status::Dead => Leader::Dead,
            Some(leader) if leader.status == Status::Captured => Leader::Captured,
            Some(leader) if leader.is_standing() && can_see(leader.pos) => Leader::InSight,
            _ => Leader::Absent,
        };
        seen.leader = leader.filter(|_| leader_state == Leader::InSight).map(|leader| leader.id);
        let mut facts = Facts {
            friend_in_sight: friends > 0,
            in_cover: seen.cover.is_some(),
            leader: leader_state,
            broken_in_sight,
            ..self.private_facts(enemy)
        };
        let mut breakdown = assess(&self.rules, &facts);
        // The search for a way out is the one costly fact, so it waits until it could matter.
        let faces_threat = awareness.sees_player || awareness.fears_ghost();
        let would_run = !self.rules().bands.stance(breakdown.total()).resists();
        if faces_threat && would_run && is_trapped(&self.terrain, enemy.pos, threat) {
            facts.trapped = true;
            breakdown = assess(&self.rules, &facts);
        }
        let mourns_leader = leader_state == Leader::Dead;
        Perception {
            awareness,
            woken,
            mourns_leader,
            record: Record { breakdown, witnesses: seen },
        }
    }

    /// The facts that need no looking around.
    fn private_facts(&self, enemy: &Enemy) -> Facts {
        let feelings = &enemy.feelings;
        let since = |turn: u32| self.turn.saturating_sub(turn);
        let mut beside = enemy.pos.neighbours().filter_map(|pos| self.enemy_at(pos));
        Facts {
            pinned: feelings.pinned > 0,
            wounded: enemy.wounded,
            rounds: Some(enemy.gun.rounds()),
            untrained: enemy.training == Training::Untrained,
            shocks: feelings.shocks,
            turns_since_shock: since(feelings.shock_turn),
            challenged: feelings.challenged > 0,
            turns_since_ghost: feelings.ghost_turn.map(since),
            crewed: enemy.role == Role::Gunner
                && beside.any(|mate| mate.squad == enemy.squad && mate.is_standing()),
            turns_since_example: feelings.example_turn.map(since),
            reputation: feelings.reputation,
            ..Facts::new(enemy.start.into())
        }
    }

    /// What it now knows of the player from ears, friends and eyes, and whether a sound woke it.
    fn sense(&self, enemy: &Enemy, seen: &Witnesses, player_in_sight: bool) -> (Awareness, bool) {
        let mut awareness = Awareness { sees_player: false, ..enemy.awareness };
        let mut heard = false;
        for news in self.fields.sounds.iter().filter_map(|sound| sound.news_at(enemy.pos)) {
            awareness.learn(news);
            heard = true;
        }
        if enemy.asleep && !heard {
            return (awareness, false);
        }
        let friends = seen.friends.into_iter().flatten();
        friends
            .filter_map(|id| self.enemy(id).awareness.belief)
            .for_each(|news| awareness.learn(news));
        let senses = &self.rules().senses;
        let distracted = matches!(enemy.action(), Some(Action::Eat | Action::Chat));
        let turns = u16::from(senses.notice_turns)
            + if distracted { senses.distracted_turns.into() } else { 0 };
        // A far figure takes twice as long to make out.
        let glimpse = if enemy.pos.steps_to(self.player.pos) <= SIGHT_RADIUS / 2 { 2 } else { 1 };
        awareness.glimpses =
            if player_in_sight { awareness.glimpses.saturating_add(glimpse) } else { 0 };
        if player_in_sight && (awareness.belief.is_some() || awareness.glimpses > 2 * turns) {
            awareness.belief = Some(Belief { at: self.player.pos, turn: self.turn });
            (awareness.sees_player, awareness.lead_is_cold) = (true, false);
            awareness.last_saw_player = Some(self.turn);
        }
        (awareness, heard)
    }

    fn take_in(&mut self, who: EnemyId, perception: Perception, rules: &Rules) {
        let turn = self.turn;
        let watched = self.enemy(who).hands_up && self.player_sees(self.enemy(who).pos);
        let enemy = self.enemy_mut(who);
        let (was_alert, from, total) =
            (enemy.alert, enemy.stance(), perception.record.breakdown.total());
        let before = std::mem::replace(&mut enemy.record, perception.record);
        enemy.awareness = perception.awareness;
        enemy.asleep &= !perception.woken;
        enemy.feelings.mourns_leader = perception.mourns_leader;
        enemy.alert = enemy.threat().is_some();
        enemy.history[turn as usize % HISTORY] = total.clamp(-99, 99) as i8;
        if enemy.hands_up && rules.rallying.prisoners_stay {
            enemy.nerve.update_prisoner(rules, total, watched);
        } else if was_alert && enemy.alert {
            enemy.nerve.update(rules, total);
        } else {
            enemy.nerve = Nerve::new(rules, total);
        }
        let (to, at) = (enemy.stance(), enemy.pos);
        if !enemy.alert || was_alert && to == from {
            return;
        }
        // On turn 0 there is no earlier assessment to have changed from.
        let changed = to != from && turn > 0;
        let cause = cause_of_change(&before.breakdown, &enemy.record.breakdown, to < from)
            .filter(|_| changed);
        let after = enemy.record.clone();
        enemy.last_change = Some(Arc::new(StanceChange {
            turn,
            from: changed.then_some(from),
            to,
            before,
            after,
            cause,
        }));
        enemy.prompt([Cue::Surrender, Cue::Flee, Cue::Posture, Cue::Fight][to as usize], None);
        let event = match changed {
            true => Event::Stance { who, from, to, cause },
            false => Event::Alerted { who, stance: to },
        };
        self.emit(at, event);
    }

    /// Whether its stance would survive losing the friends, leader and cover it has here.
    pub(super) fn nerve_holds_at(&self, enemy: &Enemy, cell: Pos) -> bool {
        let Some(floor) = self.rules().bands.floor(enemy.stance()) else { return true };
        let (sum, seen, factors) =
            (&enemy.record.breakdown, &enemy.record.witnesses, &self.rules().factors);
        let in_sight = |id: EnemyId| self.terrain.sees(cell, self.enemy(id).pos);
        let mut total = sum.total();
        if factors.allies.enabled
            && seen.friends[0].is_some()
            && !seen.friends.into_iter().flatten().any(in_sight)
        {
            total += i32::from(factors.allies.otherwise) - sum.value(Factor::Allies);
        }
        if seen.leader.is_some_and(|leader| !in_sight(leader)) {
            total -= sum.value(Factor::Leader);
        }
        let exposed = |threat: Pos| cover_against(self.terrain.tiles(), cell, threat).is_none();
        if sum.value(Factor::Cover) > 0 && enemy.threat().is_some_and(exposed) {
            total -= sum.value(Factor::Cover);
        }
        total >= floor.min(sum.total()) || enemy.stance() < Stance::Posture
    }
}

/// The factor that moved furthest in the direction of the change.
fn cause_of_change(before: &Breakdown, after: &Breakdown, fell: bool) -> Option<Factor> {
    let push =
        |factor: Factor| (after.value(factor) - before.value(factor)) * if fell { -1 } else { 1 };
    let factors = before.lines().iter().chain(after.lines()).map(|line| line.factor);
    factors.filter(|&factor| push(factor) > 0).max_by_key(|&factor| push(factor))
}
