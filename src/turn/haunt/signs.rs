//! What a ghost gives away by itself: that it is there, and where an instrument is worth trying.

use crate::grid::Pos;
use crate::mind::GhostId;
use crate::rules::Rules;
use crate::turn::{Event, Events};
use crate::world::{Clue, Ghost, World};

/// A ghost is felt from this far, through walls.
const CHILL_RANGE: i32 = 4;

/// The player feels the ghosts that are near, and knows a favourite room on entering it.
pub fn feel(world: &mut World, events: &mut Events) {
    let here = world.player().pos();
    for who in world.ghosts.ids() {
        let ghost = &mut world.ghosts[who];
        let in_lair = ghost.is_lair(world.map.layout(), here);
        ghost.asleep &= !in_lair;
        if ghost.at_rest || ghost.asleep {
            continue;
        }
        if (in_lair || ghost.pos.steps_to(here) <= CHILL_RANGE) && !ghost.case.open {
            ghost.case.open = true;
            events.announce(world, Event::GhostFelt { who });
        }
        if in_lair {
            learn(world, events, who, Clue::Lair);
        }
    }
}

/// A ghost does something at `at`, which the player notes if near enough to notice.
pub fn give_sign(rules: &Rules, world: &mut World, who: GhostId, at: Pos) {
    if world.player().is_active() && world.player().pos().steps_to(at) <= rules.haunting.earshot() {
        note_act(world, who, at);
    }
}

/// The camera's feed reaches the player anywhere.
pub fn film(world: &mut World, events: &mut Events, who: GhostId, has_just_come: bool) {
    let ghost = &mut world.ghosts[who];
    let at = ghost.pos;
    ghost.shown = true;
    note_act(world, who, at);
    if has_just_come {
        events.announce(world, Event::GhostAtCamera { who });
    }
}

fn note_act(world: &mut World, who: GhostId, at: Pos) {
    let case = &mut world.ghosts[who].case;
    case.note_touch(at);
    case.last_act = Some((at, world.turn));
}

pub fn learn(world: &mut World, events: &mut Events, who: GhostId, fact: Clue) {
    let Ghost { case, calls_owed, .. } = &mut world.ghosts[who];
    if !case.knows(fact) && calls_owed.is_none() {
        case.open = true;
        case.facts.push(fact);
        events.announce(world, Event::Learned { who, fact });
    }
}
