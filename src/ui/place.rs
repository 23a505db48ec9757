//! Where a game or recording is first shown.

use crate::mind::Actor;

#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub block: Option<usize>,
    pub turn: u32,
    pub who: Option<Actor>,
}
