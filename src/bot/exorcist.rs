//! The tactician's dealings with ghosts: investigating, luring and laying them.

use super::Seat;
use super::navigation::{Navigation, patch_up, step};
use crate::grid::{Dir, Opacity, Pos, Tile};
use crate::observe::{CaseFile, EnemyFrame};
use crate::rules::Evidence;
use crate::turn::{Command, Event};
use crate::world::Phase;

/// It stays this long for ghosts once the buildings are clear.
const OVERTIME: u32 = 120;
/// It gives a lure this long to work.
const LURE_PATIENCE: u32 = 35;
/// A room is worth luring a ghost into if it holds this many who resist.
const GARRISON: usize = 4;

#[derive(Default)]
pub struct Exorcist {
    turns_stayed: u32,
    /// Turns spent waiting on the lure now out.
    luring: Option<u32>,
}

impl Exorcist {
    /// Everything it does when there is nobody left to fight.
    pub fn investigate(&mut self, seat: &Seat, navigation: &mut Navigation) -> Option<Command> {
        let view = &seat.view;
        let open = view.cases.iter().filter(|case| !case.at_rest);
        let distance =
            |case: &&CaseFile| whereabouts(case).map(|at| at.distance_squared(view.player.pos));
        let case =
            open.min_by_key(|case| (case.tether.is_none(), distance(case).unwrap_or(i32::MAX)));
        if view.phase == Phase::Secured {
            self.turns_stayed += 1;
            if self.turns_stayed > OVERTIME
                || view.player.health * 2 <= view.player.max_health
                || case.is_none()
            {
                return Some(Command::Leave);
            }
        }
        let evidence_wanted =
            case.filter(|case| case.tether.is_some() && case.verdict(&view.lore).is_none());
        keep_away(seat)
            .or_else(|| patch_up(seat))
            .or_else(|| view.cases.iter().find_map(|case| lay(seat, navigation, case)))
            .or_else(|| evidence_wanted.and_then(|case| gather_evidence(seat, navigation, case)))
            .or_else(|| navigation.explore(seat))
            .or_else(|| gather_evidence(seat, navigation, case?))
    }

    /// Lays a ghost that it has already solved, if its room is close.
    pub fn finish_a_case(&mut self, seat: &Seat, navigation: &mut Navigation) -> Option<Command> {
        let near = |case: &&CaseFile| {
            case.lair.as_ref().is_some_and(|(_, at)| at.steps_to(seat.view.player.pos) <= 12)
        };
        keep_away(seat).or_else(|| {
            seat.view.cases.iter().filter(near).find_map(|case| lay(seat, navigation, case))
        })
    }

    /// Throws the camera among a strong garrison, and keeps out of sight until a ghost comes to it.
    pub fn lure(&mut self, seat: &Seat, opponents: &[&EnemyFrame]) -> Option<Command> {
        let view = &seat.view;
        let Some(waited) = self.luring else {
            let garrison: Vec<Pos> =
                opponents.iter().filter(|e| e.resists() && !e.aware).map(|e| e.pos).collect();
            let is_near = |case: &CaseFile| {
                whereabouts(case).is_some_and(|at| at.steps_to(view.player.pos) <= 12)
            };
            let haunted = view.cases.iter().any(|case| !case.at_rest && is_near(case));
            if garrison.len() < GARRISON || !haunted || !view.player.has_camera {
                return None;
            }
            let reachable = view
                .visible
                .iter()
                .copied()
                .filter(|&spot| seat.allowed(Command::Camera(spot)).is_some());
            let spot = reachable.min_by_key(|spot| {
                garrison.iter().map(|at| at.distance_squared(*spot)).sum::<i32>()
            })?;
            self.luring = Some(0);
            return Some(Command::Camera(spot));
        };
        let has_come = view.events.iter().any(|event| matches!(event, Event::GhostAtCamera { .. }));
        if has_come || waited >= LURE_PATIENCE || opponents.iter().any(|enemy| enemy.aware) {
            self.luring = None;
            return None;
        }
        self.luring = Some(waited + 1);
        let hidden = |pos: Pos| !opponents.iter().any(|enemy| view.tiles.sees(enemy.pos, pos));
        let shut = || Dir::ALL.into_iter().find_map(|dir| seat.allowed(Command::Close(dir)));
        let hide = || shut().or_else(|| step(seat, view.path_to_nearest(hidden)?[0]));
        Some((!opponents.is_empty()).then(hide).flatten().unwrap_or(Command::Wait))
    }
}

fn whereabouts(case: &CaseFile) -> Option<Pos> {
    case.last_sign.or(case.lair.as_ref().map(|&(_, at)| at))
}

/// Backs away from a ghost that is hunting.
fn keep_away(seat: &Seat) -> Option<Command> {
    let (view, here) = (&seat.view, seat.view.player.pos);
    let hunter =
        view.ghosts.iter().find(|ghost| ghost.hunting && ghost.pos.steps_to(here) <= 3)?.pos;
    let open = view
        .tiles
        .steps_from(here)
        .map(|(_, pos)| pos)
        .filter(|&pos| view.tiles.tile(pos) != Tile::Door);
    let farthest = open.max_by_key(|pos| pos.distance_squared(hunter))?;
    step(seat, farthest).filter(|_| farthest.steps_to(hunter) > 1)
}

fn lay(seat: &Seat, navigation: &mut Navigation, case: &CaseFile) -> Option<Command> {
    let (kind, tether) = (case.verdict(&seat.view.lore).filter(|_| !case.at_rest)?, case.tether?);
    match case.in_lair {
        true => Some(Command::NameGhost(case.id, kind.to_owned(), tether)),
        false => navigation.walk_to(seat, case.lair.as_ref()?.1),
    }
}

/// Sets the camera up where the ghost is, or in its room, and stays with it.
fn gather_evidence(seat: &Seat, navigation: &mut Navigation, case: &CaseFile) -> Option<Command> {
    let (player, lair) = (&seat.view.player, case.lair.as_ref().map(|&(_, at)| at));
    let filmed = case.readings[Evidence::Sls as usize].is_some();
    if !filmed && case.in_lair && player.has_camera {
        let mut beside = player.pos.neighbours();
        return beside.find_map(|spot| seat.allowed(Command::Camera(spot)));
    }
    let camera_is_elsewhere =
        |camera: &Pos| !filmed && lair.is_some_and(|lair| lair.steps_to(*camera) > 14);
    let goal = match player.camera.filter(camera_is_elsewhere) {
        Some(camera) => camera,
        None if !filmed && player.has_camera
            || case.readings[Evidence::Cold as usize].is_none() =>
        {
            lair.or(case.last_sign)?
        }
        None => {
            whereabouts(case).filter(|goal| goal.steps_to(player.pos) > 1).unwrap_or(player.pos)
        }
    };
    // Stepping on the camera would pick it up.
    let stays_off_camera = |command: &Command| {
        let treads =
            matches!(command, Command::Move(dir) if Some(player.pos.step(*dir)) == player.camera);
        !treads || filmed || player.camera == Some(goal) && camera_is_elsewhere(&goal)
    };
    Some(navigation.walk_to(seat, goal).filter(stays_off_camera).unwrap_or(Command::Wait))
}
