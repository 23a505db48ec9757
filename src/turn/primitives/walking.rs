//! Going to a target.

use super::{Code, Doing, Flow};
use crate::grid::Pos;
use crate::turn::targets::Goal;
use crate::turn::walk;
use crate::world::Tally;

/// A follower keeps this near.
const AT_HEEL: i32 = 2;

pub const GO_TO: Code = Code::unchecked(|doing| go_within(doing, 0));

pub const GO_BESIDE: Code = Code::unchecked(|doing| go_within(doing, 1));

pub const STROLL_BESIDE: Code = Code::unchecked(|doing| {
    let place = doing.place();
    if walk::is_near_on_foot(doing.world, doing.who, place) {
        return go_within(doing, 1);
    }
    // Whoever is only a wall away in a maze is not worth the walk.
    let action = doing.action;
    let now = doing.world.turn;
    let mind = &mut doing.me().mind;
    if let Some(need) = action.meets {
        mind.needs.ease(need, now);
    }
    if let Some(mark) = action.marks {
        mind.moments.mark(mark, now);
    }
    Flow::Stop
});

pub const HEAD_FOR: Code = Code::unchecked(head_for);

pub const LIE_DOWN: Code = Code::unchecked(|doing| {
    let is_in_bed = doing.person().body.asleep || go_within(doing, 0) == Flow::Next;
    doing.me().body.asleep = is_in_bed;
    Flow::next_if(is_in_bed)
});

pub const FOLLOW: Code = Code::unchecked(|doing| {
    let here = doing.at();
    let there = doing.place();
    if here.steps_to(there) <= AT_HEEL && doing.world.terrain.sees(here, there) {
        return Flow::Next;
    }
    head_for(doing)
});

pub const EDGE: Code = Code::unchecked(|doing| {
    // It comes too seldom to be pacing, and standing still is what it is there to end.
    doing.me().mind.tallies.set(Tally::Reversals, 0);
    head_for(doing)
});

pub fn head_for(doing: &mut Doing) -> Flow {
    let place = doing.place();
    match doing.goal {
        _ if place == doing.at() => return Flow::Next,
        Goal::Step(next) => doing.step_to(next),
        _ => doing.step_toward(place),
    }
    Flow::Stop
}

/// A person is reached by standing beside them, whatever the range.
fn go_within(doing: &mut Doing, range: i32) -> Flow {
    match doing.goal {
        Goal::Stay => Flow::Next,
        Goal::Step(_) => head_for(doing),
        Goal::Cell(place) => settle_at(doing, place, range),
        Goal::Threat(_) | Goal::With(_) if doing.is_in_reach() => Flow::Next,
        Goal::Threat(_) | Goal::With(_) => head_for(doing),
    }
}

/// Walks toward a place, unless it is already within `range`, or as near as it can get.
pub fn settle_at(doing: &mut Doing, place: Pos, range: i32) -> Flow {
    let distance = doing.at().steps_to(place);
    let has_arrived = distance <= range
        || distance == range + 1
            && walk::next_step(doing.world, doing.who, place)
                .is_none_or(|next| !doing.world.is_free(next));
    if !has_arrived {
        doing.step_toward(place);
    }
    Flow::next_if(has_arrived)
}
