//! Opening and shutting doors.

use super::event::{Event, Events};
use crate::grid::Pos;
use crate::mind::Actor;
use crate::rules::Rules;
use crate::world::World;

pub fn move_door(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    by: Actor,
    at: Pos,
    open: bool,
) {
    // A door is in plain sight only while it is open.
    world.terrain.set_door(at, true);
    let earshot = if let Actor::Ghost(_) = by { rules.haunting.earshot() } else { 0 };
    events.emit_aloud(world, at, earshot, Event::Door { by, at, open });
    world.terrain.set_door(at, open);
}
