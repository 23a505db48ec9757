//! What the tactician does when a ghost is hunting it.

use super::navigation::step;
use crate::game::Seat;
use crate::grid::{Dir, Pos, Tile, nearest_path};
use crate::rules::{Condition, Count, Fact, Mark, Moment};
use crate::turn::Command;

/// It goes this far for a way out.
const WORTH_THE_WALK: usize = 4;

/// The hunt's own way out, which the log has told it.
pub fn way_out(seat: &Seat) -> Option<Command> {
    let view = &seat.view;
    let here = seat.view.player.pos;
    let hunt = view.cases.iter().find_map(|case| case.hunt.as_ref())?;
    let go_beside = |is_it: &dyn Fn(Pos) -> bool| {
        let way = view.path_to_nearest(|pos| pos != here && pos.neighbours().any(is_it))?;
        if way.len() <= WORTH_THE_WALK { step(seat, way[0]) } else { None }
    };
    hunt.until.iter().find_map(|&fact| match fact {
        Fact::Holds(Condition::BesideCover) => {
            go_beside(&|pos| view.tiles.tile(pos) == Tile::Cover)
        }
        Fact::Holds(Condition::BesideSomeone) => {
            go_beside(&|pos| view.active_people().any(|person| person.pos == pos))
        }
        Fact::Compare(Count::Since(Mark::Known(moment)), ..) => match moment {
            Moment::Reloaded => seat.allowed(Command::Reload),
            Moment::Shouted => seat.allowed(Command::Demand),
            Moment::Fired => {
                let mut marks =
                    view.active_enemies().map(|enemy| enemy.pos).chain(here.neighbours());
                marks.find_map(|spot| seat.allowed(Command::Suppress(spot)))
            }
            Moment::ShutDoor => (Dir::ALL.into_iter().find_map(|dir| seat.shut(dir)))
                .or_else(|| go_beside(&|pos| view.tiles.tile(pos) == Tile::OpenDoor)),
            _ => None,
        },
        _ => None,
    })
}

/// Takes that, or else runs: out of doors if there is a way that does not pass the ghost, or else just away.
pub fn escape(seat: &Seat) -> Option<Command> {
    let view = &seat.view;
    let here = seat.view.player.pos;
    let hunter = view
        .ghosts
        .iter()
        .find(|ghost| ghost.hunting && ghost.is_after_player)
        .map(|ghost| ghost.pos);
    let unseen = || view.cases.iter().find(|case| case.hunts_player())?.whereabouts();
    let hunter = hunter.or_else(unseen)?;
    if let Some(command) = way_out(seat) {
        return Some(command);
    }
    let is_ahead = |pos: Pos| pos.steps_to(here) < pos.steps_to(hunter) && pos.steps_to(hunter) > 1;
    let is_outside = |pos: Pos| view.tiles.tile(pos) == Tile::Ground && pos != here;
    let outside = nearest_path(&view.tiles, here, is_ahead, is_outside);
    let far_off = |pos: Pos| pos.steps_to(here) >= 6;
    let way = outside.or_else(|| nearest_path(&view.tiles, here, is_ahead, far_off));
    let steps = view.tiles.steps_from(here).map(|(_, pos)| pos);
    let next = way.map(|way| way[0]).or(steps.max_by_key(|pos| pos.distance_squared(hunter)))?;
    step(seat, next).or(Some(Command::Wait))
}
