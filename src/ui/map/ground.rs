//! The bottom layer: walls, floors and furniture, in the light that falls on them.

use super::art::{self, Art, Flooring, single};
use super::greys::{self, Seen};
use super::light::Lighting;
use super::sheet::{Holds, Patch, Sheet};
use super::{Picture, unexplored};
use crate::grid::{Pos, RoomId, Tile};
use crate::map::Light;
use crate::ui::style::{Depth, Glow, Ink, Rgb, speckle};

/// All that is out of sight is drawn in this one hue.
const MEMORY: Glow = Glow([0.26, 0.33, 0.55]);
const STONE: Rgb = Rgb::hex(0xb0a498);

pub fn lay_ground(picture: &Picture, sheet: &mut Sheet) {
    let lighting = Lighting::of(picture, sheet.port.shown());
    // Neighbours are mostly in one room, and working out its floor means reading its name.
    let mut last: (Option<RoomId>, Flooring) = (None, Flooring::Flagstones);
    let mut flooring = |pos: Pos| {
        let room = picture.map.layout().room_at(pos);
        if room != last.0 {
            last = (room, Flooring::at(picture.map, pos));
        }
        last.1
    };
    let mut patches = Vec::with_capacity(sheet.port.shown().area());
    for pos in sheet.port.shown().cells() {
        patches.push(match picture.tiles.tile(pos) {
            Tile::Void => {
                let mist = unexplored::colour(picture, pos);
                Patch::surface([' '; 2], Ink::Text, [mist; 2], Holds::Nothing)
            }
            tile => patch(picture, sheet, (pos, tile), flooring(pos), lighting.at(pos)),
        });
    }
    sheet.patches = patches;
    picture.scars.into_iter().for_each(|scars| scars.lay(sheet, |pos| lighting.at(pos).is_some()));
}

fn is_walled(picture: &Picture, pos: Pos) -> bool {
    matches!(picture.tiles.tile(pos), Tile::Wall | Tile::Window | Tile::Door | Tile::OpenDoor)
}

fn patch(
    picture: &Picture,
    sheet: &Sheet,
    (pos, tile): (Pos, Tile),
    flooring: Flooring,
    light: Option<Glow>,
) -> Patch {
    let grain = speckle(pos.x, pos.y);
    let (art, ink, colour, holds) = match tile {
        Tile::Wall | Tile::Void => {
            let joins = [(0, -1), (1, 0), (0, 1), (-1, 0)]
                .map(|(dx, dy)| is_walled(picture, pos.offset(dx, dy)));
            (art::wall(joins), Ink::Text, STONE.times(0.88 + 0.14 * grain), Holds::Wall)
        }
        Tile::Floor => (single('·', '.'), Ink::Dim, flooring.colour(pos), Holds::Nothing),
        Tile::Ground => {
            let (art, colour) = art::ground(pos);
            (
                if sheet.theme.is_rich() { art } else { single(',', ',') },
                Ink::Ground,
                colour,
                Holds::Nothing,
            )
        }
        Tile::Door if picture.wedged.contains(&pos) => {
            (art::WEDGED_DOOR, Ink::Good, Rgb::hex(0x8a4a1c), Holds::Thing)
        }
        Tile::Door => (art::DOOR, Ink::Wood, Rgb::hex(0x8a4a1c), Holds::Thing),
        Tile::OpenDoor => (art::OPEN_DOOR, Ink::Wood, Rgb::hex(0x6a4a2c), Holds::Thing),
        Tile::Window
            if is_walled(picture, pos.offset(0, 1)) || is_walled(picture, pos.offset(0, -1)) =>
        {
            (art::SIDE_WINDOW, Ink::Glass, Rgb::hex(0x3f6c88), Holds::Thing)
        }
        Tile::Window => (art::WINDOW, Ink::Glass, Rgb::hex(0x3f6c88), Holds::Thing),
        Tile::Cover => {
            let furniture = art::furniture_at(picture.map, pos);
            (furniture.art, Ink::Wood, furniture.colour.times(0.5), Holds::Thing)
        }
        Tile::Exit => (art::EXIT, Ink::Glass, flooring.colour(pos), Holds::Thing),
    };
    let art = if holds == Holds::Nothing && !sheet.theme.is_rich() {
        stipple(picture, pos, art)
    } else {
        art
    };
    let back = light.map_or_else(|| colour.grey().under(MEMORY), |light| colour.under(light));
    let ink = if light.is_some() { ink } else { Ink::Remembered };
    let front = match holds {
        Holds::Nothing => back.times(1.45).mix(Rgb::WHITE, 0.04),
        Holds::Wall => back.times(0.55),
        _ if light.is_some() => ink.rgb().mix(back.times(3.5), 0.4),
        _ => ink.rgb(),
    };
    let [front, back] = match sheet.theme.depth {
        Depth::Indexed => greys::of(Seen::at(picture, pos, light), tile, holds, [front, back]),
        _ => [front, back],
    };
    let mut glyphs = art.glyphs(sheet.theme, sheet.is_square());
    if holds == Holds::Wall
        && sheet.theme.is_rich()
        && sheet.theme.is_unicode()
        && sheet.is_square()
    {
        glyphs = if pos.y % 2 == 0 { ['┬', '┴'] } else { ['┴', '┬'] };
    }
    let is_lamplit = holds == Holds::Nothing && glyphs[0] == ':';
    let glyphs = glyphs.map(|glyph| if glyph == '\0' { ' ' } else { glyph });
    Patch::surface(glyphs, if is_lamplit { Ink::Key } else { ink }, [front, back], holds)
}

/// Where light cannot be drawn, the floor is dotted closely for lamplight and thinly for memory.
fn stipple(picture: &Picture, pos: Pos, art: Art) -> Art {
    match picture.view {
        Some(view) if !view.sees(pos) && (pos.x + pos.y) % 2 == 1 => single(' ', ' '),
        Some(view) if picture.map.blueprint.light == Light::Night && view.is_lit(pos) => {
            single(':', ':')
        }
        _ => art,
    }
}
