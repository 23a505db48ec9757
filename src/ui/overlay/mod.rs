//! The debug overlay, which answers "why did it do that?" from a frame.

mod chart;
mod draw;
mod enemy_views;
mod events;
mod ghost_view;
mod layers;

pub use draw::Backing;

use super::app::Gesture;
use super::draw::map::Truth;
use super::keys::Key;
use super::popup::Page;
use crate::grid::Pos;
use crate::map::Map;
use crate::mind::{EnemyId, GhostId};
use crate::observe::chronicle::{Chronicle, Link};
use crate::observe::{EnemyFrame, Frame, GhostFrame};
use crate::turn::EventKind;
use crate::turn::edit::Edit;
use layers::Layer;
use std::cell::Cell;
use strum::IntoEnumIterator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Enemy(EnemyId),
    Ghost(GhostId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Morale,
    Utility,
    Mind,
    Events,
}

/// What is being typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Question {
    Turn,
    Kind,
}

/// What the overlay needs its owner to do.
pub enum Request {
    Nothing,
    Close,
    Help,
    Say(&'static str),
    Seek(u32),
    RunUntil(Option<EventKind>),
    Edit(Edit),
    /// It has no use for this input.
    Unhandled,
}

pub struct Overlay {
    truth: Truth,
    subject: Option<Subject>,
    tab: Tab,
    layer: Layer,
    /// Drawing holds it within the view, since only drawing knows how much fits.
    scroll: Cell<usize>,
    typing: Option<(Question, String)>,
    /// The kind of event that the timeline is narrowed to.
    kind: Option<EventKind>,
    /// The causes of a rout, latest first, and the one that has been walked back to.
    chain: Option<(Vec<Link>, Option<usize>)>,
}

/// The entry `step` places on from `current`, wrapping round.
pub fn cycled<T: Copy + PartialEq>(all: &[T], current: Option<T>, step: isize) -> Option<T> {
    let index = all
        .iter()
        .position(|&entry| Some(entry) == current)
        .map_or(0, |index| index as isize + step);
    all.get(index.rem_euclid(all.len().max(1) as isize) as usize).copied()
}

impl Overlay {
    /// Opens on an enemy, or else on whoever is nearest the player.
    pub fn new(map: &Map, frame: Frame, enemy: Option<EnemyId>) -> Self {
        let (truth, subject) = (Truth::new(map, frame), enemy.map(Subject::Enemy));
        let mut overlay = Self {
            truth,
            subject,
            tab: Tab::Morale,
            layer: Layer::Sight,
            scroll: Cell::new(0),
            typing: None,
            kind: None,
            chain: None,
        };
        overlay.keep_subject_valid();
        overlay
    }

    pub fn show(&mut self, map: &Map, frame: Frame) {
        self.truth = Truth::new(map, frame);
        self.keep_subject_valid();
    }

    fn keep_subject_valid(&mut self) {
        if self.enemy().is_none() && self.ghost().is_none() {
            let here = self.truth.frame.player.pos;
            let is_enemy =
                |subject: Subject| matches!(subject, Subject::Enemy(_)) && !self.is_out(subject);
            self.subject = self.nearest(here, is_enemy).or_else(|| self.nearest(here, |_| true));
        }
    }

    pub fn subject(&self) -> Option<Subject> {
        self.subject
    }

    pub fn enemy(&self) -> Option<&EnemyFrame> {
        self.truth.frame.enemies.iter().find(|enemy| self.subject == Some(Subject::Enemy(enemy.id)))
    }

    fn ghost(&self) -> Option<&GhostFrame> {
        self.truth.frame.ghosts.iter().find(|ghost| self.subject == Some(Subject::Ghost(ghost.id)))
    }

    fn everyone(&self) -> impl Iterator<Item = (Subject, Pos)> {
        let frame = &self.truth.frame;
        let enemies = frame.enemies.iter().map(|enemy| (Subject::Enemy(enemy.id), enemy.pos));
        enemies.chain(frame.ghosts.iter().map(|ghost| (Subject::Ghost(ghost.id), ghost.pos)))
    }

