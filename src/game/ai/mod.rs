//! The enemies' part of a turn: the world is turned into facts for `mind`, and its decisions into deeds.

mod options;
mod perceive;
mod perform;
mod routine;
mod situation;
mod spots;
mod talk;
mod walk;

pub use walk::Route;

use super::Game;
use super::noise::Soundscape;
use crate::grid::{Field, Nearby, Pos};
use crate::mind::utility::decide;
use crate::mind::{Actor, EnemyId};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What an action is aimed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Plan {
    #[default]
    Stay,
    /// A neighbouring cell.
    Step(Pos),
    /// Somewhere to walk to.
    Go(Pos),
    With(Actor),
}

/// Floods made this turn. They are shared by everyone who needs them, and then shown by the overlay.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    /// By the threat, and whether the field leads off the map.
    pub escape: BTreeMap<(Pos, bool), Arc<Field>>,
    pub sounds: Arc<[Soundscape]>,
}

impl Game {
    /// Step 3 of the turn.
    pub(super) fn let_enemies_act(&mut self) {
        self.fields.escape.clear();
        let rules = self.rules.clone();
        let standing = self.index_of(super::Enemy::is_standing);
        for id in (0..self.enemies.len() as u32).map(EnemyId) {
            if !self.enemy(id).is_active() {
                continue;
            }
            let leads = self.find_leads(id);
            let enemy = self.enemy(id);
            let stance = enemy.alert.then(|| enemy.stance());
            let situation = self.situation(enemy, &leads);
            let open = |action| self.plan(enemy, action, &leads, &standing);
            let (decision, plan) = decide(stance, situation, &rules.utility, open);
            let action = decision.chosen;
            self.enemy_mut(id).decision = Some(decision);
            self.perform(id, action, plan, &rules);
        }
    }

    fn index_of(&self, wanted: impl Fn(&super::Enemy) -> bool) -> Nearby<EnemyId> {
        Nearby::new(
            self.active_enemies().filter(|enemy| wanted(enemy)).map(|e| (e.pos, e.id)).collect(),
        )
    }
}
