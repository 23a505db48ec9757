//! What the overlay draws over the map.

use super::{Backing, Overlay};
use crate::grid::{Opacity, Pos, Rect, RoomId, Tile, cover_against};
use crate::observe::layers::{self, Shades};
use crate::ui::draw::Canvas;
use crate::ui::draw::map::Viewport;
use crate::ui::theme::Ink;
use std::collections::BTreeSet;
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

impl Overlay {
    /// Returns a caption that says how to read it.
    pub(super) fn draw_layer(
        &self,
        canvas: &mut Canvas,
        port: Viewport,
        backing: &Backing,
    ) -> &'static str {
        let (frame, tiles) = (&self.truth.frame, &self.truth.tiles);
        let mut mark = |cells: &mut dyn Iterator<Item = (Pos, char, Ink)>| {
            cells.for_each(|(pos, glyph, ink)| port.put(canvas, pos, glyph, ink))
        };
        let digits = |shades: Shades| {
            shades
                .into_iter()
                .map(|(pos, n)| (pos, char::from(b'0' + n), SCALE[usize::from(n) * 4 / 10]))
        };
        match (self.layer, self.enemy(), backing.game) {
            (Layer::None, ..) => "",
            (Layer::Rooms, ..) => {
                let rooms = port
                    .cells()
                    .filter_map(|pos| Some((pos, backing.map.layout().room_at(pos)?.0)));
                mark(&mut rooms.map(|(pos, room)| {
                    (pos, char::from(b'0' + (room % 10) as u8), SCALE[room as usize % 4])
                }));
                let in_view: BTreeSet<RoomId> =
                    port.cells().filter_map(|pos| backing.map.layout().room_at(pos)).collect();
                for room in in_view {
                    let cells = backing.map.layout().room(room).cells.iter().copied();
                    let shown = Rect::enclosing(cells.filter(|&pos| port.place(pos).is_some()));
                    let name = backing.map.room_name(room);
                    let rows =
                        textwrap::wrap(name.trim_start_matches("the "), shown.width as usize);
                    for (row, words) in (0..shown.height).zip(rows) {
                        if let Some(at) = port.place(shown.corner.offset(0, row)) {
                            canvas.text(at.x, at.y, at.x + shown.width as u16, Ink::Strong, &words);
                        }
                    }
                }
                "each room's name, over its number"
            }
            (Layer::Noise | Layer::Escape, _, None) => "a recording has no such layer",
            (Layer::Noise, _, Some(game)) => {
                let heard = layers::noise(&game.sounds);
                let caption = if heard.is_empty() {
                    "no sound came from last turn"
                } else {
                    "last turn's sounds: range left"
                };
                mark(&mut digits(heard));
                caption
            }
            (_, None, _) => {
                if let Some(ghost) = self.ghost() {
                    let way = ghost.path.iter().map(|&pos| (pos, 'o', Ink::Key));
                    mark(
                        &mut way
                            .chain([(ghost.lair, 'L', Ink::Ghost)])
                            .chain(ghost.goal.map(|goal| (goal, 'X', Ink::Ghost))),
                    );
                }
                "o its path, X its goal, L its lair"
            }
            (Layer::Escape, Some(enemy), Some(game)) => {
                let field = layers::escape(&game.escape_fields, &game.world.people[enemy.id]);
                let caption =
                    if field.is_empty() { "it used no escape field" } else { "it runs toward 0" };
                mark(&mut digits(field));
                caption
            }
            (Layer::Cover, Some(enemy), _) => {
                let threat = enemy.mind.threat.unwrap_or(frame.player.pos);
                let safe = port.cells().filter(|&pos| {
                    tiles.is_walkable(pos) && cover_against(tiles, pos, threat).is_some()
                });
                mark(&mut safe.map(|pos| (pos, 'o', Ink::Good)).chain([(
                    threat,
                    'X',
                    Ink::Danger,
                )]));
                "o is cover from its threat"
            }
            (Layer::Path, Some(enemy), game) => {
                let flight = game
                    .map(|game| {
                        layers::flight_path(
                            &game.world,
                            &game.escape_fields,
                            &game.world.people[enemy.id],
                        )
                    })
                    .unwrap_or_default();
                let way = enemy.mind.path.iter().chain(&flight).map(|&pos| (pos, 'o', Ink::Key));
                mark(&mut way.chain(enemy.mind.belief.map(|belief| (belief.at, 'X', Ink::Danger))));
                "o its path, X where it puts you"
            }
            (Layer::Sight, Some(enemy), _) => {
                let terrain = self.truth.terrain();
                let in_sight = port.cells().filter(|&pos| {
                    enemy.is_active()
                        && tiles.tile(pos) == Tile::Floor
                        && terrain.sees(enemy.pos, pos)
                });
                mark(&mut in_sight.map(|pos| (pos, ':', Ink::Key)));
                let seen = frame.enemies.iter().filter(|other| enemy.mind.sees.contains(&other.id));
                seen.for_each(|other| port.trace(canvas, enemy.pos, other.pos, Ink::Good));
                "its view (:), and lines to friends"
            }
        }
    }
}
