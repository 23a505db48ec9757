//! What a command would do to the nerve of those in view. It runs the real assessment on a copy.

use super::{Command, Game, Refusal, Status};
use crate::mind::EnemyId;
use crate::mind::fortitude::{Breakdown, Stance};

/// One enemy as it would be after the next assessment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prospect {
    pub id: EnemyId,
    pub status: Status,
    pub stance: Stance,
    pub alert: bool,
    pub breakdown: Breakdown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The chance of `success`, for a command that can fail.
    pub odds: Option<u8>,
    /// Everyone now in view, in order of id.
    pub success: Vec<Prospect>,
    pub failure: Option<Vec<Prospect>>,
}

impl Game {
    /// The odds alone, for a command that is allowed and can fail.
    pub fn chance(&self, command: &Command) -> Option<u8> {
        self.odds(&self.check(command).ok()?)
    }

    pub fn forecast(&self, command: &Command) -> Result<Forecast, Refusal> {
        let command = self.check(command)?;
        let odds = self.odds(&command);
        let in_view = self.active_enemies().filter(|enemy| self.player_sees(enemy.pos));
        let in_view: Vec<EnemyId> = in_view.map(|enemy| enemy.id).collect();
        let imagine = |lucky: bool| self.imagine(&command, lucky, &in_view);
        Ok(Forecast {
            odds,
            success: imagine(true),
            failure: odds.filter(|&odds| odds < 100).map(|_| imagine(false)),
        })
    }

    fn imagine(&self, command: &Command, lucky: bool, in_view: &[EnemyId]) -> Vec<Prospect> {
        if in_view.is_empty() {
            return Vec::new();
        }
        let mut copy = self.clone();
        copy.begin_turn();
        copy.act(command, Some(lucky));
        copy.assess_enemies(|id| in_view.binary_search(&id).is_ok());
        let prospect = |&id: &EnemyId| {
            let enemy = copy.enemy(id);
            let breakdown = enemy.record.breakdown.clone();
            Prospect {
                id,
                status: enemy.status,
                stance: enemy.stance(),
                alert: enemy.alert,
                breakdown,
            }
        };
        in_view.iter().map(prospect).collect()
    }
}
