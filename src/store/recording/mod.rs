//! Recordings: a header line, then one frame a line. Another header starts another game, as each
//! block of a campaign does. They hold what happened, so replaying one simulates nothing.

mod read;
mod write;

pub use read::{Part, Recording};
pub use write::Recorder;

use super::{Format, Stamp};
use crate::map::Map;
use crate::rules::Rules;
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { name: "coldfeet-recording", version: 1 };

#[derive(Debug, Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    stamp: Stamp,
    pub seed: u64,
    /// The seed again, for readers whose numbers lose digits past 2^53.
    #[serde(default)]
    seed_text: String,
    /// The block of a campaign, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub block: Option<usize>,
    pub map: Map,
    pub rules: Rules,
}
