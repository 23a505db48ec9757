//! Brings ghosts into a game, at its start or from a killed prisoner.

use super::{Case, Ghost};
use crate::game::ai::Route;
use crate::game::{Event, Game, Role};
use crate::ghost::{Life, Machine};
use crate::grid::{Item, Pos, Rect, Tile};
use crate::map::Figure;
use crate::mind::{Actor, EnemyId, GhostId};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::sync::Arc;

/// A keepsake is hidden within this of its ghost, and a drawn one belongs to a ghost this near.
const KEEPSAKE_RANGE: i32 = 10;

impl Game {
    pub(in crate::game) fn summon(&mut self, figures: &[&(Pos, Figure)]) {
        for (pos, figure) in figures {
            let named = figure.kind.as_deref().and_then(|kind| self.lore.position(kind));
            let life = Life::generated(figure.name.as_deref(), &mut self.rng);
            self.add_ghost(*pos, named, life);
        }
        let drawn =
            self.items.0.iter().filter(|(_, item)| **item == Item::Keepsake).map(|(&pos, _)| pos);
        let drawn: Vec<Pos> = drawn.filter(|&pos| self.map.is_reachable(pos)).collect();
        // Past this, pairing every keepsake with its nearest ghost would hold up the start.
        for pos in drawn.into_iter().take(10_000_000 / self.ghosts.len().max(1)) {
            if let Some(owner) =
                self.ghosts.iter_mut().min_by_key(|ghost| ghost.pos.distance_squared(pos))
            {
                owner.keepsakes.push(pos);
            }
        }
        for id in (0..self.ghosts.len()).map(GhostId::nth) {
            if self.ghost(id).keepsakes.is_empty() {
                self.hide_keepsake(id, KEEPSAKE_RANGE);
            }
        }
    }

    /// A prisoner who is killed comes back where they fell, knowing who did it.
    pub(in crate::game) fn raise_ghost(&mut self, prisoner: EnemyId, killer: Actor) {
        let dead = self.enemy(prisoner);
        let trade = match dead.role {
            Role::Soldier => "a soldier",
            Role::Leader => "a squad leader",
            Role::Gunner => "a gunner",
        };
        let by = if let Actor::Enemy(id) = killer { &*self.enemy(id).name } else { "you" };
        let (at, life) = (dead.pos, Life::of_prisoner(&dead.name, trade, by));
        let who = self.add_ghost(at, None, life);
        self.ghost_mut(who).grudge = Some(killer);
        self.hide_keepsake(who, 1);
        self.emit(at, Event::GhostRose { who });
        self.give_sign(who, at);
    }

    /// Its favourite room is the one it starts in or, from a doorway, the one beside it.
    fn add_ghost(&mut self, pos: Pos, kind: Option<usize>, life: Life) -> GhostId {
        let id = GhostId::nth(self.ghosts.len());
        let rolled = self.rng.random_range(0..self.lore.0.len() as u32) as usize;
        let mut around =
            [pos].into_iter().chain(self.map.tiles().steps_from(pos).map(|(_, cell)| cell));
        let lair = around.find(|&cell| self.map.layout().room_at(cell).is_some()).unwrap_or(pos);
        self.ghosts.push(Ghost {
            id,
            kind: kind.unwrap_or(rolled),
            pos,
            lair,
            life: Arc::new(life),
            machine: Machine::default(),
            route: Route::default(),
            keepsakes: Vec::new(),
            traces: Vec::new(),
            grudge: None,
            angry: 0,
            shown: false,
            at_rest: false,
            case: Case::default(),
        });
        id
    }

    fn hide_keepsake(&mut self, who: GhostId, range: i32) {
        let ghost = self.ghost(who);
        let suits = |&pos: &Pos| {
            matches!(self.terrain.tile(pos), Tile::Floor | Tile::Ground)
                && self.is_haunted_by(ghost, pos)
                && pos != self.player.pos
                && !self.items.0.contains_key(&pos)
        };
        let places: Vec<Pos> = Rect::around(ghost.pos, range).cells().filter(suits).collect();
        if let Some(&place) = places.choose(&mut self.rng) {
            Arc::make_mut(&mut self.items).0.insert(place, Item::Keepsake);
            self.ghost_mut(who).keepsakes.push(place);
        }
    }
}
