//! The log's lines for appeals, offers and accusations.

use super::frame_types::Tone;
use super::narrator::Narrator;
use crate::turn::{Event, Noticed};

impl Narrator<'_> {
    pub(super) fn tell_story(self, noticed: &Noticed) -> Option<(Tone, String)> {
        let name = |who| self.world.people[who].name();
        Some(match noticed.event {
            Event::Appealed { ref text, .. } | Event::Offered { ref text, .. } => {
                (Tone::Speech, format!("You: \"{text}\""))
            }
            Event::Confided { who, ref text } => {
                (Tone::Good, format!("{} says that {text}.", name(who)))
            }
            Event::PromiseGiven { who } => {
                (Tone::Good, format!("{} takes you at your word, and drops the gun.", name(who)))
            }
            Event::PromiseKept { who } => {
                (Tone::Plain, format!("You have kept your word to {}.", name(who)))
            }
            Event::PromiseBroken { who } => {
                let words =
                    format!("You have broken your word to {}. It will get about.", name(who));
                (Tone::Danger, words)
            }
            Event::ChangedSides { who } => {
                (Tone::Good, format!("{} picks up the gun, and is with you.", name(who)))
            }
            Event::Accused { who, ghost, right } => {
                let life = &self.world.ghosts.get(ghost)?.life;
                let opening = format!("You say the name {} to {}", life.name, name(who));
                match right {
                    true => (Tone::Good, format!("{opening}, who {}.", life.tether.tie())),
                    false => (Tone::Danger, format!("{opening}, to whom it means nothing.")),
                }
            }
            _ => return self.tell_planning(noticed),
        })
    }
}
