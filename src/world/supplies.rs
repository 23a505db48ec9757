//! What the player carries besides a gun.

use crate::grid::Pos;
use crate::rules::{KitChanges, Rules};

#[derive(Clone, Debug, Hash)]
pub struct Supplies {
    pub flashbangs: u16,
    pub smoke: u16,
    pub cuffs: u16,
    pub bandages: u16,
    pub wedges: u16,
    pub has_camera: bool,
    /// Where the camera stands, running.
    pub camera: Option<Pos>,
    pub lantern_lit: bool,
}

impl Supplies {
    pub fn new(rules: &Rules, changes: &KitChanges) -> Self {
        let kit = &rules.player;
        Self {
            flashbangs: changes.flashbangs.unwrap_or(kit.flashbangs),
            smoke: changes.smoke.unwrap_or(kit.smoke),
            cuffs: changes.cuffs.unwrap_or(kit.cuffs),
            bandages: changes.bandages.unwrap_or(kit.bandages),
            has_camera: changes.camera.unwrap_or(kit.camera),
            wedges: kit.wedges,
            camera: None,
            lantern_lit: false,
        }
    }
}
