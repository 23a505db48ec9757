//! Rounds, loaded and spare.

use crate::rules::Weapon;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gun {
    pub loaded: u16,
    pub spare: u16,
}

impl Gun {
    pub fn new(weapon: &Weapon, rounds: Option<u16>) -> Self {
        let mut gun = Self { loaded: 0, spare: rounds.unwrap_or(weapon.rounds) };
        gun.reload(weapon);
        gun
    }

    pub fn rounds(self) -> u32 {
        u32::from(self.loaded) + u32::from(self.spare)
    }

    pub fn spend(&mut self, rounds: u16) {
        self.loaded = self.loaded.saturating_sub(rounds);
    }

    pub fn reload(&mut self, weapon: &Weapon) {
        let moved = u16::from(weapon.magazine).saturating_sub(self.loaded).min(self.spare);
        *self = Self { loaded: self.loaded + moved, spare: self.spare - moved };
    }

    /// A jam costs no rounds, only the turn it takes to reload.
    pub fn jam(&mut self) {
        *self = Self { loaded: 0, spare: self.spare.saturating_add(self.loaded) };
    }
}
