//! Maps that are played one after another.

use crate::map::Map;

#[derive(Clone, Debug)]
pub struct Pack {
    pub name: String,
    /// In order. A stage of several maps is a choice between them.
    pub stages: Vec<Vec<Map>>,
    /// It has a kit, perks, and supplies that carry over. If not, each map gives its own.
    pub is_campaign: bool,
}
