//! What the player knows: all that the map, the panel and the bots are given.

use super::reasons::Narrator;
use super::{EnemyFrame, Message, PlayerFrame, SquadFrame};
use crate::game::haunting::Ghost;
use crate::game::{Event, Fact, Game, Items, Phase, Status};
use crate::ghost::{Life, Lore, State, Tether};
use crate::grid::{Grid, Pos, Tile};
use crate::mind::GhostId;
use crate::rules::{Ability, Evidence};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct View {
    pub turn: u32,
    pub phase: Phase,
    pub player: PlayerFrame,
    /// Each cell as last seen, and void where unexplored.
    pub tiles: Arc<Grid<Tile>>,
    pub items: Arc<Items>,
    /// Sorted.
    pub visible: Arc<[Pos]>,
    pub smoke: Vec<Pos>,
    /// Everyone in sight, prisoners and bodies included, in order of id.
    pub enemies: Vec<EnemyFrame>,
    pub ghosts: Vec<Sighting>,
    pub cases: Vec<CaseFile>,
    pub lore: Arc<Lore>,
    pub emf: u8,
    pub lead: Option<Pos>,
    /// The label of the room the player is in.
    pub room: Option<String>,
    /// The squad that holds, or held, the place where the player is.
    pub squad: Option<SquadFrame>,
    /// Buildings cleared, and to clear in all.
    pub progress: (usize, usize),
    /// The events that the player noticed, and the same in words.
    pub events: Vec<Event>,
    pub messages: Vec<Message>,
}

#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub pos: Pos,
    pub hunting: bool,
}

/// A page of the journal.
#[derive(Clone, Debug)]
pub struct CaseFile {
    pub id: GhostId,
    pub readings: [Option<bool>; 5],
    pub life: Option<Arc<Life>>,
    pub tether: Option<Tether>,
    /// Its favourite room's name, and a cell of it.
    pub lair: Option<(String, Pos)>,
    pub in_lair: bool,
    pub last_sign: Option<Pos>,
    pub angry: bool,
    pub at_rest: bool,
}

impl CaseFile {
    pub fn allows(&self, evidence: &[Evidence]) -> bool {
        use strum::IntoEnumIterator;
        Evidence::iter().all(|kind| {
            self.readings[kind as usize].is_none_or(|found| found == evidence.contains(&kind))
        })
    }

    /// The types that are not struck out.
    pub fn suspects<'a>(&self, lore: &'a Lore) -> Vec<&'a str> {
        lore.0
            .iter()
            .filter(|(_, kind)| self.allows(&kind.evidence))
            .map(|(name, _)| name.as_str())
            .collect()
    }

    /// The type, once the evidence leaves no doubt that matters.
    pub fn verdict<'a>(&self, lore: &'a Lore) -> Option<&'a str> {
        let mut left = lore.0.iter().filter(|(_, kind)| self.allows(&kind.evidence));
        let (name, first) = left.next()?;
        left.all(|(_, kind)| kind.evidence == first.evidence).then_some(name)
    }
}

impl View {
    pub fn sees(&self, pos: Pos) -> bool {
        self.visible.binary_search(&pos).is_ok()
    }

    pub fn active_enemies(&self) -> impl Iterator<Item = &EnemyFrame> + Clone {
        self.enemies.iter().filter(|enemy| enemy.is_active())
    }
}

impl Game {
    pub fn view(&self) -> View {
        let narrator = Narrator { game: self, all_seeing: false };
        let (known, layout, here) = (&self.knowledge, self.map.layout(), self.player.pos);
        let in_sight =
            self.enemies.iter().filter(|e| e.status != Status::Escaped && self.player_sees(e.pos));
        let on_camera = |ghost: &Ghost| ghost.machine.state() == State::Sls;
        let shown = self
            .ghosts
            .iter()
            .filter(|ghost| ghost.shown && (on_camera(ghost) || self.player_sees(ghost.pos)));
        let held = || self.squads.iter().filter(|squad| squad.counts);
        let local = held()
            .filter(|squad| squad.building.is_none() || squad.building == layout.building_at(here));
        View {
            turn: self.turn,
            phase: self.phase,
            player: self.player_frame(),
            tiles: known.tiles.clone(),
            items: known.items.clone(),
            visible: known.visible.clone(),
            smoke: self
                .terrain
                .smoke()
                .filter(|pos| known.visible.binary_search(pos).is_ok())
                .collect(),
            enemies: in_sight.map(|enemy| narrator.person(enemy)).collect(),
            ghosts: shown.map(|ghost| self.sighting(ghost)).collect(),
            cases: self
                .ghosts
                .iter()
                .filter(|ghost| ghost.case.open)
                .map(|ghost| self.case_file(ghost))
                .collect(),
            lore: self.lore.clone(),
            emf: self.emf_level(),
            lead: known.lead,
            room: layout
                .room_at(here)
                .and_then(|room| self.map.room_label(room))
                .map(str::to_owned),
            squad: local.min_by_key(|squad| squad.clear).map(|squad| self.squad_frame(squad)),
            progress: (held().filter(|squad| squad.clear).count(), held().count()),
            events: self
                .events()
                .filter(|(_, noticed)| *noticed)
                .map(|(event, _)| event.clone())
                .collect(),
            messages: self.messages(),
        }
    }

    fn sighting(&self, ghost: &Ghost) -> Sighting {
        let hunts = ghost.angry > 0 || self.lore.0[ghost.kind].1.ability == Ability::Hunt;
        Sighting { pos: ghost.pos, hunting: hunts && ghost.machine.state() == State::Ability }
    }

    fn case_file(&self, ghost: &Ghost) -> CaseFile {
        let knows = |fact: Fact| ghost.case.facts.contains(&fact);
        CaseFile {
            id: ghost.id,
            readings: ghost.case.readings,
            life: knows(Fact::Life).then(|| ghost.life.clone()),
            tether: knows(Fact::Tether).then_some(ghost.life.tether),
            lair: knows(Fact::Lair).then(|| (self.place_name(ghost.lair), ghost.lair)),
            in_lair: self.is_in_lair(ghost, self.player.pos),
            last_sign: ghost.case.last_sign,
            angry: ghost.angry > 0,
            at_rest: ghost.at_rest,
        }
    }

    pub(super) fn place_name(&self, pos: Pos) -> String {
        self.map
            .layout()
            .room_at(pos)
            .map_or_else(|| "the open".to_owned(), |room| self.map.room_name(room))
    }
}
