//! Plays as the game means to be played: reads the forecast, breaks nerve, takes prisoners.

use super::exorcist::Exorcist;
use super::legs::{Legs, opponents, patch_up, secure_prisoner};
use super::{Policy, Seat};
use crate::game::report::EnemyFrame;
use crate::game::{Command, Phase, Prospect, Role, Status};
use crate::grid::{Dir, Opacity, Pos};
use crate::rules::{Factor, Stance};

/// The worth of things, in hundredths of a point of health.
const HEALTH: i32 = 100;
const ROUND: i32 = 22;
const FLASHBANG: i32 = 750;
/// Anything it does instead of closing in must gain at least this.
const WORTH_A_TURN: i32 = 40;
/// In a crowd it weighs moves against only the nearest few.
const TARGETS_WEIGHED: usize = 5;

#[derive(Default)]
pub struct Tactician {
    legs: Legs,
    exorcist: Exorcist,
    last_seen: Option<Pos>,
    /// Dodging gains nothing by itself, so it does only so much of it in a row.
    dodges: i32,
}

impl Policy for Tactician {
    fn choose(&mut self, seat: &Seat) -> Option<Command> {
        let view = &seat.view;
        if view.phase == Phase::Secured || view.progress.1 == 0 {
            return self.exorcist.investigate(seat, &mut self.legs);
        }
        let opponents = opponents(seat);
        let nearest = opponents.iter().copied().find(|enemy| enemy.resists());
        self.last_seen = nearest.map(|enemy| enemy.pos).or(self.last_seen);
        if let Some(command) = self.exorcist.lure(seat, &opponents) {
            return Some(command);
        }
        if let Some(command) = self.best_move(seat, &opponents) {
            return Some(command);
        }
        match nearest {
            Some(target) => {
                let short = view.player.loaded < seat.book().combat.burst_rounds.into();
                let reload = || seat.allowed(Command::Reload).filter(|_| short);
                reload().or_else(|| self.legs.walk_to(seat, target.pos)).or_else(|| patch_up(seat))
            }
            None => patch_up(seat)
                .or_else(|| self.exorcist.finish_a_case(seat, &mut self.legs))
                .or_else(|| secure_prisoner(seat, &mut self.legs))
                .or_else(|| view.squad.as_ref()?.gives_up_in.map(|_| Command::Wait))
                .or_else(|| self.legs.chase(seat, &mut self.last_seen))
                .or_else(|| self.legs.explore(seat)),
        }
    }
}

impl Tactician {
    /// The command that the forecast rates highest against waiting, if any is worth the turn.
    fn best_move(&mut self, seat: &Seat, opponents: &[&EnemyFrame]) -> Option<Command> {
        if opponents.is_empty() {
            return None;
        }
        let waiting = worth(seat, &Command::Wait)?;
        let weighed = candidates(seat, opponents).into_iter().filter_map(|(command, cost)| {
            let tedium = if matches!(command, Command::Move(_) | Command::Close(_)) {
                self.dodges * HEALTH
            } else {
                0
            };
            Some((worth(seat, &command)? - waiting - cost - tedium, command))
        });
        let best =
            weighed.filter(|&(gain, _)| gain >= WORTH_A_TURN).max_by_key(|&(gain, _)| gain)?.1;
        self.dodges =
            if matches!(best, Command::Move(_) | Command::Close(_)) { self.dodges + 1 } else { 0 };
        Some(best)
    }
}

/// Each command worth a forecast, with what it would use up.
fn candidates(seat: &Seat, opponents: &[&EnemyFrame]) -> Vec<(Command, i32)> {
    let (player, combat) = (&seat.view.player, &seat.book().combat);
    let round = if player.loaded + player.spare > 15 { ROUND } else { 2 * ROUND };
    // A demand wakes the building and works once, so it is not spent on a mere dent.
    let mut commands = vec![(Command::Demand, 130)];
    for (nth, enemy) in
        opponents.iter().enumerate().filter(|(_, e)| e.resists()).take(TARGETS_WEIGHED)
    {
        let sneaking = !enemy.aware && enemy.pos.steps_to(player.pos) <= 2;
        if !sneaking {
            commands.push((Command::Suppress(enemy.pos), round * i32::from(combat.burst_rounds)));
            commands.push((Command::Flashbang(enemy.pos), FLASHBANG));
        }
        if let Some(other) = opponents.get(nth + 1) {
            let between =
                Pos::new((enemy.pos.x + other.pos.x) / 2, (enemy.pos.y + other.pos.y) / 2);
            commands.push((Command::Suppress(between), round * i32::from(combat.burst_rounds)));
            commands.push((Command::Flashbang(between), FLASHBANG));
        }
        if enemy.morale.stance == Stance::Fight && enemy.aware {
            commands.push((Command::Fire(enemy.id), round));
        }
    }
    commands.extend(
        opponents.iter().take(TARGETS_WEIGHED).map(|enemy| (Command::TakeDown(enemy.id), 0)),
    );
    if opponents.iter().any(|enemy| enemy.aim.is_some()) {
        let hides = |dir: &Dir| {
            let to = player.pos.step(*dir);
            opponents
                .iter()
                .any(|enemy| enemy.aim.is_some() && !seat.view.tiles.sees(enemy.pos, to))
        };
        commands.extend(Dir::ALL.into_iter().filter(hides).map(|dir| (Command::Move(dir), 0)));
        commands.extend(Dir::ALL.map(|dir| (Command::Close(dir), 0)));
    }
    if player.health * 3 <= player.max_health {
        commands.push((Command::Bandage, -HEALTH * i32::from(combat.bandage_heals) / 2));
    }
    commands
}

/// How good things would be after a command, averaged over its outcomes.
fn worth(seat: &Seat, command: &Command) -> Option<i32> {
    let forecast = seat.forecast(command)?;
    let sum = |prospects: &[Prospect], lucky: bool| -> i32 {
        let with_person = prospects.iter().zip(seat.view.active_enemies());
        with_person
            .map(|(after, now)| standing(after) - harm(seat, command, lucky, now, after))
            .sum()
    };
    let odds = i32::from(forecast.odds.unwrap_or(100));
    let blow = if let Command::TakeDown(_) = command {
        i32::from(seat.book().combat.blow_damage) * HEALTH
    } else {
        0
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
    let (view, weapons) = (&seat.view, &seat.book().weapons);
    let spoiled = match *command {
        Command::Move(dir) => !view.tiles.sees(now.pos, view.player.pos.step(dir)),
        Command::Close(dir) => view.player.pos.dir_to(now.pos) == Some(dir),
        Command::Flashbang(_) => after.breakdown.value(Factor::Cover) < 0,
        Command::Fire(target) => lucky && target == now.id,
        _ => false,
    };
    // A wound is half a kill, whether or not it shows in the sum.
    let wounding = if *command == Command::Fire(now.id) && lucky && after.status == Status::Active {
        150
    } else {
        0
    };
    let Some(odds) = now
        .aim
        .filter(|_| !spoiled && after.status == Status::Active && after.stance == Stance::Fight)
    else {
        return -wounding;
    };
    let newly_pinned =
        after.breakdown.value(Factor::Cover) < 0 && now.morale.value(Factor::Cover) >= 0;
    let damage =
        if now.role == Role::Gunner { weapons.machine_gun.damage } else { weapons.rifle.damage };
    i32::from(odds) * i32::from(damage) * HEALTH / if newly_pinned { 200 } else { 100 }
}
