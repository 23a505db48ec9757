//! Routes over what the player knows, for travel, auto-explore and bots.

use super::View;
use crate::grid::{Pos, Tile, nearest_path, path_between};

impl View {
    /// Prisoners are no obstacle: walking into one cuffs them or squeezes past.
    fn is_clear(&self, pos: Pos) -> bool {
        !self.active_enemies().any(|enemy| enemy.pos == pos && !enemy.hands_up)
    }

    /// A shortest known route, without the player's own cell.
    pub fn path_to(&self, goal: Pos) -> Option<Vec<Pos>> {
        let is_known = self.tiles.is_walkable(goal) && goal != self.player.pos;
        is_known
            .then(|| path_between(&self.tiles, self.player.pos, goal, |pos| self.is_clear(pos)))?
    }

    /// A route toward a place that may be unexplored, hoping that what is unknown is open.
    pub fn hopeful_path_to(&self, goal: Pos) -> Option<Vec<Pos>> {
        self.path_to(goal).or_else(|| {
            let hoped =
                self.tiles.map(|_, tile| if tile == Tile::Void { Tile::Floor } else { tile });
            let is_open = hoped.is_walkable(goal) && goal != self.player.pos;
            is_open
                .then(|| path_between(&hoped, self.player.pos, goal, |pos| self.is_clear(pos)))?
        })
    }

    pub(crate) fn path_to_nearest(&self, wanted: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
        nearest_path(&self.tiles, self.player.pos, |pos| self.is_clear(pos), wanted)
    }

    /// Whoever stands on the way to the nearest unexplored place.
    pub(crate) fn in_the_way(&self) -> Option<&super::EnemyFrame> {
        let way =
            nearest_path(&self.tiles, self.player.pos, |_| true, |pos| self.borders_unknown(pos))?;
        way.into_iter().find_map(|pos| self.active_enemies().find(|enemy| enemy.pos == pos))
    }

    fn borders_unknown(&self, pos: Pos) -> bool {
        pos.sides().any(|side| self.tiles.get(side) == Some(Tile::Void))
    }

    /// Where auto-explore goes: to supplies in sight, to a holdout it has heard, then to the
    /// unknown, indoors before out.
    pub fn explore(&self) -> Option<Vec<Pos>> {
        self.explore_toward(self.lead)
    }

    pub(crate) fn explore_toward(&self, lead: Option<Pos>) -> Option<Vec<Pos>> {
        let is_supply = |pos: Pos| self.items.at(pos).is_some_and(|item| item.is_portable());
        let borders_unknown = |pos: Pos| self.borders_unknown(pos);
        let indoors = |pos: Pos| self.tiles.tile(pos) != Tile::Ground;
        let supply_in_sight = self.items.iter().any(|(pos, _)| is_supply(pos) && self.sees(pos));
        let close_supply = supply_in_sight.then(|| self.path_to_nearest(is_supply)).flatten();
        close_supply
            .filter(|path| path.len() <= 12)
            .or_else(|| self.hopeful_path_to(lead?))
            .or_else(|| {
                self.path_to_nearest(|pos| is_supply(pos) || indoors(pos) && borders_unknown(pos))
            })
            .or_else(|| self.path_to_nearest(borders_unknown))
    }
}
