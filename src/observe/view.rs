//! What the player knows: all that the map, the panel and the bots are given.

use super::clocks::{Clock, clocks};
use super::debrief::score_of;
use super::explore::Combed;
use super::frame::{player_frame, squad_frame};
use super::journal::{CaseFile, Dossier};
use super::legal::legal;
use super::narrator::Narrator;
use super::objectives::{self, ObjectiveFrame};
use super::person_frame::by_id;
use super::plans::{BombFrame, PlanFrame, known_bombs, known_plans};
use super::{EnemyFrame, Message, MindFrame, PlayerFrame, SquadFrame, narrate};
use crate::ghost::Lore;
use crate::grid::{Dir, Grid, Pos, Tile};
use crate::mind::{GhostId, PersonId};
use crate::rules::{Effect, Rules};
use crate::text::Name;
use crate::turn::story::appeals;
use crate::turn::{Command, Event, EventKind, Events, Notice, Noticed, arena};
use crate::world::{
    COVER_SENSED, Ghost, Items, Knowledge, Outcome, Person, Phase, SquadId, Status, World,
};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// What the player knows of one turn. It serialises to the view of `coldfeet agent`, which has
/// more fields: items, events, the journal and so on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct View {
    /// From 0.
    pub turn: u32,
    /// How the game ended, once it has.
    pub outcome: Option<Outcome>,
    /// The score so far, counting only the fates that the player knows of.
    pub score: i64,
    /// The player. An arena has none: its health is 0 of 0, and JSON leaves it out.
    pub player: PlayerFrame,
    /// Every enemy in sight, prisoners and bodies included, in order of id.
    pub enemies: Vec<EnemyFrame>,
    /// The same of partners, hostages and civilians.
    pub others: Vec<EnemyFrame>,
    /// The sides that still resisted when an arena was settled.
    pub winners: Vec<Name>,
    /// Commands that would be taken. A verb aimed at a cell is listed for each enemy in sight.
    pub legal: Vec<Command>,
    /// The plans under way that the player has heard or seen called.
    pub plans: Vec<PlanFrame>,
    /// What is asked of the player. A map that sets none has `clear` or, with only ghosts, `lay`.
    pub objectives: Vec<ObjectiveFrame>,
    /// Whether the map has set them.
    pub(crate) is_mission: bool,
    pub(crate) bombs: Vec<BombFrame>,
    pub(crate) phase: Phase,
    /// Each cell as last seen, and void where unexplored.
    pub(crate) tiles: Arc<Grid<Tile>>,
    /// With a floor plan, the cells that are known from it alone.
    pub(crate) unseen: Option<Arc<Grid<bool>>>,
    pub(crate) items: Items,
    /// Sorted.
    pub(crate) visible: Arc<[Pos]>,
    /// At night, those of them that are lit.
    pub(crate) lit: Option<Arc<[Pos]>>,
    pub(crate) smoke: Vec<Pos>,
    /// Cells that a gun is trained on. Showing oneself on or beside one draws fire at once.
    pub(crate) covered: Vec<Pos>,
    /// Doors that the player has wedged, and that still hold.
    pub(crate) wedged: Vec<Pos>,
    pub(crate) clocks: Vec<Clock>,
    pub(crate) ghosts: Vec<Sighting>,
    pub(crate) cases: Vec<CaseFile>,
    pub(crate) dossiers: Vec<Dossier>,
    pub(crate) familiars: Vec<Familiar>,
    pub(crate) lore: Arc<Lore>,
    /// The agitation at which a ghost hunts.
    pub(crate) hunts_at: u8,
    pub(crate) emf: u8,
    pub(crate) lead: Option<Pos>,
    /// The lead is to someone who has been seen before.
    pub(crate) lead_is_old: bool,
    /// Everyone who has been seen, each with the cell that they were settled on, if they were.
    pub(crate) found: Arc<BTreeMap<PersonId, Option<Pos>>>,
    pub(crate) combed: Option<Combed>,
    /// The label of the room the player is in.
    pub(crate) room: Option<String>,
    /// The squad that holds, or held, the place where the player is. Its count of those
    /// resisting is of those last seen to.
    pub(crate) squad: Option<SquadFrame>,
    /// Buildings cleared, and to clear in all.
    pub(crate) progress: (usize, usize),
    /// What the player saw happen, whole.
    pub(crate) events: Vec<Event>,
    /// What the player only heard, or saw part of.
    pub(crate) sensed: Vec<Sensed>,
    /// Both in words.
    pub(crate) messages: Vec<Message>,
}

