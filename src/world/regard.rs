//! What people are to one another, and how they learn of each other.

use super::{Belief, Noise, Person, Timer, World};
use crate::grid::Pos;
use crate::mind::PersonId;
use crate::mind::fortitude::Reputation;
use crate::rules::{Regard, SideId, SideSet};

/// What someone knows of how each side treats prisoners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reputations {
    spare: SideSet,
    kill: SideSet,
}

impl Reputations {
    /// A killing is never forgotten.
    pub fn of(self, side: SideId) -> Reputation {
        if self.kill.contains(side) {
            Reputation::Kills
        } else if self.spare.contains(side) {
            Reputation::Spares
        } else {
            Reputation::Unknown
        }
    }

    pub fn learn(&mut self, side: SideId, news: Reputation) {
        match news {
            Reputation::Kills => self.kill.insert(side),
            Reputation::Spares => self.spare.insert(side),
            Reputation::Unknown => {}
        }
    }

    pub fn share(&mut self, told: Self) {
        self.spare = self.spare.union(told.spare);
        self.kill = self.kill.union(told.kill);
    }
}

impl World {
    pub fn are_friends(&self, one: &Person, other: &Person) -> bool {
        self.sides.regard(one.side, other.side) == Regard::Friend
    }

    /// Someone of a hostile side, or a neutral who has given it cause.
    pub fn is_foe_to(&self, person: &Person, other: &Person) -> bool {
        self.sides.foes_of(person.side).contains(other.side)
            || person.mind.awareness.contact_with(other.id).is_some()
    }

    /// Whether gunfire or a demand from another means that they have come for this one too.
    pub fn is_alarmed_by(&self, person: &Person, other: &Person) -> bool {
        self.is_foe_to(person, other)
            || person.identity.is_civilian && !self.are_friends(person, other)
    }

    /// Anyone who is not a partner, a hostage or a civilian, whoever's enemy they are.
    pub fn is_enemy(&self, person: &Person) -> bool {
        !person.identity.is_civilian && person.side != self.player().side
    }

    pub fn holds_foe_of(&self, person: &Person, pos: Pos) -> bool {
        self.people.at(pos).is_some_and(|other| self.is_foe_to(person, other) && !other.is_spared())
    }

    /// Whom someone who knows of no foe is judged against, so that the panel can say what they
    /// would do on noticing the player.
    pub fn presumed_foe(&self, person: &Person) -> Option<&Person> {
        let player = self.player();
        (player.is_active() && !self.are_friends(person, player)).then_some(player)
    }

    pub fn can_see(&self, watcher: &Person, pos: Pos) -> bool {
        let from = watcher.pos();
        let is_near =
            from.steps_to(pos) <= self.lights.dark_sight() + i32::from(watcher.body.night_eyes);
        !watcher.is(Timer::Blind) && (is_near || self.is_lit(pos)) && self.terrain.sees(from, pos)
    }

    pub fn whereabouts(&self, who: PersonId) -> Belief {
        Belief { who, at: self.people[who].pos(), turn: self.turn }
    }

    /// Wakes someone, and tells them where another is now, who is then their foe unless a friend.
    /// What the player knows is not kept here.
    pub fn reveal(&mut self, who: PersonId, to: PersonId) {
        if to.npc().is_some() && !self.are_friends(&self.people[who], &self.people[to]) {
            let news = self.whereabouts(who);
            let person = &mut self.people[to];
            person.mind.awareness.learn(news);
            person.body.asleep = false;
        }
    }

    pub fn makes_noise(&mut self, who: PersonId, at: Pos, loudness: u8) {
        self.sound(who, at, loudness, false);
    }

    /// A noise that frightens bystanders too.
    pub fn makes_bang(&mut self, who: PersonId, at: Pos, loudness: u8) {
        self.sound(who, at, loudness, true);
    }

    fn sound(&mut self, who: PersonId, at: Pos, loudness: u8, is_bang: bool) {
        let news = self.people[who].mind.awareness.worst().map(|contact| contact.belief());
        self.noises.push(Noise {
            source: Belief { who, at, turn: self.turn },
            loudness,
            is_bang,
            news,
        });
    }
}
