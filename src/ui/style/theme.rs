//! Inks and papers, as whatever the terminal can show.

use super::{Depth, Glyphs, Ink, Paper, Rgb, Support, TextLine};
use crate::store::settings::{Background, Cells, Colours, Settings};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use std::borrow::Cow;
use std::cell::RefCell;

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
    pub fn paint(&self, front: Rgb, back: Rgb, is_text: bool) -> (Color, Color) {
        (self.colour(if is_text { self.legible(front, back) } else { front }), self.colour(back))
    }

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
        let front = Rgb::hex(code);
        let worst = self.sheet(Paper::Raised);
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
