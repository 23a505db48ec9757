//! The overlay's keys.

use super::events;
use super::inspected::{Backing, Request, Subject};
use super::layers::Layer;
use super::state::{Overlay, Question, Tab};
use crate::grid::Pos;
use crate::mind::PersonId;
use crate::turn::edit::Edit;
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::widgets::{Field, cycled};
use strum::IntoEnumIterator;

impl Overlay {
    pub(super) fn take_input(&mut self, gesture: Gesture, backing: &Backing) -> Option<Request> {
        match gesture {
            Gesture::Key(key) if self.typing.is_some() => return self.type_answer(key),
            Gesture::Key(Key::PageDown | Key::PageUp) | Gesture::Scroll(_) => {
                self.scroll.handle(gesture)
            }
            Gesture::Key(key) => return self.press(key, backing),
            Gesture::Cell(pos) => self.select(self.nearest(pos, |_| true)),
            _ => return Some(Request::Unhandled(gesture, self.subject)),
        }
        None
    }

    fn press(&mut self, key: Key, backing: &Backing) -> Option<Request> {
        let turn = self.truth.frame.turn;
        let enemy = self.enemy().map(|enemy| enemy.id);
        let edit = |make: fn(PersonId) -> Edit| enemy.map(|id| Request::Edit(make(id)));
        if !matches!(key, Key::Char('r' | 'v' | 'V' | '1'..='3')) {
            self.chain = None;
        }
        match key {
            Key::Esc | Key::Char('D') => return Some(Request::Close),
            Key::Char('.') => return Some(Request::Seek(turn.saturating_add(1))),
            Key::Char(',') => return Some(Request::Seek(turn.saturating_sub(1))),
            Key::Char('>') => return Some(Request::Seek(turn.saturating_add(10))),
            Key::Char('<') => return Some(Request::Seek(turn.saturating_sub(10))),
            Key::Char('s') => {
                let change = self.enemy().and_then(|enemy| enemy.mind.last_change.as_ref());
                return Some(
                    change.map_or(Request::Say("It has not changed stance yet."), |change| {
                        Request::Seek(change.turn)
                    }),
                );
            }
            Key::Char('+' | '=') => return edit(|id| Edit::Fortitude(id, 1)),
            Key::Char('-') => return edit(|id| Edit::Fortitude(id, -1)),
            Key::Char('w') => return edit(Edit::Wound),
            Key::Char('a') => return edit(Edit::Disarm),
            Key::Char('x') => return edit(Edit::KillLeaderOf),
            Key::Char('g') => self.typing = Some((Question::Turn, Field::default())),
            Key::Char('t') => self.typing = Some((Question::Kind, Field::default())),
            Key::Char('U') if backing.game.is_some() => {
                self.tab = Tab::Events;
                return Some(Request::RunUntil(self.kind));
            }
            // In a recording, all that will happen is already known.
            Key::Char(key @ ('e' | 'E' | 'U')) => {
                return Some(events::step_to_event(self, backing.chronicle, key != 'E'));
            }
            Key::Char('r') => return events::trace_rout(self, backing),
            Key::Char(digit @ '1'..='5') => self.switch_view(digit),
            Key::Char(key @ ('v' | 'V')) => {
                let layers: Vec<Layer> = Layer::iter().collect();
                self.layer = cycled(&layers, Some(self.layer), if key == 'v' { 1 } else { -1 })?;
            }
            Key::Tab | Key::BackTab => {
                let mut all: Vec<(Subject, Pos)> = self.everyone().collect();
                all.sort_by_key(|&(subject, pos)| {
                    (self.is_out(subject), pos.distance_squared(self.truth.frame.player.pos))
                });
                let all: Vec<Subject> = all.into_iter().map(|(subject, _)| subject).collect();
                self.select(cycled(&all, self.subject, if key == Key::Tab { 1 } else { -1 }));
            }
            _ => return Some(Request::Unhandled(Gesture::Key(key), self.subject)),
        }
        None
    }

    fn type_answer(&mut self, key: Key) -> Option<Request> {
        let (question, field) = self.typing.as_mut()?;
        match (key, *question) {
            (Key::Esc, _) => self.typing = None,
            (Key::Enter, Question::Turn) => {
                let turn = self.typing.take()?.1.text().trim().parse();
                return Some(
                    turn.map_or(Request::Say("That is not the number of a turn."), Request::Seek),
                );
            }
            (Key::Enter, Question::Kind) => {
                let kind = *events::kinds_like(field.text()).first()?;
                self.kind = if field.text().is_empty() { None } else { Some(kind) };
                self.tab = Tab::Events;
                self.typing = None;
            }
            _ => field.press(key),
        }
        None
    }

    /// 1 to 3 are an enemy's views, and 1 again its crowd's. 4 goes to a ghost, and again to the next. 5 is the timeline.
    fn switch_view(&mut self, digit: char) {
        let frame = &self.truth.frame;
        let ghosts: Vec<Subject> =
            frame.ghosts.iter().map(|ghost| Subject::Ghost(ghost.id)).collect();
        let here = self.focus().unwrap_or(frame.player.pos);
        let enemy = self.enemy().map(|enemy| Subject::Enemy(enemy.id));
        let enemy =
            enemy.or_else(|| self.nearest(here, |subject| matches!(subject, Subject::Enemy(_))));
        let (tab, subject) = match digit {
            '1' if self.tab == Tab::Morale && self.enemy().is_some() => (Tab::Crowd, enemy),
            '1' => (Tab::Morale, enemy),
            '2' => (Tab::Utility, enemy),
            '3' => (Tab::Mind, enemy),
            '4' => (Tab::Morale, cycled(&ghosts, self.subject, 1)),
            _ => (Tab::Events, None),
        };
        self.tab = tab;
        self.select(subject);
    }
}
