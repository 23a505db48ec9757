//! A brief effect for each shot, throw, broken stance and haunting of the last turn.

use super::Sheet;
use crate::grid::{Pos, Rect, line_between};
use crate::observe::EnemyFrame;
use crate::turn::{Event, Missile};
use crate::ui::style::{Ink, Rgb};
use std::time::Duration;

const STEPS: u8 = 6;

#[derive(Clone, Copy)]
enum Shape {
    Flight {
        from: Pos,
        to: Pos,
        glyph: char,
    },
    /// Spreads from a cell, to a radius.
    Ring(Pos, i32),
}

pub struct Flourish {
    shapes: Vec<(Shape, Ink)>,
    step: u8,
}

impl Flourish {
    pub const STEP: Duration = Duration::from_millis(35);

    pub fn of<'a>(
        events: &[Event],
        people: impl Iterator<Item = &'a EnemyFrame> + Clone,
    ) -> Option<Self> {
        let flight = |from, to, glyph, ink| (Shape::Flight { from, to, glyph }, ink);
        let shapes_of = |event: &Event| match *event {
            Event::Shot { from, to, .. } | Event::Burst { from, to } => {
                vec![flight(from, to, '*', Ink::Item), (Shape::Ring(from, 1), Ink::Item)]
            }
            Event::FireHigh { from, to, .. } => vec![flight(from, to, '\'', Ink::Key)],
            Event::Thrown { what: Missile::Flashbang, from, to } => {
                vec![flight(from, to, 'o', Ink::Strong), (Shape::Ring(to, 3), Ink::Strong)]
            }
            Event::Thrown { from, to, .. } => vec![flight(from, to, 'o', Ink::Strong)],
            Event::Stance { who, from, to, .. } if to < from => {
                let broken = people.clone().filter(|enemy| enemy.id == who);
                broken.map(|enemy| (Shape::Ring(enemy.pos, 2), to.into())).collect()
            }
            Event::BombThrown { from, to, .. } => vec![flight(from, to, 'o', Ink::Danger)],
            Event::Blast { at } => vec![(Shape::Ring(at, 2), Ink::Danger)],
            Event::GhostThrew { from, to, .. } => vec![flight(from, to, '*', Ink::Ghost)],
            Event::GhostAppeared { at, .. } | Event::GhostAbility { at, .. } => {
                vec![(Shape::Ring(at, 4), Ink::Ghost)]
            }
            _ => Vec::new(),
        };
        let shapes: Vec<_> = events.iter().flat_map(shapes_of).collect();
        (!shapes.is_empty()).then_some(Self { shapes, step: 0 })
    }

    pub fn advanced(self) -> Option<Self> {
        (self.step + 1 < STEPS).then_some(Self { step: self.step + 1, ..self })
    }

    pub fn lay(&self, sheet: &mut Sheet, is_in_sight: impl Fn(Pos) -> bool) {
        let progress = f32::from(self.step + 1) / f32::from(STEPS);
        let mut touch = |pos: Pos, ink: Ink, strength: f32, glyph: Option<char>| {
            if is_in_sight(pos) {
                sheet.shine(pos, ink.rgb().mix(Rgb::BLACK, 0.25), strength);
                glyph.into_iter().for_each(|glyph| sheet.mark(pos, glyph, ink));
            }
        };
        for &(shape, ink) in &self.shapes {
            match shape {
                Shape::Flight { from, to, glyph } => {
                    let way: Vec<Pos> = line_between(from, to).chain([to]).collect();
                    let head = ((way.len() - 1) as f32 * progress) as usize;
                    for (&pos, behind) in way[..=head].iter().rev().zip(0..4u8) {
                        touch(
                            pos,
                            ink,
                            0.6 / f32::from(behind + 1),
                            (behind == 0).then_some(glyph),
                        );
                    }
                }
                Shape::Ring(centre, radius) => {
                    for pos in Rect::around(centre, radius).cells() {
                        let distance = (pos.distance_squared(centre) as f32).sqrt();
                        let nearness = 1.0 - (distance - progress * radius as f32).abs();
                        let glyph = (nearness > 0.6 && radius > 1).then_some('\'');
                        touch(pos, ink, nearness.max(0.0) * (0.75 - 0.5 * progress), glyph);
                    }
                }
            }
        }
    }
}
