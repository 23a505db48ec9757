//! Picks the places and people that actions are aimed at.

use crate::game::{Enemy, Game};
use crate::grid::{Nearby, Opacity, Pos, Rect, SIGHT_RADIUS, cover_against, straight_path};
use crate::mind::EnemyId;
use rand::seq::IndexedRandom;

/// How far someone will dash for cover or for a clear shot.
const DASH: i32 = 3;
/// In a crowd, the nearest of this many squadmates is near enough.
const MATES_CONSIDERED: usize = 6;

impl Game {
    pub(super) fn cover_spot(&self, enemy: &Enemy) -> Option<Pos> {
        // Against a threat beyond sight no side of a crate is the safe one, and against one this
        // close, taking cover would only be a chase round the crate.
        let matters =
            |threat: &Pos| (DASH + 1..=SIGHT_RADIUS).contains(&threat.steps_to(enemy.pos));
        let threat = enemy.threat().filter(matters)?;
        let friend = enemy.record.witnesses.friends[0].map(|id| self.enemy(id).pos);
        self.nearest_spot(enemy, |spot| {
            let advances = spot.steps_to(threat) < enemy.pos.steps_to(threat);
            !(advances && enemy.feelings.pinned > 0)
                && cover_against(self.terrain.tiles(), spot, threat).is_some()
                && friend.is_none_or(|friend| self.terrain.sees(spot, friend))
        })
    }

    pub(super) fn flanking_spot(&self, enemy: &Enemy) -> Option<Pos> {
        let player = self.player.pos;
        self.nearest_spot(enemy, |spot| {
            cover_against(self.terrain.tiles(), player, spot).is_none()
                && self.terrain.sees(spot, player)
        })
    }

    fn nearest_spot(&self, enemy: &Enemy, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
        let tiles = self.terrain.tiles();
        let mut best: Option<Pos> = None;
        for spot in Rect::around(enemy.pos, DASH).cells() {
            let nearer = best.is_none_or(|best| {
                spot.distance_squared(enemy.pos) < best.distance_squared(enemy.pos)
            });
            if nearer
                && tiles.is_walkable(spot)
                && !tiles.tile(spot).is_door()
                && suits(spot)
                && self.is_free(spot)
                && straight_path(tiles, enemy.pos, spot, |pos| self.is_free(pos)).is_some()
                && self.nerve_holds_at(enemy, spot)
            {
                best = Some(spot);
            }
        }
        best
    }

    /// The nearest squadmate it could walk to, whether in sight or through a wall.
    pub(super) fn nearest_mate(
        &self,
        enemy: &Enemy,
        standing: &Nearby<EnemyId>,
        suits: impl Fn(&Enemy) -> bool,
    ) -> Option<&Enemy> {
        let (mut best, mut considered): (Option<&Enemy>, usize) = (None, 0);
        let distance = |mate: &Enemy| mate.pos.distance_squared(enemy.pos);
        standing.scan(enemy.pos, |_, id| {
            let mate = self.enemy(id);
            if id != enemy.id && mate.squad == enemy.squad && mate.is_active() && suits(mate) {
                considered += 1;
                if best.is_none_or(|best| distance(mate) < distance(best))
                    && self.map.layout().connected(enemy.pos, mate.pos)
                {
                    best = Some(mate);
                }
            }
            considered < MATES_CONSIDERED
        });
        best
    }

    /// The middle of another room of its building, favouring near ones.
    pub(super) fn pick_room(&mut self, id: EnemyId) -> Option<Pos> {
        let (layout, here) = (self.map.layout(), self.enemy(id).pos);
        let rooms = layout.rooms_to_visit(self.squad(self.enemy(id).squad).building?, here);
        let picks = (0..2).filter_map(|_| rooms.choose(&mut self.rng));
        let middles = picks.map(|&room| layout.room(room).cells[0]);
        middles
            .filter(|&middle| layout.connected(here, middle))
            .min_by_key(|middle| middle.distance_squared(here))
    }
}
