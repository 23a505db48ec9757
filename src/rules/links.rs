//! Turns the tables of behaviour from the way that they may be written to the way that they are
//! read: the name of a rule becomes its number, and a lone entry becomes a list of one.

use super::questions::Relation;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const TABLES: [&str; 14] = [
    "offers",
    "abilities",
    "duties",
    "planning",
    "plans",
    "factors",
    "facts",
    "terms",
    "actions",
    "deeds",
    "deed_groups",
    "ghost_states",
    "speech",
    "combat",
];
const LISTS: [&str; 13] = [
    "before",
    "then",
    "until",
    "lantern_when",
    "when",
    "unless",
    "brief_when",
    "stances",
    "target",
    "does",
    "deed",
    "effects",
    "answered_with",
];

pub struct Linker<'a> {
    stated: &'a Value,
    /// The rules that something has named.
    named: BTreeSet<String>,
}

/// The rules with every link followed, and the names of the rules that were linked to.
pub fn followed(stated: &Value) -> (Value, BTreeSet<String>) {
    let mut linker = Linker { stated, named: BTreeSet::new() };
    let mut values = stated.clone();
    for table in TABLES {
        if let Some(entries) = values.get_mut(table) {
            linker.follow(entries, table, 0);
        }
    }
    (values, linker.named)
}

impl Linker<'_> {
    /// An entry may have any name, so only the keys below the second `depth` mean anything.
    fn follow(&mut self, value: &mut Value, key: &str, depth: usize) {
        match value {
            Value::Object(table) => {
                for (inner_key, inner) in table {
                    if depth > 0 && LISTS.contains(&inner_key.as_str()) && !inner.is_array() {
                        *inner = json!([inner.take()]);
                    }
                    let key = if depth > 0 { inner_key } else { key };
                    self.follow(inner, key, depth + 1);
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.follow(item, key, depth)),
            Value::String(text) => match key {
                "when" | "unless" | "until" | "brief_when" | "lantern_when" | "facts"
                | "planning" => *text = self.fact(text),
                "about" => *text = self.sentence(text),
                "target" => *value = json!({ "is": text }),
                "say" | "says" | "habit" | "way_out" | "note" | "call" | "told" | "threat"
                | "threat_at_posture" => {}
                _ if let Some(number) = self.number(text) => *value = number,
                _ => {}
            },
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    fn number(&mut self, name: &str) -> Option<Value> {
        let value = name.split('.').try_fold(self.stated, |table, key| table.get(key))?;
        name.contains('.').then(|| self.named.insert(name.to_owned()));
        value.is_number().then(|| value.clone())
    }

    fn fact(&mut self, text: &str) -> String {
        let text = self.stated["facts"][text].as_str().unwrap_or(text);
        match Relation::split(text) {
            Some((count, relation, rule)) if let Some(number) = self.number(rule) => {
                format!("{count} {} {number}", relation.as_ref())
            }
            _ => text.to_owned(),
        }
    }

    fn sentence(&mut self, text: &str) -> String {
        let mut sentence = text.to_owned();
        for rule in crate::text::slots(text) {
            if let Some(number) = self.number(rule) {
                sentence = sentence.replace(&format!("{{{rule}}}"), &number.to_string());
            }
        }
        sentence
    }
}
