//! Watches a game turn by turn, and adds what it sees to the run's figures.

use super::find::{Found, Sought};
use super::run::Run;
use crate::game::Game;
use crate::grid::Pos;
use crate::mind::{Actor, GhostId};
use crate::rules::{Origin, Stance};
use crate::turn::{Event, Missile, Notice};
use std::collections::BTreeSet;

/// A stance left and retaken within this many turns is a flicker.
const FLICKER_TURNS: u32 = 3;
/// Steps back and forth between two cells that count as dithering.
const DITHER_STEPS: u8 = 4;
const EARLY_TURNS: u32 = 100;

#[derive(Clone, Copy, Default)]
struct Track {
    stance: Option<Stance>,
    /// When it last left each stance.
    left: [Option<u32>; 4],
    /// Its last two cells, the newer first.
    cells: [Option<Pos>; 2],
    steps_to_and_fro: u8,
    /// While it faces the player: its total and place, and theirs and their health.
    standoff: Option<(i32, Pos, Pos, u32)>,
    turns_still: u64,
    has_faced_foe: bool,
    has_shot_to_kill: bool,
}

#[derive(Default)]
pub struct Observer {
    tracks: Vec<Track>,
    lines: BTreeSet<String>,
    last_actions: Vec<Option<crate::text::Name>>,
    sought: Option<Sought>,
    misnamed: BTreeSet<GhostId>,
    camera_set_on: Option<u32>,
}

impl Observer {
    pub fn seeking(sought: Option<Sought>) -> Self {
        Self { sought, ..Self::default() }
    }

    pub fn distinct_lines(&self) -> u64 {
        self.lines.len() as u64
    }

    /// Counts the turn's events and the actions begun in it, and notes any that are sought.
    pub fn count(&mut self, game: &Game, run: &mut Run) {
        for noticed in game.events.iter() {
            let [all, seen] = run.events.entry((&noticed.event).into()).or_default();
            *all += 1;
            *seen += u64::from(noticed.notice != Notice::Missed);
        }
        self.last_actions.resize(game.world.people.npc_count(), None);
        let mut begun = Vec::new();
        for (person, last) in game.world.people.npcs().zip(&mut self.last_actions) {
            if std::mem::replace(last, person.mind.action) != person.mind.action {
                begun.extend(person.mind.action.map(|action| (person.id, action)));
            }
        }
        begun.iter().for_each(|&(_, action)| *run.actions.entry(action).or_default() += 1);
        let block = run.block;
        let turn = game.turn();
        let found = self.sought.into_iter().flat_map(|sought| sought.in_turn(game, &begun));
        run.found.extend(found.map(|(who, words)| Found { block, turn, who, words }));
    }

    pub fn observe(&mut self, game: &Game, run: &mut Run) {
        let now = game.turn();
        self.tracks.resize(game.world.people.npc_count(), Track::default());
        for (enemy, track) in game.world.people.npcs().zip(&mut self.tracks) {
            track.steps_to_and_fro = match track.cells.map(|cell| cell == Some(enemy.pos())) {
                [true, _] => 0,
                [false, true] => track.steps_to_and_fro.saturating_add(1),
                [false, false] => 1,
            };
            track.cells = [Some(enemy.pos()), track.cells[0]];
            run.longest_pacing = run.longest_pacing.max(track.steps_to_and_fro.into());
            let player = (game.world.player().pos(), game.world.player_health().left);
            let faces = enemy.is_active() && enemy.sees_foe();
            let standoff = (faces && enemy.stance().resists())
                .then(|| (enemy.breakdown().free_total(), enemy.pos(), player.0, player.1));
            let is_still =
                std::mem::replace(&mut track.standoff, standoff) == standoff && standoff.is_some();
            track.turns_still = if is_still { track.turns_still + 1 } else { 1 };
            run.longest_standstill = run.longest_standstill.max(track.turns_still);
            if enemy.sees_foe() && !enemy.identity.is_civilian && !track.has_faced_foe {
                track.has_faced_foe = true;
                run.fired.entry(enemy.identity.training).or_default().people += 1;
            }
            if !enemy.is_active() || !enemy.mind.alert {
                track.stance = None;
                track.left = [None; 4];
                continue;
            }
            let stance = enemy.stance();
            run.stance_turns[stance as usize] += 1;
            if let Some(old) = track.stance.replace(stance).filter(|&old| old != stance) {
                track.left[old as usize] = Some(now);
                run.flickers += u64::from(
                    track.left[stance as usize].is_some_and(|turn| now - turn <= FLICKER_TURNS),
                );
            }
            run.dithers += u64::from(track.steps_to_and_fro >= DITHER_STEPS);
        }
        for noticed in game.events.iter() {
            match noticed.event {
                Event::Alerted { stance, .. } if !stance.resists() => {
                    *run.breaks.entry(None).or_default() += 1
                }
                Event::Stance { from, to, cause, .. } => {
                    run.ghost_changed_stance |= to < from
                        && cause.and_then(|line| game.rules.origin(line)) == Some(Origin::Ghost);
                    if to < from && !to.resists() {
                        *run.breaks.entry(cause).or_default() += 1;
                    }
                }
                Event::Shot { by, at: Actor::Person(at), .. } if let Some(by) = by.npc() => {
                    let shooter = &game.world.people[by];
                    let track = &mut self.tracks[by.index()];
                    if !game.world.are_friends(shooter, &game.world.people[at])
                        && !track.has_shot_to_kill
                    {
                        track.has_shot_to_kill = true;
                        run.fired.entry(shooter.identity.training).or_default().to_kill += 1;
                    }
                }
                Event::Speech { who, ref text, .. } => {
                    run.overheard += u64::from(
                        noticed.notice != Notice::Missed && !game.world.people[who].mind.alert,
                    );
                    run.lines_spoken += 1;
                    self.lines.insert(text.clone());
                }
                Event::Named { who, right: false } | Event::Called { who, right: false } => {
                    self.misnamed.insert(who);
                }
                Event::Named { who, right: true } => {
                    run.ghosts_laid_first_try += u64::from(!self.misnamed.contains(&who))
                }
                Event::Thrown { what: Missile::Camera, .. } => self.camera_set_on = Some(now),
                Event::GhostAtCamera { .. } => run
                    .lure_waits
                    .extend(self.camera_set_on.take().map(|then| u64::from(now - then))),
                _ => {}
            }
        }
        run.ghost_noticed_early |= now <= EARLY_TURNS && game.world.ghosts.known().next().is_some();
    }
}
