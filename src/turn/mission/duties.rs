//! Who works against each objective, and when they drop it.

use super::verdict::{is_still_held, papers_left};
use crate::grid::Pos;
use crate::map::is_same_name;
use crate::mind::PersonId;
use crate::rules::{Rules, Task};
use crate::text::Name;
use crate::turn::{Event, Events};
use crate::world::{Duty, Person, Undertaking, World};

/// The actions that someone's duty opens now.
pub fn actions_on_duty<'a>(rules: &'a Rules, world: &World, person: &Person) -> &'a [Name] {
    match world.duty_of(person) {
        Some(objective) if objective.duty.is_some_and(|duty| duty.left == 0) => {
            &objective.rule(rules).then
        }
        Some(objective) => &objective.rule(rules).before,
        None => &[],
    }
}

pub fn work(world: &mut World, who: PersonId) {
    let turn = world.turn;
    let objectives = world.mission_mut().objectives.iter_mut();
    let own = objectives.filter(|objective| objective.keeper() == Some(who));
    for duty in own.filter_map(|objective| objective.duty.as_mut()) {
        duty.left = duty.left.saturating_sub(1);
        duty.worked = Some(turn);
    }
}

/// The one that it has in hand, or else the nearest.
pub fn nearest_hostage(world: &World, keeper: &Person) -> Option<PersonId> {
    let hostages = world.duty_of(keeper)?.people.iter().map(|&id| &world.people[id]);
    let held = hostages.filter(|one| one.identity.is_civilian && is_still_held(one));
    let rank = |one: &&Person| {
        (keeper.body.warned != Some(one.id), one.pos().distance_squared(keeper.pos()))
    };
    held.min_by_key(rank).map(|hostage| hostage.id)
}

/// Where someone would have to be to do the duty.
pub fn place_of_duty(world: &World, objective: &Undertaking, person: &Person) -> Pos {
    let places: Vec<Pos> = match objective.terms.task {
        Task::Clear | Task::Arrest => Vec::new(),
        Task::Rescue => {
            let hostages = objective.people.iter().map(|&id| &world.people[id]);
            hostages.filter(|one| is_still_held(one)).map(Person::pos).collect()
        }
        Task::Seize => papers_left(world, objective).collect(),
        Task::Hold => {
            let layout = world.map.layout();
            let room = objective.places.first().and_then(|&place| layout.room_at(place));
            room.map_or(&objective.places, |room| &layout.room(room).cells).clone()
        }
        Task::Lay => {
            let ghosts = objective.ghosts.iter().map(|&id| &world.ghosts[id]);
            ghosts.filter(|ghost| !ghost.at_rest).map(|ghost| ghost.lair).collect()
        }
    };
    let nearest = places.into_iter().min_by_key(|place| place.distance_squared(person.pos()));
    nearest.unwrap_or(person.habits.post)
}

pub fn is_fit_for(rules: &Rules, objective: &Undertaking, person: &Person) -> bool {
    person.is_active() && person.stance() >= objective.rule(rules).needs
}

/// Whom the map names, or else whoever is best placed.
pub fn appoint_first(rules: &Rules, world: &mut World, index: usize) {
    let objective = &world.mission.objectives[index];
    let named = objective.terms.guard.as_deref().and_then(|guard| {
        world.people.active_npcs().find(|person| is_same_name(person.name(), guard))
    });
    if let Some(who) =
        named.map(|person| person.id).or_else(|| best_placed(rules, world, objective))
    {
        appoint(world, index, who);
    }
}

fn duty_mut(world: &mut World, index: usize) -> Option<&mut Duty> {
    world.mission_mut().objectives[index].duty.as_mut()
}

fn appoint(world: &mut World, index: usize, who: PersonId) {
    let side = world.people[who].side;
    if let Some(duty) = duty_mut(world, index) {
        duty.keeper = Some(who);
        duty.side = Some(side);
        duty.turns_vacant = 0;
    }
}