/// An event with no names and no exact place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sensed {
    pub kind: EventKind,
    pub toward: Option<Dir>,
}

/// A ghost of the player's own.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Familiar {
    pub id: GhostId,
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub calls: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub pos: Pos,
    pub hunting: bool,
    pub is_after_player: bool,
}

impl View {
    /// The map's rows as last seen, in the standard glyphs, with space for the unexplored.
    pub fn grid(&self) -> Vec<String> {
        self.tiles.rows(Tile::glyph)
    }

    /// This turn's lines of the log.
    pub fn log(&self) -> impl Iterator<Item = &str> {
        self.messages.iter().map(|message| message.text.as_str())
    }

    /// Whether a cell is in sight now.
    pub fn sees(&self, pos: Pos) -> bool {
        self.visible.binary_search(&pos).is_ok()
    }

    /// Whether a cell in sight is lit, as all are by day.
    pub(crate) fn is_lit(&self, pos: Pos) -> bool {
        self.lit.as_ref().is_none_or(|lit| lit.binary_search(&pos).is_ok())
    }

    /// Enemies and others together, in order of id.
    pub fn people(&self) -> impl Iterator<Item = &EnemyFrame> + Clone {
        by_id(&self.enemies, &self.others)
    }

    /// Those that a forecast is about, in its order.
    pub(crate) fn active_people(&self) -> impl Iterator<Item = &EnemyFrame> + Clone {
        self.people().filter(|person| person.is_active())
    }

    /// The objectives that the map has set, and that are still open.
    pub(crate) fn open_objectives(&self) -> impl Iterator<Item = &ObjectiveFrame> + Clone {
        self.objectives.iter().filter(|objective| self.is_mission && objective.is_open())
    }

    /// Those in play who are against the player.
    pub(crate) fn active_enemies(&self) -> impl Iterator<Item = &EnemyFrame> + Clone {
        self.active_people().filter(|person| person.is_against_player())
    }
}

pub fn view(rules: &Rules, world: &World, known: &Knowledge, events: &Events) -> View {
    let mut view = told_by(Narrator::for_player(rules, world), known, events);
    for enemy in view.enemies.iter_mut().chain(&mut view.others) {
        enemy.overheard = known.notes_on(enemy.id).map(str::to_owned).collect();
        enemy.life = world.story.known_of(enemy.id).collect();
        enemy.pull = appeals::lever(rules, world, enemy.id).map(|(_, pull)| pull);
        let is_tied =
            |case: &&CaseFile| case.tied_to.as_ref().is_some_and(|tied| tied.0 == enemy.id);
        let ghost = view.cases.iter().find(is_tied).and_then(|case| case.life.as_ref());
        enemy.haunted_by = ghost.map(|life| life.name.clone());
    }
    view.dossiers = Dossier::all(rules, world);
    view.combed = Combed::of(world, known);
    view.legal = legal(rules, world, &Vec::from_iter(view.people()), &view.cases);
    view.messages = narrate::messages(rules, world, events);
    view
}

/// The same without what only a reader needs: the log, reasons in words and the list of commands.
pub fn wordless_view(rules: &Rules, world: &World, known: &Knowledge, events: &Events) -> View {
    told_by(Narrator::for_player(rules, world).wordless(), known, events)
}

