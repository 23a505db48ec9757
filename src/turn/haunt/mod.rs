//! The ghosts' step: each state machine runs, and what its state calls for is done.

mod abilities;
pub mod drive;
mod effects;
pub mod investigate;
pub mod scraps;
pub mod signs;
pub mod summon;
mod surroundings;
pub mod temper;

use super::dice::Dice;
use super::{Event, Events};
use crate::grid::Pos;
use crate::map::Map;
use crate::mind::{Actor, GhostId};
use crate::rules::{Effect, Gait, Rules};
use crate::world::{Ghost, LAIR_RADIUS, Status, World};
use rand::seq::IteratorRandom;
pub use surroundings::Surroundings;

pub fn haunt(rules: &Rules, world: &mut World, dice: &mut Dice, events: &mut Events) {
    for who in world.ghosts.ids() {
        let ghost = &world.ghosts[who];
        if !ghost.at_rest && !ghost.asleep && world.player().body.status != Status::Dead {
            world.ghosts[who].shown = false;
            drive::step(rules, world, dice, events, who);
            carry_out(rules, world, dice, events, who);
            let ghost = &mut world.ghosts[who];
            if ghost.angry && !ghost.state(rules).effects.contains(&Effect::UseAbility) {
                ghost.angry = false;
                ghost.agitation = 0;
                events.announce(world, Event::Calmed { who });
            }
        }
    }
    for at in world.gutter_lamps() {
        events.emit(world, at, Event::Guttered { at });
    }
}

/// A turn goes on the way to the goal, or else on the state's effects.
fn carry_out(rules: &Rules, world: &mut World, dice: &mut Dice, events: &mut Events, who: GhostId) {
    let around = Surroundings { rules, world, ghost: &world.ghosts[who] };
    let state = around.ghost.state(rules);
    let goal = around.present_goal(state);
    let gait = state.gait();
    if !around.is_there(state) {
        let steps = if gait == Gait::Hurry { 2 } else { 1 };
        return (0..steps).for_each(|_| effects::glide(world, who, goal));
    }
    let ghost = &mut world.ghosts[who];
    let mut is_first = ghost.machine.age == 1;
    match gait {
        Gait::Walk | Gait::Hurry => {
            ghost.stay.turns_there = ghost.stay.turns_there.saturating_add(1);
            is_first = ghost.stay.turns_there == 1;
        }
        Gait::Drift => drift(&world.map, ghost, dice),
        Gait::Appear if is_first => {
            ghost.pos = goal;
            ghost.shown = true;
            events.emit(world, goal, Event::GhostAppeared { who, at: goal });
            effects::scare_those_who_see(rules, world, who, rules.haunting.reach.into());
        }
        Gait::Appear | Gait::Stay => {}
    }
    // A hunt that the log did not tell of would be harm with no warning.
    if is_first && (state.says.is_some() || state.effects.contains(&Effect::Hunt)) {
        let at = world.ghosts[who].pos;
        let event = Event::GhostActed { who, state: state.name, at };
        events.emit_aloud(world, at, rules.haunting.earshot(), event);
        signs::give_sign(rules, world, who, at);
    }
    for &effect in &state.effects {
        abilities::apply(rules, world, dice, events, who, effect, is_first);
    }
}

fn drift(map: &Map, ghost: &mut Ghost, dice: &mut Dice) {
    let layout = map.layout();
    let stays = |pos: &Pos| match layout.room_at(ghost.pos) {
        Some(room) => layout.room_at(*pos) == Some(room),
        None => layout.room_at(*pos).is_some() || pos.steps_to(ghost.lair) <= LAIR_RADIUS,
    };
    let next = map.tiles().steps_from(ghost.pos).map(|(_, pos)| pos).filter(stays).choose(dice);
    ghost.pos = next.unwrap_or(ghost.pos);
}

/// Whom a ghost is hunting, if it is.
pub fn prey(rules: &Rules, world: &World, ghost: &Ghost) -> Option<Actor> {
    if ghost.is_hunting(rules, &world.lore) {
        Surroundings { rules, world, ghost }.victim()
    } else {
        None
    }
}
