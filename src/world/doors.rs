//! What has been done at doors and windows, beyond opening and shutting them.

use crate::grid::Pos;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Hash)]
pub struct Doors {
    /// How often each has been shut in a fighter's face.
    pub slams: BTreeMap<Pos, u8>,
    /// The shoves that each wedge will still take.
    pub wedges: BTreeMap<Pos, u8>,
    /// The cell beyond the door that the player is looking through.
    pub peephole: Option<Pos>,
    /// The window that the player is half way through.
    pub sill: Option<Pos>,
}
