//! Breaking off from someone who can be neither taken nor kept down, as when rounds or cuffs run out.

use super::Seat;
use super::navigation::step;
use crate::grid::Pos;
use crate::observe::EnemyFrame;
use crate::rules::Stance;
use crate::turn::Command;

/// This long with nobody taken is a stalemate.
const TURNS: u32 = 150;
/// Out of sight and earshot.
const FAR: i32 = 15;

#[derive(Default)]
pub struct Stalemate {
    turns: u32,
    /// Where it broke off.
    place: Option<Pos>,
}

impl Stalemate {
    /// Looks elsewhere, or keeps away, until they have stood down and can be crept up on.
    pub fn break_off(&mut self, seat: &Seat, opponents: &[&EnemyFrame]) -> Option<Command> {
        let view = &seat.view;
        self.turns += 1;
        if self.turns > TURNS + u32::from(seat.rules().senses.alarm_turns) + FAR as u32 {
            *self = Self::default();
        }
        let can_be_left = |enemy: &&EnemyFrame| enemy.aware && enemy.morale.stance < Stance::Fight;
        if self.turns < TURNS || !opponents.iter().all(can_be_left) {
            return None;
        }
        let place = *self.place.get_or_insert(view.player.pos);
        let is_far = |pos: Pos| pos.steps_to(place) >= FAR;
        let away = || if is_far(view.player.pos) { None } else { view.path_to_nearest(is_far) };
        let way = view.explore_toward(None).or_else(away);
        way.and_then(|way| step(seat, *way.first()?)).or(Some(Command::Wait))
    }
}
