//! The map, from a view or from a frame.

use super::{Canvas, Target};
use crate::grid::{Grid, Item, Opacity, Pos, Tile, line_between};
use crate::map::{Light, Map};
use crate::observe::{EnemyFrame, Frame, PlayerFrame, View};
use crate::rules::{Rules, Stance};
use crate::turn::Event;
use crate::ui::theme::Ink;
use crate::world::Items;
use crate::world::Status;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use std::collections::BTreeSet;
use unicode_width::UnicodeWidthStr;

const MOST_BUBBLES: usize = 2;

/// What there is to draw.
pub struct Picture<'a> {
    tiles: &'a Grid<Tile>,
    /// Sorted, or none for no fog.
    visible: Option<&'a [Pos]>,
    /// At night, the cells that are lit. Sorted.
    lit: Option<&'a [Pos]>,
    items: &'a Items,
    smoke: &'a [Pos],
    enemies: &'a [EnemyFrame],
    /// Each with whether it can be seen.
    ghosts: Vec<(Pos, bool)>,
    signs: Vec<(Pos, char, Ink)>,
    covered: Vec<Pos>,
    player: &'a PlayerFrame,
    events: &'a [Event],
}

/// A frame with its changes laid over the map.
pub struct Truth {
    pub frame: Frame,
    pub tiles: Grid<Tile>,
    items: Items,
    pub lit: Option<Vec<Pos>>,
}

impl Truth {
    pub fn new(map: &Map, frame: Frame) -> Self {
        let mut tiles = map.tiles().clone();
        frame
            .cells
            .iter()
            .for_each(|cell| tiles.set(cell.at, Tile::from_glyph(cell.glyph).unwrap_or_default()));
        let lit = (map.blueprint.light == Light::Night).then(|| {
            let beams =
                frame.lights.iter().flat_map(|&(at, radius)| tiles.field_within(at, radius.into()));
            beams.collect::<BTreeSet<Pos>>().into_iter().collect()
        });
        Self { items: frame.items.iter().copied().collect(), lit, tiles, frame }
    }

    /// For working out who could see what.
    pub fn terrain(&self) -> crate::grid::Terrain {
        let mut terrain = crate::grid::Terrain::new(self.tiles.clone().into());
        self.frame.smoke.iter().for_each(|&pos| terrain.add_smoke(pos, 1));
        terrain
    }

    pub fn picture(&self) -> Picture<'_> {
        let frame = &self.frame;
        Picture {
            tiles: &self.tiles,
            visible: None,
            lit: self.lit.as_deref(),
            items: &self.items,
            smoke: &frame.smoke,
            enemies: &frame.enemies,
            ghosts: frame.ghosts.iter().map(|ghost| (ghost.pos, ghost.shown)).collect(),
            signs: Vec::new(),
            covered: frame.enemies.iter().filter_map(|enemy| enemy.covering).collect(),
            player: &frame.player,
            events: &frame.events,
        }
    }
}

/// Which part of the map an area of the screen shows.
#[derive(Clone, Copy)]
pub struct Viewport {
    area: Rect,
    /// The cell at the area's top left.
    corner: Pos,
}

impl Viewport {
    /// Centres on `focus` as far as the map's edges allow.
    pub fn new(area: Rect, tiles: &Grid<Tile>, focus: Pos) -> Self {
        let along = |focus: i32, shown: u16, whole: i32| match i32::from(shown) {
            shown if whole <= shown => (whole - shown) / 2,
            shown => (focus - shown / 2).clamp(0, whole - shown),
        };
        Self {
            area,
            corner: Pos::new(
                along(focus.x, area.width, tiles.width()),
                along(focus.y, area.height, tiles.height()),
            ),
        }
    }

