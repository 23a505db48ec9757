//! Picks one of the maps in a file.

use super::blueprint::Map;
use super::level::Level;
use crate::text::{self, Problem};
use std::ops::RangeInclusive;

/// About what the bundled maps hold.
const GOOD_GARRISON: RangeInclusive<usize> = 8..=24;
const GOOD_ROOMS: usize = 3;
const GOOD_CELLS_EACH: usize = 10;
const FAIR_GARRISON: RangeInclusive<usize> = 3..=30;
const FAIR_CELLS_EACH: usize = 4;
/// Bounds the search in a file of thousands, or of huge ones.
const MOST_TRIED: usize = 300;
const MOST_CELLS_TRIED: usize = 500_000;
/// A vault that is refused does not tell its size.
const CELLS_A_FAILURE: usize = 25_000;

/// The level that a number from 1, or a name, asks for.
pub fn wanted(levels: &[Level], wanted: &str) -> Result<usize, Problem> {
    let wanted = wanted.trim();
    let is_named =
        |level: &Level| level.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(wanted));
    match wanted.parse::<usize>() {
        Ok(number) if (1..=levels.len()).contains(&number) => Ok(number - 1),
        _ => levels.iter().position(is_named).ok_or_else(|| no_such_level(levels, wanted)),
    }
}

fn no_such_level(levels: &[Level], wanted: &str) -> Problem {
    let names = levels
        .iter()
        .filter_map(|level| level.name.as_deref())
        .filter(|name| name.parse::<usize>().is_err());
    let example = text::nearest(wanted, names.clone()).or(names.clone().next());
    let example = example.map(|name| format!(", or a name such as `{name}`")).unwrap_or_default();
    let count = text::counted(levels.len(), "level");
    Problem::whole_file(format!(
        "there is no level `{wanted}`; the file has {count}: give a number from 1{example}"
    ))
}

/// How much of a game a map makes, worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    Unreadable,
    Unwinnable,
    Poor,
    Fair,
    Good,
}

/// The first of a file's vaults that makes as good a game as any. They were drawn as parts of a
/// dungeon, so many are a closet, a horde or a treasure sealed in rock.
pub fn best_vault(
    count: usize,
    read: impl Fn(usize) -> Result<Map, Problem>,
) -> Result<Map, Problem> {
    let mut best = read(0);
    let mut best_promise = best.as_ref().map_or(Promise::Unreadable, promise);
    let mut cells_tried = 0;
    for index in 1..count.min(MOST_TRIED) {
        if best_promise == Promise::Good || cells_tried > MOST_CELLS_TRIED {
            break;
        }
        let Ok(map) = read(index) else {
            cells_tried += CELLS_A_FAILURE;
            continue;
        };
        cells_tried += map.tiles().bounds().area();
        let promise = promise(&map);
        if promise > best_promise {
            best = Ok(map);
            best_promise = promise;
        }
    }
    best
}

fn promise(map: &Map) -> Promise {
    let plan = &map.blueprint;
    if plan.origin.cannot_be_won {
        return Promise::Unwinnable;
    }
    let figures = map.figures(0);
    let has_cells_each =
        |cells: usize| map.field_to_start().reached().count() >= figures.len() * cells;
    if !FAIR_GARRISON.contains(&figures.len()) || !has_cells_each(FAIR_CELLS_EACH) {
        return Promise::Poor;
    }
    let rooms = map.layout().rooms().iter().filter(|room| map.is_reachable(room.cells[0]));
    let is_good = GOOD_GARRISON.contains(&plan.figures.len())
        && has_cells_each(GOOD_CELLS_EACH)
        && rooms.count() >= GOOD_ROOMS
        && !figures.iter().any(|(pos, _)| map.tiles().sees(plan.start, *pos));
    if is_good { Promise::Good } else { Promise::Fair }
}
