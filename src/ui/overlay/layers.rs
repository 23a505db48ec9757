//! What the overlay draws over the map.

use super::inspected::{Backing, Subject};
use crate::grid::{Pos, cover_against};
use crate::observe::layers::{self, Shades};
use crate::ui::map::{Sheet, Tint, Truth};
use crate::ui::style::Ink;
use strum::{AsRefStr, EnumIter};

#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Layer {
    Sight,
    Cover,
    Escape,
    Noise,
    Path,
    Rooms,
    None,
}

const SCALE: [Ink; 4] = [Ink::Good, Ink::Glass, Ink::Key, Ink::Danger];

fn lay_digit(sheet: &mut Sheet, pos: Pos, digit: u8, ink: Ink) {
    sheet.shine(pos, ink.rgb().times(0.35), 0.6);
    // With no light to tell them apart, small digits are not taken for people's tags.
    let digits = if sheet.theme.is_unicode() && !sheet.theme.is_rich() {
        "⁰¹²³⁴⁵⁶⁷⁸⁹"
    } else {
        "0123456789"
    };
    digits.chars().nth(digit.into()).into_iter().for_each(|glyph| sheet.mark(pos, glyph, ink));
}

fn lay_shades(sheet: &mut Sheet, shades: Shades) {
    shades
        .into_iter()
        .for_each(|(pos, digit)| lay_digit(sheet, pos, digit, SCALE[usize::from(digit) * 4 / 10]));
}

fn lay_spot(sheet: &mut Sheet, pos: Pos, tint: Tint, glyph: char) {
    sheet.tint(pos, tint, glyph);
    sheet.mark(pos, glyph, Ink::Strong);
}

/// Returns a caption that says how to read it.
pub fn lay_layer(
    layer: Layer,
    truth: &Truth,
    subject: Option<Subject>,
    sheet: &mut Sheet,
    backing: &Backing,
) -> &'static str {
    let Truth { frame, tiles, .. } = truth;
    let enemy = frame.people().find(|enemy| subject == Some(Subject::Enemy(enemy.id)));
    let ghost = frame.ghosts.iter().find(|ghost| subject == Some(Subject::Ghost(ghost.id)));
    let floor = sheet.port.shown().cells().filter(|&pos| tiles.is_walkable(pos));
    match (layer, enemy, backing.game) {
        (Layer::None, ..) => "",
        (Layer::Rooms, ..) => {
            for (pos, room) in
                floor.filter_map(|pos| Some((pos, backing.map.layout().room_at(pos)?.0)))
            {
                lay_digit(sheet, pos, (room % 10) as u8, SCALE[room as usize % 4]);
            }
            sheet.names_every_room = true;
            "each room's name and number"
        }
        (Layer::Noise | Layer::Escape, _, None) => "a recording has no such layer",
        (Layer::Noise, _, Some(game)) => {
            let heard = layers::noise(&game.sounds);
            let caption = if heard.is_empty() {
                "no sound came from last turn"
            } else {
                "last turn's sounds: range left"
            };
            lay_shades(sheet, heard);
            caption
        }
        (_, None, _) => {
            if let Some(ghost) = ghost {
                ghost.path.iter().for_each(|&pos| lay_spot(sheet, pos, Tint::Aim, 'o'));
                lay_spot(sheet, ghost.lair, Tint::Good, 'L');
                ghost.goal.into_iter().for_each(|goal| lay_spot(sheet, goal, Tint::Threat, 'X'));
            }
            "o its path, X its goal, L its lair"
        }
        (Layer::Escape, Some(enemy), Some(game)) => {
            let field = layers::escape(&game.escape_fields, &game.world.people[enemy.id]);
            let caption =
                if field.is_empty() { "it used no escape field" } else { "it runs toward 0" };
            lay_shades(sheet, field);
            caption
        }
        (Layer::Cover, Some(enemy), _) => {
            let player = (!frame.player.is_absent()).then_some(frame.player.pos);
            let Some(threat) = enemy.mind.threat.or(player) else { return "it knows of no threat" };
            let safe = floor.filter(|&pos| cover_against(tiles, pos, threat).is_some());
            safe.for_each(|pos| lay_spot(sheet, pos, Tint::Good, 'o'));
            lay_spot(sheet, threat, Tint::Threat, 'X');
            "o is cover from its threat"
        }
        (Layer::Path, Some(enemy), game) => {
            let flight = game.map(|game| {
                layers::flight_path(
                    &game.rules,
                    &game.world,
                    &game.escape_fields,
                    &game.world.people[enemy.id],
                )
            });
            enemy
                .mind
                .path
                .iter()
                .chain(flight.iter().flatten())
                .for_each(|&pos| lay_spot(sheet, pos, Tint::Aim, 'o'));
            enemy
                .mind
                .belief
                .into_iter()
                .for_each(|belief| lay_spot(sheet, belief.at, Tint::Threat, 'X'));
            "o its path, X where it puts its foe"
        }
        (Layer::Sight, Some(enemy), _) => {
            let terrain = truth.terrain();
            floor
                .filter(|&pos| enemy.is_active() && terrain.sees(enemy.pos, pos))
                .for_each(|pos| sheet.tint(pos, Tint::Sight, ':'));
            let seen = frame.people().filter(|other| enemy.mind.sees.contains(&other.id));
            seen.for_each(|other| sheet.trace(enemy.pos, other.pos, Tint::Good));
            "its view, and lines to friends"
        }
    }
}
