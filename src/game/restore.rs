//! Makes a stored game playable again, having checked that all of it refers to things that exist.

use super::{Enemy, Game};
use crate::grid::{Grid, Opacity};
use crate::mind::{Actor, EnemyId};
use std::sync::Arc;

#[derive(Debug, thiserror::Error)]
#[error("its parts do not fit together")]
pub struct Inconsistent;

impl Game {
    pub fn restore(&mut self) -> Result<(), Inconsistent> {
        if !self.is_consistent() {
            return Err(Inconsistent);
        }
        let tiles = self.map.tiles();
        let mut footprints = Grid::filled(tiles.width(), tiles.height(), u32::MAX);
        self.active_enemies().for_each(|enemy| footprints.set(enemy.pos, enemy.id.0));
        self.footprints = Arc::new(footprints);
        self.look_around();
        Ok(())
    }

    fn is_consistent(&self) -> bool {
        let (tiles, layout) = (self.map.tiles(), self.map.layout());
        let same_ground =
            |(pos, tile): (_, crate::grid::Tile)| tiles.is_walkable(pos) == tile.is_walkable();
        let squads_fit = self.squads.iter().all(|squad| {
            squad.building.is_none_or(|building| (building.0 as usize) < layout.buildings().len())
                && squad.leader.is_none_or(|leader| self.has_enemy(leader))
        });
        let ghosts_fit = self.ghosts.iter().enumerate().all(|(index, ghost)| {
            ghost.id.index() == index
                && ghost.kind < self.lore.0.len()
                && tiles.is_walkable(ghost.pos)
                && ghost.grudge.is_none_or(|actor| self.has_actor(actor))
        });
        self.terrain.size() == tiles.size()
            && self.knowledge.tiles.size() == tiles.size()
            && self.terrain.tiles().iter().all(same_ground)
            && tiles.is_walkable(self.player.pos)
            && self.turn < u32::MAX / 2
            && !self.lore.0.is_empty()
            && self
                .enemies
                .iter()
                .enumerate()
                .all(|(index, enemy)| enemy.id.index() == index && self.fits(enemy))
            && squads_fit
            && ghosts_fit
    }

    fn fits(&self, enemy: &Enemy) -> bool {
        let changes = enemy.last_change.iter().flat_map(|change| [&change.before, &change.after]);
        let mut records = changes.chain([&enemy.record]);
        let records_fit = records.all(|record| {
            let seen = record.witnesses;
            let mut named =
                [seen.friends[0], seen.friends[1], seen.broken, seen.leader, seen.fallen]
                    .into_iter();
            let values = record.breakdown.lines().iter().map(|line| line.value);
            named.all(|id| id.is_none_or(|id| self.has_enemy(id)))
                && values
                    .chain([record.breakdown.start()])
                    .all(|value| i16::try_from(value).is_ok())
        });
        let about = enemy.cue.and_then(|(_, about)| about);
        records_fit
            && (enemy.squad.0 as usize) < self.squads.len()
            && self.map.tiles().is_walkable(enemy.pos)
            && [enemy.warned, about].into_iter().flatten().all(|id| self.has_enemy(id))
            && enemy.memories.all().iter().all(|memory| self.has_actor(memory.who))
    }

    fn has_enemy(&self, id: EnemyId) -> bool {
        id.index() < self.enemies.len()
    }

    fn has_actor(&self, actor: Actor) -> bool {
        match actor {
            Actor::Player => true,
            Actor::Enemy(id) => self.has_enemy(id),
            Actor::Ghost(id) => id.index() < self.ghosts.len(),
        }
    }
}
