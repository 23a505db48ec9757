//! Builds the frame: everything that the overlay and recordings are given.

use super::reasons::Narrator;
use super::shapes::*;
use crate::game::enemy::HISTORY;
use crate::game::haunting::Ghost;
use crate::game::squad::Squad;
use crate::game::{Enemy, Game};
use crate::mind::EnemyId;
use crate::text::spaced;

/// A frame shows this much of an intended path.
const PATH_SHOWN: usize = 16;

impl Game {
    pub fn frame(&self) -> Frame {
        let narrator = Narrator { game: self, all_seeing: true };
        let with_mind =
            |enemy: &Enemy| EnemyFrame { mind: narrator.mind(enemy), ..narrator.person(enemy) };
        let changed = |at| ChangedCell { at, glyph: self.terrain.tile(at).glyph() };
        Frame {
            turn: self.turn,
            player: self.player_frame(),
            enemies: self.enemies.iter().map(with_mind).collect(),
            ghosts: self
                .ghosts
                .iter()
                .filter(|ghost| !ghost.at_rest)
                .map(|ghost| self.ghost_frame(ghost))
                .collect(),
            events: self.events.iter().map(|noticed| noticed.event.clone()).collect(),
            log: self.messages(),
            cells: self.terrain.moved_doors().map(changed).collect(),
            smoke: self.terrain.smoke().collect(),
            items: self.items.0.iter().map(|(&pos, &item)| (pos, item)).collect(),
            squads: self.squads.iter().map(|squad| self.squad_frame(squad)).collect(),
            phase: self.phase,
        }
    }

    /// An enemy's recent totals, oldest first and ending with this turn's.
    pub fn morale_history(&self, id: EnemyId) -> Vec<i32> {
        let turns = self.turn.saturating_sub(HISTORY as u32 - 1)..=self.turn;
        let enemy = self.enemies.get(id.index()).filter(|enemy| enemy.is_active());
        enemy.map_or_else(Vec::new, |enemy| {
            turns.map(|turn| enemy.history[turn as usize % HISTORY].into()).collect()
        })
    }

    pub(super) fn player_frame(&self) -> PlayerFrame {
        let player = &self.player;
        PlayerFrame {
            pos: player.pos,
            health: player.health,
            max_health: player.max_health,
            loaded: player.gun.loaded,
            spare: player.gun.spare,
            flashbangs: player.flashbangs,
            smoke: player.smoke,
            cuffs: player.cuffs,
            bandages: player.bandages,
            has_camera: player.has_camera,
            camera: player.camera,
            pinned: player.pinned.is_some(),
            shaken: player.shaken > 0,
        }
    }

    pub(super) fn squad_frame(&self, squad: &Squad) -> SquadFrame {
        let counting = squad.quiet_turns > 0 && !squad.clear;
        SquadFrame {
            name: squad.name.clone(),
            building: squad.building.map(|building| building.0),
            entered: squad.entered,
            resisting: squad.resisting,
            gives_up_in: counting
                .then(|| self.rules().squads.give_up_turns.saturating_sub(squad.quiet_turns)),
            clear: squad.clear,
        }
    }

    fn ghost_frame(&self, ghost: &Ghost) -> GhostFrame {
        let ((kind, traits), (age, limit)) = (self.lore.0[ghost.kind].clone(), ghost.machine.age());
        GhostFrame {
            id: ghost.id,
            kind,
            pos: ghost.pos,
            room: self.map.layout().room_at(ghost.pos).map(|room| room.0),
            state: ghost.machine.state(),
            name: ghost.life.name.clone(),
            shown: ghost.shown,
            lair: ghost.lair,
            age,
            limit,
            roll: ghost.machine.last_roll,
            recent: ghost.machine.recent.clone(),
            traits,
        }
    }
}

impl Narrator<'_> {
    /// What can be told of an enemy from outside.
    pub fn person(self, enemy: &Enemy) -> EnemyFrame {
        let game = self.game;
        EnemyFrame {
            id: enemy.id,
            name: enemy.name.to_string(),
            pos: enemy.pos,
            status: enemy.status,
            alert: enemy.alert,
            morale: self.morale(enemy),
            action: enemy.action(),
            role: enemy.role,
            rounds: enemy.gun.rounds(),
            wounded: enemy.wounded,
            aware: enemy.is_aware(),
            asleep: enemy.asleep,
            hands_up: enemy.hands_up,
            aim: enemy.aiming.then(|| game.enemy_odds(enemy, game.player.pos)),
            warned: enemy.warned,
            mind: MindFrame::default(),
        }
    }

    fn mind(self, enemy: &Enemy) -> MindFrame {
        let (rules, now) = (self.game.rules(), self.game.turn);
        let mut mind = MindFrame::default();
        for decision in enemy.decision.iter() {
            for &(action, verdict) in &decision.verdicts {
                let terms = decision
                    .situation
                    .terms(action, &rules.utility)
                    .filter(|&(_, value)| value != 0);
                let terms = terms.map(|(term, value)| NamedValue { name: spaced(term), value });
                match verdict {
                    Ok(score) => mind.options.push(ScoredAction {
                        action,
                        score: score.into(),
                        terms: terms.collect(),
                    }),
                    Err(why) => mind.closed.push(ClosedAction { action, why: spaced(why) }),
                }
            }
        }
        mind.options.sort_by_key(|option| -option.score);
        mind.last_change = enemy.last_change.as_ref().map(|change| LastChange {
            turn: change.turn,
            to: change.to,
            why: self.stance_change(&enemy.name, change),
        });
        if !enemy.is_active() {
            return mind;
        }
        let needs = &enemy.needs;
        let needs =
            [("hunger", needs.hunger), ("fatigue", needs.fatigue), ("company", needs.company)];
        mind.needs =
            needs.into_iter().map(|(name, need)| (name.to_owned(), need.percent(now))).collect();
        mind.memories.extend(enemy.memories.all().iter().map(|memory| MemoryFrame {
            who: self.actor(memory.who).to_owned(),
            deed: spaced(memory.deed),
            turn: memory.turn,
            grudge: memory.grudge(now, &rules.deeds),
        }));
        let (aware, seen) = (&enemy.awareness, &enemy.record.witnesses);
        mind.belief = aware.belief.map(|belief| BeliefFrame {
            at: belief.at,
            turn: belief.turn,
            in_sight: aware.sees_player,
            cold: aware.lead_is_cold,
        });
        mind.sees = seen.friends.into_iter().chain([seen.leader]).flatten().collect();
        mind.threat = enemy.threat();
        mind.path = self.game.intended_path(enemy).take(PATH_SHOWN).collect();
        mind
    }
}
