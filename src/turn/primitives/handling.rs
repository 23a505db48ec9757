//! What is done to things.

use super::{Code, Doing, Flow};
use crate::grid::{Item, Tile};
use crate::mind::Actor;
use crate::rules::Moment;
use crate::turn::{doors, lights};

fn is_at_hand(doing: &Doing) -> bool {
    doing.at().steps_to(doing.place()) <= 1
}

pub const TAKE: Code = Code::unchecked(|doing| {
    let place = doing.place();
    let rounds = match doing.world.items.at(place) {
        Some(Item::Ammo) if is_at_hand(doing) => doing.rules.combat.ammo_box_rounds,
        Some(Item::Object) if is_at_hand(doing) => 0,
        _ => return Flow::Stop,
    };
    doing.world.items.set(place, None);
    let gun = &mut doing.me().body.gun;
    gun.spare = gun.spare.saturating_add(rounds.into());
    Flow::Next
});

pub const SHUT: Code = Code::unchecked(|doing| {
    let door = doing.place();
    let can_shut = is_at_hand(doing)
        && doing.world.terrain.tile(door) == Tile::OpenDoor
        && doing.world.is_free(door);
    if can_shut {
        doing.me().body.came_from = None;
        doors::move_door(
            doing.rules,
            doing.world,
            doing.events,
            Actor::Person(doing.who),
            door,
            false,
        );
    }
    Flow::next_if(can_shut)
});

/// With someone in the way, it works from a cell further off.
pub const SWITCH: Code = Code::unchecked(|doing| {
    let light = doing.place();
    let turns = doing.rules.light.mend_turns;
    // A mate may have just seen to it.
    let was_mended = doing.action.seeks(crate::rules::Sort::LightToMend)
        && !doing.world.items.at(light).is_some_and(Item::is_switched_off);
    if doing.at().steps_to(light) > 2 || !doing.world.is_night() || was_mended {
        return Flow::Stop;
    }
    if !doing.has_worked_for(turns) {
        return Flow::Stop;
    }
    doing.me().mind.moments.forget(Moment::WentToMend);
    lights::switch(doing.world, doing.events, Actor::Person(doing.who), light);
    Flow::Next
});
