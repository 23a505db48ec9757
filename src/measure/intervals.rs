//! 95% intervals: of a share, and of the difference between two sets of runs on the same seeds.

const Z: f64 = 1.96;

/// Wilson's interval for a share, from 0 to 1.
pub fn of_share(hits: u64, trials: u64) -> [f64; 2] {
    let hits = hits as f64;
    let n = trials.max(1) as f64;
    let margin = Z * (hits * (n - hits) / n + Z * Z / 4.0).sqrt();
    [-margin, margin].map(|side| ((hits + Z * Z / 2.0 + side) / (n + Z * Z)).clamp(0.0, 1.0))
}

/// For a difference of paired shares, from the pairs in which only the second set succeeded and
/// those in which only the first did. It is Tango's score interval (Statistics in Medicine, 1998),
/// with half a pair as a continuity correction, without which it covers too little for few pairs.
pub fn of_paired_shares(gained: u64, lost: u64, pairs: u64) -> [f64; 2] {
    let gained = gained as f64;
    let lost = lost as f64;
    let n = pairs as f64;
    let is_plausible = |difference: f64| {
        // The likeliest chance of a lost pair, if this were the true difference.
        let b = difference * (2.0 * n - gained + lost) - gained - lost;
        let root = (b * b + 8.0 * n * lost * difference * (1.0 - difference)).max(0.0).sqrt();
        let variance = n * ((root - b) / (2.0 * n) + difference * (1.0 - difference));
        (gained - lost - n * difference).abs() - 0.5 <= Z * variance.max(0.0).sqrt()
    };
    [-1.0, 1.0].map(|end: f64| {
        let mut inside = (gained - lost) / n;
        let mut outside = end;
        for _ in 0..50 {
            let middle = (inside + outside) / 2.0;
            if is_plausible(middle) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        inside
    })
}

/// For the mean difference of pairs: Student's, widened for pairs that tie.
///
/// When most pairs tie, a rare and large difference may not have come up yet, and the plain
/// interval shrinks to nothing. So, as Agresti and Min do for shares, it supposes one more pair
/// in each direction, as large as the spread of the values, and weighted by the share of ties.
pub fn of_paired_means(pairs: &[(f64, f64)]) -> Option<[f64; 2]> {
    let freedom = pairs.len().checked_sub(1).filter(|&freedom| freedom > 0)?;
    let n = pairs.len() as f64;
    let mean = pairs.iter().map(|(a, b)| b - a).sum::<f64>() / n;
    let squares: f64 = pairs.iter().map(|(a, b)| (b - a - mean).powi(2)).sum();
    let values = || pairs.iter().flat_map(|&(a, b)| [a, b]);
    let spread = values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min);
    let ties = pairs.iter().filter(|(a, b)| a == b).count() as f64 / n;
    let margin = t_975(freedom) * ((squares + 2.0 * ties * spread * spread) / (n - 1.0) / n).sqrt();
    Some([mean - margin, mean + margin])
}

/// Student's t at 97.5%: tabled for few degrees of freedom, and within 1% by a series after that.
fn t_975(freedom: usize) -> f64 {
    let n = freedom as f64;
    [12.706, 4.303, 3.182, 2.776]
        .get(freedom - 1)
        .copied()
        .unwrap_or(Z + 2.372 / n + 2.823 / (n * n) + 2.556 / n.powi(3))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};

    const TRIALS: u32 = 3000;

    fn coverage(truth: f64, mut interval: impl FnMut(&mut crate::turn::Dice) -> [f64; 2]) -> f64 {
        let mut dice = crate::turn::Dice::seed_from_u64(1);
        let mut covers = |_: &u32| {
            let [low, high] = interval(&mut dice);
            (low - 1e-9..=high + 1e-9).contains(&truth)
        };
        (0..TRIALS).filter(&mut covers).count() as f64 / f64::from(TRIALS)
    }

    #[test]
    fn paired_shares_are_covered_however_rare_the_difference_and_few_the_runs() {
        for pairs in [10, 20, 100] {
            for gain in [0.0, 0.005, 0.02, 0.05, 0.1, 0.3, 0.615, 0.9] {
                for loss in [0.0, 0.01, 0.05, 0.1] {
                    let covered = coverage(gain - loss, |dice| {
                        let rolls: Vec<f64> = (0..pairs).map(|_| dice.random()).collect();
                        let count = |range: std::ops::Range<f64>| {
                            rolls.iter().filter(|roll| range.contains(roll)).count() as u64
                        };
                        of_paired_shares(count(0.0..gain), count(gain..gain + loss), pairs)
                    });
                    assert!(covered >= 0.93, "{covered} for {gain} and {loss} in {pairs}");
                }
            }
        }
    }

    #[test]
    fn paired_means_are_covered_when_most_pairs_tie() {
        for runs in [20, 100] {
            for chance in [0.01, 0.05, 0.12, 0.3, 1.0] {
                let covered = coverage(-900.0 * chance, |dice| {
                    let mut pair = |_| {
                        let score = dice.random_range(1000.0..2400.0);
                        let drop = if dice.random_bool(chance) {
                            dice.random_range(300.0..1500.0)
                        } else {
                            0.0
                        };
                        (score, score - drop)
                    };
                    of_paired_means(&(0..runs).map(&mut pair).collect::<Vec<_>>()).unwrap()
                });
                assert!(covered >= 0.93, "{covered} for {chance} in {runs}");
            }
        }
    }

    #[test]
    fn the_intervals_match_their_formulas() {
        let near = |[low, high]: [f64; 2], expected: [f64; 2]| {
            (low - expected[0]).abs() + (high - expected[1]).abs() < 0.02
        };
        // The differences 1 to 6 have mean 3.5 and standard error 0.764, and t(5) is 2.571.
        let pairs = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|n| (10.0 * n, 11.0 * n));
        assert!(near(of_paired_means(&pairs).unwrap(), [1.537, 5.463]));
        assert!(near(of_share(5, 10), [0.237, 0.763]));
        // With no pair apart, the bound solves (10d - 1/2)^2 = 3.84 * 10d(1 - d).
        assert!(near(of_paired_shares(0, 0, 10), [-0.345, 0.345]));
    }
}