    fn is_out(&self, subject: Subject) -> bool {
        let Subject::Enemy(id) = subject else { return false };
        self.truth.frame.enemies.get(id.index()).is_none_or(|enemy| !enemy.is_active())
    }

    fn nearest(&self, to: Pos, wanted: impl Fn(Subject) -> bool) -> Option<Subject> {
        let candidates = self.everyone().filter(|&(subject, _)| wanted(subject));
        candidates.min_by_key(|(_, pos)| pos.distance_squared(to)).map(|(subject, _)| subject)
    }

    pub fn handle(&mut self, gesture: Gesture, chronicle: &Chronicle) -> Request {
        if let Some(request) = self.type_answer(gesture) {
            return request;
        }
        let (turn, enemy) = (self.truth.frame.turn, self.enemy().map(|enemy| enemy.id));
        let edit = |make: fn(EnemyId) -> Edit| {
            enemy.map_or(Request::Nothing, |id| Request::Edit(make(id)))
        };
        let Gesture::Key(key) = gesture else { return self.point(gesture) };
        if !matches!(key, Key::Char('r' | 'v' | 'V' | '1'..='3') | Key::PageDown | Key::PageUp) {
            self.chain = None;
        }
        match key {
            Key::Esc | Key::Char('D') => return Request::Close,
            Key::Char('?') => return Request::Help,
            Key::Char('.') => return Request::Seek(turn.saturating_add(1)),
            Key::Char(',') => return Request::Seek(turn.saturating_sub(1)),
            Key::Char('>') => return Request::Seek(turn.saturating_add(10)),
            Key::Char('<') => return Request::Seek(turn.saturating_sub(10)),
            Key::Char('s') => {
                let change = self.enemy().and_then(|enemy| enemy.mind.last_change.as_ref());
                return change.map_or(Request::Say("It has not changed stance yet."), |change| {
                    Request::Seek(change.turn)
                });
            }
            Key::Char('+' | '=') => return edit(|id| Edit::Fortitude(id, 1)),
            Key::Char('-') => return edit(|id| Edit::Fortitude(id, -1)),
            Key::Char('w') => return edit(Edit::Wound),
            Key::Char('a') => return edit(Edit::Disarm),
            Key::Char('x') => return edit(Edit::KillLeaderOf),
            Key::Char('g') => self.typing = Some((Question::Turn, String::new())),
            Key::Char('t') => self.typing = Some((Question::Kind, String::new())),
            Key::Char(key @ ('e' | 'E')) => return self.step_to_event(chronicle, key == 'e'),
            Key::Char('U') => {
                self.tab = Tab::Events;
                return Request::RunUntil(self.kind);
            }
            Key::Char('r') => return self.trace_rout(chronicle),
            Key::Char('5') => {
                self.tab = Tab::Events;
                self.scroll.set(0);
            }
            Key::Char(digit @ '1'..='4') => self.switch_view(digit),
            Key::Char('v') => {
                self.layer = cycled(&Layer::iter().collect::<Vec<_>>(), Some(self.layer), 1)
                    .unwrap_or(self.layer)
            }
            Key::Char('V') => {
                self.layer = cycled(&Layer::iter().collect::<Vec<_>>(), Some(self.layer), -1)
                    .unwrap_or(self.layer)
            }
            Key::Tab | Key::BackTab => {
                let mut all: Vec<(Subject, Pos)> = self.everyone().collect();
                all.sort_by_key(|&(subject, pos)| {
                    (self.is_out(subject), pos.distance_squared(self.truth.frame.player.pos))
                });
                let all: Vec<Subject> = all.into_iter().map(|(subject, _)| subject).collect();
                self.select(cycled(&all, self.subject, if key == Key::Tab { 1 } else { -1 }));
            }
            Key::PageDown => return self.point(Gesture::Scroll(8)),
            Key::PageUp => return self.point(Gesture::Scroll(-8)),
            _ => return Request::Unhandled,
        }
        Request::Nothing
    }

