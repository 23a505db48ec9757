//! Naming a ghost to the face of the one whom it is tied to.

use super::address;
use crate::mind::memory::Memory;
use crate::mind::{Actor, GhostId, PersonId};
use crate::rules::{Moment, Occasion, Rules};
use crate::text::name;
use crate::turn::dice::Dice;
use crate::turn::haunt::{signs, temper};
use crate::turn::{Event, Events, Refusal};
use crate::world::{Clue, Ghost, World};

/// The ghost whose name the player would use on someone. It goes only by what the player knows.
pub fn ghost_for(world: &World, who: PersonId) -> Result<GhostId, Refusal> {
    let at = world.people[who].pos();
    let is_of_use = |ghost: &&Ghost| {
        ghost.case.knows(Clue::Life) && ghost.tied_to.is_some() && !ghost.case.has_accused
    };
    let named = || world.ghosts.known().filter(|ghost| !ghost.at_rest).filter(is_of_use);
    named().next().ok_or(Refusal::NoNameToUse)?;
    let may_be = named().filter(|ghost| world.known_tie(ghost).is_none_or(|tied| tied == who));
    let rank = |ghost: &&Ghost| (world.known_tie(ghost).is_none(), ghost.lair.distance_squared(at));
    may_be.min_by_key(rank).map(|ghost| ghost.id).ok_or(Refusal::NotTheOne)
}

/// There is one try. A wrong one heartens all who hear it, and the ghost takes it ill.
pub fn accuse(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: PersonId,
) {
    let Ok(ghost) = ghost_for(world, who) else { return };
    address(rules, world, who);
    if world.ghosts[ghost].tied_to == Some(who) {
        return expose(rules, world, events, ghost, who);
    }
    world.ghosts[ghost].case.has_accused = true;
    events.announce(world, Event::Accused { who, ghost, right: false });
    for id in hearers(world, who) {
        world.people[id].mind.moments.mark(Moment::SawDefiance, world.turn);
    }
    temper::anger(rules, world, dice, events, ghost, PersonId::PLAYER);
}

/// Those who hear it think the worse of the accused.
pub fn expose(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    ghost: GhostId,
    who: PersonId,
) {
    world.ghosts[ghost].case.has_accused = true;
    events.announce(world, Event::Accused { who, ghost, right: true });
    if world.known_tie(&world.ghosts[ghost]).is_none() {
        signs::learn(world, events, ghost, Clue::Person);
    }
    let shame = Memory::of(Actor::Person(who), rules.deed(name!("shame")), world.turn);
    for id in hearers(world, who).into_iter().filter(|&id| id != who) {
        let mind = &mut world.people[id].mind;
        mind.moments.mark(Moment::HeardAccusation, world.turn);
        mind.memories.remember(shame);
    }
    let mind = &mut world.people[who].mind;
    mind.moments.mark(Moment::Accused, world.turn);
    mind.cue = Some((Occasion::Accused.into(), None));
}

fn hearers(world: &World, accused: PersonId) -> Vec<PersonId> {
    let mut near = world.onlookers(world.people[accused].pos());
    near.retain(|&id| world.are_friends(&world.people[id], &world.people[accused]));
    near
}
