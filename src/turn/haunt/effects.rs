//! What a ghost can do to the world: move, throw things, frighten people and give itself away.

use super::signs::give_sign;
use super::surroundings::THROW_RANGE;
use crate::grid::{Item, Pos, Rect, Tile};
use crate::mind::{Actor, GhostId, PersonId};
use crate::rules::{Occasion, Rules};
use crate::turn::dice::Dice;
use crate::turn::{Event, Events, doors};
use crate::world::{Timer, World};
use rand::seq::IteratorRandom;

/// Those this near a thing that moves by itself are frightened by it.
const STARTLE_RANGE: i32 = 2;
/// A ghost that faces someone keeps this far off, which leaves room to run.
const FACING_DISTANCE: i32 = 3;

/// Moves it into someone's sight, if they are in its building, and away from the nearest door.
pub fn face(rules: &Rules, world: &mut World, who: GhostId, person: PersonId) {
    let ghost = &world.ghosts[who];
    let here = world.people[person].pos();
    let suits = |&pos: &Pos| {
        matches!(world.terrain.tile(pos), Tile::Floor | Tile::Ground)
            && ghost.haunts(world.map.layout(), pos, rules.haunting.earshot())
            && world.terrain.tiles().sees(here, pos)
    };
    let places = Rect::around(here, FACING_DISTANCE).cells().filter(suits);
    let around = Rect::around(here, 2 * FACING_DISTANCE).cells();
    let doors = around.filter(|&pos| world.terrain.tile(pos).is_door());
    let way_out = doors.min_by_key(|door| door.distance_squared(here)).unwrap_or(here);
    let place = places.max_by_key(|pos| (pos.steps_to(here), pos.distance_squared(way_out)));
    world.ghosts[who].pos = place.unwrap_or(ghost.pos);
}

/// Ghosts keep to floors and doorways, but no shut door or person stops them.
pub fn glide(world: &mut World, who: GhostId, goal: Pos) {
    let World { map, signposts, ghosts, .. } = world;
    let ghost = &mut ghosts[who];
    if ghost.pos != goal && map.layout().connected(ghost.pos, goal) {
        ghost.pos = ghost.route.next(map.tiles(), signposts, ghost.pos, goal).unwrap_or(ghost.pos);
    }
}

pub fn disturb(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
    from: Pos,
) {
    let tile = world.terrain.tile(from);
    let mut to = from;
    if tile.is_door() && world.is_free(from) {
        doors::move_door(rules, world, events, Actor::Ghost(who), from, tile == Tile::Door);
    } else if world.items.at(from) == Some(Item::Object) {
        let tiles = world.terrain.tiles();
        let lands = |&pos: &Pos| {
            tiles.tile(pos) == tile && world.items.at(pos).is_none() && tiles.sees(from, pos)
        };
        to = Rect::around(from, THROW_RANGE).cells().filter(lands).choose(dice).unwrap_or(from);
        world.items.set(from, None);
        world.items.set(to, Some(Item::Object));
        events.emit_aloud(world, to, rules.haunting.earshot(), Event::GhostThrew { who, from, to });
    }
    give_sign(rules, world, who, to);
    scare(rules, world, who, &world.people.npcs_near(to, STARTLE_RANGE), to);
}

pub fn scare_those_who_see(rules: &Rules, world: &mut World, who: GhostId, range: i32) {
    let at = world.ghosts[who].pos;
    scare(rules, world, who, &world.npcs_around(at, range), at);
    if world.terrain.sees(world.player().pos(), at) && world.player().pos().steps_to(at) <= range {
        world.player_mut().mind.timers.set(Timer::Shaken, rules.haunting.shaken_turns);
        give_sign(rules, world, who, at);
    }
}

pub fn scare(rules: &Rules, world: &mut World, who: GhostId, victims: &[PersonId], at: Pos) {
    for &id in victims {
        let person = &mut world.people[id];
        if person.mind.awareness.fright.replace(at).is_none() {
            person.mind.cue = Some((Occasion::Ghost.into(), None));
        }
        person.mind.take_fright(who, world.turn);
        person.mind.timers.set(Timer::Frightened, rules.haunting.shaken_turns);
        person.body.asleep = false;
    }
}
