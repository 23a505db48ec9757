//! Searching games for one kind of happening.

use crate::game::Game;
use crate::mind::{Actor, PersonId};
use crate::observe::chronicle::subject_of;
use crate::observe::describe::describe;
use crate::rules::{Rules, Stance};
use crate::text::{self, Name};
use crate::turn::{Event, EventKind};
use std::collections::BTreeSet;
use strum::IntoEnumIterator;

#[derive(Clone, Copy, Debug)]
pub enum Sought {
    Event(EventKind),
    /// Someone beginning this action.
    Action(Name),
    /// Someone taking this stance.
    Stance(Stance),
    Deed(Name),
    /// Any deed of this group.
    Group(Name),
    /// A ghost entering this state.
    GhostState(Name),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub block: Option<usize>,
    pub turn: u32,
    pub who: Option<Actor>,
    pub words: String,
}

impl Sought {
    /// Where two things share a name, it is the first of: event, stance, action, deed, group, state.
    pub fn named(rules: &Rules, name: &str) -> Result<Self, String> {
        let mut all: Vec<(&str, Self)> =
            EventKind::iter().map(|kind| (kind.into(), Self::Event(kind))).collect();
        all.extend(Stance::ALL.map(|stance| (stance.name(), Self::Stance(stance))));
        all.extend(rules.action_names().map(|action| (action.as_str(), Self::Action(action))));
        let behaviour = &rules.behaviour;
        all.extend(behaviour.deeds.iter().map(|deed| (deed.name.as_str(), Self::Deed(deed.name))));
        all.extend(behaviour.groups.iter().map(|&group| (group.as_str(), Self::Group(group))));
        let states = rules.ghost_states.names();
        all.extend(states.map(|state| (state.as_str(), Self::GhostState(state))));
        let found = all.iter().find(|(known, _)| *known == name).map(|&(_, sought)| sought);
        found.ok_or_else(|| {
            text::unknown(name, BTreeSet::from_iter(all.iter().map(|(known, _)| *known)))
        })
    }

    /// Each of them in the game's last turn. `begun` is who began which action in it.
    pub fn in_turn(self, game: &Game, begun: &[(PersonId, Name)]) -> Vec<(Option<Actor>, String)> {
        let name = |id| game.world.people[id].name().to_owned();
        let is_sought = |event: &&Event| match (self, *event) {
            (Self::Event(kind), event) => kind == event.into(),
            (
                Self::Stance(wanted),
                &Event::Stance { to, .. } | &Event::Alerted { stance: to, .. },
            ) => to == wanted,
            (Self::Deed(wanted), &Event::Deed { deed, .. }) => deed == wanted,
            (Self::Group(wanted), &Event::Deed { deed, .. }) => {
                let mut deeds = game.rules.behaviour.deeds.iter();
                deeds.any(|rule| rule.name == deed && rule.group == wanted)
            }
            (Self::GhostState(wanted), &Event::GhostState { to, .. }) => to == wanted,
            _ => false,
        };
        let events = game.events.iter().map(|noticed| &noticed.event).filter(is_sought);
        let actions = begun
            .iter()
            .filter(|(_, action)| matches!(self, Self::Action(wanted) if wanted == *action));
        let doing = |&(id, action): &(PersonId, Name)| {
            let person = &game.world.people[id];
            let target = person.trace.target.and_then(Actor::npc).map(name);
            let foe = name(person.witnesses().threat.unwrap_or(PersonId::PLAYER));
            (
                Some(Actor::Person(id)),
                format!(
                    "{} is {}",
                    name(id),
                    person.rules(&game.rules).doing(action, &foe, target.as_deref())
                ),
            )
        };
        events
            .map(|event| (subject_of(event), describe(&game.rules, event, &name)))
            .chain(actions.map(doing))
            .collect()
    }
}
