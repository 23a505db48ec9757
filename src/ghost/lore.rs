//! The ghost types of one game: the rules' own, or a randomised set with the same names.

use crate::rules::{Evidence, GhostType, Rules};
use crate::text;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

#[derive(Clone, Debug, PartialEq)]
pub struct Lore(pub Vec<(String, GhostType)>);

impl Lore {
    pub fn of(rules: &Rules) -> Self {
        let enabled = rules.ghosts.iter().filter(|(_, kind)| kind.enabled);
        Self(enabled.map(|(name, kind)| (text::plain(name), kind.clone())).collect())
    }

    /// Rerolls every type, not every ghost, so that the journal's table stays true.
    pub fn randomise(&mut self, rules: &Rules, rng: &mut impl Rng) {
        let mut trios = Evidence::trios();
        trios.shuffle(rng);
        for ((_, kind), evidence) in self.0.iter_mut().zip(trios.into_iter().cycle()) {
            let Some((&ability, about)) = rules.abilities.iter().choose(rng) else { continue };
            let mut percent = |low: u8, high: u8| f64::from(rng.random_range(low..=high)) / 100.0;
            *kind = GhostType {
                enabled: true,
                description: about
                    .habit
                    .clone()
                    .unwrap_or_else(|| format!("is known for: {ability}")),
                evidence,
                ability,
                travel_chance: percent(10, 35),
                interact_chance: percent(30, 65),
                return_chance: percent(10, 60),
                disturb_chance: percent(20, 55),
                manifest_chance: percent(15, 40),
                sls_chance: percent(50, 95),
            };
        }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known == name)
    }
}
