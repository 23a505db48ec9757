//! Colours by meaning, for whatever the terminal can show.

use super::{Depth, Glyphs, Rgb, Support, TextLine};
use crate::observe::Tone;
use crate::rules::Stance;
use crate::store::settings::{Background, Cells, Colours, Settings};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use std::borrow::Cow;
use std::cell::RefCell;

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
    fn shades(self) -> [(u32, Color); 2] {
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

#[derive(Clone, Debug)]
pub struct Theme {
    pub depth: Depth,
    pub glyphs: Glyphs,
    pub cells: Cells,
    is_light: bool,
    /// The inks used so far. Making one legible is slow, and a frame asks for hundreds.
    styles: RefCell<Vec<(Ink, Style)>>,
}

impl Theme {
    /// `support` decides whatever the settings leave on auto.
    pub fn new(settings: &Settings, support: Support) -> Self {
        Self {
            depth: match settings.colours {
                Colours::Auto => support.depth,
                Colours::None => Depth::None,
                Colours::Sixteen => Depth::Sixteen,
                Colours::Indexed => Depth::Indexed,
                Colours::Rgb => Depth::Rgb,
            },
            glyphs: if settings.ascii { Glyphs::Ascii } else { support.glyphs },
            cells: settings.cells,
            is_light: match settings.background {
                Background::Auto => support.is_light,
                chosen => chosen == Background::Light,
            },
            styles: RefCell::default(),
        }
    }

    /// Whether there are colours enough to draw light and surfaces.
    pub fn is_rich(&self) -> bool {
        self.depth >= Depth::Indexed
    }

    pub fn is_unicode(&self) -> bool {
        self.glyphs == Glyphs::Unicode
    }

    fn sheet(&self, paper: Paper) -> Rgb {
        let dark = [0x090a11, 0x11131e, 0x191c2b, 0x1d2133];
        let light = [0xfaf7ef, 0xf2ede0, 0xe8e1cf, 0xe6dfcb];
        self.rounded(Rgb::hex(if self.is_light { light } else { dark }[paper as usize]))
    }

    fn rounded(&self, colour: Rgb) -> Rgb {
        if self.depth == Depth::Indexed { Rgb::of_index(colour.index()) } else { colour }
    }

    fn colour(&self, colour: Rgb) -> Color {
        let [red, green, blue] = colour.0;
        match self.depth {
            Depth::Indexed => Color::Indexed(colour.index()),
            _ => Color::Rgb(red, green, blue),
        }
    }

    /// Any two colours, for a rich terminal. Text is made legible; texture is left as it is.
    #[inline]
    pub fn paint(&self, front: Rgb, back: Rgb, is_text: bool) -> (Color, Color) {
        (self.colour(if is_text { self.legible(front, back) } else { front }), self.colour(back))
    }

    #[inline(never)]
    fn legible(&self, front: Rgb, back: Rgb) -> Rgb {
        front.legible_on(self.rounded(back), |colour| self.rounded(colour))
    }

    pub fn paper(&self, paper: Paper) -> Style {
        self.style(Ink::Text).bg(match self.depth {
            Depth::None => Color::Reset,
            Depth::Sixteen if self.is_light => Color::White,
            Depth::Sixteen => Color::Black,
            Depth::Indexed | Depth::Rgb => self.colour(self.sheet(paper)),
        })
    }

    /// It can be read on any paper.
    pub fn style(&self, ink: Ink) -> Style {
        let mut known = self.styles.borrow_mut();
        known.iter().find(|entry| entry.0 == ink).map(|entry| entry.1).unwrap_or_else(|| {
            let style = self.mix_style(ink);
            known.push((ink, style));
            style
        })
    }

    fn mix_style(&self, ink: Ink) -> Style {
        let (code, named) = ink.shades()[usize::from(self.is_light)];
        let (front, worst) = (Rgb::hex(code), self.sheet(Paper::Raised));
        let style = match (self.depth, ink) {
            (Depth::None, Ink::Key | Ink::Danger) => Style::new().fg(Color::Reset).bold(),
            (Depth::None, _) => Style::new().fg(Color::Reset),
            (Depth::Sixteen, _) => Style::new().fg(named),
            (_, Ink::Band(_)) => {
                let (front, back) =
                    self.paint(front, self.sheet(Paper::Panel).mix(front, 0.18), true);
                Style::new().fg(front).bg(back)
            }
            _ => Style::new().fg(self.paint(front, worst, ink != Ink::Faint).0),
        };
        match ink {
            Ink::Strong | Ink::Stance(_) => style.add_modifier(Modifier::BOLD),
            _ => style,
        }
    }

    /// For the entry of a list that the cursor is on.
    pub fn chosen(&self) -> Style {
        let (front, back) = self.paint(Rgb::hex(0x15110a), Ink::Key.rgb(), true);
        match self.is_rich() {
            true => Style::new().fg(front).bg(back),
            false => self.paper(Paper::Base).reversed(),
        }
    }

    pub fn span<'a>(&self, ink: Ink, text: &'a str) -> Span<'a> {
        // A no-break space has done its work by now, and not every terminal has one.
        let spaced = match text.contains('\u{a0}') {
            true => Cow::Owned(text.replace('\u{a0}', " ")),
            false => Cow::Borrowed(text),
        };
        Span::styled(spaced, self.style(ink))
    }

    pub fn line<'a>(&self, line: &'a TextLine) -> Line<'a> {
        line.parts().map(|(ink, text)| self.span(ink, text)).collect()
    }
}
