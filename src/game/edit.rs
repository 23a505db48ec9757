//! What-if edits. Each changes the world between turns, and shows in the next assessment.

use super::{Game, Status};
use crate::ghost::State;
use crate::mind::{EnemyId, GhostId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Moves a starting fortitude by this much, within 0 to 20.
    Fortitude(EnemyId, i16),
    /// Wounds, or heals one who is wounded.
    Wound(EnemyId),
    /// Takes away every round.
    Disarm(EnemyId),
    KillLeaderOf(EnemyId),
    Force(GhostId, State),
}

impl Game {
    /// Applies an edit and says what it did, or says why it could not.
    pub fn edit(&mut self, edit: Edit) -> Result<String, &'static str> {
        if self.outcome().is_some() {
            return Err("The game is over. Rewind first.");
        }
        let id = match edit {
            Edit::Force(ghost, state) => {
                self.ghosts
                    .get(ghost.index())
                    .filter(|ghost| !ghost.at_rest)
                    .ok_or("It is at rest.")?;
                self.force_ghost(ghost, state);
                return Ok(format!("The ghost is put into {}.", state.as_ref()));
            }
            Edit::Fortitude(id, _)
            | Edit::Wound(id)
            | Edit::Disarm(id)
            | Edit::KillLeaderOf(id) => id,
        };
        let enemy = self.enemies.get_mut(id.index()).filter(|enemy| enemy.is_active());
        let enemy = enemy.ok_or("They are out of play.")?;
        let name = enemy.name.clone();
        Ok(match edit {
            Edit::Fortitude(_, change) => {
                enemy.start = enemy.start.saturating_add(change).clamp(0, 20);
                format!("{name}'s starting fortitude is now {}.", enemy.start)
            }
            Edit::Wound(_) => {
                enemy.wounded = !enemy.wounded;
                format!("{name} is now {}.", if enemy.wounded { "wounded" } else { "unhurt" })
            }
            Edit::Disarm(_) => {
                enemy.gun = super::player::Gun::default();
                format!("{name} now has no rounds.")
            }
            Edit::KillLeaderOf(_) | Edit::Force(..) => {
                let leader = self.squad(self.enemy(id).squad).leader;
                let leader = leader.filter(|&leader| self.enemy(leader).is_active());
                let leader = leader.ok_or("That squad has no leader in play.")?;
                self.retire(leader, Status::Dead);
                format!("{} is now dead.", self.enemy(leader).name)
            }
        })
    }
}
