//! What the overlay is looking at, and how.

use super::inspected::{Inspected, Subject};
use super::layers::Layer;
use crate::grid::Pos;
use crate::mind::{Actor, PersonId};
use crate::observe::chronicle::Link;
use crate::observe::{EnemyFrame, GhostFrame};
use crate::rules::Rules;
use crate::turn::EventKind;
use crate::ui::map::{Tags, Truth};
use crate::ui::widgets::{Field, Scroll};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Morale,
    Utility,
    Mind,
    Events,
    /// The other face of `Morale`.
    Crowd,
}

/// What is being typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Turn,
    Kind,
}

pub struct Overlay {
    pub(super) truth: Truth,
    pub(super) revision: u64,
    pub(super) tags: Tags,
    pub(super) subject: Option<Subject>,
    pub(super) tab: Tab,
    pub(super) layer: Layer,
    pub(super) scroll: Scroll,
    pub(super) typing: Option<(Question, Field)>,
    /// The kind of event that the timeline is narrowed to.
    pub(super) kind: Option<EventKind>,
    /// The causes of a rout, latest first, and the one that has been walked back to.
    pub(super) chain: Option<(Vec<Link>, Option<usize>)>,
}

impl Overlay {
    /// Opens on an enemy, or else on whoever is nearest the player.
    pub fn new(inspected: &impl Inspected, tags: Tags, enemy: Option<PersonId>) -> Self {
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
    pub(super) fn settle(&mut self, rules: &Rules) {
        if self.focus().is_none() {
            let here = self.truth.frame.player.pos;
            let is_enemy =
                |subject: Subject| matches!(subject, Subject::Enemy(_)) && !self.is_out(subject);
            self.subject = self.nearest(here, is_enemy).or_else(|| self.nearest(here, |_| true));
        }
        let focus = self.focus().unwrap_or(self.truth.frame.player.pos);
        let mut people: Vec<&EnemyFrame> =
            self.truth.frame.people().filter(|enemy| enemy.is_active()).collect();
        people.sort_by_key(|enemy| enemy.pos.distance_squared(focus));
        self.tags.update(rules, people.into_iter());
    }

    pub(super) fn enemy(&self) -> Option<&EnemyFrame> {
        self.truth.frame.people().find(|enemy| self.subject == Some(Subject::Enemy(enemy.id)))
    }

    pub(super) fn ghost(&self) -> Option<&GhostFrame> {
        self.truth.frame.ghosts.iter().find(|ghost| self.subject == Some(Subject::Ghost(ghost.id)))
    }

    pub(super) fn focus(&self) -> Option<Pos> {
        self.enemy().map(|enemy| enemy.pos).or(self.ghost().map(|ghost| ghost.pos))
    }

    pub(super) fn everyone(&self) -> impl Iterator<Item = (Subject, Pos)> {
        let frame = &self.truth.frame;
        let enemies = frame.people().map(|enemy| (Subject::Enemy(enemy.id), enemy.pos));
        enemies.chain(frame.ghosts.iter().map(|ghost| (Subject::Ghost(ghost.id), ghost.pos)))
    }

    pub(super) fn is_out(&self, subject: Subject) -> bool {
        let Subject::Enemy(id) = subject else { return false };
        self.truth.frame.person(id).is_none_or(|enemy| !enemy.is_active())
    }

    pub(super) fn nearest(&self, to: Pos, wanted: impl Fn(Subject) -> bool) -> Option<Subject> {
        let candidates = self.everyone().filter(|&(subject, _)| wanted(subject));
        candidates.min_by_key(|(_, pos)| pos.distance_squared(to)).map(|(subject, _)| subject)
    }

    pub(super) fn select(&mut self, subject: Option<Subject>) {
        self.subject = subject.or(self.subject);
        self.scroll.to(0);
    }

    pub(super) fn name(&self, id: PersonId) -> String {
        let enemy = self.truth.frame.person(id);
        enemy.map_or_else(|| "someone".to_owned(), |enemy| enemy.name.clone())
    }

    pub fn look_at(&mut self, actor: Option<Actor>) {
        self.select(match actor {
            Some(Actor::PLAYER) | None => None,
            Some(Actor::Person(id)) => Some(Subject::Enemy(id)),
            Some(Actor::Ghost(id)) => Some(Subject::Ghost(id)),
        });
    }
}
