//! The two rule sets that come with the game: as values, and as the text that `coldfeet rules` prints.

use super::listing::listing;
use crate::text::{TomlFile, merge};
use serde_json::Value;
use std::borrow::Cow;
use std::sync::LazyLock;
use toml_edit::{DocumentMut, Item};

pub const BUILT_IN: [&str; 2] = ["standard", "classic"];
const STANDARD: &str = concat!(
    include_str!("standard.toml"),
    include_str!("lines.toml"),
    include_str!("actions.toml"),
    include_str!("plans.toml"),
    include_str!("duties.toml"),
    include_str!("deeds.toml"),
    include_str!("ghosts.toml"),
    include_str!("campaign.toml"),
    include_str!("story.toml"),
    include_str!("speech.toml")
);
const CLASSIC: &str = include_str!("classic.toml");

static STANDARD_VALUES: LazyLock<Value> = LazyLock::new(|| parsed(STANDARD));
static CLASSIC_CHANGES: LazyLock<Value> = LazyLock::new(|| parsed(CLASSIC));

fn parsed(toml: &str) -> Value {
    TomlFile::parse(toml, 0).expect("the built-in rules are TOML").value
}

pub fn values(name: &str) -> Option<Cow<'static, Value>> {
    if !BUILT_IN.contains(&name) {
        return None;
    }
    let mut values = Cow::Borrowed(&*STANDARD_VALUES);
    if name == "classic" {
        merge(values.to_mut(), &CLASSIC_CHANGES);
    }
    #[cfg(test)]
    if let Some(rebalance) = REBALANCE.get() {
        rebalance(values.to_mut());
    }
    Some(values)
}

#[cfg(test)]
thread_local! {
    /// Lets a test stand in for a later release, whose numbers differ.
    pub static REBALANCE: std::cell::Cell<Option<fn(&mut Value)>> = const { std::cell::Cell::new(None) };
}

/// A built-in rule set in full, with its comments.
pub fn commented_toml(name: &str) -> Option<String> {
    let document = |toml: &str| toml.parse::<DocumentMut>().expect("the built-in rules are TOML");
    let mut rules = BUILT_IN.contains(&name).then(|| document(STANDARD))?;
    if name == "classic" {
        overwrite(rules.as_item_mut(), document(CLASSIC).as_item());
    }
    Some(format!("{rules}\n{}", listing()))
}

/// Changes values, and keeps the comments beside them.
fn overwrite(item: &mut Item, changes: &Item) {
    if let Some(table) = changes.as_table_like() {
        table.iter().for_each(|(key, change)| overwrite(&mut item[key], change));
    } else if let (Some(old), Some(new)) = (item.as_value_mut(), changes.as_value()) {
        let comment = old.decor().clone();
        *old = new.clone();
        *old.decor_mut() = comment;
    }
}
