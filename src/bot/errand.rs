//! What the tactician does about objectives and its partner.

use super::Seat;
use super::navigation::{Navigation, step};
use crate::grid::{Item, Pos};
use crate::mind::PersonId;
use crate::observe::{EnemyFrame, ObjectiveFrame, is_short};
use crate::rules::{Regard, Task};
use crate::turn::Command;

/// What it allows for a step, with doors and people in the way, and for the job at the end.
const TURNS_A_STEP: u32 = 2;
const TURNS_AT_THE_END: u32 = 10;
/// What it takes a clock to stand at before the alarm.
const UNSTARTED: u32 = 45;
/// It fights within this of a room that it holds.
const SALLY: i32 = 5;
/// It goes this far for a partner who has been taken.
const FOR_A_PARTNER: i32 = 8;

#[derive(Default)]
pub struct Errand {
    /// Once it has turned from an optional objective for want of time, it does not turn back.
    has_put_off_optional: bool,
}

impl Errand {
    /// The objective to work on: an optional one first, if there is time for both.
    pub fn next<'a>(&mut self, seat: &'a Seat) -> Option<&'a ObjectiveFrame> {
        let view = &seat.view;
        let mut placed = view.open_objectives().filter(|objective| objective.at.is_some());
        let optional = placed.clone().find(|objective| objective.optional);
        let Some(needed) = placed.find(|objective| !objective.optional) else {
            return optional;
        };
        let (Some(side_trip), Some(main_place)) = (optional.and_then(|one| one.at), needed.at)
        else {
            return Some(needed);
        };
        let here = view.player.pos;
        let both = turns_for(here, side_trip) + turns_for(side_trip, main_place);
        let is_on_the_way = here.steps_to(side_trip) < here.steps_to(main_place);
        let left = needed.turns_left(view.turn).unwrap_or(UNSTARTED);
        self.has_put_off_optional |= left < both - if is_on_the_way { TURNS_AT_THE_END } else { 0 };
        if self.has_put_off_optional || needed.task == Task::Hold { Some(needed) } else { optional }
    }
}

fn turns_for(from: Pos, to: Pos) -> u32 {
    from.steps_to(to) as u32 * TURNS_A_STEP + TURNS_AT_THE_END
}

/// Whether there is no time for anything else.
pub fn is_pressing(seat: &Seat, objective: &ObjectiveFrame) -> bool {
    let needed = objective.at.map_or(0, |at| turns_for(seat.view.player.pos, at));
    match objective.task {
        Task::Hold => objective.clock.as_ref().is_some_and(|clock| clock.running),
        _ => objective.turns_left(seat.view.turn).is_some_and(|left| left <= 2 * needed),
    }
}

pub fn is_wanted(seat: &Seat, who: PersonId) -> bool {
    seat.view.open_objectives().any(|one| one.task == Task::Arrest && one.people.contains(&who))
}

pub fn is_keeper(seat: &Seat, who: PersonId) -> bool {
    seat.view.open_objectives().any(|objective| objective.keeper() == Some(who))
}

/// Whether someone's clock is short, and a pin would hold it up, as it does not for a hostage.
pub fn is_nearly_done(seat: &Seat, who: PersonId) -> bool {
    seat.view.open_objectives().any(|one| {
        one.keeper() == Some(who)
            && one.task != Task::Rescue
            && is_short(one.turns_left(seat.view.turn))
    })
}

/// Whoever in view an objective hangs on.
pub fn key_figure<'a>(
    objective: &ObjectiveFrame,
    opponents: &[&'a EnemyFrame],
) -> Option<&'a EnemyFrame> {
    let is_key = |enemy: &&EnemyFrame| {
        objective.keeper() == Some(enemy.id) || objective.people.contains(&enemy.id)
    };
    opponents.iter().copied().find(is_key)
}

/// A step or a deed that would finish some part of an objective at once.
pub fn at_hand(seat: &Seat) -> Option<Command> {
    let view = &seat.view;
    view.open_objectives().next()?;
    let mut held = view.people().filter(|person| person.is_held);
    let mut wanted = view.active_enemies().filter(|enemy| is_wanted(seat, enemy.id));
    let mut papers =
        view.player.pos.neighbours().filter(|&pos| view.items.at(pos) == Some(Item::Papers));
    held.find_map(|person| seat.allowed(Command::Free(person.id)))
        .or_else(|| wanted.find_map(|enemy| seat.allowed(Command::Cuff(enemy.id))))
        .or_else(|| papers.find_map(|pos| step(seat, pos)))
}

pub fn go_to(
    seat: &Seat,
    objective: &ObjectiveFrame,
    navigation: &mut Navigation,
) -> Option<Command> {
    let at = objective.at?;
    let is_there = at.steps_to(seat.view.player.pos) <= 1;
    match objective.task {
        Task::Hold if is_there => Some(Command::Wait),
        Task::Clear | Task::Lay if is_there => None,
        _ => navigation.walk_to(seat, at),
    }
}

/// Whether going after someone would leave a room that it is to hold.
pub fn is_too_far(objective: &ObjectiveFrame, target: &EnemyFrame) -> bool {
    objective.task == Task::Hold && objective.at.is_some_and(|at| at.steps_to(target.pos) > SALLY)
}

/// For when nobody resists in view: frees a partner, keeps a wounded one out of it, or posts one
/// in a room that is to be held.
pub fn mind_partner(
    seat: &Seat,
    objective: Option<&ObjectiveFrame>,
    navigation: &mut Navigation,
) -> Option<Command> {
    let here = seat.view.player.pos;
    let partner = seat.view.others.iter().find(|person| person.regard == Regard::Friend)?;
    if partner.is_held {
        return (partner.pos.steps_to(here) <= FOR_A_PARTNER)
            .then(|| navigation.walk_to(seat, partner.pos))?;
    }
    let room = objective.filter(|one| one.task == Task::Hold).and_then(|one| one.at);
    let post = match room {
        _ if partner.post.is_some() || !partner.is_active() => return None,
        _ if partner.wounded => partner.pos,
        Some(room) if room != here => room,
        _ => return None,
    };
    seat.allowed(Command::Direct(post))
}
