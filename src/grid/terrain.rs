//! What each cell is made of, and how that changes in play.

use super::{Dir, Grid, Lamplight, Pos, Rect};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use strum::{EnumIter, IntoEnumIterator};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumIter)]
pub enum Tile {
    #[default]
    Void,
    Wall,
    Floor,
    Ground,
    Door,
    OpenDoor,
    Window,
    Cover,
    Exit,
}

impl Tile {
    pub const fn glyph(self) -> char {
        [' ', '#', '.', ',', '+', '\'', '"', '=', '>'][self as usize]
    }

    pub fn from_glyph(glyph: char) -> Option<Self> {
        Self::iter().find(|tile| tile.glyph() == glyph)
    }

    /// A shut door counts, because anyone can open it. So where people can go never changes.
    pub const fn is_walkable(self) -> bool {
        matches!(self, Self::Floor | Self::Ground | Self::Door | Self::OpenDoor | Self::Exit)
    }

    pub const fn is_opaque(self) -> bool {
        matches!(self, Self::Void | Self::Wall | Self::Door)
    }

    pub const fn is_door(self) -> bool {
        matches!(self, Self::Door | Self::OpenDoor)
    }
}

/// Something lying on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Item {
    Object,
    Keepsake,
    Food,
    Bed,
    Bandage,
    Ammo,
    Flashbang,
    Smoke,
    Cuffs,
    Lamp,
    DeadLamp,
    Fuse,
    PulledFuse,
    Papers,
    Vest,
}

impl Item {
    /// The table of glyphs is closed, so later supplies look like ammunition, and lights like objects.
    pub const fn glyph(self) -> char {
        ['*', '?', '%', '_', '!', '/', '/', '/', '/', '*', '*', '*', '*', '?', '/'][self as usize]
    }

    pub const fn noun(self) -> &'static str {
        match self {
            Self::Object => "a loose object",
            Self::Keepsake => "a keepsake",
            Self::Food => "food",
            Self::Bed => "a bed",
            Self::Bandage => "a bandage",
            Self::Ammo => "ammunition",
            Self::Flashbang => "a flashbang",
            Self::Smoke => "a smoke grenade",
            Self::Cuffs => "cuffs",
            Self::Lamp => "a lamp",
            Self::DeadLamp => "a lamp that is out",
            Self::Fuse => "a fuse box",
            Self::PulledFuse => "a fuse box, switched off",
            Self::Papers => "the papers",
            Self::Vest => "a vest",
        }
    }

    pub const fn is_portable(self) -> bool {
        !matches!(self, Self::Object | Self::Food | Self::Bed) && self.switched().is_none()
    }

    /// What a lamp or a fuse box becomes when it is switched the other way.
    pub const fn switched(self) -> Option<Self> {
        match self {
            Self::Lamp => Some(Self::DeadLamp),
            Self::DeadLamp => Some(Self::Lamp),
            Self::Fuse => Some(Self::PulledFuse),
            Self::PulledFuse => Some(Self::Fuse),
            _ => None,
        }
    }

    pub const fn is_switched_off(self) -> bool {
        matches!(self, Self::DeadLamp | Self::PulledFuse)
    }
}

impl Grid<Tile> {
    /// Outside the grid is solid.
    #[inline]
    pub fn tile(&self, pos: Pos) -> Tile {
        self.get(pos).unwrap_or(Tile::Void)
    }

    #[inline]
    pub fn is_walkable(&self, pos: Pos) -> bool {
        self.tile(pos).is_walkable()
    }

    #[inline]
    pub fn can_step(&self, from: Pos, dir: Dir) -> bool {
        let to = from.step(dir);
        self.is_walkable(to)
            && (!dir.is_diagonal()
                || self.is_walkable(Pos::new(from.x, to.y))
                    && self.is_walkable(Pos::new(to.x, from.y)))
    }

    #[inline]
    pub fn steps_from(&self, from: Pos) -> impl Iterator<Item = (Dir, Pos)> + use<> {
        self.ways_from(from, Tile::is_walkable).map(move |dir| (dir, from.step(dir)))
    }

    /// Whether a hand can get from one cell to the other: not round a corner or through a window.
    pub fn within_reach(&self, from: Pos, to: Pos) -> bool {
        from.steps_to(to) == 1 && from.dir_to(to).is_some_and(|dir| self.can_step(from, dir))
    }

    pub fn is_way_off_map(&self, pos: Pos) -> bool {
        let tile = self.tile(pos);
        tile == Tile::Exit || tile == Tile::Ground && self.is_edge(pos)
    }

    pub fn from_rows(rows: &[impl AsRef<str>]) -> Option<Self> {
        let width = rows.first()?.as_ref().len();
        let rectangular = rows.iter().all(|row| row.as_ref().len() == width);
        if !rectangular || !(1..=1024).contains(&width) || rows.len() > 1024 {
            return None;
        }
        let mut grid = Self::filled(width as i32, rows.len() as i32, Tile::Void);
        let glyphs = rows.iter().flat_map(|row| row.as_ref().chars());
        for (pos, glyph) in grid.bounds().cells().zip(glyphs) {
            grid.set(pos, Tile::from_glyph(glyph)?);
        }
        Some(grid)
    }

    /// A test's drawing, in which anything but terrain stands on floor.
    #[cfg(test)]
    pub fn drawn(drawing: &str) -> (Self, impl Fn(char) -> Pos) {
        let rows: Vec<String> = drawing.split_whitespace().map(str::to_owned).collect();
        let bare = |row: &String| row.replace(|c| Tile::from_glyph(c).is_none(), ".");
        let grid = Self::from_rows(&rows.iter().map(bare).collect::<Vec<_>>()).unwrap();
        let find = move |mark| {
            let mut rows = rows.iter().zip(0..);
            rows.find_map(|(row, y)| Some(Pos::new(row.find(mark)? as i32, y))).unwrap()
        };
        (grid, find)
    }
}

