//! The ground in 256 colours. Their darkest browns are an olive, a pink and the red that means
//! danger, so surfaces are grey, and their grain tells what light they are in.

use super::Picture;
use super::sheet::Holds;
use crate::grid::{Pos, Tile};
use crate::map::Light;
use crate::ui::style::{Glow, Rgb};

const DOOR: Rgb = Rgb::hex(0x875f00);
/// Levels of grey. Being seen hangs on the edge of a pool of light, so that is a plain step.
const DIMMEST_LIT: u8 = 0x44;
const BRIGHTEST_DARK: u8 = 0x26;
const BRIGHTEST_REMEMBERED: u8 = 0x1c;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seen {
    ByDay,
    Lit,
    InTheDark,
    InMemory,
}

impl Seen {
    /// `light` is what falls on the cell, if it is in sight.
    pub fn at(picture: &Picture, pos: Pos, light: Option<Glow>) -> Self {
        let Some(Glow([red, _, blue])) = light else { return Self::InMemory };
        if picture.map.blueprint.light != Light::Night {
            return Self::ByDay;
        }
        let is_lit = picture.view.map_or(red > blue, |view| view.is_lit(pos));
        if is_lit { Self::Lit } else { Self::InTheDark }
    }

    fn grain(self) -> Rgb {
        Rgb::hex(match self {
            Self::ByDay => 0xa8a8a8,
            Self::Lit => 0xd7af5f,
            Self::InTheDark => 0x5f87af,
            Self::InMemory => 0x4e4e4e,
        })
    }
}

/// The front and back of a cell, from what they would be in RGB.
pub fn of(seen: Seen, tile: Tile, holds: Holds, [front, back]: [Rgb; 2]) -> [Rgb; 2] {
    let Rgb([level, ..]) = back.grey();
    let level = match seen {
        Seen::Lit => level.max(DIMMEST_LIT),
        Seen::InTheDark if holds != Holds::Wall => level.min(BRIGHTEST_DARK),
        Seen::InMemory if holds != Holds::Wall => level.min(BRIGHTEST_REMEMBERED),
        Seen::ByDay | Seen::InTheDark | Seen::InMemory => level,
    };
    let grey = Rgb([level; 3]);
    match holds {
        Holds::Wall if seen == Seen::ByDay => [front.grey(), grey],
        Holds::Wall if seen == Seen::InMemory => [grey.times(2.0), grey],
        Holds::Nothing | Holds::Wall => [seen.grain(), grey],
        _ if tile == Tile::Door && seen != Seen::InMemory => [front, DOOR],
        _ => [front, grey],
    }
}
