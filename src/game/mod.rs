//! The world and its turn: commands in, events out, and a `View` or `Frame` on request.

mod act;
mod ai;
pub mod campaign;
mod check;
mod combat;
mod command;
mod deeds;
mod edit;
mod enemy;
mod event;
mod forecast;
mod haunting;
mod knowledge;
mod noise;
mod player;
pub mod report;
mod restore;
mod setup;
mod squad;
#[cfg(test)]
pub mod tests;
mod timeline;

pub use command::{Command, Refusal};
pub use edit::Edit;
pub use enemy::{Enemy, Role, Status};
pub use event::{Event, Fact, Missile};
pub use forecast::{Forecast, Prospect};
pub use setup::Setup;
pub use timeline::Timeline;

use crate::ghost::Lore;
use crate::grid::{Grid, Item, Opacity, Pos, Terrain};
use crate::map::Map;
use crate::mind::EnemyId;
use crate::mind::speech::Chatter;
use crate::rules::Rules;
use event::{Notice, Noticed};
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// Every building is clear or, on a map of only ghosts, every ghost is at rest.
    Cleared,
    /// The player is dead.
    Died,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Playing,
    /// Every building is clear, and the player may stay for the ghosts or leave.
    Secured,
    Over(Outcome),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Items(#[serde(with = "crate::text::pairs")] pub BTreeMap<Pos, Item>);

/// The whole state of play. What is large and seldom changes is behind an `Arc`, so that the
/// forecast and rewind can copy a game cheaply.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    map: Map,
    rules: Rules,
    lore: Arc<Lore>,
    seed: u64,
    turn: u32,
    phase: Phase,
    terrain: Terrain,
    items: Arc<Items>,
    player: player::Player,
    knowledge: knowledge::Knowledge,
    enemies: Vec<Enemy>,
    squads: Vec<squad::Squad>,
    ghosts: Vec<haunting::Ghost>,
    /// Sounds that the next perception will hear.
    noises: Vec<noise::Noise>,
    events: Vec<Noticed>,
    chatter: Arc<Chatter>,
    rng: Xoshiro256PlusPlus,
    /// Apart from `rng`, so that editing the grammar never changes a fight.
    speech_rng: Xoshiro256PlusPlus,
    /// The last enemy to step on each cell. `enemy_at` checks that it is still there.
    #[serde(skip)]
    footprints: Arc<Grid<u32>>,
    #[serde(skip)]
    fields: ai::Fields,
}

impl Game {
    /// Plays one turn. A refused command changes nothing.
    pub fn command(&mut self, command: &Command) -> Result<(), Refusal> {
        let command = self.check(command)?;
        self.begin_turn();
        self.act(&command, None);
        self.assess_enemies(|_| true);
        self.let_enemies_act();
        self.run_timers();
        self.let_ghosts_act();
        self.let_enemies_speak();
        self.update_squads();
        self.update_knowledge();
        self.update_phase();
        Ok(())
    }

    fn begin_turn(&mut self) {
        self.turn = self.turn.saturating_add(1);
        self.events.clear();
    }

    fn run_timers(&mut self) {
        self.terrain.thin_smoke();
        self.enemies.iter_mut().for_each(Enemy::run_timers);
    }

    fn update_phase(&mut self) {
        let mut held = self.squads.iter().filter(|squad| squad.counts).peekable();
        let mut haunting =
            self.ghosts.iter().filter(|ghost| self.map.is_reachable(ghost.pos)).peekable();
        // With nobody in reach there is nothing to win, and the map is a sandbox.
        let has_a_goal = held.peek().is_some() || haunting.peek().is_some();
        let secured = held.peek().is_some() && held.clone().all(|squad| squad.clear);
        let at_rest = haunting.all(|ghost| ghost.at_rest);
        self.phase = match self.phase {
            Phase::Over(outcome) => Phase::Over(outcome),
            _ if self.player.health == 0 => Phase::Over(Outcome::Died),
            _ if has_a_goal && at_rest && held.all(|squad| squad.clear) => {
                Phase::Over(Outcome::Cleared)
            }
            _ if secured => Phase::Secured,
            _ => Phase::Playing,
        };
    }

    pub fn turn(&self) -> u32 {
        self.turn
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Over(outcome) => Some(outcome),
            Phase::Playing | Phase::Secured => None,
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies
    }

    /// This turn's events, each with whether the player noticed it.
    pub fn events(&self) -> impl Iterator<Item = (&Event, bool)> {
        self.events.iter().map(|noticed| (&noticed.event, noticed.notice != Notice::Missed))
    }

    fn enemy(&self, id: EnemyId) -> &Enemy {
        &self.enemies[id.index()]
    }

    fn enemy_mut(&mut self, id: EnemyId) -> &mut Enemy {
        &mut self.enemies[id.index()]
    }

    fn active_enemies(&self) -> impl Iterator<Item = &Enemy> {
        self.enemies.iter().filter(|enemy| enemy.is_active())
    }

    fn enemy_at(&self, pos: Pos) -> Option<&Enemy> {
        let last = self.enemies.get(self.footprints.get(pos)? as usize)?;
        (last.pos == pos && last.is_active()).then_some(last)
    }

    fn is_free(&self, pos: Pos) -> bool {
        pos != self.player.pos && self.enemy_at(pos).is_none()
    }

    fn place_enemy(&mut self, id: EnemyId, pos: Pos) {
        self.enemy_mut(id).pos = pos;
        Arc::make_mut(&mut self.footprints).set(pos, id.0);
    }

    /// Active enemies within `radius` of a cell and in line of sight of it.
    fn enemies_around(&self, centre: Pos, radius: i32) -> Vec<EnemyId> {
        let near = |pos: Pos| pos.distance_squared(centre) <= radius * (radius + 1);
        self.enemies_near(centre, radius, |pos| near(pos) && self.terrain.sees(centre, pos))
    }

    /// Asks the cells or the roll call, whichever is shorter.
    fn enemies_near(&self, centre: Pos, radius: i32, wanted: impl Fn(Pos) -> bool) -> Vec<EnemyId> {
        let area = crate::grid::Rect::around(centre, radius);
        let mut found: Vec<&Enemy> = match area.area() < self.enemies.len() {
            true => area.cells().filter_map(|pos| self.enemy_at(pos)).collect(),
            false => self.active_enemies().filter(|enemy| area.contains(enemy.pos)).collect(),
        };
        found.sort_by_key(|enemy| enemy.id);
        found.into_iter().filter(|enemy| wanted(enemy.pos)).map(|enemy| enemy.id).collect()
    }

    fn player_sees(&self, pos: Pos) -> bool {
        self.terrain.sees(self.player.pos, pos)
    }

    /// Records something that happened at `at`, which the player notices only by seeing it.
    fn emit(&mut self, at: Pos, event: Event) {
        self.emit_aloud(at, 0, event);
    }

    /// Records something that the player can also hear from `earshot` cells away.
    fn emit_aloud(&mut self, at: Pos, earshot: i32, event: Event) {
        let notice = if self.player_sees(at) {
            Notice::Seen
        } else if self.player.pos.steps_to(at) <= earshot {
            Notice::Heard
        } else {
            Notice::Missed
        };
        self.events.push(Noticed { event, at, notice });
    }

    /// Records something that the player knows of wherever it happened.
    fn announce(&mut self, event: Event) {
        self.emit(self.player.pos, event);
    }
}
