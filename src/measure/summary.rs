//! Adds runs up, and compares two sets of them.

use super::run::{Rolls, Run, RunResult};
use crate::observe::Fates;
use crate::rules::{Factor, Stance, Training};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Debug, Default, Serialize)]
pub struct Outcomes {
    pub cleared: u64,
    pub died: u64,
    pub timeout: u64,
}

/// What `sim --json` prints. Every share runs from 0 to 1.
#[derive(Debug, Default, Serialize)]
pub struct Summary {
    pub runs: u64,
    pub turns: u64,
    pub outcomes: Outcomes,
    pub fates: Fates,
    pub stance_turns: BTreeMap<Stance, u64>,
    pub mean_score: f64,
    pub median_turns: u64,
    pub flicker_share: f64,
    pub dithering_share: f64,
    pub all_stances_share: f64,
    pub break_causes: BTreeMap<&'static str, u64>,
    pub starting_rolls: BTreeMap<Training, Rolls>,
    pub fight_band_share: f64,
    /// Of the lines spoken in a run, in the run where that share is lowest.
    pub least_distinct_speech_share: f64,
    pub ghost_noticed_early_share: f64,
    pub ghost_changed_stance_share: f64,
    pub ghosts_laid: u64,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub losses_by_block: BTreeMap<usize, u64>,
}

pub fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

impl Summary {
    pub fn of(runs: &[Run]) -> Self {
        let total = |measure: &dyn Fn(&Run) -> u64| runs.iter().map(measure).sum::<u64>();
        let result = |result: RunResult| total(&|run| (run.result == result).into());
        let (count, alert_turns) = (runs.len() as u64, total(&|run| run.stance_turns.iter().sum()));
        let mut lengths: Vec<u64> = runs.iter().map(|run| run.turns).collect();
        lengths.sort_unstable();
        let spoken = runs.iter().filter(|run| run.lines_spoken > 0);
        let mut summary = Self {
            runs: count,
            turns: total(&|run| run.turns),
            outcomes: Outcomes {
                cleared: result(RunResult::Cleared),
                died: result(RunResult::Died),
                timeout: result(RunResult::Timeout),
            },
            stance_turns: Stance::ALL
                .map(|stance| (stance, total(&|run| run.stance_turns[stance as usize])))
                .into(),
            mean_score: runs.iter().map(|run| run.score).sum::<i64>() as f64 / count.max(1) as f64,
            median_turns: lengths.get(lengths.len() / 2).copied().unwrap_or(0),
            flicker_share: share(total(&|run| run.flickers), alert_turns),
            dithering_share: share(total(&|run| run.dithers), alert_turns),
            all_stances_share: share(total(&|run| (!run.stance_turns.contains(&0)).into()), count),
            least_distinct_speech_share: spoken
                .map(|run| share(run.distinct_lines, run.lines_spoken))
                .fold(1.0, f64::min),
            ghost_noticed_early_share: share(total(&|run| run.ghost_noticed_early.into()), count),
            ghost_changed_stance_share: share(total(&|run| run.ghost_changed_stance.into()), count),
            ghosts_laid: total(&|run| run.ghosts_laid),
            ..Self::default()
        };
        runs.iter().for_each(|run| summary.tally(run));
        let rolls = summary.starting_rolls.values();
        summary.fight_band_share =
            share(rolls.clone().map(|r| r.in_fight_band).sum(), rolls.map(|r| r.enemies).sum());
        summary
    }

    fn tally(&mut self, run: &Run) {
        self.fates += run.fates;
        for (cause, count) in &run.breaks {
            *self.break_causes.entry(cause.map_or("first_alarm", Factor::name)).or_default() +=
                count;
        }
        for (&training, rolls) in &run.rolls {
            let sum = self.starting_rolls.entry(training).or_default();
            sum.enemies += rolls.enemies;
            sum.in_fight_band += rolls.in_fight_band;
        }
        if let Some(block) = run.block.filter(|_| run.result != RunResult::Cleared) {
            *self.losses_by_block.entry(block).or_default() += 1;
        }
    }
}

/// How one measure differs between two rule sets.
#[derive(Debug, Serialize)]
pub struct Difference {
    pub measure: &'static str,
    pub base: f64,
    pub other: f64,
    pub difference: f64,
    /// The 95% interval of the difference. One run gives none.
    pub interval: Option<[f64; 2]>,
}

/// Compares runs on the same seeds pair by pair, which cancels much of the luck.
pub fn compare(base: &[Run], other: &[Run]) -> Vec<Difference> {
    type Measure = fn(&Run) -> f64;
    fn stance_percent(run: &Run, stance: Stance) -> f64 {
        100.0 * share(run.stance_turns[stance as usize], run.stance_turns.iter().sum())
    }
    let measures: [(&str, Measure); 11] = [
        ("cleared_percent", |run| 100.0 * f64::from(run.result == RunResult::Cleared)),
        ("died_percent", |run| 100.0 * f64::from(run.result == RunResult::Died)),
        ("score", |run| run.score as f64),
        ("turns", |run| run.turns as f64),
        ("killed", |run| run.fates.killed as f64),
        ("captured", |run| run.fates.captured as f64),
        ("escaped", |run| run.fates.escaped as f64),
        ("fight_percent", |run| stance_percent(run, Stance::Fight)),
        ("posture_percent", |run| stance_percent(run, Stance::Posture)),
        ("flee_percent", |run| stance_percent(run, Stance::Flee)),
        ("surrender_percent", |run| stance_percent(run, Stance::Surrender)),
    ];
    let pairs = base.len().max(1) as f64;
    let difference = |(name, measure): (&'static str, Measure)| {
        let mean = |runs: &[Run]| runs.iter().map(measure).sum::<f64>() / pairs;
        let difference = mean(other) - mean(base);
        let squares: f64 = base
            .iter()
            .zip(other)
            .map(|(a, b)| (measure(b) - measure(a) - difference).powi(2))
            .sum();
        let margin = (base.len() > 1)
            .then(|| t_975(base.len() - 1) * (squares / (pairs - 1.0) / pairs).sqrt());
        let interval = margin.map(|margin| [difference - margin, difference + margin]);
        Difference { measure: name, base: mean(base), other: mean(other), difference, interval }
    };
    measures.into_iter().map(difference).collect()
}

/// Student's t at 97.5%: tabled for few degrees of freedom, and within 1% by a series after that.
fn t_975(freedom: usize) -> f64 {
    let n = freedom as f64;
    [12.706, 4.303, 3.182, 2.776]
        .get(freedom - 1)
        .copied()
        .unwrap_or(1.96 + 2.372 / n + 2.823 / (n * n))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_that_of_a_paired_t_test() {
        let runs = |scores: [i64; 6]| scores.map(|score| Run { score, ..Run::default() });
        let differences = compare(&runs([10, 20, 30, 40, 50, 60]), &runs([11, 22, 33, 44, 55, 66]));
        let score = differences.iter().find(|d| d.measure == "score").unwrap();
        let [low, high] = score.interval.unwrap();
        // The differences 1 to 6 have mean 3.5 and standard error 0.764, and t(5) is 2.571.
        assert_eq!(score.difference, 3.5);
        assert!((low - 1.537).abs() < 0.02 && (high - 5.463).abs() < 0.02, "{low} {high}");
    }
}
