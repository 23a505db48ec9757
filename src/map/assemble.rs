//! Turns meanings into a blueprint: terrain, things, people and a place to start.

use super::glyphs::Reading;
use super::settings::Settings;
use super::split::Cells;
use super::{Blueprint, Derived, Figure, MAX_FIGURES, Meaning};
use crate::grid::{Grid, Layout, Pos, Tile};
use crate::text::{Problem, plain};
use std::sync::Arc;

/// Past this many, further warnings of a kind are only counted.
const MAX_LISTED: usize = 20;

pub fn blueprint(
    cells: &Cells,
    reading: Reading,
    settings: Settings,
    name: &str,
    mut warnings: Vec<Problem>,
) -> Result<Blueprint, Problem> {
    let Reading { meanings, labels, glyphs } = reading;
    let mut tiles = terrain(&meanings);
    Layout::open_edges(&mut tiles);
    let mut figures = Vec::new();
    for (pos, meaning) in meanings.iter().filter(|(_, meaning)| meaning.is_figure()) {
        if figures.len() == MAX_FIGURES {
            return Err(
                cells.problem(pos, "there are more than the limit of 20,000 enemies and ghosts")
            );
        }
        let entry = glyphs.get(pos).and_then(|glyph| settings.legend.get(glyph));
        let mut figure = entry.cloned().unwrap_or_else(|| Figure::from(meaning));
        figure.name = figure.name.as_deref().map(plain);
        figures.push((pos, figure));
    }
    if let Err((index, message)) = super::bonds::pairs(figures.iter().map(|(_, figure)| figure)) {
        let place = glyphs.get(figures[index].0).and_then(|glyph| settings.bond_places.get(&glyph));
        return Err(Problem { message, ..place.cloned().unwrap_or(Problem::at(1, 1, "")) });
    }
    let start = start(cells, &meanings, &tiles, &mut warnings)?;
    let layout = Layout::of(&tiles);
    let cut_off: Vec<_> =
        figures.iter().filter(|(pos, _)| !layout.connected(start, *pos)).collect();
    for (index, (pos, figure)) in cut_off.iter().enumerate().take(MAX_LISTED) {
        let who: &str = figure.is.into();
        let others = match cut_off.len() - MAX_LISTED.min(cut_off.len()) {
            more if more > 0 && index + 1 == MAX_LISTED => format!(" (nor {more} more)"),
            _ => String::new(),
        };
        let message = format!(
            "nobody can reach this {who}{others}, so it does not count toward the win; \
             draw a door, or name a glyph in its way \"floor\" under [legend]"
        );
        warnings.push(cells.problem(*pos, message));
    }
    if figures.is_empty() {
        let message = "there are no enemies or ghosts, so the map is peopled from the seed; \
                       draw e or G, or name a glyph \"enemy\" under [legend]";
        warnings.push(cells.problem(Pos::new(0, 0), message));
    }
    warnings.sort_by_key(|warning| (warning.line, warning.column));
    let cleaned = |(room, text): (String, String)| (room, plain(&text));
    Ok(Blueprint {
        name: plain(settings.map.name.as_deref().unwrap_or(name)),
        intro: settings.map.intro.as_deref().map(plain),
        tiles: Arc::new(tiles),
        start,
        items: meanings.iter().filter_map(|(pos, meaning)| Some((pos, meaning.item()?))).collect(),
        figures,
        labels: labels.into_iter().map(|(pos, label)| (pos, plain(&label))).collect(),
        training: settings.map.training,
        alert: settings.map.alert,
        light: settings.map.light,
        kit: settings.player,
        buildings: settings.buildings.into_iter().map(cleaned).collect(),
        hints: settings.hints.into_iter().map(cleaned).collect(),
        warnings,
        mentions: settings.mentions,
        derived: Derived { layout: layout.into(), ..Derived::default() },
    })
}

/// People and things stand on whichever of floor and ground mostly surrounds them.
fn terrain(meanings: &Grid<Meaning>) -> Grid<Tile> {
    let mut tiles = meanings.map(|_, meaning| meaning.tile().unwrap_or(Tile::Floor));
    for huddle in meanings.components(|_, meaning| meaning.tile().is_none()) {
        let around = || huddle.iter().flat_map(|pos| pos.sides()).filter_map(|p| meanings.get(p));
        let count = |wanted: Meaning| around().filter(|&meaning| meaning == wanted).count();
        if count(Meaning::Ground) > count(Meaning::Floor) {
            huddle.iter().for_each(|&pos| tiles.set(pos, Tile::Ground));
        }
    }
    tiles
}

fn start(
    cells: &Cells,
    meanings: &Grid<Meaning>,
    tiles: &Grid<Tile>,
    warnings: &mut Vec<Problem>,
) -> Result<Pos, Problem> {
    let mut drawn = meanings.iter().filter(|&(_, meaning)| meaning == Meaning::Player);
    if let Some((first, _)) = drawn.next() {
        if let Some((second, _)) = drawn.next() {
            let message = "only the first player is kept, and the rest are floor; if the glyph \
                           is something else, say so under [legend], as in \"@\" = \"wall\"";
            warnings.push(cells.problem(second, message));
        }
        return Ok(first);
    }
    let is_free = |pos: &Pos| matches!(meanings.get(*pos), Some(Meaning::Floor | Meaning::Ground));
    let mut regions = tiles.components(|_, tile| tile.is_walkable());
    regions.retain(|region| region.iter().any(is_free));
    let largest = regions.into_iter().rev().max_by_key(Vec::len).unwrap_or_default();
    // Outdoors if there is any, but not on the very edge, where runners leave.
    let unsuitable = |pos: &Pos| (tiles.is_edge(*pos), tiles.tile(*pos) != Tile::Ground);
    let placed = largest.into_iter().filter(is_free).min_by_key(unsuitable).ok_or_else(|| {
        let message = "there is no floor to stand on; name a glyph \"floor\" under [legend]";
        cells.problem(Pos::new(0, 0), message)
    })?;
    let message = "there is no player, so the start is placed here; \
                   draw @, or name a glyph \"player\" under [legend]";
    warnings.push(cells.problem(placed, message));
    Ok(placed)
}
