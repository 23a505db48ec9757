//! A brief flight for each shot and throw of the last turn, and a shimmer for each haunting.

use crate::grid::{Pos, line_between};
use crate::observe::View;
use crate::turn::Event;
use crate::ui::draw::Canvas;
use crate::ui::draw::map::Viewport;
use crate::ui::theme::Ink;
use std::time::Duration;

pub const STEP: Duration = Duration::from_millis(30);
const STEPS: usize = 5;

pub struct Animation {
    flights: Vec<(Vec<Pos>, char, Ink)>,
    step: usize,
}

impl Animation {
    pub fn of(view: &View) -> Option<Self> {
        let flight = |from: Pos, to: Pos| line_between(from, to).chain([to]).collect::<Vec<_>>();
        let flights = view.events.iter().filter_map(|event| match *event {
            Event::Shot { from, to, .. } | Event::Burst { from, to } => {
                Some((flight(from, to), '*', Ink::Danger))
            }
            Event::FireHigh { from, to, .. } => Some((flight(from, to), '\'', Ink::Posture)),
            Event::Thrown { from, to, .. } => Some((flight(from, to), 'o', Ink::Strong)),
            Event::GhostThrew { from, to, .. } => Some((flight(from, to), '*', Ink::Ghost)),
            Event::GhostAppeared { at, .. } | Event::GhostAbility { at, .. } => {
                Some((at.sides().chain([at]).collect(), '~', Ink::Ghost))
            }
            _ => None,
        });
        let in_sight = |(mut cells, glyph, ink): (Vec<Pos>, char, Ink)| {
            cells.retain(|&pos| view.sees(pos));
            (!cells.is_empty()).then_some((cells, glyph, ink))
        };
        let flights: Vec<_> = flights.filter_map(in_sight).collect();
        (!flights.is_empty()).then_some(Self { flights, step: 0 })
    }

    pub fn advanced(self) -> Option<Self> {
        (self.step + 1 < STEPS).then_some(Self { step: self.step + 1, ..self })
    }

    pub fn draw(&self, canvas: &mut Canvas, port: Viewport) {
        for (cells, glyph, ink) in &self.flights {
            port.put(canvas, cells[(cells.len() - 1) * self.step / (STEPS - 1)], *glyph, *ink);
        }
    }
}
