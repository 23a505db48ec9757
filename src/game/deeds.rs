//! Deeds, which work the same whoever does them and whoever they are done to.

use super::{Event, Game};
use crate::grid::Pos;
use crate::mind::memory::{Deed, Group, Memory};
use crate::mind::{Actor, EnemyId};
use crate::rules::Cue;

const SHARED_ROUNDS: u16 = 2;

impl Game {
    pub(super) fn position_of(&self, actor: Actor) -> Pos {
        match actor {
            Actor::Player => self.player.pos,
            Actor::Enemy(id) => self.enemy(id).pos,
            Actor::Ghost(id) => self.ghosts[id.index()].pos,
        }
    }

    pub(super) fn do_deed(&mut self, by: Actor, to: Actor, deed: Deed) {
        self.do_weighed_deed(by, to, deed, deed.weight(&self.rules().deeds));
    }

    /// Pays back a grudge. Payback rankles half as much as what caused it, so feuds die down.
    pub(super) fn answer(&mut self, id: EnemyId, to: Actor) {
        let rules = &self.rules().deeds;
        let grudge = self.enemy(id).memories.grudge_against(to, self.turn, rules);
        let deed = Deed::answering(grudge, rules);
        self.enemy_mut(id).memories.settle(to);
        self.do_weighed_deed(Actor::Enemy(id), to, deed, (grudge / 2).clamp(0, 255) as u8);
    }

    fn do_weighed_deed(&mut self, by: Actor, to: Actor, deed: Deed, weight: u8) {
        let place = if let Actor::Enemy(_) = to { to } else { by };
        self.emit(self.position_of(place), Event::Deed { by, to, deed });
        if let Actor::Enemy(doer) = by {
            let other = if let Actor::Enemy(other) = to { Some(other) } else { None };
            match deed.group() {
                Group::Offend => self.enemy_mut(doer).prompt(Cue::Offend, other),
                Group::Help => self.enemy_mut(doer).prompt(Cue::Help, other),
                Group::Threaten | Group::Kill => {}
            }
        }
        match to {
            Actor::Player if deed == Deed::Strike => {
                self.hurt_player(by, self.rules().combat.blow_damage)
            }
            Actor::Player | Actor::Ghost(_) => {}
            Actor::Enemy(id) => {
                self.remember(id, by, deed, weight);
                self.receive(id, by, deed);
            }
        }
    }

    pub(super) fn remember(&mut self, id: EnemyId, who: Actor, deed: Deed, weight: u8) {
        let turn = self.turn;
        self.enemy_mut(id).memories.remember(Memory { who, deed, turn, weight });
    }

    fn receive(&mut self, id: EnemyId, by: Actor, deed: Deed) {
        let now = self.turn;
        if by == Actor::Player {
            self.reveal_player_to(id);
        }
        let receiver = self.enemy_mut(id);
        match deed {
            Deed::Strike => {
                (receiver.aiming, receiver.warned, receiver.asleep) = (false, None, false)
            }
            Deed::Bandage => receiver.wounded = false,
            Deed::ShareAmmo => {
                receiver.gun.spare = receiver.gun.spare.saturating_add(SHARED_ROUNDS)
            }
            Deed::ShareFood => receiver.needs.hunger.last = now.into(),
            Deed::Swear | Deed::Spit | Deed::Threaten | Deed::Kill => {}
        }
        if let Actor::Enemy(giver) = by {
            let giver = self.enemy_mut(giver);
            match deed {
                Deed::Bandage => giver.has_bandage = false,
                Deed::ShareAmmo => giver.gun.spare = giver.gun.spare.saturating_sub(SHARED_ROUNDS),
                _ => {}
            }
        }
    }

    /// What one enemy could do for another now, if anything.
    pub(super) fn help_needed(&self, helper: EnemyId, friend: EnemyId) -> Option<Deed> {
        let (helper, friend) = (self.enemy(helper), self.enemy(friend));
        let hunger = |who: &super::Enemy| who.needs.hunger.percent(self.turn);
        if friend.wounded && helper.has_bandage {
            Some(Deed::Bandage)
        } else if friend.gun.rounds() == 0 && helper.gun.spare >= 2 * SHARED_ROUNDS {
            Some(Deed::ShareAmmo)
        } else {
            let can_spare = !helper.alert && !friend.asleep && hunger(helper) < 15;
            (can_spare && hunger(friend) > 60).then_some(Deed::ShareFood)
        }
    }
}
