//! The meanings that a map's author, or `--legend`, gives to glyphs.

use super::cells::glyph_spelled;
use super::figure::Figure;
use super::meaning::Meaning;
use crate::text;
use serde::Deserialize;
use std::collections::BTreeMap;
use strum::VariantNames;

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Legend(BTreeMap<char, Figure>);

impl Legend {
    pub fn get(&self, glyph: char) -> Option<&Figure> {
        self.0.get(&glyph)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&char, &Figure)> {
        self.0.iter()
    }

    pub fn set(&mut self, glyph: char, meaning: Meaning) {
        self.0.insert(glyph, meaning.into());
    }

    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Whether the glyph has a meaning without any guessing.
    pub fn knows(&self, glyph: char) -> bool {
        self.0.contains_key(&glyph) || Meaning::of_standard_glyph(glyph).is_some()
    }
}

impl std::str::FromStr for Legend {
    type Err = String;

    /// Reads `B=wall,&=enemy,52=floor`. The glyph may itself be `,` or `=`.
    fn from_str(mut rest: &str) -> Result<Self, String> {
        let mut legend = Self::default();
        while let Some(first) = rest.chars().next() {
            let numbered =
                rest.split_once('=').and_then(|(key, _)| Some((glyph_spelled(key)?, key.len())));
            let (glyph, length) = numbered.unwrap_or((first, first.len_utf8()));
            let after = &rest[length..];
            let Some(entry) = after.trim_start().strip_prefix('=').filter(|e| !e.starts_with('='))
            else {
                if glyph == ' ' {
                    rest = after;
                    continue;
                }
                return Err(format!("expected GLYPH=NAME at `{}`", text::plain(rest)));
            };
            let (name, tail) = entry.split_once(',').unwrap_or((entry, ""));
            let unknown = |_| text::unknown(name.trim(), Meaning::VARIANTS.iter().copied());
            let meaning: Meaning = name.trim().parse().map_err(unknown)?;
            legend.set(glyph, meaning);
            rest = tail;
        }
        Ok(legend)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_legend_flag_can_name_its_own_punctuation() {
        let legend: Legend = "B=wall, &=enemy,,=floor,==door, =void".parse().unwrap();
        let meanings = ['B', '&', ',', '=', ' '].map(|glyph| legend.get(glyph).unwrap().is);
        use Meaning::*;
        assert_eq!(meanings, [Wall, Enemy, Floor, Door, Void]);
        assert!("B=wal".parse::<Legend>().unwrap_err().contains("`wall`"));
    }
}
