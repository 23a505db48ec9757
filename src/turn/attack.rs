//! Something that has been done to a foe, and has yet to land.

use crate::mind::PersonId;

/// A round that has been fired, and whose roll has been made.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub by: PersonId,
    pub at: PersonId,
    pub hit: bool,
    /// It was taken at leisure, and kills outright.
    pub is_deadly: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Attack {
    Shot(Shot),
    /// Fire over someone's head.
    Pin {
        by: PersonId,
        at: PersonId,
    },
    Blow {
        by: PersonId,
        at: PersonId,
    },
    /// At someone's gun.
    Grab {
        by: PersonId,
        at: PersonId,
    },
    Demand {
        by: PersonId,
        at: Option<PersonId>,
    },
}
