//! Ghosts in the world: what their state machines can see, and what their intents do.

mod abilities;
mod investigate;
mod summon;

pub use investigate::Case;

use super::ai::Route;
use super::{Event, Game};
use crate::ghost::{ExitReason, Haunt, Intent, Life, Machine, State, Transition};
use crate::grid::{BuildingId, Item, Opacity, Pos, Rect, Tile};
use crate::mind::{Actor, EnemyId, GhostId};
use crate::rules::{Ability, Cue, GhostType};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How far from itself a ghost can move things, and how far they fly.
const THROW_RANGE: i32 = 4;
/// Those this near a thing that moves by itself are frightened by it.
const STARTLE_RANGE: i32 = 2;
/// A ghost in no room keeps within this of its lair, which then counts as its favourite room.
const LAIR_RADIUS: i32 = 3;
const TRACES_KEPT: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ghost {
    pub id: GhostId,
    /// An index into the game's lore.
    pub kind: usize,
    pub pos: Pos,
    /// A cell of its favourite room.
    pub lair: Pos,
    pub life: Arc<Life>,
    pub machine: Machine,
    route: Route,
    pub keepsakes: Vec<Pos>,
    /// Where it has lately touched things, for the UV lamp.
    pub traces: Vec<Pos>,
    /// Whoever killed it, if that was in this game.
    pub grudge: Option<Actor>,
    /// Turns left of hunting and not listening, after a wrong answer.
    pub angry: u8,
    /// Whether it can be seen this turn.
    pub shown: bool,
    pub at_rest: bool,
    pub case: Case,
}

/// The world as one ghost's machine sees it.
struct Surroundings<'a> {
    game: &'a Game,
    ghost: &'a Ghost,
}

impl Haunt for Surroundings<'_> {
    fn position(&self) -> Pos {
        self.ghost.pos
    }

    fn camera(&self) -> Option<Pos> {
        self.game.player.camera.filter(|&camera| self.game.is_haunted_by(self.ghost, camera))
    }

    fn goal(&self, state: State, rng: &mut impl Rng) -> Result<Pos, ExitReason> {
        let (game, ghost, layout) = (self.game, self.ghost, self.game.map.layout());
        match state {
            State::Idle | State::Ability => Ok(ghost.pos),
            State::Roam => {
                let others = game
                    .home_of(ghost)
                    .into_iter()
                    .flat_map(|home| layout.rooms_to_visit(home, ghost.pos));
                let reachable = |room| {
                    layout
                        .room(room)
                        .cells
                        .iter()
                        .copied()
                        .find(|&c| layout.connected(ghost.pos, c))
                };
                others.filter_map(reachable).choose(rng).ok_or(ExitReason::NoOtherRoom)
            }
            State::Return if game.is_in_lair(ghost, ghost.pos) => Err(ExitReason::AlreadyThere),
            State::Return => Ok(ghost.lair),
            State::Disturb => game
                .loose_things(ghost.pos, THROW_RANGE)
                .choose(rng)
                .copied()
                .ok_or(ExitReason::NothingToThrow),
            State::Manifest => {
                let victim = game.position_of(game.victim(ghost).ok_or(ExitReason::NobodyNear)?);
                let beside = game.map.tiles().steps_from(victim).map(|(_, pos)| pos);
                let free =
                    beside.filter(|&pos| game.is_free(pos) && game.terrain.tile(pos) != Tile::Door);
                Ok(free.min_by_key(|pos| pos.distance_squared(ghost.pos)).unwrap_or(victim))
            }
            State::Sls => self.camera().ok_or(ExitReason::NoCamera),
        }
    }
}

impl Game {
    /// The building a ghost keeps to.
    fn home_of(&self, ghost: &Ghost) -> Option<BuildingId> {
        self.map.layout().building_at(ghost.lair)
    }

    /// Whether a place is in the ghost's building or, for a ghost with none, near it.
    fn is_haunted_by(&self, ghost: &Ghost, pos: Pos) -> bool {
        let in_range = match self.home_of(ghost) {
            Some(home) => self.map.layout().building_at(pos) == Some(home),
            None => pos.steps_to(ghost.lair) <= self.ghost_earshot(),
        };
        in_range && self.map.layout().connected(ghost.pos, pos)
    }

    pub(super) fn is_in_lair(&self, ghost: &Ghost, pos: Pos) -> bool {
        match self.map.layout().room_at(ghost.lair) {
            Some(room) => self.map.layout().room_at(pos) == Some(room),
            None => pos.steps_to(ghost.lair) <= LAIR_RADIUS,
        }
    }

