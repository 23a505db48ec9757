//! Carries out a command that has passed its check.

use super::enemy::Belief;
use super::{Command, Event, Game, Missile, Outcome, Phase, Status};
use crate::grid::{Dir, Item, Opacity, Pos, Rect, SIGHT_RADIUS, Tile};
use crate::mind::fortitude::Reputation;
use crate::mind::memory::Deed;
use crate::mind::{Actor, EnemyId};
use crate::rules::Factor;
use std::sync::Arc;

impl Game {
    /// `forced` settles the one roll a command can need, in place of the dice.
    pub(super) fn act(&mut self, command: &Command, forced: Option<bool>) {
        let rules = self.rules.clone();
        let (rules, here) = (&rules, self.player.pos);
        let lucky =
            self.odds(command).is_some_and(|odds| forced.unwrap_or_else(|| self.roll(odds)));
        self.player.run_timers();
        match *command {
            Command::Wait => {}
            Command::Move(dir) => self.walk_player(dir),
            Command::Close(dir) => self.move_door(Actor::Player, here.step(dir), false),
            Command::Fire(id) => {
                self.player.gun.loaded -= 1;
                self.player_noise(here, rules.senses.gunshot);
                self.reveal_player_to(id);
                self.shoot(Actor::Player, here, id, lucky);
            }
            Command::Suppress(spot) => self.suppress(spot),
            Command::Reload => {
                self.player.gun.reload(&rules.weapons.player);
                self.announce(Event::Reloaded { who: Actor::Player });
            }
            Command::Demand => self.demand_surrender(),
            Command::Flashbang(spot) => self.throw(Missile::Flashbang, spot),
            Command::Smoke(spot) => self.throw(Missile::Smoke, spot),
            Command::Camera(spot) => self.throw(Missile::Camera, spot),
            Command::Taunt(id) => {
                self.player_noise(here, rules.senses.shout);
                self.do_deed(Actor::Player, Actor::Enemy(id), Deed::Swear);
            }
            Command::Strike(id) => {
                self.player_noise(here, rules.senses.scuffle);
                self.do_deed(Actor::Player, Actor::Enemy(id), Deed::Strike);
            }
            Command::TakeDown(id) => self.take_down(id, lucky),
            Command::Bandage => {
                self.player.bandages -= 1;
                self.player.heal(rules.combat.bandage_heals);
                self.announce(Event::Bandaged);
            }
            Command::Cuff(who) => {
                self.player.cuffs -= 1;
                self.retire(who, Status::Captured);
                self.show_treatment(who, Reputation::Spares);
                self.announce(Event::Cuffed { who });
            }
            Command::Question(id) => self.question(id),
            Command::Release(who) => {
                self.show_treatment(who, Reputation::Spares);
                let prisoner = self.enemy_mut(who);
                (prisoner.released, prisoner.hands_up) = (true, false);
                self.announce(Event::Released { who });
            }
            Command::KillPrisoner(id) => {
                self.player_noise(here, rules.senses.gunshot);
                self.player.gun.loaded = self.player.gun.loaded.saturating_sub(1);
                self.kill(id, Actor::Player);
            }
            Command::NameGhost(id, ref kind, tether) => self.name_ghost(id, kind, tether),
            Command::Leave => self.phase = Phase::Over(Outcome::Cleared),
        }
    }

    pub(super) fn reveal_player_to(&mut self, id: EnemyId) {
        let news = Belief { at: self.player.pos, turn: self.turn };
        let enemy = self.enemy_mut(id);
        enemy.awareness.learn(news);
        enemy.asleep = false;
    }

    pub(super) fn move_door(&mut self, by: Actor, at: Pos, open: bool) {
        // A door is in plain sight only while it is open.
        self.terrain.set_door(at, true);
        let earshot = if let Actor::Ghost(_) = by { self.ghost_earshot() } else { 0 };
        self.emit_aloud(at, earshot, Event::Door { by, at, open });
        self.terrain.set_door(at, open);
    }

