//! Lives, and what can be done with knowing them: appeals, offers, accusations and hearsay.

pub mod accusing;
pub mod appeals;
pub mod hearsay;
pub mod offers;

use super::dice::Dice;
use crate::grid::Pos;
use crate::map::{Figure, is_same_name};
use crate::mind::PersonId;
use crate::rules::{Rules, WHO, filled};
use crate::text::{self, Name};
use crate::world::{Lives, Person, World};
use rand::seq::IndexedRandom;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A ghost is tied to one of this many in its building, and a prisoner talks of as many.
const FOREMOST: usize = 3;

/// Deals the lives, and ties each ghost to someone. The figures are the world's, in order.
pub fn begin(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    people: &[&(Pos, Figure)],
    ghosts: &[&(Pos, Figure)],
) {
    let given = people.iter().zip(0..).filter_map(|((_, figure), id)| {
        let parts = figure.life.as_ref()?.iter();
        Some((PersonId(id), parts.map(|(&part, words)| (part, Name::new(words))).collect()))
    });
    world.story_mut().lives = Arc::new(Lives::dealt(rules, given.collect(), dice));
    let mut by_building: BTreeMap<_, Vec<&Person>> = BTreeMap::new();
    for person in world.people.npcs().filter(|person| world.squads[person.squad].counts) {
        by_building.entry(world.squads[person.squad].building).or_default().push(person);
    }
    let foremost: BTreeMap<_, Vec<PersonId>> =
        by_building.into_iter().map(|(home, all)| (home, foremost(world, all))).collect();
    for (id, (_, figure)) in world.ghosts.ids().zip(ghosts) {
        let named = figure.tied_to.as_deref().and_then(|name| {
            world.people.npcs().find(|person| is_same_name(person.name(), name)).map(|one| one.id)
        });
        // The first of them is twice as likely as each of the others.
        let home = foremost.get(&world.ghosts[id].home(world.map.layout()));
        let chances = home.map(|all| [&all[..1], all].concat()).unwrap_or_default();
        let drawn = chances.choose(dice).copied();
        world.ghosts[id].tied_to = if figure.past.is_some() { named } else { named.or(drawn) };
    }
}

fn foremost(world: &World, mut people: Vec<&Person>) -> Vec<PersonId> {
    people.sort_by_cached_key(|person| std::cmp::Reverse(world.importance(person)));
    people.iter().take(FOREMOST).map(|person| person.id).collect()
}

/// One of the player's lines. It uses no dice, so that editing it never changes a fight.
fn said_to(lines: &[String], person: &Person) -> String {
    let line = lines.get(person.id.index() % lines.len().max(1));
    text::plain(&filled(line.map_or("", String::as_str), WHO, person.name()))
}

/// Speaking up shows the player to whoever is spoken to, and may be overheard.
fn address(rules: &Rules, world: &mut World, who: PersonId) {
    world.makes_noise(PersonId::PLAYER, world.player().pos(), rules.senses.talk);
    world.reveal(PersonId::PLAYER, who);
    world.people[who].body.asleep = false;
}
