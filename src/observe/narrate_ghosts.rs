//! The log's lines for hauntings and investigation.

use super::Tone;
use super::narrator::Narrator;
use crate::grid::Pos;
use crate::mind::{Actor, GhostId, PersonId};
use crate::rules::{Ability, Effect, Evidence};
use crate::text;
use crate::turn::{Event, Notice, Noticed};
use crate::world::Clue;

impl Narrator<'_> {
    fn haunting(self, says: &str, effects: &[Effect], at: Pos) -> (Tone, String) {
        let tone = if effects.contains(&Effect::Hunt) { Tone::Danger } else { Tone::Ghostly };
        (tone, format!("{} The ghost is {}.", text::plain(says), self.direction(at)))
    }

    /// Says which ghost a finding is about, if there is more than one to confuse.
    fn which(self, who: GhostId) -> String {
        let known = self.world.ghosts.known().count();
        if known > 1 { format!("Ghost {}: ", who.number()) } else { String::new() }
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
            Event::GhostFelt { .. } => "Your skin prickles. There is a ghost near.".to_owned(),
            Event::GhostRose { who } => format!("{} will not lie still.", ghost(who)?.life.name),
            Event::GhostAbility { who, at, .. }
                if let Some(hunter) = ghost(who).filter(|ghost| ghost.angry)
                    && let Some(quarry) = hunter.quarry.and_then(PersonId::npc) =>
            {
                format!("A ghost is hunting {}, {}.", self.name(quarry), self.direction(at))
            }
            Event::GhostAbility { who, .. }
                if let Some(hunt) = ghost(who)?.hunt(self.rules, &self.world.lore) =>
            {
                let words = format!("A ghost is hunting you. {}", text::plain(&hunt.way_out));
                return Some((Tone::Danger, words));
            }
            Event::Learned { who, fact: Clue::Trail } => {
                let (part, words) = self.world.trail_of(ghost(who)?)?;
                let someone = format!("someone here who {}", self.rules.note_of(part, words)?);
                let known =
                    self.world.known_tie(ghost(who)?).map(|id| self.world.people[id].name());
                let known = known.map(|name| format!(" That is {name}.")).unwrap_or_default();
                format!("{}It is tied to {someone}.{known}", self.which(who))
            }
            Event::Learned { who, fact: Clue::Person } => {
                let tied = self.world.people[ghost(who)?.tied_to?].name();
                format!("{}The one it is tied to is {tied}.", self.which(who))
            }
            Event::GhostAbility { ability, at, .. } => {
                let ability = self.rules.abilities.get(&ability)?;
                return Some(self.haunting(&ability.says, &ability.effects, at));
            }
            Event::GhostActed { state, at, .. } => {
                let state = self.rules.ghost_states.get(state)?;
                let of_a_hunt =
                    || self.rules.abilities.get(&Ability::of_anger()).map(|hunt| &hunt.says);
                return Some(self.haunting(
                    state.says.as_ref().or_else(of_a_hunt)?,
                    &state.effects,
                    at,
                ));
            }
            Event::Reading { who, evidence, found } => {
                format!("{}{}", self.which(who), reading_words(evidence, found))
            }
            Event::Learned { who, fact: Clue::Life } => {
                format!("{}It was {}.", self.which(who), ghost(who)?.life.story())
            }
            Event::Learned { who, fact: Clue::Habit } => {
                format!("{}You note that habit in the journal.", self.which(who))
            }
            Event::Scrap { who, ref scrap } => {
                format!("{}{}", self.which(who), scrap.sentence(&ghost(who)?.life))
            }
            Event::Misread { who, evidence } => format!(
                "{}Nothing proved: the {} works only {}.",
                self.which(who),
                evidence.instrument(),
                evidence.site().words()
            ),
            Event::Called { who, right: true } => {
                format!("You call {}, and it comes.", ghost(who)?.life.name)
            }
            Event::Angered { who } | Event::Calmed { who }
                if ghost(who)?.quarry.and_then(PersonId::npc).is_some() =>
            {
                return None;
            }
            Event::Angered { .. } => return Some((Tone::Danger, "The ghost screams!".to_owned())),
            Event::Calmed { .. } => return Some((Tone::Good, "The hunt is over.".to_owned())),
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
                        "{}, the {}, is at rest, and you feel the better for it.",
                        ghost(who)?.life.name,
                        self.world.lore.name_at(ghost(who)?.kind)
                    ),
                ));
            }
            Event::Named { right: false, .. } => {
                return Some((
                    Tone::Danger,
                    "That is not what it is, or not what holds it.".to_owned(),
                ));
            }
            Event::Called { right: false, .. } => {
                return Some((Tone::Danger, "That is not what it is.".to_owned()));
            }
            _ => return None,
        };
        Some((Tone::Ghostly, text))
    }
}

/// Finding nothing rules nothing out by itself, since a ghost may be withholding that kind.
fn reading_words(evidence: Evidence, found: bool) -> String {
    let [yes, no] = match evidence {
        Evidence::Emf => ["The meter shrieks", "The meter only flickers"],
        Evidence::Cold => ["Your breath freezes", "It is chilly, no more"],
        Evidence::Sls => ["A figure dances in the viewer", "The viewer shows no figure"],
        Evidence::Whispers => ["A voice whispers in the box", "No voice comes through the box"],
        Evidence::Prints => ["Fingers glow under the lamp", "The lamp shows only dust"],
        Evidence::Residue => ["The swab comes away green", "The swab comes away clean"],
    };
    let (seen, answer) = if found { (yes, "yes") } else { (no, "no") };
    format!("{seen}. {}: {answer}.", text::capitalised(evidence.name()))
}
