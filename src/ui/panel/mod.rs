//! The side panel: a card for everyone in view if there is room, and else one table; then notes.

mod card;
mod content;
mod crowd;
mod gauge;
mod person;
mod plan;
mod sums;

use super::canvas::Canvas;
use super::input::Gesture;
use super::style::{Ink, Paper, TextLine};
use crate::observe::EnemyFrame;
use crate::rules::LONGEST_LABEL;
pub use card::Card;
pub use content::Panel;
use crowd::CrowdTable;
pub use gauge::{gauge, meter};
use person::Detail;
pub use person::{about, sum_lines, title};
use ratatui::layout::{Margin, Rect};
use ratatui::widgets::{Block, Borders};
use sums::{Sum, verdict};

/// The height from which a plan's card and the verdict fit together.
const ROWS_FOR_BOTH: u16 = 26;

/// The rows allowed for a card in choosing between cards and the table. It is not measured, so that
/// the choice holds while lines come and go.
const USUAL_CARD: usize = 9;
/// A title, and what they will do next.
const LEAST_CARD: usize = 2;

/// The most that the panel takes from the map for numbers of three characters.
const MOST_WIDENING: u16 = 8;

/// Ten columns of three and the longest label fit in the narrowest.
fn usual_width(screen: Rect) -> u16 {
    match screen.width {
        ..110 => 46,
        110..150 => 50,
        _ => 60,
    }
}

fn height(cards: &[Card]) -> usize {
    cards.iter().map(Card::height).sum()
}

fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

