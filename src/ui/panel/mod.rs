//! The side panel: a card for everyone in view, folding to rows as room runs out, and then notes.

mod card;
mod content;
mod gauge;
mod person;
mod rows;

pub use card::Card;
pub use content::Panel;
pub use gauge::{gauge, meter};
pub use person::{about, sum_lines, title};

use super::canvas::Canvas;
use super::input::Gesture;
use super::style::{Ink, Paper};
use crate::observe::EnemyFrame;
use person::Detail;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, Borders};

/// Rows kept for the chosen enemy's card, however many enemies there are.
const LEAST_CARD: usize = 5;

pub fn width_on(screen: Rect) -> u16 {
    match screen.width {
        ..110 => 40,
        110..150 => 44,
        150..190 => 50,
        _ => 60,
    }
}

fn height(cards: &[Card]) -> usize {
    cards.iter().map(Card::height).sum()
}

impl Panel<'_> {
    pub fn draw(mut self, canvas: &mut Canvas, area: Rect) {
        let edge = Block::new().borders(Borders::LEFT).border_style(canvas.theme.style(Ink::Faint));
        let mut left = edge.inner(area);
        canvas.paper(area, Paper::Panel);
        canvas.render(edge, Rect { width: area.width.min(1), ..area });
        let width = left.width;
        let urgent: Vec<Card> = self.urgent.drain(..).map(|card| card.wrapped(width)).collect();
        let least =
            if self.enemies.len() > 1 { self.enemies.len() + 1 + LEAST_CARD } else { LEAST_CARD };
        let room = usize::from(left.height)
            .saturating_sub(height(&urgent))
            .max(least)
            .min(left.height.into());
        let cards = self.all_cards(left.width, room).unwrap_or_else(|| {
            let used = rows::draw_rows(&self, canvas, left, room.saturating_sub(LEAST_CARD + 1));
            left = Rect { y: left.y + used, height: left.height - used, ..left };
            self.pressing_cards(left.width, room - usize::from(used))
        });
        let spare = usize::from(left.height).saturating_sub(height(&cards) + height(&urgent));
        let gap = u16::from(spare > 2 * (cards.len() + urgent.len()) + 4);
        let whole = cards.len() + urgent.len();
        for (index, card) in cards.into_iter().chain(urgent).chain(self.notes).enumerate() {
            let card = if index < whole { card } else { card.fitted(width, left.height.into()) };
            if left.height < 2 {
                break;
            } else if usize::from(left.height) >= card.height().min(3)
                && (index < whole || !card.lines.is_empty())
            {
                let place = card.draw(canvas, left);
                card.person.into_iter().for_each(|id| canvas.on_click(place, Gesture::Enemy(id)));
                let used = left.height.min(place.height + gap);
                left = Rect { y: left.y + used, height: left.height - used, ..left };
            }
        }
    }

    /// A card each, with as much in it as there is room for.
    fn all_cards(&self, width: u16, room: usize) -> Option<Vec<Card>> {
        if self.enemies.len() * 4 > room && self.enemies.len() > 1 {
            return None;
        }
        // Each card is written at most once, and a way is given up as soon as it overflows.
        let mut written: Vec<[Option<Card>; 3]> = vec![Default::default(); self.enemies.len()];
        let detail = |enemy: &EnemyFrame, (chosen, rest): (Detail, Detail)| {
            if self.selected == Some(enemy.id) { chosen } else { rest }
        };
        let fits = |&way: &(Detail, Detail)| {
            let mut used = 0;
            self.enemies.iter().zip(&mut written).all(|(enemy, cards)| {
                let detail = detail(enemy, way);
                let write = || self.card(enemy, detail, width);
                used += cards[detail as usize].get_or_insert_with(write).height();
                used <= room
            })
        };
        use Detail::*;
        let ways = [(Full, Full), (Full, Plain), (Plain, Plain), (Plain, Packed), (Packed, Packed)];
        let way = ways.into_iter().find(fits);
        let way = way.or((self.enemies.len() == 1).then_some((Packed, Packed)))?;
        let each = self.enemies.iter().zip(written);
        each.map(|(enemy, mut cards)| cards[detail(enemy, way) as usize].take()).collect()
    }

    /// Under the rows: the chosen enemy's card, and then the most dangerous others'.
    fn pressing_cards(&self, width: u16, room: usize) -> Vec<Card> {
        let mut order = self.enemies.clone();
        order.sort_by_key(|enemy| {
            std::cmp::Reverse((self.selected == Some(enemy.id), enemy.danger()))
        });
        let Some((first, others)) = order.split_first() else { return Vec::new() };
        let mut roomy =
            [Detail::Full, Detail::Plain].into_iter().map(|detail| self.card(first, detail, width));
        let first = roomy
            .find(|card| card.height() <= room)
            .unwrap_or_else(|| self.card(first, Detail::Packed, width));
        let mut used = first.height();
        let others =
            others.iter().map(|enemy| self.card(enemy, Detail::Packed, width)).take_while(|card| {
                used += card.height();
                used <= room
            });
        [first].into_iter().chain(others).collect()
    }
}