    fn walk_player(&mut self, dir: Dir) {
        let (from, to) = (self.player.pos, self.player.pos.step(dir));
        if self.terrain.tile(to) == Tile::Door {
            return self.move_door(Actor::Player, to, true);
        }
        if let Some(prisoner) = self.enemy_at(to).map(|enemy| enemy.id) {
            self.place_enemy(prisoner, from);
        }
        self.player.pos = to;
        if self.player.camera.take_if(|camera| *camera == to).is_some() {
            self.player.has_camera = true;
            self.announce(Event::CameraRecovered);
        }
        if let Some(&item) = self.items.0.get(&to).filter(|item| item.is_portable()) {
            Arc::make_mut(&mut self.items).0.remove(&to);
            self.player.stow(item, &self.rules);
            self.announce(Event::PickedUp { item });
            if item == Item::Keepsake {
                self.study_keepsake(to);
            }
        }
    }

    fn suppress(&mut self, spot: Pos) {
        let (combat, from) = (self.rules().combat.clone(), self.player.pos);
        self.player.gun.loaded -= u16::from(combat.burst_rounds);
        self.player_noise(from, self.rules().senses.gunshot);
        self.announce(Event::Burst { from, to: spot });
        for id in self.enemies_around(spot, combat.burst_radius.into()) {
            self.pin(id, combat.burst_pin_turns);
            self.reveal_player_to(id);
        }
    }

    fn demand_surrender(&mut self) {
        self.player_noise(self.player.pos, self.rules().senses.shout);
        self.announce(Event::Demand);
        let turns = self.rules().factors.challenged.turns;
        for who in self.enemies_around(self.player.pos, SIGHT_RADIUS) {
            self.reveal_player_to(who);
            let enemy = self.enemy_mut(who);
            let sum = &enemy.record.breakdown;
            let total = sum.total() - sum.value(Factor::Challenged);
            let feelings = &mut enemy.feelings;
            if feelings.challenged == 0 && feelings.refused_at.is_none_or(|refused| total < refused)
            {
                (feelings.challenged, feelings.refused_at) = (turns, Some(total));
            } else if !enemy.hands_up {
                enemy.prompt(crate::rules::Cue::Refuse, None);
                self.announce(Event::Refused { who });
            }
        }
    }

    fn throw(&mut self, what: Missile, spot: Pos) {
        let combat = self.rules().combat.clone();
        self.announce(Event::Thrown { what, from: self.player.pos, to: spot });
        match what {
            Missile::Flashbang => {
                self.player.flashbangs -= 1;
                self.player_noise(spot, self.rules().senses.flashbang);
                for id in self.enemies_around(spot, combat.flash_radius.into()) {
                    self.pin(id, combat.flash_turns);
                    let enemy = self.enemy_mut(id);
                    (enemy.feelings.blind, enemy.aiming) = (combat.flash_turns, false);
                }
            }
            Missile::Smoke => {
                self.player.smoke -= 1;
                let radius = i32::from(combat.smoke_radius);
                let tiles = self.terrain.tiles();
                let fills = |&pos: &Pos| {
                    pos.distance_squared(spot) <= radius * (radius + 1)
                        && !tiles.tile(pos).is_opaque()
                        && tiles.sees(spot, pos)
                };
                let cloud: Vec<Pos> = Rect::around(spot, radius).cells().filter(fills).collect();
                cloud.into_iter().for_each(|pos| self.terrain.add_smoke(pos, combat.smoke_turns));
            }
            Missile::Camera => (self.player.has_camera, self.player.camera) = (false, Some(spot)),
        }
    }

    fn take_down(&mut self, who: EnemyId, success: bool) {
        self.announce(Event::TakeDown { who, success });
        if self.enemy(who).is_aware() {
            self.player_noise(self.player.pos, self.rules().senses.scuffle);
        }
        if success {
            // Out cold, and so past questioning.
            self.enemy_mut(who).questioned = true;
            self.retire(who, Status::Captured);
            self.shock_witnesses(who, Actor::Player);
        } else {
            self.hurt_player(Actor::Enemy(who), self.rules().combat.blow_damage);
        }
    }

    fn question(&mut self, who: EnemyId) {
        self.enemy_mut(who).questioned = true;
        let prisoner = self.enemy(who);
        let others =
            || self.active_enemies().filter(|e| e.squad == prisoner.squad && !e.is_prisoner());
        let unseen = others().map(|enemy| enemy.pos).filter(|&pos| !self.player_sees(pos));
        let nearest = unseen.min_by_key(|pos| pos.distance_squared(prisoner.pos));
        let event = Event::Questioned { who, others: others().count() as u32, nearest };
        self.knowledge.lead = nearest.or(self.knowledge.lead);
        self.announce(event);
        self.tell_of_ghost(self.enemy(who).pos);
    }
}
