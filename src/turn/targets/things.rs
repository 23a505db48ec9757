//! The nearest of a sort of place or thing.

use super::Goal;
use crate::grid::{Item, Pos, Rect, Tile};
use crate::mind::deliberation::Closed;
use crate::world::{Person, World};

/// Of those in its own building or, with none, out of doors. One in the same room comes first.
fn nearest(
    world: &World,
    person: &Person,
    cells: impl Iterator<Item = Pos>,
) -> Result<Goal, Closed> {
    let layout = world.map.layout();
    let here = person.pos();
    let home = layout.building_at(here);
    let usable =
        cells.filter(|&cell| layout.building_at(cell) == home && layout.connected(here, cell));
    let rank =
        |&cell: &Pos| (layout.room_at(cell) != layout.room_at(here), cell.distance_squared(here));
    usable.min_by_key(rank).map(Goal::Cell).ok_or(Closed::NoneNear)
}

pub fn beside_tile(
    world: &World,
    person: &Person,
    range: i32,
    is_it: fn(Tile) -> bool,
) -> Result<Goal, Closed> {
    let tiles = world.terrain.tiles();
    let is_vacant = |&cell: &Pos| {
        (cell == person.pos() || world.is_free(cell))
            && tiles.is_walkable(cell)
            && !tiles.tile(cell).is_door()
    };
    let found = Rect::around(person.pos(), range).cells().filter(|&cell| is_it(tiles.tile(cell)));
    nearest(world, person, found.flat_map(Pos::sides).filter(is_vacant))
}

pub fn item(world: &World, person: &Person, range: i32, wanted: Item) -> Result<Goal, Closed> {
    let near = world.items.within(Rect::around(person.pos(), range));
    nearest(world, person, near.filter(|&(_, item)| item == wanted).map(|(cell, _)| cell))
}

pub fn room(world: &World, person: &Person, name: &str) -> Result<Goal, Closed> {
    let layout = world.map.layout();
    let labels =
        world.map.blueprint.labels.iter().filter(|(_, label)| label.eq_ignore_ascii_case(name));
    let rooms = labels.filter_map(|&(at, _)| layout.room_around(at));
    nearest(world, person, rooms.map(|room| layout.room(room).cells[0]))
}
