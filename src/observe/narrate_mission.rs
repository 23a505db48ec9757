//! The log's lines about objectives, hostages and partners.

use super::frame_types::Tone;
use super::narrator::Narrator;
use crate::mind::{Actor, PersonId};
use crate::text::possessive;
use crate::turn::{Event, Noticed};

impl Narrator<'_> {
    pub(super) fn tell_mission(self, noticed: &Noticed) -> Option<(Tone, String)> {
        let name = |id: PersonId| self.world.people[id].name();
        Some(match noticed.event {
            Event::Announced { ref text } => (Tone::Hint, text.clone()),
            Event::ObjectiveSet { ref title } => (Tone::Hint, format!("New objective: {title}.")),
            Event::ObjectiveWon { ref title } => (Tone::Good, format!("Done: {title}.")),
            Event::ObjectiveLost { ref title, ref why } => {
                (Tone::Danger, format!("Failed to {title}: {why}."))
            }
            Event::DutyTaken { who, .. } => {
                let objective = self.world.duty_of(&self.world.people[who])?;
                let action = *objective.rule(self.rules).before.first()?;
                let doing = self.rules.doing(action, "you", Some("a hostage"));
                (Tone::Danger, format!("The clock is running: {} is {doing}.", name(who)))
            }
            Event::DutyHurried { who, .. } => {
                (Tone::Danger, format!("{} has seen you, and the clock jumps.", name(who)))
            }
            Event::DutyDropped { who, .. } => {
                (Tone::Good, format!("Without {}, the clock stops.", name(who)))
            }
            Event::CutLoose { who } => (Tone::Good, format!("You free {}.", name(who))),
            Event::CarriedOff { who, by } => {
                (Tone::Danger, format!("{} drags {} off.", name(by), name(who)))
            }
            Event::Directed { who, to: Some(_) } => {
                (Tone::Plain, format!("You tell {} to hold that spot.", name(who)))
            }
            Event::Directed { who, to: None } => {
                (Tone::Plain, format!("You tell {} to follow.", name(who)))
            }
            Event::StrayShot { who, .. } => {
                (Tone::Danger, format!("{} runs into the shot.", self.name(who)))
            }
            Event::VestHit { who } => {
                let tone = if who == Actor::PLAYER { Tone::Danger } else { Tone::Plain };
                (tone, format!("{} vest stops a bullet.", possessive(self.actor(who))))
            }
            _ => return self.tell_story(noticed),
        })
    }
}
