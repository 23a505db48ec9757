//! Where plans will fall and where they come from, and the bombs that lie about.

use super::art;
use super::picture::Picture;
use super::sheet::{Sheet, Tint};
use crate::grid::{Rect, Tile};
use crate::ui::style::Ink;

/// These go under people and shots.
pub fn lay_plans(picture: &Picture, sheet: &mut Sheet) {
    for plan in picture.plans {
        let is_open = |tile: Tile| tile.is_walkable() || tile == Tile::Void;
        for pos in Rect::around(plan.at, 1).cells().filter(|&pos| is_open(picture.tiles.tile(pos)))
        {
            sheet.tint(pos, Tint::Plan, art::PLANNED.narrow(sheet.theme));
        }
        if plan.goes_in == 0 {
            continue;
        }
        for part in &plan.parts {
            let Some(toward) = part.station.dir_to(plan.at) else { continue };
            sheet.tint(part.station, Tint::Plan, ' ');
            sheet.mark(part.station, art::arrow(toward).narrow(sheet.theme), Ink::Strong);
        }
    }
    for bomb in picture.bombs {
        let around = Rect::around(bomb.at, bomb.radius.into()).cells();
        for pos in around.filter(|&pos| bomb.may_catch(pos) && picture.tiles.is_walkable(pos)) {
            sheet.tint(pos, Tint::Threat, 'x');
        }
        sheet.put(bomb.at, art::BOMB, Ink::Strong);
    }
}
