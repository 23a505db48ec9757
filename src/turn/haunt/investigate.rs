//! What the player can do about a ghost: read it, lure it, call it and lay it to rest.

use super::signs::learn;
use super::surroundings::Surroundings;
use super::temper::{agitate, anger};
use super::{abilities, drive, effects, scraps};
use crate::ghost::Tether;
use crate::grid::Pos;
use crate::mind::{GhostId, PersonId};
use crate::rules::{Evidence, Rules, Verb};
use crate::turn::dice::Dice;
use crate::turn::story::accusing;
use crate::turn::{Event, Events};
use crate::world::{Clue, Timer, World};

pub fn read(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
    evidence: Evidence,
) {
    let ghost = &world.ghosts[who];
    let layout = world.map.layout();
    let here = world.player().pos();
    let is_in_place = ghost.is_readable(&rules.haunting, world, evidence.site(), world.turn);
    let is_loathed = ghost.life.loathing(&rules.haunting) == Some(evidence);
    let is_watched = is_in_place || ghost.haunts(layout, here, rules.haunting.earshot());
    let found = world.lore.type_at(ghost.kind).evidence.contains(&evidence)
        && ghost.withheld != Some(evidence);
    if !is_in_place {
        events.announce(world, Event::Misread { who, evidence });
    } else if world.ghosts[who].case.readings.insert(evidence, found).is_none() {
        events.announce(world, Event::Reading { who, evidence, found });
    }
    let (medium, teller) = world.ghosts[who].life.medium(&rules.haunting);
    if is_in_place && [medium, Evidence::Whispers].contains(&evidence) {
        learn(world, events, who, Clue::Life);
    }
    if is_in_place && evidence == medium {
        scraps::give_scrap(world, events, who, teller);
    }
    if is_watched && is_loathed {
        anger(rules, world, dice, events, who, PersonId::PLAYER);
    } else if is_watched {
        agitate(rules, world, dice, events, who);
    }
}

/// A camera that is set running draws the nearest ghost from whatever it was doing.
pub fn lure(rules: &Rules, world: &mut World, dice: &mut Dice, events: &mut Events, camera: Pos) {
    let lured = rules.ghost_state(rules.haunting.when_lured);
    let drawn = world.ghosts.restless().filter(|ghost| {
        let is_in_reach = Surroundings { rules, world, ghost }.camera().is_some();
        is_in_reach && !ghost.angry && world.lore.type_at(ghost.kind).is_given_to(lured)
    });
    let nearest = drawn.min_by_key(|ghost| ghost.pos.distance_squared(camera));
    if let Some(who) = nearest.map(|ghost| ghost.id) {
        drive::force(rules, world, dice, events, who, lured.name);
    }
}

fn is_of_type(rules: &Rules, world: &World, who: GhostId, kind: &str) -> bool {
    let lore = &world.lore;
    let own = world.ghosts[who].kind;
    lore.position(kind).is_some_and(|named| rules.are_twins(lore.type_at(named), lore.type_at(own)))
}

/// Rightly called, it appears on the spot, uses its ability, and goes home.
pub fn call(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    (who, kind): (GhostId, &str),
    at: Pos,
) {
    let right = world.ghosts[who].calls_owed.is_some() || is_of_type(rules, world, who, kind);
    events.announce(world, Event::Called { who, right });
    // A wrong call counts too, or every type could be tried in safety from the street.
    world.ghosts[who].case.called = true;
    if !right {
        return anger(rules, world, dice, events, who, PersonId::PLAYER);
    }
    let ghost = &mut world.ghosts[who];
    ghost.asleep = false;
    ghost.pos = at;
    effects::scare_those_who_see(rules, world, who, rules.haunting.reach.into());
    let is_there = |tied: &PersonId| world.onlookers(at).contains(tied);
    let may_accuse =
        !world.ghosts[who].case.has_accused && !rules.player.without.contains(&Verb::Accuse);
    if may_accuse && let Some(tied) = world.ghosts[who].tied_to.filter(is_there) {
        accusing::expose(rules, world, events, who, tied);
    }
    abilities::use_ability(rules, world, dice, events, who, true);
    match world.ghosts[who].calls_owed {
        Some(calls) => world.ghosts[who].tame(calls - 1),
        None => drive::force(rules, world, dice, events, who, rules.haunting.after_a_call),
    }
}

pub fn name(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    (who, kind): (GhostId, &str),
    tether: Tether,
) {
    let right = is_of_type(rules, world, who, kind) && tether == world.ghosts[who].life.tether;
    events.announce(world, Event::Named { who, right });
    if !right {
        return anger(rules, world, dice, events, who, PersonId::PLAYER);
    }
    world.ghosts[who].lay_to_rest();
    let flashbangs = &mut world.supplies.flashbangs;
    *flashbangs = flashbangs.saturating_add(rules.haunting.rest_flashbangs.into());
    let player = world.player_mut();
    player.body.heal(rules.haunting.rest_heals);
    player.mind.timers.set(Timer::Shaken, 0);
}
