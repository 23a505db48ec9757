//! The cells in view, layer upon layer. It knows what each holds, so nothing that matters is covered.

use super::art::Art;
use crate::grid::{Pos, line_between};
use crate::ui::canvas::{Canvas, Target};
use crate::ui::style::{Depth, Ink, Paper, Rgb, TextLine, Theme, speckle};
use crate::ui::viewport::Viewport;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

/// From least to most worth seeing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    /// Plain floor, or nothing known.
    Nothing,
    /// Plain floor with a tint or a mark.
    Mark,
    Wall,
    Words,
    Thing,
    Person,
}

/// A background that means something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    /// A shot is coming along here.
    Threat,
    /// Next to where a gun is trained.
    Watched,
    /// Where a plan will fall, or comes from.
    Plan,
    Aim,
    Blast,
    Good,
    /// Someone has a clear line to here.
    Sight,
    Cursor,
}

impl Tint {
    fn shade(self) -> (Rgb, f32, Ink, Color) {
        match self {
            Self::Threat => (Rgb::hex(0xb01818), 0.72, Ink::Danger, Color::Red),
            Self::Watched => (Rgb::hex(0x871010), 0.55, Ink::Danger, Color::Red),
            Self::Plan => (Rgb::hex(0xa8209c), 0.6, Ink::Key, Color::Magenta),
            Self::Aim => (Rgb::hex(0x1f6fb8), 0.72, Ink::Glass, Color::Blue),
            Self::Blast => (Rgb::hex(0x1c5c9c), 0.58, Ink::Glass, Color::Blue),
            Self::Good => (Rgb::hex(0x1a7038), 0.66, Ink::Good, Color::Blue),
            Self::Sight => (Rgb::hex(0x2c6a9c), 0.3, Ink::Key, Color::Blue),
            Self::Cursor => (Rgb::hex(0xd8e8ff), 0.9, Ink::Strong, Color::Reset),
        }
    }

    /// Of the 256 colours. A mixture could round to the grey of the floor, and not show at all.
    fn indexed_over(self, patch: &Patch) -> Rgb {
        let is_under_someone = patch.holds == Holds::Person;
        Rgb::hex(match self {
            Self::Cursor => 0xd7d7ff,
            // A shot that is coming must not be lost under the aiming of a throw.
            Self::Blast if patch.tint == Some(Self::Threat) => return patch.back,
            Self::Good | Self::Sight if is_under_someone => return patch.back,
            Self::Threat | Self::Watched if is_under_someone => 0x5f0000,
            Self::Plan if is_under_someone => 0x5f005f,
            Self::Aim | Self::Blast if is_under_someone => 0x00005f,
            Self::Threat => 0xaf0000,
            Self::Watched => 0x5f0000,
            Self::Plan => 0xaf0087,
            Self::Aim => 0x0087ff,
            Self::Blast => 0x005f87,
            Self::Good => 0x005f00,
            Self::Sight => 0x00005f,
        })
    }
}

#[derive(Clone, Copy)]
pub struct Patch {
    pub glyphs: [char; 2],
    /// For a terminal with too few colours for `front` and `back`.
    pub ink: Ink,
    pub front: Rgb,
    pub back: Rgb,
    pub holds: Holds,
    /// Its glyph is there to be read, and is not only the grain of a surface.
    pub is_text: bool,
    pub tint: Option<Tint>,
    pub is_picked_out: bool,
}

impl Patch {
    pub fn surface(glyphs: [char; 2], ink: Ink, [front, back]: [Rgb; 2], holds: Holds) -> Self {
        let is_text = holds >= Holds::Thing;
        Self { glyphs, ink, front, back, holds, is_text, tint: None, is_picked_out: false }
    }

    fn write(&mut self, glyphs: [char; 2], ink: Ink, holds: Holds) {
        *self = Self { glyphs, ink, front: ink.rgb(), holds, is_text: true, ..*self };
    }

    /// With sixteen colours or none.
    fn plain_style(&self, theme: &Theme) -> Style {
        let style = theme.paper(Paper::Base).patch(theme.style(self.ink));
        match (self.tint, theme.depth) {
            _ if self.is_picked_out => style.reversed(),
            (Some(Tint::Cursor), _) => style.reversed(),
            (Some(tint), Depth::Sixteen) if self.holds == Holds::Mark => {
                style.fg(Color::White).bg(tint.shade().3)
            }
            _ => style,
        }
    }
}

