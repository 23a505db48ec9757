//! Places and directions.

use serde::{Deserialize, Serialize};

/// A cell, counted from 0 at the grid's top left.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Pos {
    /// The column.
    #[serde(deserialize_with = "coordinate")]
    pub x: i32,
    /// The row.
    #[serde(deserialize_with = "coordinate")]
    pub y: i32,
}

/// Stored positions are held to a range in which no distance can overflow.
fn coordinate<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    let value = i32::deserialize(deserializer)?;
    match value {
        -2048..=2048 => Ok(value),
        _ => Err(serde::de::Error::custom("a position lies outside any map")),
    }
}

impl Pos {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    pub(crate) fn step(self, dir: Dir) -> Self {
        let (dx, dy) = dir.delta();
        self.offset(dx, dy)
    }

    /// Moves needed on an open floor.
    pub(crate) fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    pub(crate) fn distance_squared(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// Whether it lies in the disc that sight, light and blasts of this radius cover.
    pub(crate) fn is_within(self, radius: i32, centre: Self) -> bool {
        self.distance_squared(centre) <= radius * (radius + 1)
    }

    pub(crate) fn neighbours(self) -> impl Iterator<Item = Self> {
        Dir::ALL.into_iter().map(move |dir| self.step(dir))
    }

    pub(crate) fn sides(self) -> impl Iterator<Item = Self> {
        self.neighbours().take(4)
    }

    /// The nearest of the eight directions, or none for the same cell.
    pub(crate) fn dir_to(self, other: Self) -> Option<Dir> {
        let dx = other.x - self.x;
        let dy = other.y - self.y;
        let along =
            |main: i32, cross: i32| if main.abs() * 2 < cross.abs() { 0 } else { main.signum() };
        Dir::ALL.into_iter().find(|dir| dir.delta() == (along(dx, dy), along(dy, dx)))
    }
}

/// One of the eight ways to move. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names are the points of the compass")]
pub enum Dir {
    North,
    East,
    South,
    West,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

impl Dir {
    /// Straight directions come first, so that ties go to them.
    pub(crate) const ALL: [Self; 8] = [
        Self::North,
        Self::East,
        Self::South,
        Self::West,
        Self::NorthEast,
        Self::SouthEast,
        Self::SouthWest,
        Self::NorthWest,
    ];

    pub(crate) const fn delta(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)][self as usize]
    }

    pub(crate) const fn is_diagonal(self) -> bool {
        self as usize >= 4
    }

    pub(crate) const fn name(self) -> &'static str {
        ["north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west"]
            [self as usize]
    }
}
