//! Text that comes from files: decoding it, pointing at places in it, and keeping it harmless.

mod decode;
mod encode;
#[cfg(test)]
pub mod grammar;
mod name;
mod toml_file;

pub use decode::decode;
pub use encode::encode_like;
pub use name::Name;
pub(crate) use name::name;
use serde::Serialize;
pub use toml_file::{TomlFile, changes, merge};

/// The most a map, rules or settings file may hold.
pub const MAX_FILE_BYTES: usize = 4 << 20;

/// Something wrong or doubtful in a file, and where: used for both errors and warnings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct Problem {
    /// The line of the file, from 1.
    pub line: usize,
    /// The character on that line, from 1.
    pub column: usize,
    /// What is wrong and, where there is one, the fix.
    pub message: String,
}

impl Problem {
    pub(crate) fn at(line: usize, column: usize, message: impl AsRef<str>) -> Self {
        Self { line, column, message: plain(message.as_ref()) }
    }

    pub(crate) fn whole_file(message: impl AsRef<str>) -> Self {
        Self::at(1, 1, message)
    }
}

/// Whether a character could command a terminal or reorder what it shows.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with nothing in it that a terminal would obey.
pub fn plain(text: &str) -> String {
    let harmless = |c: char| match c {
        '\t' | '\n' => ' ',
        c if is_control(c) => '?',
        c => c,
    };
    text.chars().map(harmless).collect()
}

/// JSON that means the same, with nothing left raw in its strings that a terminal would obey.
pub fn escaped_json(json: String) -> String {
    // The ASCII controls within strings are escaped already, and those outside them are layout.
    let is_raw = |c: char| c >= '\x7f' && is_control(c);
    if !json.contains(is_raw) {
        return json;
    }
    let mut escaped = String::new();
    for c in json.chars() {
        if is_raw(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// The valid name that a mistyped one was probably meant for, if any is near.
pub fn nearest<'a>(typed: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(64).collect::<String>().to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    let near = valid.into_iter().filter(|name| likeness(name) > 0.85 || is_one_slip(&typed, name));
    near.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Whether two names differ by a letter added, dropped, changed or swapped, or by case.
pub fn is_one_slip(typed: &str, name: &str) -> bool {
    typed.len() < 100 && strsim::osa_distance(&typed.to_lowercase(), &name.to_lowercase()) <= 1
}

/// What to say of a name that is not valid: the likely one if there is one, and all that are.
pub fn unknown<'a>(typed: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let valid: Vec<&str> = valid.into_iter().collect();
    let hint =
        nearest(typed, valid.iter().copied()).map(|name| format!("; did you mean `{name}`?"));
    let choices = match valid.len() {
        0 => "There are none yet".to_owned(),
        _ => format!("The valid names are {}", listed(&valid)),
    };
    format!("unknown name `{}`{} {choices}", plain(typed), hint.unwrap_or(".".to_owned()))
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let words: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}

/// "your", or "Bo's".
pub fn slots(template: &str) -> impl Iterator<Item = &str> {
    template.split('{').skip(1).map(|rest| rest.split('}').next().unwrap_or_default())
}

/// A verb as "he" or "she" takes it.
pub fn with_s(verb: &str) -> String {
    let after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'i', 'o', 'u']);
    match verb.strip_suffix('y').filter(after_consonant) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "sh", "ch", "x", "o"].iter().any(|end| verb.ends_with(end)) => {
            format!("{verb}es")
        }
        None => format!("{verb}s"),
    }
}

pub fn possessive(who: &str) -> String {
    if who == "you" { "your".to_owned() } else { format!("{who}'s") }
}

/// "a soldier", "an officer".
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if takes_an(noun) { "an" } else { "a" })
}

pub fn takes_an(words: &str) -> bool {
    words.starts_with(['a', 'e', 'i', 'o', 'u'])
}

/// "1 room", "3 rooms".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count: u64 = count.try_into().unwrap_or(0);
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        _ if let Some(stem) = noun.strip_suffix("sman") => format!("{count} {stem}smen"),
        _ => format!("{count} {noun}s"),
    }
}

/// An identifier such as `fire_high` as words.
pub fn spaced(name: impl AsRef<str>) -> String {
    plain(name.as_ref()).replace('_', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_bidi_overrides_are_disarmed() {
        assert_eq!(plain("a\x1b[2J\u{9b}\u{202e}\tb"), "a?[2J?? b");
    }

    #[test]
    fn a_name_that_is_near_nothing_gets_the_valid_names_and_no_guess() {
        let message = unknown("civilian", ["wall", "flashbang"]);
        assert_eq!(message, "unknown name `civilian`. The valid names are wall and flashbang");
    }

    #[test]
    fn a_typo_finds_its_name() {
        assert_eq!(
            nearest("travle_chance", ["sls_chance", "travel_chance"]),
            Some("travel_chance")
        );
    }
}
