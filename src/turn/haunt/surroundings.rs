//! The world as one ghost's state machine sees it.

use crate::ghost::ExitReason;
use crate::grid::{Item, Pos, Rect, Tile, near_path};
use crate::mind::Actor;
use crate::rules::{Condition, Gait, GhostState, Mark, Measure, Rules, Spot, Subject};
use crate::world::{Ghost, World};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

/// How far from itself a ghost can move things, and how far they fly.
pub const THROW_RANGE: i32 = 4;

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub rules: &'a Rules,
    pub world: &'a World,
    pub ghost: &'a Ghost,
}

impl Surroundings<'_> {
    fn is_haunted(&self, pos: Pos) -> bool {
        self.ghost.haunts(self.world.map.layout(), pos, self.rules.haunting.earshot())
    }

    /// Whom it would go for: only whoever has angered it, or else its killer, else the player, else the nearest living person.
    pub fn victim(&self) -> Option<Actor> {
        let world = self.world;
        let here = self.ghost.pos;
        let earshot = self.rules.haunting.earshot();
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
        if self.ghost.angry
            && let Some(quarry) = self.ghost.quarry
        {
            return Some(Actor::Person(quarry)).filter(|&quarry| in_reach(quarry, i32::MAX));
        }
        let killer = self.ghost.grudge.filter(|&killer| in_reach(killer, i32::MAX));
        killer.or(in_reach(Actor::PLAYER, earshot).then_some(Actor::PLAYER)).or_else(nearest)
    }

    pub fn camera(&self) -> Option<Pos> {
        self.world.supplies.camera.filter(|&camera| self.is_haunted(camera))
    }

    /// The goal of the state that it is in. Only a camera can have moved since that was chosen.
    pub fn present_goal(&self, state: &GhostState) -> Pos {
        match state.at {
            Some(Spot::Camera) => self.camera().unwrap_or(self.ghost.pos),
            _ => self.ghost.stay.goal,
        }
    }

    pub fn is_there(&self, state: &GhostState) -> bool {
        let steps = self.present_goal(state).steps_to(self.ghost.pos);
        match state.gait() {
            Gait::Hurry => steps <= 1,
            Gait::Walk => steps == 0 || self.ghost.stay.turns_there > 0,
            Gait::Stay | Gait::Drift | Gait::Appear => true,
        }
    }

    /// Where a state would take the ghost or act, or why it cannot be carried out.
    pub fn goal(&self, state: &GhostState, rng: &mut impl Rng) -> Result<Pos, ExitReason> {
        let Self { world, ghost, .. } = *self;
        let layout = world.map.layout();
        let Some(spot) = state.at else { return Ok(ghost.pos) };
        match spot {
            Spot::AnotherRoom => {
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
            Spot::ItsRoom if !ghost.is_lair(layout, ghost.pos) => Ok(ghost.lair),
            Spot::ItsRoom if state.turns() == 0 => Err(ExitReason::AlreadyThere),
            Spot::ItsRoom => Ok(ghost.pos),
            Spot::LooseThing => {
                let things = loose_things(world, ghost.pos, THROW_RANGE);
                things.choose(rng).copied().ok_or(ExitReason::NothingToThrow)
            }
            Spot::BesideVictim => {
                let victim = world.position_of(self.victim().ok_or(ExitReason::NobodyNear)?);
                let beside = world.map.tiles().steps_from(victim).map(|(_, pos)| pos);
                let free = beside
                    .filter(|&pos| world.is_free(pos) && world.terrain.tile(pos) != Tile::Door);
                Ok(free.min_by_key(|pos| pos.distance_squared(ghost.pos)).unwrap_or(victim))
            }
            Spot::Camera => self.camera().ok_or(ExitReason::NoCamera),
        }
    }
}

/// Loading lets a state ask only about `GHOSTS_CONDITIONS` and `GHOSTS_MEASURES`.
impl Subject for Surroundings<'_> {
    fn condition(&self, condition: Condition) -> bool {
        let Self { world, ghost, .. } = *self;
        let victim = || self.victim().and_then(Actor::person).map(|id| &world.people[id]);
        match condition {
            Condition::InItsRoom => ghost.is_lair(world.map.layout(), ghost.pos),
            Condition::CameraNear => self.camera().is_some(),
            Condition::KnowsThreat => victim().is_some(),
            Condition::SeesThreat => {
                victim().is_some_and(|victim| world.terrain.sees(ghost.pos, victim.pos()))
            }
            Condition::HatesThreat => ghost.grudge.is_some() && ghost.grudge == self.victim(),
            Condition::ThreatHurt => victim().is_some_and(|victim| victim.body.is_badly_hurt()),
            Condition::InDark => !world.is_lit_steadily(ghost.pos),
            Condition::InSmoke => world.terrain.has_smoke(ghost.pos),
            Condition::Outdoors => world.terrain.tile(ghost.pos) == Tile::Ground,
            Condition::InArena => world.is_arena(),
            _ => false,
        }
    }

    fn measure(&self, measure: Measure) -> i32 {
        match measure {
            Measure::Agitation => self.ghost.agitation.into(),
            Measure::CellsFromThreat => self
                .victim()
                .map_or(i32::MAX, |victim| self.world.position_of(victim).steps_to(self.ghost.pos)),
            _ => 0,
        }
    }

    fn turns_since(&self, _: Mark) -> Option<u32> {
        None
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
