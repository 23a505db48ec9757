//! How sure the reading of a glyph is, and the question to ask when it is not.

use super::cells::spelling;
use super::meaning::Meaning;
use crate::grid::Pos;

/// What is known of a glyph, before looking at where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Sure(Meaning),
    /// The likelier meaning, and the other.
    Likely(Meaning, Meaning),
    Unknown,
}

/// A meaning that was given to a glyph, at one or more places, on nobody's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess {
    pub glyph: char,
    pub meaning: Meaning,
    pub other: Meaning,
    /// The first such place.
    pub at: Pos,
    /// Whether it was given to the glyph wherever it stands.
    pub is_everywhere: bool,
}

impl std::fmt::Display for Guess {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let meaning: &str = self.meaning.into();
        let other: &str = self.other.into();
        let glyph = match self.glyph {
            '"' | '\\' => format!("\\{}", self.glyph),
            glyph if crate::text::is_control(glyph) => format!("\\u{:04X}", u32::from(glyph)),
            glyph => spelling(glyph),
        };
        let place = match (self.is_everywhere, self.meaning, self.glyph) {
            (true, ..) => "",
            (_, Meaning::Floor, ' ') => " inside the walls",
            (_, Meaning::Door | Meaning::Wall, _) => " where it stands in a wall",
            (_, Meaning::Void, _) => " where it stands apart",
            _ => " here",
        };
        write!(
            formatter,
            "\"{glyph}\" is taken as {meaning}{place}; if it is {other}, put \"{glyph}\" = \"{other}\" under [legend]"
        )?;
        if self.is_everywhere {
            write!(formatter, ", or \"{meaning}\" to settle it")
        } else {
            Ok(())
        }
    }
}
