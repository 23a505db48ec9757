//! Life in a quiet building.

use super::Plan;
use super::options::require;
use crate::game::{Enemy, Game};
use crate::grid::{Nearby, Pos};
use crate::mind::memory::Deed;
use crate::mind::utility::Closed;
use crate::mind::{Actor, EnemyId};
use crate::rules::{Action, Cue, Rules};
use rand::seq::IndexedRandom;

const TURNS_BETWEEN_QUARRELS: u32 = 120;
const QUARREL_RANGE: i32 = 2;

impl Game {
    pub(super) fn plan_routine(
        &self,
        enemy: &Enemy,
        action: Action,
        standing: &Nearby<EnemyId>,
    ) -> Result<Plan, Closed> {
        let habits = &enemy.habits;
        require(!habits.sentry || action == Action::Sleep && enemy.asleep, Closed::MustStayAtPost)?;
        let companion = |range: i32| {
            let free =
                |mate: &Enemy| !mate.asleep && !mate.alert && mate.pos.steps_to(enemy.pos) <= range;
            let mate = self.nearest_mate(enemy, standing, free).ok_or(Closed::NobodyNear)?;
            Ok(Plan::With(Actor::Enemy(mate.id)))
        };
        match action {
            Action::Eat => habits.table.map(Plan::Go).ok_or(Closed::NoFood),
            Action::Sleep => habits.bed.map(Plan::Go).ok_or(Closed::NoBed),
            Action::Chat => companion(i32::MAX),
            Action::Quarrel => {
                let rested = enemy
                    .lately
                    .quarrelled
                    .is_none_or(|turn| self.turn.saturating_sub(turn) > TURNS_BETWEEN_QUARRELS);
                require(rested, Closed::JustDidThat).and_then(|()| companion(QUARREL_RANGE))
            }
            _ => {
                let building =
                    self.squad(enemy.squad).building.map(|id| self.map.layout().building(id));
                require(
                    building.is_some_and(|building| building.rooms.len() > 1),
                    Closed::NoOtherRoom,
                )
                .map(|()| Plan::Stay)
            }
        }
    }

    pub(super) fn live(&mut self, who: EnemyId, action: Action, plan: Plan, rules: &Rules) {
        let now = self.turn;
        match (action, plan) {
            (Action::Eat, Plan::Go(table)) => {
                if self.settle_at(who, table, 1) {
                    let enemy = &mut self.enemies[who.index()];
                    enemy.needs.hunger.satisfy(now, &rules.needs.hunger, &mut self.rng);
                    enemy.prompt(Cue::Eat, None);
                }
            }
            (Action::Sleep, Plan::Go(bed)) => {
                if self.enemy(who).asleep || self.settle_at(who, bed, 0) {
                    let enemy = &mut self.enemies[who.index()];
                    enemy.needs.fatigue.satisfy(now, &rules.needs.fatigue, &mut self.rng);
                    enemy.asleep = true;
                }
            }
            (Action::Chat, Plan::With(Actor::Enemy(mate))) => {
                if self.come_beside(who, mate) {
                    let enemy = &mut self.enemies[who.index()];
                    enemy.needs.company.satisfy(now, &rules.needs.company, &mut self.rng);
                    enemy.prompt(Cue::Chat, Some(mate));
                    self.enemy_mut(mate).needs.company.last = now.into();
                }
            }
            (Action::Quarrel, Plan::With(other)) => {
                self.enemy_mut(who).lately.quarrelled = Some(now);
                let deed = [Deed::Swear, Deed::Swear, Deed::Spit].choose(&mut self.rng).copied();
                self.do_deed(Actor::Enemy(who), other, deed.unwrap_or(Deed::Swear));
            }
            (Action::Patrol, _) => self.patrol(who),
            _ => _ = self.settle_at(who, self.enemy(who).habits.post, 0),
        }
    }

    /// Walks toward a place, and says whether it was already within `range`, or as near as it can get.
    fn settle_at(&mut self, who: EnemyId, place: Pos, range: i32) -> bool {
        let distance = self.enemy(who).pos.steps_to(place);
        let arrived = distance <= range
            || distance == range + 1
                && self.next_step(who, place).is_none_or(|next| !self.is_free(next));
        if !arrived {
            self.walk_toward(who, place);
        }
        arrived
    }

    fn patrol(&mut self, who: EnemyId) {
        let goal = self.errand(who);
        if let Some(goal) = goal {
            self.walk_toward(who, goal);
        }
        let now = self.turn;
        let enemy = self.enemy_mut(who);
        if goal.is_none_or(|goal| goal.steps_to(enemy.pos) <= 1) {
            (enemy.needs.exercise.last, enemy.route.errand) = (now.into(), None);
        }
    }
}