fn told_by(narrator: Narrator, known: &Knowledge, events: &Events) -> View {
    let Narrator { rules, world, .. } = narrator;
    let layout = world.map.layout();
    let here = world.player().pos();
    let in_sight = world
        .people
        .npcs()
        .filter(|person| person.body.status != Status::Escaped && world.player_sees(person.pos()));
    let (enemies, others): (Vec<&Person>, Vec<&Person>) =
        in_sight.partition(|person| world.is_enemy(person));
    let is_accounted_for = |person: &Person| {
        world.outcome().is_some()
            || world.squads[person.squad].clear
            || known.accounted_for.contains(&person.id)
    };
    let on_camera = |ghost: &Ghost| ghost.state(rules).effects.contains(&Effect::Play);
    let shown = world.ghosts.iter().filter(|ghost| {
        ghost.shown && (on_camera(ghost) || world.is_arena() || world.terrain.sees(here, ghost.pos))
    });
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
        mind: MindFrame { hidden: true, ..MindFrame::default() },
        ..narrator.person(person)
    };
    let (seen, sensed): (Vec<_>, Vec<_>) =
        events.noticed().partition(|noticed| noticed.notice == Notice::Seen);
    let familiar = |ghost: &Ghost| Familiar {
        id: ghost.id,
        name: ghost.life.name.clone(),
        kind: world.lore.name_at(ghost.kind).to_owned(),
        calls: ghost.calls_owed.unwrap_or(0),
    };
    let vaguely = |noticed: &Noticed| Sensed {
        kind: (&noticed.event).into(),
        toward: here.dir_to(noticed.at),
    };
    View {
        turn: world.turn,
        phase: world.phase,
        player: player_frame(world),
        tiles: known.tiles.clone(),
        unseen: known.unseen.clone(),
        items: known.items.clone(),
        visible: known.visible.clone(),
        lit: known.lit.clone(),
        smoke: world
            .terrain
            .smoke()
            .filter(|pos| known.visible.binary_search(pos).is_ok())
            .collect(),
        covered: covered(world, known),
        wedged: world.doors.wedges.keys().copied().collect(),
        clocks: clocks(rules, world),
        plans: known_plans(rules, world, known),
        objectives: match world.mission.objectives.is_empty() {
            true => Vec::from_iter(objectives::implied(world)),
            false => objectives::stated(rules, world),
        },
        is_mission: !world.mission.objectives.is_empty(),
        bombs: known_bombs(world),
        enemies: enemies.into_iter().map(from_outside).collect(),
        others: others.into_iter().map(from_outside).collect(),
        winners: arena::winners(world),
        legal: Vec::new(),
        outcome: world.outcome(),
        score: score_of(rules, world, &is_accounted_for),
        ghosts: shown.map(|ghost| sighting(rules, world, ghost)).collect(),
        cases: world.ghosts.known().map(|ghost| CaseFile::of(rules, world, ghost)).collect(),
        dossiers: Vec::new(),
        familiars: world.ghosts.familiars().map(familiar).collect(),
        lore: world.lore.clone(),
        hunts_at: rules.haunting.hunts_at,
        emf: emf_level(world),
        lead: known.lead,
        lead_is_old: known.heard.is_some_and(|who| known.found.contains_key(&who)),
        found: known.found.clone(),
        combed: None,
        room: world.map.label_at(here).map(str::to_owned),
        squad: local.map(as_known),
        progress: progress(world),
        events: seen.into_iter().map(|noticed| as_seen(noticed.event.clone())).collect(),
        sensed: sensed.into_iter().map(vaguely).collect(),
        messages: Vec::new(),
    }
}

/// Several squads may hold one building, which is clear when all of them are.
fn progress(world: &World) -> (usize, usize) {
    let mut buildings: BTreeMap<_, bool> = BTreeMap::new();
    for squad in world.squads.to_clear() {
        *buildings.entry(squad.building).or_insert(true) &= squad.clear;
    }
    (buildings.values().filter(|&&is_clear| is_clear).count(), buildings.len())
}

fn covered(world: &World, known: &Knowledge) -> Vec<Pos> {
    let is_known = |spot: &Pos| {
        spot.steps_to(world.player().pos()) <= COVER_SENSED
            || known.visible.binary_search(spot).is_ok()
    };
    let hostile =
        world.people.active_npcs().filter(|person| world.is_foe_to(person, world.player()));
    let spots = hostile.filter_map(|person| person.body.covering);
    spots.filter(is_known).collect::<BTreeSet<Pos>>().into_iter().collect()
}

/// Whom a fall in nerve came from is in the faller's mind, and may be out of the player's sight.
fn as_seen(mut event: Event) -> Event {
    if let Event::Stance { source, .. } = &mut event {
        *source = None;
    }
    event
}

/// What the EMF meter shows, from 0 to 5: how near the nearest ghost is.
fn emf_level(world: &World) -> u8 {
    let distances = world.ghosts.restless().map(|ghost| ghost.pos.steps_to(world.player().pos()));
    distances.min().map_or(0, |distance| (5 - distance / 2).max(0) as u8)
}

fn sighting(rules: &Rules, world: &World, ghost: &Ghost) -> Sighting {
    Sighting {
        pos: ghost.pos,
        hunting: ghost.is_hunting(rules, &world.lore),
        is_after_player: ghost.is_after_player(),
    }
}
