//! The events of a whole game, with the fog lifted: finding the next of a kind, and tracing a rout
//! back to whoever started it.

use super::describe::{Names, describe};
use crate::mind::{Actor, PersonId};
use crate::rules::{Factor, Origin, Rules};
use crate::turn::{Event, EventKind};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Chronicle(Vec<(u32, Event)>);

/// One step back along a chain of causes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub turn: u32,
    pub who: PersonId,
    pub words: String,
}

impl Chronicle {
    /// Notes a turn's events, in place of any from that turn on.
    pub fn note(&mut self, turn: u32, events: impl IntoIterator<Item = Event>) {
        self.0.truncate(self.0.partition_point(|entry| entry.0 < turn));
        self.0.extend(events.into_iter().map(|event| (turn, event)));
    }

    /// Those of a kind or, with none, all but the ones that come nearly every turn.
    pub fn of_kind(
        &self,
        wanted: Option<EventKind>,
    ) -> impl DoubleEndedIterator<Item = &(u32, Event)> {
        use EventKind::{Countdown, Door, GhostState, HandsUp, Reloaded, Speech};
        self.0.iter().filter(move |(_, event)| match (wanted, event.into()) {
            (Some(wanted), kind) => kind == wanted,
            (None, kind) => {
                !matches!(kind, Countdown | Door | GhostState | HandsUp | Reloaded | Speech)
            }
        })
    }

    /// Everything up to the end of a turn, latest first.
    pub fn back_from(&self, turn: u32) -> impl Iterator<Item = &Event> {
        self.0[..self.0.partition_point(|entry| entry.0 <= turn)].iter().rev().map(|entry| &entry.1)
    }

    /// Whoever last broke, by this turn.
    pub fn last_to_break(&self, turn: u32) -> Option<PersonId> {
        let mut past = self.0.iter().rev().filter(|entry| entry.0 <= turn);
        past.find_map(|(_, event)| is_break(event).then(|| event.people().next())?)
    }

    /// What put each of some people out of the fight by this turn, in order: a break from which
    /// they have not rallied, a takedown, or death.
    pub fn losses(&self, among: impl Fn(PersonId) -> bool, turn: u32) -> Vec<&(u32, Event)> {
        let mut losses: Vec<&(u32, Event)> = Vec::new();
        for entry in self.0.iter().take_while(|entry| entry.0 <= turn) {
            let Some(who) = entry.1.people().next().filter(|&who| among(who)) else { continue };
            let is_theirs = |loss: &&(u32, Event)| loss.1.people().next() == Some(who);
            match entry.1 {
                Event::Killed { .. } | Event::TakeDown { success: true, .. } => losses.push(entry),
                Event::Stance { to, .. } if to.resists() => losses.retain(|loss| !is_theirs(loss)),
                _ if is_break(&entry.1) && !losses.iter().any(is_theirs) => losses.push(entry),
                _ => {}
            }
        }
        losses
    }

    /// Everyone else whose latest fall, by this turn, goes back to this person.
    pub fn followers(&self, rules: &Rules, first: PersonId, turn: u32) -> BTreeSet<PersonId> {
        let mut followers = BTreeSet::new();
        for (_, event) in self.0.iter().take_while(|entry| entry.0 <= turn) {
            if let Event::Stance { who, from, to, source, cause } = *event
                && to < from
            {
                match source.and_then(Actor::npc) {
                    Some(other)
                        if is_break(event)
                            && comes_from_a_friend(rules, cause)
                            && (other == first || followers.contains(&other)) =>
                    {
                        followers.insert(who)
                    }
                    _ => followers.remove(&who),
                };
            }
        }
        followers.remove(&first);
        followers
    }

    /// Why someone's nerve last fell, then what had happened to whoever caused that, and so on back
    /// to a foe, a ghost, or someone who never had the nerve.
    pub fn causes(&self, rules: &Rules, who: PersonId, turn: u32, names: Names) -> Vec<Link> {
        let mut before = self.0.partition_point(|entry| entry.0 <= turn);
        let mut subject = Some(who);
        let mut links = Vec::new();
        while let Some(who) = subject {
            let is_first = links.is_empty();
            let befell = |(_, event): &(u32, Event)| {
                let is_fate = match event {
                    Event::Killed { .. } | Event::TakeDown { success: true, .. } => !is_first,
                    Event::Stance { from, to, .. } => !is_first || to < from,
                    event => is_break(event),
                };
                is_fate && event.people().next() == Some(who)
            };
            let Some(index) = self.0[..before].iter().rposition(befell) else { break };
            let (turn, event) = &self.0[index];
            // Someone who was only out of sight, or had rallied since, started nothing.
            if !is_first && matches!(event, Event::Stance { .. }) && !is_break(event) {
                break;
            }
            links.push(Link { turn: *turn, who, words: describe(rules, event, names) });
            before = index;
            subject = match *event {
                Event::Stance { source, cause, .. } if comes_from_a_friend(rules, cause) => {
                    source.and_then(Actor::npc)
                }
                _ => None,
            };
        }
        links
    }
}

/// A rout goes back from friend to friend, and starts where a foe's demand or gun did the breaking.
fn comes_from_a_friend(rules: &Rules, cause: Option<Factor>) -> bool {
    cause.and_then(|line| rules.origin(line)).is_some_and(|origin| origin != Origin::Demand)
}

fn is_break(event: &Event) -> bool {
    match *event {
        Event::Stance { from, to, .. } => to < from && !to.resists(),
        Event::Alerted { stance, .. } => !stance.resists(),
        _ => false,
    }
}

/// Whom or what an event is about, if not the player.
pub fn subject_of(event: &Event) -> Option<Actor> {
    use Event::*;
    match *event {
        GhostState { who, .. }
        | GhostThrew { who, .. }
        | GhostAppeared { who, .. }
        | GhostAtCamera { who }
        | GhostAbility { who, .. }
        | GhostActed { who, .. }
        | GhostFelt { who }
        | GhostRose { who }
        | Reading { who, .. }
        | Learned { who, .. }
        | Misread { who, .. }
        | Scrap { who, .. }
        | Called { who, .. }
        | Angered { who }
        | Calmed { who }
        | Named { who, .. } => Some(Actor::Ghost(who)),
        _ => event.people().next().map(Actor::Person),
    }
}
