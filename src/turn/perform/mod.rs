//! Does what someone decided.

pub mod deserters;

mod routine;
mod strife;

use super::attack::Attack;
use super::decide::{Objective, where_to_answer};
use super::dice::Dice;
use super::event::{Event, Events};

use super::{deeds, doors, gunfire, squads, walk};
use crate::grid::Pos;

use crate::mind::{Actor, PersonId};
use crate::rules::{Action, Cue, Moment, Rules};
use crate::world::{COVER_SENSED, Flight, Person, Route, Status, Tally, Timer, World};

/// Returns whatever it did to a foe, which has yet to land.
pub fn perform(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: PersonId,
    action: Action,
    objective: Objective,
) -> Option<Attack> {
    let mut attack = None;
    let person = &mut world.people[who];
    let (was_covering, was_warning) = (person.body.covering, person.body.warned);
    let target = person.target();
    let turns_aimed = target.map_or(0, |foe| person.turns_aimed_at(foe.who, foe.at));
    leave_off_all_but(person, action);
    let (at, me) = (person.pos(), Actor::Person(who));
    match (action, objective) {
        (Action::Rearm, _) => {
            person.body.armed = true;
            events.emit(world, at, Event::Rearmed { who });
        }
        (Action::Reload, _) => gunfire::reload(rules, world, events, who),
        (Action::Aim, _) if let Some(foe) = target => {
            gunfire::aim(rules, world, events, who, foe, turns_aimed)
        }
        (Action::Fire, _) if let Some(foe) = target => {
            attack = Some(gunfire::fire(rules, world, dice, who, foe.belief()))
        }
        (Action::FireHigh, _) if let Some(foe) = target => {
            attack = gunfire::fire_high(rules, world, events, who, foe)
        }
        (Action::Demand, _) => attack = Some(strife::demand(world, who)),
        (Action::TakePrisoner, Objective::With(Actor::Person(prisoner))) => {
            strife::take_prisoner(rules, world, events, who, prisoner)
        }
        (Action::GrabGun, Objective::Stay) if let Some(foe) = target => {
            attack = strife::has_wound_up(world, events, who, foe.who)
                .then_some(Attack::Grab { by: who, at: foe.who })
        }
        (Action::WarnDeserter, _) if was_warning.is_some() => person.body.warned = was_warning,
        (Action::WarnDeserter, Objective::With(Actor::Person(deserter))) => {
            deserters::warn(rules, world, events, who, deserter)
        }
        (Action::ShootDeserter, Objective::With(Actor::Person(deserter))) => {
            attack = Some(deserters::punish(rules, world, dice, events, who, deserter))
        }
        (Action::CoverApproach, Objective::Spot(spot)) => {
            person.body.covering = Some(spot);
            if was_covering != Some(spot) {
                events.emit_aloud(world, spot, COVER_SENSED, Event::Covering { who, at: spot });
            }
        }
        (Action::FreePrisoner, Objective::With(Actor::Person(prisoner))) => {
            free(rules, world, events, who, prisoner)
        }
        (Action::EdgeForward, Objective::Step(next)) => {
            // It comes too seldom to be pacing, and standing still is what it is there to end.
            person.mind.tallies.set(Tally::Reversals, 0);
            walk::step_to(rules, world, events, who, next)
        }
        (Action::Strike, _) if let Some(foe) = target => {
            attack = strife::has_wound_up(world, events, who, foe.who)
                .then_some(Attack::Blow { by: who, at: foe.who })
        }
        (Action::Threaten, _) if person.is_aware() => {
            world.makes_noise(who, at, rules.senses.shout)
        }
        (Action::SendForHelp, _) => super::help::send_for_help(rules, world, events, who),
        (Action::Answer, Objective::With(other)) => go_and_answer(rules, world, events, who, other),
        (Action::Help, Objective::With(Actor::Person(friend))) => {
            help(rules, world, events, who, friend)
        }
        (Action::ShutDoor, Objective::Step(door)) => {
            person.body.came_from = None;
            doors::move_door(rules, world, events, me, door, false);
        }
        (Action::Run | Action::Bolt, Objective::Step(next)) if next == at => {
            // Not `retire`, so that this turn's frame still shows why it left.
            person.body.status = Status::Escaped;
            events.emit(world, at, Event::Escaped { who });
        }
        (Action::RaiseAlarm, Objective::Go(goal)) => {
            if person.mind.flight == Flight::AtHome {
                person.mind.prompt(Cue::RaiseAlarm, None);
                events.emit_aloud(world, at, rules.senses.shout.into(), Event::RunsToWarn { who });
            }
            regroup(rules, world, events, who, goal)
        }
        (Action::Flank, Objective::Stay) => go_round(rules, world, events, who),
        (Action::Mend, Objective::Go(light)) => routine::mend(rules, world, events, who, light),
        (Action::Sulk, _) => routine::sulk(rules, world, dice, events, who),
        (Action::Regroup, Objective::Go(goal)) => regroup(rules, world, events, who, goal),
        (Action::Eat, Objective::Go(table)) => routine::eat(rules, world, dice, events, who, table),
        (Action::Sleep, Objective::Go(bed)) => routine::sleep(rules, world, dice, events, who, bed),
        (Action::Chat, Objective::With(Actor::Person(mate))) => {
            routine::chat(rules, world, dice, events, who, mate)
        }
        (Action::Quarrel, Objective::With(Actor::Person(other))) => {
            routine::quarrel(rules, world, dice, events, who, other)
        }
        (Action::Patrol, _) => routine::patrol(rules, world, dice, events, who),
        (Action::Guard, _) => routine::guard(rules, world, events, who),
        (_, Objective::Step(next)) => walk::step_to(rules, world, events, who, next),
        (_, Objective::Go(goal)) => walk::toward(rules, world, events, who, goal),
        (_, Objective::Stay | Objective::Spot(_) | Objective::With(_)) => {}
    }
    if let Some(cue) = cue_for(action) {
        world.people[who].mind.prompt(cue, None);
    }
    attack
}

