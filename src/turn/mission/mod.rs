//! A mission from turn to turn: its triggers fire, its duties are kept, and its objectives settle.

mod duties;
mod triggers;
mod verdict;

use super::{Dice, Event, Events};
use crate::grid::Item;
use crate::map::{Objective, is_same_name};
use crate::rules::{Rules, Task};
use crate::world::{Duty, Outcome, Person, Phase, Standing, Undertaking, World};
pub use duties::{actions_on_duty, is_fit_for, nearest_hostage, place_of_duty, work};
pub use verdict::{Loss, is_still_held, papers_left, verdict};

/// Takes on the map's objectives. Unless one of them is needed, the place must be cleared too.
pub fn begin(rules: &Rules, world: &mut World) {
    let plan = world.map.blueprint.clone();
    if plan.objectives.is_empty() && plan.triggers.is_empty() {
        return;
    }
    for objective in &plan.objectives {
        undertake(rules, world, objective);
    }
    let has_foes = world.squads.to_clear().next().is_some() || world.map.latecomers().count() > 0;
    if has_foes && plan.objectives.iter().all(|objective| objective.optional) {
        undertake(rules, world, &Objective::to(Task::Clear));
    }
    // Only now is it known who is wanted, and so has no time for another duty.
    for index in 0..world.mission.objectives.len() {
        duties::appoint_first(rules, world, index);
    }
}

fn undertake(rules: &Rules, world: &mut World, terms: &Objective) {
    let is_meant = |name: &str| terms.who.as_deref().is_none_or(|who| is_same_name(who, name));
    let people_who = |suits: &dyn Fn(&Person) -> bool| {
        let people = world.people.npcs().filter(|one| suits(one) && is_meant(one.name()));
        people.map(|person| person.id).collect()
    };
    let layout = world.map.layout();
    let room = terms.room.as_deref().and_then(|room| world.map.place_called(room));
    let mut objective = Undertaking {
        terms: terms.clone(),
        standing: Standing::Open,
        people: Vec::new(),
        ghosts: Vec::new(),
        places: Vec::new(),
        duty: None,
    };
    match terms.task {
        Task::Clear => {}
        Task::Rescue => objective.people = people_who(&|one| one.identity.is_hostage),
        Task::Arrest => objective.people = people_who(&|one| world.is_enemy(one)),
        Task::Seize => {
            let is_there =
                |pos| room.is_none_or(|room| layout.room_at(room) == layout.room_at(pos));
            let papers =
                world.items.iter().filter(|&(pos, item)| item == Item::Papers && is_there(pos));
            objective.places = papers.map(|(pos, _)| pos).collect();
        }
        Task::Hold => {
            let here = world.player().pos();
            let middle = layout.room_at(here).map_or(here, |room| layout.room(room).cells[0]);
            objective.places = vec![room.unwrap_or(middle)];
        }
        Task::Lay => {
            let haunting = world.ghosts.iter().filter(|ghost| ghost.calls_owed.is_none());
            let meant = haunting.filter(|ghost| is_meant(&ghost.life.name));
            objective.ghosts = meant.map(|ghost| ghost.id).collect();
        }
    }
    let left = terms.clock.unwrap_or(objective.rule(rules).turns);
    let left =
        (u32::from(left) * u32::from(rules.perk_effects.clock_percent) / 100).min(u16::MAX.into());
    objective.duty = (left > 0).then_some(Duty {
        keeper: None,
        side: None,
        left: left as u16,
        has_begun: false,
        turns_vacant: 0,
        worked: None,
    });
    world.mission_mut().objectives.push(objective);
}

pub fn update(rules: &Rules, world: &mut World, dice: &mut Dice, events: &mut Events) {
    // One objective's end may set off a trigger, which may add another that is met at once.
    loop {
        settle(rules, world, events);
        if !triggers::fire_the_next(rules, world, dice, events) {
            break;
        }
    }
    for index in 0..world.mission.objectives.len() {
        duties::keep(rules, world, events, index);
    }
}

fn settle(rules: &Rules, world: &mut World, events: &mut Events) {
    for index in 0..world.mission.objectives.len() {
        let objective = &world.mission.objectives[index];
        if !objective.is_open() {
            continue;
        }
        let Some(result) = verdict(rules, world, objective) else { continue };
        let title = objective.terms.title();
        let (standing, event) = match result {
            Ok(()) => (Standing::Won, Event::ObjectiveWon { title }),
            Err(loss) => {
                let why = loss.in_words(rules, world, objective);
                (Standing::Lost, Event::ObjectiveLost { title, why })
            }
        };
        if result == Err(Loss::Clock) && objective.terms.task == Task::Seize {
            for place in Vec::from_iter(papers_left(world, objective)) {
                world.items.set(place, None);
            }
        }
        world.mission_mut().objectives[index].standing = standing;
        events.announce(world, event);
    }
}

/// Whether it is a mission with no ghost to be laid.
pub fn ends_with_the_fighting(world: &World) -> bool {
    let all = &world.mission.objectives;
    !all.is_empty() && all.iter().all(|objective| objective.terms.task != Task::Lay)
}

/// How the game stands by its objectives, if it has any.
pub fn phase_of(world: &World) -> Option<Phase> {
    let all = &world.mission.objectives;
    let needed = || all.iter().filter(|objective| !objective.terms.optional);
    all.first()?;
    Some(if needed().any(|objective| objective.standing == Standing::Lost) {
        Phase::Over(Outcome::Failed)
    } else if !all.iter().any(Undertaking::is_open) {
        Phase::Over(Outcome::Cleared)
    } else if needed().any(Undertaking::is_open) {
        Phase::Playing
    } else {
        Phase::Secured
    })
}