/// The nearest foe of the player who has the nerve, and nothing else to do.
fn best_placed(rules: &Rules, world: &World, objective: &Undertaking) -> Option<PersonId> {
    if objective.terms.task == Task::Arrest {
        let wanted = objective.people.first().copied();
        return wanted.filter(|&id| is_fit_for(rules, objective, &world.people[id]));
    }
    let side = objective.duty?.side;
    let is_busy = |person: &Person| {
        let mut open = world.mission.objectives.iter().filter(|other| other.is_open());
        let is_in = |other: &Undertaking| {
            other.people.contains(&person.id)
                || other.duty.is_some_and(|duty| duty.keeper == Some(person.id))
        };
        person.habits.on_gun || world.part_of(person).is_some() || open.any(is_in)
    };
    let can_serve = |person: &&Person| {
        world.squads[person.squad].counts
            && side.is_none_or(|side| side == person.side)
            && person.body.armed
            && world.map.is_reachable(person.pos())
            && is_fit_for(rules, objective, person)
            && !is_busy(person)
    };
    let rank = |person: &&Person| {
        let leads_it = objective.terms.task == Task::Clear && person.identity.leads;
        (!leads_it, place_of_duty(world, objective, person).distance_squared(person.pos()))
    };
    world.people.active_npcs().filter(can_serve).min_by_key(rank).map(|person| person.id)
}

/// Starts a clock at the alarm, stops it when its keeper gives way, and finds another.
pub fn keep(rules: &Rules, world: &mut World, events: &mut Events, index: usize) {
    let objective = &world.mission.objectives[index];
    if !objective.is_open() {
        return;
    }
    let Some(duty) = objective.duty else { return };
    let keeper = duty.keeper.filter(|&id| is_fit_for(rules, objective, &world.people[id]));
    match (duty.keeper, keeper) {
        (_, Some(who)) if duty.has_begun => hurry_on_sight(rules, world, events, index, who),
        (_, Some(who)) => begin_at_the_alarm(world, events, index, who),
        (Some(who), None) => {
            if duty.has_begun {
                let title = objective.terms.title();
                events.announce(world, Event::DutyDropped { who, title });
            }
            duty_mut(world, index).into_iter().for_each(|duty| duty.keeper = None);
        }
        (None, None) => find_another(rules, world, events, index, duty),
    }
}

fn begin_at_the_alarm(world: &mut World, events: &mut Events, index: usize, who: PersonId) {
    let squad = world.people[who].squad;
    let is_mate = |mate: &&Person| mate.squad == squad && mate.is_standing();
    // A quarrel, or a hostage who turns on them, is no alarm.
    let hostile = world.sides.foes_of(world.people[who].side);
    let mates = world.people.active_npcs().filter(is_mate);
    let mut contacts = mates.flat_map(|mate| mate.mind.awareness.contacts());
    let news = contacts.find(|foe| hostile.contains(world.people[foe.who].side));
    drop(contacts);
    let Some(news) = news else { return };
    world.people[who].mind.awareness.learn(news.belief());
    world.people[who].body.asleep = false;
    duty_mut(world, index).into_iter().for_each(|duty| duty.has_begun = true);
    let title = world.mission.objectives[index].terms.title();
    events.announce(world, Event::DutyTaken { who, title });
}

fn hurry_on_sight(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    index: usize,
    who: PersonId,
) {
    let Some(most) = world.mission.objectives[index].rule(rules).on_sight else { return };
    let most = u32::from(most.max(1)) * u32::from(rules.perk_effects.clock_percent) / 100;
    let sees = |person: &Person| world.people[who].mind.awareness.sees(person.id);
    if (sees(world.player()) || world.partners().any(sees))
        && let Some(duty) = duty_mut(world, index)
        && u32::from(duty.left) > most.max(1)
    {
        duty.left = most.max(1) as u16;
        let title = world.mission.objectives[index].terms.title();
        events.announce(world, Event::DutyHurried { who, title });
    }
}

fn find_another(rules: &Rules, world: &mut World, events: &mut Events, index: usize, was: Duty) {
    let own_wait = world.mission.objectives[index].rule(rules).takeover_turns;
    let wait = own_wait.unwrap_or(rules.duties.takeover_turns);
    if was.has_begun && was.turns_vacant < wait {
        return duty_mut(world, index).into_iter().for_each(|duty| duty.turns_vacant += 1);
    }
    let objective = &world.mission.objectives[index];
    let Some(who) = best_placed(rules, world, objective) else { return };
    let title = objective.terms.title();
    appoint(world, index, who);
    if was.has_begun {
        // Whatever is then done is never done without warning.
        duty_mut(world, index).into_iter().for_each(|duty| duty.left = duty.left.max(wait.into()));
        events.announce(world, Event::DutyTaken { who, title });
    }
}
