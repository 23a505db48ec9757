//! How the tactician uses ghosts in a fight: luring one to the camera, and calling one by name.

use super::Seat;
use super::exorcist::verdict;
use super::navigation::{Navigation, step};
use crate::grid::{Dir, Pos};
use crate::observe::{CaseFile, EnemyFrame};
use crate::rules::Factor;
use crate::turn::{Command, Event};

/// It gives a lure this long to work.
const LURE_PATIENCE: u32 = 12;
/// The camera is worth a turn among this many who resist, and a name among this many.
const WORTH_THE_CAMERA: usize = 2;
const WORTH_A_NAME: usize = 3;
/// A ghost that has been noticed this near to a fight is taken to haunt that building.
const SAME_BUILDING: i32 = 20;
/// It goes this far to pick the camera up.
const FETCH: usize = 20;

#[derive(Default)]
pub struct Medium {
    /// Turns spent waiting on the lure now out.
    luring: Option<u32>,
    /// The way to the camera may lead out of the building that was clear.
    is_fetching: bool,
}

impl Medium {
    /// Picks the camera up from a building that is clear.
    pub fn fetch_camera(&mut self, seat: &Seat, navigation: &mut Navigation) -> Option<Command> {
        let view = &seat.view;
        let is_clear = view.squad.as_ref().is_some_and(|squad| squad.clear);
        let is_close = |camera: Pos| view.path_to(camera).is_some_and(|path| path.len() <= FETCH);
        let camera = view.player.camera.filter(|&at| self.is_fetching || is_clear && is_close(at));
        let command = camera.and_then(|camera| navigation.walk_to(seat, camera));
        self.is_fetching = command.is_some();
        command
    }

    /// Sets a ghost on a garrison and, if they have not noticed, keeps out of sight until it comes.
    pub fn haunt(&mut self, seat: &Seat, opponents: &[&EnemyFrame]) -> Option<Command> {
        let view = &seat.view;
        let is_aimed_at = opponents.iter().any(|enemy| enemy.aim.is_some());
        let Some(waited) = self.luring else {
            let garrison: Vec<Pos> =
                opponents.iter().filter(|enemy| enemy.resists()).map(|enemy| enemy.pos).collect();
            let command = call(seat, &garrison)
                .or_else(|| call_familiar(seat, opponents))
                .or_else(|| camera(seat, &garrison));
            if is_aimed_at {
                return None;
            }
            let command = command?;
            self.is_fetching = false;
            self.luring = matches!(command, Command::Camera(_)).then_some(0);
            return Some(command);
        };
        let has_come = view.events.iter().any(|event| matches!(event, Event::GhostAtCamera { .. }));
        if has_come || waited >= LURE_PATIENCE || opponents.iter().any(|enemy| enemy.aware) {
            self.luring = None;
            return None;
        }
        self.luring = Some(waited + 1);
        let hidden = |pos: Pos| !opponents.iter().any(|enemy| view.tiles.sees(enemy.pos, pos));
        let shut = || Dir::ALL.into_iter().find_map(|dir| seat.shut(dir));
        let hide = || shut().or_else(|| step(seat, view.path_to_nearest(hidden)?[0]));
        Some((!opponents.is_empty()).then(hide).flatten().unwrap_or(Command::Wait))
    }
}

/// The allowed command that is aimed most nearly at the middle of the garrison.
fn among(seat: &Seat, garrison: &[Pos], aimed: impl Fn(Pos) -> Command) -> Option<Command> {
    let mut spots = garrison.to_vec();
    spots.sort_by_key(|spot| garrison.iter().map(|at| at.distance_squared(*spot)).sum::<i32>());
    spots.into_iter().find_map(|spot| seat.allowed(aimed(spot)))
}

fn camera(seat: &Seat, garrison: &[Pos]) -> Option<Command> {
    if garrison.len() < WORTH_THE_CAMERA {
        return None;
    }
    let first = garrison.first()?;
    let is_near = |case: &CaseFile| {
        !case.at_rest && case.whereabouts().is_some_and(|at| at.steps_to(*first) <= SAME_BUILDING)
    };
    seat.view.cases.iter().any(is_near).then(|| among(seat, garrison, Command::Camera))?
}

fn call(seat: &Seat, garrison: &[Pos]) -> Option<Command> {
    if garrison.len() < WORTH_A_NAME {
        return None;
    }
    seat.view.cases.iter().find_map(|case| {
        let kind = verdict(seat, case)?;
        among(seat, garrison, |spot| Command::Call(case.id, kind.to_owned(), spot))
    })
}

/// A ghost of its own is called on any two who stand firm together, unless they have just had a fright.
fn call_familiar(seat: &Seat, opponents: &[&EnemyFrame]) -> Option<Command> {
    let ghost = seat.view.familiars.first()?;
    let is_firm = |enemy: &&&EnemyFrame| enemy.resists() && enemy.morale.value(Factor::Dread) == 0;
    let firm: Vec<Pos> = opponents.iter().filter(is_firm).map(|enemy| enemy.pos).collect();
    let call = |spot: Pos| Command::Call(ghost.id, ghost.kind.clone(), spot);
    (firm.len() >= WORTH_THE_CAMERA).then(|| among(seat, &firm, call))?
}
