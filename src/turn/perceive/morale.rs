//! The sum of someone who stands, or might stand, on some cell.

use super::crowd::{Company, Crowd};
use crate::grid::{Pos, cover_against};
use crate::mind::fortitude;
use crate::rules::Rules;
use crate::turn::facts::PersonAt;
use crate::world::{Assessment, Awareness, Person, Witnesses, World};

/// Someone's morale on the cell from which they see this company.
pub fn assess(
    rules: &Rules,
    world: &World,
    person: &Person,
    awareness: &Awareness,
    company: &Company,
) -> Assessment {
    let at = company.from;
    let foe = match awareness.worst() {
        Some(contact) => Some(&world.people[contact.who]),
        None => world.presumed_foe(person),
    };
    let threat = awareness.threat().or(foe.map(Person::pos));
    let seen = Witnesses {
        threat: foe.map(|foe| foe.id),
        cover: threat.and_then(|threat| cover_against(world.terrain.tiles(), at, threat)),
        ..company.seen
    };
    let subject = PersonAt { rules, world, person, at, awareness, seen: &seen, leads: None };
    let breakdown = fortitude::assess_person(rules, person.profile(rules), &subject);
    Assessment { breakdown, witnesses: seen }
}

/// Whether a stance of fight or posture would survive a move to this cell.
pub fn nerve_holds_at(
    rules: &Rules,
    world: &World,
    crowd: &Crowd,
    person: &Person,
    cell: Pos,
) -> bool {
    let floor = if person.stance().resists() { rules.bands.floor(person.stance()) } else { None };
    floor.is_none_or(|floor| {
        let company = crowd.seen_by(world, person, cell);
        let there = assess(rules, world, person, &person.mind.awareness, &company);
        there.breakdown.total() >= floor.min(person.breakdown().free_total())
    })
}
