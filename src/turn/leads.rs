//! What someone might go after: found once a turn, because both a term and an action depend on it.

use super::deeds::fits;
use super::perceive::crowd::Crowd;
use crate::grid::Pos;
use crate::mind::{Actor, PersonId};
use crate::rules::Rules;
use crate::world::{Person, World};

/// A grudge is pursued, and help is brought, only this far.
const ERRAND_RANGE: i32 = 10;
const HELP_RANGE: i32 = 3;

/// The next step of each way that someone could take. Finding one may plan a route.
#[derive(Clone, Copy, Default)]
pub struct Ways {
    /// Toward its foe, or of a search.
    pub approach: Option<Pos>,
    /// Of flight, which is its own cell at a way off the map.
    pub escape: Option<Pos>,
    /// The lamp or fuse box that it falls to this person to put on again.
    pub light_to_mend: Option<Pos>,
}

pub struct Leads<'a> {
    pub crowd: &'a Crowd,
    pub ways: Ways,
    pub grudge: Option<(Actor, i32)>,
    pub friend_in_need: Option<(PersonId, i32)>,
}

impl<'a> Leads<'a> {
    pub fn of(rules: &Rules, world: &World, crowd: &'a Crowd, person: &Person, ways: Ways) -> Self {
        if person.is_broken() {
            return Self { crowd, ways, grudge: None, friend_in_need: None };
        }
        let memories = &person.mind.memories;
        let answerable = |who: Actor| where_to_answer(world, person, who).is_some();
        let help_range = if person.profile(rules).mends { ERRAND_RANGE } else { HELP_RANGE };
        let in_need = |id: PersonId| {
            let friend = &world.people[id];
            let is_near = friend.pos().steps_to(person.pos()) <= help_range && friend.is_active();
            let mut aid = rules.behaviour.aid.iter();
            if !is_near || !aid.any(|&deed| fits(rules, world, rules.deed(deed), person, friend)) {
                return None;
            }
            // Someone with a grudge leaves them be, and a friend hurries.
            let grudge = memories.grudge_against(Actor::Person(id), world.turn);
            (grudge <= 0).then_some((id, 60 - grudge))
        };
        Self {
            crowd,
            ways,
            grudge: memories.worst_grudge(world.turn, answerable),
            friend_in_need: person.witnesses().friends.into_iter().flatten().find_map(in_need),
        }
    }
}

/// Where a person would have to go to answer someone, as far as it knows.
pub fn where_to_answer(world: &World, person: &Person, who: Actor) -> Option<Pos> {
    let here = person.pos();
    let place = match who {
        Actor::Person(other) if world.is_foe_to(person, &world.people[other]) => {
            person.mind.awareness.contact_with(other).filter(|foe| !foe.is_cold)?.at
        }
        Actor::Person(other) => Some(&world.people[other]).filter(|other| other.is_active())?.pos(),
        // A ghost can be cursed from anywhere.
        Actor::Ghost(_) => here,
    };
    (place.steps_to(here) <= ERRAND_RANGE && world.map.layout().connected(here, place))
        .then_some(place)
}
