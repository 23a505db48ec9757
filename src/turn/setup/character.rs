//! Deals out the kinds, traits and bonds that a map leaves open.
//!
//! Someone whose fortitude the map sets is only what the map says, so that a staged scene is exact.

use crate::grid::Pos;
use crate::map::{Figure, Meaning, Tie, bonds};
use crate::mind::PersonId;
use crate::rules::{Kind, Rules};
use crate::text::Name;
use crate::turn::dice::{Dice, succeeds};
use crate::world::{Bond, World};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use std::collections::BTreeMap;
use strum::IntoEnumIterator;

/// A kind and a trait for someone who has rolled `fortitude`. The kind is picked to suit the roll,
/// and never the roll to suit the kind, so that untrained people stay uniform.
pub fn deal(
    rules: &Rules,
    dice: &mut Dice,
    figure: &Figure,
    kind: Name,
    fortitude: i16,
) -> (Name, Option<Name>) {
    // A stream of its own, so that the next person's roll is the same under any shares.
    let dice = &mut Dice::from_rng(dice);
    if figure.fortitude.is_some() {
        return (kind, figure.quirk);
    }
    let suits = |kind: &Kind| {
        kind.fortitude.is_none_or(|[low, high]| (low.into()..=high.into()).contains(&fortitude))
    };
    let is_plain = figure.kind.is_none() && figure.is == Meaning::Enemy;
    // A kind with no share uses no dice, so that adding one leaves every seed's people as they were.
    let mut open = rules.kinds.iter().filter(|(_, kind)| is_plain && kind.share > 0 && suits(kind));
    let dealt = open.find(|(_, kind)| succeeds(dice, kind.share));
    let traits: Vec<_> = rules.traits.iter().collect();
    let quirk = succeeds(dice, rules.squads.trait_percent)
        .then(|| traits.choose_weighted(dice, |(_, quirk)| u32::from(quirk.weight)).ok())
        .flatten();
    (dealt.map_or(kind, |(&name, _)| name), figure.quirk.or(quirk.map(|(name, _)| **name)))
}

/// `figures` are the world's people, in order.
pub fn tie_bonds(rules: &Rules, world: &mut World, dice: &mut Dice, figures: &[&(Pos, Figure)]) {
    let mut pairs = bonds::pairs(figures.iter().map(|(_, figure)| figure)).unwrap_or_default();
    let mut is_tied = vec![false; figures.len()];
    pairs.iter().flat_map(|&(one, other, _)| [one, other]).for_each(|index| is_tied[index] = true);
    let mut waiting = BTreeMap::new();
    for (index, person) in world.people.npcs().enumerate() {
        if is_tied[index]
            || figures[index].1.fortitude.is_some()
            || figures[index].1.is == Meaning::Partner
            || !succeeds(dice, person.rules(rules).squads.bond_percent)
        {
            continue;
        }
        match waiting.remove(&person.squad.0) {
            Some(first) => pairs.extend(Tie::iter().choose(dice).map(|tie| (first, index, tie))),
            None => _ = waiting.insert(person.squad.0, index),
        }
    }
    for (one, other, tie) in pairs {
        let one = PersonId(one as u32);
        let other = PersonId(other as u32);
        world.people[one].identity.bond = Some(Bond { with: other, tie });
        world.people[other].identity.bond = Some(Bond { with: one, tie });
    }
}
