//! Adds runs up, and compares two sets of them.

use super::intervals;
use super::missions::{Hostages, Missions, Results};
use super::run::{Fired, Rolls, Run, RunResult};
use super::tension::PlanFates;
use crate::observe::Fates;
use crate::rules::{DRAW, Factor, Stance, Task, Training, Verb};
use crate::text::Name;
use crate::turn::EventKind;
use serde::Serialize;
use std::collections::BTreeMap;
use strum::IntoEnumIterator;

#[derive(Debug, Default, Serialize)]
pub struct Outcomes {
    pub cleared: u64,
    pub died: u64,
    pub failed: u64,
    pub settled: u64,
    pub timeout: u64,
}

/// What `sim --json` prints. Every share runs from 0 to 1.
#[derive(Debug, Default, Serialize)]
pub struct Summary {
    /// Of the first run, and again for readers whose numbers lose digits past 2^53.
    pub seed: u64,
    pub seed_text: String,
    pub runs: u64,
    pub turns: u64,
    pub outcomes: Outcomes,
    /// A run that nobody won is a draw, even if it timed out.
    pub winners: BTreeMap<Name, u64>,
    /// Runs that were cleared or, in an arena, won by the side that is drawn first.
    #[serde(skip)]
    pub won: u64,
    pub fates: Fates,
    pub beaten: Fates,
    /// Of arenas that a side won, those in which more of the beaten ran or gave up than died.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub broken_not_killed_share: Option<f64>,
    pub fired: BTreeMap<Training, Fired>,
    pub stance_turns: BTreeMap<Stance, u64>,
    pub mean_score: f64,
    pub median_turns: u64,
    pub contact_share: f64,
    pub danger_share: f64,
    pub median_longest_lull: u64,
    pub median_map_turns: u64,
    pub after_all_clear_share: f64,
    pub early_readings_share: f64,
    pub accused_share: f64,
    pub lines_heard: u64,
    pub repeated_lines_share: f64,
    pub objectives: BTreeMap<Task, Results>,
    pub hostages: Hostages,
    pub partner_stance_turns: BTreeMap<Stance, u64>,
    pub partners_killed: u64,
    pub plans: BTreeMap<Name, PlanFates>,
    pub flicker_share: f64,
    pub dithering_share: f64,
    pub longest_pacing: u64,
    pub longest_standstill: u64,
    pub mean_overheard: f64,
    pub all_stances_share: f64,
    pub break_causes: BTreeMap<&'static str, u64>,
    pub starting_rolls: BTreeMap<Training, Rolls>,
    pub fight_band_share: f64,
    /// Of the lines spoken in a run, in the run where that share is lowest.
    pub least_distinct_speech_share: f64,
    pub ghost_noticed_early_share: f64,
    pub ghost_changed_stance_share: f64,
    pub ghosts_laid: u64,
    pub ghosts_laid_first_try: u64,
    /// Of runs, those in which a ghost was angered into a hunt.
    pub hunted_share: f64,
    pub median_lure_wait: u64,
    pub events: BTreeMap<EventKind, u64>,
    pub events_noticed: BTreeMap<EventKind, u64>,
    pub actions: BTreeMap<Name, u64>,
    /// The runs in which each action was begun at all.
    pub runs_with_action: BTreeMap<Name, u64>,
    pub verbs: BTreeMap<Verb, u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub losses_by_block: BTreeMap<usize, u64>,
    pub kinds_met: BTreeMap<String, u64>,
    pub ghost_types_met: BTreeMap<String, u64>,
    /// Of campaigns that reached the third block, those in which someone came back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comeback_share: Option<f64>,
}

pub fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn median(mut values: Vec<u64>) -> u64 {
    values.sort_unstable();
    let middle = |index: usize| values.get(index / 2).copied().unwrap_or(0);
    (middle(values.len().saturating_sub(1)) + middle(values.len())).div_ceil(2)
}

fn zeros<T: IntoEnumIterator + Ord>() -> BTreeMap<T, u64> {
    T::iter().map(|key| (key, 0)).collect()
}

impl Summary {
    pub fn of(runs: &[Run]) -> Self {
        Self::among(&Vec::from_iter(runs))
    }

