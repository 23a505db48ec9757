//! The commands that the tactician thinks worth a forecast, each with what it would use up.

use super::appraise::HEALTH;
use super::{Seat, errand, talker};
use crate::grid::{Dir, Pos, SIGHT_RADIUS};
use crate::mind::PersonId;
use crate::observe::{EnemyFrame, Familiar};
use crate::rules::{Stance, Verb};
use crate::turn::Command;

const ROUND: i32 = 50;
const SCARCE_ROUND: i32 = 220;
const FLASHBANG: i32 = 570;
const SMOKE: i32 = 40;
const CALL: i32 = 40;
/// The price of being heard, a little way off and a long way.
const SHOUT: i32 = 20;
const DIN: i32 = 120;
const DODGE: i32 = 90;
/// What it is worth that a line outlasts the turn.
const LASTING: i32 = 200;
/// Whoever walks free scores less, and warns the commander.
const GETS_AWAY: i32 = 600;
/// Someone this steady and this close is worth a bullet, even at posture.
const STEADY: i32 = 12;
/// What friends, cover and a leader might add to a total.
const COMFORTS: i32 = 5;
/// In a crowd it weighs moves against only the nearest few.
const TARGETS_WEIGHED: usize = 5;
const LAMPS_WEIGHED: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scruples {
    /// It would sooner take someone alive.
    #[default]
    Usual,
    NeverKills,
    KillsFreely,
}

pub fn candidates(
    seat: &Seat,
    opponents: &[&EnemyFrame],
    may_dodge: bool,
    scruples: Scruples,
) -> Vec<(Command, i32)> {
    let player = &seat.view.player;
    let combat = &seat.rules().combat;
    let round = if player.loaded + player.spare > 15 { ROUND } else { SCARCE_ROUND };
    let burst = round * i32::from(combat.burst_rounds) + DIN;
    let is_key = |enemy: &EnemyFrame| {
        seat.view.plans.iter().any(|plan| plan.needs(enemy.id)) || errand::is_keeper(seat, enemy.id)
    };
    let resisting = opponents.iter().copied().filter(|enemy| enemy.resists()).enumerate();
    let weighed = resisting.filter(|&(nth, enemy)| nth < TARGETS_WEIGHED || is_key(enemy));
    let resisting: Vec<&EnemyFrame> = weighed.map(|(_, enemy)| enemy).collect();
    let mut commands = Vec::new();
    // Noise is put off while it can creep up instead.
    if opponents.iter().any(|enemy| enemy.aware) || !can_creep_up_on(seat, opponents[0]) {
        let in_range =
            |enemy: &&&EnemyFrame| enemy.pos.steps_to(player.pos) <= combat.gunpoint_range.into();
        let held_up = opponents.iter().filter(in_range).take(TARGETS_WEIGHED);
        commands.extend(held_up.map(|enemy| (Command::DemandOf(enemy.id), SHOUT)));
        if commands.is_empty() {
            commands.push((Command::Demand, SHOUT));
        }
        for enemy in &resisting {
            commands.push((Command::Appeal(enemy.id), if is_key(enemy) { -LASTING } else { 0 }));
            if !errand::is_wanted(seat, enemy.id) {
                commands
                    .push((Command::Offer(enemy.id), if is_key(enemy) { 0 } else { GETS_AWAY }));
            }
            if talker::is_haunted(seat, enemy) {
                commands.push((Command::Accuse(enemy.id), -LASTING));
            }
        }
        let spots = spots_among(&resisting);
        let bursts = distinct(seat, &spots, combat.burst_radius);
        commands.extend(bursts.into_iter().map(|spot| (Command::Suppress(spot), burst)));
        let flashes = distinct(seat, &spots, combat.flash_radius);
        commands.extend(flashes.into_iter().map(|spot| (Command::Flashbang(spot), FLASHBANG)));
        for &spot in &spots {
            commands.push((Command::Smoke(spot), SMOKE));
            let call = |ghost: &Familiar| (Command::Call(ghost.id, ghost.kind.clone(), spot), CALL);
            commands.extend(seat.view.familiars.first().map(call));
        }
        for enemy in &resisting {
            let is_steady =
                enemy.pos.steps_to(player.pos) <= 2 && enemy.morale.free_total() >= STEADY;
            let is_worth_it = enemy.morale.stance == Stance::Fight || is_steady || is_key(enemy);
            if enemy.aware && is_worth_it && scruples != Scruples::KillsFreely {
                commands.push((Command::Fire(enemy.id), round + SHOUT));
            }
        }
        if scruples == Scruples::KillsFreely {
            let anyone = opponents.iter().take(TARGETS_WEIGHED);
            commands.extend(anyone.map(|enemy| (Command::Fire(enemy.id), round + SHOUT)));
        }
        // A pin stops a runner.
        let matters =
            |enemy: &EnemyFrame| would_rally(seat, enemy) || errand::is_wanted(seat, enemy.id);
        let runners =
            opponents.iter().filter(|enemy| enemy.alert && !enemy.resists() && matters(enemy));
        commands.extend(runners.take(2).map(|enemy| (Command::Suppress(enemy.pos), burst)));
        commands.extend(lamps(seat, &resisting).map(|lamp| (Command::ShootOut(lamp), round)));
    }
    commands.extend(
        opponents.iter().take(TARGETS_WEIGHED).map(|enemy| (Command::TakeDown(enemy.id), 0)),
    );
    let at_hand = seat.orders().chain(seat.lights(Command::Switch, 1).map(Command::Switch));
    commands.extend(at_hand.map(|command| (command, 0)));
    commands.extend(player.lantern.then_some((Command::Lantern, 0)));
    // A step presses someone near, or dodges a shot. A dodge only puts that off, so it has a price.
    let is_aimed_at = opponents.iter().any(|enemy| enemy.aim.is_some() || enemy.covering.is_some());
    if is_aimed_at {
        let nearest = resisting.first().map_or(player.pos, |enemy| enemy.pos);
        let presses =
            |dir: Dir| player.pos.step(dir).steps_to(nearest) < player.pos.steps_to(nearest).min(3);
        let steps = Dir::ALL.into_iter().filter(|&dir| may_dodge || presses(dir));
        commands
            .extend(steps.map(|dir| (Command::Move(dir), if presses(dir) { 0 } else { DODGE })));
    }
    if player.health * 3 <= player.max_health {
        commands.push((Command::Bandage, -HEALTH * i32::from(combat.bandage_heals) / 2));
    }
    commands
}