    fn ghost_reach(&self) -> i32 {
        self.rules().haunting.reach.into()
    }

    pub(super) fn ghost_earshot(&self) -> i32 {
        2 * self.ghost_reach()
    }

    /// Whom a ghost would go for: its killer, else the player, else the nearest living person.
    fn victim(&self, ghost: &Ghost) -> Option<Actor> {
        let in_reach = |actor: &Actor, reach: i32| {
            let (pos, alive) = match *actor {
                Actor::Enemy(id) => (self.enemy(id).pos, self.enemy(id).is_active()),
                other => (self.position_of(other), true),
            };
            alive && pos.steps_to(ghost.pos) <= reach && self.is_haunted_by(ghost, pos)
        };
        let nearest = || {
            let near = self.enemies_near(ghost.pos, self.ghost_earshot(), |pos| {
                self.is_haunted_by(ghost, pos)
            });
            near.into_iter()
                .min_by_key(|&id| self.enemy(id).pos.distance_squared(ghost.pos))
                .map(Actor::Enemy)
        };
        let killer = ghost.grudge.filter(|killer| in_reach(killer, i32::MAX));
        killer
            .or(Some(Actor::Player).filter(|player| in_reach(player, self.ghost_earshot())))
            .or_else(nearest)
    }

    /// Objects and doors in its sight that a ghost could move.
    fn loose_things(&self, at: Pos, range: i32) -> Vec<Pos> {
        let in_sight = |pos: Pos| self.terrain.tiles().sees(at, pos);
        let is_loose = |&pos: &Pos| match self.terrain.tile(pos) {
            tile if tile.is_door() => {
                self.is_free(pos)
                    && pos
                        .sides()
                        .any(|side| self.terrain.tile(side) == Tile::Floor && in_sight(side))
            }
            _ => self.items.0.get(&pos) == Some(&Item::Object) && in_sight(pos),
        };
        Rect::around(at, range).cells().filter(is_loose).collect()
    }

    /// Step 4 of the turn.
    pub(super) fn let_ghosts_act(&mut self) {
        let (rules, lore) = (self.rules.clone(), self.lore.clone());
        for id in (0..self.ghosts.len()).map(GhostId::nth) {
            let ghost = self.ghost_mut(id);
            if ghost.at_rest {
                continue;
            }
            (ghost.shown, ghost.angry) = (false, ghost.angry.saturating_sub(1));
            let kind = &lore.0[ghost.kind].1;
            let angered =
                (ghost.angry > 0).then(|| GhostType { ability: Ability::Hunt, ..kind.clone() });
            let kind = angered.as_ref().unwrap_or(kind);
            let intent = self.drive(id, |machine, haunt, rng, log| {
                machine.step((kind, &rules.haunting), haunt, rng, log)
            });
            self.carry_out(id, intent);
        }
    }

    pub(super) fn force_ghost(&mut self, id: GhostId, state: State) {
        let rules = self.rules.clone();
        self.drive(id, |machine, haunt, rng, log| {
            machine.switch(state, ExitReason::Interrupted, &rules.haunting, haunt, rng, log);
        });
    }

    /// Lends a ghost's machine the world and the dice, and reports its transitions.
    fn drive<T>(
        &mut self,
        who: GhostId,
        run: impl FnOnce(
            &mut Machine,
            &Surroundings,
            &mut rand::rngs::Xoshiro256PlusPlus,
            &mut Vec<Transition>,
        ) -> T,
    ) -> T {
        let (mut machine, mut rng) =
            (std::mem::take(&mut self.ghost_mut(who).machine), self.rng.clone());
        let mut log = Vec::new();
        let result = run(
            &mut machine,
            &Surroundings { game: self, ghost: self.ghost(who) },
            &mut rng,
            &mut log,
        );
        (self.ghost_mut(who).machine, self.rng) = (machine, rng);
        for Transition { from, to, ending } in log {
            let (event, at) = (Event::GhostState { who, from, to, ending }, self.ghost(who).pos);
            self.events.push(super::event::Noticed {
                event,
                at,
                notice: super::event::Notice::Missed,
            });
            if from == State::Idle {
                self.leave_trace(who, at);
            }
        }
        result
    }

    fn ghost(&self, id: GhostId) -> &Ghost {
        &self.ghosts[id.index()]
    }

