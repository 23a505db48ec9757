//! Piecing a ghost's life together. Each scrap rules out some of what might hold it.

use super::signs::learn;
use crate::ghost::{Scrap, Teller};
use crate::grid::Pos;
use crate::mind::GhostId;
use crate::turn::{Event, Events};
use crate::world::{Clue, World};

pub fn give_scrap(world: &mut World, events: &mut Events, who: GhostId, from: Teller) {
    let ghost = &mut world.ghosts[who];
    let open = ghost.possible_tethers();
    let mut rules_out = ghost.life.false_tethers();
    rules_out.retain(|tether| open.contains(tether));
    rules_out.truncate(if from == Teller::Keepsake { 2 } else { 1 });
    if !rules_out.is_empty() {
        let scrap = Scrap { from, rules_out };
        ghost.case.scraps.push(scrap.clone());
        events.announce(world, Event::Scrap { who, scrap });
    }
    // The first scrap points toward whomever it is tied to, and the next names them.
    let ghost = &world.ghosts[who];
    if ghost.tied_to.is_some() && world.known_tie(ghost).is_none() {
        let clue = if ghost.case.knows(Clue::Trail) { Clue::Person } else { Clue::Trail };
        learn(world, events, who, clue);
    }
}

/// Its owner has touched the place, so the instruments for that work there too.
pub fn study_keepsake(world: &mut World, events: &mut Events, at: Pos) {
    let Some(ghost) = world.ghosts.iter_mut().find(|ghost| ghost.keepsakes.contains(&at)) else {
        return;
    };
    ghost.keepsakes.retain(|&pos| pos != at);
    if !ghost.at_rest {
        let who = ghost.id;
        ghost.case.note_touch(at);
        [Clue::Life, Clue::Lair].into_iter().for_each(|fact| learn(world, events, who, fact));
        give_scrap(world, events, who, Teller::Keepsake);
    }
}

/// With the fighting over, the prisoners fetch every keepsake, so that no case is left as a search.
pub fn gather_keepsakes(world: &mut World, events: &mut Events) {
    let unfound = world.ghosts.restless().filter(|ghost| world.map.is_reachable(ghost.lair));
    for at in Vec::from_iter(unfound.filter_map(|ghost| ghost.keepsakes.first().copied())) {
        world.items.set(at, None);
        study_keepsake(world, events, at);
    }
}

/// A prisoner tells of the nearest ghost.
pub fn tell_of_ghost(world: &mut World, events: &mut Events, at: Pos) {
    let nearest = world.ghosts.restless().min_by_key(|ghost| ghost.lair.distance_squared(at));
    if let Some(who) = nearest.map(|ghost| ghost.id) {
        [Clue::Life, Clue::Lair].into_iter().for_each(|fact| learn(world, events, who, fact));
        give_scrap(world, events, who, Teller::Prisoner);
    }
}

/// Gossip has only the one thing to tell, however often it is heard.
pub fn overhear(world: &mut World, events: &mut Events, who: GhostId) {
    [Clue::Life, Clue::Lair].into_iter().for_each(|fact| learn(world, events, who, fact));
    if world.ghosts[who].case.scraps.iter().all(|scrap| scrap.from != Teller::Talk) {
        give_scrap(world, events, who, Teller::Talk);
    }
}
