//! Everyone in the game, and who stands where. An NPC is anyone but the player.

use super::person::Person;
use crate::grid::{Grid, Layout, Pos, Rect, Tile};
use crate::mind::PersonId;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct People {
    /// The player first. A copy shares each person until it changes them, and a forecast changes
    /// only a few.
    all: Vec<Arc<Person>>,
    /// The last NPC to step on each cell. `at` checks that they are still there. The player leaves
    /// none, or every forecast of a step would copy the grid.
    footprints: Arc<Grid<PersonId>>,
}

fn slot(id: PersonId) -> usize {
    id.0.wrapping_add(1) as usize
}

impl People {
    pub fn new(tiles: &Grid<Tile>, layout: &Layout, mut player: Person) -> Self {
        player.region = layout.region_at(player.pos);
        let footprints = Grid::filled(tiles.width(), tiles.height(), player.id);
        Self { all: vec![Arc::new(player)], footprints: Arc::new(footprints) }
    }

    /// The id that the next person added must have.
    pub fn next_id(&self) -> PersonId {
        PersonId(self.npc_count() as u32)
    }

    /// Puts someone in the place of whoever has their id, and stands on their cell.
    pub fn replace(&mut self, person: Person) {
        let id = person.id;
        self[id] = Person { region: self[id].region, ..person };
    }

    pub fn reserve(&mut self, more: usize) {
        self.all.reserve_exact(more);
    }

    pub fn add(&mut self, layout: &Layout, mut person: Person) {
        person.region = layout.region_at(person.pos);
        assert_eq!(person.id, self.next_id());
        if person.is_active() {
            Arc::make_mut(&mut self.footprints).set(person.pos, person.id);
        }
        self.all.push(Arc::new(person));
    }

    pub fn place(&mut self, id: PersonId, pos: Pos) {
        self[id].pos = pos;
        if id != PersonId::PLAYER {
            Arc::make_mut(&mut self.footprints).set(pos, id);
        }
    }

    pub fn get(&self, id: PersonId) -> Option<&Person> {
        self.all.get(slot(id)).map(Arc::as_ref)
    }

    /// In play or not: the player, and then the rest in order of id.
    pub fn everyone(&self) -> impl Iterator<Item = &Person> + Clone {
        self.all.iter().map(Arc::as_ref)
    }

    pub fn active(&self) -> impl Iterator<Item = &Person> {
        self.everyone().filter(|person| person.is_active())
    }

    pub fn npc_count(&self) -> usize {
        self.all.len() - 1
    }

    pub fn npc_ids(&self) -> impl Iterator<Item = PersonId> + use<> {
        (0..self.npc_count() as u32).map(PersonId)
    }

    /// In play or not, in order of id.
    pub fn npcs(&self) -> impl DoubleEndedIterator<Item = &Person> + Clone {
        self.all[1..].iter().map(Arc::as_ref)
    }

    pub fn npcs_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.all[1..].iter_mut().map(Arc::make_mut)
    }

    pub fn active_npcs(&self) -> impl Iterator<Item = &Person> {
        self.npcs().filter(|person| person.is_active())
    }

    /// Only those who are picked, so that the others stay shared with any copy.
    pub fn picked_mut(
        &mut self,
        picks: impl Fn(&Person) -> bool,
    ) -> impl Iterator<Item = &mut Person> {
        self.all.iter_mut().filter(move |person| picks(person)).map(Arc::make_mut)
    }

    pub fn at(&self, pos: Pos) -> Option<&Person> {
        let candidates = [&self[self.footprints.get(pos)?], &self.all[0]];
        candidates.into_iter().find(|person| person.pos == pos && person.is_active())
    }

    pub fn beside(&self, pos: Pos) -> impl Iterator<Item = &Person> {
        pos.neighbours().filter_map(|side| self.at(side))
    }

    /// The NPCs in play within a square, in order of id. It asks the cells or the roll call,
    /// whichever is shorter.
    pub fn npcs_near(&self, centre: Pos, radius: i32) -> Vec<PersonId> {
        let area = Rect::around(centre, radius);
        let mut found: Vec<PersonId> = if area.area() < self.npc_count() {
            area.cells().filter_map(|pos| self.at(pos)?.id.npc()).collect()
        } else {
            self.active_npcs().filter(|person| area.contains(person.pos)).map(|p| p.id).collect()
        };
        found.sort_unstable();
        found
    }
}

impl Index<PersonId> for People {
    type Output = Person;

    fn index(&self, id: PersonId) -> &Person {
        &self.all[slot(id)]
    }
}

impl IndexMut<PersonId> for People {
    fn index_mut(&mut self, id: PersonId) -> &mut Person {
        Arc::make_mut(&mut self.all[slot(id)])
    }
}
