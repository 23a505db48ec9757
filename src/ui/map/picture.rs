//! What there is to draw of a map: what the player knows of it, or the truth.

use super::scars::Scars;
use super::tags::Tags;
use crate::game::Game;
use crate::grid::{Grid, Pos, Terrain, Tile};
use crate::map::Map;
use crate::mind::PersonId;
use crate::observe::{BombFrame, EnemyFrame, Frame, PlanFrame, PlayerFrame, View};
use crate::rules::Rules;
use crate::turn::Event;
use crate::ui::style::Theme;
use crate::ui::viewport::Viewport;
use crate::world::Items;
use ratatui::layout::Rect;

pub struct Picture<'a> {
    pub map: &'a Map,
    pub rules: &'a Rules,
    pub tiles: &'a Grid<Tile>,
    /// What the player can see. With none, there is no fog.
    pub view: Option<&'a View>,
    /// The tiles as they are, which light falls through whether or not they are known.
    pub(super) true_tiles: &'a Grid<Tile>,
    pub(super) lights: Vec<(Pos, u8)>,
    pub items: &'a Items,
    pub smoke: &'a [Pos],
    pub wedged: &'a [Pos],
    pub people: Vec<&'a EnemyFrame>,
    pub ghosts: Vec<Apparition>,
    pub covered: Vec<Pos>,
    pub plans: &'a [PlanFrame],
    pub objectives: &'a [crate::observe::ObjectiveFrame],
    pub bombs: &'a [BombFrame],
    pub player: &'a PlayerFrame,
    pub events: &'a [Event],
    pub tags: &'a Tags,
    pub selected: Option<PersonId>,
    pub scars: Option<&'a Scars>,
}

#[derive(Clone, Copy)]
pub struct Apparition {
    pub pos: Pos,
    pub(super) shown: bool,
    pub(super) hunting: bool,
}

/// A frame with its changes laid over the map.
pub struct Truth {
    pub frame: Frame,
    pub tiles: Grid<Tile>,
    items: Items,
}

impl Truth {
    pub fn new(map: &Map, frame: Frame) -> Self {
        let mut tiles = map.tiles().clone();
        for cell in &frame.cells {
            tiles.set(cell.at, Tile::from_glyph(cell.glyph).unwrap_or_default());
        }
        Self { items: frame.items.iter().copied().collect(), tiles, frame }
    }

    pub fn of_game(game: &Game) -> Self {
        Self::new(&game.world.map, game.frame())
    }

    /// For working out who could see what.
    pub fn terrain(&self) -> Terrain {
        let mut terrain = Terrain::new(self.tiles.clone().into());
        self.frame.smoke.iter().for_each(|&pos| terrain.add_smoke(pos, 1));
        terrain
    }

    pub fn picture<'a>(&'a self, map: &'a Map, rules: &'a Rules, tags: &'a Tags) -> Picture<'a> {
        let frame = &self.frame;
        let ghosts = frame.ghosts.iter().map(|ghost| Apparition {
            pos: ghost.pos,
            shown: ghost.shown,
            hunting: false,
        });
        let hostile = frame.people().filter(|person| person.is_against_player());
        let covering = hostile.filter_map(|person| person.covering);
        Picture {
            map,
            rules,
            tiles: &self.tiles,
            view: None,
            true_tiles: &self.tiles,
            lights: frame.lights.clone(),
            items: &self.items,
            smoke: &frame.smoke,
            wedged: &frame.wedged,
            people: frame.people().collect(),
            ghosts: ghosts.collect(),
            covered: if frame.player.is_absent() { Vec::new() } else { covering.collect() },
            plans: &frame.plans,
            objectives: &frame.objectives,
            bombs: &frame.bombs,
            player: &frame.player,
            events: &frame.events,
            tags,
            selected: None,
            scars: None,
        }
    }
}

impl<'a> Picture<'a> {
    pub fn of_view(game: &'a Game, view: &'a View, tags: &'a Tags) -> Self {
        let ghosts = view.ghosts.iter().map(|ghost| Apparition {
            pos: ghost.pos,
            shown: true,
            hunting: ghost.hunting,
        });
        Self {
            map: &game.world.map,
            rules: &game.rules,
            tiles: &view.tiles,
            view: (!game.world.is_arena()).then_some(view),
            true_tiles: game.world.terrain.tiles(),
            lights: game.world.light_sources().collect(),
            items: &view.items,
            smoke: &view.smoke,
            wedged: &view.wedged,
            people: view.people().collect(),
            ghosts: ghosts.collect(),
            covered: view.covered.clone(),
            plans: &view.plans,
            objectives: if view.is_mission { &view.objectives } else { &[] },
            bombs: &view.bombs,
            player: &view.player,
            events: &view.events,
            tags,
            selected: None,
            scars: None,
        }
    }

    /// Where the player is or, in an arena, the middle.
    pub fn centre(&self) -> Pos {
        if self.player.is_absent() { self.map.blueprint.start } else { self.player.pos }
    }

    pub fn sees(&self, pos: Pos) -> bool {
        self.view.is_none_or(|view| view.sees(pos))
    }

    /// Where ghosts have touched things.
    pub fn signs(&self) -> impl Iterator<Item = Pos> {
        let cases = self.view.into_iter().flat_map(|view| &view.cases).filter(|case| !case.at_rest);
        cases.flat_map(|case| case.signs.iter().copied())
    }

    /// The window is shorter than sight is long, so it leans from `centre` toward `mark`.
    pub fn viewport(&self, theme: &Theme, area: Rect, centre: Pos, mark: Pos) -> Viewport {
        let between = Pos::new((centre.x + mark.x) / 2, (centre.y + mark.y) / 2);
        let around = |focus: Pos| Viewport::new(area, theme.cells, self.tiles.bounds(), focus);
        let mut ports = [centre, between].into_iter().map(around);
        ports.find(|port| port.place(mark).is_some()).unwrap_or_else(|| around(mark))
    }
}
