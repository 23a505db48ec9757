//! Sides, and how they regard one another.

use super::Tables;
use crate::text::{self, Name, Problem, TomlFile};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const PLAYERS_SIDE: &str = "player";
pub const GARRISON: &str = "garrison";
pub const CIVILIANS: &str = "civilians";
/// What `sim` lists beside the sides that win.
pub const DRAW: &str = "draw";
const MOST_SIDES: usize = u32::BITS as usize;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Side {
    pub hostile: Vec<Name>,
    pub friendly: Vec<Name>,
    /// Changes to the rules, for this side alone.
    pub set: serde_json::Map<String, serde_json::Value>,
}

/// Stands for a side, in one rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SideId(u8);

impl SideId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SideSet(u32);

impl SideSet {
    pub fn contains(self, side: SideId) -> bool {
        self.0 & (1 << side.0) != 0
    }

    pub fn insert(&mut self, side: SideId) {
        self.0 |= 1 << side.0;
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = SideId> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| SideId(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(lowest)
        })
    }
}

/// What one side is to another. It is always mutual.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Regard {
    Friend,
    Neutral,
    #[default]
    Foe,
}

/// The sides of a rule set, laid out for quick asking.
#[derive(Clone, Debug, Default, Hash)]
pub struct Sides {
    names: Vec<Name>,
    foes: Vec<SideSet>,
    allies: Vec<SideSet>,
}

impl Sides {
    /// Fails at the first side that names an unknown one, or is both friend and foe of one.
    pub(super) fn new(stated: &BTreeMap<Name, Side>, file: &TomlFile) -> Result<Self, Problem> {
        if stated.len() > MOST_SIDES {
            return Err(
                file.problem(&["sides"], format!("there may be at most {MOST_SIDES} sides"))
            );
        }
        if stated.contains_key(&Name::new(DRAW)) {
            return Err(
                file.problem(&["sides", DRAW], "`draw` is what no side wins; pick another name")
            );
        }
        let nobody = vec![SideSet::default(); stated.len()];
        let mut sides =
            Self { names: stated.keys().copied().collect(), foes: nobody.clone(), allies: nobody };
        // What the file itself says comes last, so that a clash is blamed on it.
        let mut in_order: Vec<(SideId, &Side)> = sides.ids().zip(stated.values()).collect();
        in_order.sort_by_key(|&(id, _)| file.states(&["sides", sides.name(id).as_str()]));
        for (id, side) in in_order {
            for (key, regard, names) in [
                ("hostile", Regard::Foe, &side.hostile),
                ("friendly", Regard::Friend, &side.friendly),
            ] {
                for (index, &name) in names.iter().enumerate() {
                    let path = ["sides", sides.name(id).as_str(), key, &index.to_string()];
                    sides
                        .relate(id, name, regard)
                        .map_err(|message| file.problem(&path, message))?;
                }
            }
        }
        Ok(sides)
    }

    fn relate(&mut self, one: SideId, other: Name, regard: Regard) -> Result<(), String> {
        let other = self.named(other).ok_or_else(|| self.unknown(other))?;
        let was = self.regard(one, other);
        if one == other && regard == Regard::Foe {
            return Err(format!("`{}` cannot be hostile to itself", self.name(one)));
        }
        if was != Regard::Neutral && was != regard {
            let one = self.name(one);
            let other = self.name(other);
            return Err(format!(
                "`{one}` is both friend and foe of `{other}`; `hostile` and `friendly` are mutual, \
                 so look at the lists of both"
            ));
        }
        if one != other {
            let sets = if regard == Regard::Foe { &mut self.foes } else { &mut self.allies };
            sets[one.index()].insert(other);
            sets[other.index()].insert(one);
        }
        Ok(())
    }

    /// The message for a name that is no side's.
    pub fn unknown(&self, name: Name) -> String {
        text::unknown(name.as_str(), self.names.iter().map(|name| name.as_str()))
    }

    pub fn ids(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.names.len() as u8).map(SideId)
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    pub fn named(&self, name: Name) -> Option<SideId> {
        self.names.iter().position(|&known| known == name).map(|index| SideId(index as u8))
    }

    pub fn built_in(&self, name: &str) -> SideId {
        self.named(Name::new(name)).expect("no file can take a built-in side away")
    }

    pub fn name(&self, side: SideId) -> Name {
        self.names[side.index()]
    }

    pub fn foes_of(&self, side: SideId) -> SideSet {
        self.foes[side.index()]
    }

    /// The side itself, and then its allies.
    pub fn friends_of(&self, side: SideId) -> impl Iterator<Item = SideId> + use<> {
        std::iter::once(side).chain(self.allies[side.index()].iter())
    }

    pub fn regard(&self, one: SideId, other: SideId) -> Regard {
        if one == other || self.allies[one.index()].contains(other) {
            Regard::Friend
        } else if self.foes_of(one).contains(other) {
            Regard::Foe
        } else {
            Regard::Neutral
        }
    }
}

impl Tables {
    pub(crate) fn players_side(&self) -> SideId {
        self.relations.built_in(PLAYERS_SIDE)
    }
}
