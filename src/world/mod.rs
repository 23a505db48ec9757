//! What is true: terrain, people, squads, ghosts and items. It has named ways to change, and no
//! notion of what happens in a turn.

mod awareness;
mod body;
mod case;
mod clocks;
mod doors;
mod ghost;
mod gun;
mod knowledge;
mod light;
mod mind;
mod mission;
mod morale;
mod people;
mod person;
mod plan;
mod regard;
mod route;
mod squad;
mod story;
mod supplies;

use crate::ghost::Lore;
use crate::grid::{Pos, SIGHT_RADIUS, Signposts, Terrain};
use crate::map::{Light, Map, Record};
use crate::mind::{Actor, PersonId};
use crate::rules::{KitChanges, Rules, Sides};
pub use awareness::{Awareness, Belief, CONTACTS, Contact, Noise};
pub use body::{Health, Status};
pub use case::Clue;
pub use clocks::{Tally, Timer};
pub use doors::Doors;
pub use ghost::{Ghost, Ghosts, LAIR_RADIUS};
pub use gun::Gun;
pub use knowledge::{Items, Knowledge};
pub use light::Lights;
pub use mind::{Flight, Mind, Trace};
pub use mission::{Duty, Mission, Standing, Undertaking};
pub use morale::{Assessment, StanceChange, Witnesses};
pub use people::People;
pub use person::{Bond, Identity, Person};
pub use plan::{Bomb, Demand, Part, Plan, Planning, Weighing};
pub use route::Route;
use serde::{Deserialize, Serialize};
pub use squad::{Help, Squad, SquadId, Squads};
use std::sync::Arc;
pub use story::{Life, Lives, Promise, Story, Word};
pub use supplies::Supplies;

/// A gun that is trained on a cell is sensed from this near it, even round a corner, so that nobody
/// can step into its fire unwarned.
pub const COVER_SENSED: i32 = 2;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The objectives are met. With none, every building is clear or, on a map of only ghosts,
    /// every ghost is at rest.
    Cleared,
    /// The player is dead.
    Died,
    /// In an arena, no two hostile sides both resist.
    Settled,
    /// An objective that is not optional was lost.
    Failed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Playing,
    /// The game is won, and the player may stay for the ghosts or an optional objective, or leave.
    Secured,
    Over(Outcome),
}

impl Phase {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Over(_))
    }
}

/// What is large and seldom changes is behind an `Arc`, so that the forecast and rewind can copy
/// a world cheaply.
#[derive(Clone, Debug)]
pub struct World {
    pub map: Map,
    pub signposts: Signposts,
    pub turn: u32,
    pub phase: Phase,
    pub terrain: Terrain,
    pub doors: Doors,
    pub items: Items,
    pub lights: Lights,
    pub supplies: Supplies,
    pub sides: Arc<Sides>,
    pub people: People,
    pub squads: Squads,
    pub ghosts: Ghosts,
    pub lore: Arc<Lore>,
    pub mission: Arc<Mission>,
    pub story: Arc<Story>,
    /// What the player did before coming here.
    pub record: Record,
    /// Sounds that the next perception will hear.
    pub noises: Vec<Noise>,
    pub demands: Vec<Demand>,
    pub bombs: Vec<Bomb>,
}

impl World {
    /// The map as drawn, with nobody on it but the player.
    pub fn new(rules: &Rules, map: Map, lore: Lore, kit: &KitChanges) -> Self {
        let start = map.blueprint.start;
        let mut player = Person::player(rules, start, kit);
        if map.blueprint.arena {
            player.retire(Status::Escaped);
        }
        let mut terrain = Terrain::new(map.blueprint.tiles.clone());
        if map.blueprint.light == Light::Night {
            terrain.darken();
        }
        Self {
            signposts: Signposts::default(),
            turn: 0,
            phase: Phase::Playing,
            terrain,
            lights: Lights::new(&rules.light),
            items: map.blueprint.items.iter().copied().collect(),
            doors: Doors::default(),
            supplies: Supplies::new(rules, kit),
            people: People::new(map.tiles(), map.layout(), player),
            sides: rules.relations.clone(),
            squads: Squads::new(rules.players_side(), start),
            ghosts: Ghosts::default(),
            lore: Arc::new(lore),
            mission: Arc::default(),
            story: Arc::default(),
            record: map.blueprint.record,
            noises: Vec::new(),
            demands: Vec::new(),
            bombs: Vec::new(),
            map,
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Over(outcome) => Some(outcome),
            Phase::Playing | Phase::Secured => None,
        }
    }

