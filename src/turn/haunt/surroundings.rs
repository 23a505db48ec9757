//! The world as one ghost's state machine sees it.

use crate::ghost::{ExitReason, Haunt, State};
use crate::grid::near_path;
use crate::grid::{Item, Pos, Rect, Tile};
use crate::mind::Actor;
use crate::rules::Haunting;
use crate::world::{Ghost, World};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

/// How far from itself a ghost can move things, and how far they fly.
pub const THROW_RANGE: i32 = 4;

pub struct Surroundings<'a> {
    pub rules: &'a Haunting,
    pub world: &'a World,
    pub ghost: &'a Ghost,
}

impl Surroundings<'_> {
    fn is_haunted(&self, pos: Pos) -> bool {
        self.ghost.haunts(self.world.map.layout(), pos, self.rules.earshot())
    }

    /// Whom it would go for: its killer, else the player, else the nearest living person.
    pub fn victim(&self) -> Option<Actor> {
        let (world, here, earshot) = (self.world, self.ghost.pos, self.rules.earshot());
        let in_reach = |actor: Actor, reach: i32| {
            let pos = world.position_of(actor);
            let alive = actor.person().is_none_or(|id| world.people[id].is_active());
            alive && pos.steps_to(here) <= reach && self.is_haunted(pos)
        };
        let nearest = || {
            let near =
                world.people.npcs_near(here, earshot).into_iter().map(|id| &world.people[id]);
            near.filter(|person| self.is_haunted(person.pos()))
                .min_by_key(|person| person.pos().distance_squared(here))
                .map(|person| Actor::Person(person.id))
        };
        let killer = self.ghost.grudge.filter(|&killer| in_reach(killer, i32::MAX));
        killer.or(in_reach(Actor::PLAYER, earshot).then_some(Actor::PLAYER)).or_else(nearest)
    }
}

impl Haunt for Surroundings<'_> {
    fn position(&self) -> Pos {
        self.ghost.pos
    }

    fn camera(&self) -> Option<Pos> {
        self.world.supplies.camera.filter(|&camera| self.is_haunted(camera))
    }

    fn goal(&self, state: State, rng: &mut impl Rng) -> Result<Pos, ExitReason> {
        let (world, ghost, layout) = (self.world, self.ghost, self.world.map.layout());
        match state {
            State::Idle | State::Ability => Ok(ghost.pos),
            State::Roam => {
                let home = ghost.home(layout).into_iter();
                let others = home.flat_map(|home| layout.rooms_to_visit(home, ghost.pos));
                let reachable = |room| {
                    let mut cells = layout.room(room).cells.iter().copied();
                    cells.find(|&cell| layout.connected(ghost.pos, cell))
                };
                let is_vast = ghost.home(layout).is_some_and(|home| layout.is_vast(home));
                let is_near = |&goal: &Pos| near_path(world.map.tiles(), ghost.pos, goal).is_some();
                let goal = others.filter_map(reachable).choose(rng);
                goal.filter(|goal| !is_vast || is_near(goal)).ok_or(ExitReason::NoOtherRoom)
            }
            State::Return if ghost.is_lair(layout, ghost.pos) => Err(ExitReason::AlreadyThere),
            State::Return => Ok(ghost.lair),
            State::Disturb => {
                let things = loose_things(world, ghost.pos, THROW_RANGE);
                things.choose(rng).copied().ok_or(ExitReason::NothingToThrow)
            }
            State::Manifest => {
                let victim = world.position_of(self.victim().ok_or(ExitReason::NobodyNear)?);
                let beside = world.map.tiles().steps_from(victim).map(|(_, pos)| pos);
                let free = beside
                    .filter(|&pos| world.is_free(pos) && world.terrain.tile(pos) != Tile::Door);
                Ok(free.min_by_key(|pos| pos.distance_squared(ghost.pos)).unwrap_or(victim))
            }
            State::Sls => self.camera().ok_or(ExitReason::NoCamera),
        }
    }
}

/// Objects and doors in sight of a cell that a ghost could move.
pub fn loose_things(world: &World, at: Pos, range: i32) -> Vec<Pos> {
    let tiles = world.terrain.tiles();
    let is_loose = |&pos: &Pos| {
        if tiles.tile(pos).is_door() {
            let faces_ghost = |side: Pos| tiles.tile(side) == Tile::Floor && tiles.sees(at, side);
            world.is_free(pos) && pos.sides().any(faces_ghost)
        } else {
            world.items.at(pos) == Some(Item::Object) && tiles.sees(at, pos)
        }
    };
    Rect::around(at, range).cells().filter(is_loose).collect()
}
