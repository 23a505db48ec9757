//! Squads: when a building falls, who joins it, and the help that its leader sends for.

use super::enemy::{Belief, Flight};
use super::{Enemy, Event, Game, Status};
use crate::grid::{BuildingId, Pos, Tile};
use crate::map::{Figure, Meaning};
use crate::mind::EnemyId;
use crate::rules::{Cue, Stance, Training};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SquadId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Help {
    #[default]
    NotSentFor,
    Coming {
        turn: u32,
        news: Belief,
    },
    Spent,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Squad {
    pub name: String,
    pub building: Option<BuildingId>,
    /// Where a runner makes for to join it.
    pub rally_point: Pos,
    pub leader: Option<EnemyId>,
    /// Whether the player can reach any of it, and so must clear it.
    pub counts: bool,
    pub entered: bool,
    pub has_seen_player: bool,
    /// The last turn on which it saw the player, or first learned of them.
    pub last_contact: Option<u32>,
    /// Members in reach, and how many of those are at fight or posture.
    pub remaining: u32,
    pub resisting: u32,
    pub quiet_turns: u8,
    pub help: Help,
    pub clear: bool,
}

impl Game {
    pub(super) fn squad(&self, id: SquadId) -> &Squad {
        &self.squads[id.0 as usize]
    }

    pub(super) fn squad_mut(&mut self, id: SquadId) -> &mut Squad {
        &mut self.squads[id.0 as usize]
    }

    pub(super) fn update_squads(&mut self) {
        self.count_squads();
        let give_up_turns = self.rules().squads.give_up_turns;
        for id in (0..self.squads.len() as u32).map(SquadId) {
            let squad = self.squad_mut(id);
            if squad.clear || !squad.counts {
                continue;
            }
            let broken = squad.entered && squad.has_seen_player && squad.resisting == 0;
            squad.quiet_turns = if broken { squad.quiet_turns.saturating_add(1) } else { 0 };
            if squad.entered && squad.remaining == 0 || broken && squad.quiet_turns >= give_up_turns
            {
                self.clear(id);
            } else if let Help::Coming { turn, news } = squad.help
                && turn <= self.turn
            {
                self.bring_help(id, news);
            }
        }
    }

    pub(super) fn count_squads(&mut self) {
        let here = self.map.layout().building_at(self.player.pos);
        for squad in &mut self.squads {
            (squad.remaining, squad.resisting) = (0, 0);
            squad.entered |= squad.building == here && here.is_some();
        }
        for enemy in self.enemies.iter().filter(|enemy| enemy.is_active()) {
            let squad = &mut self.squads[enemy.squad.0 as usize];
            if enemy.awareness.sees_player || enemy.is_aware() && squad.last_contact.is_none() {
                squad.last_contact = Some(self.turn);
            }
            squad.has_seen_player |= enemy.awareness.sees_player;
            if self.map.is_reachable(enemy.pos) {
                squad.remaining += 1;
                squad.resisting += u32::from(enemy.stance().resists());
            }
        }
    }

    /// Those still inside give up. Those already running in the open get away.
    fn clear(&mut self, id: SquadId) {
        let members =
            self.active_enemies().filter(|e| e.squad == id && self.map.is_reachable(e.pos));
        let gets_away = |enemy: &Enemy| {
            let running = enemy.alert && enemy.stance() == Stance::Flee;
            enemy.released || running && self.terrain.tile(enemy.pos) == Tile::Ground
        };
        let fates: Vec<(EnemyId, bool)> =
            members.map(|enemy| (enemy.id, gets_away(enemy))).collect();
        for &(who, away) in &fates {
            if away && self.set_out_to_join(who) {
                continue;
            }
            self.retire(who, if away { Status::Escaped } else { Status::Captured });
            if away {
                self.emit(self.enemy(who).pos, Event::Escaped { who });
            }
        }
        let squad = self.squad_mut(id);
        (squad.clear, squad.remaining) = (true, 0);
        let gave_up = fates.iter().filter(|(_, away)| !away).count() as u32;
        let building = squad.name.clone();
        self.knowledge.lead = None;
        self.announce(Event::Cleared { building, gave_up });
    }

    /// The nearest other building that is still held.
    pub(super) fn squad_to_join(&self, runner: &Enemy) -> Option<SquadId> {
        let own = self.squad(runner.squad).building;
        let held = |squad: &Squad| {
            squad.building != own
                && !squad.clear
                && squad.resisting > 0
                && self.map.layout().connected(runner.pos, squad.rally_point)
        };
        let squads = self.squads.iter().zip(0..).filter(|(squad, _)| held(squad));
        squads
            .min_by_key(|(squad, _)| squad.rally_point.distance_squared(runner.pos))
            .map(|(_, id)| SquadId(id))
    }

    /// A runner counts with its new squad from the moment it sets out, so its old building can fall.
    /// Returns whether it has one to go to.
    pub(super) fn set_out_to_join(&mut self, who: EnemyId) -> bool {
        let runner = self.enemy(who);
        let Some(squad) = self
            .squad_to_join(runner)
            .filter(|_| runner.flight == Flight::AtHome && runner.is_aware())
        else {
            return false;
        };
        let goal = self.squad(squad).rally_point;
        let runner = self.enemy_mut(who);
        (runner.squad, runner.flight) = (squad, Flight::Joining(goal));
        true
    }

    /// A runner reaches its new squad and tells what it knows.
    pub(super) fn bring_news(&mut self, who: EnemyId) {
        let runner = self.enemy_mut(who);
        let (squad, belief, reputation) =
            (runner.squad, runner.awareness.belief, runner.feelings.reputation);
        // Of those who were let go, only the stouter take up arms again.
        runner.released &= runner.start < 8;
        (runner.flight, runner.habits.post) = (Flight::Spent, runner.pos);
        runner.awareness.last_saw_player =
            runner.awareness.last_saw_player.filter(|_| runner.released);
        runner.prompt(Cue::News, None);
        for member in
            self.enemies.iter_mut().filter(|enemy| enemy.squad == squad && enemy.is_active())
        {
            member.feelings.reputation = reputation.max(member.feelings.reputation);
            member.asleep = false;
            belief.into_iter().for_each(|news| member.awareness.learn(news));
        }
        self.emit(self.enemy(who).pos, Event::Joined { who });
    }

    pub(super) fn send_for_help(&mut self, who: EnemyId) {
        let leader = self.enemy(who);
        let (squad, at) = (leader.squad, leader.pos);
        let turn = self.turn.saturating_add(self.rules().squads.help_arrives_turns.into());
        if let Some(news) = leader.awareness.belief {
            self.squad_mut(squad).help = Help::Coming { turn, news };
            self.emit_aloud(at, 2 * crate::grid::SIGHT_RADIUS, Event::SentForHelp { who });
        }
    }

    /// Help walks in by the way that a runner would leave.
    fn bring_help(&mut self, squad: SquadId, news: Belief) {
        self.squad_mut(squad).help = Help::Spent;
        let (map, rally_point) = (self.map.clone(), self.squad(squad).rally_point);
        let Some(gate) = map.way_off_from(rally_point) else { return };
        let places = [gate].into_iter().chain(map.tiles().steps_from(gate).map(|(_, pos)| pos));
        let free = places.filter(|&pos| self.is_free(pos) && !self.terrain.tile(pos).is_door());
        let places: Vec<Pos> = free.take(self.rules().squads.help_size.into()).collect();
        let figure = Figure { training: Some(Training::Trained), ..Meaning::Enemy.into() };
        for &pos in &places {
            let name = super::setup::spare_name(&self.enemies);
            let id = self.enlist(pos, &figure, name, squad);
            let recruit = self.enemy_mut(id);
            (recruit.flight, recruit.habits.post) = (Flight::Spent, rally_point);
            recruit.awareness.learn(news);
        }
        if !places.is_empty() {
            self.announce(Event::HelpArrived { count: places.len() as u32 });
        }
    }
}