    /// A map with no player, who is kept off it, and sees all of it.
    pub fn is_arena(&self) -> bool {
        self.map.blueprint.arena
    }

    pub fn player(&self) -> &Person {
        &self.people[PersonId::PLAYER]
    }

    pub fn player_mut(&mut self) -> &mut Person {
        &mut self.people[PersonId::PLAYER]
    }

    pub fn player_health(&self) -> Health {
        self.player().body.health.unwrap_or_default()
    }

    pub fn is_free(&self, pos: Pos) -> bool {
        self.people.at(pos).is_none()
    }

    pub fn position_of(&self, actor: Actor) -> Pos {
        match actor {
            Actor::Person(id) => self.people[id].pos(),
            Actor::Ghost(id) => self.ghosts[id].pos,
        }
    }

    /// The NPCs in play within a circle, and in line of sight of its centre.
    pub fn npcs_around(&self, centre: Pos, radius: i32) -> Vec<PersonId> {
        let mut near = self.people.npcs_near(centre, radius);
        near.retain(|&id| {
            let pos = self.people[id].pos();
            pos.is_within(radius, centre) && self.terrain.sees(centre, pos)
        });
        near
    }

    /// Those awake and unblinded who can see the spot.
    pub fn onlookers(&self, at: Pos) -> Vec<PersonId> {
        let mut near = self.npcs_around(at, SIGHT_RADIUS);
        let watches = |person: &Person| {
            !person.body.asleep && !person.is(Timer::Blind) && self.can_make_out(person.pos(), at)
        };
        near.retain(|&id| watches(&self.people[id]));
        near
    }

    pub fn leader_of(&self, person: &Person) -> Option<&Person> {
        self.squads[person.squad].leader.map(|id| &self.people[id])
    }

    pub fn begin_turn(&mut self) {
        self.turn = self.turn.saturating_add(1);
    }

    /// Runs down everything that is counted in turns.
    pub fn run_timers(&mut self) {
        self.terrain.thin_smoke();
        let timed = self.people.picked_mut(|person| person.mind.has_timers());
        timed.for_each(|person| person.mind.run_timers());
    }

    /// Whether all of it refers to things that exist, which a stored world cannot be trusted to.
    pub fn is_consistent(&self) -> bool {
        let tiles = self.map.tiles();
        let buildings = self.map.layout().buildings().len();
        let is_person = |id: PersonId| self.people.get(id).is_some();
        let is_actor = |actor: Actor| match actor {
            Actor::Person(id) => is_person(id),
            Actor::Ghost(id) => self.ghosts.get(id).is_some(),
        };
        let person_fits = |person: &Person| {
            self.squads.get(person.squad).is_some()
                && tiles.is_walkable(person.pos())
                && person.thinks_of().all(is_actor)
        };
        let plan_fits = |plan: &Plan| {
            plan.people().chain(plan.prisoner).all(is_person)
                && plan.goes < u32::MAX / 2
                && !plan.parts.is_empty()
                && plan.parts.iter().all(|part| tiles.is_walkable(part.station))
        };
        let demand_fits = |demand: &Demand| demand.hearers.iter().copied().all(is_person);
        let squad_fits = |squad: &Squad| {
            squad.building.is_none_or(|building| (building.0 as usize) < buildings)
                && squad.leader.is_none_or(is_person)
                && squad.planning.planner.is_none_or(is_person)
                && squad.planning.plan.as_deref().is_none_or(plan_fits)
                && !matches!(squad.help, Help::Coming { news, .. } if !is_person(news.who))
        };
        let ghost_fits = |ghost: &Ghost| {
            tiles.is_walkable(ghost.pos)
                && ghost.grudge.is_none_or(is_actor)
                && ghost.tied_to.into_iter().chain(ghost.quarry).all(is_person)
        };
        self.turn < u32::MAX / 2
            && !self.lore.types.is_empty()
            && self.people.everyone().all(person_fits)
            && self.squads.iter().all(squad_fits)
            && self.noises.iter().flat_map(Noise::beliefs).all(|news| is_person(news.who))
            && self.demands.iter().all(demand_fits)
            && self.bombs.iter().all(|bomb| is_person(bomb.by))
            && self.ghosts.iter().all(ghost_fits)
            && self.story.people().all(is_person)
            && self.mission_fits()
    }
}
