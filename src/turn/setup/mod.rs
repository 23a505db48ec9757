//! Peoples a world from a map, rules and a seed.

pub mod enlist;
mod habits;

use super::dice::Dice;
use super::haunt::summon;
use crate::ghost::Lore;
use crate::map::{Map, Meaning};
use crate::mind::fortitude::Reputation;
use crate::rules::Rules;
use crate::text::{self, Problem};
use crate::world::{Belief, Player, World};

/// Everything that decides how a game starts.
#[derive(Clone, Debug)]
pub struct Setup {
    pub map: Map,
    pub rules: Rules,
    pub seed: u64,
    pub random_ghosts: bool,
    /// What everyone has already heard of the player.
    pub reputation: Reputation,
}

impl Setup {
    pub fn new(map: &Map, rules: &Rules, seed: u64) -> Self {
        let (map, rules) = (map.clone(), rules.clone());
        Self { map, rules, seed, random_ghosts: false, reputation: Reputation::Unknown }
    }

    /// Fails if the map names a ghost type that the rules lack.
    pub fn validate(&self) -> Result<(), Problem> {
        let lore = Lore::of(&self.rules);
        let mut named = self.map.blueprint.ghost_types.iter();
        let Some((kind, place)) = named.find(|(kind, _)| lore.position(kind).is_none()) else {
            return Ok(());
        };
        let close = text::nearest(kind, lore.0.iter().map(|(name, _)| name.as_str()));
        let message =
            format!("{} `{kind}`; did you mean `{}`?", place.message, close.unwrap_or_default());
        Err(Problem::at(place.line, place.column, message))
    }

    /// The world before anyone has been assessed. A ghost type that `validate` would refuse is
    /// rolled instead.
    pub fn world(&self, dice: &mut Dice, name_dice: &mut Dice) -> World {
        let (blueprint, rules) = (&self.map.blueprint, &self.rules);
        let mut lore = Lore::of(rules);
        if self.random_ghosts {
            lore.randomise(dice);
        }
        let player = Player::new(blueprint.start, rules, &blueprint.kit);
        let mut world = World::new(self.map.clone(), lore, player);
        let figures = self.map.figures(self.seed);
        let (ghosts, people): (Vec<_>, Vec<_>) =
            figures.iter().partition(|(_, figure)| figure.is == Meaning::Ghost);
        enlist::muster(rules, &mut world, dice, name_dice, &people);
        habits::settle_in(&mut world);
        summon::summon(rules, &mut world, dice, &ghosts);
        for person in world.people.iter_mut() {
            person.mind.reputation = self.reputation;
            if blueprint.alert {
                person.mind.awareness.learn(Belief { at: blueprint.start, turn: 0 });
            }
        }
        world
    }
}
