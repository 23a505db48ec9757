//! Gathers the facts that the fortitude model asks for, about someone standing on some cell.

use super::crowd::{Company, Crowd};
use crate::grid::{Pos, cover_against, is_trapped};
use crate::mind::fortitude::{self, Facts};
use crate::rules::{Moment, Rules, Training};
use crate::turn::facts::PersonAt;
use crate::world::{Assessment, Awareness, Person, Timer, Witnesses, World};

/// Someone's morale on the cell from which they see this company.
pub fn assess(
    rules: &Rules,
    world: &World,
    person: &Person,
    awareness: &Awareness,
    company: &Company,
) -> Assessment {
    let (mind, at) = (&person.mind, company.from);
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
    let subject = PersonAt { rules, world, person, at, awareness, seen: &seen };
    let profile = person.profile(rules);
    let since = |moment: Moment| mind.moments.turns_since(moment, world.turn);
    let is_crew =
        |mate: &Person| mate.id != person.id && mate.squad == person.squad && mate.is_standing();
    let facts = Facts {
        friend_in_sight: seen.friends[0].is_some(),
        in_cover: seen.cover.is_some(),
        pinned: person.is(Timer::Pinned),
        wounded: person.body.wounded,
        rounds: (!person.identity.is_civilian).then(|| person.body.gun.rounds()),
        leader: company.leader,
        untrained: person.identity.training == Training::Untrained,
        shocks: mind.shocks,
        turns_since_shock: since(Moment::SawFall).unwrap_or(world.turn),
        broken_in_sight: seen.broken_count,
        challenged: person.is(Timer::Challenged),
        turns_since_ghost: since(Moment::SawGhost),
        crewed: profile.crewed && world.people.beside(at).any(is_crew),
        turns_since_example: since(Moment::SawPunishment),
        reputation: subject.reputation(),
        ..Facts::new(person.identity.fortitude.into())
    };
    let faces_threat = awareness.target().is_some() || awareness.fears_ghost();
    let is_trapped_by =
        |threat: Pos| is_trapped(&world.terrain, at, threat, |cell| world.sees(threat, cell));
    let is_trapped = || {
        faces_threat && !world.map.tiles().is_way_off_map(at) && threat.is_some_and(is_trapped_by)
    };
    let breakdown =
        fortitude::assess_person(rules, &facts, &subject, &profile.multipliers, is_trapped);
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
    let floor = rules.bands.floor(person.stance()).filter(|_| person.stance().resists());
    floor.is_none_or(|floor| {
        let company = crowd.seen_by(world, person, cell);
        let there = assess(rules, world, person, &person.mind.awareness, &company);
        there.breakdown.total() >= floor.min(person.breakdown().free_total())
    })
}
