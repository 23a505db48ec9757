//! The debug overlay, which answers "why did it do that?" from a frame.

mod chart;
mod draw;
mod enemy_views;
mod events;
mod ghost_view;
mod input;
mod layers;

use super::app::{Context, Gesture};
use super::canvas::Canvas;
use super::help::Help;
use super::keys::Key;
use super::map::{Scars, Tags, Truth};
use super::stack::{Next, Screen};
use super::widgets::{Field, Scroll};
use crate::game::Game;
use crate::grid::Pos;
use crate::map::Map;
use crate::mind::{Actor, EnemyId, GhostId};
use crate::observe::chronicle::{Chronicle, Link};
use crate::observe::{EnemyFrame, GhostFrame};
use crate::rules::Rules;
use crate::turn::EventKind;
use crate::turn::edit::Edit;
use layers::Layer;

/// What the overlay can be opened on: a game or a recording.
pub trait Inspected: Sized {
    /// Changes whenever `truth` would.
    fn revision(&self) -> u64;
    fn truth(&self) -> Truth;
    fn backing(&self) -> Backing<'_>;
    /// Someone's recent totals, oldest first.
    fn totals(&self, who: EnemyId) -> Vec<i32>;
    fn serve(&mut self, request: Request, context: &Context) -> Next<Self>;

    /// Whom the overlay should turn to.
    fn take_spotlight(&mut self) -> Option<Actor> {
        None
    }
}

/// What the overlay is given besides its frame.
pub struct Backing<'a> {
    pub map: &'a Map,
    pub rules: &'a Rules,
    /// A live game, for the layers that recordings do not hold.
    pub game: Option<&'a Game>,
    pub chronicle: &'a Chronicle,
    pub scars: &'a Scars,
    pub last_turn: u32,
    pub running: bool,
    pub notice: Option<&'a str>,
}

/// What the overlay needs done to what it inspects.
pub enum Request {
    Close,
    Say(&'static str),
    Seek(u32),
    RunUntil(Option<EventKind>),
    Edit(Edit),
    /// It has no use for this input.
    Unhandled(Gesture, Option<Subject>),
}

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

pub struct Overlay {
    truth: Truth,
    revision: u64,
    tags: Tags,
    subject: Option<Subject>,
    tab: Tab,
    layer: Layer,
    scroll: Scroll,
    typing: Option<(Question, Field)>,
    /// The kind of event that the timeline is narrowed to.
    kind: Option<EventKind>,
    /// The causes of a rout, latest first, and the one that has been walked back to.
    chain: Option<(Vec<Link>, Option<usize>)>,
}

impl<S: Inspected> Screen<S> for Overlay {
    fn handle(&mut self, gesture: Gesture, shared: &mut S, context: &Context) -> Next<S> {
        if gesture == Gesture::Key(Key::Char('?')) && self.typing.is_none() {
            return Next::open(Help::of_overlay());
        }
        let request = self.take_input(gesture, &shared.backing());
        match request {
            None => Next::Stay,
            Some(Request::Close) => {
                shared.serve(Request::Close, context);
                Next::Close
            }
            Some(request) => shared.serve(request, context),
        }
    }

    fn paste(&mut self, text: &str, _: &Context) {
        self.typing.iter_mut().for_each(|(_, field)| field.paste(text));
    }

    fn catch_up(&mut self, shared: &mut S) {
        if self.revision != shared.revision() {
            self.truth = shared.truth();
            self.revision = shared.revision();
        }
        if let Some(who) = shared.take_spotlight() {
            self.look_at(Some(who));
        }
        self.settle(shared.backing().rules);
    }

    fn draw(&self, canvas: &mut Canvas, shared: &S, _: &Context) {
        let totals = self.enemy().map(|enemy| shared.totals(enemy.id)).unwrap_or_default();
        self.draw_all(canvas, &shared.backing(), &totals);
    }
}

impl Overlay {
    /// Opens on an enemy, or else on whoever is nearest the player.
    pub fn new(inspected: &impl Inspected, tags: Tags, enemy: Option<EnemyId>) -> Self {
        let mut overlay = Self {
            truth: inspected.truth(),
            revision: inspected.revision(),
            tags,
            subject: enemy.map(Subject::Enemy),
            tab: Tab::Morale,
            layer: Layer::Sight,
            scroll: Scroll::default(),
            typing: None,
            kind: None,
            chain: None,
        };
        overlay.settle(inspected.backing().rules);
        overlay
    }

    /// Sees that there is a subject, and that those around it have tags.
    fn settle(&mut self, rules: &Rules) {
        if self.focus().is_none() {
            let here = self.truth.frame.player.pos;
            let is_enemy =
                |subject: Subject| matches!(subject, Subject::Enemy(_)) && !self.is_out(subject);
            self.subject = self.nearest(here, is_enemy).or_else(|| self.nearest(here, |_| true));
        }
        let focus = self.focus().unwrap_or(self.truth.frame.player.pos);
        let mut people: Vec<&EnemyFrame> =
            self.truth.frame.enemies.iter().filter(|enemy| enemy.is_active()).collect();
        people.sort_by_key(|enemy| enemy.pos.distance_squared(focus));
        self.tags.update(rules, people.into_iter());
    }

    fn enemy(&self) -> Option<&EnemyFrame> {
        self.truth.frame.enemies.iter().find(|enemy| self.subject == Some(Subject::Enemy(enemy.id)))
    }

    fn ghost(&self) -> Option<&GhostFrame> {
        self.truth.frame.ghosts.iter().find(|ghost| self.subject == Some(Subject::Ghost(ghost.id)))
    }

    fn focus(&self) -> Option<Pos> {
        self.enemy().map(|enemy| enemy.pos).or(self.ghost().map(|ghost| ghost.pos))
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

    fn select(&mut self, subject: Option<Subject>) {
        self.subject = subject.or(self.subject);
        self.scroll.to(0);
    }
}
