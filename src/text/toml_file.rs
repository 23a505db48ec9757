//! TOML whose every error points at a line and column, even after it is merged over defaults.

use super::decode::line_and_column;
use super::{Problem, unknown};
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;
use toml_edit::{Document, Item};

/// The parser needs some fifty times a file's size in memory.
const MAX_BYTES: usize = 512 << 10;

pub struct TomlFile<'a> {
    text: &'a str,
    lines_before: usize,
    /// The same values, each with its place in the text.
    items: Item,
    /// Where they start in it.
    start: usize,
    pub value: Value,
}

impl<'a> TomlFile<'a> {
    /// Parses TOML that starts after `lines_before` lines of its file.
    pub fn parse(text: &'a str, lines_before: usize) -> Result<Self, Problem> {
        let at = |offset: usize, message: &str| {
            let (line, column) = line_and_column(text, offset);
            Problem::at(line + lines_before, column, message)
        };
        if text.len() > MAX_BYTES {
            return Err(at(0, "the TOML is larger than the limit of 512 KiB"));
        }
        let document = Document::parse(text).map_err(|error| {
            let message = match error.message() {
                deep if deep.contains("recurs") => {
                    "the TOML is nested deeper than the limit of 80 levels"
                }
                large if large.contains("overflow") => {
                    "this number is too large for TOML, whose whole numbers have at most 19 digits"
                }
                other => other,
            };
            at(error.span().map_or(0, |span| span.start), message)
        })?;
        let items = document.into_item();
        let value = value_of(&items).map_err(|(offset, message)| at(offset, &message))?;
        Ok(Self { text, lines_before, items, start: 0, value })
    }

    /// Values that came from no file, and so have no lines to point at.
    pub fn of_value(value: Value) -> Self {
        Self { text: "", lines_before: 0, items: Item::None, start: 0, value }
    }

    /// Other values, whose faults are blamed on what this file has under `path`.
    pub fn part(&self, path: &[&str], value: Value) -> Self {
        let items = path.iter().try_fold(&self.items, |item, &key| item.get(key));
        Self {
            items: items.cloned().unwrap_or_default(),
            value,
            start: self.offset_of(path),
            ..*self
        }
    }

    /// Where the key at `path` starts, or that of its nearest parent that the file states.
    fn offset_of(&self, path: &[impl AsRef<str>]) -> usize {
        let mut offset = self.start;
        let mut item = &self.items;
        for step in path.iter().map(AsRef::as_ref) {
            let child = match item.as_table_like() {
                Some(table) => table.get_key_value(step).map(|(key, child)| (key.span(), child)),
                None => {
                    let child = step.parse::<usize>().ok().and_then(|index| item.get(index));
                    child.map(|child| (child.span(), child))
                }
            };
            let Some((span, child)) = child else { break };
            offset = span.map_or(offset, |span| span.start);
            item = child;
        }
        offset
    }

    /// Whether the text itself has this key, whatever has been merged into the value.
    pub fn states(&self, path: &[&str]) -> bool {
        path.iter().try_fold(&self.items, |item, &key| item.get(key)).is_some()
    }

    pub fn problem(&self, path: &[impl AsRef<str>], message: impl AsRef<str>) -> Problem {
        let (line, column) = line_and_column(self.text, self.offset_of(path));
        Problem::at(line + self.lines_before, column, message)
    }

    /// Reads `value`, which came from this file, blaming the right line if it does not fit `T`.
    pub fn typed<T: DeserializeOwned>(&self, value: &Value) -> Result<T, Problem> {
        self.typed_at(&[], value)
    }

    /// The same for the part of the file that is at `table`.
    pub fn typed_at<T: DeserializeOwned>(
        &self,
        table: &[&str],
        value: &Value,
    ) -> Result<T, Problem> {
        serde_path_to_error::deserialize(value).map_err(|error| {
            let within = error.path().iter().filter_map(segment_name);
            let mut path: Vec<String> =
                table.iter().map(|&step| step.to_owned()).chain(within).collect();
            let message = error.inner().to_string();
            // serde quotes the unknown name first and then every valid one.
            let mut quoted = message.split('`').skip(1).step_by(2);
            if message.starts_with("unknown")
                && let Some(typed) = quoted.next()
            {
                path.push(typed.to_owned());
                return self.problem(&path, unknown(typed, quoted));
            }
            let key =
                if path.is_empty() { String::new() } else { format!("`{}`: ", path.join(".")) };
            self.problem(&path, key + &in_plain_words(&message))
        })
    }
}

/// Fails at the first value that is TOML but that no setting could hold.
fn value_of(item: &Item) -> Result<Value, (usize, String)> {
    use toml_edit::Value as Toml;
    if let Some(table) = item.as_table_like() {
        return table.iter().map(|(key, item)| Ok((key, value_of(item)?))).collect();
    }
    let unusable = |why: String| Err((item.span().map_or(0, |span| span.start), why));
    match item.as_value() {
        Some(Toml::String(text)) => Ok(text.value().as_str().into()),
        Some(Toml::Integer(number)) => Ok((*number.value()).into()),
        Some(Toml::Boolean(flag)) => Ok((*flag.value()).into()),
        Some(Toml::Float(number)) if number.value().is_finite() => Ok((*number.value()).into()),
        Some(Toml::Float(number)) => {
            let number = number.value().to_string().to_lowercase();
            unusable(format!("`{number}` is valid TOML, but a setting needs an ordinary number"))
        }
        Some(Toml::Datetime(date)) => {
            let date = date.value();
            unusable(format!("TOML reads `{date}` as a date; put it in quotes if it is text"))
        }
        _ => (0..).map_while(|index: usize| item.get(index)).map(value_of).collect(),
    }
}

fn segment_name(segment: &Segment) -> Option<String> {
    match segment {
        Segment::Seq { index } => Some(index.to_string()),
        Segment::Map { key } => Some(key.clone()),
        _ => None,
    }
}

fn in_plain_words(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return message.replace("missing field", "it also needs");
    };
    let expected = match expected {
        "i32" | "i16" => "a whole number",
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "usize" => "a whole number, 0 or more",
        "f64" => "a number",
        "a boolean" => "true or false",
        "a sequence" => "a list",
        "a character" => "one character",
        other if other == "a map" || other.starts_with("struct") => "a table",
        other => other,
    };
    format!("{found}, expected {expected}")
}

/// Lays `changes` over `base`, table by table.
pub fn merge(base: &mut Value, changes: &Value) {
    match (base, changes) {
        (Value::Object(base), Value::Object(changes)) => {
            for (key, change) in changes {
                merge(base.entry(key).or_insert(Value::Null), change);
            }
        }
        (base, change) => *base = change.clone(),
    }
}

/// The least that `merge` needs to turn `base` into `wanted`, or nothing if they are the same.
pub fn changes(base: &Value, wanted: &Value) -> Option<Value> {
    match (base, wanted) {
        _ if base == wanted => None,
        (Value::Object(_), Value::Object(table)) => {
            let changed =
                |(key, value): (&String, &Value)| Some((key.clone(), changes(&base[key], value)?));
            Some(Value::Object(table.iter().filter_map(changed).collect()))
        }
        _ => Some(wanted.clone()),
    }
}
