//! Odds, wounds and deaths, and what they do to those who see them.

use super::player::Pin;
use super::{Command, Enemy, Event, Game, Status};
use crate::grid::{Pos, SIGHT_RADIUS, cover_against};
use crate::mind::fortitude::{Reputation, shock_value};
use crate::mind::memory::Deed;
use crate::mind::{Actor, EnemyId};
use crate::rules::Weapon;
use rand::RngExt;

/// No shot or struggle is hopeless, and none is certain.
const ODDS: std::ops::RangeInclusive<i32> = 5..=95;

fn bounded(percent: i32) -> u8 {
    percent.clamp(*ODDS.start(), *ODDS.end()) as u8
}

impl Game {
    pub(super) fn roll(&mut self, odds: u8) -> bool {
        self.rng.random_range(0..100u32) < odds.into()
    }

    /// The chance that a checked command succeeds, if it is a matter of chance.
    pub(super) fn odds(&self, command: &Command) -> Option<u8> {
        let (combat, player) = (&self.rules().combat, &self.player);
        let shaken = if player.shaken > 0 { combat.shaken_penalty.into() } else { 0 };
        match *command {
            Command::Fire(id) => {
                let weapon = &self.rules().weapons.player;
                Some(self.hit_odds(
                    weapon,
                    (player.pos, self.enemy(id).pos),
                    player.pinned.is_some(),
                    shaken,
                ))
            }
            Command::TakeDown(id) if !self.enemy(id).is_aware() => Some(100),
            Command::TakeDown(id) => {
                let enemy = self.enemy(id);
                let blind =
                    if enemy.feelings.blind > 0 { combat.takedown_blind_bonus.into() } else { 0 };
                let resistance = i32::from(combat.takedown_per_point)
                    * enemy.record.breakdown.total().clamp(-99, 99);
                Some(bounded(i32::from(combat.takedown_base) - resistance + blind - shaken))
            }
            _ => None,
        }
    }

    pub(super) fn enemy_odds(&self, shooter: &Enemy, target: Pos) -> u8 {
        self.hit_odds(
            shooter.weapon(self.rules()),
            (shooter.pos, target),
            shooter.feelings.pinned > 0,
            0,
        )
    }

    fn hit_odds(&self, weapon: &Weapon, (from, to): (Pos, Pos), pinned: bool, penalty: i32) -> u8 {
        let covered = cover_against(self.terrain.tiles(), to, from).is_some();
        let cover = if covered { self.rules().combat.cover_penalty.into() } else { 0 };
        let odds = i32::from(weapon.accuracy)
            - i32::from(weapon.falloff) * from.steps_to(to)
            - cover
            - penalty;
        bounded(if pinned { odds / 2 } else { odds })
    }

    pub(super) fn shoot(&mut self, by: Actor, from: Pos, target: EnemyId, hit: bool) {
        let to = self.enemy(target).pos;
        self.emit_aloud(
            from,
            SIGHT_RADIUS,
            Event::Shot { by, at: Actor::Enemy(target), from, to, hit },
        );
        if !hit {
            return self.pin(target, self.rules().combat.near_miss_pin_turns);
        }
        let hits = if by == Actor::Player { self.rules().weapons.player.damage } else { 1 };
        for _ in 0..hits.min(2) {
            match self.enemy(target) {
                enemy if !enemy.is_active() => {}
                enemy if enemy.wounded => self.kill(target, by),
                _ => self.wound(target),
            }
        }
    }

    pub(super) fn wound(&mut self, who: EnemyId) {
        let enemy = self.enemy_mut(who);
        (enemy.wounded, enemy.aiming, enemy.asleep) = (true, false, false);
        self.emit(self.enemy(who).pos, Event::Wounded { who });
    }

    pub(super) fn pin(&mut self, id: EnemyId, turns: u8) {
        let feelings = &mut self.enemy_mut(id).feelings;
        feelings.pinned = feelings.pinned.max(turns);
    }

    pub(super) fn pin_player(&mut self, from: Pos) {
        let turns = self.rules().combat.near_miss_pin_turns;
        self.player.pinned = (turns > 0).then_some(Pin { from, turns });
    }

    pub(super) fn hurt_player(&mut self, by: Actor, damage: u8) {
        self.player.health = self.player.health.saturating_sub(damage.into());
        self.announce(Event::PlayerHurt { by, damage });
    }

    /// Takes an enemy out of play.
    pub(super) fn retire(&mut self, id: EnemyId, status: Status) {
        let enemy = self.enemy_mut(id);
        (enemy.status, enemy.aiming, enemy.warned, enemy.decision) = (status, false, None, None);
    }

    pub(super) fn kill(&mut self, who: EnemyId, by: Actor) {
        let (at, prisoner) = (self.enemy(who).pos, self.enemy(who).is_prisoner());
        self.retire(who, Status::Dead);
        self.emit(at, Event::Killed { who, by, prisoner });
        self.shock_witnesses(who, by);
        if prisoner && by == Actor::Player {
            self.player.prisoners_killed = self.player.prisoners_killed.saturating_add(1);
            self.show_treatment(who, Reputation::Kills);
        }
        if prisoner {
            self.raise_ghost(who, by);
        }
    }

    /// Those awake and unblinded who can see the spot.
    pub(super) fn onlookers(&self, at: Pos) -> Vec<EnemyId> {
        let mut near = self.enemies_around(at, SIGHT_RADIUS);
        near.retain(|&id| !self.enemy(id).asleep && self.enemy(id).feelings.blind == 0);
        near
    }

    pub(super) fn shock_witnesses(&mut self, victim: EnemyId, by: Actor) {
        let (rules, now) = (self.rules.clone(), self.turn);
        let (at, squad, killed) = {
            let victim = self.enemy(victim);
            (victim.pos, victim.squad, victim.status == Status::Dead)
        };
        for id in self.onlookers(at) {
            if by == Actor::Player {
                self.reveal_player_to(id);
            }
            let witness = self.enemy_mut(id);
            if witness.squad != squad || by == Actor::Enemy(id) {
                continue;
            }
            let was_friend =
                witness.memories.grudge_against(Actor::Enemy(victim), now, &rules.deeds) < 0;
            let feelings = &mut witness.feelings;
            if shock_value(&rules, feelings.shocks, now.saturating_sub(feelings.shock_turn)) == 0 {
                feelings.shocks = 0;
            }
            feelings.shocks = feelings.shocks.saturating_add(1 + u8::from(was_friend));
            (feelings.shock_turn, witness.record.witnesses.fallen) = (now, Some(victim));
            if was_friend && killed {
                self.remember(id, by, Deed::Kill, Deed::Kill.weight(&rules.deeds));
            }
        }
    }

    /// Lets onlookers see what becomes of the player's prisoners. A killing is never forgotten.
    pub(super) fn show_treatment(&mut self, prisoner: EnemyId, treatment: Reputation) {
        for id in self.onlookers(self.enemy(prisoner).pos) {
            let known = &mut self.enemy_mut(id).feelings.reputation;
            *known = treatment.max(*known);
        }
    }
}