    fn point(&mut self, gesture: Gesture) -> Request {
        match gesture {
            Gesture::Scroll(lines) => {
                self.scroll.set(self.scroll.get().saturating_add_signed(lines as isize))
            }
            Gesture::Cell(pos) => self.select(self.nearest(pos, |_| true)),
            _ => return Request::Unhandled,
        }
        Request::Nothing
    }

    fn type_answer(&mut self, gesture: Gesture) -> Option<Request> {
        let (question, typed) = self.typing.as_mut()?;
        match (gesture, *question) {
            (Gesture::Key(Key::Char(digit @ '0'..='9')), Question::Turn) if typed.len() < 9 => {
                typed.push(digit)
            }
            (Gesture::Key(Key::Char(letter)), Question::Kind) if typed.len() < 20 => {
                typed.push(letter.to_ascii_lowercase())
            }
            (Gesture::Key(Key::Backspace), _) => _ = typed.pop(),
            (Gesture::Key(Key::Enter), Question::Turn) => {
                return Some(self.typing.take()?.1.parse().map_or(Request::Nothing, Request::Seek));
            }
            (Gesture::Key(Key::Enter), Question::Kind) => {
                if let Some(&kind) = events::kinds_like(typed).first() {
                    self.kind = Some(kind).filter(|_| !typed.is_empty());
                    (self.tab, self.typing) = (Tab::Events, None);
                }
            }
            (Gesture::Key(Key::Esc), _) => self.typing = None,
            _ => {}
        }
        Some(Request::Nothing)
    }

    fn select(&mut self, subject: Option<Subject>) {
        self.subject = subject.or(self.subject);
        self.scroll.set(0);
    }

    /// 1 to 3 are an enemy's views. 4 goes to a ghost, and again to the next.
    fn switch_view(&mut self, digit: char) {
        let frame = &self.truth.frame;
        let ghosts: Vec<Subject> =
            frame.ghosts.iter().map(|ghost| Subject::Ghost(ghost.id)).collect();
        let here = self.ghost().map_or(frame.player.pos, |ghost| ghost.pos);
        match digit {
            '4' => {
                self.tab = Tab::Morale;
                self.select(cycled(&ghosts, self.subject, 1));
            }
            _ => {
                self.tab = [Tab::Morale, Tab::Utility, Tab::Mind][digit as usize - '1' as usize];
                let enemy = self.enemy().map(|enemy| Subject::Enemy(enemy.id));
                self.select(enemy.or_else(|| {
                    self.nearest(here, |subject| matches!(subject, Subject::Enemy(_)))
                }));
            }
        }
    }

    pub fn help() -> Page {
        let lines = [
            "The overlay lifts the fog and shows the values behind each decision.",
            "",
            "Tab, click   choose any enemy or ghost: those in play first, nearest first",
            "1 2 3 4      its morale, its utility scores, its mind; a ghost's states",
            "5            the timeline of events",
            "PgDn PgUp    scroll a long view",
            "v V          map layer: sight, cover, escape, noise, path, rooms",
            "",
            ". ,  > <     one turn on or back, or ten",
            "Space  [ ]   run or pause, slower, faster",
            "g            go to a turn",
            "s            jump to this enemy's last change of stance",
            "e E          the next event, or the one before",
            "t            narrow the timeline to one kind of event",
            "U            run until such an event happens",
            "r            who started this rout? Again to walk back along the causes",
            "arrows       move the player",
            "",
            "+ -          what if its starting fortitude were higher, or lower?",
            "w  a  x      what if it were wounded, had no ammo, had no leader?",
            "f            force a ghost into a state",
            "R            reread the map and rules files, and restart on the same seed",
            "",
            "After a rewind and an edit, . replays your own moves in the changed world.",
            "The term \"sticking\" is for doing what it did last turn.",
            "A replay has no what-if, and no escape or noise layer.",
        ];
        Page::of_text("Overlay help", &lines)
    }
}
