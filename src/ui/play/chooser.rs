//! A whole screen for a choice that shapes a campaign: a card for each answer, and a picture of a place.

use super::Session;
use crate::game::Game;
use crate::observe::View;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::map::{Picture, Tags};
use crate::ui::panel::Card;
use crate::ui::stack::{Exit, Next, Screen};
use crate::ui::style::{Ink, Paper, TextLine};
use crate::ui::viewport::Viewport;
use crate::ui::widgets::Choices;
use ratatui::layout::Constraint::*;
use ratatui::layout::{Layout, Margin, Rect};

const CARD_WIDTH: u16 = 76;
/// The least width of a screen that has a picture beside the cards.
const WIDE: u16 = 110;

pub struct Chooser {
    title: String,
    words: Vec<TextLine>,
    /// Each with the place that it leads to.
    cards: Vec<(Card, Option<(Game, View)>)>,
    pub choices: Choices<Session>,
    /// Where Esc leads, if not to the screen beneath.
    pub back: Option<Exit>,
}

impl Chooser {
    pub fn new(title: impl Into<String>, words: impl IntoIterator<Item = TextLine>) -> Self {
        let words = words.into_iter().collect();
        Self {
            title: title.into(),
            words,
            cards: Vec::new(),
            choices: Choices::default(),
            back: None,
        }
    }

    pub fn add(
        &mut self,
        card: Card,
        place: Option<Game>,
        deed: impl Fn(&mut Session, &Context) -> Next<Session> + 'static,
    ) {
        let key = ('a'..='z').nth(self.cards.len());
        self.choices.add(key, "", deed);
        let title =
            TextLine::of(Ink::Key, format!("{}  ", key.unwrap_or(' '))).then(card.title.clone());
        self.cards.push((Card { title, ..card }, place.map(|game| (game.clone(), game.view()))));
    }

    /// From the first, unless that would leave the chosen one off the end.
    fn draw_cards(&self, canvas: &mut Canvas, mut area: Rect) {
        let cards: Vec<Card> =
            self.cards.iter().map(|(card, _)| card.clone().wrapped(area.width)).collect();
        let height = |cards: &[Card]| cards.iter().map(Card::height).sum::<usize>();
        let cursor = self.choices.cursor;
        let room = usize::from(area.height);
        let gap = u16::from(height(&cards) + cards.len() <= room + 1);
        let first =
            (0..cursor).find(|&first| height(&cards[first..=cursor]) <= room).unwrap_or(cursor);
        for (index, card) in cards.into_iter().enumerate().skip(first) {
            let used = Card { is_chosen: index == cursor, ..card }.draw(canvas, area);
            canvas.on_click(used, Gesture::Entry(index));
            if index == cursor {
                canvas.cursor = Some(used.as_position());
            }
            let step = (used.height + gap).min(area.height);
            area = Rect { y: area.y + step, height: area.height - step, ..area };
        }
    }
}

impl Screen<Session> for Chooser {
    fn handle(
        &mut self,
        gesture: Gesture,
        session: &mut Session,
        context: &Context,
    ) -> Next<Session> {
        match (gesture, self.back) {
            (Gesture::Key(Key::Esc), Some(exit)) => Next::Leave(exit),
            _ => self.choices.handle(gesture, session, context),
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Session, _: &Context) {
        let screen = canvas.area();
        let body = Rect { height: screen.height - 1, ..screen };
        canvas.cover(body, Paper::Panel);
        canvas.aim_clicks(screen, Target::Nothing);
        let mut body = body.inner(Margin::new(2, u16::from(screen.height > 30)));
        let place = self.cards.get(self.choices.cursor).and_then(|(_, place)| place.as_ref());
        if screen.width >= WIDE
            && let Some((game, view)) = place
        {
            let cards = Length(CARD_WIDTH.min(body.width / 2));
            let [left, right] = body.layout(&Layout::horizontal([cards, Fill(1)]).spacing(2));
            let port = Viewport::overview(right, view.tiles.bounds(), view.player.pos);
            let tags = Tags::default();
            let mut picture = Picture::of_view(game, view, &tags);
            picture.people.clear();
            picture.draw(canvas, port, |_| {});
            body = left;
        } else {
            body = body.centered_horizontally(Length(CARD_WIDTH));
        }
        let opening =
            [TextLine::of(Ink::Strong, &self.title)].into_iter().chain(self.words.clone());
        let opening: Vec<TextLine> = opening.flat_map(|line| line.wrap(body.width)).collect();
        let [top, rest] =
            body.layout(&Layout::vertical([Length(opening.len() as u16), Fill(1)]).spacing(1));
        canvas.lines(top, &opening);
        self.draw_cards(canvas, rest);
        canvas.keys(&Choices::<Session>::HINTS);
    }

    fn is_popup(&self) -> bool {
        true
    }
}
