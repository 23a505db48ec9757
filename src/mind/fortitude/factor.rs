//! The library's name for a line. It has no fields, because released programs may cast it to a number.

use crate::rules;
use serde::{Deserialize, Serialize};

/// A line of the sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Factor {
    /// A friend in sight, or none.
    Allies,
    /// Under cover, or pinned.
    Cover,
    /// Wounded.
    Wounds,
    /// Out of ammunition.
    Ammo,
    /// The leader in sight, or dead.
    Leader,
    /// Saw a squadmate killed or taken down.
    Shock,
    /// Squadmates in sight have broken.
    Rout,
    /// Told to surrender.
    Challenged,
    /// Fleeing, with nowhere to go.
    Cornered,
    /// Saw or heard a ghost.
    Dread,
    /// Down to the last rounds.
    LowAmmo,
    /// Untrained, with the leader gone.
    Leaderless,
    /// A gunner with a squadmate beside the gun.
    Crew,
    /// Saw a deserter punished.
    Example,
    /// Knows how the player treats prisoners.
    Reputation,
    /// Any line that is written as data in the rules. The line's own `name` says which.
    Added,
}

impl Factor {
    /// The name used in rules files and recordings, or `added`.
    pub fn name(self) -> &'static str {
        self.built_in().map_or("added", rules::Factor::name)
    }

    pub(crate) fn built_in(self) -> Option<rules::Factor> {
        rules::Factor::BUILT_IN.get(self as usize).copied()
    }

    pub(crate) fn of(id: rules::Factor) -> Self {
        match id {
            rules::Factor::Allies => Self::Allies,
            rules::Factor::Cover => Self::Cover,
            rules::Factor::Wounds => Self::Wounds,
            rules::Factor::Ammo => Self::Ammo,
            rules::Factor::Leader => Self::Leader,
            rules::Factor::Shock => Self::Shock,
            rules::Factor::Rout => Self::Rout,
            rules::Factor::Challenged => Self::Challenged,
            rules::Factor::Cornered => Self::Cornered,
            rules::Factor::Dread => Self::Dread,
            rules::Factor::LowAmmo => Self::LowAmmo,
            rules::Factor::Leaderless => Self::Leaderless,
            rules::Factor::Crew => Self::Crew,
            rules::Factor::Example => Self::Example,
            rules::Factor::Reputation => Self::Reputation,
            rules::Factor::Added(_) => Self::Added,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_line_keeps_its_name_and_number() {
        for (number, id) in rules::Factor::BUILT_IN.into_iter().enumerate() {
            let factor = Factor::of(id);
            assert_eq!((factor as usize, serde_json::json!(factor)), (number, id.name().into()));
        }
    }
}
