//! What a ghost can do to the world: move, throw things, frighten people and give itself away.

use super::surroundings::THROW_RANGE;
use crate::grid::{Item, Opacity, Pos, Rect, Tile};
use crate::map::Map;
use crate::mind::{Actor, EnemyId, GhostId};
use crate::rules::Moment;
use crate::rules::{Cue, Rules};
use crate::turn::dice::Dice;
use crate::turn::doors;
use crate::turn::event::{Event, Events};
use crate::world::{Ghost, Timer, World};
use rand::seq::IteratorRandom;

/// Those this near a thing that moves by itself are frightened by it.
const STARTLE_RANGE: i32 = 2;

/// Ghosts keep to floors and doorways, but no shut door or person stops them.
pub fn glide(map: &Map, ghost: &mut Ghost, goal: Pos) {
    if ghost.pos != goal && map.layout().connected(ghost.pos, goal) {
        ghost.pos = ghost.route.next(map.tiles(), ghost.pos, goal).unwrap_or(ghost.pos);
    }
}

/// A ghost does something at `at`, which opens its case if the player is near enough to notice.
pub fn give_sign(rules: &Rules, world: &mut World, who: GhostId, at: Pos) {
    if world.player.pos.steps_to(at) <= rules.haunting.earshot() {
        world.ghosts[who].case.note_sign(at);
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
    world.ghosts[who].leave_trace(to);
    give_sign(rules, world, who, to);
    scare(rules, world, &world.people.near(to, STARTLE_RANGE), to);
}

pub fn scare_those_who_see(rules: &Rules, world: &mut World, who: GhostId, range: i32) {
    let at = world.ghosts[who].pos;
    scare(rules, world, &world.people_around(at, range), at);
    if world.terrain.sees(world.player.pos, at) && world.player.pos.steps_to(at) <= range {
        world.player.shaken = rules.haunting.shaken_turns;
        give_sign(rules, world, who, at);
    }
}

pub fn scare(rules: &Rules, world: &mut World, victims: &[EnemyId], at: Pos) {
    for &id in victims {
        let person = &mut world.people[id];
        if person.mind.awareness.fright.replace(at).is_none() {
            person.mind.cue = Some((Cue::Ghost, None));
        }
        person.mind.moments.mark(Moment::SawGhost, world.turn);
        person.mind.timers.set(Timer::Frightened, rules.haunting.shaken_turns);
        person.body.asleep = false;
    }
}
