//! The overlay's timeline: moving between events of a kind, and walking back along a rout.

use super::inspected::{Backing, Request, Subject};
use super::state::{Overlay, Tab};
use crate::mind::Actor;
use crate::observe::chronicle::{Chronicle, subject_of};
use crate::observe::describe::describe;
use crate::text::{Name, spaced};
use crate::turn::{Event, EventKind};
use crate::ui::map::side_name;
use crate::ui::panel::Card;
use crate::ui::style::{Ink, TextLine};
use ratatui::layout::Rect;
use std::collections::BTreeSet;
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
    let now = overlay.truth.frame.turn;
    let mut events = chronicle.of_kind(overlay.kind);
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
    if let Some((links, visited)) = overlay.chain.as_mut().filter(|(links, _)| !links.is_empty()) {
        let next = visited.map_or(0, |index| (index + 1) % links.len());
        *visited = Some(next);
        overlay.subject = Some(Subject::Enemy(links[next].who));
        return Some(Request::Seek(links[next].turn));
    }
    let now = overlay.truth.frame.turn;
    let broken = overlay.enemy().filter(|enemy| enemy.alert && !enemy.morale.stance.resists());
    let who = broken.map(|enemy| enemy.id).or_else(|| chronicle.last_to_break(now));
    let links = who.map(|who| chronicle.causes(rules, who, now, &|id| overlay.name(id)));
    let links = links.unwrap_or_default();
    if links.is_empty() && accounts(overlay, backing).is_empty() {
        return Some(Request::Say("Nobody has broken since this game was opened."));
    }
    overlay.chain = Some((links, None));
    overlay.look_at(who.map(Actor::Person));
    None
}

/// Where several sides fight, each that has lost anyone, with its losses. The worst off is first.
fn accounts<'a>(
    overlay: &Overlay,
    backing: &Backing<'a>,
) -> Vec<(TextLine, Vec<&'a (u32, Event)>)> {
    let frame = &overlay.truth.frame;
    let sides: BTreeSet<Name> = frame.enemies.iter().map(|enemy| enemy.side).collect();
    if sides.len() < 2 {
        return Vec::new();
    }
    let mut accounts = Vec::new();
    for side in sides {
        let members = || frame.enemies.iter().filter(|enemy| enemy.side == side);
        let resisting = members().filter(|enemy| enemy.resists()).count();
        let heading = side_name(backing.rules, side)
            .and(Ink::Strong, format!(": {resisting} of {} still resist", members().count()));
        let is_member = |id| frame.person(id).is_some_and(|person| person.side == side);
        let losses = backing.chronicle.losses(is_member, frame.turn);
        if !losses.is_empty() {
            accounts.insert(if resisting == 0 { 0 } else { accounts.len() }, (heading, losses));
        }
    }
    accounts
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
        let mut lines = Vec::new();
        for (heading, losses) in accounts(overlay, backing) {
            lines.push(heading);
            for (turn, event) in losses {
                lines.extend(entry(
                    Ink::Text,
                    *turn,
                    &describe(rules, event, &|id| overlay.name(id)),
                ));
            }
        }
        if !lines.is_empty() && !links.is_empty() {
            lines.push(TextLine::of(Ink::Strong, "The latest rout"));
        }
        lines.extend(steps.chain(verdict));
        return Card::note(Ink::Strong, "Who started it? r walks back", lines);
    }
    let now = overlay.truth.frame.turn;
    let rows = usize::from(area.height) - 1;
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
