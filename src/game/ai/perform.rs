//! Does what an enemy decided.

use super::Plan;
use crate::game::enemy::Flight;
use crate::game::{Event, Game, Status};
use crate::grid::{Pos, SIGHT_RADIUS};
use crate::mind::memory::Deed;
use crate::mind::{Actor, EnemyId};
use crate::rules::{Action, Cue, Rules};

impl Game {
    pub(super) fn perform(&mut self, who: EnemyId, action: Action, plan: Plan, rules: &Rules) {
        self.leave_off_all_but(who, action);
        let (at, me) = (self.enemy(who).pos, Actor::Enemy(who));
        match (action, plan) {
            (Action::Rearm, _) => {
                self.enemy_mut(who).armed = true;
                self.emit(at, Event::Rearmed { who });
            }
            (Action::Aim, _) => {
                self.enemy_mut(who).aiming = true;
                self.emit(
                    at,
                    Event::Aim { who, odds: self.enemy_odds(self.enemy(who), self.player.pos) },
                );
            }
            (Action::Fire, _) => self.fire_at_player(who),
            (Action::FireHigh, _) => {
                self.discharge(who);
                self.pin_player(at);
                self.emit(at, Event::FireHigh { who, from: at, to: self.player.pos });
            }
            (Action::Strike, _) => self.do_deed(me, Actor::Player, Deed::Strike),
            (Action::Reload, _) => {
                let enemy = self.enemy_mut(who);
                enemy.gun.reload(enemy.weapon(rules));
                self.emit(at, Event::Reloaded { who: me });
            }
            (Action::Threaten, _) => self.enemy_noise(who, rules.senses.shout),
            (Action::SendForHelp, _) => self.send_for_help(who),
            (Action::WarnDeserter, Plan::With(Actor::Enemy(deserter))) => self.warn(who, deserter),
            (Action::ShootDeserter, Plan::With(Actor::Enemy(deserter))) => {
                self.punish(who, deserter)
            }
            (Action::Answer, Plan::With(other)) => self.go_and_answer(who, other),
            (Action::Help, Plan::With(Actor::Enemy(friend))) => {
                if let Some(deed) =
                    self.help_needed(who, friend).filter(|_| self.come_beside(who, friend))
                {
                    self.do_deed(me, Actor::Enemy(friend), deed);
                }
            }
            (Action::ShutDoor, Plan::Step(door)) => {
                self.enemy_mut(who).came_from = None;
                self.move_door(me, door, false);
            }
            (Action::Run, Plan::Step(next)) if next == at => {
                self.retire_after_acting(who, Status::Escaped);
                self.emit(at, Event::Escaped { who });
            }
            (Action::Regroup, Plan::Go(goal)) => self.regroup(who, goal),
            (Action::RaiseHands, _) if !self.enemy(who).hands_up => {
                let enemy = self.enemy_mut(who);
                (enemy.hands_up, enemy.armed) = (true, false);
                self.emit(at, Event::HandsUp { who });
            }
            (
                Action::Eat
                | Action::Sleep
                | Action::Chat
                | Action::Quarrel
                | Action::Patrol
                | Action::Guard,
                _,
            ) => {
                self.live(who, action, plan, rules);
            }
            (_, Plan::Step(next)) => self.step_to(who, next),
            (_, Plan::Go(goal)) => self.walk_toward(who, goal),
            (_, Plan::Stay | Plan::With(_)) => {}
        }
        if let Some(cue) = cue_for(action) {
            self.enemy_mut(who).prompt(cue, None);
        }
    }

    /// Anything can interrupt anything: an aim, a warning, raised hands, a meal.
    fn leave_off_all_but(&mut self, who: EnemyId, action: Action) {
        let enemy = self.enemy_mut(who);
        (enemy.aiming, enemy.warned) = (false, None);
        enemy.hands_up &= matches!(action, Action::RaiseHands | Action::Plead | Action::Cower);
        enemy.asleep &= action == Action::Sleep;
        let needs = &mut enemy.needs;
        for (need, served_by) in [
            (&mut needs.hunger, Action::Eat),
            (&mut needs.fatigue, Action::Sleep),
            (&mut needs.company, Action::Chat),
        ] {
            if action != served_by {
                need.interrupt();
            }
        }
        if action == Action::Run && matches!(enemy.flight, Flight::Joining(_)) {
            enemy.flight = Flight::Spent;
        }
    }

