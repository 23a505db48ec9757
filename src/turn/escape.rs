//! A runner's next step.

use super::walk::step_down;
use crate::grid::{Dir, Field, Pos, Refuge, escape_field, escape_reaches};
use crate::world::{Person, World};
use std::collections::BTreeMap;
use std::sync::Arc;

/// One turn's escape fields, shared by everyone who runs from the same threat. Each is kept by
/// its threat, and by whether it leads off the map.
#[derive(Clone, Debug, Default)]
pub struct EscapeFields(BTreeMap<(Pos, bool), Arc<Field>>);

impl EscapeFields {
    /// The field that someone followed this turn, if they ran by one.
    pub fn followed_by(&self, person: &Person) -> Option<&Field> {
        let threat = person.threat().filter(|_| person.is_active())?;
        let leaves = !person.mind.awareness.fears_ghost();
        [leaves, false]
            .iter()
            .find_map(|&off_map| self.0.get(&(threat, off_map)))
            .map(|field| &**field)
    }

    fn get_or_flood(&mut self, world: &World, threat: Pos, off_map: bool) -> &Field {
        self.0.entry((threat, off_map)).or_insert_with(|| {
            let refuge =
                if off_map { Refuge::OffMap(world.map.field_off_map()) } else { Refuge::Distance };
            Arc::new(escape_field(world.terrain.tiles(), world.map.layout(), threat, refuge))
        })
    }
}

/// From the player it makes for the way off the map; from a ghost, or with no way, for distance.
pub fn escape_step(world: &World, fields: &mut EscapeFields, runner: &Person) -> Option<Pos> {
    let (from, threat, awareness) = (runner.pos(), runner.threat()?, &runner.mind.awareness);
    if !awareness.fears_ghost() && awareness.last_saw_player.is_none() {
        return None;
    }
    let way_off = world.map.field_off_map();
    let leaves = !awareness.fears_ghost() && way_off.cost(from).is_some();
    if leaves && world.map.tiles().is_way_off_map(from) {
        return Some(from);
    }
    if !escape_reaches(threat, from) {
        return step_down(world, way_off, from, Dir::octile_cost).filter(|_| leaves);
    }
    let mut by = |off_map: bool| {
        let field = fields.get_or_flood(world, threat, off_map);
        step_down(world, field, from, Dir::coarse_cost).filter(|&next| next != world.player.pos)
    };
    leaves.then(|| by(true)).flatten().or_else(|| by(false))
}
