//! Runs a ghost's state machine against the world, and reports its transitions.

use super::surroundings::Surroundings;
use crate::ghost::{ExitReason, Intent, Machine, State, Transition};
use crate::mind::GhostId;
use crate::rules::{Effect, Rules};
use crate::turn::dice::Dice;
use crate::turn::event::{Event, Events};
use crate::world::{Ghost, World};

pub fn step(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
) -> Intent {
    let ghost = &world.ghosts[who];
    let kind = &world.lore.0[ghost.kind].1;
    let hunts = ghost.machine.state == State::Ability
        && rules.has_effect(ghost.ability(&world.lore), Effect::Hunt);
    let around = Surroundings { rules: &rules.haunting, world, ghost };
    let (mut machine, mut log) = (ghost.machine.clone(), Vec::new());
    let intent = machine.step(kind, hunts, &rules.haunting, &around, dice, &mut log);
    adopt(&mut world.ghosts[who], events, machine, log);
    intent
}

pub fn force(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
    state: State,
) {
    let ghost = &world.ghosts[who];
    let around = Surroundings { rules: &rules.haunting, world, ghost };
    let (mut machine, mut log) = (ghost.machine.clone(), Vec::new());
    machine.switch(state, ExitReason::Interrupted, &rules.haunting, &around, dice, &mut log);
    adopt(&mut world.ghosts[who], events, machine, log);
}

/// The machine looks at a world that its own ghost is part of, so its next state is worked out
/// first and adopted afterwards.
fn adopt(ghost: &mut Ghost, events: &mut Events, machine: Machine, log: Vec<Transition>) {
    ghost.machine = machine;
    for Transition { from, to, ending } in log {
        events.emit_unnoticed(ghost.pos, Event::GhostState { who: ghost.id, from, to, ending });
    }
}
