//! How the tactician rates a move: by the forecast, against waiting.
//!
//! Worth is in hundredths of a point of health. The numbers here and in `candidates` were found by
//! nudging them all at random over thousands of games, some with a verb taken away, and keeping
//! what won more.

use super::candidates::{Scruples, candidates, would_rally};
use super::{Seat, errand};
use crate::game::{Forecast, Prospect, Upshot};
use crate::observe::{EnemyFrame, ObjectiveFrame};
use crate::rules::{Factor, Stance, Verb};
use crate::turn::Command;
use crate::world::Status;

pub const HEALTH: i32 = 100;
/// A point that is about to be lost, which weighs more: it is a few together that kill.
const HARM: i32 = 170;
/// Anything it does instead of closing in must gain at least this.
const WORTH_A_TURN: i32 = 130;
const TAKEN: i32 = 750;
const KILLED: i32 = 540;
const WALKED: i32 = 500;
/// A wound is half a kill, whether or not it shows in the sum.
const WOUND: i32 = 200;
const WRECKED: i32 = 200;
const DEFIED: i32 = 120;
/// Winning or losing an objective that is needed. An optional one is a third of it.
const OBJECTIVE: i32 = 3600;
/// Stopping a clock that has some turns left.
const CLOCK: i32 = 600;
/// A point off the nerve of someone who has a duty.
const POINT_OF_A_KEEPER: i32 = 80;
/// Having the one to arrest on the run, and not pinned.
const ON_THE_RUN: i32 = 700;
/// Pinning someone who has all but finished a duty that a pin holds up.
const HELD_UP: i32 = 600;
const BYSTANDER_HIT: i32 = 600;
const POINT_OF_NERVE: i32 = 10;
/// The percentage of what its next move could gain that it counts on now.
const FOLLOW_UP: i32 = 36;

/// The command that gains the most over waiting, and the gain, if any is worth the turn.
pub fn best_move(
    seat: &Seat,
    opponents: &[&EnemyFrame],
    may_dodge: bool,
    scruples: Scruples,
) -> Option<(i32, Command)> {
    opponents.first()?;
    let mut candidates = candidates(seat, opponents, may_dodge, scruples);
    candidates.retain(|(command, _)| seat.has_a_chance(command));
    candidates.first()?;
    let Forecast { success: waiting, upshot, .. } = seat.forecast(&Command::Wait)?;
    let harms = seat.view.active_people().zip(&waiting).map(|(now, after)| harm(seat, now, after));
    let baseline = of_upshot(seat, &upshot) - harms.sum::<i32>();
    let gains = candidates.into_iter().filter_map(|(command, cost)| {
        Some((worth(seat, &command, &waiting, scruples)? - baseline - cost, command))
    });
    gains.filter(|&(gain, _)| gain >= WORTH_A_TURN).max_by_key(|&(gain, _)| gain)
}

/// How good things would be after a command, averaged over its outcomes.
fn worth(seat: &Seat, command: &Command, waiting: &[Prospect], scruples: Scruples) -> Option<i32> {
    let forecast = seat.forecast(command).filter(|forecast| can_bear(forecast, scruples))?;
    let (relish, wound) = match scruples {
        Scruples::KillsFreely => (TAKEN - KILLED, 2 * WOUND),
        Scruples::Usual | Scruples::NeverKills => (0, WOUND),
    };
    let here = seat.view.player.pos;
    let there = if let Command::Move(dir) = *command { here.step(dir) } else { here };
    let sum = |prospects: &[Prospect], lucky: bool| -> i32 {
        let people = prospects.iter().zip(waiting).zip(seat.view.active_people());
        let value = |((after, otherwise), now): ((&Prospect, &Prospect), &EnemyFrame)| {
            if !now.is_against_player() {
                return -harm(seat, now, after);
            }
            let is_smoked = matches!(*command, Command::Smoke(_)) && !after.sees_player;
            let distance = (!is_smoked).then(|| now.pos.steps_to(there));
            let walks = *command == Command::Offer(now.id) && !after.stance.resists();
            let gain = if walks { WALKED } else { outlook(seat, now, after, distance) }
                - outlook(seat, now, otherwise, Some(now.pos.steps_to(here)));
            let wounds =
                lucky && *command == Command::Fire(now.id) && after.status == Status::Active;
            // A near miss is over at once.
            gain / if lucky { 1 } else { 2 }
                + wound * i32::from(wounds)
                + relish * i32::from(after.status == Status::Dead)
                - harm(seat, now, after)
        };
        people.map(value).sum()
    };
    let odds = i32::from(forecast.odds.unwrap_or(100));
    let working = sum(&forecast.success, true) + of_upshot(seat, &forecast.upshot);
    let failing = forecast.failure.as_ref().map_or(0, |prospects| sum(prospects, false))
        + forecast.if_it_fails.as_ref().map_or(0, |upshot| of_upshot(seat, upshot));
    Some((working * odds + failing * (100 - odds)) / 100)
}

