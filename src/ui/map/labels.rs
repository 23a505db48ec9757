//! Words on the map: what was just said, and the names of rooms. Neither hides anything.

use super::Picture;
use super::sheet::{Holds, Sheet};
use crate::grid::{Pos, Rect, RoomId, SIGHT_RADIUS, Tile, line_between};
use crate::observe::EnemyFrame;
use crate::turn::Event;
use crate::ui::style::{Ink, Paper, TextLine};
use std::collections::{BTreeMap, BTreeSet};

const MOST_BUBBLES: usize = 2;
/// In cells. What cannot be put this near its speaker is left to the log.
const FURTHEST: i32 = 7;

pub fn lay_speech(picture: &Picture, sheet: &mut Sheet) {
    let shown = sheet.port.shown();
    let spoken = picture.events.iter().filter_map(|event| match event {
        Event::Speech { who, text, .. } => {
            let speaker = picture.people.iter().find(|enemy| enemy.id == *who)?;
            shown.contains(speaker.pos).then_some((speaker, text))
        }
        _ => None,
    });
    let mut spoken = spoken.peekable();
    let between = if spoken.peek().is_some() { ground_between(picture) } else { BTreeSet::new() };
    for (speaker, words) in spoken.take(MOST_BUBBLES) {
        let line = TextLine::of(speaker.morale.stance, &speaker.name)
            .and(Ink::Speech, format!(": \"{words}\""));
        let placed = [44, 26, 16].into_iter().filter_map(|width| {
            let rows = line.wrap_under(1, width);
            let columns = rows.iter().map(TextLine::width).max()?;
            let size = (sheet.cells_for(columns), rows.len() as i32);
            room_near(picture, sheet, &between, speaker.pos, size)
                .map(|(gap, corner)| (gap + 2 * size.1, corner, rows))
        });
        if let Some((_, corner, rows)) = placed.min_by_key(|place| place.0) {
            sheet.label(corner, Some(Paper::Raised), rows);
        }
    }
}

/// The cells on and beside the line from the player to each person in play.
fn ground_between(picture: &Picture) -> BTreeSet<Pos> {
    if picture.player.is_absent() {
        return BTreeSet::new();
    }
    let here = picture.player.pos;
    let is_near =
        |enemy: &&&EnemyFrame| enemy.is_active() && enemy.pos.steps_to(here) <= SIGHT_RADIUS;
    let lines =
        picture.people.iter().filter(is_near).flat_map(|enemy| line_between(here, enemy.pos));
    lines.flat_map(|pos| pos.sides().chain([pos])).collect()
}

/// The corner of the nearest empty rectangle of a size, and how far off it is.
fn room_near(
    picture: &Picture,
    sheet: &Sheet,
    between: &BTreeSet<Pos>,
    speaker: Pos,
    (width, height): (i32, i32),
) -> Option<(i32, Pos)> {
    let touches_someone = |pos: Pos| {
        [-1, 1].into_iter().any(|dx| sheet.holds(pos.offset(dx, 0)) == Some(Holds::Person))
    };
    let is_empty = |pos: Pos| {
        !touches_someone(pos)
            && !between.contains(&pos)
            && sheet.holds(pos) == Some(Holds::Nothing)
            && pos.steps_to(picture.player.pos) > 1
    };
    let corners = Rect::spanning(speaker.offset(1 - width, 1 - height), speaker).grown(FURTHEST);
    let mut best: Option<(i32, Pos)> = None;
    for corner in corners.cells() {
        let place = Rect { corner, width, height };
        let far = place.far_corner();
        let nearest = Pos::new(speaker.x.clamp(corner.x, far.x), speaker.y.clamp(corner.y, far.y));
        let gap = 2 * nearest.steps_to(speaker) + (place.centre().x - speaker.x).abs() / 4;
        if best.is_none_or(|(least, _)| gap < least) && place.cells().all(is_empty) {
            best = Some((gap, corner));
        }
    }
    best
}

/// A name goes on the wall above its room, like the title of a box, or else on its floor.
pub fn lay_room_names(picture: &Picture, sheet: &mut Sheet) {
    let layout = picture.map.layout();
    let mut rooms: BTreeMap<RoomId, Vec<Pos>> = BTreeMap::new();
    let known = sheet.port.shown().within(picture.tiles.bounds()).cells();
    for pos in known.filter(|&pos| picture.tiles.tile(pos) == Tile::Floor) {
        layout.room_at(pos).into_iter().for_each(|room| rooms.entry(room).or_default().push(pos));
    }
    for (room, floor) in rooms {
        let bearing = sheet
            .names_every_room
            .then(|| picture.map.room_name(room).replace("the ", "").replace(" room", ""));
        let Some(label) = picture.map.room_label(room).or(bearing.as_deref()) else { continue };
        let name = TextLine::of(Ink::Dim, label);
        let run =
            |start: Pos| Rect { corner: start, width: sheet.cells_for(name.width()), height: 1 };
        let is_over_room = |pos: Pos| layout.room_at(pos.offset(0, 1)) == Some(room);
        let on_wall = |&start: &Pos| {
            run(start).cells().all(|pos| sheet.holds(pos) == Some(Holds::Wall) && is_over_room(pos))
        };
        let on_floor = |&start: &Pos| {
            let most = if sheet.names_every_room { Holds::Mark } else { Holds::Nothing };
            let is_clear = |pos: Pos| {
                sheet.holds(pos).is_some_and(|holds| holds <= most)
                    && pos.steps_to(picture.player.pos) > 1
            };
            run(start).cells().all(|pos| is_clear(pos) && layout.room_at(pos) == Some(room))
        };
        let wall = floor.iter().map(|pos| pos.offset(0, -1)).find(on_wall);
        if let Some(start) = wall.or_else(|| floor.iter().copied().find(on_floor)) {
            sheet.label(start, None, vec![name]);
        }
    }
}
