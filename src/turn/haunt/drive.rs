//! Runs a ghost's state machine against the world, and reports its transitions.

use super::surroundings::Surroundings;
use crate::ghost::{ExitReason, Machine, Stay};
use crate::mind::GhostId;
use crate::rules::{Rules, Spot, Subject};
use crate::states::{Host, Transition};
use crate::text::Name;
use crate::turn::dice::Dice;
use crate::turn::{Event, Events};
use crate::world::World;
use rand::RngExt;

struct Driver<'a> {
    around: Surroundings<'a>,
    dice: &'a mut Dice,
    stay: Stay,
}

impl Host<Name> for Driver<'_> {
    type Why = ExitReason;

    fn die(&mut self) -> f64 {
        self.dice.random()
    }

    fn is_open(&self, state: Name) -> bool {
        let state = self.around.rules.ghost_state(state);
        self.around.fits(&state.when, &state.unless)
    }

    fn chance(&self, state: Name, _: f64) -> f64 {
        let Surroundings { rules, world, ghost } = self.around;
        world.lore.type_at(ghost.kind).chance_of(rules.ghost_state(state))
    }

    fn enter(&mut self, name: Name) -> Result<(), ExitReason> {
        let rules = self.around.rules;
        let state = rules.ghost_state(name);
        let mut limit = state.limit(rules.haunting.travel_turns);
        if !state.brief_when.is_empty() && self.around.fits(&state.brief_when, &[]) {
            limit = 1;
        } else if state.varies {
            limit = self.dice.random_range(limit.div_ceil(3)..=limit);
        }
        self.stay = Stay { limit, goal: self.around.goal(state, self.dice)?, turns_there: 0 };
        if self.is_open(name) { Ok(()) } else { Err(ExitReason::NotOpen) }
    }

    fn ending(&self, name: Name, age: u8) -> Option<ExitReason> {
        let Surroundings { rules, world, ghost } = self.around;
        let state = rules.ghost_state(name);
        if state.at == Some(Spot::Camera) && self.around.camera().is_none() {
            return Some(ExitReason::NoCamera);
        }
        let is_done = if ghost.is_hunting(rules, &world.lore) {
            false
        } else if state.gait().travels() {
            self.around.is_there(state) && self.stay.turns_there >= state.turns()
        } else {
            age >= state.turns().max(1).min(self.stay.limit)
        };
        if is_done {
            Some(ExitReason::Done)
        } else {
            (age >= self.stay.limit).then_some(ExitReason::OutOfTime)
        }
    }
}

pub fn step(rules: &Rules, world: &mut World, dice: &mut Dice, events: &mut Events, who: GhostId) {
    run(rules, world, dice, events, who, |machine, driver| {
        machine.step(&rules.ghost_states.chart, driver)
    });
}

pub fn force(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
    state: Name,
) {
    run(rules, world, dice, events, who, |machine, driver| {
        machine.switch(&rules.ghost_states.chart, driver, state, ExitReason::Interrupted)
    });
}

/// The machine looks at a world that its own ghost is part of, so its next state is worked out
/// first and adopted afterwards.
fn run(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
    change: impl FnOnce(&mut Machine, &mut Driver) -> Vec<Transition<Name, ExitReason>>,
) {
    let ghost = &world.ghosts[who];
    let mut machine = ghost.machine.clone();
    let mut driver =
        Driver { around: Surroundings { rules, world, ghost }, dice, stay: ghost.stay };
    let transitions = change(&mut machine, &mut driver);
    let stay = driver.stay;
    let ghost = &mut world.ghosts[who];
    ghost.machine = machine;
    ghost.stay = stay;
    for Transition { from, to, why } in transitions {
        events.emit_unnoticed(ghost.pos, Event::GhostState { who, from, to, ending: why });
    }
}
