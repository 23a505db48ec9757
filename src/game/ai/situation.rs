//! Measures the terms that an enemy weighs.

use crate::game::{Enemy, Game};
use crate::grid::{Pos, Tile, cover_against};
use crate::mind::utility::Situation;
use crate::mind::{Actor, EnemyId};
use crate::rules::{Action, Stance, Term};

/// A grudge is pursued, and help is brought, only this far.
const ERRAND_RANGE: i32 = 10;
const HELP_RANGE: i32 = 3;

/// Things found out once for an enemy's turn, because both a term and a plan depend on them.
#[derive(Default)]
pub struct Leads {
    /// The next step toward the player, or of a search.
    pub approach: Option<Pos>,
    /// The next step of flight, which is its own cell at a way off the map.
    pub escape: Option<Pos>,
    pub grudge: Option<(Actor, i32)>,
    pub friend_in_need: Option<(EnemyId, i32)>,
}

impl Game {
    pub(super) fn find_leads(&mut self, id: EnemyId) -> Leads {
        let enemy = self.enemy(id);
        let mut leads = Leads::default();
        match enemy.alert.then(|| enemy.stance()) {
            Some(Stance::Surrender) => return leads,
            Some(Stance::Flee) => return Leads { escape: self.escape_step(id), ..leads },
            Some(Stance::Fight) => leads.approach = self.approach_step(id),
            Some(Stance::Posture) | None => {}
        }
        let (enemy, deeds) = (self.enemy(id), &self.rules().deeds);
        let answerable = |who: Actor| self.where_to_answer(enemy, who).is_some();
        leads.grudge = enemy.memories.worst_grudge(self.turn, deeds, answerable);
        leads.friend_in_need =
            enemy.record.witnesses.friends.into_iter().flatten().find_map(|friend| {
                let near = self.enemy(friend).pos.steps_to(enemy.pos) <= HELP_RANGE
                    && self.enemy(friend).is_active();
                near.then(|| self.help_needed(id, friend))??;
                // Someone with a grudge leaves them be, and a friend hurries.
                let grudge = enemy.memories.grudge_against(Actor::Enemy(friend), self.turn, deeds);
                (grudge <= 0).then_some((friend, 60 - grudge))
            });
        leads
    }

    /// Where an enemy would have to go to answer someone, as far as it knows.
    pub(super) fn where_to_answer(&self, enemy: &Enemy, who: Actor) -> Option<Pos> {
        let place = match who {
            Actor::Player => enemy.awareness.belief.filter(|_| !enemy.awareness.lead_is_cold)?.at,
            Actor::Enemy(other) => Some(self.enemy(other)).filter(|other| other.is_active())?.pos,
            // A ghost can be cursed from anywhere.
            Actor::Ghost(_) => enemy.pos,
        };
        (place.steps_to(enemy.pos) <= ERRAND_RANGE && self.map.layout().connected(enemy.pos, place))
            .then_some(place)
    }

    pub(super) fn situation(&self, enemy: &Enemy, leads: &Leads) -> Situation {
        let (rules, now, seen) = (self.rules(), self.turn, &enemy.record.witnesses);
        let mut situation = Situation::default();
        situation.previous = enemy.action();
        situation.unfinished = match enemy.action() {
            Some(Action::Eat) => enemy.needs.hunger.is_under_way(),
            // A sentry whom the map put to sleep stays so until woken.
            Some(Action::Sleep) => enemy.needs.fatigue.is_under_way() || enemy.habits.sentry,
            Some(Action::Chat) => enemy.needs.company.is_under_way(),
            _ => false,
        };
        if let Some(threat) = enemy.threat() {
            let (near, far) = (i32::from(rules.curves.near), i32::from(rules.curves.far));
            let nearness = ((far - enemy.pos.steps_to(threat)) * 100 / (far - near)).clamp(0, 100);
            situation.set(Term::ThreatNear, nearness);
            situation.set(Term::ThreatFar, 100 - nearness);
        }
        if enemy.awareness.sees_player {
            let covered = cover_against(self.terrain.tiles(), self.player.pos, enemy.pos).is_some();
            situation.set_if(Term::ThreatInSight, true);
            situation.set(Term::GoodOdds, self.enemy_odds(enemy, self.player.pos).into());
            situation.set_if(Term::TargetInCover, covered);
            situation.set_if(Term::Exposed, seen.cover.is_none());
        }
        situation.set_if(Term::InCover, seen.cover.is_some());
        situation.set_if(Term::Pinned, enemy.feelings.pinned > 0);
        situation.set_if(Term::Wounded, enemy.wounded);
        situation.set_if(Term::Alone, seen.friends[0].is_none());
        situation.set_if(Term::ManningGun, enemy.habits.on_gun && enemy.pos == enemy.habits.post);
        if let Some(next) = leads.approach {
            let leaves_home = self.squad(enemy.squad).building.is_some()
                && self.terrain.tile(next) == Tile::Ground;
            situation.set_if(
                Term::Outdoors,
                leaves_home && self.terrain.tile(enemy.habits.post) != Tile::Ground,
            );
            situation.set_if(Term::NerveWouldFail, !self.nerve_holds_at(enemy, next));
        }
        situation.set_if(Term::OutOfAmmo, enemy.gun.rounds() == 0);
        let magazine = i32::from(enemy.weapon(rules).magazine);
        situation.set(Term::MagazineEmpty, 100 - 100 * i32::from(enemy.gun.loaded) / magazine);
        let since_shot = enemy
            .lately
            .fired
            .map_or(u8::MAX.into(), |turn| now.saturating_sub(turn).min(255) as i32);
        situation.set(
            Term::FiredLately,
            100 - 100 * (since_shot - 1).max(0) / i32::from(rules.curves.shot_memory.max(1)),
        );
        situation.set(
            Term::Zeal,
            ((i32::from(enemy.start) - i32::from(rules.squads.zealot) + 1) * 25).min(100),
        );
        situation.set(Term::Grudge, leads.grudge.map_or(0, |(_, grudge)| grudge.min(100)));
        situation
            .set(Term::FriendInNeed, leads.friend_in_need.map_or(0, |(_, care)| care.min(100)));
        let needs = &enemy.needs;
        for (term, need) in [
            (Term::Hunger, needs.hunger),
            (Term::Fatigue, needs.fatigue),
            (Term::Loneliness, needs.company),
            (Term::Restlessness, needs.exercise),
        ] {
            situation.set(term, need.percent(now).min(rules.curves.need_cap.into()));
        }
        situation
    }
}
