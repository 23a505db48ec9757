//! What needs, terms, actions and deeds must satisfy, and what in them could have no effect.

use super::Measure;
use super::actions::{Action, DOING_SLOTS};
use super::behaviour::{Behaviour, Weighed};
use super::check::blame;
use super::deeds::Deed;
use super::names::{Names, words_of};
use super::primitives::Wants;
use super::speech::Occasion;
use super::targets::{LONGEST_RANGE, Sort, Target};
use crate::text::{self, Name, Problem};
use serde_json::Value;
use std::collections::BTreeMap;
use strum::IntoEnumIterator;

impl Names<'_> {
    /// Returns the warnings, or the first error. `base` is the rule set that the file changes.
    pub fn check_behaviour(&self, base: &Value) -> Result<Vec<Problem>, Problem> {
        let behaviour = &self.tables.behaviour;
        for (name, need) in &behaviour.needs {
            let table = ["needs", name.as_str()];
            let per_turn = [table[0], table[1], "per_turn"];
            self.require(need.per_turn > 0, &per_turn, "`per_turn` must be at least 1")?;
            if !(1..=need.longest).contains(&need.shortest) {
                let message = "`shortest` must be at least 1, and no more than `longest`";
                return Err(blame(self.file, &table, &["shortest", "longest"], message));
            }
        }
        for (name, &fact) in &self.tables.facts {
            self.fact(fact, &["facts", name.as_str()])?;
        }
        for term in &behaviour.terms {
            let at = |key| ["terms", term.name.as_str(), key];
            self.facts(&["terms", term.name.as_str()], &term.when, &term.unless)?;
            term.of.map_or(Ok(()), |count| self.count(count, &at("of")))?;
            let has_input = term.curve.is_none() || term.of.is_some();
            self.require(has_input, &at("curve"), "`curve` means nothing without `of`")?;
        }
        behaviour.actions.iter().try_for_each(|action| self.action(action))?;
        behaviour.deeds.iter().try_for_each(|deed| self.deed(deed))?;
        self.weights()?;
        self.cues()?;
        self.each_of(&self.tables.order.actions, &self.action_names(), &["order", "actions"])?;
        self.each_of(&self.tables.order.needs, &self.need_names(), &["order", "needs"])?;
        Ok(self.idle(base))
    }

    pub fn action_names(&self) -> Vec<Name> {
        self.tables.behaviour.actions.iter().map(|action| action.name).collect()
    }

    fn deed_names(&self) -> Vec<Name> {
        self.tables.behaviour.deeds.iter().map(|deed| deed.name).collect()
    }

    pub fn each_of(&self, names: &[Name], valid: &[Name], list: &[&str]) -> Result<(), Problem> {
        match names.iter().position(|name| !valid.contains(name)) {
            Some(index) => {
                Err(self.unknown(names[index], valid, &[list, &[&index.to_string()]].concat()))
            }
            None => Ok(()),
        }
    }

    fn need(&self, need: Option<Name>, path: &[&str]) -> Result<(), Problem> {
        need.map_or(Ok(()), |need| self.one_of(need, &self.need_names(), path))
    }

    fn action(&self, action: &Action) -> Result<(), Problem> {
        let table = ["actions", action.name.as_str()];
        let at = |key| [table[0], table[1], key];
        self.require(
            !action.stances.is_empty(),
            &at("stances"),
            "an action needs at least one stance",
        )?;
        self.facts(&table, &action.when, &action.unless)?;
        action.lantern_when.iter().try_for_each(|&fact| self.fact(fact, &at("lantern_when")))?;
        self.need(action.meets, &at("meets"))?;
        self.need(action.eases, &at("eases"))?;
        self.each_of(&action.deed, &self.deed_names(), &at("deed"))?;
        for (index, target) in action.target.iter().enumerate() {
            self.target(target, &[table[0], table[1], "target", &index.to_string()])?;
        }
        let is_always = |is_person: bool| {
            !action.target.is_empty()
                && action.target.iter().all(|target| target.is.is_person() == is_person)
        };
        for (index, primitive) in action.does.iter().enumerate() {
            let name = primitive.as_ref();
            let path = [table[0], table[1], "does", &index.to_string()];
            let lack = match primitive.wants() {
                Wants::AnyTarget if action.target.is_empty() => Some("a `target`".to_owned()),
                Wants::Place if !is_always(false) => Some(a_target(false)),
                Wants::Person | Wants::PersonInReach if !is_always(true) => Some(a_target(true)),
                _ => None,
            };
            if let Some(lack) = lack {
                return Err(self.file.problem(&path, format!("`{name}` needs {lack}")));
            }
            if primitive.comes_last() && index + 1 < action.does.len() {
                return Err(self
                    .file
                    .problem(&path, format!("`{name}` takes the turn, so it must come last")));
            }
        }
        if !action.deed.is_empty() && !is_always(true) {
            return Err(self.file.problem(&at("deed"), format!("a deed needs {}", a_target(true))));
        }
        let mut slots = action.doing.iter().flat_map(|doing| text::slots(doing));
        match slots.find(|slot| !DOING_SLOTS.contains(slot)) {
            Some(slot) => Err(self.file.problem(&at("doing"), text::unknown(slot, DOING_SLOTS))),
            None => Ok(()),
        }
    }

    fn target(&self, target: &Target, table: &[&str]) -> Result<(), Problem> {
        self.facts(table, &target.when, &target.unless)?;
        let has_facts = !target.when.is_empty() || !target.unless.is_empty();
        self.require(
            !has_facts || target.is.is_person(),
            table,
            "only a person can have `when` and `unless`",
        )?;
        let is_named_rightly = target.named.is_some() == (target.is == Sort::Room);
        self.require(is_named_rightly, table, "a `room` needs `named`, and nothing else takes it")?;
        if target.range > Some(LONGEST_RANGE) {
            return Err(self
                .file
                .problem(table, format!("a range may be at most {LONGEST_RANGE}")));
        }
        Ok(())
    }

    fn deed(&self, deed: &Deed) -> Result<(), Problem> {
        let at = |key| ["deeds", deed.name.as_str(), key];
        self.one_of(deed.group, &self.tables.behaviour.groups, &at("group"))?;
        self.facts(&["deeds", deed.name.as_str()], &deed.when, &deed.unless)?;
        self.facts(&at("to"), &deed.to.when, &deed.to.unless)?;
        self.need(deed.eases, &at("eases"))?;
        let answers = ["deed_groups", deed.group.as_str(), "answered_with"];
        let can_be_answered = !deed.taken.goodwill || deed.taken.answered_with.is_empty();
        self.require(can_be_answered, &answers, "only a grudge is answered, and not `goodwill`")?;
        self.each_of(&deed.taken.answered_with, &self.deed_names(), &answers)
    }

    fn weights(&self) -> Result<(), Problem> {
        let behaviour = &self.tables.behaviour;
        for (table, weights) in self.tables.weight_tables() {
            for (&action, row) in weights {
                let path = || [table.as_slice(), &[action.as_str()]].concat();
                if behaviour.action(action).is_none() {
                    return Err(self.unknown(action, &self.action_names(), &path()));
                }
                self.weighed(row, &path())?;
            }
        }
        Ok(())
    }

    pub fn weighed(&self, row: &BTreeMap<Name, i16>, table: &[&str]) -> Result<(), Problem> {
        let behaviour = &self.tables.behaviour;
        let Some(&term) = row.keys().find(|&&term| behaviour.weighed(term).is_none()) else {
            return Ok(());
        };
        let mut valid = [self.fact_names(), self.need_names()].concat();
        valid.extend(behaviour.terms.iter().map(|term| term.name));
        valid.extend(Weighed::of_any_action().map(|(name, _)| name));
        valid.extend(words_of::<Measure>());
        Err(self.unknown(term, &valid, &[table, &[term.as_str()]].concat()))
    }

    fn cues(&self) -> Result<(), Problem> {
        let behaviour = &self.tables.behaviour;
        let mut valid = [self.deed_names(), behaviour.groups.clone()].concat();
        valid.extend(behaviour.actions.iter().map(Action::cue).chain(words_of::<Occasion>()));
        valid.extend(self.tables.speech.values().filter_map(|rule| rule.reply));
        for (name, rule) in &self.tables.speech {
            self.each_of(&rule.on, &valid, &["speech", name, "on"])?;
        }
        self.each_of(&self.tables.talk.urgent, &valid, &["talk", "urgent"])?;
        self.each_of(&self.tables.talk.small_talk, &valid, &["talk", "small_talk"])
    }

    /// Warns of whatever the file adds that nothing would ever use.
    fn idle(&self, base: &Value) -> Vec<Problem> {
        let Behaviour { actions, deeds, .. } = &self.tables.behaviour;
        let weights = self.tables.weight_tables();
        let is_used = |sort: &str, name: Name| match sort {
            "needs" => {
                actions.iter().any(|action| [action.meets, action.eases].contains(&Some(name)))
            }
            "terms" => self.tables.rows_of_weights().any(|row| row.contains_key(&name)),
            "actions" => {
                weights.iter().any(|(_, table)| table.get(&name).is_some_and(|row| !row.is_empty()))
            }
            "deed_groups" => deeds.iter().any(|deed| deed.group == name),
            _ => {
                actions.iter().any(|action| action.deed.contains(&name))
                    || deeds.iter().any(|deed| deed.taken.answered_with.contains(&name))
            }
        };
        let mut warnings = Vec::new();
        for (sort, advice) in [
            ("needs", "nothing meets the need `NAME`; give an action `meets = \"NAME\"`"),
            ("terms", "the term `NAME` carries no weight; give it one under [utility]"),
            ("actions", "`NAME` has no weights, so nobody does it; add [utility.NAME]"),
            ("deeds", "nobody does the deed `NAME`; give an action `deed = \"NAME\"`"),
            ("deed_groups", "no deed is in `NAME`; give one `group = \"NAME\"`"),
        ] {
            for name in super::content::added(self.file, base, sort) {
                if !is_used(sort, Name::new(name)) {
                    warnings.push(self.file.problem(&[sort, name], advice.replace("NAME", name)));
                }
            }
        }
        let parts = || self.tables.plans.iter().flat_map(|plan| &plan.parts);
        for name in super::content::added(self.file, base, "actions").map(Name::new) {
            let mut duties = super::Task::iter().map(|task| self.tables.duties.of(task));
            let is_ordered = parts()
                .any(|part| part.before.contains(&name) || part.then.contains(&name))
                || duties.any(|duty| duty.before.contains(&name) || duty.then.contains(&name));
            if !is_ordered && actions.iter().any(|action| action.name == name && action.on_orders) {
                let advice =
                    format!("no plan orders `{name}`; put it in a part's `before` or `then`");
                warnings.push(self.file.problem(&["actions", name.as_str(), "on_orders"], advice));
            }
        }
        warnings
    }
}

fn a_target(is_person: bool) -> String {
    let sorts: Vec<Sort> = Sort::iter().filter(|sort| sort.is_person() == is_person).collect();
    let names: Vec<&str> = sorts.iter().map(AsRef::as_ref).collect();
    format!(
        "a `target` that is a {}: {}",
        if is_person { "person" } else { "place" },
        names.join(", ")
    )
}
