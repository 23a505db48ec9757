//! The step of everyone but the player: in order of id, each finds its way, decides, and does what
//! it decided. Then timers run down, and what they did to each other lands.

use super::decide::{self, Objective, Ways};
use super::dice::Dice;
use super::escape::{EscapeFields, escape_step};
use super::event::Events;
use super::perceive::crowd::Crowd;
use super::volley::{self, Volley};
use super::{harm, lights, perform, walk};
use crate::mind::PersonId;
use crate::rules::{Rules, Stance};
use crate::world::{Timer, World};

pub fn act(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    fields: &mut EscapeFields,
) {
    harm::find_the_fallen(rules, world, events);
    let crowd = Crowd::of(rules, world);
    let menders = lights::menders(world);
    let mut volley = Volley::new();
    fields.begin_turn();
    for id in world.people.npc_ids() {
        if !world.people[id].is_active() {
            continue;
        }
        let own = world.people[id].rules(rules);
        let light_to_mend = menders.get(&id).copied();
        let ways = Ways { light_to_mend, ..find_ways(own, world, dice, fields, id) };
        let (decision, objective) = decide::decide(own, world, &crowd, &world.people[id], ways);
        let action = decision.chosen;
        let person = &mut world.people[id];
        person.mind.action = Some(action);
        person.trace.decision = Some(decision);
        person.trace.target =
            if let Objective::With(other) = objective { Some(other) } else { None };
        person.trace.settled.clear();
        volley.extend(perform::perform(own, world, dice, events, id, action, objective));
    }
    perform::deserters::note_rescues(world, events);
    world.run_timers();
    volley::land(rules, world, dice, events, volley);
}

fn find_ways(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    fields: &mut EscapeFields,
    id: PersonId,
) -> Ways {
    let person = &world.people[id];
    let mut ways = Ways::default();
    match person.alert_stance() {
        Some(Stance::Fight) => ways.approach = walk::approach_step(world, dice, id),
        Some(Stance::Posture) if decide::has_waited_long_enough(rules, world, person) => {
            ways.approach = walk::approach_step(world, dice, id)
        }
        Some(Stance::Flee) if !person.is(Timer::Pinned) => {
            ways.escape = escape_step(world, fields, person);
        }
        Some(Stance::Flee | Stance::Posture | Stance::Surrender) | None => {}
    }
    ways
}
