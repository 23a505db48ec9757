//! How the tactician rates a move: by the forecast, against waiting.

use super::Seat;
use crate::game::Prospect;
use crate::grid::{Dir, Opacity, Pos};
use crate::observe::EnemyFrame;
use crate::rules::{Factor, Stance};
use crate::turn::Command;
use crate::world::Status;

/// The worth of things, in hundredths of a point of health.
const HEALTH: i32 = 100;
const ROUND: i32 = 22;
const FLASHBANG: i32 = 750;
/// A demand wakes the building and works once, so it is not spent on a mere dent.
const DEMAND: i32 = 130;
/// Anything it does instead of closing in must gain at least this.
const WORTH_A_TURN: i32 = 40;
const STEADY: i32 = 15;
/// In a crowd it weighs moves against only the nearest few.
const TARGETS_WEIGHED: usize = 5;

/// The command that gains the most over waiting, and the gain, if any is worth the turn.
pub fn best_move(
    seat: &Seat,
    opponents: &[&EnemyFrame],
    may_dodge: bool,
) -> Option<(i32, Command)> {
    opponents.first()?;
    let waiting = seat.forecast(&Command::Wait)?.success;
    let baseline = worth(seat, &Command::Wait, &waiting)?;
    let weighed = candidates(seat, opponents)
        .into_iter()
        .filter(|(command, _)| may_dodge || !matches!(command, Command::Move(_)));
    let gains = weighed.filter_map(|(command, cost)| {
        Some((worth(seat, &command, &waiting)? - baseline - cost, command))
    });
    gains.filter(|&(gain, _)| gain >= WORTH_A_TURN).max_by_key(|&(gain, _)| gain)
}

/// Each command worth a forecast, with what it would use up.
fn candidates(seat: &Seat, opponents: &[&EnemyFrame]) -> Vec<(Command, i32)> {
    let (player, combat) = (&seat.view.player, &seat.rules().combat);
    let round = if player.loaded + player.spare > 15 { ROUND } else { 2 * ROUND };
    let mut commands = vec![(Command::Demand, DEMAND)];
    for (nth, enemy) in
        opponents.iter().enumerate().filter(|(_, e)| e.resists()).take(TARGETS_WEIGHED)
    {
        let sneaking = !enemy.aware && (enemy.asleep || enemy.pos.steps_to(player.pos) <= 3);
        let between = opponents.get(nth + 1).map(|other| {
            Pos::new((enemy.pos.x + other.pos.x) / 2, (enemy.pos.y + other.pos.y) / 2)
        });
        for spot in [enemy.pos].into_iter().chain(between).filter(|_| !sneaking) {
            commands.push((Command::Suppress(spot), round * i32::from(combat.burst_rounds)));
            commands.push((Command::Flashbang(spot), FLASHBANG));
        }
        // It shoots only fighters, and those too steady to wrestle.
        let is_steady = enemy.pos.steps_to(player.pos) <= 2 && enemy.morale.total >= STEADY;
        if enemy.aware && (enemy.morale.stance == Stance::Fight || is_steady) {
            commands.push((Command::Fire(enemy.id), round));
        }
    }
    commands.extend(
        opponents.iter().take(TARGETS_WEIGHED).map(|enemy| (Command::TakeDown(enemy.id), 0)),
    );
    let hides = |dir: &Dir| {
        let to = player.pos.step(*dir);
        opponents.iter().any(|enemy| enemy.aim.is_some() && !seat.view.tiles.sees(enemy.pos, to))
    };
    // A dodge only puts the shot off, so it counts for less than the harm it avoids.
    commands.extend(Dir::ALL.into_iter().filter(hides).map(|dir| (Command::Move(dir), HEALTH)));
    if player.health * 3 <= player.max_health {
        commands.push((Command::Bandage, -HEALTH * i32::from(combat.bandage_heals) / 2));
    }
    commands
}

/// How good things would be after a command, averaged over its outcomes.
fn worth(seat: &Seat, command: &Command, waiting: &[Prospect]) -> Option<i32> {
    let forecast = seat.forecast(command)?;
    let sum = |prospects: &[Prospect], lucky: bool| -> i32 {
        let people = prospects.iter().zip(waiting).zip(seat.view.active_enemies());
        let value = |((after, otherwise), now): ((&Prospect, &Prospect), &EnemyFrame)| {
            // A shaken enemy recovers unless it breaks or is reached in time, and a near miss is over at once.
            let follow_up = match now.pos.steps_to(seat.view.player.pos) {
                _ if after.status != Status::Active || !after.stance.resists() => 100,
                _ if !lucky => 30,
                0..=4 => 100,
                5..=7 => 70,
                _ => 40,
            };
            (standing(after) - standing(otherwise)) * follow_up / 100
                - harm(seat, command, lucky, now, after)
        };
        people.map(value).sum()
    };
    let odds = i32::from(forecast.odds.unwrap_or(100));
    let blow = match command {
        // Health is dearer the less there is of it.
        Command::TakeDown(_) => {
            let player = &seat.view.player;
            let scarcity = 1 + i32::from(player.health * 2 <= player.max_health);
            i32::from(seat.rules().combat.blow_damage) * HEALTH * (1 + scarcity) * 3 / 4
        }
        _ => 0,
    };
    let failing = forecast.failure.as_ref().map_or(0, |prospects| sum(prospects, false) - blow);
    Some((sum(&forecast.success, true) * odds + failing * (100 - odds)) / 100)
}

/// What it is worth to have an enemy in this state. Every point of nerve counts a little, so that
/// one move can set up the next.
fn standing(after: &Prospect) -> i32 {
    let nerve = after.breakdown.total().clamp(4, 24) * 18;
    match (after.status, after.stance) {
        (Status::Dead, _) => 100,
        (Status::Active, Stance::Fight) => -nerve - 220,
        (Status::Active, Stance::Posture) => -nerve,
        (Status::Active, Stance::Flee) => 200 - nerve,
        (Status::Active, Stance::Surrender) => 230,
        _ => 330,
    }
}

/// The damage to expect this turn from one who is aiming.
fn harm(seat: &Seat, command: &Command, lucky: bool, now: &EnemyFrame, after: &Prospect) -> i32 {
    let (view, rules) = (&seat.view, seat.rules());
    let is_pinned = after.breakdown.value_of(Factor::Cover) < 0;
    let spoiled = match *command {
        Command::Move(dir) => !view.tiles.sees(now.pos, view.player.pos.step(dir)),
        Command::Flashbang(_) => is_pinned,
        // A wound spoils the aim, and is half a kill whether or not it shows in the sum.
        Command::Fire(target) if lucky && target == now.id && after.status == Status::Active => {
            return -200;
        }
        _ => false,
    };
    let will_fire = !spoiled && after.status == Status::Active && after.stance == Stance::Fight;
    let odds = now.aim.filter(|_| will_fire).map_or(0, i32::from);
    let damage = rules.profile(rules.profile_id(now.kind_name(), now.quirk)).weapon.damage;
    let newly_pinned = is_pinned && now.morale.value_of(Factor::Cover) >= 0;
    odds * i32::from(damage) * HEALTH / if newly_pinned { 200 } else { 100 }
}