impl Panel<'_> {
    /// It grows only when that keeps someone in the table.
    pub fn width_on(&self, screen: Rect) -> u16 {
        let usual = usual_width(screen);
        let fit_usually = usize::from(usual - 2 - LONGEST_LABEL as u16) / 3;
        let sums: Vec<Sum> =
            self.enemies.iter().take(fit_usually).map(|enemy| Sum::of(self, enemy)).collect();
        let columns: u16 = sums.iter().map(Sum::column_width).sum();
        (2 + LONGEST_LABEL as u16 + columns).clamp(usual, usual + MOST_WIDENING)
    }

    pub fn draw(mut self, canvas: &mut Canvas, area: Rect) {
        let edge = Block::new().borders(Borders::LEFT).border_style(canvas.theme.style(Ink::Faint));
        let mut left = edge.inner(area);
        canvas.paper(area, Paper::Panel);
        canvas.render(edge, Rect { width: area.width.min(1), ..area });
        let width = left.width;
        let plans = self.plan_cards(width);
        let mut urgent: Vec<Card> = self.urgent.drain(..).map(|card| card.wrapped(width)).collect();
        let sums: Vec<Sum> = self.enemies.iter().map(|enemy| Sum::of(&self, enemy)).collect();
        // A plan's card also says whom to work on, so a short panel makes do with that.
        let is_said_by_a_plan = self.plans.iter().any(|plan| plan.hangs_on.is_some());
        let has_verdict = sums.len() > 1 && !(is_said_by_a_plan && area.height < ROWS_FOR_BOTH);
        let verdict =
            if has_verdict { verdict(&self, &sums, Card::inside(width)) } else { Vec::new() };
        let reserved = verdict.len() + height(&plans);
        if let Some(advice) = self.advice.take().map(|card| card.wrapped(width)) {
            let needed = self.rows_for_sums(&sums, width) + reserved + height(&urgent);
            match needed + advice.height() <= left.height.into() {
                true => urgent.push(advice),
                false => self.notes.insert(
                    0,
                    Card::note(
                        Ink::Key,
                        "Advice",
                        [TextLine::of(Ink::Dim, "It is among the past messages.")],
                    ),
                ),
            }
        }
        let room = usize::from(left.height).saturating_sub(height(&urgent));
        let cards = self.card_each(width, room.saturating_sub(reserved));
        if cards.is_none() {
            let wanted = room.saturating_sub(reserved + LEAST_CARD);
            let most = usize::from(left.height).saturating_sub(verdict.len());
            let table = CrowdTable::of(&self, &sums, width - 1, wanted, most);
            left = self.draw_table(canvas, left, &table);
        }
        canvas.lines(left.inner(Margin::new(1, 0)), &verdict);
        left = below(left, verdict.len() as u16);
        let room = usize::from(left.height).saturating_sub(height(&urgent) + height(&plans));
        let cards = cards.unwrap_or_else(|| Vec::from_iter(self.chosen_card(width, room)));
        draw_cards(canvas, left, [plans, cards, urgent].concat(), self.notes);
    }

    /// The table and who is nearest to breaking, for a screen that lays them out for itself.
    pub fn crowd_lines(&self, width: u16) -> Vec<TextLine> {
        let sums: Vec<Sum> = self.enemies.iter().map(|enemy| Sum::of(self, enemy)).collect();
        let table = CrowdTable::of(self, &sums, width, usize::MAX, usize::MAX);
        [table.lines, verdict(self, &sums, width)].concat()
    }

    /// The rows that show every line of every sum, for which advice gives way.
    fn rows_for_sums(&self, sums: &[Sum], width: u16) -> usize {
        match self.enemies[..] {
            [] => 0,
            [only] => self.card(only, Detail::Sum, width).height(),
            _ => CrowdTable::rows_without_extras(self, sums) + LEAST_CARD,
        }
    }

    /// Returns the area that is left.
    fn draw_table(&self, canvas: &mut Canvas, area: Rect, table: &CrowdTable) -> Rect {
        let inside = Rect { x: area.x + 1, width: area.width - 1, ..area };
        for &(id, start, width) in &table.columns {
            let column =
                Rect::new(inside.x + start, inside.y, width, table.rows).intersection(area);
            canvas.on_click(column, Gesture::Enemy(id));
            if self.selected == Some(id) {
                canvas.paper(column, Paper::Raised);
            }
        }
        canvas.lines(inside, &table.lines);
        below(area, table.lines.len() as u16)
    }

    fn card_each(&self, width: u16, room: usize) -> Option<Vec<Card>> {
        match self.enemies[..] {
            [] => return Some(Vec::new()),
            [only] => return Some(vec![self.fullest_card(only, width, room, Detail::Sum)]),
            _ if self.enemies.len() * USUAL_CARD > room => return None,
            _ => {}
        }
        let each = |chosen: Detail, rest: Detail| -> Vec<Card> {
            let detail =
                |enemy: &EnemyFrame| if self.selected == Some(enemy.id) { chosen } else { rest };
            self.enemies.iter().map(|enemy| self.card(enemy, detail(enemy), width)).collect()
        };
        let ways =
            [(Detail::Full, Detail::Full), (Detail::Full, Detail::Sum), (Detail::Sum, Detail::Sum)];
        ways.into_iter()
            .map(|(chosen, rest)| each(chosen, rest))
            .find(|cards| height(cards) <= room)
    }

    fn chosen_card(&self, width: u16, room: usize) -> Option<Card> {
        let enemy = self.enemies.iter().find(|enemy| self.selected == Some(enemy.id))?;
        let card = self.fullest_card(enemy, width, room, Detail::Brief);
        (room > 0).then(|| card.fitted(width, room))
    }

    fn fullest_card(&self, enemy: &EnemyFrame, width: u16, room: usize, least: Detail) -> Card {
        let fuller = [Detail::Full, Detail::Sum].into_iter().filter(|&detail| detail > least);
        let mut cards = fuller.map(|detail| self.card(enemy, detail, width));
        cards.find(|card| card.height() <= room).unwrap_or_else(|| self.card(enemy, least, width))
    }
}

/// The `notes` get what room the `cards` leave.
fn draw_cards(canvas: &mut Canvas, mut area: Rect, cards: Vec<Card>, notes: Vec<Card>) {
    let spare = usize::from(area.height).saturating_sub(height(&cards));
    let gap = u16::from(spare > 2 * cards.len() + 4);
    for card in cards {
        if area.height > 0 {
            let place = card.draw(canvas, area);
            card.person.into_iter().for_each(|id| canvas.on_click(place, Gesture::Enemy(id)));
            area = below(area, place.height + gap);
        }
    }
    for note in notes {
        let note = note.fitted(area.width, area.height.into());
        if !note.lines.is_empty() {
            area = below(area, note.draw(canvas, area).height + gap);
        }
    }
}
