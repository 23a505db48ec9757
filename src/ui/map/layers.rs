//! Lays a picture on a sheet, from the ground up.

use super::picture::Picture;
use super::sheet::{Sheet, Tint};
use super::{art, ground, labels, people, plans, unexplored};
use crate::ui::canvas::Canvas;
use crate::ui::style::Ink;
use crate::ui::viewport::Viewport;

impl Picture<'_> {
    /// `decorate` adds what only its screen knows of, such as an aim, before any words are placed.
    pub fn draw(&self, canvas: &mut Canvas, port: Viewport, decorate: impl FnOnce(&mut Sheet)) {
        let mut sheet = Sheet::new(port, canvas.theme);
        ground::lay_ground(self, &mut sheet);
        lay_things(self, &mut sheet);
        plans::lay_plans(self, &mut sheet);
        people::lay_people(self, &mut sheet);
        lay_threats(self, &mut sheet);
        decorate(&mut sheet);
        labels::lay_speech(self, &mut sheet);
        labels::lay_room_names(self, &mut sheet);
        unexplored::lay_roof_names(self, &mut sheet);
        sheet.draw(canvas);
    }
}

fn lay_things(picture: &Picture, sheet: &mut Sheet) {
    picture.smoke.iter().for_each(|&pos| sheet.fog(pos));
    picture.signs().for_each(|pos| sheet.mark(pos, art::SIGN.narrow(sheet.theme), Ink::Ghost));
    for (pos, item) in picture.items.within(sheet.port.shown()) {
        let (art, ink) = art::of_item(item);
        sheet.put(pos, art, if picture.sees(pos) { ink } else { Ink::Remembered });
    }
    if let Some(pos) = picture.view.and_then(|view| view.lead) {
        sheet.mark(pos, art::LEAD.narrow(sheet.theme), Ink::Key);
    }
    for post in picture.people.iter().filter(|one| one.is_active()).filter_map(|one| one.post) {
        sheet.mark(post, art::POST.narrow(sheet.theme), Ink::Good);
    }
    for objective in picture.objectives {
        let Some(at) = objective.at else { continue };
        let (star, ink) = art::star_of(objective, sheet.theme);
        if !picture.sees(at) || picture.items.at(at).is_none() {
            sheet.put(at, art::single(star, star), ink);
        }
    }
    picture.player.camera.into_iter().for_each(|pos| sheet.put(pos, art::CAMERA, Ink::Ghost));
}

fn lay_threats(picture: &Picture, sheet: &mut Sheet) {
    for &spot in &picture.covered {
        let beside = spot.neighbours().filter(|&pos| picture.tiles.is_walkable(pos));
        beside.for_each(|pos| sheet.tint(pos, Tint::Watched, 'x'));
        sheet.tint(spot, Tint::Threat, 'X');
    }
    for enemy in &picture.people {
        let target = enemy.warned.or(enemy.aiming_at);
        let target = target.and_then(|id| picture.people.iter().find(|other| other.id == id));
        let mark = enemy.aim.map(|_| picture.player.pos).or(target.map(|other| other.pos));
        mark.into_iter().for_each(|mark| sheet.trace(enemy.pos, mark, Tint::Threat));
    }
}
