//! How much of a threat each person in view is, and whether the threat has just grown.

use super::{EnemyFrame, ObjectiveFrame, PlanFrame, View};
use crate::rules::Stance;
use std::collections::BTreeMap;

/// From least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Danger {
    /// Is not against the player.
    Harmless,
    Prisoner,
    Asleep,
    /// Would run or give up, or already does.
    Broken,
    Unaware,
    Noticing,
    Posturing,
    Fighting,
    /// Is aiming or has raised a fist, at the player or at a deserter.
    Attacking,
}

impl EnemyFrame {
    pub(crate) fn danger(&self) -> Danger {
        match self.morale.stance {
            _ if !self.is_against_player() => Danger::Harmless,
            _ if self.hands_up || !self.is_active() => Danger::Prisoner,
            _ if self.aim.is_some() || self.winding_up || self.warned.is_some() => {
                Danger::Attacking
            }
            _ if self.asleep => Danger::Asleep,
            Stance::Flee | Stance::Surrender => Danger::Broken,
            Stance::Fight if self.aware => Danger::Fighting,
            Stance::Posture if self.aware => Danger::Posturing,
            _ if self.notices_in.is_some() => Danger::Noticing,
            _ => Danger::Unaware,
        }
    }
}

/// Whether a clock is about to run out.
pub fn is_short(turns_left: Option<u32>) -> bool {
    turns_left.is_some_and(|turns| turns <= 5)
}

impl View {
    /// Whoever is likeliest to do harm soonest, or whom a plan hangs on, or else is nearest.
    pub(crate) fn greatest_danger(&self) -> Option<&EnemyFrame> {
        self.greatest_danger_among(self.active_people())
    }

    pub(crate) fn greatest_danger_among<'a>(
        &self,
        people: impl Iterator<Item = &'a EnemyFrame>,
    ) -> Option<&'a EnemyFrame> {
        people.max_by_key(|enemy| {
            let distance = enemy.pos.distance_squared(self.player.pos);
            let soon = std::cmp::Reverse(enemy.aim_left);
            let is_attacking = enemy.danger() == Danger::Attacking;
            let is_key = self.plans.iter().any(|plan| plan.hangs_on == Some(enemy.id));
            let shot = (is_attacking, enemy.warned.is_none(), soon, enemy.aim);
            (shot, is_key && enemy.is_against_player(), enemy.danger(), -distance)
        })
    }

    pub(crate) fn is_hunted(&self) -> bool {
        self.cases.iter().any(|case| case.hunts_player())
            || self.ghosts.iter().any(|ghost| ghost.hunting && ghost.is_after_player)
    }

    /// Whether the player should look at the screen again before doing anything more.
    pub(crate) fn is_more_dangerous_than(&self, before: &Self) -> bool {
        let dangers: BTreeMap<_, _> =
            before.people().map(|person| (person.id, person.danger())).collect();
        let has_grown = |enemy: &EnemyFrame| {
            let earlier = dangers.get(&enemy.id).copied();
            enemy.danger() >= Danger::Noticing && Some(enemy.danger()) > earlier
        };
        let has_news = |plan: &PlanFrame| {
            let is_same = |old: &PlanFrame| old.by == plan.by && old.plan == plan.plan;
            plan.goes_in == 1 || !before.plans.iter().any(is_same)
        };
        let is_pressing = |(now, then): (&ObjectiveFrame, &ObjectiveFrame)| {
            let left = now.turns_left(self.turn);
            let earlier = then.turns_left(before.turn);
            now.state != then.state || is_short(left) && !is_short(earlier)
        };
        self.people().any(has_grown)
            || self.objectives.iter().zip(&before.objectives).any(is_pressing)
            || self.player.health < before.player.health
            || self.is_hunted() && !before.is_hunted()
            || self.covered.iter().any(|spot| !before.covered.contains(spot))
            || self.bombs.len() > before.bombs.len()
            || self.plans.iter().any(has_news)
            || self.phase != before.phase
    }
}