    pub fn place(self, pos: Pos) -> Option<Position> {
        let x = u16::try_from(pos.x - self.corner.x + i32::from(self.area.x)).ok()?;
        let y = u16::try_from(pos.y - self.corner.y + i32::from(self.area.y)).ok()?;
        Some(Position { x, y }).filter(|&at| self.area.contains(at))
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> {
        crate::grid::Rect {
            corner: self.corner,
            width: self.area.width.into(),
            height: self.area.height.into(),
        }
        .cells()
    }

    pub fn put(self, canvas: &mut Canvas, pos: Pos, glyph: char, ink: Ink) {
        if let Some(at) = self.place(pos) {
            canvas.glyph(at.x, at.y, glyph, canvas.theme.style(ink));
        }
    }

    pub fn highlight(self, canvas: &mut Canvas, pos: Pos) {
        if let Some(at) = self.place(pos) {
            canvas.restyle(Rect::new(at.x, at.y, 1, 1), Modifier::REVERSED);
        }
    }

    pub fn trace(self, canvas: &mut Canvas, from: Pos, to: Pos, ink: Ink) {
        let stroke = match from.dir_to(to).map(|dir| dir.delta()) {
            Some((0, _)) => '|',
            Some((_, 0)) => '-',
            Some((dx, dy)) if dx == dy => '\\',
            _ => '/',
        };
        line_between(from, to).for_each(|pos| self.put(canvas, pos, stroke, ink));
    }
}

fn item_glyph(item: Item) -> char {
    match item {
        Item::Lamp => 'O',
        Item::DeadLamp => '0',
        Item::Fuse | Item::PulledFuse => '$',
        other => other.glyph(),
    }
}

/// `R` is for running, since fight has the `F`.
pub fn stance_glyph(stance: Stance) -> char {
    ['S', 'R', 'P', 'F'][stance as usize]
}

/// An alert enemy shows its stance, and any other what it is.
pub fn figure(rules: &Rules, enemy: &EnemyFrame) -> (char, Ink) {
    let stance = enemy.morale.stance;
    match enemy.status {
        Status::Dead => ('x', Ink::Danger),
        Status::Captured | Status::Escaped => ('c', Ink::Dim),
        _ if enemy.alert => (stance_glyph(stance), stance.into()),
        _ if enemy.asleep => ('z', stance.into()),
        _ => (rules.kinds.get(&enemy.kind_name()).map_or('e', |kind| kind.glyph), stance.into()),
    }
}

impl<'a> Picture<'a> {
    pub fn of_view(view: &'a View) -> Self {
        let haunted =
            view.cases.iter().flat_map(|case| &case.signs).map(|&pos| (pos, '~', Ink::Ghost));
        Self {
            tiles: &view.tiles,
            visible: Some(&view.visible),
            lit: view.lit.as_deref(),
            items: &view.items,
            smoke: &view.smoke,
            enemies: &view.enemies,
            ghosts: view.ghosts.iter().map(|ghost| (ghost.pos, true)).collect(),
            signs: haunted.chain(view.lead.map(|pos| (pos, '^', Ink::Key))).collect(),
            covered: view.covered.clone(),
            player: &view.player,
            events: &view.events,
        }
    }

    pub fn draw_ground(&self, canvas: &mut Canvas, area: Rect, focus: Pos) -> Viewport {
        let port = Viewport::new(area, self.tiles, focus);
        canvas.on_click(
            area,
            Target::Map(port.corner.offset(-i32::from(area.x), -i32::from(area.y))),
        );
        let fogged = self.visible.is_some();
        port.cells().for_each(|pos| self.draw_tile(canvas, port, pos, !fogged));
        self.visible.into_iter().flatten().for_each(|&pos| self.draw_tile(canvas, port, pos, true));
        self.smoke.iter().for_each(|&pos| port.put(canvas, pos, '░', Ink::Text));
        for (pos, item) in self.items.iter().filter(|&(pos, _)| port.place(pos).is_some()) {
            let lit = self.visible.is_none_or(|visible| visible.binary_search(&pos).is_ok());
            let ink = match item {
                Item::Keepsake => Ink::Ghost,
                Item::Lamp | Item::Fuse => Ink::Key,
                _ if item.is_portable() => Ink::Item,
                _ if lit => Ink::Dim,
                _ => Ink::Remembered,
            };
            port.put(canvas, pos, item_glyph(item), ink);
        }
        self.covered.iter().for_each(|&pos| port.put(canvas, pos, 'X', Ink::Danger));
        self.signs.iter().for_each(|&(pos, glyph, ink)| port.put(canvas, pos, glyph, ink));
        port
    }

