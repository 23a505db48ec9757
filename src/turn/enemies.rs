//! The enemies' step: in order of id, each finds its way, decides, and does what it decided.

use super::decide::{self, Objective, Ways};
use super::dice::Dice;
use super::escape::{EscapeFields, escape_step};
use super::event::Events;
use super::perceive::crowd::Crowd;
use super::{harm, lights, perform, walk};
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
    fields.begin_turn();
    for id in world.people.npc_ids() {
        if !world.people[id].is_active() || !world.player().is_active() {
            continue;
        }
        let mut ways = Ways { light_to_mend: menders.get(&id).copied(), ..Ways::default() };
        match world.people[id].alert_stance() {
            Some(Stance::Fight) => ways.approach = walk::approach_step(world, dice, id),
            Some(Stance::Flee) if !world.people[id].is(Timer::Pinned) => {
                ways.escape = escape_step(world, fields, &world.people[id]);
            }
            Some(Stance::Flee | Stance::Posture | Stance::Surrender) | None => {}
        }
        let (decision, objective) = decide::decide(rules, world, &crowd, &world.people[id], ways);
        let (person, action) = (&mut world.people[id], decision.chosen);
        person.mind.action = Some(action);
        person.trace.decision = Some(decision);
        person.trace.target =
            if let Objective::With(other) = objective { Some(other) } else { None };
        person.trace.settled.clear();
        perform::perform(rules, world, dice, events, id, action, objective);
    }
    perform::deserters::note_rescues(world, events);
}
