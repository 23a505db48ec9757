//! The step of everyone but the player: in order of id, each finds its way, decides, and does what
//! it decided. Then timers run down, and what they did to each other lands.

use super::attack::Attack;
use super::dice::Dice;
use super::escape::{EscapeFields, escape_step};
use super::facts::PersonAt;
use super::leads::Ways;
use super::perceive::crowd::Crowd;
use super::primitives::{Before, Doing, deserters};
use super::targets::Goal;
use super::volley::{self, Volley};
use super::{Events, bombs, decide, harm, lights, perform, walk};
use crate::mind::PersonId;
use crate::rules::{Moment, Rules, Sort, Stance};
use crate::world::{Person, Timer, World};
use std::sync::Arc;

pub fn act(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    fields: &mut EscapeFields,
) {
    harm::find_the_fallen(rules, world, events);
    let crowd = Crowd::of(rules, world);
    let menders = lights::menders(rules, world);
    let mut volley = Volley::new();
    fields.begin_turn();
    for id in world.people.npc_ids() {
        if !world.people[id].is_active() {
            continue;
        }
        let own = world.people[id].rules(rules);
        let light_to_mend = menders.get(&id).copied();
        let ways = Ways { light_to_mend, ..find_ways(own, world, dice, fields, id) };
        volley.extend(take_turn(own, world, dice, events, &crowd, id, ways));
    }
    deserters::note_rescues(rules, world, events);
    world.run_timers();
    volley::land(rules, world, dice, events, volley);
    bombs::go_off(rules, world, dice, events);
}

fn take_turn(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    crowd: &Crowd,
    who: PersonId,
    ways: Ways,
) -> Option<Attack> {
    let person = &world.people[who];
    let (deliberation, goal) = decide::decide(rules, world, crowd, person, ways);
    let goal = goal.unwrap_or(Goal::Stay);
    let action = deliberation.decision.chosen().map(|id| &rules.behaviour[id]);
    let about = goal.actor().and_then(|other| other.person());
    let before = Before {
        covering: person.body.covering,
        warned: person.body.warned,
        turns_aimed: about.map_or(0, |foe| person.turns_aimed_at(foe, goal.place(world, person))),
    };
    let wants_lantern = || {
        world.orders_of(rules, person).is_some_and(|orders| orders.rule.lantern)
            || action
                .is_some_and(|action| action.needs_lantern(&PersonAt::now(rules, world, person)))
    };
    let has_lantern = world.is_night() && wants_lantern();
    world.lights.hand_lantern(who, has_lantern);
    let person = &mut world.people[who];
    if action.is_some_and(|action| action.seeks(Sort::LightToMend)) {
        person.mind.moments.mark(Moment::WentToMend, world.turn);
    }
    person.mind.action = action.map(|action| action.name);
    person.trace.decision = Some(Arc::new(deliberation));
    person.trace.target = if let Goal::With(other) = goal { Some(other) } else { None };
    person.trace.settled.clear();
    perform::leave_off_all_but(rules, person, action);
    let action = action?;
    perform::perform(Doing {
        rules,
        world,
        dice,
        events,
        who,
        action,
        goal,
        before,
        about,
        attack: None,
    })
}

/// In an arena even a posturer goes looking, once it has seen no foe for a while.
fn has_waited_long_enough(rules: &Rules, world: &World, person: &Person) -> bool {
    let patience = rules.curves.patience.into();
    world.is_arena() && person.mind.moments.is_older_than(Moment::SawThreat, patience, world.turn)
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
    let has_gone = world.orders_of(rules, person).map(|orders| orders.plan.has_gone(world.turn));
    match person.alert_stance() {
        // Its route is the one that it was given, and a way to the foe would take its place.
        Some(Stance::Fight | Stance::Posture) if has_gone == Some(false) => {}
        Some(Stance::Posture) if has_gone == Some(true) => {
            ways.approach = walk::approach_step(world, dice, id)
        }
        Some(Stance::Fight) => ways.approach = walk::approach_step(world, dice, id),
        Some(Stance::Posture) if has_waited_long_enough(rules, world, person) => {
            ways.approach = walk::approach_step(world, dice, id)
        }
        Some(Stance::Flee) if !person.is(Timer::Pinned) => {
            ways.escape = escape_step(world, fields, person);
        }
        Some(Stance::Flee | Stance::Posture | Stance::Surrender) | None => {}
    }
    ways
}
