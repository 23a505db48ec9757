//! The chances of each thing that a glyph may become.

use crate::map::Meaning;

/// An outcome that is rarer than this is not worth a question.
const WORTH_ASKING: f64 = 0.1;

/// Each meaning once, in the order written, with chances that add up to one.
#[derive(Clone)]
pub struct Odds(Vec<(Meaning, f64)>);

impl Odds {
    pub fn certain(meaning: Meaning) -> Self {
        Self(vec![(meaning, 1.0)])
    }

    /// One of several, each with its weight. A choice of nothing is floor.
    pub fn one_of(options: impl Iterator<Item = (Self, u32)>) -> Self {
        let mut weights: Vec<(Meaning, f64)> = Vec::new();
        for (odds, weight) in options.filter(|option| option.1 > 0) {
            for (meaning, chance) in odds.0 {
                let share = chance * f64::from(weight);
                match weights.iter_mut().find(|entry| entry.0 == meaning) {
                    Some(entry) => entry.1 += share,
                    None => weights.push((meaning, share)),
                }
            }
        }
        if weights.is_empty() {
            return Self::certain(Meaning::Floor);
        }
        let total: f64 = weights.iter().map(|entry| entry.1).sum();
        Self(weights.into_iter().map(|(meaning, weight)| (meaning, weight / total)).collect())
    }

    pub fn chance_of(&self, meaning: Meaning) -> f64 {
        self.0.iter().find(|entry| entry.0 == meaning).map_or(0.0, |entry| entry.1)
    }

    /// Whether it blocks the way is settled first, since several likely things may each be open.
    pub fn likeliest(&self) -> Meaning {
        let first = self.0[0].0;
        let side = first.blocks() == (self.chance_of_side(first.blocks()) > 0.499);
        self.likeliest_of_side(side).unwrap_or(first)
    }

    /// What it may well be instead of `meaning`, if that would open or shut the way.
    pub fn doubt(&self, meaning: Meaning) -> Option<Meaning> {
        if self.chance_of_side(!meaning.blocks()) < WORTH_ASKING {
            return None;
        }
        self.likeliest_of_side(!meaning.blocks())
    }

    fn side(&self, blocks: bool) -> impl DoubleEndedIterator<Item = &(Meaning, f64)> {
        self.0.iter().filter(move |entry| entry.0.blocks() == blocks)
    }

    fn chance_of_side(&self, blocks: bool) -> f64 {
        self.side(blocks).map(|entry| entry.1).sum()
    }

    /// A tie goes to the first written.
    fn likeliest_of_side(&self, blocks: bool) -> Option<Meaning> {
        self.side(blocks).rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|entry| entry.0)
    }
}
