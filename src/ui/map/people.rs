//! People and ghosts on the map.

use super::sheet::Sheet;
use super::sides::hue_of;
use super::tags::mark;
use super::{Picture, art};
use crate::rules::Regard;
use crate::ui::style::{Depth, Ink, Rgb};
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
        let hue = hue_of(picture.rules, enemy.side);
        let is_selected = picture.selected == Some(enemy.id);
        let ink = match hue {
            // Picked out in the red of its stance, a partner would look like a target.
            Some(hue) if is_selected && enemy.regard == Regard::Friend => Ink::Side(hue),
            _ => Ink::from(enemy.morale.stance),
        };
        let ground = match hue {
            Some(hue) if sheet.theme.depth == Depth::Indexed => hue.indexed_ground(),
            Some(hue) => Ink::Side(hue).rgb().times(0.36),
            None => ink.rgb().times(if enemy.alert { 0.24 } else { 0.07 }),
        };
        sheet.stand(enemy.pos, [picture.tags.of(enemy.id), mark(enemy)], ink, ground);
        if is_selected {
            sheet.pick_out(enemy.pos);
        }
    }
    if picture.player.is_absent() {
        return;
    }
    let lantern = art::of_item(crate::grid::Item::Lamp).0.narrow(sheet.theme);
    let glyphs = ['@', if picture.player.lantern { lantern } else { ' ' }];
    sheet.stand(picture.player.pos, glyphs, Ink::Strong, Rgb::hex(0x1c2850));
    sheet.tint_again(picture.player.pos);
}
