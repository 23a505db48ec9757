//! Gives everyone a table and a bed, and marks the gun crews.

use crate::grid::{Dir, Field, Item, Pos, Rect, Tile};
use crate::map::Map;
use crate::rules::Rules;
use crate::world::World;
use std::collections::BTreeSet;

/// Someone whose nearest bed is taken looks this far from it for another in the same room.
const SPARE_BED_RANGE: i32 = 6;

pub fn settle_in(rules: &Rules, world: &mut World) {
    let tables = Nearest::of(&world.map, Item::Food);
    let beds = Nearest::of(&world.map, Item::Bed);
    let mut claimed = BTreeSet::new();
    for id in world.people.npc_ids() {
        let person = &world.people[id];
        let layout = world.map.layout();
        let home = world.squads[person.squad].building;
        let is_at_home = |pos: &Pos| layout.building_at(*pos) == home;
        // Someone posted outdoors goes by where they would enter.
        let inside = home.map(|home| layout.room(layout.building(home).rooms[0]).cells[0]);
        let starts = || {
            [person.pos()]
                .into_iter()
                .chain(inside)
                .filter(|&start| layout.connected(person.pos(), start))
        };
        let nearest =
            |places: &Nearest| starts().find_map(|start| places.to(start).filter(is_at_home));
        let table = nearest(&tables);
        let bed =
            person.habits.bed.or_else(|| nearest(&beds).map(|bed| spare_bed(world, &claimed, bed)));
        claimed.extend(bed);
        let crews_a_gun =
            world.people.beside(person.pos()).any(|other| other.profile(rules).crewed);
        let habits = &mut world.people[id].habits;
        habits.table = table;
        habits.bed = bed;
        habits.on_gun |= crews_a_gun;
    }
}

fn spare_bed(world: &World, claimed: &BTreeSet<Pos>, nearest: Pos) -> Pos {
    let layout = world.map.layout();
    let is_spare = |pos: &Pos| {
        layout.room_at(*pos) == layout.room_at(nearest)
            && world.items.at(*pos) == Some(Item::Bed)
            && !claimed.contains(pos)
            && layout.connected(nearest, *pos)
    };
    let around = Rect::around(nearest, SPARE_BED_RANGE).cells();
    around.filter(is_spare).min_by_key(|pos| pos.distance_squared(nearest)).unwrap_or(nearest)
}

/// For every cell, the nearest of one kind of item on foot, from one flood for the whole map.
struct Nearest {
    places: Vec<(Pos, u32)>,
    field: Field,
}

impl Nearest {
    fn of(map: &Map, wanted: Item) -> Self {
        let tiles = map.tiles();
        let layout = map.layout();
        let items = map.blueprint.items.iter().filter(|(_, item)| *item == wanted);
        let places: Vec<(Pos, u32)> = items.map(|&(pos, _)| (pos, 0)).collect();
        // The flood leaves a building but never enters another, whose people have their own.
        let stays = |from: Pos, to: Pos| {
            (tiles.tile(from) != Tile::Ground || layout.building_at(to).is_none()).then_some(0)
        };
        let going = tiles.on_foot(Dir::coarse_cost, stays);
        let window = if places.is_empty() { Rect::default() } else { tiles.bounds() };
        Self { field: Field::flood(window, &places, u32::MAX, going), places }
    }

    fn to(&self, pos: Pos) -> Option<Pos> {
        self.field.seed(pos).map(|seed| self.places[seed].0)
    }
}
