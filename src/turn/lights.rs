//! Putting lights out, and who goes to mend them.

use super::{Event, Events};
use crate::grid::{BuildingId, Item, Pos};
use crate::mind::{Actor, PersonId};
use crate::rules::{Rules, Sort};
use crate::world::{Person, World};
use std::collections::{BTreeMap, BTreeSet};

pub fn switch(world: &mut World, events: &mut Events, by: Actor, at: Pos) {
    let Some(item) = world.items.at(at).and_then(Item::switched) else { return };
    // It is told while the light is on, which is when it can be seen.
    if item.is_switched_off() {
        events.emit(world, at, Event::Switched { by, at, item });
        world.switch_light(at);
    } else {
        world.switch_light(at);
        events.emit(world, at, Event::Switched { by, at, item });
    }
}

/// Who goes from each building, and the light that they should see to: a fuse before a lamp, and
/// then the nearest. Whoever is already on the way keeps the job.
pub fn menders(rules: &Rules, world: &World) -> BTreeMap<PersonId, Pos> {
    let layout = world.map.layout();
    let mut jobs: BTreeMap<Option<BuildingId>, Vec<Pos>> = BTreeMap::new();
    for at in world.lights.switched_off() {
        jobs.entry(layout.nearest_building(at)).or_default().push(at);
    }
    if jobs.is_empty() {
        return BTreeMap::new();
    }
    let can_go = |person: &&Person| {
        let is_posted = person.habits.sentry || person.habits.on_gun;
        !is_posted && !person.identity.is_civilian && !person.body.asleep && !person.is_broken()
    };
    let mut bids: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for person in world.people.active_npcs().filter(can_go) {
        let building = world.squads[person.squad].building;
        for &at in jobs
            .get(&building)
            .into_iter()
            .flatten()
            .filter(|&&at| layout.region_at(at) == person.region())
        {
            let rank = (
                !person.action(rules).is_some_and(|action| action.seeks(Sort::LightToMend)),
                person.identity.leads,
                world.items.at(at) != Some(Item::PulledFuse),
                person.pos().distance_squared(at),
            );
            bids.entry(building).or_default().insert((rank, person.id, at));
        }
    }
    let mut chosen = BTreeMap::new();
    for bids in bids.into_values() {
        let Some(&(_, first, light)) = bids.first() else { continue };
        let first = &world.people[first];
        let lost = world.squads[first.squad].menders_lost as usize;
        let party = first.rules(rules).squads.menders.get(lost).copied().unwrap_or(0);
        for &(_, who, _) in bids.iter().filter(|bid| bid.2 == light).take(party.into()) {
            chosen.insert(who, light);
        }
    }
    chosen
}
