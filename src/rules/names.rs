//! Checks that the facts, counts and events which a rule asks about exist.

use super::kinds::is_fact;
use super::{Condition, Count, Fact, Mark, Measure, Moment, Tables};
use crate::text::{self, Name, Problem, TomlFile};
use strum::IntoEnumIterator;

pub struct Names<'a> {
    pub tables: &'a Tables,
    pub file: &'a TomlFile<'a>,
}

pub fn words_of<T: IntoEnumIterator + AsRef<str>>() -> impl Iterator<Item = Name> {
    T::iter().map(|word| Name::new(word.as_ref()))
}

impl Names<'_> {
    pub fn require(&self, holds: bool, path: &[&str], message: &str) -> Result<(), Problem> {
        if holds { Ok(()) } else { Err(self.file.problem(path, message)) }
    }

    pub fn one_of(&self, name: Name, valid: &[Name], path: &[&str]) -> Result<(), Problem> {
        if valid.contains(&name) { Ok(()) } else { Err(self.unknown(name, valid, path)) }
    }

    pub fn unknown(&self, name: Name, valid: &[Name], path: &[&str]) -> Problem {
        let mut valid: Vec<&str> = valid.iter().map(|name| name.as_str()).collect();
        valid.sort_unstable();
        valid.dedup();
        self.file.problem(path, text::unknown(name.as_str(), valid))
    }

    /// Every fact that has a name.
    pub fn fact_names(&self) -> Vec<Name> {
        let sorts = self.tables.kinds.keys().chain(self.tables.traits.keys());
        let named = self.tables.facts.keys().copied();
        words_of::<Condition>().chain(sorts.map(|&name| is_fact(name))).chain(named).collect()
    }

    pub fn need_names(&self) -> Vec<Name> {
        self.tables.behaviour.needs.iter().map(|&(name, _)| name).collect()
    }

    /// The `when` and `unless` of the table at `table`.
    pub fn facts(&self, table: &[&str], when: &[Fact], unless: &[Fact]) -> Result<(), Problem> {
        for (key, facts) in [("when", when), ("unless", unless)] {
            for (index, &fact) in facts.iter().enumerate() {
                if !matches!(fact, Fact::Holds(_)) {
                    self.fact(fact, &[table, &[key, &index.to_string()]].concat())?;
                }
            }
        }
        Ok(())
    }

    pub fn fact(&self, fact: Fact, path: &[&str]) -> Result<(), Problem> {
        match fact {
            Fact::Holds(_) => Ok(()),
            Fact::Is(name) if self.tables.facts.contains_key(&name) => {
                Err(self.file.problem(path, "one named fact cannot stand for another"))
            }
            Fact::Is(name) => self.one_of(name, &self.fact_names(), path),
            Fact::Compare(count, ..) => self.count(count, path),
        }
    }

    pub fn count(&self, count: Count, path: &[&str]) -> Result<(), Problem> {
        match count {
            Count::Of(_) => Ok(()),
            Count::Need(name) if self.tables.behaviour.need(name).is_some() => Ok(()),
            Count::Need(name) => {
                let valid = Vec::from_iter(words_of::<Measure>().chain(self.need_names()));
                Err(self.unknown(name, &valid, path))
            }
            Count::Since(mark) => self.mark(mark, path),
        }
    }

    pub fn mark(&self, mark: Mark, path: &[&str]) -> Result<(), Problem> {
        match mark {
            Mark::Known(_) => Ok(()),
            Mark::Own(name) => {
                let behaviour = &self.tables.behaviour;
                let of_actions = behaviour.actions.iter().filter_map(|action| action.marks);
                let marked = of_actions.chain(behaviour.deeds.iter().filter_map(|deed| deed.marks));
                self.one_of(
                    name,
                    &Vec::from_iter(words_of::<Moment>().chain(marked.map(Name::from))),
                    path,
                )
            }
        }
    }
}
