//! What someone knows of the threats about them, and the sounds that carry such news.

use crate::grid::Pos;
use crate::mind::PersonId;

/// Past this many foes in mind, the least of them is forgotten.
pub const CONTACTS: usize = 3;

/// Where someone was, and how old that news is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Belief {
    pub who: PersonId,
    pub at: Pos,
    pub turn: u32,
}

/// A foe that someone knows of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contact {
    pub who: PersonId,
    pub at: Pos,
    pub turn: u32,
    pub in_sight: bool,
    /// Has been to the place and found nobody, or has seen this foe out of the fight.
    pub is_cold: bool,
}

impl Contact {
    pub fn belief(self) -> Belief {
        Belief { who: self.who, at: self.at, turn: self.turn }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Noise {
    /// What the maker's foes learn. They take it to be where the sound was, so a thrown flashbang
    /// misleads.
    pub source: Belief,
    pub loudness: u8,
    pub is_bang: bool,
    /// What the maker's friends learn.
    pub news: Option<Belief>,
}

impl Noise {
    pub(super) fn beliefs(&self) -> impl Iterator<Item = Belief> + use<> {
        std::iter::once(self.source).chain(self.news)
    }
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Awareness {
    /// The worst first, and the gaps last.
    contacts: [Option<Contact>; CONTACTS],
    /// Grows while a foe is in sight, until they are noticed.
    pub glimpses: u16,
    pub glimpsed: Option<PersonId>,
    pub has_seen_foe: bool,
    /// Where a ghost was, while the fright of it lasts.
    pub fright: Option<Pos>,
}

impl Awareness {
    pub fn contacts(&self) -> impl Iterator<Item = Contact> + use<> {
        self.contacts.into_iter().flatten()
    }

    /// The worst foe that it knows of.
    pub fn worst(&self) -> Option<Contact> {
        self.contacts[0]
    }

    /// That foe, if in sight.
    pub fn target(&self) -> Option<Contact> {
        self.worst().filter(|contact| contact.in_sight)
    }

    /// That foe, if there is any point in going there.
    pub fn lead(&self) -> Option<Contact> {
        self.worst().filter(|contact| !contact.is_cold)
    }

    pub fn contact_with(&self, who: PersonId) -> Option<Contact> {
        self.contacts().find(|contact| contact.who == who)
    }

    pub fn sees(&self, who: PersonId) -> bool {
        self.contact_with(who).is_some_and(|contact| contact.in_sight)
    }

    /// Takes the news unless what it already knows is fresher. Hearsay never pushes out a foe in sight.
    pub fn learn(&mut self, Belief { who, at, turn }: Belief) {
        let place = self.place_for(who);
        let in_sight = match *place {
            Some(old) if old.who == who && old.turn >= turn => return,
            Some(old) if old.who != who && old.in_sight => return,
            old => old.is_some_and(|old| old.in_sight),
        };
        *place = Some(Contact { who, at, turn, in_sight, is_cold: false });
    }

    pub fn see(&mut self, Belief { who, at, turn }: Belief) {
        *self.place_for(who) = Some(Contact { who, at, turn, in_sight: true, is_cold: false });
        self.has_seen_foe = true;
    }

    /// A foe's own place, or else an empty one, or else that of the least foe who is out of sight.
    fn place_for(&mut self, who: PersonId) -> &mut Option<Contact> {
        let contacts = self.contacts.iter();
        let own_or_empty =
            contacts.clone().position(|place| place.is_none_or(|old| old.who == who));
        let unseen = || contacts.clone().rposition(|place| place.is_some_and(|old| !old.in_sight));
        &mut self.contacts[own_or_empty.or_else(unseen).unwrap_or(CONTACTS - 1)]
    }

    pub fn lose_sight(&mut self) {
        for contact in self.contacts.iter_mut().flatten() {
            contact.in_sight = false;
        }
    }

    pub fn give_up_on(&mut self, who: PersonId) {
        for contact in self.contacts.iter_mut().flatten().filter(|contact| contact.who == who) {
            contact.is_cold = true;
        }
    }

    /// Gives some foes up for gone. With the last of them, it is as if it had never seen one.
    pub fn forget(&mut self, is_gone: impl Fn(Contact) -> bool) {
        if !self.contacts().any(&is_gone) {
            return;
        }
        self.keep(self.contacts().filter(|&contact| !is_gone(contact)));
        if self.worst().is_none() {
            *self = Self { fright: self.fright, ..Self::default() };
        }
    }

    /// Keeps these in mind, and no others.
    pub fn keep(&mut self, mut contacts: impl Iterator<Item = Contact>) {
        self.contacts = std::array::from_fn(|_| contacts.next());
    }

    /// Puts the lowest rank first.
    pub fn rank<Rank: Ord>(&mut self, rank: impl Fn(Contact) -> Rank) {
        if self.contacts[1].is_some() {
            self.contacts.sort_by_key(|place| (place.is_none(), place.map(&rank)));
        }
    }

    pub fn fears_ghost(&self) -> bool {
        self.fright.is_some() && self.target().is_none()
    }

    /// What it is afraid of: its worst foe if in sight, else a ghost, else where that foe last was.
    pub fn threat(&self) -> Option<Pos> {
        if self.fears_ghost() { self.fright } else { self.worst().map(|contact| contact.at) }
    }
}
