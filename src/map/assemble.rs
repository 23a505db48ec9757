//! Turns meanings into a blueprint: terrain, things, people and a place to start.

use super::blueprint::{Blueprint, Derived, Origin};
use super::cells::Cells;
use super::glyphs::Reading;
use super::level::Drawn;
use super::mission::Entry;
use super::settings::Settings;
use super::{Figure, Format, MAX_FIGURES, Meaning};
use crate::grid::{Grid, Layout, Pos, Tile};
use crate::rules::Task;
use crate::text::{Problem, counted, plain};
use std::sync::Arc;

/// Past this many, further warnings of a kind are only counted.
const MAX_LISTED: usize = 20;
const MOST_ENTRIES: usize = 8;

pub const CANNOT_BE_WON: &str =
    "this map cannot be won, since there is no hostile enemy or ghost that the player can reach";

pub const NO_TWO_SIDES: &str = "an arena needs people of two sides that are hostile; give each glyph a \
    `side` under [legend], and one of those sides `hostile` under [sides.NAME]";

/// The level that was picked from a file.
pub struct Picked {
    pub format: Format,
    pub drawn: Drawn,
    pub settings: Settings,
    /// From 1, and how many there are.
    pub level: (usize, usize),
}

pub fn blueprint(picked: Picked, reading: Reading, name: &str) -> Result<Blueprint, Problem> {
    let Picked { drawn: Drawn { cells, key, mut warnings, .. }, settings, format, level } = picked;
    let Reading { meanings, mut labels, glyphs, mut guesses, is_literal } = reading;
    labels.extend(settings.placed_labels);
    let mut tiles = terrain(&meanings);
    if !settings.map.exact {
        Layout::open_edges(&mut tiles);
    }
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
    let is_entry = |&(_, meaning): &(Pos, Meaning)| meaning == Meaning::Entry;
    let entry = |(at, _): (Pos, Meaning)| {
        let named = glyphs.get(at).and_then(|glyph| settings.legend.get(glyph)?.name.as_deref());
        Entry { at, name: named.map(plain) }
    };
    let entries: Vec<Entry> = meanings.iter().filter(is_entry).map(entry).collect();
    if let Some(extra) = entries.get(MOST_ENTRIES) {
        return Err(cells.problem(extra.at, format!("a map has at most {MOST_ENTRIES} entries")));
    }
    let start = if settings.map.arena {
        middle_of_arena(&cells, &meanings, &tiles, &figures, &mut warnings)?
    } else {
        let start = start(&cells, &meanings, &tiles, key.is_some(), &mut warnings)?;
        figures.retain(|&(pos, _)| pos != start);
        start
    };
    if let Err((index, message)) = super::bonds::pairs(figures.iter().map(|(_, figure)| figure)) {
        let place = glyphs.get(figures[index].0).and_then(|glyph| settings.bond_places.get(&glyph));
        return Err(Problem { message, ..place.cloned().unwrap_or(Problem::at(1, 1, "")) });
    }
    let layout = Layout::of(&tiles);
    let is_cut_off = |pos: Pos| !layout.connected(start, pos);
    if let Some(entry) = entries.iter().find(|entry| is_cut_off(entry.at)) {
        return Err(cells.problem(entry.at, "there is no way from this entry to the others"));
    }
    // Another game's monsters dig and swim, and a letter that nobody can reach may be only a letter.
    let has_rivals = figures.iter().any(|(pos, figure)| !is_cut_off(*pos) && !figure.is.is_other());
    let is_stray = |&mut (pos, _): &mut (Pos, Figure)| {
        let is_named = glyphs.get(pos).is_some_and(|glyph| settings.legend.get(glyph).is_some());
        let is_ours = is_literal || glyphs.get(pos) == Some('e') && glyphs.get(start) == Some('@');
        is_cut_off(pos) && !is_named && (key.is_some() || !is_ours && !has_rivals)
    };
    let strays: Vec<Pos> = figures.extract_if(.., is_stray).map(|figure| figure.0).collect();
    if let Some(&first) = strays.first() {
        let who = counted(strays.len(), "figure");
        let message = format!(
            "{who} that nobody can reach, starting here, left out; name a glyph under [legend] to keep it, or to open a way"
        );
        warnings.push(cells.problem(first, message));
        guesses.retain(|guess| {
            !guess.meaning.is_figure()
                || figures.iter().any(|figure| glyphs.get(figure.0) == Some(guess.glyph))
        });
    }
    warnings.extend(guesses.iter().map(|guess| cells.problem(guess.at, guess.to_string())));
    let has_room = || {
        meanings.iter().any(|(pos, meaning)| {
            matches!(meaning, Meaning::Floor | Meaning::Ground) && pos != start && !is_cut_off(pos)
        })
    };
    let brings_people = settings.triggers.iter().any(|trigger| !trigger.bring.is_empty());
    let has_an_errand = settings.objectives.iter().any(|objective| objective.task != Task::Clear);
    let can_be_won =
        has_rivals || brings_people || has_an_errand || figures.is_empty() && has_room();
    let all_come_later = brings_people && figures.is_empty();
    if !settings.map.exact && !all_come_later {
        warnings.extend(about_people(&cells, &figures, is_cut_off, can_be_won));
        if !can_be_won {
            warnings.push(cells.problem(start, CANNOT_BE_WON));
        }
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
        record: settings.map.record,
        kit: settings.player,
        arena: settings.map.arena,
        sides: settings.sides,
        rules: settings.rules,
        entries,
        objectives: settings.objectives,
        triggers: settings.triggers,
        drill: settings.drill,
        known: settings.map.known,
        settings_text: settings.text,
        buildings: settings.buildings.into_iter().map(cleaned).collect(),
        hints: settings.hints.into_iter().map(cleaned).collect(),
        warnings,
        origin: Origin {
            format: if is_literal && format == Format::Drawing { Format::Coldfeet } else { format },
            level,
            drawing: (!guesses.is_empty()).then_some(cells.glyphs),
            guesses,
            cannot_be_won: !can_be_won,
        },
        mentions: settings.mentions,
        derived: Derived::with_layout(layout),
    })
}

