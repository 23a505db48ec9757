//! Rooms, buildings, and which cells can be walked between.

use super::{Grid, Pos, Rect, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BuildingId(pub u32);

/// All the cells that can be walked to from one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionId(u32);

#[derive(Debug)]
pub struct Room {
    /// The walkable cells, nearest the middle first. Never empty.
    pub cells: Vec<Pos>,
    doorways: u32,
}

#[derive(Debug, Default)]
pub struct Building {
    pub rooms: Vec<RoomId>,
    pub bounds: Rect,
}

const NONE: u32 = u32::MAX;

#[derive(Debug)]
pub struct Layout {
    rooms: Vec<Room>,
    buildings: Vec<Building>,
    room_at: Grid<u32>,
    building_at: Grid<u32>,
    region_at: Grid<u32>,
}

impl Layout {
    /// Turns floor that lies open along the grid's edge into ground.
    pub fn open_edges(tiles: &mut Grid<Tile>) {
        let gaps = gaps(tiles);
        let mut outdoors: Vec<Pos> = gaps
            .iter()
            .filter_map(|(pos, gap)| (gap && tiles.is_edge(pos)).then_some(pos))
            .collect();
        for area in areas(tiles, &gaps) {
            if area.iter().any(|&pos| tiles.is_edge(pos) && tiles.tile(pos) == Tile::Floor) {
                outdoors.extend(area.into_iter().filter(|&pos| tiles.tile(pos) == Tile::Floor));
            }
        }
        outdoors.into_iter().for_each(|pos| tiles.set(pos, Tile::Ground));
    }

    /// Whether `pos` is an opening of one or two cells in a wall.
    pub fn is_gap(tiles: &Grid<Tile>, pos: Pos) -> bool {
        tiles.tile(pos) == Tile::Floor
            && [(1, 0), (0, 1)].iter().any(|&w| is_gap_along(tiles, pos, w))
    }

    pub fn of(tiles: &Grid<Tile>) -> Self {
        let gaps = gaps(tiles);
        let areas = areas(tiles, &gaps);
        let room_at = numbered(tiles, &areas);
        let indoors = |pos: Pos, tile: Tile| {
            tile.is_door()
                || matches!(tile, Tile::Floor | Tile::Window)
                || room_at.get(pos) != Some(NONE)
        };
        let mut wholes = tiles.components(indoors);
        wholes.retain(|cells| cells.iter().any(|&pos| room_at.get(pos) != Some(NONE)));
        let building_at = numbered(tiles, &wholes);
        let mut buildings: Vec<Building> = wholes
            .into_iter()
            .map(|cells| Building { rooms: Vec::new(), bounds: Rect::enclosing(cells) })
            .collect();
        let mut rooms = Vec::new();
        for mut cells in areas {
            let building = BuildingId(building_at.get(cells[0]).unwrap_or(0));
            buildings[building.0 as usize].rooms.push(RoomId(rooms.len() as u32));
            let middle = Rect::enclosing(cells.iter().copied()).centre();
            cells.retain(|&pos| tiles.is_walkable(pos));
            cells.sort_by_key(|pos| pos.distance_squared(middle));
            rooms.push(Room { cells, doorways: 0 });
        }
        for doorway in tiles.components(|pos, tile| tile.is_door() || gaps.get(pos) == Some(true)) {
            let beside = doorway.iter().flat_map(|pos| pos.sides());
            let mut joined: Vec<u32> = beside.filter_map(|pos| lookup(&room_at, pos)).collect();
            joined.sort_unstable();
            joined.dedup();
            joined.into_iter().for_each(|room| rooms[room as usize].doorways += 1);
        }
        let region_at = numbered(tiles, &tiles.components(|_, tile| tile.is_walkable()));
        Self { rooms, buildings, room_at, building_at, region_at }
    }

    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    pub fn buildings(&self) -> &[Building] {
        &self.buildings
    }

    pub fn room(&self, id: RoomId) -> &Room {
        &self.rooms[id.0 as usize]
    }

    pub fn building(&self, id: BuildingId) -> &Building {
        &self.buildings[id.0 as usize]
    }

    /// Doorways and outdoor cells are in no room.
    pub fn room_at(&self, pos: Pos) -> Option<RoomId> {
        lookup(&self.room_at, pos).map(RoomId)
    }

    /// The room that a cell is in or, for a doorway or a gap beside a pillar, the largest that it touches.
    pub fn room_around(&self, pos: Pos) -> Option<RoomId> {
        self.room_at(pos).or_else(|| {
            self.building_at(pos)?;
            let touching = pos.neighbours().filter_map(|side| self.room_at(side));
            touching.max_by_key(|&room| self.room(room).cells.len())
        })
    }

    pub fn building_at(&self, pos: Pos) -> Option<BuildingId> {
        lookup(&self.building_at, pos).map(BuildingId)
    }

    pub fn nearest_building(&self, pos: Pos) -> Option<BuildingId> {
        let distance = |building: &Building| {
            let low = building.bounds.corner;
            let high = building.bounds.far_corner();
            pos.distance_squared(Pos::new(pos.x.clamp(low.x, high.x), pos.y.clamp(low.y, high.y)))
        };
        self.building_at(pos).or_else(|| {
            let all = self.buildings.iter().zip(0..);
            all.min_by_key(|(building, _)| distance(building)).map(|(_, id)| BuildingId(id))
        })
    }

    /// The other rooms of a building that someone at `pos` might wander to. That is all of them,
    /// except in a building so vast that a route across it would be a long search.
    pub fn rooms_to_visit(&self, building: BuildingId, pos: Pos) -> Vec<RoomId> {
        const WANDER: i32 = 21;
        let mut rooms = match &self.building(building).rooms {
            rooms if !self.is_vast(building) => rooms.clone(),
            _ => {
                // Every third cell each way finds all but cupboards, at a ninth of the cost.
                let offsets = || (-WANDER..=WANDER).step_by(3);
                let near = offsets().flat_map(|dy| offsets().map(move |dx| pos.offset(dx, dy)));
                let mut rooms: Vec<RoomId> = near.filter_map(|cell| self.room_at(cell)).collect();
                rooms.sort_unstable();
                rooms.dedup();
                rooms.retain(|&room| self.building_at(self.room(room).cells[0]) == Some(building));
                rooms
            }
        };
        rooms.retain(|&room| self.room_at(pos) != Some(room));
        rooms
    }

    /// Whether it has so many rooms that people and ghosts wander only to those that are near.
    pub fn is_vast(&self, building: BuildingId) -> bool {
        self.building(building).rooms.len() > 100
    }

    pub fn region_at(&self, pos: Pos) -> Option<RegionId> {
        lookup(&self.region_at, pos).map(RegionId)
    }

    /// Whether someone can walk from one cell to the other.
    pub fn connected(&self, a: Pos, b: Pos) -> bool {
        self.region_at(a).is_some_and(|region| self.region_at(b) == Some(region))
    }

    pub fn is_dead_end(&self, pos: Pos) -> bool {
        self.room_at(pos).is_some_and(|room| self.room(room).doorways <= 1)
    }
}

fn lookup(numbers: &Grid<u32>, pos: Pos) -> Option<u32> {
    numbers.get(pos).filter(|&number| number != NONE)
}

fn numbered(tiles: &Grid<Tile>, sets: &[Vec<Pos>]) -> Grid<u32> {
    let mut numbers = Grid::filled(tiles.width(), tiles.height(), NONE);
    for (cells, number) in sets.iter().zip(0..) {
        cells.iter().for_each(|&pos| numbers.set(pos, number));
    }
    numbers
}

fn gaps(tiles: &Grid<Tile>) -> Grid<bool> {
    tiles.map(|pos, _| Layout::is_gap(tiles, pos))
}

/// Stretches of floor between walls and doorways. Furniture does not divide them.
fn areas(tiles: &Grid<Tile>, gaps: &Grid<bool>) -> Vec<Vec<Pos>> {
    let mut areas = tiles.components(|pos, tile| {
        matches!(tile, Tile::Floor | Tile::Cover | Tile::Exit) && gaps.get(pos) == Some(false)
    });
    areas.retain(|cells| cells.iter().any(|&pos| tiles.tile(pos) == Tile::Floor));
    areas
}

/// A narrow place is a gap only if it opens out; otherwise it is part of a corridor.
fn is_gap_along(tiles: &Grid<Tile>, pos: Pos, (dx, dy): (i32, i32)) -> bool {
    let is_wall = |pos: Pos| {
        let open = |tile| matches!(tile, Tile::Floor | Tile::Ground | Tile::Cover | Tile::Exit);
        tiles.get(pos).is_some_and(|tile| !open(tile))
    };
    let jamb = |sign: i32| {
        (1..=2).map(|n| pos.offset(dx * n * sign, dy * n * sign)).find(|&cell| is_wall(cell))
    };
    let (Some(left), Some(right)) = (jamb(-1), jamb(1)) else { return false };
    let opening = |side: i32| {
        let beyond = |cell: Pos| !is_wall(cell.offset(dy * side, dx * side));
        beyond(pos).then(|| u8::from(beyond(left)) + u8::from(beyond(right)))
    };
    let (Some(front), Some(back)) = (opening(1), opening(-1)) else { return false };
    left.steps_to(right) <= 3 && front + back >= 2
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(drawing: &str) -> (usize, usize) {
        let (mut tiles, _) = Grid::drawn(drawing);
        Layout::open_edges(&mut tiles);
        let layout = Layout::of(&tiles);
        (layout.rooms().len(), layout.buildings().len())
    }

    #[test]
    fn gaps_of_two_divide_rooms_and_gaps_of_three_do_not() {
        assert_eq!(counts("####### #.....# ##..### #.....# #######"), (2, 1));
        assert_eq!(counts("####### #.....# ##...## #.....# #######"), (1, 1));
    }

    #[test]
    fn ground_separates_buildings_and_crates_do_not_separate_rooms() {
        assert_eq!(counts("#####,### #.=.+,+.# #####,###"), (2, 2));
    }

    #[test]
    fn open_floor_at_the_edge_is_outdoors_but_stops_at_a_gap() {
        assert_eq!(counts("....... .##.##. .#...#. .#...#. .#####. ......."), (1, 1));
        assert_eq!(counts("##.## #...# #...# #####"), (1, 1));
    }
}
