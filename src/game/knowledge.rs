//! What the player has seen and remembers.

use super::{Event, Game, Items};
use crate::grid::{Grid, Opacity, Pos, RoomId, Tile};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

/// After this long with nobody in view, the player hears where the nearest holdout is.
const TURNS_TO_HEAR_HOLDOUT: u16 = 14;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Knowledge {
    /// Each cell as last seen. Void is unexplored, so void that was seen is kept as wall.
    pub tiles: Arc<Grid<Tile>>,
    pub items: Arc<Items>,
    /// Sorted.
    #[serde(skip)]
    pub visible: Arc<[Pos]>,
    /// Where someone out of sight was last heard or said to be.
    pub lead: Option<Pos>,
    turns_alone: u16,
    hinted: BTreeSet<RoomId>,
}

impl Knowledge {
    pub fn blank(tiles: &Grid<Tile>) -> Self {
        Self {
            tiles: Arc::new(tiles.map(|_, _| Tile::Void)),
            items: Arc::default(),
            visible: Arc::default(),
            lead: None,
            turns_alone: 0,
            hinted: BTreeSet::new(),
        }
    }
}

impl Game {
    pub(super) fn update_knowledge(&mut self) {
        self.look_around();
        self.listen_for_holdouts();
        self.read_instruments();
        self.give_hint();
    }

    pub(super) fn look_around(&mut self) {
        let known = &mut self.knowledge;
        known.visible = self.terrain.field_of_view(self.player.pos).into();
        for &pos in known.visible.iter() {
            let tile = Some(self.terrain.tile(pos))
                .filter(|&tile| tile != Tile::Void)
                .unwrap_or(Tile::Wall);
            if known.tiles.tile(pos) != tile {
                Arc::make_mut(&mut known.tiles).set(pos, tile);
            }
            match (self.items.0.get(&pos), known.items.0.get(&pos)) {
                (real, remembered) if real == remembered => {}
                (Some(&item), _) => _ = Arc::make_mut(&mut known.items).0.insert(pos, item),
                (None, _) => _ = Arc::make_mut(&mut known.items).0.remove(&pos),
            }
        }
    }

    /// So that clearing a building never becomes a search of every cupboard.
    fn listen_for_holdouts(&mut self) {
        let here = self.player.pos;
        self.knowledge.lead =
            self.knowledge.lead.filter(|&lead| lead.steps_to(here) > 4 || !self.player_sees(lead));
        let in_company =
            self.active_enemies().any(|enemy| !enemy.hands_up && self.player_sees(enemy.pos));
        self.knowledge.turns_alone =
            if in_company { 0 } else { self.knowledge.turns_alone.saturating_add(1) };
        if self.knowledge.turns_alone < TURNS_TO_HEAR_HOLDOUT {
            return;
        }
        self.knowledge.turns_alone = 0;
        let holdouts = self.active_enemies().filter(|enemy| {
            self.squad(enemy.squad).entered
                && self.map.is_reachable(enemy.pos)
                && !self.player_sees(enemy.pos)
        });
        let nearest = holdouts
            .min_by_key(|enemy| (!enemy.stance().resists(), enemy.pos.distance_squared(here)));
        if let Some(at) = nearest.map(|enemy| enemy.pos) {
            self.knowledge.lead = Some(at);
            self.announce(Event::Movement { at });
        }
    }

    /// A room's hint is given at its open door, before whoever is inside has noticed the player.
    fn give_hint(&mut self) {
        let (layout, here) = (self.map.layout(), self.player.pos);
        let doors = here.sides().filter(|&side| self.terrain.tile(side) == Tile::OpenDoor);
        let near = [here].into_iter().chain(here.sides()).chain(doors.flat_map(Pos::sides));
        let mut rooms = near
            .filter_map(|pos| layout.room_at(pos))
            .filter(|room| !self.knowledge.hinted.contains(room));
        let hint = rooms.find_map(|room| {
            Some((room, self.map.blueprint.hints.get(self.map.room_label(room)?)?.clone()))
        });
        if let Some((room, text)) = hint {
            self.knowledge.hinted.insert(room);
            self.announce(Event::Hint { text });
        }
    }
}
