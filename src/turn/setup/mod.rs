//! Peoples a world from a map, rules and a seed.

mod character;
pub mod enlist;
mod habits;

use super::dice::Dice;
use super::haunt::summon;
use crate::ghost::Lore;
use crate::map::{Map, Meaning, Sort};
use crate::mind::PersonId;
use crate::mind::fortitude::Reputation;
use crate::rules::{KitChanges, Rules};
use crate::text::{self, Problem};
use crate::world::World;
use std::collections::BTreeSet;

/// Everything that decides how a game starts.
#[derive(Clone, Debug)]
pub struct Setup {
    pub map: Map,
    pub rules: Rules,
    pub seed: u64,
    pub random_ghosts: bool,
    /// What everyone has already heard of the player.
    pub reputation: Reputation,
    /// From earlier blocks of a campaign. Nobody new is given one.
    pub names_met: BTreeSet<String>,
    /// What is left from those blocks, in place of the supplies that the map gives.
    pub carried_over: Option<KitChanges>,
}

impl Setup {
    pub fn new(map: &Map, rules: &Rules, seed: u64) -> Self {
        Self {
            map: map.clone(),
            rules: rules.clone(),
            seed,
            random_ghosts: false,
            reputation: Reputation::Unknown,
            names_met: BTreeSet::new(),
            carried_over: None,
        }
    }

    /// Fails if the map names a ghost type, kind or trait that the rules lack.
    pub fn validate(&self) -> Result<(), Problem> {
        let (rules, lore) = (&self.rules, Lore::of(&self.rules));
        for mention in &self.map.blueprint.mentions {
            let valid: Vec<&str> = match mention.sort {
                Sort::GhostType => lore.0.iter().map(|(name, _)| name.as_str()).collect(),
                Sort::Kind => rules.kinds.keys().map(|name| name.as_str()).collect(),
                Sort::Trait => rules.traits.keys().map(|name| name.as_str()).collect(),
            };
            if !valid.contains(&mention.name.as_str()) {
                let (line, column) = (mention.place.line, mention.place.column);
                return Err(Problem::at(line, column, text::unknown(&mention.name, valid)));
            }
        }
        Ok(())
    }

    /// The world before anyone has been assessed. A name that `validate` would refuse is
    /// taken as not given.
    pub fn world(&self, dice: &mut Dice, name_dice: &mut Dice) -> World {
        let (blueprint, rules) = (&self.map.blueprint, &self.rules);
        let mut lore = Lore::of(rules);
        if self.random_ghosts {
            lore.randomise(rules, dice);
        }
        let mapped = || rules.supplies_from_map(&blueprint.kit);
        let supplies = self.carried_over.clone().unwrap_or_else(mapped);

        let mut world = World::new(rules, self.map.clone(), lore, &supplies);
        let figures = self.map.figures(self.seed);
        let (ghosts, people): (Vec<_>, Vec<_>) =
            figures.iter().partition(|(_, figure)| figure.is == Meaning::Ghost);
        enlist::muster(rules, &mut world, dice, name_dice, &people, &self.names_met);
        character::tie_bonds(rules, &mut world, name_dice, &people);
        habits::settle_in(rules, &mut world);
        summon::summon(rules, &mut world, dice, &ghosts);
        world.light_lamps();
        let player = world.whereabouts(PersonId::PLAYER);
        for person in world.people.npcs_mut() {
            person.mind.reputations.learn(rules.players_side(), self.reputation);
            if blueprint.alert {
                person.mind.awareness.learn(player);
            }
        }
        world
    }
}
