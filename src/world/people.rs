//! Everyone in the game, and who stands where.

use super::person::Person;
use crate::grid::{Grid, Layout, Pos, Rect, Tile};
use crate::mind::PersonId;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct People {
    /// A copy shares each person until it changes them, and a forecast changes only a few.
    all: Vec<Arc<Person>>,
    /// The last person to step on each cell. `at` checks that they are still there.
    footprints: Arc<Grid<u32>>,
}

impl People {
    pub fn new(tiles: &Grid<Tile>) -> Self {
        let footprints = Grid::filled(tiles.width(), tiles.height(), u32::MAX);
        Self { all: Vec::new(), footprints: Arc::new(footprints) }
    }

    /// The id that the next person added must have.
    pub fn next_id(&self) -> PersonId {
        PersonId(self.all.len() as u32)
    }

    pub fn reserve(&mut self, more: usize) {
        self.all.reserve_exact(more);
    }

    pub fn add(&mut self, layout: &Layout, mut person: Person) {
        person.region = layout.region_at(person.pos);
        assert_eq!(person.id, self.next_id());
        if person.is_active() {
            Arc::make_mut(&mut self.footprints).set(person.pos, person.id.0);
        }
        self.all.push(Arc::new(person));
    }

    pub fn place(&mut self, id: PersonId, pos: Pos) {
        self[id].pos = pos;
        Arc::make_mut(&mut self.footprints).set(pos, id.0);
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = PersonId> + use<> {
        (0..self.all.len() as u32).map(PersonId)
    }

    pub fn get(&self, id: PersonId) -> Option<&Person> {
        self.all.get(id.index()).map(Arc::as_ref)
    }

    /// In play or not, in order of id.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Person> + Clone {
        self.all.iter().map(Arc::as_ref)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.all.iter_mut().map(Arc::make_mut)
    }

    /// Only those who are picked, so that the others stay shared with any copy.
    pub fn picked_mut(
        &mut self,
        picks: impl Fn(&Person) -> bool,
    ) -> impl Iterator<Item = &mut Person> {
        self.all.iter_mut().filter(move |person| picks(person)).map(Arc::make_mut)
    }

    pub fn active(&self) -> impl Iterator<Item = &Person> {
        self.iter().filter(|person| person.is_active())
    }

    pub fn at(&self, pos: Pos) -> Option<&Person> {
        let last = self.get(PersonId(self.footprints.get(pos)?))?;
        (last.pos == pos && last.is_active()).then_some(last)
    }

    pub fn beside(&self, pos: Pos) -> impl Iterator<Item = &Person> {
        pos.neighbours().filter_map(|side| self.at(side))
    }

    /// Those in play within a square, in order of id. It asks the cells or the roll call,
    /// whichever is shorter.
    pub fn near(&self, centre: Pos, radius: i32) -> Vec<PersonId> {
        let area = Rect::around(centre, radius);
        let mut found: Vec<PersonId> = if area.area() < self.len() {
            area.cells().filter_map(|pos| self.at(pos)).map(|person| person.id).collect()
        } else {
            self.active().filter(|person| area.contains(person.pos)).map(|p| p.id).collect()
        };
        found.sort_unstable();
        found
    }
}

impl Index<PersonId> for People {
    type Output = Person;

    fn index(&self, id: PersonId) -> &Person {
        &self.all[id.index()]
    }
}

impl IndexMut<PersonId> for People {
    fn index_mut(&mut self, id: PersonId) -> &mut Person {
        Arc::make_mut(&mut self.all[id.index()])
    }
}
