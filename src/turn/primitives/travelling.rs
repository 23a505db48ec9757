//! Going further afield: round a foe, off the map, to another building or to another room.

use super::walking::{head_for, settle_at};
use super::{Code, Flow};
use crate::mind::deliberation::{Closed, require};
use crate::turn::facts::PersonAt;
use crate::turn::targets::Goal;
use crate::turn::{Event, squads, walk};
use crate::world::{Flight, Route, Status, Timer};

/// It is done, and so speaks, only as it sets out the long way round.
pub const FLANK: Code = Code::unchecked(|doing| {
    if doing.goal != Goal::Stay {
        head_for(doing);
        return Flow::Stop;
    }
    let Some(way) = walk::way_round(doing.world, doing.person()) else { return Flow::Stop };
    let mind = &mut doing.me().mind;
    mind.route = Route::along(&way);
    mind.timers.set(Timer::Flanking, way.len() as u8);
    doing.step_to(way[0]);
    Flow::Next
});

pub const FLEE: Code = Code::unchecked(|doing| {
    if matches!(doing.person().mind.flight, Flight::Joining(_)) {
        doing.me().mind.flight = Flight::Spent;
    }
    let is_away =
        head_for(doing) == Flow::Next && doing.world.map.tiles().is_way_off_map(doing.at());
    if is_away {
        // Not `retire`, so that this turn's frame still shows why it left.
        doing.me().body.status = Status::Escaped;
        doing.emit(Event::Escaped { who: doing.who });
    }
    Flow::next_if(is_away)
});

pub const JOIN: Code = Code::unchecked(|doing| {
    let goal = doing.place();
    squads::set_out_to_join(doing.world, doing.who);
    doing.step_toward(goal);
    let layout = doing.world.map.layout();
    let at = doing.at();
    let is_inside =
        layout.room_at(at).is_some() && layout.building_at(at) == layout.building_at(goal);
    let has_arrived = at.steps_to(goal) <= 1 || is_inside;
    if has_arrived {
        squads::bring_news(doing.world, doing.events, doing.who);
    }
    Flow::next_if(has_arrived)
});

pub const WANDER: Code = Code {
    check: has_another_room,
    effect: |doing| {
        let goal = walk::errand(doing.world, doing.dice, doing.who);
        if let Some(goal) = goal {
            doing.step_toward(goal);
        }
        let is_over = goal.is_none_or(|goal| goal.steps_to(doing.at()) <= 1);
        if is_over {
            doing.me().mind.errand = None;
        }
        Flow::next_if(is_over)
    },
};

pub const GO_APART: Code = Code::unchecked(|doing| {
    let chosen = doing.person().mind.errand;
    match chosen.or_else(|| walk::errand(doing.world, doing.dice, doing.who)) {
        Some(corner) => settle_at(doing, corner, 1),
        None => Flow::Next,
    }
});

fn has_another_room(me: &PersonAt, _: Goal) -> Result<(), Closed> {
    let building = me.world.squads[me.person.squad].building;
    let rooms = building.map_or(0, |id| me.world.map.layout().building(id).rooms.len());
    require(rooms > 1, Closed::NoOtherRoom)
}