struct Label {
    place: Rect,
    /// With none, it is written straight on the surface, which is this colour.
    paper: Option<Paper>,
    surface: Rgb,
    lines: Vec<TextLine>,
}

pub struct Sheet<'a> {
    pub port: Viewport,
    pub theme: &'a Theme,
    /// Whether rooms with no label are named too, by where they lie.
    pub names_every_room: bool,
    /// In reading order.
    pub(super) patches: Vec<Patch>,
    labels: Vec<Label>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(port: Viewport, theme: &'a Theme) -> Self {
        Self { port, theme, names_every_room: false, patches: Vec::new(), labels: Vec::new() }
    }

    pub(super) fn at(&mut self, pos: Pos) -> Option<&mut Patch> {
        self.patches.get_mut(self.port.shown().index(pos)?)
    }

    pub(super) fn holds(&self, pos: Pos) -> Option<Holds> {
        self.patches.get(self.port.shown().index(pos)?).map(|patch| patch.holds)
    }

    pub fn is_square(&self) -> bool {
        self.port.cell_width == 2
    }

    pub(super) fn put(&mut self, pos: Pos, art: Art, ink: Ink) {
        let glyphs = art.glyphs(self.theme, self.is_square());
        self.at(pos).into_iter().for_each(|patch| patch.write(glyphs, ink, Holds::Thing));
    }

    /// Someone, on a darker ground so that they stand out in any light.
    pub(super) fn stand(&mut self, pos: Pos, glyphs: [char; 2], ink: Ink, ground: Rgb) {
        let share = if self.theme.depth == Depth::Indexed { 1.0 } else { 0.8 };
        if let Some(patch) = self.at(pos) {
            patch.write(glyphs, ink, Holds::Person);
            patch.back = patch.back.mix(ground, share);
        }
    }

    /// Writes on plain floor, and leaves anything else alone.
    pub fn mark(&mut self, pos: Pos, glyph: char, ink: Ink) {
        if let Some(patch) = self.at(pos).filter(|patch| patch.holds <= Holds::Mark) {
            patch.write([glyph, ' '], ink, Holds::Mark);
        }
    }

    /// A letter that stands out as a person does, for a cell that can be picked by it.
    pub fn letter(&mut self, pos: Pos, letter: char, is_chosen: bool) {
        self.stand(pos, [letter, ' '], Ink::Strong, Rgb::hex(0x1c2850));
        if is_chosen {
            self.tint(pos, Tint::Cursor, ' ');
        }
    }

    /// Colours the background. With no colour, plain floor gets the mark instead.
    pub fn tint(&mut self, pos: Pos, tint: Tint, mark: char) {
        let (colour, share, ink, _) = tint.shade();
        if self.theme.depth == Depth::None && tint != Tint::Cursor {
            self.mark(pos, mark, ink);
        }
        let is_indexed = self.theme.depth == Depth::Indexed;
        if let Some(patch) = self.at(pos) {
            // People keep the colour of their stance.
            let is_kept = patch.holds == Holds::Person && tint != Tint::Cursor;
            patch.back = if is_indexed {
                tint.indexed_over(patch)
            } else {
                patch.back.mix(colour, if is_kept { share / 3.0 } else { share })
            };
            patch.front = patch.front.mix(colour, if patch.is_text { 0.0 } else { share * 0.6 });
            patch.holds = patch.holds.max(Holds::Mark);
            patch.tint = Some(tint);
        }
    }

    /// Brings back a tint that someone has been stood on.
    pub(super) fn tint_again(&mut self, pos: Pos) {
        if let Some(tint) = self.at(pos).and_then(|patch| patch.tint) {
            self.tint(pos, tint, ' ');
        }
    }

    /// Tints the cells between two others.
    pub fn trace(&mut self, from: Pos, to: Pos, tint: Tint) {
        let stroke = match from.dir_to(to).map(|dir| dir.delta()) {
            Some((0, _)) => '|',
            Some((_, 0)) => '-',
            Some((dx, dy)) if dx == dy => '\\',
            _ => '/',
        };
        line_between(from, to).for_each(|pos| self.tint(pos, tint, stroke));
    }

    /// Light that means nothing more, so that it shows only where light can be drawn.
    pub fn shine(&mut self, pos: Pos, colour: Rgb, share: f32) {
        self.at(pos).into_iter().for_each(|patch| patch.back = patch.back.mix(colour, share));
    }

    pub(super) fn fog(&mut self, pos: Pos) {
        let glyph = if self.theme.is_unicode() { '░' } else { ':' };
        let grey = Rgb::hex(0x6a6e78).times(0.7 + 0.3 * speckle(pos.x, pos.y));
        if let Some(patch) = self.at(pos) {
            patch.back = patch.back.mix(grey, 0.7);
            if patch.holds == Holds::Nothing {
                *patch = Patch::surface(
                    [glyph; 2],
                    Ink::Text,
                    [grey.times(1.5), patch.back],
                    Holds::Mark,
                );
            }
        }
    }

    /// Shows who or what the screen is about.
    pub fn pick_out(&mut self, pos: Pos) {
        self.at(pos).into_iter().for_each(|patch| patch.is_picked_out = true);
    }

    /// How many cells a line of text covers.
    pub(super) fn cells_for(&self, columns: u16) -> i32 {
        columns.div_ceil(self.port.cell_width).into()
    }

    /// Writes lines from a cell on. The caller has made sure that they hide nothing.
    pub(super) fn label(&mut self, corner: Pos, paper: Option<Paper>, lines: Vec<TextLine>) {
        let columns = lines.iter().map(TextLine::width).max().unwrap_or(0);
        let cells = crate::grid::Rect {
            corner,
            width: self.cells_for(columns),
            height: lines.len() as i32,
        };
        for pos in cells.cells() {
            self.at(pos).into_iter().for_each(|patch| patch.holds = Holds::Words);
        }
        if let Some((at, surface)) =
            self.port.place(corner).zip(self.at(corner).map(|patch| patch.back))
        {
            let place = Rect::new(at.x, at.y, columns, lines.len() as u16);
            self.labels.push(Label { place, paper, surface, lines });
        }
    }

    pub(super) fn draw(self, canvas: &mut Canvas) {
        let area = self.port.area;
        let theme = self.theme;
        let width = usize::from(self.port.cell_width);
        let rows = self.patches.chunks((usize::from(area.width) / width).max(1));
        for (patches, y) in rows.zip(area.top()..area.bottom()) {
            let start = canvas.buffer.index_of(area.x, y);
            for (patch, cells) in
                patches.iter().zip(canvas.buffer.content[start..].chunks_mut(width))
            {
                let (front, back, modifier) = look_of(patch, theme);
                for (cell, glyph) in cells.iter_mut().zip(patch.glyphs) {
                    cell.set_fg(front).set_bg(back).modifier = modifier;
                    cell.set_char(glyph);
                }
            }
        }
        for Label { place, paper, surface, lines } in &self.labels {
            canvas.cover(*place, paper.unwrap_or(Paper::Base));
            canvas.lines(*place, lines);
            if paper.is_none() && theme.is_rich() {
                let (front, back) =
                    theme.paint(surface.mix(Rgb::WHITE, 0.35), surface.times(0.75), true);
                canvas.buffer.set_style(*place, Style::new().fg(front).bg(back));
            }
        }
        canvas.aim_clicks(area, Target::Map(self.port));
    }
}

fn look_of(patch: &Patch, theme: &Theme) -> (Color, Color, Modifier) {
    if !theme.is_rich() {
        let style = patch.plain_style(theme);
        return (style.fg.unwrap_or_default(), style.bg.unwrap_or_default(), style.add_modifier);
    }
    let (front, back) = match patch.is_picked_out {
        true => theme.paint(Rgb::hex(0x100c08), patch.ink.rgb(), true),
        false => theme.paint(patch.front, patch.back, patch.is_text),
    };
    (front, back, if patch.holds == Holds::Person { Modifier::BOLD } else { Modifier::empty() })
}
