//! The floods behind this turn's decisions, for the overlay to shade the map with.

use crate::game::{Enemy, Game};
use crate::grid::{Dir, Field, Pos, escape_reaches};
use crate::mind::EnemyId;
use crate::rules::Action;

/// A digit from 0 to 9 for each cell that a layer covers.
pub type Shades = Vec<(Pos, u8)>;

impl Game {
    /// The field this enemy fled by, with 0 the safest.
    pub fn escape_layer(&self, id: EnemyId) -> Shades {
        let Some(field) = self.enemies.get(id.index()).and_then(|enemy| self.field_fled_by(enemy))
        else {
            return Vec::new();
        };
        let costs = || field.reached().map(|(_, cost)| cost);
        let (low, high) = (costs().min().unwrap_or(0), costs().max().unwrap_or(0));
        field
            .reached()
            .map(|(pos, cost)| (pos, ((cost - low) * 10 / (high - low + 1)) as u8))
            .collect()
    }

    /// What was heard at the last assessment, as cells of range left.
    pub fn noise_layer(&self) -> Shades {
        let sounds = self.fields.sounds.iter().rev();
        sounds
            .flat_map(|s| {
                s.field.reached().map(|(pos, cost)| (pos, ((s.silence - cost) / 2).min(9) as u8))
            })
            .collect()
    }

    fn field_fled_by(&self, enemy: &Enemy) -> Option<&Field> {
        let threat = enemy.threat().filter(|_| enemy.is_active())?;
        let leaves = !enemy.awareness.fears_ghost();
        [leaves, false]
            .iter()
            .find_map(|&off_map| self.fields.escape.get(&(threat, off_map)))
            .map(|field| &**field)
    }

    pub(super) fn intended_path<'a>(&'a self, enemy: &'a Enemy) -> impl Iterator<Item = Pos> + 'a {
        let runs = enemy.action() == Some(Action::Run);
        let stands = matches!(
            enemy.action(),
            None | Some(Action::Aim | Action::Fire | Action::Hold | Action::FireHigh)
        );
        let ahead = enemy.route.ahead();
        let on_route =
            ahead.first().is_some_and(|next| next.steps_to(enemy.pos) <= 1) && !runs && !stands;
        let planned = ahead.iter().copied().filter(move |&cell| on_route && cell != enemy.pos);
        // Beyond the escape field a runner just heads for the way off the map. The overlay's
        // escape layer shows the part inside it, which is not kept from turn to turn.
        let is_clear =
            runs && enemy.threat().is_some_and(|threat| !escape_reaches(threat, enemy.pos));
        let onward = |&at: &Pos| {
            self.map.field_off_map().downhill(self.map.tiles(), at, Dir::octile_cost, |_| true)
        };
        planned.chain(std::iter::successors(is_clear.then_some(enemy.pos), onward).skip(1))
    }

    /// The way a runner near its threat means to go.
    pub fn flight_path(&self, id: EnemyId) -> Vec<Pos> {
        let runner =
            self.enemies.get(id.index()).filter(|enemy| enemy.action() == Some(Action::Run));
        let Some((runner, field)) =
            runner.and_then(|enemy| Some((enemy, self.field_fled_by(enemy)?)))
        else {
            return Vec::new();
        };
        let onward = |&at: &Pos| field.downhill(self.map.tiles(), at, Dir::coarse_cost, |_| true);
        std::iter::successors(Some(runner.pos), onward).skip(1).collect()
    }
}
