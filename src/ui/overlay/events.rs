//! The overlay's timeline: moving between events of a kind, and walking back along a rout.

use super::{Overlay, Request, Subject, Tab};
use crate::mind::{Actor, EnemyId};
use crate::observe::chronicle::{Chronicle, describe, subject_of};
use crate::text::spaced;
use crate::turn::{Event, EventKind};
use crate::ui::panel::Card;
use crate::ui::style::{Ink, TextLine};
use ratatui::layout::Rect;
use strum::IntoEnumIterator;

/// The kinds whose names start with what has been typed, then those that only contain it.
pub fn kinds_like(typed: &str) -> Vec<EventKind> {
    let typed = typed.trim().to_lowercase().replace(' ', "_");
    let mut kinds: Vec<_> =
        EventKind::iter().filter(|kind| kind.as_ref().contains(&typed)).collect();
    kinds.sort_by_key(|kind| (!kind.as_ref().starts_with(&typed), <&str>::from(*kind)));
    kinds
}

impl Overlay {
    fn name(&self, id: EnemyId) -> String {
        let enemy = self.truth.frame.enemies.get(id.index());
        enemy.map_or_else(|| "someone".to_owned(), |enemy| enemy.name.clone())
    }

    pub fn look_at(&mut self, actor: Option<Actor>) {
        self.select(match actor {
            Some(Actor::Enemy(id)) => Some(Subject::Enemy(id)),
            Some(Actor::Ghost(id)) => Some(Subject::Ghost(id)),
            Some(Actor::Player) | None => None,
        });
    }

    pub(super) fn step_to_event(&mut self, chronicle: &Chronicle, forward: bool) -> Request {
        let (now, mut events) = (self.truth.frame.turn, chronicle.of_kind(self.kind));
        let found = match forward {
            true => events.find(|entry| entry.0 > now),
            false => events.rfind(|entry| entry.0 < now),
        };
        self.tab = Tab::Events;
        self.chain = None;
        match found {
            Some((turn, event)) => {
                self.look_at(subject_of(event));
                Request::Seek(*turn)
            }
            None if forward => Request::Say("There is no later one so far. U runs until there is."),
            None => Request::Say("There is no earlier one."),
        }
    }

    /// The first press names the causes, and each one after goes a link further back.
    pub(super) fn trace_rout(&mut self, chronicle: &Chronicle) -> Option<Request> {
        self.tab = Tab::Events;
        if let Some((links, visited)) = &mut self.chain {
            let next = visited.map_or(0, |index| (index + 1) % links.len());
            *visited = Some(next);
            self.subject = Some(Subject::Enemy(links[next].who));
            return Some(Request::Seek(links[next].turn));
        }
        let now = self.truth.frame.turn;
        let broken = self.enemy().filter(|enemy| enemy.alert && !enemy.morale.stance.resists());
        let who = broken.map(|enemy| enemy.id).or_else(|| chronicle.last_to_break(now));
        let links = who.map(|who| chronicle.causes(who, now, &|id| self.name(id)));
        self.chain = links.filter(|links| !links.is_empty()).map(|links| (links, None));
        if self.chain.is_none() {
            return Some(Request::Say("Nobody has broken since this game was opened."));
        }
        self.look_at(who.map(Actor::Enemy));
        None
    }

    pub(super) fn events(&self, chronicle: &Chronicle, area: Rect) -> Card {
        let entry = |ink: Ink, turn: u32, words: &str| {
            let mark = if ink == Ink::Key { '›' } else { ' ' };
            TextLine::of(ink, format!("{mark}{turn:>4} {words}")).wrap_under(6, area.width)
        };
        if let Some((links, visited)) = &self.chain {
            let ink = |index: usize| if *visited == Some(index) { Ink::Key } else { Ink::Text };
            let steps = links
                .iter()
                .enumerate()
                .flat_map(|(index, link)| entry(ink(index), link.turn, &link.words));
            let verdict = links.last().map(|first| {
                let followers =
                    chronicle.followers(first.who, self.truth.frame.turn.max(links[0].turn));
                let names: Vec<String> = followers.into_iter().map(|id| self.name(id)).collect();
                let with = if names.is_empty() { "nobody".to_owned() } else { names.join(", ") };
                TextLine::of(
                    Ink::Strong,
                    format!("It began with {}. Followed by: {with}.", self.name(first.who)),
                )
            });
            return Card::note(Ink::Strong, "Who started it? r walks back", steps.chain(verdict));
        }
        let (now, rows) = (self.truth.frame.turn, usize::from(area.height) - 1);
        let events: Vec<&(u32, Event)> = chronicle.of_kind(self.kind).collect();
        let kind = self.kind.map_or("all but routine".to_owned(), spaced);
        let mut card = Card::note(Ink::Strong, &format!("{kind}: {} in all", events.len()), []);
        let past = events.partition_point(|entry| entry.0 < now);
        // What is to come gets two thirds of the view, if it needs them. Some entries take two rows.
        let first =
            past.saturating_sub((rows / 3).max((rows * 3 / 4).saturating_sub(events.len() - past)));
        for (turn, event) in events.into_iter().skip(first) {
            let ink = match turn.cmp(&now) {
                std::cmp::Ordering::Less => Ink::Text,
                std::cmp::Ordering::Equal => Ink::Key,
                std::cmp::Ordering::Greater if card.lines.len() + 1 >= rows => break,
                std::cmp::Ordering::Greater => Ink::Dim,
            };
            card.lines.extend(entry(ink, *turn, &describe(event, &|id| self.name(id))));
        }
        card
    }
}
