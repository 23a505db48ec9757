//! Recordings: a header line, then one frame a line. Another header starts another game, as each
//! block of a campaign does. They hold what happened, so replaying one simulates nothing.

mod lines;
mod read;
mod resume;
mod write;

pub use lines::Block;
pub use read::Recording;
pub use write::Recorder;
