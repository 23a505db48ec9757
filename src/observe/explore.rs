//! Routes over what the player knows, for travel, auto-explore and bots.

use super::View;
use crate::grid::{BuildingId, Pos, Tile, nearest_path, path_between};
use crate::map::Map;
use crate::mind::PersonId;
use crate::world::{Knowledge, World};
use std::collections::{BTreeMap, BTreeSet};

/// Buildings that are not worth feeling through in the dark: whoever still holds them has been
/// found, and has not stirred.
#[derive(Clone, Debug)]
pub struct Combed {
    map: Map,
    buildings: BTreeSet<BuildingId>,
}

impl Combed {
    pub(super) fn of(world: &World, known: &Knowledge) -> Option<Self> {
        if !world.is_night() || world.supplies.lantern_lit {
            return None;
        }
        let mut all_found: BTreeMap<BuildingId, bool> = BTreeMap::new();
        for person in world.people.active_npcs() {
            if let Some(building) = world.squads[person.squad].building {
                let is_found = known.found.get(&person.id) == Some(&Some(person.pos()));
                *all_found.entry(building).or_insert(true) &= is_found;
            }
        }
        all_found.retain(|_, is_found| *is_found);
        let buildings: BTreeSet<BuildingId> = all_found.into_keys().collect();
        (!buildings.is_empty()).then(|| Self { map: world.map.clone(), buildings })
    }

    fn contains(&self, pos: Pos) -> bool {
        let building = self.map.layout().building_at(pos);
        building.is_some_and(|building| self.buildings.contains(&building))
    }
}

impl View {
    /// Prisoners are no obstacle: walking into one cuffs them or squeezes past.
    fn is_clear(&self, pos: Pos) -> bool {
        !self.active_enemies().any(|enemy| enemy.pos == pos && !enemy.hands_up)
    }

    /// A shortest known route, without the player's own cell.
    pub fn path_to(&self, goal: Pos) -> Option<Vec<Pos>> {
        let is_known = self.tiles.is_walkable(goal) && goal != self.player.pos;
        is_known
            .then(|| path_between(&self.tiles, self.player.pos, goal, |pos| self.is_clear(pos)))?
    }

    /// A route toward a place that may be unexplored, hoping that what is unknown is open.
    pub fn hopeful_path_to(&self, goal: Pos) -> Option<Vec<Pos>> {
        self.path_to(goal).or_else(|| {
            let hoped =
                self.tiles.map(|_, tile| if tile == Tile::Void { Tile::Floor } else { tile });
            let is_open = hoped.is_walkable(goal) && goal != self.player.pos;
            is_open
                .then(|| path_between(&hoped, self.player.pos, goal, |pos| self.is_clear(pos)))?
        })
    }

    pub(crate) fn path_to_nearest(&self, wanted: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
        nearest_path(&self.tiles, self.player.pos, |pos| self.is_clear(pos), wanted)
    }

    /// Whoever stands, or was last seen settled, on the way to the nearest unexplored place.
    pub(crate) fn in_the_way(&self) -> Option<PersonId> {
        let way =
            nearest_path(&self.tiles, self.player.pos, |_| true, |pos| self.borders_unknown(pos))?;
        let seen = self.active_enemies().map(|enemy| (enemy.id, enemy.pos));
        let settled = self.found.iter().filter_map(|(&who, &place)| Some((who, place?)));
        seen.chain(settled).find(|(_, pos)| way.contains(pos)).map(|(who, _)| who)
    }

    fn borders_unknown(&self, pos: Pos) -> bool {
        let is_unseen = |cell: Pos| self.unseen.as_ref().and_then(|unseen| unseen.get(cell));
        (is_unseen(pos) == Some(true)
            || pos.sides().any(|side| self.tiles.get(side) == Some(Tile::Void)))
            && self.combed.as_ref().is_none_or(|combed| !combed.contains(pos))
    }

    /// Where a bot goes next: to supplies in sight, to a holdout it has heard, then to the
    /// unknown, indoors before out.
    pub fn explore(&self) -> Option<Vec<Pos>> {
        self.explore_toward(self.lead)
    }

    pub(crate) fn explore_toward(&self, lead: Option<Pos>) -> Option<Vec<Pos>> {
        self.explore_among(lead, &[])
    }

    /// The same for a player, who has chosen to leave whomever they have found where they were.
    pub(crate) fn explore_afresh(&self) -> Option<Vec<Pos>> {
        let settled: Vec<Pos> = self.found.values().copied().flatten().collect();
        self.explore_among(if self.lead_is_old { None } else { self.lead }, &settled)
    }

    fn explore_among(&self, lead: Option<Pos>, obstacles: &[Pos]) -> Option<Vec<Pos>> {
        let is_open = |pos: Pos| self.is_clear(pos) && !obstacles.contains(&pos);
        let to_nearest = |wanted: &dyn Fn(Pos) -> bool| {
            nearest_path(&self.tiles, self.player.pos, is_open, wanted)
        };
        let is_supply = |pos: Pos| self.items.at(pos).is_some_and(|item| item.is_portable());
        let indoors = |pos: Pos| self.tiles.tile(pos) != Tile::Ground;
        let supply_in_sight = self.items.iter().any(|(pos, _)| is_supply(pos) && self.sees(pos));
        if supply_in_sight
            && let Some(path) = to_nearest(&is_supply).filter(|path| path.len() <= 12)
        {
            return Some(path);
        }
        let to_lead = lead.and_then(|lead| self.hopeful_path_to(lead));
        to_lead
            .filter(|path| !path.iter().any(|pos| obstacles.contains(pos)))
            .or_else(|| {
                to_nearest(&|pos| is_supply(pos) || indoors(pos) && self.borders_unknown(pos))
            })
            .or_else(|| to_nearest(&|pos| self.borders_unknown(pos)))
    }
}
