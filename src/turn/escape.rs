//! A runner's next step.

use super::walk::step_down;
use crate::grid::{Dir, Field, Pos, Refuge, escape_field, escape_reaches, escape_window};
use crate::world::{Person, World};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The escape fields of a turn, shared by everyone who runs from the same threat.
#[derive(Clone, Debug, Default)]
pub struct EscapeFields {
    used: BTreeMap<Purpose, Arc<Flooded>>,
    /// Last turn's. A threat that was only heard, or a ghost's, stays put for many turns.
    spare: BTreeMap<Purpose, Arc<Flooded>>,
}

/// A threat, and whether the field leads off the map.
type Purpose = (Pos, bool);

#[derive(Debug)]
struct Flooded {
    field: Field,
    /// The doors that had moved within it. If they are the same, so would a new flood be.
    moved_doors: Vec<Pos>,
}

impl EscapeFields {
    pub fn begin_turn(&mut self) {
        self.spare = std::mem::take(&mut self.used);
    }

    /// The field that someone followed this turn, if they ran by one.
    pub fn followed_by(&self, person: &Person) -> Option<&Field> {
        if !person.is_active() {
            return None;
        }
        let threat = person.threat()?;
        let leaves = !person.mind.awareness.fears_ghost();
        let used = [leaves, false].iter().find_map(|&off_map| self.used.get(&(threat, off_map)));
        used.map(|flooded| &flooded.field)
    }

    fn get_or_flood(&mut self, world: &World, threat: Pos, off_map: bool) -> &Field {
        let flooded = self.used.entry((threat, off_map)).or_insert_with(|| {
            let moved_doors: Vec<Pos> =
                world.terrain.moved_doors_in(escape_window(threat)).collect();
            let spare = self.spare.remove(&(threat, off_map));
            spare.filter(|spare| spare.moved_doors == moved_doors).unwrap_or_else(|| {
                let refuge = if off_map {
                    Refuge::OffMap(world.map.field_off_map())
                } else {
                    Refuge::Distance
                };
                let field = escape_field(world.terrain.tiles(), world.map.layout(), threat, refuge);
                Arc::new(Flooded { field, moved_doors })
            })
        });
        &flooded.field
    }
}

/// From a foe it makes for the way off the map; from a ghost, or with no way, for distance.
pub fn escape_step(world: &World, fields: &mut EscapeFields, runner: &Person) -> Option<Pos> {
    let from = runner.pos();
    let threat = runner.threat()?;
    let awareness = &runner.mind.awareness;
    if !awareness.fears_ghost() && !awareness.has_seen_foe && !runner.identity.is_civilian {
        return None;
    }
    let way_off = world.map.field_off_map();
    let leaves = !awareness.fears_ghost() && way_off.cost(from).is_some();
    if leaves && world.map.tiles().is_way_off_map(from) {
        return Some(from);
    }
    if !escape_reaches(threat, from) {
        return if leaves { step_down(world, way_off, from, Dir::octile_cost) } else { None };
    }
    let mut by = |off_map: bool| {
        let field = fields.get_or_flood(world, threat, off_map);
        step_down(world, field, from, Dir::coarse_cost)
            .filter(|&next| !world.holds_foe_of(runner, next))
    };
    leaves.then(|| by(true)).flatten().or_else(|| by(false))
}
