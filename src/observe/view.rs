//! What the player knows: all that the map, the panel and the bots are given.

use super::frame::{player_frame, squad_frame};
use super::narrate;
use super::narrator::Narrator;
use super::{EnemyFrame, Message, PlayerFrame, SquadFrame};
use crate::ghost::{Life, Lore, State, Tether};
use crate::grid::{Dir, Grid, Pos, Tile};
use crate::mind::GhostId;
use crate::rules::{Effect, Evidence, Rules};
use crate::turn::{Event, EventKind, Events, Notice, Noticed};
use crate::world::{Clue, Ghost, Items, Knowledge, Person, Phase, SquadId, Status, World};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct View {
    pub turn: u32,
    pub phase: Phase,
    pub player: PlayerFrame,
    /// Each cell as last seen, and void where unexplored.
    pub tiles: Arc<Grid<Tile>>,
    pub items: Items,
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
    /// The squad that holds, or held, the place where the player is. Its count of those
    /// resisting is of those last seen to.
    pub squad: Option<SquadFrame>,
    /// Buildings cleared, and to clear in all.
    pub progress: (usize, usize),
    /// What the player saw happen, whole.
    pub events: Vec<Event>,
    /// What the player only heard, or saw part of.
    pub sensed: Vec<Sensed>,
    /// Both in words.
    pub messages: Vec<Message>,
}

/// An event with no names and no exact place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sensed {
    pub kind: EventKind,
    pub toward: Option<Dir>,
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

pub fn view(rules: &Rules, world: &World, known: &Knowledge, events: &Events) -> View {
    let narrator = Narrator { rules, world, all_seeing: false };
    let (layout, here) = (world.map.layout(), world.player.pos);
    let in_sight = world
        .people
        .iter()
        .filter(|person| person.body.status != Status::Escaped && world.player_sees(person.pos()));
    let on_camera = |ghost: &Ghost| ghost.machine.state == State::Sls;
    let shown = world
        .ghosts
        .iter()
        .filter(|ghost| ghost.shown && (on_camera(ghost) || world.player_sees(ghost.pos)));
    let held = || world.squads.to_clear();
    let is_here = |&id: &SquadId| {
        let squad = &world.squads[id];
        squad.counts && (squad.building.is_none() || squad.building == layout.building_at(here))
    };
    let local = world.squads.ids().filter(is_here).min_by_key(|&id| world.squads[id].clear);
    let as_known = |id: SquadId| SquadFrame {
        resisting: known.resisters.values().filter(|&&squad| squad == id).count() as u32,
        ..squad_frame(rules, &world.squads[id])
    };
    let from_outside = |person: &Person| EnemyFrame {
        warned: person.body.warned.filter(|&id| world.player_sees(world.people[id].pos())),
        ..narrator.person(person)
    };
    let (seen, sensed): (Vec<_>, Vec<_>) =
        events.noticed().partition(|noticed| noticed.notice == Notice::Seen);
    let vaguely = |noticed: &Noticed| Sensed {
        kind: (&noticed.event).into(),
        toward: here.dir_to(noticed.at),
    };
    View {
        turn: world.turn,
        phase: world.phase,
        player: player_frame(&world.player),
        tiles: known.tiles.clone(),
        items: known.items.clone(),
        visible: known.visible.clone(),
        smoke: world
            .terrain
            .smoke()
            .filter(|pos| known.visible.binary_search(pos).is_ok())
            .collect(),
        enemies: in_sight.map(from_outside).collect(),
        ghosts: shown.map(|ghost| sighting(rules, world, ghost)).collect(),
        cases: world.ghosts.known().map(|ghost| case_file(world, ghost)).collect(),
        lore: world.lore.clone(),
        emf: emf_level(world),
        lead: known.lead,
        room: world.map.label_at(here).map(str::to_owned),
        squad: local.map(as_known),
        progress: (held().filter(|squad| squad.clear).count(), held().count()),
        events: seen.into_iter().map(|noticed| noticed.event.clone()).collect(),
        sensed: sensed.into_iter().map(vaguely).collect(),
        messages: narrate::messages(rules, world, events),
    }
}

/// What the EMF meter shows, from 0 to 5: how near the nearest ghost is.
fn emf_level(world: &World) -> u8 {
    let distances = world.ghosts.restless().map(|ghost| ghost.pos.steps_to(world.player.pos));
    distances.min().map_or(0, |distance| (5 - distance / 2).max(0) as u8)
}

fn sighting(rules: &Rules, world: &World, ghost: &Ghost) -> Sighting {
    let hunts = rules.has_effect(ghost.ability(&world.lore), Effect::Hunt);
    Sighting { pos: ghost.pos, hunting: hunts && ghost.machine.state == State::Ability }
}

fn case_file(world: &World, ghost: &Ghost) -> CaseFile {
    let knows = |fact: Clue| ghost.case.facts.contains(&fact);
    CaseFile {
        id: ghost.id,
        readings: ghost.case.readings,
        life: knows(Clue::Life).then(|| ghost.life.clone()),
        tether: knows(Clue::Tether).then_some(ghost.life.tether),
        lair: knows(Clue::Lair).then(|| (world.map.place_name(ghost.lair), ghost.lair)),
        in_lair: ghost.is_lair(world.map.layout(), world.player.pos),
        last_sign: ghost.case.last_sign,
        angry: ghost.angry > 0,
        at_rest: ghost.at_rest,
    }
}
