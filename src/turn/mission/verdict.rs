//! Whether an objective has been won or lost. Asking changes nothing, so the forecast asks too.

use crate::grid::{Item, Pos};
use crate::mind::PersonId;
use crate::rules::{Moment, Rules, Task};
use crate::text::plain;
use crate::world::{Person, Status, Undertaking, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Killed(PersonId),
    GotAway(PersonId),
    CarriedOff(PersonId),
    /// The duty against it was done.
    Clock,
    TooLate,
}

impl Loss {
    pub(super) fn in_words(self, rules: &Rules, world: &World, objective: &Undertaking) -> String {
        let name = |who: PersonId| world.people[who].name();
        match self {
            Self::Killed(who) => format!("{} is dead", name(who)),
            Self::GotAway(who) => format!("{} got away", name(who)),
            Self::CarriedOff(who) => format!("{} was dragged off", name(who)),
            Self::Clock => {
                let keeper = objective.keeper().map_or("someone", name);
                plain(&format!("{keeper} {}", objective.rule(rules).threat))
            }
            Self::TooLate => "it is too late".to_owned(),
        }
    }
}

/// None while it could go either way.
pub fn verdict(rules: &Rules, world: &World, objective: &Undertaking) -> Option<Result<(), Loss>> {
    let task = objective.terms.task;
    let mut people = objective.people.iter().map(|&id| &world.people[id]);
    if let Some(loss) = people.clone().find_map(|person| loss_of(task, person)) {
        return Some(Err(loss));
    }
    let is_time_up = objective.terms.by_turn.is_some_and(|turn| world.turn >= turn);
    let is_won = match task {
        Task::Clear => world.is_all_clear(),
        Task::Rescue => world.is_all_clear() || !people.any(is_still_held),
        Task::Arrest => people.all(|person| person.body.status == Status::Captured),
        Task::Seize => world.is_all_clear() || papers_left(world, objective).next().is_none(),
        Task::Hold => is_time_up || world.is_all_clear() && !are_more_to_come(world),
        Task::Lay => objective.ghosts.iter().all(|&id| world.ghosts[id].at_rest),
    };
    let has_run_out = objective.duty.is_some_and(|duty| duty.left == 0);
    if is_won {
        Some(Ok(()))
    } else if has_run_out && objective.rule(rules).then.is_empty() {
        Some(Err(Loss::Clock))
    } else {
        is_time_up.then_some(Err(Loss::TooLate))
    }
}

fn loss_of(task: Task, person: &Person) -> Option<Loss> {
    match person.body.status {
        Status::Dead => Some(Loss::Killed(person.id)),
        Status::Escaped if task == Task::Arrest => Some(Loss::GotAway(person.id)),
        _ if person.mind.moments.has_come(Moment::CarriedOff) => Some(Loss::CarriedOff(person.id)),
        Status::Active | Status::Captured | Status::Escaped => None,
    }
}

/// A hostage who has been neither cut loose nor got clear.
pub fn is_still_held(hostage: &Person) -> bool {
    hostage.is_active() && !hostage.body.released
}

pub fn papers_left<'a>(
    world: &'a World,
    objective: &'a Undertaking,
) -> impl Iterator<Item = Pos> + use<'a> {
    objective.places.iter().copied().filter(|&place| world.items.at(place) == Some(Item::Papers))
}

fn are_more_to_come(world: &World) -> bool {
    let mut triggers = world.map.blueprint.triggers.iter().enumerate();
    triggers.any(|(index, trigger)| {
        trigger.on_turn.is_some()
            && !trigger.bring.is_empty()
            && !world.mission.fired.contains(&index)
    })
}
