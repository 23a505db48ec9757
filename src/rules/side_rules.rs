//! The rules of a side that has its own.

use super::{Rules, Tables, built_in};
use crate::text::{self, Name, Problem, TomlFile, merge};
use serde_json::{Value, json};

/// The tables that are about a person, and not about the place or the player.
const PERSONAL: [&str; 25] = [
    "extends",
    "bands",
    "rallying",
    "factors",
    "training",
    "weapons",
    "kinds",
    "traits",
    "combat",
    "senses",
    "squads",
    "needs",
    "deeds",
    "curves",
    "utility",
    "facts",
    "terms",
    "actions",
    "order",
    "planning",
    "plans",
    "deed_groups",
    "talk",
    "words",
    "speech",
];
/// Those in which the built-in rule sets differ.
const OF_A_RULE_SET: [&str; 3] = ["rallying", "factors", "kinds"];

/// One for each side. The command line wins here too, and what it says of the side wins over all.
pub(super) fn of_each(
    tables: &Tables,
    stated: &Value,
    overrides: &Value,
    file: &TomlFile,
) -> Result<Vec<Option<Rules>>, Problem> {
    let mut all = Vec::new();
    for (name, side) in &tables.sides {
        if side.set.is_empty() {
            all.push(None);
            continue;
        }
        let set = json!(side.set);
        let path = ["sides", name.as_str(), "set"];
        check(tables, &file.part(&path, set.clone()))?;
        let mut own = stated.clone();
        if let Some(base) = set["extends"].as_str().and_then(built_in::values) {
            for table in OF_A_RULE_SET {
                merge(&mut own[table], &base[table]);
            }
        }
        merge(&mut own, &set);
        merge(&mut own, overrides);
        if let Some(for_this_side) = overrides["sides"][name.as_str()].get("set") {
            merge(&mut own, for_this_side);
        }
        for side in own["sides"].as_object_mut().into_iter().flat_map(|sides| sides.values_mut()) {
            side["set"] = json!({});
        }
        all.push(Some(Rules::from_file(&file.part(&path, own), &json!({}))?));
    }
    Ok(all)
}

/// Every side has the same kinds and traits, so that one stands for the same under any side's rules.
fn check(tables: &Tables, set: &TomlFile) -> Result<(), Problem> {
    let keys_of = |table: &Value| {
        Vec::from_iter(table.as_object().into_iter().flat_map(|table| table.keys().cloned()))
    };
    if let Some(key) = keys_of(&set.value).iter().find(|key| !PERSONAL.contains(&key.as_str())) {
        let message = format!("a side cannot set this: {}", text::unknown(key, PERSONAL));
        return Err(set.problem(&[key], message));
    }
    if set.value["weapons"].get("player").is_some() {
        return Err(set.problem(&["weapons", "player"], "a side cannot set the player's weapon"));
    }
    let kinds: Vec<Name> = tables.kinds.keys().copied().collect();
    let traits: Vec<Name> = tables.traits.keys().copied().collect();
    for (sort, known) in [("kinds", kinds), ("traits", traits)] {
        if let Some(new) =
            keys_of(&set.value[sort]).iter().find(|key| !known.contains(&Name::new(key)))
        {
            let unknown = text::unknown(new, known.iter().map(|name| name.as_str()));
            return Err(
                set.problem(&[sort, new], format!("{unknown}. Add a new one outside the side"))
            );
        }
    }
    Ok(())
}
