//! What every screen may read.

use super::input::Gesture;
use super::keys::{Control, Keymap};
use super::style::Theme;
use crate::store::Home;
use crate::store::settings::Settings;
use crate::store::source::Source;

pub struct Context {
    pub home: Home,
    pub settings: Settings,
    pub keymap: Keymap,
    pub theme: Theme,
    /// The rules, legend and seed for games started from the title menu.
    pub source: Source,
    pub seed: Option<u64>,
}

impl Context {
    pub fn control(&self, gesture: Gesture) -> Option<Control> {
        if let Gesture::Key(key) = gesture { self.keymap.control(key) } else { None }
    }
}
