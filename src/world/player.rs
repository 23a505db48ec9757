//! The player's body and kit.

use super::gun::Gun;
use crate::grid::{Item, Pos};
use crate::rules::{KitChanges, Rules};

#[derive(Clone, Copy, Debug)]
pub struct Pin {
    pub from: Pos,
    pub turns: u8,
}

#[derive(Clone, Debug)]
pub struct Player {
    pub pos: Pos,
    pub health: u32,
    pub max_health: u32,
    pub gun: Gun,
    pub flashbangs: u16,
    pub smoke: u16,
    pub cuffs: u16,
    pub bandages: u16,
    pub has_camera: bool,
    /// Where the camera stands, running.
    pub camera: Option<Pos>,
    pub lantern_lit: bool,
    /// Whether this turn went on a reading, with an instrument in hand instead of the gun.
    pub holds_instrument: bool,
    pub pinned: Option<Pin>,
    /// Whether the action just taken was under a pin.
    pub acted_pinned: bool,
    /// Turns of unsteady aim left after a ghost.
    pub shaken: u8,
    pub prisoners_killed: u16,
}

impl Player {
    pub fn new(pos: Pos, rules: &Rules, changes: &KitChanges) -> Self {
        let kit = &rules.player;
        let health = changes.health.unwrap_or(kit.health);
        Self {
            pos,
            health,
            max_health: health,
            gun: Gun::new(rules.player_weapon(), changes.ammo),
            flashbangs: changes.flashbangs.unwrap_or(kit.flashbangs),
            smoke: changes.smoke.unwrap_or(kit.smoke),
            cuffs: changes.cuffs.unwrap_or(kit.cuffs),
            bandages: changes.bandages.unwrap_or(kit.bandages),
            has_camera: changes.camera.unwrap_or(kit.camera),
            camera: None,
            lantern_lit: false,
            holds_instrument: false,
            pinned: None,
            acted_pinned: false,
            shaken: 0,
            prisoners_killed: 0,
        }
    }

    pub fn heal(&mut self, amount: u8) {
        self.health = self.health.saturating_add(amount.into()).min(self.max_health);
    }

    pub fn stow(&mut self, item: Item, rules: &Rules) {
        let (pocket, amount) = match item {
            Item::Ammo => (&mut self.gun.spare, rules.combat.ammo_box_rounds.into()),
            Item::Bandage => (&mut self.bandages, 1),
            Item::Flashbang => (&mut self.flashbangs, 1),
            Item::Smoke => (&mut self.smoke, 1),
            Item::Cuffs => (&mut self.cuffs, 2),
            _ => return,
        };
        *pocket = pocket.saturating_add(amount);
    }

    pub fn pin(&mut self, from: Pos, turns: u8) {
        self.pinned = (turns > 0).then_some(Pin { from, turns });
    }

    /// The player's timers run down as the player acts, so a pin of one turn costs one action.
    pub fn run_timers(&mut self) {
        self.shaken = self.shaken.saturating_sub(1);
        self.acted_pinned = self.pinned.is_some();
        self.pinned =
            self.pinned.filter(|pin| pin.turns > 1).map(|pin| Pin { turns: pin.turns - 1, ..pin });
    }
}
