//! What each ghost ability does. A new one is a variant of `Ability` and an arm here.

use crate::game::enemy::Belief;
use crate::game::{Event, Game};
use crate::ghost::State;
use crate::grid::{Pos, Rect, Tile};
use crate::mind::memory::Deed;
use crate::mind::{Actor, GhostId};
use crate::rules::Ability;

impl Game {
    pub(super) fn use_ability(&mut self, who: GhostId, ability: Ability, first: bool) {
        let (at, reach) = (self.ghost(who).pos, self.ghost_reach());
        if first {
            self.emit_aloud(at, self.ghost_earshot(), Event::GhostAbility { who, ability, at });
            self.give_sign(who, at);
        }
        let in_reach = self.enemies_near(at, reach, |_| true);
        let player_in_reach = self.player.pos.steps_to(at) <= reach;
        match ability {
            Ability::Hurl => self.hurl(who, at),
            Ability::Wail => {
                self.scare_enemies(in_reach, at);
                if player_in_reach {
                    self.player.shaken = self.rules().haunting.shaken_turns;
                }
            }
            Ability::Slam => {
                for door in Rect::around(at, reach).cells() {
                    if self.terrain.tile(door) == Tile::OpenDoor && self.is_free(door) {
                        self.terrain.set_door(door, false);
                    }
                }
                self.scare_enemies(self.enemies_around(at, reach), at);
            }
            Ability::Jam => {
                in_reach.into_iter().for_each(|id| self.enemy_mut(id).gun.jam());
                if player_in_reach {
                    self.player.gun.jam();
                }
            }
            Ability::Mimic => {
                // They come to the voice as they would to word of the player. The calm are only unnerved.
                let news = Belief { at, turn: self.turn };
                let (hunting, calm): (Vec<_>, Vec<_>) =
                    in_reach.into_iter().partition(|&id| self.enemy(id).is_aware());
                hunting.into_iter().for_each(|id| self.enemy_mut(id).awareness.learn(news));
                self.scare_enemies(calm, at);
            }
            Ability::Possess => {
                let with_neighbour = in_reach.into_iter().find_map(|id| {
                    let mut near = self.enemies_around(self.enemy(id).pos, 2).into_iter();
                    Some((id, near.find(|&other| other != id)?))
                });
                if let Some((host, victim)) = with_neighbour {
                    self.do_deed(Actor::Enemy(host), Actor::Enemy(victim), Deed::Strike);
                    self.scare_enemies(vec![host, victim], at);
                }
            }
            Ability::Hunt => self.hunt(who, first),
        }
    }

    /// Everything loose flies at once, and whoever is in the room ducks.
    fn hurl(&mut self, who: GhostId, at: Pos) {
        let reach = self.ghost_reach();
        for thing in self.loose_things(at, reach) {
            if !self.terrain.tile(thing).is_door() {
                self.disturb(who, thing);
            }
        }
        for id in self.enemies_around(at, reach) {
            self.pin(id, self.rules().combat.burst_pin_turns);
            self.remember(id, Actor::Ghost(who), Deed::Threaten, self.rules().deeds.threaten);
        }
        self.scare_those_who_see(who, at, reach);
    }

    /// It shows itself for a turn, then follows its victim until it draws blood or tires.
    fn hunt(&mut self, who: GhostId, first: bool) {
        self.ghost_mut(who).shown = true;
        if let Some(victim) = self.victim(self.ghost(who)).filter(|_| !first) {
            let prey = self.position_of(victim);
            let at = self.ghost(who).pos;
            if at == prey || self.map.tiles().within_reach(at, prey) {
                match victim {
                    Actor::Enemy(id) if !self.enemy(id).wounded => self.wound(id),
                    Actor::Player => {
                        self.hurt_player(Actor::Ghost(who), self.rules().haunting.hunt_damage)
                    }
                    _ => {}
                }
                self.force_ghost(who, State::Idle);
            } else {
                self.glide(who, prey);
            }
        }
        self.scare_those_who_see(who, self.ghost(who).pos, self.ghost_reach() / 2);
    }
}