/// Anything can interrupt anything: an aim, a warning, raised hands, a meal.
fn leave_off_all_but(Person { body, mind, .. }: &mut Person, action: Action) {
    body.lower_gun();
    body.hands_up &= matches!(action, Action::RaiseHands | Action::Plead | Action::Freeze);
    body.asleep &= action == Action::Sleep;
    for (need, served_by) in [
        (&mut mind.needs.hunger, Action::Eat),
        (&mut mind.needs.fatigue, Action::Sleep),
        (&mut mind.needs.company, Action::Chat),
    ] {
        if action != served_by {
            need.interrupt();
        }
    }
    if action == Action::Run && matches!(mind.flight, Flight::Joining(_)) {
        mind.flight = Flight::Spent;
    }
}

fn go_and_answer(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    who: PersonId,
    other: Actor,
) {
    let here = world.people[who].pos();
    let Some(place) = where_to_answer(world, &world.people[who], other) else { return };
    if place != here && !world.terrain.tiles().within_reach(here, place) {
        walk::toward(rules, world, events, who, place);
    } else if let Some(gone) = other.person().filter(|&id| world.people[id].pos() != place) {
        world.people[who].mind.awareness.give_up_on(gone);
    } else {
        deeds::answer(rules, world, events, who, other);
    }
}

fn help(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId, friend: PersonId) {
    let needed = deeds::help_needed(rules, &world.people[who], &world.people[friend], world.turn);
    if let Some(deed) = needed
        && walk::come_beside(rules, world, events, who, friend)
    {
        deeds::do_deed(rules, world, events, Actor::Person(who), Actor::Person(friend), deed);
    }
}

fn go_round(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    let Some(way) = walk::way_round(world, &world.people[who]) else { return };
    let mind = &mut world.people[who].mind;
    mind.route = Route::along(&way);
    mind.timers.set(Timer::Flanking, way.len() as u8);
    mind.prompt(Cue::Flank, None);
    walk::step_to(rules, world, events, who, way[0]);
}

fn free(rules: &Rules, world: &mut World, events: &mut Events, by: PersonId, who: PersonId) {
    if walk::come_beside(rules, world, events, by, who) {
        // It takes effect at the next assessment, which leaves the player a turn to step in.
        world.people[who].mind.moments.mark(Moment::Freed, world.turn);
        world.people[by].mind.prompt(Cue::Free, Some(who));
        let at = world.people[who].pos();
        events.emit_aloud(world, at, rules.senses.shout.into(), Event::Freed { who, by });
    }
}

fn regroup(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId, goal: Pos) {
    squads::set_out_to_join(world, who);
    walk::toward(rules, world, events, who, goal);
    let (layout, at) = (world.map.layout(), world.people[who].pos());
    let is_inside =
        layout.room_at(at).is_some() && layout.building_at(at) == layout.building_at(goal);
    if at.steps_to(goal) <= 1 || is_inside {
        squads::bring_news(world, events, who);
    }
}

fn cue_for(action: Action) -> Option<Cue> {
    Some(match action {
        Action::Aim => Cue::Aim,
        Action::Search => Cue::Search,
        Action::Reload => Cue::Reload,
        Action::Threaten => Cue::Threaten,
        Action::FireHigh => Cue::FireHigh,
        Action::Run | Action::Bolt => Cue::Run,
        Action::StandInTheWay => Cue::StandInTheWay,
        Action::GrabGun => Cue::GrabGun,
        Action::Cower | Action::Freeze => Cue::Cower,
        Action::Plead => Cue::Plead,
        Action::Mend => Cue::Mend,
        Action::SendForHelp => Cue::SendForHelp,
        _ => return None,
    })
}
