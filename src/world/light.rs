//! Night: what is lit, and so who can see what.

use super::World;
use crate::grid::{Item, Pos, Rect, Tile};
use crate::mind::PersonId;
use crate::rules::LightRules;
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Lights {
    /// A copy, since sight is asked about in far too many places to hand each the rules.
    rules: LightRules,
    pub flashes: Vec<Flash>,
    /// Lamps and fuse boxes that are switched off. The items say the same, but are slow to search.
    switched_off: Arc<BTreeSet<Pos>>,
    guttering: Arc<BTreeSet<Pos>>,
    /// Those who have a lit lantern, but for the player.
    bearers: Vec<PersonId>,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Flash {
    pub at: Pos,
    pub radius: u8,
    turn: u32,
}

/// All but its rules, which never change.
impl Hash for Lights {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { rules: _, flashes, switched_off, guttering, bearers } = self;
        (flashes, switched_off, guttering, bearers).hash(hasher);
    }
}

impl Lights {
    pub(super) fn new(rules: &LightRules) -> Self {
        Self {
            rules: rules.clone(),
            flashes: Vec::new(),
            switched_off: Arc::default(),
            guttering: Arc::default(),
            bearers: Vec::new(),
        }
    }

    pub fn hand_lantern(&mut self, who: PersonId, is_lit: bool) {
        self.bearers.retain(|&bearer| bearer != who);
        if is_lit {
            self.bearers.insert(self.bearers.partition_point(|&other| other < who), who);
        }
    }

    pub fn has_lantern(&self, who: PersonId) -> bool {
        self.bearers.contains(&who)
    }

    /// From how near an unlit cell is seen.
    pub(super) fn dark_sight(&self) -> i32 {
        self.rules.dark_sight.into()
    }

    pub fn switched_off(&self) -> impl Iterator<Item = Pos> {
        self.switched_off.iter().copied()
    }
}

impl World {
    pub fn is_night(&self) -> bool {
        self.terrain.lamplight().is_some()
    }

    fn shines_on(&self, pos: Pos, (source, radius): (Pos, u8)) -> bool {
        pos.is_within(radius.into(), source) && self.terrain.tiles().sees(source, pos)
    }

    fn lanterns(&self) -> impl Iterator<Item = (Pos, u8)> {
        let players = self.supplies.lantern_lit.then_some(PersonId::PLAYER);
        let bearers = self.lights.bearers.iter().copied().chain(players).map(|id| &self.people[id]);
        bearers
            .filter(|bearer| bearer.is_active())
            .map(|bearer| (bearer.pos(), self.lights.rules.lantern))
    }

    /// By day, a lamp or a lantern.
    #[inline]
    pub fn is_lit_steadily(&self, pos: Pos) -> bool {
        if self.terrain.lamplight().is_none_or(|lamps| lamps.reaches(pos)) {
            return true;
        }
        let has_lanterns = self.supplies.lantern_lit || !self.lights.bearers.is_empty();
        has_lanterns && self.lanterns().any(|lantern| self.shines_on(pos, lantern))
    }

    #[inline]
    pub fn is_lit(&self, pos: Pos) -> bool {
        self.is_lit_steadily(pos)
            || self.lights.flashes.iter().any(|flash| self.shines_on(pos, (flash.at, flash.radius)))
    }

    /// A wall looks lit only if the light is on the player's side of it.
    pub fn looks_lit(&self, eye: Pos, pos: Pos) -> bool {
        if !self.is_night() || !self.terrain.tile(pos).is_opaque() {
            return self.is_lit(pos);
        }
        let dx = (eye.x - pos.x).signum();
        let dy = (eye.y - pos.y).signum();
        let faces = [pos.offset(dx, 0), pos.offset(0, dy), pos.offset(dx, dy)];
        faces.into_iter().any(|face| !self.terrain.tile(face).is_opaque() && self.is_lit(face))
    }

    /// Whether there is light enough, given a clear line.
    #[inline]
    pub(super) fn can_make_out(&self, from: Pos, to: Pos) -> bool {
        self.is_lit(to) || from.steps_to(to) <= self.lights.rules.dark_sight.into()
    }

    /// At night it is not mutual: one sees from the dark into the light.
    #[inline]
    pub fn sees(&self, from: Pos, to: Pos) -> bool {
        self.can_make_out(from, to) && self.terrain.sees(from, to)
    }

    /// Whether the player needs no light to see a cell: it is near, or someone aims from it.
    pub fn shows_unlit(&self, pos: Pos) -> bool {
        let player = self.player();
        pos.steps_to(player.pos()) <= self.lights.dark_sight() + i32::from(player.body.night_eyes)
            || self.people.at(pos).is_some_and(|person| person.body.aim == Some(player.id))
    }

