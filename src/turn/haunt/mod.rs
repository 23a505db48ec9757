//! The ghosts' step: each state machine runs, and what it intends is done.

mod abilities;
pub mod drive;
mod effects;
pub mod investigate;
pub mod scraps;
pub mod signs;
pub mod summon;
mod surroundings;

use super::dice::Dice;
use super::event::{Event, Events};
use crate::ghost::{Intent, State};
use crate::grid::Pos;
use crate::map::Map;
use crate::mind::{Actor, GhostId};
use crate::rules::{Effect, Rules};
use crate::world::{Ghost, LAIR_RADIUS, Status, World};
use rand::seq::IteratorRandom;
use surroundings::Surroundings;

pub fn haunt(rules: &Rules, world: &mut World, dice: &mut Dice, events: &mut Events) {
    for who in world.ghosts.ids() {
        let ghost = &world.ghosts[who];
        if !ghost.at_rest && !ghost.asleep && world.player().body.status != Status::Dead {
            world.ghosts[who].shown = false;
            let intent = drive::step(rules, world, dice, events, who);
            carry_out(rules, world, dice, events, who, intent);
            let ghost = &mut world.ghosts[who];
            if ghost.angry && ghost.machine.state != State::Ability {
                ghost.angry = false;
                ghost.agitation = 0;
                events.announce(world, Event::Calmed { who });
            }
        }
    }
    for at in world.gutter_lamps() {
        events.emit(world, at, Event::Guttered { at });
    }
}

fn carry_out(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
    intent: Intent,
) {
    let (ghost, reach) = (&mut world.ghosts[who], rules.haunting.reach.into());
    match intent {
        Intent::Linger => ghost.shown = true,
        Intent::Drift => drift(&world.map, ghost, dice),
        Intent::Walk(goal) => effects::glide(world, who, goal),
        Intent::Hurry(goal) => (0..2).for_each(|_| effects::glide(world, who, goal)),
        Intent::Disturb(thing) => effects::disturb(rules, world, dice, events, who, thing),
        Intent::Appear(at) => {
            ghost.pos = at;
            ghost.shown = true;
            events.emit(world, at, Event::GhostAppeared { who, at });
            effects::scare_those_who_see(rules, world, who, reach);
        }
        Intent::PlayToCamera => {
            let at = ghost.pos;
            effects::scare(rules, world, &world.npcs_around(at, reach), at);
            signs::film(world, events, who);
        }
        Intent::Use { first } => abilities::use_ability(rules, world, dice, events, who, first),
    }
}

fn drift(map: &Map, ghost: &mut Ghost, dice: &mut Dice) {
    let layout = map.layout();
    let stays = |pos: &Pos| match layout.room_at(ghost.pos) {
        Some(room) => layout.room_at(*pos) == Some(room),
        None => layout.room_at(*pos).is_some() || pos.steps_to(ghost.lair) <= LAIR_RADIUS,
    };
    let next = map.tiles().steps_from(ghost.pos).map(|(_, pos)| pos).filter(stays).choose(dice);
    ghost.pos = next.unwrap_or(ghost.pos);
}

/// Whom a ghost is hunting, if it is.
pub fn prey(rules: &Rules, world: &World, ghost: &Ghost) -> Option<Actor> {
    let hunts = ghost.machine.state == State::Ability
        && rules.has_effect(ghost.ability(&world.lore), Effect::Hunt);
    hunts.then(|| Surroundings { rules: &rules.haunting, world, ghost }.victim())?
}
