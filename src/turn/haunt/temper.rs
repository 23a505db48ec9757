//! What agitates a ghost, and whom it then hunts.

use super::{drive, effects};
use crate::grid::Pos;
use crate::mind::{Actor, GhostId, PersonId};
use crate::rules::Rules;
use crate::turn::dice::Dice;
use crate::turn::{Event, Events};
use crate::world::{Clue, World};

/// Stirring it makes sure that its habit can be seen, however seldom its type would show it.
pub fn agitate(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
) {
    let ghost = &mut world.ghosts[who];
    let stirs_at = rules.haunting.stirs_at;
    ghost.agitation = ghost.agitation.saturating_add(1);
    if ghost.agitation >= rules.haunting.hunts_at {
        anger(rules, world, dice, events, who, PersonId::PLAYER);
    } else if ghost.agitation == stirs_at
        || ghost.agitation > stirs_at && !ghost.case.knows(Clue::Habit)
    {
        rouse(rules, world, dice, events, who, PersonId::PLAYER);
    }
}

/// Blood that is shed in its building agitates it, and it hunts whoever shed the last of it.
pub fn feel_violence(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    by: Actor,
    at: Pos,
) {
    let Some(doer) = by.person() else { return };
    let haunting = &rules.haunting;
    let near = world
        .ghosts
        .restless()
        .filter(|ghost| !ghost.angry && ghost.haunts(world.map.layout(), at, haunting.earshot()));
    let Some(who) = near.min_by_key(|ghost| ghost.pos.distance_squared(at)).map(|ghost| ghost.id)
    else {
        return;
    };
    let ghost = &mut world.ghosts[who];
    ghost.agitation = ghost.agitation.saturating_add(haunting.violence).min(haunting.hunts_at);
    let is_in_reach =
        ghost.haunts(world.map.layout(), world.people[doer].pos(), haunting.earshot());
    if haunting.violence > 0 && ghost.agitation >= haunting.hunts_at && is_in_reach {
        anger(rules, world, dice, events, who, doer);
    }
}

pub fn anger(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
    quarry: PersonId,
) {
    let ghost = &mut world.ghosts[who];
    ghost.angry = true;
    ghost.quarry = Some(quarry);
    ghost.case.open |= !world.map.blueprint.arena;
    events.announce(world, Event::Angered { who });
    rouse(rules, world, dice, events, who, quarry);
}

/// It comes before someone, if it can, and uses its ability.
fn rouse(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
    before: PersonId,
) {
    effects::face(rules, world, who, before);
    world.ghosts[who].asleep = false;
    drive::force(rules, world, dice, events, who, rules.haunting.when_roused);
}
