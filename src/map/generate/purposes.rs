//! What buildings are for, which decides their names, rooms and furniture.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Furniture {
    Bare,
    /// Pews, desks or benches.
    Rows,
    Aisles,
    /// Vats or machines.
    Blocks,
    Crates,
    Pillars,
    Kitchen,
    Beds,
}

pub struct Purpose {
    pub name: &'static str,
    /// The largest room. No two purposes share its label, since the label names the building.
    pub main: (&'static str, Furniture),
    pub rooms: &'static [(&'static str, Furniture)],
    /// A part of the building with more cells than this is divided again.
    pub room_cells: i32,
    pub shapes: &'static [Shape],
}

use super::floor_plans::Shape::{self, *};
use Furniture::*;

pub const ALL: [Purpose; 11] = [
    Purpose {
        name: "The School",
        main: ("class", Rows),
        rooms: &[
            ("canteen", Kitchen),
            ("dorm", Beds),
            ("study", Rows),
            ("office", Bare),
            ("gym", Pillars),
            ("coats", Bare),
        ],
        room_cells: 55,
        shapes: &[Ell, Court],
    },
    Purpose {
        name: "The Chapel",
        main: ("nave", Aisles),
        rooms: &[
            ("vestry", Beds),
            ("pantry", Kitchen),
            ("crypt", Pillars),
            ("porch", Bare),
            ("choir", Rows),
        ],
        room_cells: 110,
        shapes: &[Nave],
    },
    Purpose {
        name: "The Dye Works",
        main: ("vats", Blocks),
        rooms: &[
            ("mess", Kitchen),
            ("bunks", Beds),
            ("store", Crates),
            ("drying", Rows),
            ("office", Bare),
        ],
        room_cells: 85,
        shapes: &[Ell, Block],
    },
    Purpose {
        name: "The Inn",
        main: ("bar", Crates),
        rooms: &[
            ("kitchen", Kitchen),
            ("guests", Beds),
            ("snug", Bare),
            ("cellar", Crates),
            ("attic", Beds),
            ("stable", Rows),
        ],
        room_cells: 45,
        shapes: &[Court, Ell],
    },
    Purpose {
        name: "The Warehouse",
        main: ("depot", Crates),
        rooms: &[
            ("mess", Kitchen),
            ("loft", Beds),
            ("dock", Blocks),
            ("cage", Crates),
            ("tally", Bare),
        ],
        room_cells: 130,
        shapes: &[Block],
    },
    Purpose {
        name: "The Infirmary",
        main: ("ward", Beds),
        rooms: &[
            ("kitchen", Kitchen),
            ("surgery", Blocks),
            ("morgue", Rows),
            ("linen", Crates),
            ("lobby", Pillars),
        ],
        room_cells: 60,
        shapes: &[Ell, Court],
    },
    Purpose {
        name: "The Terrace",
        main: ("stair", Pillars),
        rooms: &[
            ("kitchen", Kitchen),
            ("flat", Beds),
            ("parlour", Bare),
            ("wash", Blocks),
            ("nursery", Beds),
            ("coal", Crates),
        ],
        room_cells: 36,
        shapes: &[Terrace],
    },
    Purpose {
        name: "The Print Shop",
        main: ("press", Blocks),
        rooms: &[
            ("galley", Kitchen),
            ("cots", Beds),
            ("paper", Crates),
            ("type", Rows),
            ("shop", Bare),
        ],
        room_cells: 70,
        shapes: &[Block, Ell],
    },
    Purpose {
        name: "The Bath House",
        main: ("baths", Pillars),
        rooms: &[
            ("tearoom", Kitchen),
            ("rest", Beds),
            ("boiler", Blocks),
            ("steam", Rows),
            ("towels", Crates),
        ],
        room_cells: 75,
        shapes: &[Court, Block],
    },
    Purpose {
        name: "The Almshouses",
        main: ("hall", Bare),
        rooms: &[
            ("kitchen", Kitchen),
            ("beds", Beds),
            ("parlour", Bare),
            ("wash", Blocks),
            ("coal", Crates),
        ],
        room_cells: 36,
        shapes: &[Terrace, Court],
    },
    Purpose {
        name: "The Priory",
        main: ("chapel", Aisles),
        rooms: &[("choir", Rows), ("pantry", Kitchen), ("dorm", Beds), ("porch", Bare)],
        room_cells: 110,
        shapes: &[Nave],
    },
];

pub const STREETS: [&str; 14] = [
    "Candle", "Gallows", "Fuller's", "Cinder", "Widow's", "Eel", "Vinegar", "Lantern", "Rook",
    "Salt", "Bellows", "Pauper's", "Quince", "Tallow",
];
