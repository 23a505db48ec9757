//! Settings as TOML text that is safe to print, and that reads back the same.

use crate::text::is_control;
use serde_json::Value;

/// A `key = value` for each field of a table that is not null.
pub fn entries(table: &Value) -> Vec<String> {
    let fields = table.as_object().into_iter().flatten();
    fields.filter_map(|(name, field)| Some(format!("{} = {}", key(name), value(field)?))).collect()
}

fn key(name: &str) -> String {
    if name.contains(is_hidden) { escaped(name) } else { toml_edit::Key::new(name).to_string() }
}

pub fn value(field: &Value) -> Option<String> {
    Some(match field {
        Value::Null => return None,
        Value::Bool(_) | Value::Number(_) => field.to_string(),
        Value::String(text) if text.contains(is_hidden) => escaped(text),
        Value::String(text) => toml_edit::Value::from(text).to_string(),
        Value::Array(items) => {
            let items: Vec<String> = items.iter().filter_map(value).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Object(_) => format!("{{ {} }}", entries(field).join(", ")),
    })
}

/// A terminal would obey it, or decoding would change or drop it. TOML's own writer leaves most such raw.
fn is_hidden(c: char) -> bool {
    let has_no_width = matches!(
        c,
        '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}'
    );
    is_control(c) || has_no_width || c.is_whitespace() && c != ' '
}

fn escaped(text: &str) -> String {
    let spelled = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if is_hidden(c) => format!("\\u{:04X}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(spelled).collect::<String>())
}
