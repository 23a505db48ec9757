//! Any one number of a summary, with how far other seeds might have moved it.

use super::intervals;
use super::run::Run;
use super::summary::{Difference, Summary};
use crate::text;
use crate::turn::Dice;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::str::FromStr;

const RESAMPLES: usize = 400;

/// These tables count runs, so Wilson's interval fits them, and holds for a count of 0 too.
const COUNTS_OF_RUNS: [&str; 4] = ["outcomes", "winners", "runs_with_action", "losses_by_block"];

/// Which names these hold depends on the rules, or on what happens.
const OPEN_TABLES: [&str; 11] = [
    "winners",
    "fired",
    "objectives",
    "plans",
    "break_causes",
    "starting_rolls",
    "actions",
    "runs_with_action",
    "losses_by_block",
    "kinds_met",
    "ghost_types_met",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// At 95%. One run may give none.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    pub fn percent(part: u64, whole: u64) -> Self {
        let interval = intervals::of_share(part, whole).map(|end| 100.0 * end);
        Self { value: 100.0 * part as f64 / whole.max(1) as f64, interval: Some(interval) }
    }

    /// The interval is of the same figure in runs that are drawn again from these, with replacement.
    pub fn resampled(runs: &[Run], figure: impl Fn(&[&Run]) -> Option<f64>) -> Option<Self> {
        let value = figure(&Vec::from_iter(runs))?;
        let mut dice = Dice::seed_from_u64(0);
        let mut figures = Vec::new();
        for _ in 0..RESAMPLES {
            let drawn = runs.iter().map(|_| &runs[dice.random_range(0..runs.len())]);
            figures.extend(figure(&Vec::from_iter(drawn)));
        }
        figures.sort_by(f64::total_cmp);
        let tail = figures.len() / 40;
        let has_spread = runs.len() > 1 && !figures.is_empty();
        let interval = has_spread.then(|| [figures[tail], figures[figures.len() - 1 - tail]]);
        Some(Self { value, interval })
    }
}

impl From<&Difference> for Estimate {
    fn from(difference: &Difference) -> Self {
        Self { value: difference.difference, interval: difference.interval }
    }
}

/// A path into the JSON of a summary, such as `fates.killed`.
#[derive(Clone, Debug)]
pub struct Field(String);

impl FromStr for Field {
    type Err = String;

    /// Refuses what no games could give, so that a slip costs no wait.
    fn from_str(name: &str) -> Result<Self, String> {
        let field = Self(name.trim().to_owned());
        if field.0.contains('.') && OPEN_TABLES.contains(&field.table()) {
            return Ok(field);
        }
        let fullest = Summary {
            broken_not_killed_share: Some(0.0),
            comeback_share: Some(0.0),
            ..Summary::of(&[])
        };
        field.check_among([&fullest].into_iter()).map(|()| field)
    }
}

impl Field {
    pub fn name(&self) -> &str {
        &self.0
    }

    fn table(&self) -> &str {
        self.0.split('.').next().unwrap_or_default()
    }

    /// A count that is missing from its table is 0.
    fn read(&self, summary: &Summary) -> Option<f64> {
        let whole = json!(summary);
        let found = self.0.split('.').fold(&whole, |table, key| &table[key]);
        found.as_f64().or(OPEN_TABLES.contains(&self.table()).then_some(0.0))
    }

    pub fn estimate(&self, runs: &[Run]) -> Option<Estimate> {
        if !COUNTS_OF_RUNS.contains(&self.table()) {
            return Estimate::resampled(runs, |runs| self.read(&Summary::among(runs)));
        }
        let count = self.read(&Summary::of(runs))?;
        let shares = intervals::of_share(count as u64, runs.len() as u64);
        Some(Estimate { value: count, interval: Some(shares.map(|end| end * runs.len() as f64)) })
    }

    /// Fails, with the names that there are, unless one of these has it.
    pub fn check_among<'a>(&self, all: impl Iterator<Item = &'a Summary>) -> Result<(), String> {
        let mut names = BTreeSet::new();
        all.for_each(|summary| name_the_numbers(&json!(summary), "", &mut names));
        if names.contains(&self.0) {
            return Ok(());
        }
        let table = self.table();
        let within = |name: &&str| name.split_once('.').is_some_and(|(first, _)| first == table);
        let same_table = Vec::from_iter(names.iter().map(String::as_str).filter(within));
        if self.0 == table && (!same_table.is_empty() || OPEN_TABLES.contains(&table)) {
            return Err(format!("`{table}` is a table; name one number in it, as `{table}.NAME`"));
        }
        if !same_table.is_empty() {
            return Err(text::unknown(&self.0, same_table));
        }
        let firsts = names.iter().filter_map(|name| name.split('.').next()).chain(OPEN_TABLES);
        Err(text::unknown(&self.0, BTreeSet::from_iter(firsts)))
    }
}

fn name_the_numbers(value: &Value, path: &str, names: &mut BTreeSet<String>) {
    match value {
        Value::Number(_) => _ = names.insert(path.trim_start_matches('.').to_owned()),
        Value::Object(table) => {
            for (key, inner) in table {
                name_the_numbers(inner, &format!("{path}.{key}"), names);
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resampled_mean_has_about_the_interval_that_its_spread_gives() {
        let runs = Vec::from_iter((0..100).map(|score| Run { score, ..Run::default() }));
        let estimate = "mean_score".parse::<Field>().unwrap().estimate(&runs).unwrap();
        let [low, high] = estimate.interval.unwrap();
        // The scores' standard deviation is 28.9, so the mean's margin is 5.7.
        assert_eq!(estimate.value, 49.5);
        assert!((low - 43.8).abs() < 1.0 && (high - 55.2).abs() < 1.0, "{low} {high}");
    }

    #[test]
    fn a_count_of_runs_that_is_zero_still_has_an_interval() {
        let runs = vec![Run::default(); 20];
        let estimate = "outcomes.died".parse::<Field>().unwrap().estimate(&runs).unwrap();
        assert_eq!(estimate.value, 0.0);
        assert!(estimate.interval.unwrap()[1] > 3.0);
    }

    #[test]
    fn a_name_that_is_no_number_is_refused_with_those_that_are() {
        let refusal = |name: &str| name.parse::<Field>().unwrap_err();
        assert!(refusal("fates.kiled").contains("did you mean `fates.killed`"));
        assert!(refusal("median_turn").contains("did you mean `median_turns`"));
        assert!(refusal("plans").contains("is a table"));
        assert!(refusal("seed_text").contains("unknown name"));
    }

    #[test]
    fn every_table_that_starts_empty_is_listed_as_open() {
        let blank = json!(Summary::of(&[]));
        for (name, value) in blank.as_object().unwrap() {
            assert!(*value != json!({}) || OPEN_TABLES.contains(&name.as_str()), "{name}");
        }
    }
}