    /// Keeps the decision, so that this turn's frame still shows why it left.
    fn retire_after_acting(&mut self, who: EnemyId, status: Status) {
        let decision = self.enemy_mut(who).decision.take();
        self.retire(who, status);
        self.enemy_mut(who).decision = decision;
    }

    fn discharge(&mut self, who: EnemyId) {
        let now = self.turn;
        let enemy = self.enemy_mut(who);
        enemy.gun.loaded -= 1;
        enemy.lately.fired = Some(now);
        self.enemy_noise(who, self.rules().senses.gunshot);
    }

    fn fire_at_player(&mut self, who: EnemyId) {
        let (from, to, by) = (self.enemy(who).pos, self.player.pos, Actor::Enemy(who));
        let hit = self.roll(self.enemy_odds(self.enemy(who), to));
        self.discharge(who);
        self.emit_aloud(from, SIGHT_RADIUS, Event::Shot { by, at: Actor::Player, from, to, hit });
        if hit {
            self.hurt_player(by, self.enemy(who).weapon(self.rules()).damage);
        } else {
            self.pin_player(from);
        }
    }

    fn warn(&mut self, who: EnemyId, deserter: EnemyId) {
        let now = self.turn;
        let zealot = self.enemy_mut(who);
        (zealot.warned, zealot.lately.punished) = (Some(deserter), Some(now));
        zealot.cue = Some((Cue::Warn, Some(deserter)));
        self.remember(deserter, Actor::Enemy(who), Deed::Threaten, self.rules().deeds.threaten);
        self.emit(self.enemy(who).pos, Event::Warned { who, deserter });
    }

    fn punish(&mut self, who: EnemyId, deserter: EnemyId) {
        let (from, to, now) = (self.enemy(who).pos, self.enemy(deserter).pos, self.turn);
        let hit = self.roll(self.enemy_odds(self.enemy(who), to));
        self.discharge(who);
        for id in self.onlookers(to).into_iter().filter(|&id| id != who && id != deserter) {
            self.enemy_mut(id).feelings.example_turn = Some(now);
        }
        self.shoot(Actor::Enemy(who), from, deserter, hit);
    }

    fn go_and_answer(&mut self, who: EnemyId, other: Actor) {
        let enemy = self.enemy(who);
        let Some(place) = self.where_to_answer(enemy, other) else { return };
        if place != enemy.pos && !self.terrain.tiles().within_reach(enemy.pos, place) {
            self.walk_toward(who, place);
        } else if other == Actor::Player && place != self.player.pos {
            self.enemy_mut(who).awareness.lead_is_cold = true;
        } else {
            self.answer(who, other);
        }
    }

    /// Walks toward someone, and says whether it was already beside them.
    pub(super) fn come_beside(&mut self, who: EnemyId, other: EnemyId) -> bool {
        let goal = self.enemy(other).pos;
        let beside = self.terrain.tiles().within_reach(self.enemy(who).pos, goal);
        if !beside {
            self.walk_toward(who, goal);
        }
        beside
    }

    fn regroup(&mut self, who: EnemyId, goal: Pos) {
        self.set_out_to_join(who);
        self.walk_toward(who, goal);
        let (layout, at) = (self.map.layout(), self.enemy(who).pos);
        if at.steps_to(goal) <= 1
            || layout.room_at(at).is_some() && layout.building_at(at) == layout.building_at(goal)
        {
            self.bring_news(who);
        }
    }
}

fn cue_for(action: Action) -> Option<Cue> {
    Some(match action {
        Action::Aim => Cue::Aim,
        Action::Search => Cue::Search,
        Action::Reload => Cue::Reload,
        Action::Threaten => Cue::Threaten,
        Action::FireHigh => Cue::FireHigh,
        Action::Run => Cue::Run,
        Action::Cower => Cue::Cower,
        Action::Plead => Cue::Plead,
        Action::SendForHelp => Cue::SendForHelp,
        _ => return None,
    })
}