    pub fn among(runs: &[&Run]) -> Self {
        let total = |measure: &dyn Fn(&Run) -> u64| runs.iter().copied().map(measure).sum::<u64>();
        let result = |result: RunResult| total(&|run| (run.result == result).into());
        let count = runs.len() as u64;
        let alert_turns = total(&|run| run.stance_turns.iter().sum());
        let turns = total(&|run| run.turns);
        let seed = runs.first().map_or(0, |run| run.seed);
        let spoken = runs.iter().filter(|run| run.lines_spoken > 0);
        let went_far = total(&|run| (run.block >= Some(3)).into());
        let decided =
            total(&|run| (run.result == RunResult::Settled && !run.winners.is_empty()).into());
        let mostly_broke = |run: &Run| run.beaten.captured + run.beaten.escaped > run.beaten.killed;
        let mut missions = Missions::default();
        runs.iter().for_each(|run| missions.add(&run.missions));
        let partner_turns = |stance: Stance| (stance, missions.partner_turns[stance as usize]);
        let mut summary = Self {
            partner_stance_turns: Stance::ALL.map(partner_turns).into(),
            early_readings_share: share(
                missions.readings - missions.late_readings,
                missions.readings,
            ),
            accused_share: share(missions.accusations, missions.lengths.len() as u64),
            lines_heard: missions.lines,
            repeated_lines_share: share(missions.repeats, missions.lines),
            median_map_turns: median(missions.lengths),
            after_all_clear_share: share(missions.turns_after_all_clear, turns),
            objectives: missions.objectives,
            hostages: missions.hostages,
            partners_killed: missions.partners_killed,
            won: total(&|run| run.is_won().into()),
            broken_not_killed_share: (decided > 0)
                .then(|| share(total(&|run| mostly_broke(run).into()), decided)),
            seed,
            seed_text: seed.to_string(),
            events: zeros(),
            events_noticed: zeros(),

            verbs: zeros(),
            runs: count,
            turns,
            outcomes: Outcomes {
                cleared: result(RunResult::Cleared),
                died: result(RunResult::Died),
                failed: result(RunResult::Failed),
                settled: result(RunResult::Settled),
                timeout: result(RunResult::Timeout),
            },
            stance_turns: Stance::ALL
                .map(|stance| (stance, total(&|run| run.stance_turns[stance as usize])))
                .into(),
            mean_score: runs.iter().map(|run| run.score).sum::<i64>() as f64 / count.max(1) as f64,
            median_turns: median(runs.iter().map(|run| run.turns).collect()),
            contact_share: share(total(&|run| run.tension.contact_turns), turns),
            danger_share: share(total(&|run| run.tension.danger_turns), turns),
            median_longest_lull: median(
                runs.iter().flat_map(|run| run.tension.longest_lulls.clone()).collect(),
            ),
            flicker_share: share(total(&|run| run.flickers), alert_turns),
            dithering_share: share(total(&|run| run.dithers), alert_turns),
            longest_pacing: runs.iter().map(|run| run.longest_pacing).max().unwrap_or(0),
            longest_standstill: runs.iter().map(|run| run.longest_standstill).max().unwrap_or(0),
            mean_overheard: share(total(&|run| run.overheard), count),

            all_stances_share: share(total(&|run| (!run.stance_turns.contains(&0)).into()), count),
            least_distinct_speech_share: spoken
                .map(|run| share(run.distinct_lines, run.lines_spoken))
                .fold(1.0, f64::min),
            ghost_noticed_early_share: share(total(&|run| run.ghost_noticed_early.into()), count),
            ghost_changed_stance_share: share(total(&|run| run.ghost_changed_stance.into()), count),
            ghosts_laid: total(&|run| run.ghosts_laid),
            ghosts_laid_first_try: total(&|run| run.ghosts_laid_first_try),
            hunted_share: share(
                total(&|run| run.events.contains_key(&EventKind::Angered).into()),
                count,
            ),
            median_lure_wait: median(runs.iter().flat_map(|run| run.lure_waits.clone()).collect()),
            comeback_share: (went_far > 0).then(|| {
                share(total(&|run| (run.block >= Some(3) && run.comebacks > 0).into()), went_far)
            }),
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
        self.beaten += run.beaten;
        for (&plan, &fates) in &run.tension.plans {
            *self.plans.entry(plan).or_default() += fates;
        }
        for &side in &run.contenders {
            *self.winners.entry(side).or_default() += u64::from(run.winners.contains(&side));
        }
        let has_winner = run.contenders.iter().any(|side| run.winners.contains(side));
        *self.winners.entry(Name::new(DRAW)).or_default() += u64::from(!has_winner);
        for (&training, fired) in &run.fired {
            let sum = self.fired.entry(training).or_default();
            sum.people += fired.people;
            sum.to_kill += fired.to_kill;
        }
        for (&kind, [all, noticed]) in &run.events {
            *self.events.entry(kind).or_default() += all;
            *self.events_noticed.entry(kind).or_default() += noticed;
        }
        for (&action, &count) in &run.actions {
            *self.actions.entry(action).or_default() += count;
            *self.runs_with_action.entry(action).or_default() += u64::from(count > 0);
        }
        run.verbs.iter().for_each(|(&verb, count)| *self.verbs.entry(verb).or_default() += count);
        for (sums, met) in
            [(&mut self.kinds_met, &run.kinds), (&mut self.ghost_types_met, &run.ghost_types)]
        {
            met.iter().for_each(|(name, count)| *sums.entry(name.clone()).or_default() += count);
        }
        for (cause, count) in &run.breaks {
            *self.break_causes.entry(cause.map_or("first_alarm", Factor::name)).or_default() +=
                count;
        }
        for (&training, rolls) in &run.rolls {
            let sum = self.starting_rolls.entry(training).or_default();
            sum.enemies += rolls.enemies;
            sum.in_fight_band += rolls.in_fight_band;
        }
        if run.result != RunResult::Cleared
            && let Some(block) = run.block
        {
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

impl Difference {
    /// With a star if it leaves out 0.
    pub fn interval_text(&self) -> String {
        let Some([low, high]) = self.interval else { return "needs 2 runs".to_owned() };
        format!("{low:+.1} to {high:+.1}{}", if low > 0.0 || high < 0.0 { " *" } else { "  " })
    }
}

/// Compares runs on the same seeds pair by pair, which cancels much of the luck.
pub fn compare(base: &[Run], other: &[Run]) -> Vec<Difference> {
    type Measure = fn(&Run) -> f64;
    fn stance_percent(run: &Run, stance: Stance) -> f64 {
        100.0 * share(run.stance_turns[stance as usize], run.stance_turns.iter().sum())
    }
    let measures: [(&str, Measure); 11] = [
        ("cleared_percent", |run| 100.0 * f64::from(run.is_won())),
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
    let difference = |(name, measure): (&'static str, Measure)| {
        let pairs: Vec<(f64, f64)> =
            base.iter().map(measure).zip(other.iter().map(measure)).collect();
        let mean = |runs: &[Run]| runs.iter().map(measure).sum::<f64>() / runs.len().max(1) as f64;
        let interval = if ["cleared_percent", "died_percent"].contains(&name) {
            let gained = pairs.iter().filter(|(a, b)| b > a).count() as u64;
            let lost = pairs.iter().filter(|(a, b)| b < a).count() as u64;
            let shares = (pairs.len() > 1)
                .then(|| intervals::of_paired_shares(gained, lost, pairs.len() as u64));
            shares.map(|ends| ends.map(|end| 100.0 * end))
        } else {
            intervals::of_paired_means(&pairs)
        };
        Difference {
            measure: name,
            base: mean(base),
            other: mean(other),
            difference: mean(other) - mean(base),
            interval,
        }
    };
    measures.into_iter().map(difference).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_of_an_even_number_of_runs_lies_between_the_middle_two() {
        let median = |lengths: &[u64]| {
            Summary::of(
                &lengths.iter().map(|&turns| Run { turns, ..Run::default() }).collect::<Vec<_>>(),
            )
            .median_turns
        };
        assert_eq!([median(&[64, 6]), median(&[9, 1, 4]), median(&[])], [35, 4, 0]);
    }

    #[test]
    fn runs_that_all_end_alike_still_leave_room_for_doubt() {
        let runs = vec![Run::default(); 10];
        let [low, high] = compare(&runs, &runs)[0].interval.unwrap();
        assert!(low < -25.0 && high > 25.0);
    }
}