    pub fn player_sees(&self, pos: Pos) -> bool {
        let has_line = |eye: Pos| self.terrain.sees(eye, pos);
        self.is_arena()
            || (has_line(self.player().pos()) || self.doors.peephole.is_some_and(has_line))
                && (self.is_lit(pos) || self.shows_unlit(pos))
    }

    /// The street and what stands beside it. The moon shows their shape, but nobody there.
    pub fn is_moonlit(&self, pos: Pos) -> bool {
        let is_street = |pos: Pos| self.terrain.tile(pos) == Tile::Ground;
        is_street(pos) || self.terrain.tile(pos) != Tile::Floor && pos.neighbours().any(is_street)
    }

    /// Every source at night, with its radius.
    pub fn light_sources(&self) -> impl Iterator<Item = (Pos, u8)> {
        let lamps = self.terrain.lamplight().into_iter().flat_map(|light| light.lamps());
        lamps
            .chain(self.lanterns())
            .chain(self.lights.flashes.iter().map(|flash| (flash.at, flash.radius)))
    }

    pub fn flash(&mut self, at: Pos, radius: u8) {
        if self.is_night() {
            self.lights.flashes.push(Flash { at, radius, turn: self.turn });
        }
    }

    pub fn end_old_flashes(&mut self) {
        self.lights.flashes.retain(|flash| flash.turn == self.turn);
    }

    /// Those that are switched on, whether or not their fuse is.
    pub fn lamps_within(&self, area: Rect) -> Vec<Pos> {
        self.items
            .within(area)
            .filter_map(|(pos, item)| (item == Item::Lamp).then_some(pos))
            .collect()
    }

    /// Brings the light into line with the items and ghosts, in a new or restored world.
    pub fn light_lamps(&mut self) {
        let off = self.items.iter().filter(|(_, item)| item.is_switched_off());
        self.lights.switched_off = Arc::new(off.map(|(pos, _)| pos).collect());
        self.lamps_within(self.map.tiles().bounds()).into_iter().for_each(|lamp| self.trim(lamp));
        self.gutter_lamps();
    }

    /// Switches a lamp or a fuse box the other way.
    pub fn switch_light(&mut self, at: Pos) {
        self.items.set(at, self.items.at(at).and_then(Item::switched));
        let switched_off = Arc::make_mut(&mut self.lights.switched_off);
        if !switched_off.remove(&at) {
            switched_off.insert(at);
        }
        let layout = self.map.layout();
        let is_fuse = matches!(self.items.at(at), Some(Item::Fuse | Item::PulledFuse));
        let lamps = match layout.nearest_building(at) {
            Some(building) if is_fuse => self.lamps_within(layout.building(building).bounds),
            _ => vec![at],
        };
        lamps.into_iter().for_each(|lamp| self.trim(lamp));
    }

    /// Dims the lamps that have a ghost near, and restores the rest. Returns those newly dimmed.
    pub fn gutter_lamps(&mut self) -> Vec<Pos> {
        if !self.is_night() {
            return Vec::new();
        }
        let range = self.lights.rules.gutter_range.into();
        let ghosts = self.ghosts.restless();
        let near = ghosts.flat_map(|ghost| self.lamps_within(Rect::around(ghost.pos, range)));
        let near: Arc<BTreeSet<Pos>> = Arc::new(near.collect());
        let before = std::mem::replace(&mut self.lights.guttering, near.clone());
        before.symmetric_difference(&near).for_each(|&lamp| self.trim(lamp));
        near.difference(&before).copied().filter(|&lamp| self.has_power(lamp)).collect()
    }

    /// A fuse box feeds the building that it is in or nearest to, and no lamp outdoors.
    fn has_power(&self, lamp: Pos) -> bool {
        let layout = self.map.layout();
        let mut pulled =
            self.lights.switched_off().filter(|&at| self.items.at(at) == Some(Item::PulledFuse));
        layout
            .building_at(lamp)
            .is_none_or(|home| !pulled.any(|fuse| layout.nearest_building(fuse) == Some(home)))
    }

    fn trim(&mut self, lamp: Pos) {
        let rules = &self.lights.rules;
        let radius = match self.items.at(lamp) == Some(Item::Lamp) && self.has_power(lamp) {
            true if self.lights.guttering.contains(&lamp) => rules.guttering_lamp,
            true => rules.lamp,
            false => 0,
        };
        self.terrain.set_lamp(lamp, radius);
    }
}