    fn draw_tile(&self, canvas: &mut Canvas, port: Viewport, pos: Pos, lit: bool) {
        let tile = self.tiles.tile(pos);
        let ink = match (tile, lit) {
            (Tile::Void, _) => return,
            (Tile::Wall, false) => Ink::RememberedWall,
            (Tile::Door | Tile::OpenDoor, _) | (Tile::Cover, true) => Ink::Wood,
            (_, false) => Ink::Remembered,
            (Tile::Wall, _) => Ink::Wall,
            (Tile::Floor | Tile::Ground, _) if self.lit.is_some() => {
                if self.lit.is_some_and(|lit| lit.binary_search(&pos).is_ok()) {
                    Ink::Lamplit
                } else {
                    Ink::Gloom
                }
            }
            (Tile::Floor, _) => Ink::Floor,
            (Tile::Ground, _) => Ink::Ground,
            (Tile::Window | Tile::Exit, _) => Ink::Glass,
        };
        port.put(canvas, pos, if tile == Tile::Floor { '·' } else { tile.glyph() }, ink);
    }

    /// Lines of fire, then everyone, with the living over the rest.
    pub fn draw_figures(&self, canvas: &mut Canvas, port: Viewport, rules: &Rules) {
        for enemy in self.enemies {
            let deserter = self
                .enemies
                .iter()
                .find(|other| Some(other.id) == enemy.warned)
                .map(|other| other.pos);
            if let Some(mark) = enemy.aim.map(|_| self.player.pos).or(deserter) {
                port.trace(canvas, enemy.pos, mark, Ink::Danger);
            }
        }
        self.player.camera.into_iter().for_each(|pos| port.put(canvas, pos, '&', Ink::Ghost));
        let fallen = self
            .enemies
            .iter()
            .filter(|enemy| matches!(enemy.status, Status::Dead | Status::Captured));
        let draw = |canvas: &mut Canvas, enemy: &EnemyFrame| {
            let (glyph, ink) = figure(rules, enemy);
            port.put(canvas, enemy.pos, glyph, ink);
        };
        fallen.for_each(|enemy| draw(canvas, enemy));
        self.ghosts.iter().for_each(|&(pos, shown)| {
            port.put(canvas, pos, if shown { 'G' } else { 'g' }, Ink::Ghost)
        });
        self.enemies.iter().filter(|enemy| enemy.is_active()).for_each(|enemy| draw(canvas, enemy));
        port.put(canvas, self.player.pos, '@', Ink::Strong);
        canvas.cursor = port.place(self.player.pos);
    }

    /// Puts what was just said near the speaker, on a row where it hides nobody.
    pub fn draw_speech(&self, canvas: &mut Canvas, port: Viewport) {
        let spoken = self.events.iter().filter_map(|event| match event {
            Event::Speech { who, text, .. } => {
                Some((self.enemies.iter().find(|enemy| enemy.id == *who)?.pos, text))
            }
            _ => None,
        });
        let people = self.enemies.iter().filter(|enemy| enemy.is_active()).map(|enemy| enemy.pos);
        let aimers = self.enemies.iter().filter(|enemy| enemy.aim.is_some());
        let people =
            people.chain(aimers.flat_map(|enemy| line_between(enemy.pos, self.player.pos)));
        let people = people
            .chain(self.ghosts.iter().map(|ghost| ghost.0))
            .chain(self.player.pos.neighbours());
        let mut taken: Vec<Rect> = people
            .filter_map(|pos| port.place(pos))
            .map(|at| Rect::new(at.x, at.y, 1, 1))
            .collect();
        for (speaker, words) in
            spoken.filter_map(|(pos, words)| Some((port.place(pos)?, words))).take(MOST_BUBBLES)
        {
            let words = format!("\"{words}\"");
            let width = words.width().min(port.area.width.into()) as u16;
            let x =
                speaker.x.saturating_sub(width / 2).clamp(port.area.x, port.area.right() - width);
            let rows = [-1, 1, -2, 2]
                .map(|dy| Rect::new(x, speaker.y.saturating_add_signed(dy), width, 1));
            let is_free = |row: &Rect| {
                port.area.contains(row.as_position())
                    && !taken.iter().any(|other| other.intersects(*row))
            };
            if let Some(row) = rows.into_iter().find(is_free) {
                canvas.text(row.x, row.y, row.right(), Ink::Speech, &words);
                taken.push(row);
            }
        }
    }
}