impl Serialize for Grid<Tile> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows(Tile::glyph).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid<Tile> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<String>::deserialize(deserializer)?;
        Self::from_rows(&rows).ok_or_else(|| D::Error::custom("the grid is malformed"))
    }
}

/// The tiles as they are now. Copies share each part until it changes.
#[derive(Clone, Debug)]
pub struct Terrain {
    tiles: Arc<Grid<Tile>>,
    /// Doors that are not as the map drew them.
    moved_doors: Arc<BTreeSet<Pos>>,
    /// Turns left for each smoky cell.
    smoke: Arc<BTreeMap<Pos, u8>>,
    /// The tiles with the smoke as wall, while there is any. Sight is asked about far more often than it changes.
    veiled: Option<Arc<Grid<Tile>>>,
    /// None by day.
    lamplight: Option<Lamplight>,
}

/// Only what has changed since the map was drawn.
impl Hash for Terrain {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for door in self.moved_doors() {
            (door, self.tile(door)).hash(hasher);
        }
        self.smoke.hash(hasher);
    }
}

impl Terrain {
    pub fn new(tiles: Arc<Grid<Tile>>) -> Self {
        Self {
            tiles,
            moved_doors: Arc::default(),
            smoke: Arc::default(),
            veiled: None,
            lamplight: None,
        }
    }

    /// Makes it night, with no lamp yet burning.
    pub fn darken(&mut self) {
        self.lamplight = Some(Lamplight::new(&self.tiles));
    }

    pub fn lamplight(&self) -> Option<&Lamplight> {
        self.lamplight.as_ref()
    }

    /// A radius of 0 puts it out.
    pub fn set_lamp(&mut self, pos: Pos, radius: u8) {
        self.lamplight.iter_mut().for_each(|light| light.set(&self.tiles, pos, radius));
    }

    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    pub fn shared_tiles(&self) -> &Arc<Grid<Tile>> {
        &self.tiles
    }

    #[inline]
    pub fn tile(&self, pos: Pos) -> Tile {
        self.tiles.tile(pos)
    }

    fn set_tile(&mut self, pos: Pos, tile: Tile) {
        Arc::make_mut(&mut self.tiles).set(pos, tile);
        if !self.smoke.contains_key(&pos)
            && let Some(veiled) = self.veiled.as_mut()
        {
            Arc::make_mut(veiled).set(pos, tile);
        }
    }

    #[inline]
    fn as_seen(&self) -> &Grid<Tile> {
        self.veiled.as_ref().unwrap_or(&self.tiles)
    }

    /// Whether there is a line clear of walls and smoke.
    #[inline]
    pub fn sees(&self, from: Pos, to: Pos) -> bool {
        self.as_seen().sees(from, to)
    }

    pub fn field_of_view(&self, from: Pos) -> Vec<Pos> {
        self.as_seen().field_of_view(from)
    }

    pub fn set_door(&mut self, pos: Pos, open: bool) {
        let wanted = if open { Tile::OpenDoor } else { Tile::Door };
        if self.tile(pos).is_door() && self.tile(pos) != wanted {
            // The lamps that reach the door are put out and lit again, to spill through it or stop.
            let lamps =
                self.lamplight.as_ref().map(|light| light.reaching(pos)).unwrap_or_default();
            lamps.iter().for_each(|&(lamp, _)| self.set_lamp(lamp, 0));
            self.set_tile(pos, wanted);
            lamps.into_iter().for_each(|(lamp, radius)| self.set_lamp(lamp, radius));
            let moved = Arc::make_mut(&mut self.moved_doors);
            if !moved.remove(&pos) {
                moved.insert(pos);
            }
        }
    }

    /// Leaves a doorway that can never be shut.
    pub fn unhinge(&mut self, pos: Pos) {
        self.set_door(pos, true);
        if self.tile(pos).is_door() {
            self.set_tile(pos, Tile::Floor);
            Arc::make_mut(&mut self.moved_doors).insert(pos);
        }
    }

    pub fn moved_doors(&self) -> impl Iterator<Item = Pos> {
        self.moved_doors.iter().copied()
    }

    pub fn moved_doors_in(&self, area: Rect) -> impl Iterator<Item = Pos> {
        let columns = self.moved_doors.range(area.corner..=area.far_corner());
        columns.copied().filter(move |&pos| area.contains(pos))
    }

    pub fn add_smoke(&mut self, pos: Pos, turns: u8) {
        Arc::make_mut(&mut self.smoke).insert(pos, turns);
        Arc::make_mut(self.veiled.get_or_insert_with(|| self.tiles.clone())).set(pos, Tile::Wall);
    }

    pub fn has_smoke(&self, pos: Pos) -> bool {
        self.smoke.contains_key(&pos)
    }

    pub fn smoke(&self) -> impl Iterator<Item = Pos> {
        self.smoke.keys().copied()
    }

    /// Each smoky cell, with its turns left.
    pub fn smoke_left(&self) -> impl Iterator<Item = (Pos, u8)> {
        self.smoke.iter().map(|(&pos, &turns)| (pos, turns))
    }

    pub fn thin_smoke(&mut self) {
        let Some(veiled) = &mut self.veiled else { return };
        Arc::make_mut(&mut self.smoke).retain(|&pos, turns| {
            *turns = turns.saturating_sub(1);
            if *turns == 0 {
                Arc::make_mut(veiled).set(pos, self.tiles.tile(pos));
            }
            *turns > 0
        });
        if self.smoke.is_empty() {
            self.veiled = None;
        }
    }
}
