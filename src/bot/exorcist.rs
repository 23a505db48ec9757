//! How the tactician investigates a ghost: from the journal alone, as a person would.

use super::Seat;
use super::navigation::{Navigation, patch_up};
use super::quarry::escape;
use crate::grid::{Item, Rect};
use crate::observe::CaseFile;
use crate::rules::{Evidence, GhostType, Site};
use crate::turn::Command;
use crate::world::Phase;
use strum::IntoEnumIterator;

/// It stays this long for ghosts once the buildings are clear.
const OVERTIME: u32 = 150;
/// It watches this long for a ghost to act before it provokes one.
const PATIENCE: u32 = 10;
/// Between fights it goes this far out of its way for a ghost, and spends this long on it.
const DETOUR: i32 = 12;
const DETOUR_TURNS: u32 = 30;

#[derive(Default)]
pub struct Exorcist {
    turns_stayed: u32,
    turns_watching: u32,
    turns_on_detours: u32,
}

impl Exorcist {
    /// Everything it does when there is nobody left to fight.
    pub fn investigate(&mut self, seat: &Seat, navigation: &mut Navigation) -> Option<Command> {
        let view = &seat.view;
        let here = seat.view.player.pos;
        let open = view.cases.iter().filter(|case| !case.at_rest);
        let case = open.min_by_key(|case| {
            case.lair.as_ref().map_or(i32::MAX, |(_, at)| at.distance_squared(here))
        });
        if view.phase == Phase::Secured {
            self.turns_stayed += 1;
            let is_at_risk = view.player.health <= seat.rules().haunting.hunt_damage.into();
            if self.turns_stayed > OVERTIME || is_at_risk || case.is_none() {
                return Some(Command::Leave);
            }
        }
        let needs_light = view.player.in_dark && !view.player.lantern;
        escape(seat)
            .or_else(|| patch_up(seat))
            .or_else(|| if needs_light { seat.allowed(Command::Lantern) } else { None })
            .or_else(|| self.work_on(seat, navigation, case?, true))
            .or_else(|| navigation.explore(seat))
    }

    /// Between fights: finds out what a ghost close by is, to call it later, or lays it if hurt.
    pub fn on_the_way(&mut self, seat: &Seat, navigation: &mut Navigation) -> Option<Command> {
        let view = &seat.view;
        let player = &seat.view.player;
        let is_near = |case: &&CaseFile| {
            !case.at_rest
                && case.lair.as_ref().is_some_and(|(_, at)| at.steps_to(player.pos) <= DETOUR)
        };
        let is_safe = view.squad.as_ref().is_some_and(|squad| squad.clear);
        let is_hurt =
            player.health + u32::from(seat.rules().haunting.rest_heals) <= player.max_health;
        escape(seat).or_else(|| {
            if !is_safe {
                return None;
            }
            let case = view.cases.iter().find(is_near)?;
            let command = self.work_on(seat, navigation, case, is_hurt)?;
            if self.turns_on_detours >= DETOUR_TURNS {
                return None;
            }
            self.turns_on_detours += 1;
            Some(command)
        })
    }

    /// The next step toward knowing a ghost's type and name and, if it is to be laid, what holds it.
    fn work_on(
        &mut self,
        seat: &Seat,
        navigation: &mut Navigation,
        case: &CaseFile,
        to_lay: bool,
    ) -> Option<Command> {
        let lair = case.lair.as_ref()?.1;
        let verdict = verdict(seat, case);
        let wants_scraps = case.life.is_none() || to_lay && case.tethers.len() > 1;
        if !wants_scraps && let Some(kind) = verdict {
            let name = seat.allowed(Command::NameGhost(case.id, kind.to_owned(), case.tethers[0]));
            return to_lay.then(|| name.or_else(|| navigation.walk_to(seat, lair)))?;
        }
        if wants_scraps && let Some(command) = fetch_keepsake(seat, navigation) {
            return Some(command);
        }
        let suspects = suspects(seat, case);
        let telling = |evidence: Evidence| {
            let with =
                suspects.iter().filter(|(_, kind)| kind.evidence.contains(&evidence)).count();
            let is_new = !case.readings.contains_key(&evidence) && verdict.is_none();
            let for_scraps = evidence == case.medium && wants_scraps;
            usize::from(for_scraps) * 100 + usize::from(is_new) * with.min(suspects.len() - with)
        };
        let useful = Evidence::iter().filter(|&evidence| telling(evidence) > 0);
        // What it cannot abide is left until nothing else would tell anything.
        let has_another = useful.clone().any(|evidence| case.loathes != Some(evidence));
        let useful = useful.filter(|&evidence| !has_another || case.loathes != Some(evidence));
        let at_hand = useful.clone().filter(|evidence| case.sites.contains(&evidence.site()));
        if let Some(evidence) = at_hand.max_by_key(|&evidence| telling(evidence)) {
            self.turns_watching = 0;
            return seat.allowed(Command::Read(case.id, evidence));
        }
        let here = seat.view.player.pos;
        let sign = case.signs.iter().min_by_key(|sign| sign.distance_squared(here)).copied();
        let place_for = |evidence: Evidence| match evidence.site() {
            Site::InItsRoom => Some(lair),
            Site::WhereItTouched => sign,
            Site::AsItActs => None,
        };
        let place = useful.filter_map(place_for).min_by_key(|at| at.distance_squared(here));
        let way = if case.in_lair() { place } else { place.or(Some(lair)) };
        way.and_then(|goal| navigation.walk_to(seat, goal)).or_else(|| self.watch(seat, case))
    }

    /// Waits for it to act. The camera brings it, and failing that any reading provokes it.
    fn watch(&mut self, seat: &Seat, case: &CaseFile) -> Option<Command> {
        self.turns_watching += 1;
        let mut beside = seat.view.player.pos.neighbours();
        let camera = beside.find_map(|spot| seat.allowed(Command::Camera(spot)));
        let mut bearable = Evidence::iter().filter(|&kind| case.loathes != Some(kind));
        let provoke = bearable.find_map(|kind| seat.allowed(Command::Read(case.id, kind)));
        let provoke = if self.turns_watching > PATIENCE { provoke } else { None };
        let camera = if case.habit.is_some() { camera } else { None };
        camera.or(provoke).or(Some(Command::Wait))
    }
}

fn fetch_keepsake(seat: &Seat, navigation: &mut Navigation) -> Option<Command> {
    let here = seat.view.player.pos;
    let near = seat.view.items.within(Rect::around(here, DETOUR));
    let keepsakes = near.filter(|&(_, item)| item == Item::Keepsake).map(|(at, _)| at);
    navigation.walk_to(seat, keepsakes.min_by_key(|at| at.distance_squared(here))?)
}

/// Those that the readings leave and that have the habit seen, which is the journal's last step.
fn suspects<'a>(seat: &'a Seat, case: &CaseFile) -> Vec<&'a (String, GhostType)> {
    let mut suspects = case.suspects(&seat.view.lore);
    suspects.retain(|(_, kind)| case.habit.is_none_or(|habit| kind.ability == habit));
    suspects
}

/// The type, once there is no doubt that matters.
pub fn verdict<'a>(seat: &'a Seat, case: &CaseFile) -> Option<&'a str> {
    let suspects = suspects(seat, case);
    let (name, first) = suspects.first()?;
    suspects.iter().all(|(_, kind)| seat.rules().are_twins(kind, first)).then_some(name)
}
