//! The getting about and housekeeping that all bots share.

use super::Seat;
use crate::game::Command;
use crate::game::report::EnemyFrame;
use crate::grid::Pos;

#[derive(Default)]
pub struct Legs {
    /// The rest of the way, last step first. Keeping to it stops a bot from changing its mind every turn.
    way: Vec<Pos>,
    lead: Option<Pos>,
}

impl Legs {
    pub fn explore(&mut self, seat: &Seat) -> Option<Command> {
        let view = &seat.view;
        self.way.pop_if(|next| *next == view.player.pos);
        let is_open =
            self.way.last().is_some_and(|&next| view.tiles.within_reach(view.player.pos, next));
        if !is_open || self.lead != view.lead {
            self.way = view.explore()?.into_iter().take(10).collect();
            self.way.reverse();
            self.lead = view.lead;
        }
        step(seat, *self.way.last()?)
    }

    /// Goes to where someone was last seen, if it has not been there since.
    pub fn chase(&mut self, seat: &Seat, last_seen: &mut Option<Pos>) -> Option<Command> {
        let goal = last_seen.take().filter(|goal| goal.steps_to(seat.view.player.pos) > 1)?;
        let command = self.walk_to(seat, goal)?;
        *last_seen = Some(goal);
        Some(command)
    }

    pub fn walk_to(&mut self, seat: &Seat, goal: Pos) -> Option<Command> {
        self.way.clear();
        step(seat, *seat.view.hopeful_path_to(goal)?.first()?)
    }
}

pub fn step(seat: &Seat, next: Pos) -> Option<Command> {
    seat.allowed(Command::Move(seat.view.player.pos.dir_to(next)?))
}

/// Everyone in view who has not got their hands up, nearest first.
pub fn opponents<'a>(seat: &'a Seat) -> Vec<&'a EnemyFrame> {
    let mut opponents: Vec<&EnemyFrame> =
        seat.view.active_enemies().filter(|enemy| !enemy.hands_up).collect();
    opponents.sort_by_key(|enemy| enemy.pos.distance_squared(seat.view.player.pos));
    opponents
}

/// Bandages and reloads, for when nobody is shooting.
pub fn patch_up(seat: &Seat) -> Option<Command> {
    let player = &seat.view.player;
    let worth_a_bandage =
        player.health + u32::from(seat.book().combat.bandage_heals) <= player.max_health;
    worth_a_bandage
        .then(|| seat.allowed(Command::Bandage))
        .flatten()
        .or_else(|| seat.allowed(Command::Reload))
}

/// Walks over to cuff the nearest prisoner, while there are cuffs.
pub fn secure_prisoner(seat: &Seat, legs: &mut Legs) -> Option<Command> {
    let view = &seat.view;
    let prisoners = view.active_enemies().filter(|enemy| enemy.hands_up && view.player.cuffs > 0);
    let near =
        prisoners.filter(|enemy| view.path_to(enemy.pos).is_some_and(|path| path.len() <= 8));
    legs.walk_to(seat, near.min_by_key(|enemy| enemy.pos.distance_squared(view.player.pos))?.pos)
}
