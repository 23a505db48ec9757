//! The cells from which a part of a plan could be played.

use crate::grid::{Grid, Pos, Rect, RoomId, SIGHT_RADIUS, Tile, cover_against};
use crate::rules::Station;
use crate::world::{Part, Person, World};
use std::cell::OnceCell;
use std::ops::RangeInclusive;

/// How far from the place each sort of station lies.
const GATHERING: RangeInclusive<i32> = 2..=8;
const FIRING: RangeInclusive<i32> = 3..=9;
const FLANKING: RangeInclusive<i32> = 3..=6;
const WATCHING: RangeInclusive<i32> = 2..=6;
/// Drawbacks, in halves of a step.
const SAME_SIDE: u32 = 20;
const NO_COVER: u32 = 4;
const SAME_DOOR: u32 = 12;
/// A last room has space for a few, is clear of the foe, and is not a whole hall.
const ROOM_CELLS: RangeInclusive<usize> = 6..=150;
const CLEAR_OF_FOE: i32 = 6;

pub struct Choice {
    pub cell: Pos,
    pub watched: Option<Pos>,
    pub drawback: u32,
}

/// The lie of the land around a plan.
pub struct Ground<'a> {
    world: &'a World,
    pub at: Pos,
    pub threat: Pos,
    /// Where the squad's news of the foe came from.
    eyes: Pos,
    /// For each cell of the square that the foe's sight reaches.
    in_foes_sight: OnceCell<Vec<bool>>,
}

impl<'a> Ground<'a> {
    pub fn new(world: &'a World, [at, threat, eyes]: [Pos; 3]) -> Self {
        Self { world, at, threat, eyes, in_foes_sight: OnceCell::new() }
    }

    fn tiles(&self) -> &Grid<Tile> {
        self.world.terrain.tiles()
    }

    pub fn foe_sees(&self, pos: Pos) -> bool {
        let square = Rect::around(self.threat, SIGHT_RADIUS);
        let seen = self.in_foes_sight.get_or_init(|| {
            let mut seen = vec![false; square.area()];
            let field = self.tiles().field_of_view(self.threat);
            for index in field.into_iter().filter_map(|cell| square.index(cell)) {
                seen[index] = true;
            }
            seen
        });
        square.index(pos).is_some_and(|index| seen[index])
    }

    /// `starts` are where those who could play the part now stand.
    pub fn stations(&self, sort: Station, starts: &[Pos], taken: &[Part]) -> Vec<Choice> {
        let tiles = self.tiles();
        let at = self.at;
        let choice = |cell: Pos, drawback: u32| Choice { cell, watched: None, drawback };
        let crowding = |cell: Pos| {
            let is_shared = taken.iter().any(|part| is_same_side(at, cell, part.station));
            if is_shared { SAME_SIDE } else { 0 }
        };
        let beside = |spot: Pos| tiles.steps_from(spot).map(|(_, cell)| choice(cell, 0)).collect();
        match sort {
            Station::Here => {
                starts.iter().map(|&cell| choice(cell, 2 * cell.steps_to(at) as u32)).collect()
            }
            Station::WayIn => {
                let hidden = self.ring(at, GATHERING).filter(|&cell| self.is_way_in(cell));
                hidden.map(|cell| choice(cell, crowding(cell) + cell.steps_to(at) as u32)).collect()
            }
            Station::FiringSpot => {
                let bare =
                    |cell| if cover_against(tiles, cell, at).is_some() { 0 } else { NO_COVER };
                let in_line = self.ring(at, FIRING).filter(|&cell| self.world.sees(cell, at));
                in_line.map(|cell| choice(cell, bare(cell) + crowding(cell))).collect()
            }
            Station::Flank => {
                let turns_it = |&cell: &Pos| {
                    tiles.sees(cell, at)
                        && cover_against(tiles, at, cell).is_none()
                        && !is_same_side(at, cell, self.eyes)
                };
                self.ring(at, FLANKING).filter(turns_it).map(|cell| choice(cell, 0)).collect()
            }
            Station::Beside => beside(at),
            Station::WithFirst => {
                taken.first().map(|first| beside(first.station)).unwrap_or_default()
            }
            Station::FacingDoor => self.facing_doors(taken),
        }
    }

