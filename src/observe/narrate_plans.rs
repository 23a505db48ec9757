//! The log's lines about plans. Names are shouted, so they are given whether or not anyone is in sight.

use super::Tone;
use super::narrator::Narrator;
use crate::mind::PersonId;
use crate::text::counted;
use crate::turn::{Event, Noticed, Undoing};

impl Narrator<'_> {
    pub(super) fn tell_planning(self, noticed: &Noticed) -> Option<(Tone, String)> {
        let name = |id: PersonId| self.world.people[id].name();
        let voice = |id: PersonId| match self.knows(id) {
            true => name(id).to_owned(),
            false => format!("{}, {}", name(id), self.direction(noticed.at)),
        };
        let is_against_us = noticed.event.people().any(|who| self.is_against_player(who));
        let (bad, good) = match is_against_us {
            true => (Tone::Danger, Tone::Good),
            false => (Tone::Plain, Tone::Plain),
        };
        Some(match noticed.event {
            Event::Defied { who } if self.world.people[who].squad == self.world.player().squad => {
                (Tone::Plain, format!("{} will not give up.", self.name(who)))
            }
            Event::Defied { who } => {
                (bad, format!("{} refuses. Nobody breaks, and they take heart.", self.name(who)))
            }
            Event::TookOver { who } => (bad, format!("{} takes charge.", self.name(who))),
            Event::PlanCalled { who, turns, ref text, .. } => {
                (bad, format!("{}: \"{text} In {turns}!\"", voice(who)))
            }
            Event::Countdown { who, turns, .. } => (bad, format!("{}: \"{turns}...\"", voice(who))),
            Event::Balked { who, .. } => (good, format!("{} balks.", name(who))),
            Event::Bullied { who, by } => {
                (bad, format!("{} bullies {} back into it.", name(by), name(who)))
            }
            Event::Swapped { who, instead_of } => {
                (bad, format!("{} is sent in place of {}.", name(who), name(instead_of)))
            }
            Event::PlanDone { .. } => (bad, "The plan has worked, and they take heart.".to_owned()),
            Event::PlanFailed { why: Undoing::Time, .. } => {
                (Tone::Plain, "The plan has run out of time.".to_owned())
            }
            Event::PlanFailed { who, .. } => {
                (good, format!("Without {}, the plan falls apart.", name(who)))
            }
            Event::BombThrown { who, to, .. } => {
                let fuse = self.world.people[who].rules(self.rules).combat.bomb_fuse_turns.get();
                let place = self.direction(to);
                (bad, format!("A bomb lands {place}! It goes off in {}.", counted(fuse, "turn")))
            }
            Event::Blast { at } => {
                (Tone::Plain, format!("A bomb goes off, {}.", self.direction(at)))
            }
            _ => return self.tell_haunting(noticed),
        })
    }
}
