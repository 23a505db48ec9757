//! The utility model on its own: each open action gets a sum of weighted terms, and the highest is done.
//!
//! The actions and the terms are the caller's own types. Here it runs a cat:
//!
//! ```
//! use coldfeet::utility::{Chooser, Curve};
//!
//! let cat = Chooser::new()
//!     .with("nap", [("always", 40)])
//!     .with("eat", [("hunger", 70)])
//!     .with("hide", [("dog near", 100), ("hunger", -10)]);
//!
//! // A dog matters fully at two paces, and not at all at ten.
//! let dog_near = Curve::new([[2, 100], [10, 0]])?;
//! let percent = |_action, term| match term {
//!     "hunger" => 90,
//!     "dog near" => dog_near.at(4),
//!     _ => 100,
//! };
//! let open = |action| if action == "eat" { Err("the bowl is empty") } else { Ok(()) };
//!
//! let (decision, _) = cat.decide(percent, open);
//! assert_eq!(decision.chosen(), Some("hide"));
//! assert_eq!(Vec::from_iter(decision.terms("hide")), [("dog near", 75), ("hunger", -9)]);
//! assert_eq!(decision.verdicts()[1], ("eat", Err("the bowl is empty")));
//! # Ok::<(), coldfeet::utility::BadCurve>(())
//! ```

use serde::Deserialize;

/// Turns a count into a percentage: straight between its points, and level beyond the ends.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<[i16; 2]>")]
pub struct Curve(Vec<[i16; 2]>);

/// Why some points are not a curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadCurve {
    /// There are fewer than two.
    #[error("a curve needs at least two points, each [count, percent]")]
    TooFewPoints,
    /// The first of these counts comes before the second, which is lower.
    #[error("the points are out of order: the count {0} comes before {1}")]
    OutOfOrder(i16, i16),
}

impl Curve {
    /// From `[count, percent]` points in order of count. Two with the same count make a step.
    pub fn new(points: impl Into<Vec<[i16; 2]>>) -> Result<Self, BadCurve> {
        let points = points.into();
        match points.windows(2).find(|two| two[0][0] > two[1][0]) {
            Some(two) => Err(BadCurve::OutOfOrder(two[0][0], two[1][0])),
            None if points.len() < 2 => Err(BadCurve::TooFewPoints),
            None => Ok(Self(points)),
        }
    }

    /// The points that it was made from.
    pub fn points(&self) -> &[[i16; 2]] {
        &self.0
    }

    /// The percentage for a count.
    pub fn at(&self, count: i32) -> i32 {
        let next = self.0.partition_point(|point| i32::from(point[0]) < count);
        if next == 0 || next == self.0.len() {
            return self.0[next.saturating_sub(1)][1].into();
        }
        let [from_count, from] = self.0[next - 1].map(i64::from);
        let [to_count, to] = self.0[next].map(i64::from);
        (from + (to - from) * (i64::from(count) - from_count) / (to_count - from_count)) as i32
    }
}

impl TryFrom<Vec<[i16; 2]>> for Curve {
    type Error = BadCurve;

    fn try_from(points: Vec<[i16; 2]>) -> Result<Self, BadCurve> {
        Self::new(points)
    }
}

/// Some actions, each with a weight for each of its terms.
#[derive(Clone, Debug)]
pub struct Chooser<Action, Term> {
    actions: Vec<(Action, Vec<(Term, i32)>)>,
}

impl<Action, Term> Default for Chooser<Action, Term> {
    fn default() -> Self {
        Self { actions: Vec::new() }
    }
}

impl<Action: Copy + PartialEq, Term: Copy> Chooser<Action, Term> {
    /// One with no actions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an action. A tie goes to the one that was added first.
    #[must_use]
    pub fn with(mut self, action: Action, weights: impl IntoIterator<Item = (Term, i32)>) -> Self {
        self.actions.push((action, weights.into_iter().collect()));
        self
    }

    /// Scores each action that `open` allows as the sum of `weight * percent / 100`. It returns the
    /// whole decision, and whatever `open` gave for the best action, such as its target.
    pub fn decide<Target, Why>(
        &self,
        mut percent: impl FnMut(Action, Term) -> i32,
        mut open: impl FnMut(Action) -> Result<Target, Why>,
    ) -> (Decision<Action, Term, Why>, Option<Target>) {
        let mut verdicts = Vec::with_capacity(self.actions.len());
        let mut parts = Vec::with_capacity(self.actions.len());
        let mut best: Option<(i32, Action, Target)> = None;
        for &(action, ref weights) in &self.actions {
            let verdict = open(action).map(|target| {
                let mut score: i32 = 0;
                for &(term, weight) in weights {
                    let value = weight.saturating_mul(percent(action, term)) / 100;
                    parts.push((action, term, value));
                    score = score.saturating_add(value);
                }
                if best.as_ref().is_none_or(|(highest, ..)| score > *highest) {
                    best = Some((score, action, target));
                }
                score
            });
            verdicts.push((action, verdict));
        }
        let (chosen, target) = best.map(|(_, action, target)| (action, target)).unzip();
        (Decision { chosen, verdicts, parts }, target)
    }
}

/// A choice, with everything that went into it.
#[derive(Clone, Debug)]
pub struct Decision<Action, Term, Why> {
    chosen: Option<Action>,
    verdicts: Vec<(Action, Result<i32, Why>)>,
    parts: Vec<(Action, Term, i32)>,
}

impl<Action: Copy + PartialEq, Term: Copy, Why> Decision<Action, Term, Why> {
    /// The best action, unless none was open.
    pub fn chosen(&self) -> Option<Action> {
        self.chosen
    }

    /// Every action in order, with its score or why it was closed.
    pub fn verdicts(&self) -> &[(Action, Result<i32, Why>)] {
        &self.verdicts
    }

    /// What each term added to an open action's score.
    pub fn terms(&self, action: Action) -> impl Iterator<Item = (Term, i32)> {
        let own = self.parts.iter().filter(move |part| part.0 == action);
        own.map(|&(_, term, value)| (term, value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_is_straight_between_its_points_level_beyond_them_and_can_step() {
        let curve = Curve::new([[0, 100], [4, 0], [4, 50], [6, 60]]).unwrap();
        assert_eq!(
            [-9, 0, 1, 4, 5, 6, i32::MAX].map(|count| curve.at(count)),
            [100, 100, 75, 0, 55, 60, 60]
        );
        assert_eq!(Curve::new([[2, 0], [1, 5]]), Err(BadCurve::OutOfOrder(2, 1)));
    }

    #[test]
    fn a_tie_goes_to_the_first_and_nothing_is_chosen_if_nothing_is_open() {
        let chooser = Chooser::new().with('a', [((), 5)]).with('b', [((), 5)]);
        assert_eq!(chooser.decide(|_, _| 100, Ok::<_, ()>).1, Some('a'));
        assert_eq!(chooser.decide(|_, _| 100, |_| Err::<(), _>(())).0.chosen(), None);
    }
}
