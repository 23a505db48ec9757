//! A map's advice, in the keys and glyphs that are in force.

use super::context::Context;
use super::keys::bindings;
use super::map::glyph_named;

/// Fills in each `{name}` that is a verb of the settings, or a thing of a map's legend as `{glyph:name}`.
pub fn in_force(text: &str, context: &Context) -> String {
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}').and_then(|(name, rest)| Some((meaning(name, context)?, rest))) {
            Some((meaning, rest)) => filled.extend([meaning.as_str(), rest]),
            None => filled.extend(["{", part]),
        }
    }
    filled
}

fn meaning(name: &str, context: &Context) -> Option<String> {
    if let Some(thing) = name.strip_prefix("glyph:") {
        return glyph_named(thing, &context.theme).map(String::from);
    }
    let binding = bindings().find(|binding| binding.name == name)?;
    Some(context.keymap.key(binding.control).to_string())
}
