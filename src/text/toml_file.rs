//! TOML whose every error points at a line and column, even after it is merged over defaults.

use super::decode::line_and_column;
use super::{Problem, unknown};
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The parser needs some fifty times a file's size in memory.
const MAX_BYTES: usize = 512 << 10;

pub struct TomlFile<'a> {
    text: &'a str,
    lines_before: usize,
    spans: Spanned<DeValue<'a>>,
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
        let syntax = |error: toml::de::Error| {
            let message = if error.message().contains("recurs") {
                "the TOML is nested deeper than the limit of 80 levels"
            } else {
                error.message()
            };
            at(error.span().map_or(0, |span| span.start), message)
        };
        let table = DeTable::parse(text).map_err(syntax)?;
        let spans = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        if let Some((offset, message)) = unusable(&spans) {
            return Err(at(offset, &message));
        }
        let value = toml::from_str(text).map_err(syntax)?;
        Ok(Self { text, lines_before, spans, value })
    }

    /// Where the key at `path` starts, or that of its nearest parent that the file states.
    fn offset_of(&self, path: &[impl AsRef<str>]) -> usize {
        let (mut key, mut value) = (0..0, &self.spans);
        for step in path {
            let step = step.as_ref();
            let child = match value.get_ref() {
                DeValue::Table(table) => table
                    .iter()
                    .find(|(name, _)| name.get_ref() == step)
                    .map(|(name, child)| (name.span(), child)),
                DeValue::Array(items) => {
                    step.parse().ok().and_then(|i: usize| items.get(i)).map(|v| (v.span(), v))
                }
                _ => None,
            };
            let Some(child) = child else { break };
            (key, value) = child;
        }
        key.start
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
            if let Some(typed) = quoted.next().filter(|_| message.starts_with("unknown")) {
                path.push(typed.to_owned());
                return self.problem(&path, unknown(typed, quoted));
            }
            self.problem(&path, format!("`{}`: {}", path.join("."), in_plain_words(&message)))
        })
    }
}

/// The first value that is TOML but that no setting could hold, and what to say of it.
fn unusable(value: &Spanned<DeValue>) -> Option<(usize, String)> {
    let why = match value.get_ref() {
        DeValue::Table(table) => return table.values().find_map(unusable),
        DeValue::Array(items) => return items.iter().find_map(unusable),
        DeValue::Integer(number)
            if i64::from_str_radix(number.as_str(), number.radix()).is_err() =>
        {
            "this number is too large for TOML, whose whole numbers have at most 19 digits"
                .to_owned()
        }
        DeValue::Float(number) if !number.as_str().parse().is_ok_and(f64::is_finite) => {
            format!("`{number}` is valid TOML, but a setting needs an ordinary number")
        }
        DeValue::Datetime(date) => {
            format!("TOML reads `{date}` as a date; put it in quotes if it is text")
        }
        _ => return None,
    };
    Some((value.span().start, why))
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
        "u32" => "a whole number, 0 or more",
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
