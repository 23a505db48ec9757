//! Reads the tables whose entries a file may add to by name.

use crate::text::{self, Name, Problem, TomlFile};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use std::collections::BTreeSet;

/// Of each sort of content.
const MOST: usize = 128;

pub struct Entries<'a> {
    pub file: &'a TomlFile<'a>,
    /// The rule set that the file changes.
    pub base: &'a Value,
    /// The rules that some other has named in place of a number.
    pub named: &'a BTreeSet<String>,
}

impl Entries<'_> {
    /// Takes a table out of the rules, and reads each entry. A new one must have the keys it `needs`.
    pub fn take<T: DeserializeOwned>(
        &self,
        values: &mut Value,
        sort: &str,
        needs: &[&str],
    ) -> Result<Vec<(Name, T)>, Problem> {
        let table = values.as_object_mut().and_then(|rules| rules.remove(sort)).unwrap_or_default();
        let mut table: Map<String, Value> = match table {
            Value::Object(table) => table,
            other => self.file.typed_at(&[sort], &other)?,
        };
        self.take_numbers(&mut table, &[sort])?;
        if table.len() > MOST {
            return Err(self.file.problem(&[sort], format!("there may be at most {MOST} {sort}")));
        }
        let mut entries = Vec::new();
        for (name, entry) in &table {
            entries.push((Name::new(name), self.read([sort, name], entry, needs)?));
        }
        Ok(entries)
    }

    /// Takes out the numbers that are there only to be named elsewhere. `table` leads to them.
    pub fn take_numbers(
        &self,
        entries: &mut Map<String, Value>,
        table: &[&str],
    ) -> Result<(), Problem> {
        let base = table.iter().fold(self.base, |inner, key| &inner[key]);
        let is_loose = |key: &String| {
            let is_named = self.named.contains(&format!("{}.{key}", table.join(".")));
            (is_named || base[key].is_number()) && !LINE_NUMBERS.contains(&key.as_str())
        };
        for key in Vec::from_iter(entries.keys().filter(|key| is_loose(key)).cloned()) {
            let number = entries.remove(&key).unwrap_or_default();
            let path = [table, &[key.as_str()]].concat();
            match table {
                ["factors", ..] => _ = self.file.typed_at::<i16>(&path, &number)?,
                _ => _ = self.file.typed_at::<u16>(&path, &number)?,
            }
        }
        Ok(())
    }

    /// An entry that lacks what a new one needs is more likely a slip of a built-in name.
    pub fn read<T: DeserializeOwned>(
        &self,
        path: [&str; 2],
        entry: &Value,
        needs: &[&str],
    ) -> Result<T, Problem> {
        let read = self.file.typed_at(&path, entry);
        let is_misspelt_key =
            read.as_ref().is_err_and(|problem| problem.message.starts_with("unknown"));
        self.require(path, entry, needs, is_misspelt_key)?;
        read
    }

    fn require(
        &self,
        path: [&str; 2],
        entry: &Value,
        needs: &[&str],
        is_misspelt_key: bool,
    ) -> Result<(), Problem> {
        let [sort, name] = path;
        let known = || {
            let table = self.base[sort].as_object().into_iter();
            table.flat_map(|table| table.keys().map(String::as_str))
        };
        let is_incomplete =
            needs.iter().any(|key| entry.get(key).is_none()) && self.base[sort].get(name).is_none();
        if !is_incomplete {
            return Ok(());
        }
        let is_near_another = text::nearest(name, known()).is_some();
        if is_misspelt_key && !is_near_another {
            return Ok(());
        }
        let needs = text::listed(&Vec::from_iter(needs.iter().map(|key| format!("`{key}`"))));
        let message = if is_near_another {
            format!("{}. A new one needs {needs}", text::unknown(name, known()))
        } else {
            let built_in = text::listed(&Vec::from_iter(known()));
            format!("`{name}` is new, so it needs {needs}. The built-in names are {built_in}")
        };
        Err(self.file.problem(&path, message))
    }
}

/// A line's own keys, which stay in it even if something else names them.
const LINE_NUMBERS: [&str; 6] = ["value", "within", "every", "limit", "turns", "fade_turns"];