/// Whether it could lay hands on someone before they notice.
fn can_creep_up_on(seat: &Seat, enemy: &EnemyFrame) -> bool {
    let distance = enemy.pos.steps_to(seat.view.player.pos);
    let has_time = enemy.asleep || enemy.notices_in.is_none_or(|turns| distance <= turns.into());
    let is_too_far_to_matter = distance > seat.rules().combat.gunpoint_range.into();
    has_time && seat.may(Verb::TakeDown) || is_too_far_to_matter
}

/// Where each stands, and midway to the next.
fn spots_among(enemies: &[&EnemyFrame]) -> Vec<Pos> {
    let between = enemies.windows(2).map(|two| midway(two[0].pos, two[1].pos));
    let mut spots = Vec::new();
    for spot in enemies.iter().map(|enemy| enemy.pos).chain(between) {
        if !spots.contains(&spot) {
            spots.push(spot);
        }
    }
    spots
}

/// One spot in line for each set of people that something of this radius could catch.
fn distinct(seat: &Seat, spots: &[Pos], radius: u8) -> Vec<Pos> {
    let view = &seat.view;
    let mut catches: Vec<Vec<PersonId>> = Vec::new();
    let mut kept = Vec::new();
    for &spot in spots.iter().filter(|&&spot| view.tiles.sees(view.player.pos, spot)) {
        let is_caught = |person: &&EnemyFrame| {
            person.pos.is_within(radius.into(), spot) && view.tiles.sees(spot, person.pos)
        };
        let caught = Vec::from_iter(view.active_people().filter(is_caught).map(|one| one.id));
        if !caught.is_empty() && !catches.contains(&caught) {
            catches.push(caught);
            kept.push(spot);
        }
    }
    kept
}

fn midway(one: Pos, other: Pos) -> Pos {
    Pos::new((one.x + other.x) / 2, (one.y + other.y) / 2)
}

/// Those nearest to the player or to an enemy.
fn lamps(seat: &Seat, enemies: &[&EnemyFrame]) -> impl Iterator<Item = Pos> {
    let mut lamps: Vec<Pos> = seat.lights(Command::ShootOut, SIGHT_RADIUS).collect();
    let places = || enemies.iter().map(|enemy| enemy.pos).chain([seat.view.player.pos]);
    lamps.sort_by_key(|lamp| places().map(|pos| pos.distance_squared(*lamp)).min());
    lamps.into_iter().take(LAMPS_WEIGHED)
}

/// Whether someone who is running would stand and resist again, given friends and time.
pub fn would_rally(seat: &Seat, enemy: &EnemyFrame) -> bool {
    enemy.morale.start + COMFORTS >= seat.rules().bands.posture.into()
}
