//! The log's lines for hauntings and investigation.

use super::Tone;
use super::narrator::Narrator;
use crate::mind::{Actor, GhostId};
use crate::rules::{Effect, Evidence};
use crate::text;
use crate::turn::{Event, Notice, Noticed};
use crate::world::Clue;

impl Narrator<'_> {
    /// Says which ghost a finding is about, if there is more than one to confuse.
    fn which(self, who: GhostId) -> String {
        let known = self.world.ghosts.known().count();
        if known > 1 { format!("Ghost {}. ", who.number()) } else { String::new() }
    }

    pub(super) fn tell_haunting(self, noticed: &Noticed) -> Option<(Tone, String)> {
        let place = match noticed.notice {
            Notice::Seen | Notice::Glimpsed => "before your eyes".to_owned(),
            _ => self.direction(noticed.at),
        };
        let ghost = |who: GhostId| self.world.ghosts.get(who);
        let text = match noticed.event {
            Event::Door { by: Actor::Ghost(_), open: true, .. } => {
                format!("A door creaks open {place}.")
            }
            Event::Door { by: Actor::Ghost(_), open: false, .. } => {
                format!("A door slams {place}.")
            }
            Event::GhostThrew { .. } => format!("Something is thrown {place}."),
            Event::GhostAppeared { .. } => "A figure forms out of the cold air.".to_owned(),
            Event::GhostAtCamera { .. } => "Something has come to the camera.".to_owned(),
            Event::GhostFelt { .. } => "The air turns cold. There is a ghost near.".to_owned(),
            Event::GhostRose { who } => format!("{} will not lie still.", ghost(who)?.life.name),
            Event::GhostAbility { ability, at, .. } => {
                let says = &self.rules.abilities.get(&ability)?.says;
                let tone = if self.rules.has_effect(ability, Effect::Hunt) {
                    Tone::Danger
                } else {
                    Tone::Ghostly
                };
                return Some((
                    tone,
                    format!("{} It is {}.", text::plain(says), self.direction(at)),
                ));
            }
            Event::Reading { who, evidence, found } => {
                format!("{}{}", self.which(who), reading_words(evidence, found))
            }
            Event::Learned { who, fact: Clue::Life } => {
                format!("{}It was {}.", self.which(who), ghost(who)?.life.story())
            }
            Event::Learned { who, fact: Clue::Tether } => {
                let life = &ghost(who)?.life;
                format!(
                    "{}It clings to {}: {} holds it.",
                    self.which(who),
                    life.keepsake,
                    life.tether.name()
                )
            }
            Event::Learned { who, fact: Clue::Lair } => {
                format!(
                    "{}Its favourite room is {}.",
                    self.which(who),
                    self.world.map.place_name(ghost(who)?.lair)
                )
            }
            Event::Named { who, right: true } => {
                return Some((
                    Tone::Good,
                    format!(
                        "{} is at rest, and you feel the better for it.",
                        ghost(who)?.life.name
                    ),
                ));
            }
            Event::Named { right: false, .. } => {
                return Some((Tone::Danger, "Wrong. It screams, and comes for you!".to_owned()));
            }
            _ => return None,
        };
        Some((Tone::Ghostly, text))
    }
}

fn reading_words(evidence: Evidence, found: bool) -> &'static str {
    match (evidence, found) {
        (Evidence::Emf, true) => "Evidence: the EMF meter shrieks.",
        (Evidence::Emf, false) => "Ruled out: EMF. The meter only flickers.",
        (Evidence::Cold, true) => "Evidence: freezing cold.",
        (Evidence::Cold, false) => "Ruled out: cold. It is chilly, no more.",
        (Evidence::Sls, true) => "Evidence: a figure dances on the SLS camera.",
        (Evidence::Sls, false) => "Ruled out: SLS. The camera shows no figure.",
        (Evidence::Whispers, true) => "Evidence: whispers in the spirit box.",
        (Evidence::Whispers, false) => "Ruled out: whispers. The box gives static.",
        (Evidence::Prints, true) => "Evidence: prints under the UV lamp.",
        (Evidence::Prints, false) => "Ruled out: prints. The lamp shows none.",
    }
}
