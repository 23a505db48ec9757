//! Positions, terrain, sight, distance fields and rooms.

mod cells;
mod cover;
mod escape;
mod field;
mod lamplight;
mod layout;
mod nearby;
mod paths;
mod pos;
mod rect;
mod sight;
mod signposts;
mod terrain;

pub use cells::Grid;
pub use cover::{Cover, cover_against};
pub use escape::{Refuge, escape_field, escape_reaches, escape_window, is_trapped};
pub use field::{Field, Going};
pub use lamplight::Lamplight;
pub use layout::{Building, BuildingId, Layout, RegionId, RoomId};
pub use nearby::Nearby;
pub use paths::{NEAR_STEPS, near_path, nearest_path, path_between, straight_path, walking_field};
pub use pos::{Dir, Pos};
pub use rect::Rect;
pub use sight::{SIGHT_RADIUS, line_between};
pub use signposts::Signposts;
pub use terrain::{Item, Terrain, Tile};
