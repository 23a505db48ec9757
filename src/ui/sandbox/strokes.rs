//! The edits that are made on the map itself: drawing, erasing, a room, and moving something.

use super::brush::name_of;
use super::state::{Mode, Sandbox};
use crate::grid::{Item, Pos, Rect, Tile, line_between};
use crate::map::{Figure, Light, Meaning, Undrawable};

/// Whether a cell holds someone or something that stands on the ground, and can be moved.
pub fn is_movable(sandbox: &Sandbox, pos: Pos) -> bool {
    sandbox.draft.at(pos).is_some_and(|figure| figure.is.tile().is_none())
}

/// What is left where something is taken away.
fn bare(sandbox: &Sandbox, pos: Pos) -> Figure {
    let tiles = sandbox.draft.map().tiles();
    let around = |tile: Tile| pos.sides().filter(|&side| tiles.tile(side) == tile).count();
    let is_outdoors = match tiles.tile(pos) {
        Tile::Ground => true,
        Tile::Floor => false,
        _ => around(Tile::Ground) > 0 && around(Tile::Floor) == 0,
    };
    if is_outdoors { Meaning::Ground } else { Meaning::Floor }.into()
}

pub fn put(sandbox: &mut Sandbox, meaning: Meaning) {
    let map = sandbox.draft.map();
    let start = map.blueprint.start;
    let is_by_day = map.blueprint.light == Light::Day;
    let mut cells = vec![(sandbox.cursor, meaning.into())];
    let is_drawn = sandbox.draft.at(start).is_some_and(|figure| figure.is == Meaning::Player);
    if meaning == Meaning::Player && is_drawn && start != sandbox.cursor {
        cells.push((start, bare(sandbox, start)));
    }
    if draw_over(sandbox, &cells) && meaning == Meaning::Lamp && is_by_day {
        sandbox.say("A lamp matters only at night, which t sets.");
    }
}

/// Draws from the cursor to a cell, and passes over people and things. Only terrain runs in a line.
pub fn draw_to(sandbox: &mut Sandbox, pos: Pos) {
    let from = sandbox.cursor;
    sandbox.point_at(pos);
    let Some(brush) = sandbox.brush.filter(|brush| brush.tile().is_some()) else { return };
    let line = [from, sandbox.cursor].into_iter().chain(line_between(from, sandbox.cursor));
    let cells = line.filter(|&cell| !is_movable(sandbox, cell)).map(|cell| (cell, brush.into()));
    sandbox.edit(sandbox.draft.painted(&Vec::from_iter(cells)));
}

pub fn erase(sandbox: &mut Sandbox) {
    draw_over(sandbox, &[(sandbox.cursor, bare(sandbox, sandbox.cursor))]);
}

/// Draws at the cursor. The reader's own words for a loss would be about the file, not the stroke.
fn draw_over(sandbox: &mut Sandbox, cells: &[(Pos, Figure)]) -> bool {
    match sandbox.draft.painted(cells) {
        Err(Undrawable::Invalid(_)) if is_movable(sandbox, sandbox.cursor) => {
            sandbox.say(
                "Not done: an objective, a trigger or a tie needs what is here. Change that first.",
            );
            false
        }
        painted => sandbox.edit(painted),
    }
}

pub fn outline(corner: Pos, cursor: Pos) -> impl Iterator<Item = Pos> {
    let whole = Rect::enclosing([corner, cursor]);
    whole.cells().filter(move |&pos| !whole.grown(-1).contains(pos))
}

/// Walls all round, and a floor in place of the ground. Doors, windows, people and things stay.
pub fn build_room(sandbox: &mut Sandbox, corner: Pos) {
    let is_plain = |pos: &Pos, plain: &[Meaning]| {
        sandbox.draft.at(*pos).is_some_and(|figure| plain.contains(&figure.is))
    };
    let open = [Meaning::Floor, Meaning::Ground, Meaning::Void, Meaning::Cover];
    let walls = outline(corner, sandbox.cursor).filter(|pos| is_plain(pos, &open));
    let inside = Rect::enclosing([corner, sandbox.cursor]).grown(-1).cells();
    let floor =
        inside.filter(|pos| is_plain(pos, &[Meaning::Ground, Meaning::Void, Meaning::Wall]));
    let mut cells = Vec::from_iter(walls.map(|pos| (pos, Meaning::Wall.into())));
    cells.extend(floor.map(|pos| (pos, Meaning::Floor.into())));
    sandbox.mode = Mode::Free;
    if sandbox.edit(sandbox.draft.painted(&cells)) {
        sandbox.say("Put the cursor on a wall, and + makes a door there.");
    }
}

pub fn pick_up(sandbox: &mut Sandbox) {
    if is_movable(sandbox, sandbox.cursor) {
        sandbox.mode = Mode::Carrying(sandbox.cursor);
    } else {
        sandbox.say("There is nobody and nothing here to move.");
    }
}

/// What is carried comes along wherever there is room for it, and waits while the cursor crosses a wall.
pub fn carry(sandbox: &mut Sandbox, from: Pos, to: Pos) {
    let Some(figure) = sandbox.draft.at(from) else { return };
    let has_room = |there: Figure| matches!(there.is, Meaning::Floor | Meaning::Ground);
    if sandbox.draft.at(to).is_some_and(has_room) {
        let mut dealt = (*sandbox.stage.dealt).clone();
        dealt.follow(from, to);
        let moved = sandbox.draft.painted(&[(from, bare(sandbox, from)), (to, figure)]);
        if sandbox.edit_with(moved, &dealt) {
            sandbox.mode = Mode::Carrying(to);
        }
    }
    sandbox.point_at(to);
}

/// Such as "Orlov, leader" or "wall".
pub fn describe(sandbox: &Sandbox, pos: Pos) -> String {
    let is_keepsake = sandbox.stage.game.world.items.at(pos) == Some(Item::Keepsake);
    if is_keepsake && !is_movable(sandbox, pos) {
        return "a keepsake, placed by the dice".to_owned();
    }
    let figure = sandbox.stage.dealt.at(pos).cloned().or_else(|| sandbox.draft.at(pos));
    match figure {
        Some(Figure { name: Some(name), is, .. }) => format!("{name}, {}", name_of(is)),
        Some(figure) => name_of(figure.is).to_owned(),
        None => String::new(),
    }
}