    fn ghost_mut(&mut self, id: GhostId) -> &mut Ghost {
        &mut self.ghosts[id.index()]
    }

    fn carry_out(&mut self, who: GhostId, intent: Intent) {
        match intent {
            Intent::Linger => self.ghost_mut(who).shown = true,
            Intent::Drift => self.drift(who),
            Intent::Walk(goal) => self.glide(who, goal),
            Intent::Hurry(goal) => (0..2).for_each(|_| self.glide(who, goal)),
            Intent::Disturb(thing) => self.disturb(who, thing),
            Intent::Appear(at) => {
                self.ghost_mut(who).pos = at;
                self.ghost_mut(who).shown = true;
                self.emit(at, Event::GhostAppeared { who, at });
                self.scare_those_who_see(who, at, self.ghost_reach());
            }
            Intent::PlayToCamera => {
                let at = self.ghost(who).pos;
                self.scare_enemies(self.enemies_around(at, self.ghost_reach()), at);
                self.film(who);
            }
            Intent::Use { ability, first } => self.use_ability(who, ability, first),
        }
    }

    fn drift(&mut self, who: GhostId) {
        let (ghost, layout) = (&self.ghosts[who.index()], self.map.layout());
        let stays = |pos: &Pos| match layout.room_at(ghost.pos) {
            Some(room) => layout.room_at(*pos) == Some(room),
            None => layout.room_at(*pos).is_some() || pos.steps_to(ghost.lair) <= LAIR_RADIUS,
        };
        let next = self
            .map
            .tiles()
            .steps_from(ghost.pos)
            .map(|(_, pos)| pos)
            .filter(stays)
            .choose(&mut self.rng);
        self.ghosts[who.index()].pos = next.unwrap_or(ghost.pos);
    }

    /// Ghosts keep to floors and doorways, but no shut door or person stops them.
    fn glide(&mut self, who: GhostId, goal: Pos) {
        let ghost = &mut self.ghosts[who.index()];
        if ghost.pos != goal && self.map.layout().connected(ghost.pos, goal) {
            ghost.pos = ghost.route.next(self.map.tiles(), ghost.pos, goal).unwrap_or(ghost.pos);
        }
    }

    fn disturb(&mut self, who: GhostId, from: Pos) {
        let tile = self.terrain.tile(from);
        let mut to = from;
        if tile.is_door() && self.is_free(from) {
            self.move_door(Actor::Ghost(who), from, tile == Tile::Door);
        } else if self.items.0.get(&from) == Some(&Item::Object) {
            let lands = |&pos: &Pos| {
                self.terrain.tile(pos) == tile
                    && !self.items.0.contains_key(&pos)
                    && self.terrain.tiles().sees(from, pos)
            };
            to = Rect::around(from, THROW_RANGE)
                .cells()
                .filter(lands)
                .choose(&mut self.rng)
                .unwrap_or(from);
            let items = &mut Arc::make_mut(&mut self.items).0;
            items.remove(&from);
            items.insert(to, Item::Object);
            self.emit_aloud(to, self.ghost_earshot(), Event::GhostThrew { who, from, to });
        }
        self.leave_trace(who, to);
        self.give_sign(who, to);
        self.scare_enemies(self.enemies_near(to, STARTLE_RANGE, |_| true), to);
    }

    fn leave_trace(&mut self, who: GhostId, at: Pos) {
        let traces = &mut self.ghost_mut(who).traces;
        traces.push(at);
        if traces.len() > TRACES_KEPT {
            traces.remove(0);
        }
    }

    fn scare_those_who_see(&mut self, who: GhostId, at: Pos, range: i32) {
        self.scare_enemies(self.enemies_around(at, range), at);
        if self.player_sees(at) && self.player.pos.steps_to(at) <= range {
            self.player.shaken = self.rules().haunting.shaken_turns;
            self.give_sign(who, at);
        }
    }

    fn scare_enemies(&mut self, victims: Vec<EnemyId>, at: Pos) {
        let (now, turns) = (self.turn, self.rules().haunting.shaken_turns);
        for id in victims {
            let enemy = self.enemy_mut(id);
            if enemy.awareness.fright.replace(at).is_none() {
                enemy.cue = Some((Cue::Ghost, None));
            }
            (enemy.feelings.ghost_turn, enemy.feelings.frightened, enemy.asleep) =
                (Some(now), turns, false);
        }
    }
}
