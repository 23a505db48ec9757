//! Colours by meaning.

use super::Rgb;
use crate::observe::Tone;
use crate::rules::Stance;
use ratatui::style::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Text,
    Strong,
    Dim,
    /// For rules and borders, never for words.
    Faint,
    Key,
    Good,
    Danger,
    Speech,
    Ghost,
    Stance(Stance),
    /// A stance, on a background of its own.
    Band(Stance),
    Ground,
    Wood,
    Glass,
    Item,
    Remembered,
    Side(Hue),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::AsRefStr, strum::EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Hue {
    Purple,
    Green,
    Yellow,
    Red,
    Blue,
    Grey,
}

impl Hue {
    /// The darkest of the 256 colours that has it. Anything darker rounds to grey.
    pub fn indexed_ground(self) -> Rgb {
        Rgb::hex(match self {
            Self::Purple => 0x5f0087,
            Self::Green => 0x005f00,
            Self::Yellow => 0x5f5f00,
            Self::Red => 0x5f0000,
            Self::Blue => 0x000087,
            Self::Grey => 0x585858,
        })
    }
}

/// What text is written on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    Base,
    Panel,
    Bar,
    Raised,
}

impl From<Stance> for Ink {
    fn from(stance: Stance) -> Self {
        Self::Stance(stance)
    }
}

impl From<Tone> for Ink {
    fn from(tone: Tone) -> Self {
        match tone {
            Tone::Plain => Self::Text,
            Tone::Speech => Self::Speech,
            Tone::Good => Self::Good,
            Tone::Danger => Self::Danger,
            Tone::Ghostly => Self::Ghost,
            Tone::Hint => Self::Key,
            Tone::Stance(stance) => stance.into(),
        }
    }
}

impl Ink {
    /// On a dark background and on a light one: as RGB, and as one of the sixteen.
    pub(super) fn shades(self) -> [(u32, Color); 2] {
        use Color::*;
        match self {
            Self::Text => [(0xcfd0da, Gray), (0x2b2a30, Black)],
            Self::Strong => [(0xffffff, White), (0x000000, Black)],
            Self::Dim => [(0x8e95b0, Gray), (0x625e58, DarkGray)],
            Self::Faint => [(0x363c58, DarkGray), (0xb8ae98, DarkGray)],
            Self::Key => [(0xf2c572, Yellow), (0x7d5200, Blue)],
            Self::Good => [(0x7ee08a, LightGreen), (0x00681c, Blue)],
            Self::Danger => [(0xff6b61, LightRed), (0xb80000, Red)],
            Self::Speech => [(0xe0cfa6, Gray), (0x5f4b26, Black)],
            Self::Ghost => [(0xc4a8ff, LightMagenta), (0x6f22bd, Magenta)],
            Self::Stance(stance) | Self::Band(stance) => match stance {
                Stance::Fight => Self::Danger.shades(),
                Stance::Posture => [(0xffc233, LightYellow), (0x934e00, Magenta)],
                Stance::Flee => [(0x5ccfff, LightCyan), (0x0055c4, Blue)],
                Stance::Surrender => [(0x7ee08a, LightGreen), (0x00681c, Black)],
            },
            Self::Side(hue) => match hue {
                Hue::Purple => Self::Ghost.shades(),
                Hue::Green => Self::Good.shades(),
                Hue::Yellow => Self::Item.shades(),
                Hue::Red => Self::Danger.shades(),
                Hue::Blue => [(0x7ca4ff, LightBlue), (0x0055c4, Blue)],
                Hue::Grey => Self::Text.shades(),
            },
            Self::Ground => [(0x79a56a, Green), (0x4a7040, DarkGray)],
            Self::Wood => [(0xe0a35c, Yellow), (0x8a4b08, Red)],
            Self::Glass => [(0x9fdcec, Cyan), (0x00687d, Blue)],
            Self::Item => [(0xfff0a0, LightYellow), (0x6e5a00, Blue)],
            Self::Remembered => [(0x7682b4, LightBlue), (0x565d85, DarkGray)],
        }
    }

    /// As it is on the map, which is dark on any background wherever its light can be drawn.
    pub fn rgb(self) -> Rgb {
        Rgb::hex(self.shades()[0].0)
    }
}
