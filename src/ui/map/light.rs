//! How much light of what colour falls on each cell in sight.

use super::Picture;
use crate::grid::{Item, Pos, Rect, SIGHT_RADIUS, Tile};
use crate::map::Light;
use crate::ui::style::{Glow, noise};

const LAMP: Glow = Glow([1.0, 0.75, 0.38]);
const LANTERN: Glow = Glow([0.92, 0.78, 0.50]);
const FLASH: Glow = Glow([1.05, 1.0, 0.9]);
const GHOST: Glow = Glow([0.42, 0.46, 0.95]);
const HUNTER: Glow = Glow([0.9, 0.2, 0.45]);
const MOON: Glow = Glow([0.24, 0.31, 0.54]);
const SUN: Glow = Glow([0.90, 0.88, 0.76]);
const DAY_INDOORS: Glow = Glow([0.62, 0.60, 0.58]);
const THROUGH_A_WINDOW: Glow = Glow([0.26, 0.25, 0.20]);
const GHOST_REACH: i32 = 3;
const WINDOW_REACH: i32 = 4;

pub struct Lighting {
    area: Rect,
    is_night: bool,
    /// From the sky, and from everything else. None where a cell is out of sight.
    cells: Vec<Option<[Glow; 2]>>,
}

impl Lighting {
    pub fn of(picture: &Picture, shown: Rect) -> Self {
        let here = picture.player.pos;
        let sight = picture.view.map_or(shown, |_| Rect::around(here, SIGHT_RADIUS));
        let area = sight.within(shown).within(picture.tiles.bounds());
        let is_night = picture.map.blueprint.light == Light::Night;
        let mut cells = vec![None; area.area()];
        let under_the_sky = |pos: Pos| {
            if let Some(index) = area.index(pos) {
                cells[index] = Some([ambient(picture, pos, is_night), Glow::default()]);
            }
        };
        match picture.view {
            Some(view) => view.visible.iter().copied().for_each(under_the_sky),
            None => area.cells().for_each(under_the_sky),
        }
        let mut lighting = Self { area, is_night, cells };
        for &(source, radius) in &picture.lights {
            let (colour, strength) = match picture.items.at(source) {
                _ if picture.player.lantern && source == here => (LANTERN, 0.8),
                None if picture.map.blueprint.items.iter().all(|item| item.0 != source) => {
                    (FLASH, 0.9)
                }
                Some(Item::Lamp) if radius <= 1 => (LAMP, 0.6),
                _ => (LAMP, 1.0),
            };
            // Even the edge of a pool is plainly lit, since being seen depends on it.
            let falloff = |near: f32| strength * (0.24 + 0.95 * near * near);
            let is_lit = |pos: Pos| picture.view.is_none_or(|view| view.is_lit(pos));
            lighting.add(picture, (source, radius.into()), |pos, near| {
                colour.times(if is_lit(pos) { falloff(near) } else { 0.0 })
            });
        }
        for ghost in picture.ghosts.iter().filter(|ghost| ghost.shown) {
            let colour = if ghost.hunting { HUNTER } else { GHOST };
            lighting.add(picture, (ghost.pos, GHOST_REACH), |_, near| colour.times(near * near));
        }
        if is_night {
            return lighting;
        }
        let near = area.grown(WINDOW_REACH).within(picture.tiles.bounds());
        for opening in near.cells().filter(|&pos| lets_day_in(picture, pos)) {
            lighting.add(picture, (opening, WINDOW_REACH), |pos, near| {
                THROUGH_A_WINDOW.times(if is_indoors(picture, pos) { near } else { 0.0 })
            });
        }
        lighting
    }

    /// `glow` is given a cell, and its nearness to the source from 0 to 1.
    fn add(
        &mut self,
        picture: &Picture,
        (source, radius): (Pos, i32),
        glow: impl Fn(Pos, f32) -> Glow,
    ) {
        if !self.area.grown(radius).contains(source) {
            return;
        }
        for pos in picture.true_tiles.field_within(source, radius) {
            if let Some(Some([_, cell])) = self.area.index(pos).map(|index| &mut self.cells[index])
            {
                let distance = (pos.distance_squared(source) as f32).sqrt();
                *cell = cell.plus(glow(pos, 1.0 - distance / (radius as f32 + 1.0)));
            }
        }
    }

    pub fn at(&self, pos: Pos) -> Option<Glow> {
        let [sky, sources] = self.cells[self.area.index(pos)?]?;
        // Beside a lamp, the eye no longer sees the moon.
        let dazzle = if self.is_night { (sources.0[0] * 2.5).min(0.65) } else { 0.0 };
        let Glow(light) = sky.times(1.0 - dazzle).plus(sources);
        // Where pools overlap, the light is held back from white.
        let brightest = light.into_iter().fold(0.7, f32::max);
        Some(Glow(light).times(1.0 / (1.0 + 0.7 * (brightest - 0.7))))
    }
}

fn is_indoors(picture: &Picture, pos: Pos) -> bool {
    picture.map.layout().building_at(pos).is_some()
}

fn lets_day_in(picture: &Picture, pos: Pos) -> bool {
    matches!(picture.true_tiles.tile(pos), Tile::Window | Tile::OpenDoor)
        && pos.sides().any(|side| picture.true_tiles.tile(side) == Tile::Ground)
}

/// The light of the sky, under clouds and in the shadow of walls.
fn ambient(picture: &Picture, pos: Pos, is_night: bool) -> Glow {
    let is_solid =
        |pos: Pos| matches!(picture.true_tiles.tile(pos), Tile::Wall | Tile::Window | Tile::Door);
    let shadow = if is_solid(pos.offset(-1, -1)) && !is_solid(pos) { 0.8 } else { 1.0 };
    let cloud = 0.85 + 0.2 * noise(pos.x + 40, pos.y, (9, 6));
    let far = picture.view.map_or(0, |_| pos.distance_squared(picture.player.pos)) as f32;
    let haze = 1.0 - 0.3 * far / (SIGHT_RADIUS * SIGHT_RADIUS) as f32;
    match (is_night, is_indoors(picture, pos)) {
        // The eye makes out most where it is nearest.
        (true, true) => {
            MOON.times(0.62 + 0.5 / (1.0 + far / 2.0) * f32::from(picture.view.is_some()))
        }
        (true, false) => MOON.times(cloud * shadow * (0.8 + 0.6 / (1.0 + far / 4.0))),
        (false, true) => DAY_INDOORS.times(shadow * haze),
        (false, false) => SUN.times(cloud * shadow * haze),
    }
}
