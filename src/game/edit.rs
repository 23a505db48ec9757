//! What-if edits. Each changes the world between turns, and shows in the next assessment.

use super::player::Gun;
use super::{Enemy, Game, Status};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    #[error("The game is over. Rewind first.")]
    GameOver,
    #[error("They are out of play.")]
    OutOfPlay,
    #[error("That squad has no leader in play.")]
    NoLeader,
}

impl Game {
    /// Applies an edit and says what it did, or says why it could not.
    pub fn edit(&mut self, edit: Edit) -> Result<String, Impossible> {
        if self.outcome().is_some() {
            return Err(Impossible::GameOver);
        }
        Ok(match edit {
            Edit::Fortitude(id, change) => {
                let enemy = self.in_play(id)?;
                enemy.start = enemy.start.saturating_add(change).clamp(0, 20);
                format!("{}'s starting fortitude is now {}.", enemy.name, enemy.start)
            }
            Edit::Wound(id) => {
                let enemy = self.in_play(id)?;
                enemy.wounded = !enemy.wounded;
                format!(
                    "{} is now {}.",
                    enemy.name,
                    if enemy.wounded { "wounded" } else { "unhurt" }
                )
            }
            Edit::Disarm(id) => {
                let enemy = self.in_play(id)?;
                enemy.gun = Gun::default();
                format!("{} now has no rounds.", enemy.name)
            }
            Edit::KillLeaderOf(id) => {
                let squad = self.in_play(id)?.squad;
                let leader =
                    self.squad(squad).leader.filter(|&leader| self.enemy(leader).is_active());
                let leader = leader.ok_or(Impossible::NoLeader)?;
                self.retire(leader, Status::Dead);
                format!("{} is now dead.", self.enemy(leader).name)
            }
            Edit::Force(id, state) => {
                self.ghosts
                    .get(id.index())
                    .filter(|ghost| !ghost.at_rest)
                    .ok_or(Impossible::OutOfPlay)?;
                self.force_ghost(id, state);
                format!("The ghost is put into {}.", state.as_ref())
            }
        })
    }

    fn in_play(&mut self, id: EnemyId) -> Result<&mut Enemy, Impossible> {
        self.enemies
            .get_mut(id.index())
            .filter(|enemy| enemy.is_active())
            .ok_or(Impossible::OutOfPlay)
    }
}
