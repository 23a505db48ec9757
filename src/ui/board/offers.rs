//! The strip under the log that says what each verb would do.

use crate::ui::canvas::Canvas;
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::style::{Ink, Paper, TextLine};
use ratatui::layout::Rect;

const LEAST_WIDTH: u16 = 26;

pub struct Offer {
    pub key: Key,
    pub name: String,
    /// The most telling first.
    pub effects: Vec<TextLine>,
}

impl Offer {
    /// With as many of its effects as fit, and a count of the rest.
    fn line(&self, width: u16) -> TextLine {
        let mut line = TextLine::of(Ink::Key, self.key.to_string())
            .and(Ink::Text, format!(" {}", self.name))
            .and(Ink::Dim, " →");
        for (index, effect) in self.effects.iter().enumerate() {
            let left = self.effects.len() - index;
            let for_the_count = if left > 1 { 3 } else { 0 };
            if index > 0 && line.width() + 1 + effect.width() + for_the_count > width {
                return line.and(Ink::Dim, format!(" +{left}"));
            }
            line = line.and(Ink::Text, " ").then(effect.clone());
        }
        line
    }
}

fn columns(width: u16) -> u16 {
    (width / LEAST_WIDTH).clamp(1, 3)
}

pub fn rows(offers: &[Offer], width: u16) -> u16 {
    (offers.len() as u16).div_ceil(columns(width))
}

pub fn draw(canvas: &mut Canvas, area: Rect, offers: &[Offer]) {
    canvas.paper(area, Paper::Panel);
    let columns = columns(area.width);
    let width = (area.width - 1) / columns;
    for (offer, index) in offers.iter().zip(0..) {
        let place =
            Rect::new(area.x + 1 + index % columns * width, area.y + index / columns, width, 1);
        canvas.line(place, &offer.line(width - 1));
        canvas.on_click(place, Gesture::Key(offer.key));
    }
}
