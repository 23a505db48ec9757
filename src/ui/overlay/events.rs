//! The overlay's timeline: moving between events of a kind, and walking back along a rout.

use super::inspected::{Backing, Request, Subject};
use super::state::{Overlay, Tab};
use crate::mind::Actor;
use crate::observe::chronicle::{Chronicle, subject_of};
use crate::observe::describe::describe;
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

pub fn step_to_event(overlay: &mut Overlay, chronicle: &Chronicle, forward: bool) -> Request {
    let (now, mut events) = (overlay.truth.frame.turn, chronicle.of_kind(overlay.kind));
    let found = match forward {
        true => events.find(|entry| entry.0 > now),
        false => events.rfind(|entry| entry.0 < now),
    };
    overlay.tab = Tab::Events;
    overlay.chain = None;
    match found {
        Some((turn, event)) => {
            overlay.look_at(subject_of(event));
            Request::Seek(*turn)
        }
        None if forward => Request::Say("There is no later one so far. U runs until there is."),
        None => Request::Say("There is no earlier one."),
    }
}

/// The first press names the causes, and each one after goes a link further back.
pub fn trace_rout(overlay: &mut Overlay, backing: &Backing) -> Option<Request> {
    let Backing { chronicle, rules, .. } = backing;
    overlay.tab = Tab::Events;
    if let Some((links, visited)) = &mut overlay.chain {
        let next = visited.map_or(0, |index| (index + 1) % links.len());
        *visited = Some(next);
        overlay.subject = Some(Subject::Enemy(links[next].who));
        return Some(Request::Seek(links[next].turn));
    }
    let now = overlay.truth.frame.turn;
    let broken = overlay.enemy().filter(|enemy| enemy.alert && !enemy.morale.stance.resists());
    let who = broken.map(|enemy| enemy.id).or_else(|| chronicle.last_to_break(now));
    let links = who.map(|who| chronicle.causes(rules, who, now, &|id| overlay.name(id)));
    overlay.chain = links.filter(|links| !links.is_empty()).map(|links| (links, None));
    if overlay.chain.is_none() {
        return Some(Request::Say("Nobody has broken since this game was opened."));
    }
    overlay.look_at(who.map(Actor::Person));
    None
}

pub fn card(overlay: &Overlay, backing: &Backing, area: Rect) -> Card {
    let Backing { chronicle, rules, .. } = backing;
    let entry = |ink: Ink, turn: u32, words: &str| {
        let mark = if ink == Ink::Key { '›' } else { ' ' };
        TextLine::of(ink, format!("{mark}{turn:>4} {words}")).wrap_under(6, area.width)
    };
    if let Some((links, visited)) = &overlay.chain {
        let ink = |index: usize| if *visited == Some(index) { Ink::Key } else { Ink::Text };
        let steps = links
            .iter()
            .enumerate()
            .flat_map(|(index, link)| entry(ink(index), link.turn, &link.words));
        let verdict = links.last().map(|first| {
            let followers =
                chronicle.followers(rules, first.who, overlay.truth.frame.turn.max(links[0].turn));
            let names: Vec<String> = followers.into_iter().map(|id| overlay.name(id)).collect();
            let with = if names.is_empty() { "nobody".to_owned() } else { names.join(", ") };
            TextLine::of(
                Ink::Strong,
                format!("It began with {}. Followed by: {with}.", overlay.name(first.who)),
            )
        });
        return Card::note(Ink::Strong, "Who started it? r walks back", steps.chain(verdict));
    }
    let (now, rows) = (overlay.truth.frame.turn, usize::from(area.height) - 1);
    let events: Vec<&(u32, Event)> = chronicle.of_kind(overlay.kind).collect();
    let kind = overlay.kind.map_or("all but routine".to_owned(), spaced);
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
        card.lines.extend(entry(ink, *turn, &describe(rules, event, &|id| overlay.name(id))));
    }
    card
}
