//! What a plan or a duty must satisfy.

use super::Task;
use super::names::Names;
use super::plans::{CALL_SLOTS, MOST_PARTS, PartRule, PlanRule, Station, TOLD_SLOTS};
use super::targets::LONGEST_RANGE;
use crate::text::{self, Problem};
use strum::IntoEnumIterator;

impl Names<'_> {
    pub fn check_plans(&self) -> Result<(), Problem> {
        let planning = &self.tables.planning;
        self.facts(&["planning"], &[], &planning.unless)?;
        let message = format!("`reach` may be at most {LONGEST_RANGE}");
        self.require(planning.reach <= LONGEST_RANGE, &["planning", "reach"], &message)?;
        Task::iter().try_for_each(|task| self.duty(task))?;
        self.tables.plans.iter().try_for_each(|plan| self.plan(plan))
    }

    fn duty(&self, task: Task) -> Result<(), Problem> {
        let duty = self.tables.duties.of(task);
        let at = |key| ["duties", task.as_ref(), key];
        let message = "only someone at fight or posture does a duty";
        self.require(duty.needs.resists(), &at("needs"), message)?;
        self.each_of(&duty.before, &self.action_names(), &at("before"))?;
        self.each_of(&duty.then, &self.action_names(), &at("then"))
    }

    fn plan(&self, plan: &PlanRule) -> Result<(), Problem> {
        let table = ["plans", plan.name.as_str()];
        let at = |key| [table[0], table[1], key];
        self.facts(&table, &plan.when, &plan.unless)?;
        self.weighed(&plan.utility, &at("utility"))?;
        self.slots(&plan.call, &CALL_SLOTS, &at("call"))?;
        let message = "a plan is called at least a turn before it goes, and lasts at least one";
        self.require(plan.countdown > 0, &at("countdown"), message)?;
        self.require(plan.turns > 0, &at("turns"), message)?;
        let message = format!("a plan has from 1 to {MOST_PARTS} parts");
        self.require((1..=MOST_PARTS).contains(&plan.parts.len()), &at("parts"), &message)?;
        for (index, part) in plan.parts.iter().enumerate() {
            let path = [table[0], table[1], "parts", &index.to_string()];
            let can_be_first = !part.optional && part.station != Station::WithFirst;
            let message = "the first part can be neither `optional` nor `with_first`";
            self.require(index > 0 || can_be_first, &path, message)?;
            self.part(part, &path)?;
        }
        let can_work = plan.parts.iter().any(|part| !part.until.is_empty());
        self.require(can_work, &at("parts"), "this plan could never work; give a part `until`")
    }

    fn part(&self, part: &PartRule, table: &[&str]) -> Result<(), Problem> {
        let at = |key| [table, &[key]].concat();
        let message = "only someone at fight or posture takes orders";
        self.require(part.needs.resists(), &at("needs"), message)?;
        self.facts(table, &part.when, &part.unless)?;
        part.until.iter().try_for_each(|&fact| self.fact(fact, &at("until")))?;
        self.each_of(&part.before, &self.action_names(), &at("before"))?;
        self.each_of(&part.then, &self.action_names(), &at("then"))?;
        self.slots(&part.told, &TOLD_SLOTS, &at("told"))
    }

    fn slots(&self, words: &str, valid: &[&str], path: &[&str]) -> Result<(), Problem> {
        match text::slots(words).find(|slot| !valid.contains(slot)) {
            Some(slot) => Err(self.file.problem(path, text::unknown(slot, valid.iter().copied()))),
            None => Ok(()),
        }
    }
}
