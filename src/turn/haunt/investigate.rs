//! Finding out what a ghost is and who it was, and putting it to rest.

use super::drive;
use crate::ghost::{State, Tether};
use crate::grid::{Opacity, Pos};
use crate::mind::GhostId;
use crate::rules::{Evidence, Rules};
use crate::turn::dice::Dice;
use crate::turn::event::{Event, Events};
use crate::world::{Clue, World};
use strum::IntoEnumIterator;

/// The instruments pick a ghost up from this far, through walls.
const INSTRUMENT_RANGE: i32 = 4;
const LAMP_RANGE: i32 = 1;
/// Turns near a ghost after which the EMF meter has its answer, even if it does nothing.
const TURNS_FOR_EMF: u8 = 14;
/// Turns in its company that the spirit box needs.
const TURNS_FOR_WHISPERS: u8 = 6;
const ANGRY_TURNS: u8 = 14;

pub fn read_instruments(world: &mut World, events: &mut Events) {
    for who in world.ghosts.ids() {
        if !world.ghosts[who].at_rest {
            read_one(world, events, who);
        }
    }
}

fn read_one(world: &mut World, events: &mut Events, who: GhostId) {
    let (ghost, here) = (&world.ghosts[who], world.player.pos);
    let (at, distance) = (ghost.pos, ghost.pos.steps_to(here));
    let in_lair = ghost.is_lair(world.map.layout(), here);
    let near = distance <= INSTRUMENT_RANGE;
    let together = near && world.terrain.sees(here, at);
    let under_lamp = |&trace: &Pos| trace.steps_to(here) <= LAMP_RANGE && world.player_sees(trace);
    let on_trace = ghost.traces.iter().any(under_lamp);
    let is_acting = ghost.machine.state.parent() == Some("interact");
    if (near || in_lair) && !ghost.case.open {
        world.ghosts[who].case.open = true;
        events.announce(world, Event::GhostFelt { who });
    }
    let case = &mut world.ghosts[who].case;
    case.last_sign =
        if near { Some(at) } else { case.last_sign.filter(|sign| sign.steps_to(here) > 1) };
    case.turns_near = case.turns_near.saturating_add(near.into());
    case.turns_together = case.turns_together.saturating_add(together.into());
    let tested = [
        (Evidence::Emf, near && is_acting || case.turns_near >= TURNS_FOR_EMF),
        (Evidence::Cold, in_lair || distance <= 1),
        (Evidence::Whispers, case.turns_together >= TURNS_FOR_WHISPERS),
        (Evidence::Prints, on_trace && case.open),
    ];
    for (evidence, _) in tested.into_iter().filter(|&(_, tested)| tested) {
        take_reading(world, events, who, evidence);
    }
    if in_lair {
        learn(world, events, who, Clue::Lair);
    }
    // With no keepsake left to find, the spirit box gets the story out of it.
    if world.ghosts[who].keepsakes.is_empty() && together {
        learn(world, events, who, Clue::Life);
        learn(world, events, who, Clue::Tether);
    }
}

/// The camera's feed reaches the player anywhere. Only some types show on it as a figure.
pub fn film(world: &mut World, events: &mut Events, who: GhostId) {
    let shows = has_evidence(world, who, Evidence::Sls);
    let ghost = &mut world.ghosts[who];
    let arrived = ghost.case.last_sign != Some(ghost.pos);
    ghost.shown = shows;
    ghost.case.note_sign(ghost.pos);
    if arrived {
        events.announce(world, Event::GhostAtCamera { who });
    }
    take_reading(world, events, who, Evidence::Sls);
}

fn has_evidence(world: &World, who: GhostId, evidence: Evidence) -> bool {
    world.lore.0[world.ghosts[who].kind].1.evidence.contains(&evidence)
}

fn take_reading(world: &mut World, events: &mut Events, who: GhostId, evidence: Evidence) {
    let found = has_evidence(world, who, evidence);
    if world.ghosts[who].case.readings[evidence as usize].replace(found).is_none() {
        events.announce(world, Event::Reading { who, evidence, found });
    }
}

/// Returns whether it was news.
pub fn learn(world: &mut World, events: &mut Events, who: GhostId, fact: Clue) -> bool {
    let case = &mut world.ghosts[who].case;
    let is_news = !case.facts.contains(&fact);
    if is_news {
        case.open = true;
        case.facts.push(fact);
        events.announce(world, Event::Learned { who, fact });
    }
    is_news
}

/// The first keepsake tells the whole story. Any more each give a piece of evidence.
pub fn study_keepsake(world: &mut World, events: &mut Events, at: Pos) {
    let Some(ghost) = world.ghosts.iter_mut().find(|ghost| ghost.keepsakes.contains(&at)) else {
        return;
    };
    ghost.keepsakes.retain(|&pos| pos != at);
    if ghost.at_rest {
        return;
    }
    let who = ghost.id;
    let news = [Clue::Life, Clue::Tether, Clue::Lair].map(|fact| learn(world, events, who, fact));
    if !news.contains(&true) {
        give_evidence(world, events, who);
    }
}

/// A prisoner tells one new thing about the nearest ghost.
pub fn tell_of_ghost(world: &mut World, events: &mut Events, at: Pos) {
    let nearest = world.ghosts.restless().min_by_key(|ghost| ghost.lair.distance_squared(at));
    let Some(who) = nearest.map(|ghost| ghost.id) else { return };
    if ![Clue::Tether, Clue::Lair, Clue::Life]
        .into_iter()
        .any(|fact| learn(world, events, who, fact))
    {
        give_evidence(world, events, who);
    }
}

fn give_evidence(world: &mut World, events: &mut Events, who: GhostId) {
    let readings = world.ghosts[who].case.readings;
    if let Some(evidence) = Evidence::iter().find(|&evidence| readings[evidence as usize].is_none())
    {
        take_reading(world, events, who, evidence);
    }
}

pub fn name_ghost(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
    kind: &str,
    tether: Tether,
) {
    let (ghost, lore) = (&world.ghosts[who], &world.lore);
    let evidence_of = |kind: usize| &lore.0[kind].1.evidence;
    // Types that no evidence can tell apart are as good as each other.
    let right_type =
        lore.position(kind).is_some_and(|named| evidence_of(named) == evidence_of(ghost.kind));
    let right = right_type && tether == ghost.life.tether;
    events.announce(world, Event::Named { who, right });
    let (ghost, player) = (&mut world.ghosts[who], &mut world.player);
    if right {
        ghost.lay_to_rest();
        player.heal(rules.haunting.rest_heals);
        player.flashbangs = player.flashbangs.saturating_add(rules.haunting.rest_flashbangs.into());
        player.shaken = 0;
    } else {
        ghost.angry = ANGRY_TURNS;
        ghost.pos = ghost.lair;
        drive::force(rules, world, dice, events, who, State::Ability);
    }
}
