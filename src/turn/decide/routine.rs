//! The actions open to someone in a quiet building.

use super::leads::Objective;
use super::spots;
use crate::grid::SIGHT_RADIUS;
use crate::mind::Actor;
use crate::mind::utility::{Closed, require};
use crate::rules::Action;
use crate::rules::Moment;
use crate::turn::perceive::morale::Crowd;
use crate::world::{Person, World};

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
        let mate = spots::nearest_mate(crowd, person, range, |mate| mate.is_at_ease)
            .ok_or(Closed::NobodyNear)?;
        Ok(Objective::With(Actor::Enemy(mate)))
    };
    match action {
        Action::Eat => habits.table.map(Objective::Go).ok_or(Closed::NoFood),
        Action::Sleep => habits.bed.map(Objective::Go).ok_or(Closed::NoBed),
        Action::Chat => companion(SIGHT_RADIUS),
        Action::Quarrel => {
            let moments = &person.mind.moments;
            let rested =
                moments.is_older_than(Moment::Quarrelled, TURNS_BETWEEN_QUARRELS, world.turn);
            require(rested, Closed::JustDidThat).and_then(|()| companion(QUARREL_RANGE))
        }
        _ => {
            let building = world.squads[person.squad].building;
            let rooms = building.map_or(0, |id| world.map.layout().building(id).rooms.len());
            require(rooms > 1, Closed::NoOtherRoom).map(|()| Objective::Stay)
        }
    }
}
