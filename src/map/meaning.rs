//! What a glyph can stand for, and the standard glyph for each.

use crate::grid::{Item, Tile};
use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr, VariantNames};

/// What a glyph can stand for.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumIter,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Meaning {
    Void,
    Wall,
    #[default]
    Floor,
    Ground,
    Door,
    OpenDoor,
    Window,
    Cover,
    Exit,
    Player,
    Enemy,
    Leader,
    Gunner,
    Ghost,
    Object,
    Keepsake,
    Food,
    Bed,
    Bandage,
    Ammo,
    Flashbang,
    Smoke,
    Cuffs,
    Lamp,
    Fuse,
    Civilian,
    Hostage,
    Partner,
    Papers,
    Vest,
    Entry,
}

impl Meaning {
    pub fn tile(self) -> Option<Tile> {
        Some(match self {
            Self::Void => Tile::Void,
            Self::Wall => Tile::Wall,
            Self::Floor => Tile::Floor,
            Self::Ground => Tile::Ground,
            Self::Door => Tile::Door,
            Self::OpenDoor => Tile::OpenDoor,
            Self::Window => Tile::Window,
            Self::Cover => Tile::Cover,
            Self::Exit => Tile::Exit,
            _ => return None,
        })
    }

    pub fn item(self) -> Option<Item> {
        Some(match self {
            Self::Object => Item::Object,
            Self::Keepsake => Item::Keepsake,
            Self::Food => Item::Food,
            Self::Bed => Item::Bed,
            Self::Bandage => Item::Bandage,
            Self::Ammo => Item::Ammo,
            Self::Flashbang => Item::Flashbang,
            Self::Smoke => Item::Smoke,
            Self::Cuffs => Item::Cuffs,
            Self::Lamp => Item::Lamp,
            Self::Fuse => Item::Fuse,
            Self::Papers => Item::Papers,
            Self::Vest => Item::Vest,
            _ => return None,
        })
    }

    pub fn blocks(self) -> bool {
        self.tile().is_some_and(|tile| !tile.is_walkable())
    }

    pub fn is_figure(self) -> bool {
        self.is_other() || self.is_enemy() || self == Self::Ghost
    }

    pub fn is_enemy(self) -> bool {
        matches!(self, Self::Enemy | Self::Leader | Self::Gunner)
    }

    /// A person who is no enemy. Only a legend gives these a glyph.
    pub fn is_other(self) -> bool {
        matches!(self, Self::Civilian | Self::Hostage | Self::Partner)
    }

    pub fn glyph(self) -> char {
        match self {
            Self::Enemy => 'e',
            Self::Leader => 'L',
            Self::Gunner => 'm',
            Self::Ghost => 'G',
            Self::Civilian => 'c',
            Self::Hostage => 'h',
            Self::Partner => 'p',
            other => other.tile().map(Tile::glyph).or(other.item().map(Item::glyph)).unwrap_or('@'),
        }
    }

    pub fn of_standard_glyph(glyph: char) -> Option<Self> {
        Self::iter()
            .find(|meaning| !meaning.is_other() && meaning.glyph().eq_ignore_ascii_case(&glyph))
    }
}
