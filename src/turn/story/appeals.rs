//! Learning someone's life from a prisoner, and using it on them.

use super::{address, foremost, said_to};
use crate::mind::PersonId;
use crate::rules::{Moment, Occasion, Rules, filled};
use crate::text::{self, Name};
use crate::turn::{Event, Events};
use crate::world::{Person, Tally, World};

/// The best known part of someone's life to appeal to, and what that would take off their sum.
/// A side soon knows the trick, so it matters whom it is spent on.
pub fn lever(rules: &Rules, world: &World, who: PersonId) -> Option<(Name, u8)> {
    if world.people[who].mind.moments.has_come(Moment::Appealed) {
        return None;
    }
    let pulls = || {
        world.story.known_of(who).filter_map(|(part, _)| Some((part, rules.lives.get(&part)?.pull)))
    };
    let (part, pull) = pulls().max_by_key(|&(_, pull)| pull)?;
    let side = world.people[who].side;
    let is_earlier =
        |mate: &&Person| mate.side == side && mate.mind.moments.has_come(Moment::Appealed);
    let earlier = world.story.people_known().map(|id| &world.people[id]).filter(is_earlier).count();
    let too_many = (earlier + 1).saturating_sub(rules.combat.fresh_appeals.into());
    let staleness = too_many.saturating_mul(rules.combat.appeals_dull.into()).min(255) as u8;
    Some((part, pull.saturating_add(pulls().count() as u8 - 1).saturating_sub(staleness).max(1)))
}

pub fn appeal(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    let Some((part, pull)) = lever(rules, world, who) else { return };
    let words = world.story.lives.part(who, part).unwrap_or_default();
    let line = said_to(&rules.lives[&part].appeal, &world.people[who]);
    let text = text::plain(&filled(&line, part.as_str(), words.as_str()));
    address(rules, world, who);
    let mind = &mut world.people[who].mind;
    mind.moments.mark(Moment::Appealed, world.turn);
    mind.tallies.set(Tally::Pull, pull);
    mind.prompt(Occasion::Appealed, None);
    events.announce(world, Event::Appealed { who, text });
}

/// A prisoner tells what would move those of the squad who matter most, and anything of them that
/// a ghost's scraps point to.
pub fn tell_of_mates(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    let squad = world.people[who].squad;
    let mates = world.people.active_npcs().filter(|mate| mate.squad == squad && !mate.is_spared());
    let strongest = rules.lives.iter().max_by_key(|(_, part)| part.pull).map(|(&name, _)| name);
    let trails = world.ghosts.known().filter_map(|ghost| world.trail_of(ghost));
    let parts = Vec::from_iter(strongest.into_iter().chain(trails.map(|(part, _)| part)));
    for about in foremost(world, mates.collect()) {
        let mut notes = Vec::new();
        for &part in &parts {
            if let Some(words) = world.story.lives.part(about, part)
                && world.learn_of(about, part)
            {
                notes.extend(rules.note_of(part, words));
            }
        }
        if !notes.is_empty() {
            let text = format!("{} {}", world.people[about].name(), text::listed(&notes));
            events.announce(world, Event::Confided { who, text });
        }
    }
}
