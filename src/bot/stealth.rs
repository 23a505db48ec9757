//! The footwork of staying unseen: putting out lights, and not walking into a held aim.

use super::Seat;
use super::navigation::Navigation;
use crate::grid::{Item, Pos};
use crate::rules::Verb;
use crate::turn::Command;

/// How far it will go out of its way for a lamp, and for a fuse box.
const LAMP_DETOUR: usize = 3;
const FUSE_DETOUR: usize = 14;
/// It gives someone who holds an aim this long to tire of it.
const WAIT_OUT: u32 = 5;

#[derive(Default)]
pub struct Stealth {
    turns_waited: u32,
}

impl Stealth {
    /// The step, or what to do first if it would lead into a held aim.
    pub fn cautiously(&mut self, seat: &Seat, command: Command) -> Command {
        let view = &seat.view;
        let here = seat.view.player.pos;
        let Command::Move(dir) = command else { return command };
        if view.bombs.iter().any(|bomb| bomb.may_catch(here.step(dir))) {
            return Command::Wait;
        }
        let is_covered = |pos: Pos| view.covered.iter().any(|spot| spot.steps_to(pos) <= 1);
        let is_screened = view.smoke.contains(&here.step(dir));
        if !is_covered(here.step(dir))
            || is_screened
            || view.active_enemies().any(|enemy| enemy.aim.is_some())
        {
            self.turns_waited = self.turns_waited.saturating_sub(1);
            return command;
        }
        self.turns_waited += 1;
        match self.turns_waited <= WAIT_OUT {
            true => Command::Wait,
            false => seat.allowed(Command::Smoke(here)).unwrap_or(command),
        }
    }
}

/// Goes to a light that is close by and puts it out.
pub fn put_out_a_light(seat: &Seat, navigation: &mut Navigation) -> Option<Command> {
    let view = &seat.view;
    if view.lit.is_none() || !seat.may(Verb::Douse) {
        return None;
    }
    let near = view.items.within(crate::grid::Rect::around(view.player.pos, FUSE_DETOUR as i32));
    let detour = |(at, item): (Pos, Item)| {
        let most = match item {
            Item::Fuse => FUSE_DETOUR,
            Item::Lamp if view.sees(at) && view.is_lit(at) => LAMP_DETOUR,
            _ => return None,
        };
        let is_near = at.steps_to(view.player.pos) as usize <= most;
        let steps = is_near.then(|| {
            if at == view.player.pos { Some(0) } else { view.path_to(at).map(|path| path.len()) }
        })??;
        (steps <= most).then_some((steps, at))
    };
    let (_, light) = near.filter_map(detour).min()?;
    seat.allowed(Command::Switch(light)).or_else(|| navigation.walk_to(seat, light))
}
