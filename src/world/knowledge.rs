//! Things lying about, and what the player has seen and remembers.

use super::{Plan, SquadId, World};
use crate::grid::{Grid, Item, Pos, Rect, RoomId, Tile};
use crate::mind::PersonId;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// What lies on each cell. Copies share it until something moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Items(Arc<BTreeMap<Pos, Item>>);

impl Items {
    pub fn at(&self, pos: Pos) -> Option<Item> {
        self.0.get(&pos).copied()
    }

    /// Leaves an item on a cell, or nothing.
    pub fn set(&mut self, pos: Pos, item: Option<Item>) {
        match item {
            _ if self.at(pos) == item => None,
            Some(item) => Arc::make_mut(&mut self.0).insert(pos, item),
            None => Arc::make_mut(&mut self.0).remove(&pos),
        };
    }

    pub fn within(&self, area: Rect) -> impl Iterator<Item = (Pos, Item)> {
        let columns = self.0.range(area.corner..=area.far_corner());
        columns.map(|(&pos, &item)| (pos, item)).filter(move |&(pos, _)| area.contains(pos))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Pos, Item)> {
        self.0.iter().map(|(&pos, &item)| (pos, item))
    }
}

impl FromIterator<(Pos, Item)> for Items {
    fn from_iter<I: IntoIterator<Item = (Pos, Item)>>(items: I) -> Self {
        Self(Arc::new(items.into_iter().collect()))
    }
}

/// Kept apart from the `World`, so that no enemy's step can read it.
#[derive(Clone, Debug)]
pub struct Knowledge {
    /// Each cell as last seen. Void is unexplored, so void that was seen is kept as wall.
    pub tiles: Arc<Grid<Tile>>,
    /// With a floor plan, the cells that are known from it alone.
    pub unseen: Option<Arc<Grid<bool>>>,
    pub items: Items,
    /// Sorted.
    pub visible: Arc<[Pos]>,
    /// At night, those of them that are lit.
    pub lit: Option<Arc<[Pos]>>,
    /// Where someone out of sight was last heard or said to be.
    pub lead: Option<Pos>,
    /// Whom the lead is to, if the player only heard them.
    pub heard: Option<PersonId>,
    /// Everyone who has been seen, each with the cell that they were settled on, if they were.
    pub found: Arc<BTreeMap<PersonId, Option<Pos>>>,
    /// Those who were at fight or posture when last seen, and the squad they were then with.
    pub resisters: BTreeMap<PersonId, SquadId>,
    /// Those who are known to be out of play.
    pub accounted_for: BTreeSet<PersonId>,
    /// What has been overheard about each person, by the rule of speech that told it.
    pub notes: Arc<BTreeMap<(PersonId, String), String>>,
    /// For each squad, the turn of the call of the last plan that the player got wind of.
    pub plans: BTreeMap<SquadId, u32>,
    pub turns_alone: u16,
    pub hinted: BTreeSet<RoomId>,
}

impl Knowledge {
    pub fn blank(tiles: &Grid<Tile>) -> Self {
        Self {
            tiles: Arc::new(Grid::filled(tiles.width(), tiles.height(), Tile::Void)),
            unseen: None,
            items: Items::default(),
            visible: Arc::default(),
            lit: None,
            lead: None,
            heard: None,
            found: Arc::default(),
            resisters: BTreeMap::new(),
            accounted_for: BTreeSet::new(),
            notes: Arc::default(),
            plans: BTreeMap::new(),
            turns_alone: 0,
            hinted: BTreeSet::new(),
        }
    }

    /// The lie of a whole map, with nobody and nothing on it.
    pub fn of_floor_plan(tiles: &Grid<Tile>) -> Self {
        let plan = tiles.map(|_, tile| if tile == Tile::Void { Tile::Wall } else { tile });
        let unseen = tiles.map(|_, tile| tile == Tile::Floor);
        Self { tiles: Arc::new(plan), unseen: Some(Arc::new(unseen)), ..Self::blank(tiles) }
    }

    pub fn note_seen(&mut self, pos: Pos) {
        if let Some(unseen) = &mut self.unseen
            && unseen.get(pos) == Some(true)
        {
            Arc::make_mut(unseen).set(pos, false);
        }
    }

    /// The plans under way that the player has heard or seen called.
    pub fn plans_in<'a>(&self, world: &'a World) -> impl Iterator<Item = (SquadId, &'a Plan)> {
        self.plans.iter().filter_map(|(&id, &called)| {
            let plan = world.squads.get(id)?.planning.plan.as_deref()?;
            (plan.called == called).then_some((id, plan))
        })
    }

    pub fn notes_on(&self, who: PersonId) -> impl Iterator<Item = &str> {
        let onward = self.notes.range((who, String::new())..);
        onward.take_while(move |((about, _), _)| *about == who).map(|(_, note)| note.as_str())
    }

    pub fn find(&mut self, who: PersonId, settled_on: Option<Pos>) {
        if self.found.get(&who) != Some(&settled_on) {
            Arc::make_mut(&mut self.found).insert(who, settled_on);
        }
    }

    pub fn see_tile(&mut self, pos: Pos, tile: Tile) {
        let tile = if tile == Tile::Void { Tile::Wall } else { tile };
        if self.tiles.tile(pos) != tile {
            Arc::make_mut(&mut self.tiles).set(pos, tile);
        }
    }
}
