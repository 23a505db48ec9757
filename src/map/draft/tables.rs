//! The TOML of a draft, changed a key at a time so that its layout and comments stay.

use super::Undrawable;
use crate::map::drawing::is_comment;
use crate::map::{Trigger, is_same_name, toml_text};
use serde_json::{Value, json};
use toml_edit::{Decor, DocumentMut, InlineTable, Item, Table, TableLike};

/// Put before each `;` or `//` comment, which TOML does not know, while it is parsed.
const MASK: &str = "#\u{e000}";

pub struct Tables {
    document: DocumentMut,
    /// To be given back whole unless something changes, since writing may tidy it.
    as_written: String,
    is_changed: bool,
    /// The comments of whatever has been removed, which go to the end.
    orphans: String,
}

impl Tables {
    pub fn parse(text: &str) -> Option<Self> {
        let masked =
            |line: &str| if is_comment(line) { format!("{MASK}{line}") } else { line.to_owned() };
        let document = String::from_iter(text.split_inclusive('\n').map(masked)).parse().ok()?;
        Some(Self {
            document,
            as_written: text.to_owned(),
            is_changed: false,
            orphans: String::new(),
        })
    }

    pub fn text(&self) -> String {
        if !self.is_changed {
            return self.as_written.clone();
        }
        let mut text = self.document.to_string().trim_start_matches('\n').to_owned();
        if !self.orphans.is_empty() && !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        (text + &self.orphans).replace(MASK, "")
    }

    /// A step of the path may be a place in a list.
    fn find(&mut self, path: &[&str]) -> Option<&mut Item> {
        let mut item = self.document.as_item_mut();
        for step in path {
            item = match step.parse::<usize>() {
                Ok(index) if !item.is_table_like() => item.get_mut(index)?,
                _ => item.as_table_like_mut()?.get_mut(step)?,
            };
        }
        Some(item)
    }

    /// Null removes the key. A table that is missing is added.
    pub fn set(&mut self, table: &[&str], key: &str, value: &Value) {
        let written =
            toml_text::value(value).and_then(|text| text.parse::<toml_edit::Value>().ok());
        if written.is_some() {
            self.add_table(table);
        }
        let Some(item) = self.find(table) else { return };
        let Some(entries) = item.as_table_like_mut() else { return };
        let count = entries.len();
        let has_key = entries.contains_key(key);
        let mut orphans = String::new();
        match (entries.get_mut(key).and_then(Item::as_value_mut), written) {
            (Some(old), Some(mut new)) => {
                *new.decor_mut() = old.decor().clone();
                *old = new;
            }
            (None, Some(new)) => _ = entries.insert(key, Item::Value(new)),
            (_, None) if has_key => {
                orphans = comments_of(entries, key);
                entries.remove(key);
            }
            (_, None) => return,
        }
        if entries.len() != count {
            item.as_inline_table_mut().into_iter().for_each(InlineTable::fmt);
        }
        self.orphans += &orphans;
        self.is_changed = true;
    }

    fn add_table(&mut self, path: &[&str]) {
        for depth in 0..path.len() {
            if self.find(&path[..=depth]).is_none()
                && let Some(parent) = self.find(&path[..depth]).and_then(Item::as_table_like_mut)
            {
                let mut table = Table::new();
                table.set_implicit(true);
                parent.insert(path[depth], Item::Table(table));
            }
        }
    }

    /// Sets only the keys that differ. An entry that was only a name becomes a table.
    pub fn change(&mut self, path: &[&str], before: &Value, after: &Value) {
        if let [table @ .., key] = path
            && self.find(path).is_some_and(|item| !item.is_table_like())
        {
            return self.set(table, key, after);
        }
        let keys =
            [after, before].into_iter().filter_map(Value::as_object).flat_map(|table| table.keys());
        for key in keys.filter(|&key| before[key] != after[key]) {
            self.set(path, key, &after[key]);
        }
    }

    pub fn add_objective(&mut self, objective: &Value) {
        let list =
            self.document.entry("objectives").or_insert(Item::ArrayOfTables(Default::default()));
        let Some(list) = list.as_array_of_tables_mut() else { return };
        list.push(Table::new());
        let index = (list.len() - 1).to_string();
        self.set(&["objectives", &index], "do", &objective["do"]);
        self.change(&["objectives", &index], &json!({ "do": objective["do"] }), objective);
    }

    /// Triggers know objectives by number, so the later ones are renumbered.
    pub fn remove_objective(
        &mut self,
        index: usize,
        triggers: &[Trigger],
    ) -> Result<(), Undrawable> {
        for (place, trigger) in triggers.iter().enumerate() {
            for (cause, number) in
                [("won", trigger.won), ("lost", trigger.lost), ("settled", trigger.settled)]
            {
                match number {
                    Some(number) if number == index + 1 => return Err(Undrawable::Awaited),
                    Some(number) if number > index + 1 => {
                        self.set(&["triggers", &place.to_string()], cause, &json!(number - 1));
                    }
                    _ => {}
                }
            }
        }
        let list = self.find(&["objectives"]).and_then(Item::as_array_of_tables_mut);
        let Some(list) = list.filter(|list| index < list.len()) else { return Ok(()) };
        let table = list.remove(index);
        self.orphans += &comments_in(table.decor());
        for (key, _) in table.iter() {
            self.orphans += &comments_of(&table, key);
        }
        self.is_changed = true;
        Ok(())
    }

    pub fn rename_person(&mut self, old: &str, new: &str) {
        self.rename_in("objectives", &["who", "guard"], old, new);
        self.rename_in("legend", &["tied_to", "bond"], old, new);
    }

    pub fn rename_room(&mut self, old: &str, new: &str) {
        self.rename_in("objectives", &["room"], old, new);
        self.rename_in("triggers", &["entering", "at"], old, new);
        for table in ["hints", "buildings"] {
            let words = self.find(&[table, old]).and_then(|item| item.as_str().map(str::to_owned));
            if words.is_some() {
                self.set(&[table], old, &Value::Null);
                self.set(&[table], new, &json!(words));
            }
        }
    }

    /// In some keys of each table that a table or a list holds.
    fn rename_in(&mut self, outer: &str, keys: &[&str], old: &str, new: &str) {
        let inner: Vec<String> = match self.find(&[outer]) {
            Some(Item::ArrayOfTables(list)) => {
                (0..list.len()).map(|index| index.to_string()).collect()
            }
            Some(Item::Table(table)) => table.iter().map(|(key, _)| key.to_owned()).collect(),
            _ => Vec::new(),
        };
        for table in &inner {
            for key in keys {
                let name = self.find(&[outer, table, key]).and_then(|item| item.as_str());
                if name.is_some_and(|name| is_same_name(name, old)) {
                    self.set(&[outer, table], key, &json!(new));
                }
            }
        }
    }
}

/// Those above a key, and the one after its value.
fn comments_of(table: &dyn TableLike, key: &str) -> String {
    let Some((key, item)) = table.get_key_value(key) else { return String::new() };
    let after = item.as_value().map(|value| comments_in(value.decor()));
    comments_in(key.leaf_decor()) + &after.unwrap_or_default()
}

fn comments_in(decor: &Decor) -> String {
    let around = [decor.prefix(), decor.suffix()].into_iter().flatten();
    let lines = around.filter_map(|raw| raw.as_str()).flat_map(str::lines).map(str::trim);
    lines.filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect()
}
