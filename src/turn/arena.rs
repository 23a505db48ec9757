//! A fight with no player: how its sides find each other, and when it is over.

use super::{Event, Events};
use crate::grid::{Pos, walking_field};
use crate::mind::PersonId;
use crate::rules::{Rules, SideId, SideSet, Stance};
use crate::text::Name;
use crate::world::{Outcome, Person, Phase, Status, World};

pub fn update(rules: &Rules, world: &mut World, events: &mut Events) {
    let resisting = resisting_sides(world);
    let is_fought_over = resisting
        .iter()
        .any(|side| world.sides.foes_of(side).iter().any(|foe| resisting.contains(foe)));
    if !is_fought_over {
        return settle(world, events, resisting);
    }
    // They have come to settle it, so they do not lose each other for long.
    let lull = u32::from(rules.senses.lull_turns.max(1));
    if world.turn.is_multiple_of(lull) {
        let has_lost_touch = |person: &Person| {
            let lead = person.mind.awareness.lead();
            person.stance().resists() && lead.is_none_or(|lead| world.turn - lead.turn >= lull)
        };
        let lost = world.people.active_npcs().filter(|person| has_lost_touch(person));
        let lost: Vec<PersonId> = lost.map(|person| person.id).collect();
        for (who, foe) in nearest_foes(world, &lost) {
            world.reveal(foe, who);
        }
    }
}

fn resisting_sides(world: &World) -> SideSet {
    let mut sides = SideSet::default();
    for person in world.people.active_npcs().filter(|person| person.stance().resists()) {
        sides.insert(person.side);
    }
    sides
}

/// The sides that have someone on the map to fight, in the order that they were drawn.
pub fn contenders(world: &World) -> Vec<SideId> {
    let mut drawn: Vec<SideId> = Vec::new();
    for person in
        world.people.everyone().filter(|person| person.id.npc().is_some() || !world.is_arena())
    {
        if !drawn.contains(&person.side) {
            drawn.push(person.side);
        }
    }
    let has_a_foe =
        |side: &SideId| world.sides.foes_of(*side).iter().any(|foe| drawn.contains(&foe));
    drawn.iter().copied().filter(has_a_foe).collect()
}

/// Those that were still resisting when it was settled.
pub fn winners(world: &World) -> Vec<Name> {
    if world.outcome() != Some(Outcome::Settled) {
        return Vec::new();
    }
    let resisting = resisting_sides(world);
    let winners = contenders(world).into_iter().filter(|&side| resisting.contains(side));
    winners.map(|side| world.sides.name(side)).collect()
}

/// Of the beaten, those who are running get away, and the rest give up to whoever is left.
fn settle(world: &mut World, events: &mut Events, resisting: SideSet) {
    let is_beaten =
        |side: SideId| world.sides.foes_of(side).iter().any(|foe| resisting.contains(foe));
    let beaten = world.people.active_npcs().filter(|person| is_beaten(person.side));
    let fate = |person: &Person| match person.stance() {
        Stance::Flee => (person.id, Status::Escaped),
        _ => (person.id, Status::Captured),
    };
    for (who, status) in Vec::from_iter(beaten.map(fate)) {
        world.people[who].retire(status);
    }
    world.phase = Phase::Over(Outcome::Settled);
    events.announce(world, Event::Settled { winners: winners(world) });
}

/// Each of some people with the nearest foe on foot who would resist, from one flood for each side.
pub fn nearest_foes(world: &World, seekers: &[PersonId]) -> Vec<(PersonId, PersonId)> {
    let mut found = Vec::new();
    for side in world.sides.ids() {
        let of_side = || seekers.iter().map(|&id| &world.people[id]).filter(|who| who.side == side);
        if of_side().next().is_none() {
            continue;
        }
        let hostile = world.sides.foes_of(side);
        let is_sought =
            |foe: &&Person| hostile.contains(foe.side) && foe.is_standing() && !foe.is_broken();
        let foes: Vec<(PersonId, Pos)> =
            world.people.active().filter(is_sought).map(|foe| (foe.id, foe.pos())).collect();
        let Some(&(first, _)) = foes.first() else { continue };
        let places = foes.iter().map(|&(_, pos)| pos);
        let field = (foes.len() > 1).then(|| walking_field(world.map.tiles(), places));
        for seeker in of_side() {
            let nearest = field.as_ref().and_then(|field| field.seed(seeker.pos()));
            found.push((seeker.id, nearest.map_or(first, |index| foes[index].0)));
        }
    }
    found
}