/// What no total in view shows: those out of sight who will now not come, or will take heart.
fn of_upshot(seat: &Seat, upshot: &Upshot) -> i32 {
    let sum = |places: &[usize], worth: &dyn Fn(&ObjectiveFrame) -> i32| -> i32 {
        let shown = places.iter().filter_map(|&place| seat.view.objectives.get(place));
        shown.map(|one| worth(one) / if one.optional { 3 } else { 1 }).sum()
    };
    let of_stopping = |one: &ObjectiveFrame| match one.turns_left(seat.view.turn) {
        Some(..=2) => OBJECTIVE,
        _ => CLOCK,
    };
    WRECKED * upshot.wrecks.len() as i32
        - DEFIED * i32::from(upshot.defied)
        - BYSTANDER_HIT * i32::from(upshot.hits.is_some())
        + sum(&upshot.wins, &|_| OBJECTIVE)
        - sum(&upshot.loses, &|_| OBJECTIVE)
        + sum(&upshot.stops, &of_stopping)
}

pub fn can_bear(forecast: &Forecast, scruples: Scruples) -> bool {
    let mut everyone = forecast.success.iter().chain(forecast.failure.iter().flatten());
    scruples != Scruples::NeverKills || everyone.all(|after| after.status != Status::Dead)
}

/// What it is worth to have an enemy in this state, counting what a demand or a takedown could make
/// of it next. There is no distance to someone who is lost in smoke.
fn outlook(seat: &Seat, now: &EnemyFrame, after: &Prospect, distance: Option<i32>) -> i32 {
    let total = after.breakdown.free_total();
    match after.status {
        Status::Active => {}
        Status::Dead => return KILLED,
        _ => return TAKEN,
    }
    let is_held = after.stance == Stance::Flee && after.breakdown.value(Factor::Cover) < 0;
    let mut as_it_is = standing(seat, now, after.stance, total);
    if errand::is_keeper(seat, now.id) {
        as_it_is -= POINT_OF_A_KEEPER * (total - i32::from(seat.rules().bands.flee)).max(0);
    }
    if after.breakdown.value(Factor::Cover) < 0 && errand::is_nearly_done(seat, now.id) {
        as_it_is += HELD_UP;
    }
    if after.stance == Stance::Flee && !is_held && errand::is_wanted(seat, now.id) {
        as_it_is -= ON_THE_RUN;
    }
    let next = match distance {
        Some(..=1) if is_held && seat.may(Verb::TakeDown) => TAKEN,
        Some(cells) if seat.may(Verb::Demand) && after.breakdown.value(Factor::Challenged) == 0 => {
            let total = total + force_of_demand(seat, now, cells);
            standing(seat, now, seat.rules().bands.stance(total).min(after.stance), total)
        }
        _ => as_it_is,
    };
    as_it_is + (next - as_it_is).max(0) * FOLLOW_UP / 100
}

/// As the help page gives it.
fn force_of_demand(seat: &Seat, enemy: &EnemyFrame, distance: i32) -> i32 {
    let is_near = distance <= seat.rules().combat.gunpoint_range.into();
    seat.profile_of(enemy).force_of_demand(is_near)
}

/// A runner is worth little more than a posturer, since it takes its gun and the news elsewhere.
fn standing(seat: &Seat, enemy: &EnemyFrame, stance: Stance, total: i32) -> i32 {
    let can_cuff = seat.view.player.cuffs > 0 && seat.may(Verb::Cuff);
    let relapses = i32::from(would_rally(seat, enemy));
    match stance {
        Stance::Fight => -330 - POINT_OF_NERVE * total.min(24),
        Stance::Posture => -10 - POINT_OF_NERVE * total.min(99),
        Stance::Flee => -40 - 300 * relapses,
        Stance::Surrender => 420 - 55 * relapses * i32::from(!can_cuff),
    }
}

/// The damage to expect from its shot this turn, or a little if it can only begin to aim.
fn harm(seat: &Seat, now: &EnemyFrame, after: &Prospect) -> i32 {
    let damage = HARM * i32::from(seat.profile_of(now).weapon.damage);
    let will_aim =
        after.status == Status::Active && after.stance == Stance::Fight && after.sees_player;
    match after.shot {
        Some(odds) => damage * i32::from(odds) / 100,
        None if will_aim && now.rounds > 0 => damage * 8 / 100,
        None => 0,
    }
}
