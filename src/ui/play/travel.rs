//! Run, travel and auto-explore: many steps for one key, stopping for anything new.

use super::{Mode, Session};
use crate::grid::{Dir, Pos};
use crate::observe::{Tone, View};
use crate::turn::{Command, EventKind};
use crate::world::{COVER_SENSED, Phase};

const MOST_STEPS: usize = 200;
/// Fewer steps on a crowded map, so that one key never takes long.
const MOST_ENEMY_TURNS: usize = 40_000;

impl Session {
    pub(super) fn run(&mut self, dir: Dir) {
        let mut first = true;
        self.walk(|view| {
            let (here, next) = (view.player.pos, view.player.pos.step(dir));
            let by_a_door = here.sides().any(|side| view.tiles.tile(side).is_door());
            let is_open = view.tiles.can_step(here, dir)
                && !view.active_enemies().any(|enemy| enemy.pos == next);
            (std::mem::take(&mut first) || is_open && !by_a_door).then_some(next)
        });
    }

    pub(super) fn travel(&mut self, goal: Pos) {
        let Some(path) = self.view.path_to(goal) else {
            return self.notice = Some("You know no way there.".to_owned());
        };
        let mut way: Vec<Pos> = path.into_iter().rev().collect();
        self.walk(|view| next_on(&mut way, view));
    }

    pub(super) fn explore(&mut self) {
        if let Some(danger) =
            self.view.active_enemies().find(|enemy| enemy.aware && enemy.resists())
        {
            return self.notice = Some(format!("Not while {} is facing you.", danger.name));
        }
        let (mut way, turn) = (Vec::new(), self.view.turn);
        self.walk(|view| {
            next_on(&mut way, view).or_else(|| {
                way = view.explore()?.into_iter().rev().collect();
                way.last().copied()
            })
        });
        if self.view.turn == turn && self.notice.is_none() {
            self.notice = Some("There is nowhere left to explore.".to_owned());
        }
    }

    fn walk(&mut self, mut next: impl FnMut(&View) -> Option<Pos>) {
        for step in
            0..MOST_STEPS.min(MOST_ENEMY_TURNS / self.game().world.people.len().max(1)).max(1)
        {
            let Some(to) = next(&self.view) else { return };
            let known: Vec<_> = self.view.active_enemies().map(|enemy| enemy.id).collect();
            // Only a deliberate first step may lay hands on someone.
            let bumps = step > 0 && self.view.active_enemies().any(|enemy| enemy.pos == to);
            let Some(dir) = self.view.player.pos.dir_to(to).filter(|_| !bumps) else { return };
            if !self.play(&Command::Move(dir)) || !matches!(self.mode, Mode::Normal) {
                return;
            }
            let view = &self.view;
            let stranger = view
                .active_enemies()
                .any(|enemy| !known.contains(&enemy.id) || enemy.alert && enemy.resists());
            if stranger || has_news(view) || matches!(view.phase, Phase::Over(_)) {
                return;
            }
        }
    }
}

fn next_on(way: &mut Vec<Pos>, view: &View) -> Option<Pos> {
    way.pop_if(|next| *next == view.player.pos);
    way.last().copied().filter(|&next| view.tiles.within_reach(view.player.pos, next))
}

/// Everything is news but talk, doors, and a ghost's din, unless it is hunting.
fn has_news(view: &View) -> bool {
    use EventKind::{Door, GhostAbility, GhostThrew, Guttered, Movement, Reloaded, Speech};
    let seen = view.events.iter().map(EventKind::from);
    let mut kinds = seen.chain(view.sensed.iter().map(|sensed| sensed.kind));
    kinds.any(|kind| {
        !matches!(kind, Speech | Door | GhostThrew | GhostAbility | Guttered | Reloaded | Movement)
    }) || view.covered.iter().any(|spot| spot.steps_to(view.player.pos) <= COVER_SENSED)
        || view.messages.iter().any(|message| message.tone == Tone::Danger)
}
