//! Version 2 of a save, and its migration to version 3.
//!
//! It held its rules as changes to the built-in ones of its time, and the reason for each line of a
//! sum as a code.

use crate::text::merge;
use serde_json::Value;

const REASONS: [(&str, &str); 19] = [
    ("sees_friend", "sees {friends}"),
    ("alone", "no friend in sight"),
    ("in_cover", "{cover}"),
    ("pinned", "pinned down"),
    ("wounded", "wounded"),
    ("out_of_ammo", "out of ammunition"),
    ("sees_leader", "sees the leader"),
    ("leader_dead", "the leader is dead"),
    ("saw_fall", "saw {fallen} fall"),
    ("sees_rout", "sees {broken} give way"),
    ("challenged", "told to surrender"),
    ("cornered", "cornered"),
    ("haunted", "dreads a ghost"),
    ("low_ammo", "down to the last rounds"),
    ("leaderless", "untrained and leaderless"),
    ("crewed", "the gun is crewed"),
    ("saw_punishment", "saw a deserter shot at"),
    ("expects_no_quarter", "knows you kill prisoners"),
    ("expects_mercy", "knows you spare prisoners"),
];

pub fn migrate(save: &mut Value) {
    for rules in ["/game/rules", "/campaign/rules"] {
        if let Some(changes) = save.pointer_mut(rules) {
            *changes = in_full(changes);
        }
    }
    let people = save.pointer_mut("/game/people").and_then(Value::as_array_mut);
    for person in people.into_iter().flatten() {
        for sum in ["/morale", "/last_change/before", "/last_change/after"] {
            if let Some(morale) = person.pointer_mut(sum) {
                put_reasons_in_words(morale);
            }
        }
    }
}

fn in_full(changes: &Value) -> Value {
    let built_in: Value =
        serde_json::from_str(include_str!("v2_rules.json")).expect("the file is JSON");
    let mut rules = built_in["standard"].clone();
    if changes["extends"] == "classic" {
        merge(&mut rules, &built_in["classic"]);
    }
    merge(&mut rules, changes);
    rules
}

/// The words of lines that were written as data stood apart, in `stated`.
fn put_reasons_in_words(morale: &mut Value) {
    let mut stated = morale["stated"].as_array().cloned().unwrap_or_default().into_iter();
    let lines = morale.get_mut("lines").and_then(Value::as_array_mut);
    for reason in lines.into_iter().flatten().filter_map(|line| line.get_mut(2)) {
        *reason = match REASONS.iter().find(|(code, _)| reason == code) {
            Some(&(_, words)) => words.into(),
            None => stated.next().unwrap_or_default(),
        };
    }
}
