//! Gives everyone a table and a bed, and marks the gun crews.

use crate::grid::{BuildingId, Item, Pos};
use crate::world::{Role, World};
use std::collections::BTreeMap;

/// The nearest table and bed are picked from this many in the building.
const AMENITIES_CONSIDERED: usize = 64;

pub fn settle_in(world: &mut World) {
    let layout = world.map.layout();
    let mut amenities: BTreeMap<(Option<BuildingId>, bool), Vec<Pos>> = BTreeMap::new();
    for &(pos, item) in &world.map.blueprint.items {
        if matches!(item, Item::Food | Item::Bed) {
            amenities.entry((layout.building_at(pos), item == Item::Bed)).or_default().push(pos);
        }
    }
    for id in world.people.ids() {
        let (here, squad) = (world.people[id].pos(), world.people[id].squad);
        let options = |bed: bool| -> Vec<Pos> {
            let all = amenities.get(&(world.squads[squad].building, bed)).into_iter().flatten();
            all.copied()
                .take(AMENITIES_CONSIDERED)
                .filter(|&pos| layout.connected(here, pos))
                .collect()
        };
        let table = options(false).into_iter().min_by_key(|pos| pos.distance_squared(here));
        let bed = options(true).into_iter().cycle().nth(id.index() % AMENITIES_CONSIDERED);
        let crews_a_gun =
            world.people.beside(here).any(|other| other.identity.role == Role::Gunner);
        let habits = &mut world.people[id].habits;
        habits.table = table;
        habits.bed = habits.bed.or(bed);
        habits.on_gun |= crews_a_gun;
    }
}
