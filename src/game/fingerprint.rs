//! Tells apart the states of one game, so that a search need not try any twice.

use super::Game;
use crate::world::{Person, World};
use rand::Rng;
use std::hash::{DefaultHasher, Hash, Hasher};

impl Game {
    /// Two games from one start that have the same fingerprint will play on alike.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        hash_world(&self.world, &mut hasher);
        self.talk.chatter.hash(&mut hasher);
        for dice in [&self.dice, &self.talk.dice] {
            dice.clone().next_u64().hash(&mut hasher);
        }
        hasher.finish()
    }
}

/// Every field is named, so that a new one cannot be forgotten. Those left out never change.
fn hash_world(world: &World, hasher: &mut DefaultHasher) {
    let World {
        map: _,
        signposts: _,
        lore: _,
        record: _,
        turn,
        phase,
        terrain,
        doors,
        items,
        lights,
        supplies,
        sides,
        people,
        squads,
        ghosts,
        mission,
        story,
        noises,
        demands,
        bombs,
    } = world;
    (turn, phase, terrain, doors, items, lights, supplies, sides).hash(hasher);
    (squads, ghosts, mission, noises, demands, bombs).hash(hasher);
    (&story.learned, &story.promises).hash(hasher);
    for person in people.everyone() {
        hash_person(person, hasher);
    }
}

/// The trace only explains a mind, and so is left out.
fn hash_person(person: &Person, hasher: &mut DefaultHasher) {
    let Person { identity, side, squad, habits, body, mind, .. } = person;
    (person.pos(), identity, side, squad, habits, body, mind).hash(hasher);
}
