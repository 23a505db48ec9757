//! What the tactician does about a plan that it has heard called, and about a bomb.

use super::Seat;
use super::navigation::{Navigation, step};
use crate::grid::{Pos, Rect};
use crate::observe::{EnemyFrame, PartFrame, PlanFrame};
use crate::rules::Focus;
use crate::turn::Command;

/// It goes this far for someone whom a plan hangs on.
const SALLY: i32 = 8;
/// From this near, it stands over a prisoner, or is where a plan will fall.
const ON_THE_SPOT: i32 = 3;

pub fn get_clear_of_bombs(seat: &Seat) -> Option<Command> {
    let view = &seat.view;
    let is_caught = |pos: Pos| view.bombs.iter().any(|bomb| bomb.may_catch(pos));
    if !is_caught(view.player.pos) {
        return None;
    }
    step(seat, *view.path_to_nearest(|pos| !is_caught(pos))?.first()?)
}

/// Someone in view whom a plan hangs on, while there is still time to wreck it.
pub fn worth_going_for<'a>(seat: &Seat, opponents: &[&'a EnemyFrame]) -> Option<&'a EnemyFrame> {
    let mut gathering = seat.view.plans.iter().filter(|plan| plan.goes_in > 0);
    let key = gathering.find_map(|plan| plan.hangs_on)?;
    let found = opponents.iter().copied().find(|enemy| enemy.id == key)?;
    (found.pos.steps_to(seat.view.player.pos) <= SALLY).then_some(found)
}

/// Uses the turns before a plan falls, if nobody who resists is in view.
pub fn prepare(
    seat: &Seat,
    opponents: &[&EnemyFrame],
    navigation: &mut Navigation,
) -> Option<Command> {
    let here = seat.view.player.pos;
    if opponents.iter().any(|enemy| enemy.resists()) {
        return None;
    }
    let plan = seat.view.plans.iter().min_by_key(|plan| plan.at.distance_squared(here))?;
    let is_on_the_spot = plan.at.steps_to(here) <= ON_THE_SPOT;
    match seat.rules().plan(plan.plan)?.at {
        Focus::Prisoner if is_on_the_spot => Some(Command::Wait),
        Focus::Prisoner => navigation.walk_to(seat, plan.at),
        Focus::LastRoom => None,
        Focus::Threat if plan.goes_in == 1 && is_on_the_spot => {
            flash_a_station(seat, plan).or_else(|| seat.allowed(Command::Smoke(here)))
        }
        Focus::Threat => needed(plan).find_map(|part| wedge_out(seat, plan, part, navigation)),
    }
}

fn needed(plan: &PlanFrame) -> impl Iterator<Item = &PartFrame> {
    plan.parts.iter().filter(|part| !part.optional)
}

/// By the last turn they are in place, and a flash reaches round a corner.
fn flash_a_station(seat: &Seat, plan: &PlanFrame) -> Option<Command> {
    let reach = i32::from(seat.rules().combat.flash_radius) - 1;
    needed(plan).find_map(|part| {
        let around = Rect::around(part.station, reach).cells();
        let mut spots = around.filter(|&spot| seat.view.tiles.sees(spot, part.station));
        spots.find_map(|spot| seat.allowed(Command::Flashbang(spot)))
    })
}

/// Shuts and wedges the door that one of them will come by, if there is time, so that they come singly.
fn wedge_out(
    seat: &Seat,
    plan: &PlanFrame,
    part: &PartFrame,
    navigation: &mut Navigation,
) -> Option<Command> {
    let view = &seat.view;
    let here = seat.view.player.pos;
    let door = part.station.sides().find(|&pos| view.tiles.tile(pos).is_door())?;
    let has_time = door.steps_to(here) < plan.goes_in as i32;
    if !has_time || view.player.wedges == 0 || !view.wedged.is_empty() {
        return None;
    }
    let inside = door.sides().find(|&pos| pos != part.station && view.tiles.is_walkable(pos))?;
    if here == inside {
        return seat.allowed(Command::Close(here.dir_to(door)?));
    }
    navigation.walk_to(seat, inside)
}
