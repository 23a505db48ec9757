//! The actions open to someone in a quiet building.

use super::leads::Objective;
use super::spots;
use crate::grid::SIGHT_RADIUS;
use crate::map::Tie;
use crate::mind::utility::{Closed, require};
use crate::mind::{Actor, PersonId};
use crate::rules::Action;
use crate::rules::Moment;
use crate::turn::perceive::crowd::Crowd;
use crate::world::{Person, Timer, World};

const TURNS_BETWEEN_QUARRELS: u32 = 120;
const QUARREL_RANGE: i32 = 2;

pub fn open(
    world: &World,
    crowd: &Crowd,
    person: &Person,
    action: Action,
) -> Result<Objective, Closed> {
    let habits = &person.habits;
    require(
        !habits.sentry || action == Action::Sleep && person.body.asleep,
        Closed::MustStayAtPost,
    )?;
    let companion = |range: i32| {
        let mate = spots::nearest_mate(crowd, person, range, |mate| {
            !world.people[mate.id].body.asleep && !world.people[mate.id].mind.alert
        })
        .ok_or(Closed::NobodyNear)?;
        Ok(Objective::With(Actor::Person(mate)))
    };
    match action {
        Action::Eat => habits.table.map(Objective::Go).ok_or(Closed::NoFood),
        Action::Sleep => habits.bed.map(Objective::Go).ok_or(Closed::NoBed),
        Action::Chat => companion(SIGHT_RADIUS),
        Action::Quarrel => {
            let moments = &person.mind.moments;
            let rested =
                moments.is_older_than(Moment::Quarrelled, TURNS_BETWEEN_QUARRELS, world.turn);
            require(rested, Closed::JustDidThat)?;
            match rival_at_hand(world, person) {
                Some(rival) => Ok(Objective::With(Actor::Person(rival))),
                None => companion(QUARREL_RANGE),
            }
        }
        Action::Sulk => {
            require(person.is(Timer::Sulking), Closed::NotUpset).map(|()| Objective::Stay)
        }
        _ => {
            let building = world.squads[person.squad].building;
            let rooms = building.map_or(0, |id| world.map.layout().building(id).rooms.len());
            require(rooms > 1, Closed::NoOtherRoom).map(|()| Objective::Stay)
        }
    }
}

/// Its rival, if near enough to seek out, and awake and at ease.
pub fn rival_at_hand(world: &World, person: &Person) -> Option<PersonId> {
    let rival = &world.people[person.identity.bond.filter(|bond| bond.tie == Tie::Rivals)?.with];
    let is_about = rival.is_active() && !rival.body.asleep && !rival.mind.alert;
    let is_near =
        rival.pos().steps_to(person.pos()) <= SIGHT_RADIUS && rival.region() == person.region();
    (is_about && is_near).then_some(rival.id)
}
