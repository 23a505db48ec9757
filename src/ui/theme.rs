//! Colours by meaning, for whatever the terminal can show.

use crate::observe::Tone;
use crate::rules::Stance;
use crate::store::settings::{Background, Colours, Settings};
use ratatui::style::{Color, Modifier, Style};
use strum::{EnumCount, EnumIter, IntoEnumIterator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumIter)]
pub enum Ink {
    Text,
    Strong,
    Dim,
    Key,
    Good,
    Danger,
    Speech,
    Ghost,
    Fight,
    Posture,
    Flee,
    Surrender,
    Wall,
    Floor,
    Ground,
    Wood,
    Glass,
    Item,
    Remembered,
    RememberedWall,
    /// Ground under a lamp, at night.
    Lamplit,
    /// Ground in sight but unlit.
    Gloom,
}

impl From<Stance> for Ink {
    fn from(stance: Stance) -> Self {
        [Self::Surrender, Self::Flee, Self::Posture, Self::Fight][stance as usize]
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
    /// On a dark background and on a light one: as RGB, and as the nearest of the sixteen.
    fn shades(self) -> [(u32, Color); 2] {
        use Color::*;
        match self {
            Self::Text => [(0xc8c8c8, Gray), (0x282828, Black)],
            Self::Strong => [(0xffffff, White), (0x000000, Black)],
            Self::Dim => [(0x85858f, DarkGray), (0x6c6c6c, DarkGray)],
            Self::Key => [(0xf0c674, Yellow), (0x875f00, Blue)],
            Self::Good | Self::Surrender => [(0x7ee08a, LightGreen), (0x00751f, Green)],
            Self::Danger | Self::Fight => [(0xff6159, LightRed), (0xc00000, Red)],
            Self::Speech => [(0xd7c9a7, Gray), (0x5f4b26, Black)],
            Self::Ghost => [(0xcf9fff, LightMagenta), (0x7a28c8, Magenta)],
            Self::Posture => [(0xffc233, LightYellow), (0xa85a00, Magenta)],
            Self::Flee => [(0x5ccfff, LightCyan), (0x005fd7, Blue)],
            Self::Wall => [(0xa89c8c, Gray), (0x50463c, Black)],
            Self::Floor => [(0x77726a, Gray), (0x8a8a8a, DarkGray)],
            Self::Ground => [(0x4f7045, Green), (0x6f9a62, Green)],
            Self::Wood => [(0xc98d4a, Yellow), (0x8a4b08, Red)],
            Self::Glass => [(0x8fd0e0, Cyan), (0x007890, Cyan)],
            Self::Item => [(0xf0e08c, LightYellow), (0x7a6400, Blue)],
            Self::Lamplit => [(0xd8b56a, Yellow), (0x8a6a10, Yellow)],
            Self::Gloom => [(0x8890b8, Gray), (0x6a7090, DarkGray)],
            Self::Remembered => [(0x464c6e, DarkGray), (0xa8adc4, DarkGray)],
            Self::RememberedWall => [(0x565d85, DarkGray), (0x8c92b0, DarkGray)],
        }
    }

    fn paper(self) -> [u32; 2] {
        match self {
            Self::Lamplit => [0x2e2612, 0xfff0c0],
            Self::Wall => [0x3d372f, 0xcfc6b8],
            Self::RememberedWall => [0x1c1e2e, 0xe2e3ec],
            _ => [0x101014, 0xfafafa],
        }
    }

    fn modifier(self, in_colour: bool) -> Modifier {
        match self {
            Self::Strong | Self::Fight | Self::Posture | Self::Flee | Self::Surrender => {
                Modifier::BOLD
            }
            Self::Key | Self::Danger if !in_colour => Modifier::BOLD,
            Self::Dim | Self::Gloom | Self::Remembered | Self::RememberedWall if !in_colour => {
                Modifier::DIM
            }
            _ => Modifier::empty(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Theme {
    styles: [Style; Ink::COUNT],
    pub ascii: bool,
}

impl Theme {
    /// `variable` reads the environment, for whatever the settings leave on auto.
    pub fn new(settings: &Settings, variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty());
        let has = |name: &str, part: &str| set(name).is_some_and(|value| value.contains(part));
        let colours = match settings.colours {
            Colours::Auto
                if set("NO_COLOR").is_some() || has("TERM", "dumb") || has("TERM", "vt1") =>
            {
                Colours::None
            }
            Colours::Auto if has("COLORTERM", "truecolor") || has("COLORTERM", "24bit") => {
                Colours::Rgb
            }
            Colours::Auto if has("TERM", "256") => Colours::Indexed,
            chosen => chosen,
        };
        let reports_light = set("COLORFGBG")
            .is_some_and(|pair| matches!(pair.rsplit(';').next(), Some("7" | "15")));
        let light = settings.background == Background::Light
            || settings.background == Background::Auto && reports_light;
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let ascii =
            settings.ascii || locale.is_some_and(|locale| !locale.to_lowercase().contains("utf"));
        let mut styles = [Style::new(); Ink::COUNT];
        for ink in Ink::iter() {
            let ((rgb, named), paper) =
                (ink.shades()[usize::from(light)], ink.paper()[usize::from(light)]);
            // The background is always painted, because most terminals do not say what theirs is.
            let (front, back) = match colours {
                Colours::None => (Color::Reset, Color::Reset),
                Colours::Auto | Colours::Sixteen => {
                    (named, if light { Color::White } else { Color::Black })
                }
                Colours::Indexed => (indexed(rgb), indexed(paper)),
                Colours::Rgb => (Color::from_u32(rgb), Color::from_u32(paper)),
            };
            styles[ink as usize] = Style::reset()
                .fg(front)
                .bg(back)
                .add_modifier(ink.modifier(colours != Colours::None));
        }
        Self { styles, ascii }
    }

    pub fn style(&self, ink: Ink) -> Style {
        self.styles[ink as usize]
    }
}

/// The nearest of the 256-colour palette's cube and greys.
fn indexed(rgb: u32) -> Color {
    let wanted = [16, 8, 0].map(|shift| (rgb >> shift & 0xff) as i32);
    let level = |step: i32| if step == 0 { 0 } else { 55 + 40 * step };
    let channels = |index: i32| match index {
        232.. => [8 + 10 * (index - 232); 3],
        _ => [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level),
    };
    let error = |&index: &i32| {
        channels(index).iter().zip(wanted).map(|(have, want)| (have - want).pow(2)).sum::<i32>()
    };
    Color::Indexed((16..256).min_by_key(error).unwrap_or(0) as u8)
}
