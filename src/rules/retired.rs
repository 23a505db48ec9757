//! Keys and content that the game has dropped, and that users' files may still hold.

use crate::text::TomlFile;
use serde_json::Value;
use std::borrow::Cow;
use std::sync::LazyLock;

const KEYS: [[&str; 2]; 3] = [
    ["combat", "takedown_base"],
    ["combat", "takedown_per_point"],
    ["combat", "takedown_blind_bonus"],
];

static CONTENT: LazyLock<Value> = LazyLock::new(|| {
    let file = TomlFile::parse(include_str!("retired.toml"), 0);
    file.expect("the retired content is TOML").value
});

/// Takes out the keys that no longer mean anything, and returns those that were there.
pub fn remove_keys(values: &mut Value) -> Vec<[&'static str; 2]> {
    let mut removed = Vec::new();
    for [table, key] in KEYS {
        let entries = values.get_mut(table).and_then(Value::as_object_mut);
        if entries.and_then(|entries| entries.remove(key)).is_some() {
            removed.push([table, key]);
        }
    }
    removed
}

/// A deed was once nothing but its weight, so a number alone in some changes still sets that.
pub fn weigh_deeds(changes: &mut Value) {
    let deeds = changes.get_mut("deeds").and_then(Value::as_object_mut);
    for (name, deed) in deeds.into_iter().flatten() {
        if !deed.is_object() && !["help", "forget_turns"].contains(&name.as_str()) {
            *deed = serde_json::json!({ "weight": deed.take() });
        }
    }
}

/// Gives `base` each retired perk that the `stated` rules change, or hand to a kit.
pub fn supply_perks(base: &mut Cow<Value>, stated: &Value) {
    let kits = stated["kits"].as_object().into_iter().flat_map(|kits| kits.values());
    let in_kits: Vec<&Value> = kits.filter_map(|kit| kit["perks"].as_array()).flatten().collect();
    for (name, perk) in CONTENT["perks"].as_object().into_iter().flatten() {
        if stated["perks"].get(name).is_some() || in_kits.iter().any(|&named| named == name) {
            base.to_mut()["perks"][name] = perk.clone();
        }
    }
}
