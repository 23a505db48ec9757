//! Whoever goes from one mission to the next beside the player.

use crate::map::{Figure, Meaning, Past};
use crate::rules::{Moment, Rules};
use crate::world::{Person, Status, World};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub struct Partner {
    /// As a map would give it.
    pub figure: Figure,
    pub whereabouts: Whereabouts,
}

/// Saves store this. Each place is the name of a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whereabouts {
    Beside,
    TakenIn(String),
    KilledIn(String),
    LeftIn(String),
}

impl Partner {
    pub fn new(name: &str, fortitude: u8) -> Self {
        let figure = Figure {
            name: Some(name.to_owned()),
            fortitude: Some(fortitude),
            ..Meaning::Partner.into()
        };
        Self { figure, whereabouts: Whereabouts::Beside }
    }

    /// The first that a map has drawn.
    pub fn met_in(world: &World) -> Option<Self> {
        let person = world.partners().next()?;
        Some(Self::new(person.name(), person.identity.fortitude.clamp(0, 20) as u8))
    }

    pub fn name(&self) -> &str {
        self.figure.name.as_deref().unwrap_or_default()
    }

    pub fn if_beside(&self) -> Option<&Figure> {
        (self.whereabouts == Whereabouts::Beside).then_some(&self.figure)
    }

    pub fn if_taken(&self) -> Option<&Figure> {
        matches!(self.whereabouts, Whereabouts::TakenIn(_)).then_some(&self.figure)
    }

    /// Notes what became of them on a map, and drills them if they saw it through.
    pub fn take_in(&mut self, rules: &Rules, world: &World) {
        let is_them = |person: &&Person| person.name() == self.name() && !world.is_enemy(person);
        let Some(person) = world.people.npcs().find(is_them) else { return };
        self.figure.life = super::acquaintance::life_of(world, person);
        let place = world.map.name().to_owned();
        let has_come = |moment: Moment| person.mind.moments.has_come(moment);
        let is_left_behind = person.is_active() && !person.body.released && !world.is_all_clear();
        self.whereabouts = match person.body.status {
            Status::Dead => Whereabouts::KilledIn(place),
            _ if has_come(Moment::CarriedOff) => Whereabouts::LeftIn(place),
            _ if person.identity.is_hostage && is_left_behind => Whereabouts::LeftIn(place),
            _ if person.identity.is_hostage || world.is_all_clear() => Whereabouts::Beside,
            _ if person.is_prisoner() => Whereabouts::TakenIn(place),
            _ => Whereabouts::Beside,
        };
        if has_come(Moment::Sickened) {
            self.figure.past = Some(Past::Sickened);
        }
        if self.whereabouts == Whereabouts::Beside && person.body.status != Status::Escaped {
            let drilled = |start: u8| start.saturating_add(rules.campaign.drill).min(20);
            self.figure.fortitude = self.figure.fortitude.map(drilled);
        }
    }

    /// A sentence on how they stand.
    pub fn told(&self) -> String {
        let name = self.name();
        let fortitude = self.figure.fortitude.unwrap_or_default();
        match &self.whereabouts {
            Whereabouts::Beside if self.figure.past == Some(Past::Sickened) => format!(
                "{name} is with you, at fortitude {fortitude}, and has not forgotten what you did to a prisoner."
            ),
            Whereabouts::Beside => format!("{name} is with you, at fortitude {fortitude}."),
            Whereabouts::TakenIn(place) => format!("{name} was taken in {place}, and is held."),
            Whereabouts::KilledIn(place) => format!("{name}, your partner, was killed in {place}."),
            Whereabouts::LeftIn(place) => {
                format!("{name}, your partner, was never got out of {place}.")
            }
        }
    }
}
