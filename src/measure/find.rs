//! Searching games for one kind of happening.

use crate::game::Game;
use crate::mind::{Actor, PersonId};
use crate::observe::chronicle::subject_of;
use crate::observe::describe::describe;
use crate::rules::{Action, Stance};
use crate::text;
use crate::turn::{Event, EventKind};
use strum::IntoEnumIterator;

#[derive(Clone, Copy, Debug)]
pub enum Sought {
    Event(EventKind),
    /// Someone beginning this action.
    Action(Action),
    /// Someone taking this stance.
    Stance(Stance),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub block: Option<usize>,
    pub turn: u32,
    pub who: Option<Actor>,
    pub words: String,
}

impl std::str::FromStr for Sought {
    type Err = String;

    /// Where an event and an action share a name, it is the event.
    fn from_str(name: &str) -> Result<Self, String> {
        let events = EventKind::iter().map(|kind| (kind.into(), Self::Event(kind)));
        let actions = Action::iter().map(|action| (action.into(), Self::Action(action)));
        let stances = Stance::ALL.map(|stance| (stance.name(), Self::Stance(stance)));
        let all: std::collections::BTreeMap<&str, Self> =
            actions.chain(stances).chain(events).collect();
        all.get(name).copied().ok_or_else(|| text::unknown(name, all.keys().copied()))
    }
}

impl Sought {
    /// Each of them in the game's last turn. `begun` is who began which action in it.
    pub fn in_turn(
        self,
        game: &Game,
        begun: &[(PersonId, Action)],
    ) -> Vec<(Option<Actor>, String)> {
        let name = |id| game.world.people[id].name().to_owned();
        let is_sought = |event: &&Event| match (self, *event) {
            (Self::Event(kind), event) => kind == event.into(),
            (
                Self::Stance(wanted),
                &Event::Stance { to, .. } | &Event::Alerted { stance: to, .. },
            ) => to == wanted,
            _ => false,
        };
        let events = game.events.iter().map(|noticed| &noticed.event).filter(is_sought);
        let actions = begun
            .iter()
            .filter(|(_, action)| matches!(self, Self::Action(wanted) if wanted == *action));
        let doing = |&(id, action): &(PersonId, Action)| {
            let person = &game.world.people[id];
            let target = person.trace.target.and_then(Actor::npc).map(name);
            let foe = name(person.witnesses().threat.unwrap_or(PersonId::PLAYER));
            (
                Some(Actor::Person(id)),
                format!("{} is {}", name(id), action.doing_to(&foe, target.as_deref())),
            )
        };
        events
            .map(|event| (subject_of(event), describe(&game.rules, event, &name)))
            .chain(actions.map(doing))
            .collect()
    }
}
