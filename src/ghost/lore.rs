//! The ghost types of one game: the rules' own, or a randomised set with the same names.

use crate::rules::{Evidence, GhostType, Rules};
use crate::text::{self, Name};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use std::collections::{BTreeMap, BTreeSet};
use strum::IntoEnumIterator;

#[derive(Clone, Debug, PartialEq)]
pub struct Lore {
    /// Each with its name. A ghost's `kind` is a place in this.
    pub types: Vec<(String, GhostType)>,
}

impl Lore {
    pub fn of(rules: &Rules) -> Self {
        let enabled = rules.ghosts.iter().filter(|(_, kind)| kind.enabled);
        Self { types: enabled.map(|(name, kind)| (text::plain(name), kind.clone())).collect() }
    }

    /// Rerolls every type, not every ghost, so that the journal's table stays true. Evidence and
    /// abilities are relabelled and dealt out again together, which keeps types as distinct as
    /// they were.
    pub fn randomise(&mut self, rules: &Rules, rng: &mut impl Rng) {
        let abilities: BTreeSet<Name> = self.types.iter().map(|(_, kind)| kind.ability).collect();
        let new_ability = relabelling(abilities.into_iter().collect(), rng);
        let new_evidence = relabelling(Evidence::iter().collect(), rng);
        let mut dealt: Vec<GhostType> = self.types.iter().map(|(_, kind)| kind.clone()).collect();
        dealt.shuffle(rng);
        for ((_, kind), model) in self.types.iter_mut().zip(dealt) {
            let ability = new_ability[&model.ability];
            let mut evidence: Vec<_> = model.evidence.iter().map(|old| new_evidence[old]).collect();
            evidence.sort_unstable();
            let mut chances = model.chances;
            for state in &rules.ghost_states.all {
                if let Some([lowest, highest]) = state.randomised {
                    let percent = rng.random_range(lowest..=highest);
                    chances.insert(state.chance_key(), f64::from(percent) / 100.0);
                }
            }
            *kind = GhostType {
                enabled: true,
                description: rules.abilities[&ability].sign().to_owned(),
                evidence,
                ability,
                chances,
            };
        }
    }

    /// What a ghost of one type can hide and still be told, by the rest and by its habit, from
    /// every other type.
    pub fn safe_to_withhold(&self, rules: &Rules, kind: usize) -> Vec<Evidence> {
        if !rules.haunting.withholds {
            return Vec::new();
        }
        let own = self.type_at(kind);
        let others = self.types.iter().map(|(_, other)| other);
        let rivals =
            others.filter(|other| rules.act_alike(own, other) && !rules.are_twins(own, other));
        let is_safe = |hidden: &Evidence| {
            let shown = || own.evidence.iter().filter(|&shown| shown != hidden);
            !rivals.clone().any(|rival| shown().all(|shown| rival.evidence.contains(shown)))
        };
        own.evidence.iter().copied().filter(is_safe).collect()
    }

    pub fn name_at(&self, kind: usize) -> &str {
        let (name, _) = &self.types[kind];
        name
    }

    pub fn type_at(&self, kind: usize) -> &GhostType {
        let (_, traits) = &self.types[kind];
        traits
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.types.iter().position(|(known, _)| known == name)
    }
}

fn relabelling<T: Copy + Ord>(labels: Vec<T>, rng: &mut impl Rng) -> BTreeMap<T, T> {
    let mut shuffled = labels.clone();
    shuffled.shuffle(rng);
    labels.into_iter().zip(shuffled).collect()
}
