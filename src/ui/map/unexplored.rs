//! What stands in for the unexplored: mist and, where a map has a street, its roofs. They show how
//! the block lies, and nothing of any door, room or person.

use super::Picture;
use super::sheet::{Holds, Sheet};
use crate::grid::{Pos, Rect, Tile};
use crate::map::Light;
use crate::ui::style::{Ink, Rgb, TextLine, noise, speckle};

/// A building that the map names has its name along the ridge, until the roof is off.
pub fn lay_roof_names(picture: &Picture, sheet: &mut Sheet) {
    let layout = picture.map.layout();
    let shown = sheet.port.shown();
    if picture.view.is_none()
        || !picture.map.has_street()
        || picture.map.blueprint.buildings.is_empty()
    {
        return;
    }
    for (building, number) in layout.buildings().iter().zip(0..) {
        let ridge = building.bounds.within(shown);
        if ridge.area() > 0 {
            let name =
                TextLine::of(Ink::Dim, picture.map.building_name(crate::grid::BuildingId(number)));
            let width = sheet.cells_for(name.width());
            let corner = Pos::new(ridge.centre().x - width / 2, building.bounds.centre().y);
            let is_roof = |pos: Pos| {
                picture.tiles.tile(pos) == Tile::Void
                    && ridge.contains(pos)
                    && sheet.holds(pos) == Some(Holds::Nothing)
            };
            if (Rect { corner, width, height: 1 }).cells().all(is_roof) {
                sheet.label(corner, None, vec![name]);
            }
        }
    }
}

pub fn colour(picture: &Picture, pos: Pos) -> Rgb {
    let Pos { x, y } = pos;
    let mist = || {
        Rgb::hex(0x06070c)
            .mix(Rgb::hex(0x141930), noise(x + y, y, (8, 4)) * noise(x, y + 99, (4, 2)))
    };
    let tile = picture.map.tiles().tile(pos);
    let layout = picture.map.layout();
    if tile == Tile::Void || !picture.map.has_street() {
        return mist();
    }
    let is_night = picture.map.blueprint.light == Light::Night;
    let roofed = |pos: Pos| match picture.map.tiles().tile(pos) {
        Tile::Ground | Tile::Void => None,
        Tile::Wall | Tile::Window => pos.neighbours().find_map(|near| layout.building_at(near)),
        _ => layout.building_at(pos),
    };
    let Some(building) = roofed(pos).map(|id| layout.building(id)) else {
        let shadow = if roofed(pos.offset(-1, -1)).is_some() { 0.6 } else { 1.0 };
        let street = Rgb::hex(if is_night { 0x0e1321 } else { 0x161a1b });
        return street.times(shadow * (0.9 + 0.2 * speckle(x, y)));
    };
    // The northern slope faces the sky's light, and each course of slates laps the next.
    let down = y - building.bounds.centre().y;
    let slope = match down {
        ..0 => 1.0 + 0.04 * down.max(-8) as f32,
        0 => 1.15,
        1.. => 0.72 - 0.02 * down.min(8) as f32,
    };
    let slate = Rgb::hex(if is_night { 0x261f33 } else { 0x2c2529 });
    slate.times(slope * (0.84 + 0.08 * ((x + y) % 2) as f32 + 0.12 * speckle(x, y)))
}
