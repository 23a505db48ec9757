//! People and ghosts on the map.

use super::sheet::Sheet;
use super::sides::hue_of;
use super::tags::mark;
use super::{Picture, art};
use crate::ui::style::{Ink, Rgb};
use crate::world::Status;

/// The living go over the rest.
pub fn lay_people(picture: &Picture, sheet: &mut Sheet) {
    for enemy in &picture.people {
        match enemy.status {
            Status::Dead => sheet.put(enemy.pos, art::BODY, Ink::Danger),
            Status::Captured => sheet.put(enemy.pos, art::CAPTIVE, Ink::Good),
            Status::Active | Status::Escaped => {}
        }
    }
    for ghost in &picture.ghosts {
        let art = if ghost.shown { art::GHOST } else { art::UNSEEN_GHOST };
        let (ink, aura) =
            if ghost.hunting { (Ink::Danger, 0x500c2c) } else { (Ink::Ghost, 0x3a3a84) };
        sheet.stand(ghost.pos, [art.narrow(sheet.theme), ' '], ink, Rgb::hex(aura));
    }
    let shown = sheet.port.shown();
    for enemy in
        picture.people.iter().filter(|enemy| enemy.is_active() && shown.contains(enemy.pos))
    {
        let ink = Ink::from(enemy.morale.stance);
        let ground = match hue_of(picture.rules, enemy.side) {
            Some(hue) => Ink::Side(hue).rgb().times(0.36),
            None => ink.rgb().times(if enemy.alert { 0.24 } else { 0.07 }),
        };
        sheet.stand(enemy.pos, [picture.tags.of(enemy.id), mark(enemy)], ink, ground);
        if picture.selected == Some(enemy.id) {
            sheet.pick_out(enemy.pos);
        }
    }
    if picture.player.is_absent() {
        return;
    }
    let lantern = art::of_item(crate::grid::Item::Lamp).0.narrow(sheet.theme);
    let glyphs = ['@', if picture.player.lantern { lantern } else { ' ' }];
    sheet.stand(picture.player.pos, glyphs, Ink::Strong, Rgb::hex(0x1c2850));
}
