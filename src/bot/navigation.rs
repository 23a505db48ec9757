//! The getting about and housekeeping that all bots share.

use super::Seat;
use crate::grid::Pos;
use crate::observe::EnemyFrame;
use crate::rules::{Task, Verb};
use crate::turn::Command;
use std::collections::VecDeque;

/// Steps remembered, and steps for which a way is then kept to, on finding itself going in circles.
const TRAIL: usize = 12;

#[derive(Default)]
pub struct Navigation {
    /// The rest of the way, last step first.
    way: Vec<Pos>,
    /// The lead that the way was explored toward, or none if it leads to something else.
    exploring: Option<Option<Pos>>,
    trail: VecDeque<Pos>,
    /// Two goals that each hide the other would otherwise hold it between them for ever.
    steps_committed: usize,
}

impl Navigation {
    pub fn explore(&mut self, seat: &Seat) -> Option<Command> {
        let view = &seat.view;
        let keeps_on = self.is_committed(seat) || self.exploring == Some(view.lead);
        if !keeps_on || self.next_step(seat).is_none() {
            self.way = view.explore()?.into_iter().take(10).rev().collect();
            self.exploring = Some(view.lead);
        }
        step(seat, self.next_step(seat)?)
    }

    /// Goes to where someone was last seen, if it has not been there since.
    pub fn chase(&mut self, seat: &Seat, last_seen: &mut Option<Pos>) -> Option<Command> {
        let goal = last_seen.take().filter(|goal| goal.steps_to(seat.view.player.pos) > 1)?;
        let command = self.walk_to(seat, goal)?;
        *last_seen = Some(goal);
        Some(command)
    }

    pub fn walk_to(&mut self, seat: &Seat, goal: Pos) -> Option<Command> {
        if !self.is_committed(seat) || self.next_step(seat).is_none() {
            self.way = seat.view.hopeful_path_to(goal)?.into_iter().rev().collect();
            self.exploring = None;
        }
        step(seat, self.next_step(seat)?)
    }

    fn next_step(&mut self, seat: &Seat) -> Option<Pos> {
        let tiles = &seat.view.tiles;
        let here = seat.view.player.pos;
        self.way.pop_if(|next| *next == here);
        self.way.last().copied().filter(|&next| tiles.within_reach(here, next))
    }

    fn is_committed(&mut self, seat: &Seat) -> bool {
        let here = seat.view.player.pos;
        if self.trail.front() != Some(&here) {
            self.trail.push_front(here);
            self.trail.truncate(TRAIL);
            let circles = self.trail.iter().filter(|&&pos| pos == here).count() >= 3;
            self.steps_committed =
                if circles { TRAIL } else { self.steps_committed.saturating_sub(1) };
        }
        self.steps_committed > 0
    }
}

pub fn step(seat: &Seat, next: Pos) -> Option<Command> {
    seat.allowed(Command::Move(seat.view.player.pos.dir_to(next)?))
}

/// Everyone in view who has not got their hands up, nearest first.
pub fn opponents<'a>(seat: &'a Seat) -> Vec<&'a EnemyFrame> {
    let mut opponents: Vec<&EnemyFrame> =
        seat.view.active_enemies().filter(|enemy| !enemy.hands_up && !enemy.promised).collect();
    opponents.sort_by_key(|enemy| enemy.pos.distance_squared(seat.view.player.pos));
    opponents
}

/// Bandages and reloads, for when nobody is shooting.
pub fn patch_up(seat: &Seat) -> Option<Command> {
    let player = &seat.view.player;
    let worth_a_bandage =
        player.health + u32::from(seat.rules().combat.bandage_heals) <= player.max_health;
    worth_a_bandage
        .then(|| seat.allowed(Command::Bandage))
        .flatten()
        .or_else(|| seat.allowed(Command::Reload))
}

/// Walks over to the nearest prisoner who is worth it: a leader to make speak, or anyone to cuff.
pub fn secure_prisoner(seat: &Seat, navigation: &mut Navigation) -> Option<Command> {
    let view = &seat.view;
    let arrests = view.open_objectives().filter(|objective| objective.task == Task::Arrest).count();
    let can_cuff = usize::from(view.player.cuffs) > arrests && seat.may(Verb::Cuff);
    let prisoners = view.active_enemies().filter(|enemy| enemy.hands_up && can_cuff);
    let near =
        prisoners.filter(|enemy| view.path_to(enemy.pos).is_some_and(|path| path.len() <= 8));
    let nearest = near.min_by_key(|enemy| enemy.pos.distance_squared(view.player.pos));
    seat.orders().next().or_else(|| {
        let prisoner = nearest?;
        seat.allowed(Command::Cuff(prisoner.id)).or_else(|| navigation.walk_to(seat, prisoner.pos))
    })
}
