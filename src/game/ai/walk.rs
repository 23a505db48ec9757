//! Getting about: routes, flight, doors and people in the way.

use crate::game::Game;
use crate::grid::{Dir, Field, Pos, Refuge, Tile, escape_field, escape_reaches, path_between};
use crate::mind::{Actor, EnemyId};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Someone just pushed aside stands firm for this long, or two would swap for ever.
const TURNS_BETWEEN_SHOVES: u32 = 4;

/// A way to a goal, kept from turn to turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Route {
    cells: Arc<[Pos]>,
    walked: usize,
    /// The end of the round or search under way.
    pub errand: Option<Pos>,
}

impl Route {
    pub fn ahead(&self) -> &[Pos] {
        self.cells.get(self.walked..).unwrap_or_default()
    }

    /// The next cell from `from` toward `goal`, planning afresh only when the old way will not do.
    pub fn next(&mut self, tiles: &crate::grid::Grid<Tile>, from: Pos, goal: Pos) -> Option<Pos> {
        if let Some(index) = self.ahead().iter().take(2).position(|&cell| cell == from) {
            self.walked += index + 1;
        }
        let ahead = self.ahead();
        // A far goal may drift a little before that changes the first step.
        let slack = (ahead.len() as i32 - 1) / 3;
        let serves = ahead.last().is_some_and(|end| end.steps_to(goal) <= slack);
        if serves && ahead.get(1).is_some_and(|&second| tiles.within_reach(from, second)) {
            self.walked += 1;
        } else if !serves || !tiles.within_reach(from, ahead[0]) {
            (self.cells, self.walked) = (path_between(tiles, from, goal, |_| true)?.into(), 0);
        }
        self.ahead().first().copied()
    }
}

impl Game {
    pub(super) fn next_step(&mut self, id: EnemyId, goal: Pos) -> Option<Pos> {
        let (tiles, from) = (self.map.tiles(), self.enemy(id).pos);
        if from == goal || !self.map.layout().connected(from, goal) {
            return None;
        }
        if goal == self.map.blueprint.start && self.map.blueprint.alert {
            return self.step_down(self.map.field_to_start(), from, Dir::octile_cost);
        }
        self.enemies[id.index()].route.next(tiles, from, goal)
    }

    /// Prefers a free cell, but names a taken one if that is the only way.
    fn step_down(&self, field: &Field, from: Pos, price: fn(Dir) -> u8) -> Option<Pos> {
        let tiles = self.map.tiles();
        let free = field.downhill(tiles, from, price, |pos| self.is_free(pos));
        free.or_else(|| field.downhill(tiles, from, price, |_| true))
    }

    /// A fighter's next step toward where the player was or, once that is cold, round the rooms.
    pub(super) fn approach_step(&mut self, id: EnemyId) -> Option<Pos> {
        let enemy = self.enemy_mut(id);
        let belief = enemy.awareness.belief?;
        if !enemy.awareness.sees_player && enemy.pos.steps_to(belief.at) <= 1 {
            enemy.awareness.lead_is_cold = true;
        }
        let goal = if enemy.awareness.lead_is_cold { self.errand(id)? } else { belief.at };
        self.next_step(id, goal)
    }

    /// The room it is making for, picking another on arrival.
    pub(super) fn errand(&mut self, id: EnemyId) -> Option<Pos> {
        let enemy = self.enemy(id);
        let errand = enemy
            .route
            .errand
            .filter(|goal| goal.steps_to(enemy.pos) > 1)
            .or_else(|| self.pick_room(id));
        self.enemy_mut(id).route.errand = errand;
        errand
    }

    /// From the player it makes for the way off the map; from a ghost, or with no way, for distance.
    pub(super) fn escape_step(&mut self, id: EnemyId) -> Option<Pos> {
        let enemy = self.enemy(id);
        let (from, threat, from_ghost) =
            (enemy.pos, enemy.threat()?, enemy.awareness.fears_ghost());
        if !from_ghost && enemy.awareness.last_saw_player.is_none() {
            return None;
        }
        let leaves = !from_ghost && self.map.field_off_map().cost(from).is_some();
        if leaves && self.map.tiles().is_way_off_map(from) {
            return Some(from);
        }
        if !escape_reaches(threat, from) {
            return self
                .step_down(self.map.field_off_map(), from, Dir::octile_cost)
                .filter(|_| leaves);
        }
        let mut by = |off_map: bool| {
            let field = self.shared_escape_field(threat, off_map);
            self.step_down(&field, from, Dir::coarse_cost).filter(|&next| next != self.player.pos)
        };
        leaves.then(|| by(true)).flatten().or_else(|| by(false))
    }

    fn shared_escape_field(&mut self, threat: Pos, off_map: bool) -> Arc<Field> {
        let build = || {
            let refuge =
                if off_map { Refuge::OffMap(self.map.field_off_map()) } else { Refuge::Distance };
            Arc::new(escape_field(self.terrain.tiles(), self.map.layout(), threat, refuge))
        };
        self.fields.escape.entry((threat, off_map)).or_insert_with(build).clone()
    }

    pub(super) fn walk_toward(&mut self, id: EnemyId, goal: Pos) {
        if let Some(next) = self.next_step(id, goal) {
            self.step_to(id, next);
        }
    }

    /// Opens a door in the way, steps round a person, or failing that pushes past.
    pub(super) fn step_to(&mut self, id: EnemyId, next: Pos) {
        if self.terrain.tile(next) == Tile::Door {
            return self.move_door(Actor::Enemy(id), next, true);
        }
        let from = self.enemy(id).pos;
        if let Some(to) =
            Some(next).filter(|&next| self.is_free(next)).or_else(|| self.way_round(id, next))
        {
            self.enemy_mut(id).came_from = Some(from);
            return self.place_enemy(id, to);
        }
        let (now, walker) = (self.turn, self.enemy(id));
        let rested = |who: &crate::game::Enemy| {
            who.lately.shoved.is_none_or(|turn| now.saturating_sub(turn) > TURNS_BETWEEN_SHOVES)
        };
        let Some(other) = self.enemy_at(next) else { return };
        let comes_this_way = other.route.ahead().first() == Some(&from);
        if (other.action() != walker.action() || comes_this_way)
            && !other.aiming
            && rested(other)
            && rested(walker)
        {
            let other = other.id;
            self.enemy_mut(other).lately.shoved = Some(now);
            self.enemy_mut(other).came_from = None;
            self.enemy_mut(id).came_from = Some(from);
            self.place_enemy(other, from);
            self.place_enemy(id, next);
        }
    }

    /// A free cell that leads on to the same place as the taken one.
    fn way_round(&self, id: EnemyId, taken: Pos) -> Option<Pos> {
        let (tiles, walker) = (self.terrain.tiles(), self.enemy(id));
        let [first, beyond, ..] = *walker.route.ahead() else { return None };
        let mut steps = tiles.steps_from(walker.pos).map(|(_, pos)| pos).filter(|_| first == taken);
        steps.find(|&pos| {
            tiles.tile(pos) != Tile::Door && self.is_free(pos) && tiles.within_reach(pos, beyond)
        })
    }
}