    /// The cells at these distances on which someone could wait without blocking a door.
    fn ring(&self, centre: Pos, steps: RangeInclusive<i32>) -> impl Iterator<Item = Pos> {
        Rect::around(centre, *steps.end()).cells().filter(move |&cell| {
            let tile = self.tiles().tile(cell);
            steps.contains(&cell.steps_to(centre)) && tile.is_walkable() && !tile.is_door()
        })
    }

    /// Out of the foe's sight, and a step or a door from being in it.
    fn is_way_in(&self, cell: Pos) -> bool {
        !self.foe_sees(cell) && self.tiles().steps_from(cell).any(|(_, next)| self.foe_sees(next))
    }

    fn facing_doors(&self, taken: &[Part]) -> Vec<Choice> {
        let layout = self.world.map.layout();
        let tiles = self.tiles();
        let Some(room) = layout.room_at(self.at) else { return Vec::new() };
        let mut choices = Vec::new();
        for door in ways_into(self.world, room) {
            let watchers = taken.iter().filter(|part| part.watched == Some(door)).count() as u32;
            let unlikely = door.steps_to(self.threat) as u32;
            let inside = door.sides().find(|&side| layout.room_at(side) == Some(room));
            for cell in self.ring(door, WATCHING) {
                if layout.room_at(cell) == Some(room) && tiles.sees(cell, inside.unwrap_or(door)) {
                    let bare =
                        if cover_against(tiles, cell, door).is_some() { 0 } else { NO_COVER };
                    let drawback = watchers * SAME_DOOR + unlikely + bare;
                    choices.push(Choice { cell, watched: Some(door), drawback });
                }
            }
        }
        choices
    }
}

/// Whether two cells lie within 45 degrees of each other, as seen from a centre.
fn is_same_side(centre: Pos, one: Pos, other: Pos) -> bool {
    let along =
        (one.x - centre.x) * (other.x - centre.x) + (one.y - centre.y) * (other.y - centre.y);
    let across =
        (one.x - centre.x) * (other.y - centre.y) - (one.y - centre.y) * (other.x - centre.x);
    along > across.abs()
}

fn ways_into(world: &World, room: RoomId) -> Vec<Pos> {
    let layout = world.map.layout();
    let tiles = world.map.tiles();
    let around = layout.room(room).cells.iter().flat_map(|cell| cell.sides());
    let is_way = |&cell: &Pos| tiles.is_walkable(cell) && layout.room_at(cell) != Some(room);
    let mut ways: Vec<Pos> = around.filter(is_way).collect();
    ways.sort_unstable();
    ways.dedup();
    ways
}

/// The middle of the best room for a last stand.
pub fn last_room(world: &World, planner: &Person, threat: Pos, reach: i32) -> Option<Pos> {
    let layout = world.map.layout();
    let here = planner.pos();
    let mut rooms = layout.rooms_to_visit(world.squads[planner.squad].building?, here);
    rooms.extend(layout.room_at(here));
    let middle = |room: RoomId| layout.room(room).cells[0];
    rooms.retain(|&room| {
        ROOM_CELLS.contains(&layout.room(room).cells.len())
            && middle(room).steps_to(here) <= reach
            && middle(room).steps_to(threat) >= CLEAR_OF_FOE
            && layout.room_at(threat) != Some(room)
            && world.is_lit_steadily(middle(room))
    });
    let drawback = |&room: &RoomId| {
        4 * ways_into(world, room).len() as i32 + 2 * middle(room).steps_to(here)
            - middle(room).steps_to(threat)
    };
    rooms.into_iter().min_by_key(drawback).map(middle)
}