fn about_people(
    cells: &Cells,
    figures: &[(Pos, Figure)],
    is_cut_off: impl Fn(Pos) -> bool,
    can_be_won: bool,
) -> Vec<Problem> {
    if figures.is_empty() && can_be_won {
        let message = "there are no enemies or ghosts, so the map is peopled from the seed; \
                       draw e or G, or name a glyph \"enemy\" under [legend]";
        return vec![cells.problem(Pos::new(0, 0), message)];
    }
    let cut_off: Vec<_> = figures.iter().filter(|figure| is_cut_off(figure.0)).collect();
    let warning = |(index, (pos, figure)): (usize, &&(Pos, Figure))| {
        let who: &str = figure.is.into();
        let others = match cut_off.len().saturating_sub(MAX_LISTED) {
            more if more > 0 && index + 1 == MAX_LISTED => format!(" (nor {more} more)"),
            _ => String::new(),
        };
        let message = format!(
            "nobody can reach this {who}{others}, so it does not count toward the win; \
             draw a door, or name a glyph in its way \"floor\" under [legend]"
        );
        cells.problem(*pos, message)
    };
    cut_off.iter().enumerate().take(MAX_LISTED).map(warning).collect()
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

/// The cell nearest the middle that the first person drawn could walk to.
fn middle_of_arena(
    cells: &Cells,
    meanings: &Grid<Meaning>,
    tiles: &Grid<Tile>,
    figures: &[(Pos, Figure)],
    warnings: &mut Vec<Problem>,
) -> Result<Pos, Problem> {
    if let Some((pos, _)) = meanings.iter().find(|&(_, meaning)| meaning == Meaning::Player) {
        warnings.push(cells.problem(pos, "an arena has no player, so this is floor"));
    }
    let first = figures.iter().find(|(_, figure)| figure.is != Meaning::Ghost);
    let &(first, _) = first.ok_or_else(|| cells.problem(Pos::new(0, 0), NO_TWO_SIDES))?;
    let regions = tiles.components(|_, tile| tile.is_walkable());
    let region = regions.into_iter().find(|region| region.contains(&first)).unwrap_or_default();
    let middle = tiles.bounds().centre();
    Ok(region.into_iter().min_by_key(|pos| pos.distance_squared(middle)).unwrap_or(first))
}

fn start(
    cells: &Cells,
    meanings: &Grid<Meaning>,
    tiles: &Grid<Tile>,
    has_format: bool,
    warnings: &mut Vec<Problem>,
) -> Result<Pos, Problem> {
    let mut drawn = meanings.iter().filter(|&(_, meaning)| meaning == Meaning::Player);
    if let Some((first, _)) = drawn.next() {
        // Other games mark every way in.
        if !has_format && let Some((second, _)) = drawn.next() {
            let message = "only the first player is kept, and the rest are floor; if the glyph \
                           is something else, say so under [legend], as in \"@\" = \"wall\"";
            warnings.push(cells.problem(second, message));
        }
        return Ok(first);
    }
    if let Some((first, _)) = meanings.iter().find(|&(_, meaning)| meaning == Meaning::Entry) {
        return Ok(first);
    }
    let is_free = |pos: Pos| matches!(meanings.get(pos), Some(Meaning::Floor | Meaning::Ground));
    // Another game may pack a vault with monsters, and then one of them has to make way.
    let can_start = |pos: &Pos| {
        is_free(*pos) || has_format && meanings.get(*pos).is_some_and(Meaning::is_figure)
    };
    let mut regions = tiles.components(|_, tile| tile.is_walkable());
    regions.retain(|region| region.iter().any(can_start));
    let largest = regions.into_iter().rev().max_by_key(Vec::len).unwrap_or_default();
    // Outdoors if there is any, but not on the very edge, where runners leave.
    let unsuitable =
        |pos: &Pos| (!is_free(*pos), tiles.is_edge(*pos), tiles.tile(*pos) != Tile::Ground);
    let placed = largest.into_iter().filter(can_start).min_by_key(unsuitable).ok_or_else(|| {
        let message = "there is no floor to stand on; name a glyph \"floor\" under [legend]";
        cells.problem(Pos::new(0, 0), message)
    })?;
    let message = "there is no player, so the start is placed here; \
                   draw @, or name a glyph \"player\" under [legend]";
    warnings.push(cells.problem(placed, message));
    Ok(placed)
}
