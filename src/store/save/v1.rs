//! Version 1 of a save, and its migration to version 2.
//!
//! Version 1 was the engine's own state, scratch data and all. Only the lasting facts are read
//! here. Where a part has kept its shape since, that type is used.

use super::v2;
use super::v3::{self, Flag};
use crate::grid::{Cover, Item, Pos};
use crate::map::Map;
use crate::mind::fortitude::{Reputation, Stance};
use crate::mind::{Actor, PersonId};
use crate::rules::{Evidence, Factor, Training, Why};
use crate::text::{self, Name};
use crate::world::{Clue, Phase, Status};
use rand::rngs::Xoshiro256PlusPlus;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub struct Save {
    game: Game,
    /// With its rules in full.
    campaign: Option<v3::Campaign>,
    log: Vec<(u32, v3::LogLine)>,
}

impl From<Save> for v3::Save {
    fn from(save: Save) -> Self {
        let campaign = save
            .campaign
            .map(|campaign| v3::Campaign { rules: own_changes(&campaign.rules), ..campaign });
        Self { game: save.game.into(), campaign, log: save.log }
    }
}

/// Version 1 held every rule. What its player had changed is whatever differs from the built-in
/// rules of the time, which is how version 2 held them.
fn own_changes(rules: &Value) -> Value {
    let built_in: Value =
        serde_json::from_str(include_str!("v1_rules.json")).expect("the file is JSON");
    let mut base = built_in["standard"].clone();
    if rules["extends"] == "classic" {
        text::merge(&mut base, &built_in["classic"]);
    }
    base["extends"] = Value::Null;
    // A run keeps the scoring that it began with, or opening it would change its score.
    base["score"] = Value::Null;
    text::changes(&base, rules).unwrap_or_default()
}

#[derive(Deserialize)]
struct Game {
    map: Map,
    rules: Value,
    lore: Vec<(String, GhostType)>,
    seed: u64,
    turn: u32,
    phase: Phase,
    terrain: Terrain,
    items: Vec<(Pos, Item)>,
    player: v3::Player,
    knowledge: v3::Knowledge,
    enemies: Vec<Enemy>,
    squads: Vec<v3::Squad>,
    ghosts: Vec<Ghost>,
    noises: Vec<v2::Noise>,
    chatter: Chatter,
    rng: Xoshiro256PlusPlus,
    speech_rng: Xoshiro256PlusPlus,
}

#[derive(Deserialize)]
struct Terrain {
    tiles: Vec<String>,
    moved_doors: Vec<Pos>,
    smoke: Vec<(Pos, u8)>,
}

#[derive(Deserialize)]
struct Chatter {
    squares: Vec<(Pos, v3::TalkSquare)>,
    latest: Vec<u32>,
}

impl From<Game> for v3::Game {
    fn from(game: Game) -> Self {
        let Terrain { tiles, moved_doors, smoke } = game.terrain;
        let with_glyph =
            |pos: Pos| Some((pos, tiles.get(pos.y as usize)?.chars().nth(pos.x as usize)?));
        let people = game.enemies.iter().zip(0..);
        let out_of_play = people
            .filter(|(enemy, _)| enemy.status != Status::Active)
            .map(|(_, id)| PersonId(id))
            .collect();
        // Its ghosts hid nothing, so a "no" in its journal must go on striking types out.
        let mut rules = own_changes(&game.rules);
        text::merge(&mut rules, &serde_json::json!({ "haunting": { "withholds": false } }));
        Self {
            map: game.map,
            rules,
            overrides: Value::Null,
            seed: game.seed,
            dice: game.rng,
            turn: game.turn,
            phase: game.phase,
            wedges: Vec::new(),
            demands: Vec::new(),
            bombs: Vec::new(),
            slams: Vec::new(),
            flashes: Vec::new(),
            changed_cells: moved_doors.into_iter().filter_map(with_glyph).collect(),
            smoke,
            items: game.items,
            player: game.player,
            // Version 1 hid no fate from the score.
            knowledge: v3::Knowledge { accounted_for: out_of_play, ..game.knowledge },
            people: game.enemies.into_iter().map(Into::into).collect(),
            squads: game.squads,
            mission: Default::default(),
            record: None,
            story: None,
            ghosts: game.ghosts.into_iter().map(|ghost| ghost.migrated(&game.lore)).collect(),
            ghost_types: game.lore.into_iter().map(|(name, kind)| (name, kind.rest)).collect(),
            noises: game.noises.into_iter().map(Into::into).collect(),
            talk: v3::Talk {
                dice: game.speech_rng,
                squares: game.chatter.squares,
                latest: game.chatter.latest,
            },
        }
    }
}

#[derive(Deserialize)]
struct Enemy {
    name: String,
    role: Name,
    squad: u32,
    training: Training,
    start: i16,
    rolled: bool,
    habits: Habits,
    status: Status,
    pos: Pos,
    came_from: Option<Pos>,
    wounded: bool,
    gun: v3::Gun,
    armed: bool,
    has_bandage: bool,
    asleep: bool,
    aiming: bool,
    warned: Option<PersonId>,
    hands_up: bool,
    released: bool,
    questioned: bool,
    flight: Flight,
    awareness: v2::Awareness,
    feelings: Feelings,
    needs: v3::Needs,
    memories: Vec<v3::Memory>,
    lately: BTreeMap<String, Option<u32>>,
    route: Route,
    cue: Option<(String, Option<PersonId>)>,
    alert: bool,
    nerve: Nerve,
    record: Record,
    decision: Option<Decision>,
    last_change: Option<StanceChange>,
}

#[derive(Deserialize)]
struct Habits {
    post: Pos,
    table: Option<Pos>,
    bed: Option<Pos>,
    sentry: bool,
    on_gun: bool,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Flight {
    AtHome,
    Joining(Pos),
    Spent,
}

#[derive(Deserialize)]
struct Feelings {
    pinned: u8,
    blind: u8,
    challenged: u8,
    frightened: u8,
    refused_at: Option<i32>,
    shocks: u8,
    shock_turn: u32,
    ghost_turn: Option<u32>,
    example_turn: Option<u32>,
    mourns_leader: bool,
    reputation: Reputation,
}

/// Its cells are skipped: they can run to hundreds of megabytes, and are planned again.
#[derive(Deserialize)]
struct Route {
    errand: Option<Pos>,
}

#[derive(Deserialize)]
struct Nerve {
    stance: Stance,
    rallying: u8,
}

#[derive(Deserialize)]
struct Decision {
    chosen: String,
}

impl From<Enemy> for v3::Person {
    fn from(enemy: Enemy) -> Self {
        let habits = enemy.habits;
        let awareness = enemy.awareness;
        let feelings = enemy.feelings;
        let timers = [
            ("pinned", feelings.pinned),
            ("blind", feelings.blind),
            ("challenged", feelings.challenged),
            ("frightened", feelings.frightened),
        ];
        let seen = [
            ("saw_fall", (feelings.shocks > 0).then_some(feelings.shock_turn)),
            ("saw_ghost", feelings.ghost_turn),
            ("saw_punishment", feelings.example_turn),
        ];
        let moments = seen.map(|(name, turn)| (name.to_owned(), turn)).into_iter();
        Self {
            vest: 0,
            name: enemy.name,
            kind: enemy.role,
            quirk: None,
            squad: enemy.squad,
            training: enemy.training,
            fortitude: enemy.start,
            post: habits.post,
            table: habits.table,
            bed: habits.bed,
            status: enemy.status,
            pos: enemy.pos,
            came_from: enemy.came_from,
            gun: enemy.gun,
            flags: v3::flags([
                (Flag::Rolled, enemy.rolled),
                (Flag::Leads, enemy.role.as_str() == "leader"),
                (Flag::Sentry, habits.sentry),
                (Flag::OnGun, habits.on_gun),
                (Flag::Wounded, enemy.wounded),
                (Flag::Armed, enemy.armed),
                (Flag::HasBandage, enemy.has_bandage),
                (Flag::Asleep, enemy.asleep),
                (Flag::HandsUp, enemy.hands_up),
                (Flag::Released, enemy.released),
                (Flag::Questioned, enemy.questioned),
                (Flag::HasJoined, enemy.flight == Flight::Spent),
                (Flag::Alert, enemy.alert),
                (Flag::MournsLeader, feelings.mourns_leader),
            ]),
            warned: enemy.warned,
            joining: if let Flight::Joining(goal) = enemy.flight { Some(goal) } else { None },
            dealings: awareness.dealings(enemy.aiming, feelings.reputation),
            glimpses: awareness.glimpses,

            fright: awareness.fright,
            timers: timers.map(|(name, turns)| (name.to_owned(), turns)).into(),
            moments: moments
                .chain(enemy.lately)
                .filter_map(|(name, turn)| Some((name, turn?)))
                .collect(),
            tallies: BTreeMap::new(),
            covering: None,
            bond: None,
            refused_at: feelings.refused_at,
            shocks: feelings.shocks,

            needs: enemy.needs,
            memories: enemy.memories,
            morale: enemy.record.into(),
            stance: enemy.nerve.stance,
            rallying: enemy.nerve.rallying,
            last_change: enemy.last_change.map(Into::into),
            action: enemy.decision.map(|decision| decision.chosen),
            cue: enemy.cue,
            errand: enemy.route.errand,
            route: None,
        }
    }
}

#[derive(Deserialize)]
struct Record {
    breakdown: Breakdown,
    witnesses: Witnesses,
}

#[derive(Deserialize)]
struct Breakdown {
    start: i16,
    lines: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    factor: Factor,
    value: i16,
    /// A code, as in version 2.
    reason: Why,
}

#[derive(Deserialize)]
struct Witnesses {
    friends: [Option<PersonId>; 2],
    broken: Option<PersonId>,
    leader: Option<PersonId>,
    fallen: Option<PersonId>,
    cover: Option<Cover>,
}

impl From<Record> for v3::Morale {
    fn from(Record { breakdown, witnesses }: Record) -> Self {
        Self {
            start: breakdown.start,
            lines: breakdown.lines.iter().map(|l| (l.factor, l.value, l.reason)).collect(),
            friends: witnesses.friends.into_iter().flatten().collect(),
            friend_count: witnesses.friends.iter().flatten().count() as u8,
            bond: None,
            threat: None,
            broken: witnesses.broken,
            broken_count: witnesses.broken.is_some().into(),
            leader: witnesses.leader,
            fallen: witnesses.fallen,
            cover: witnesses.cover,
        }
    }
}

#[derive(Deserialize)]
struct StanceChange {
    turn: u32,
    from: Option<Stance>,
    to: Stance,
    before: Record,
    after: Record,
    cause: Option<Factor>,
}

impl From<StanceChange> for v3::StanceChange {
    fn from(StanceChange { turn, from, to, before, after, cause }: StanceChange) -> Self {
        Self { turn, from, to, before: before.into(), after: after.into(), cause }
    }
}

#[derive(Deserialize)]
struct Ghost {
    /// An index into the lore.
    kind: usize,
    pos: Pos,
    lair: Pos,
    life: v3::Life,
    machine: v3::Machine,
    keepsakes: Vec<Pos>,
    grudge: Option<Actor>,
    angry: u8,
    shown: bool,
    at_rest: bool,
    case: Case,
}

#[derive(Deserialize)]
struct Case {
    open: bool,
    readings: [Option<bool>; 5],
    facts: Vec<Clue>,
    last_sign: Option<Pos>,
}

impl Ghost {
    fn migrated(self, lore: &[(String, GhostType)]) -> v3::Ghost {
        use Evidence::{Cold, Emf, Prints, Sls, Whispers};
        let case = self.case;
        let readings = [Emf, Cold, Sls, Whispers, Prints].into_iter().zip(case.readings);
        v3::Ghost {
            tied_to: None,
            quarry: None,
            kind: lore.get(self.kind).map(|(name, _)| name.clone()).unwrap_or_default(),
            pos: self.pos,
            lair: self.lair,
            life: self.life,
            route: None,
            keepsakes: self.keepsakes,
            withheld: None,
            agitation: 0,
            asleep: false,
            grudge: self.grudge,
            angry: self.angry > 0 && self.machine.state.as_str() == "ability",
            machine: self.machine,
            shown: self.shown,
            calls_owed: None,
            at_rest: self.at_rest,
            case: v3::Case {
                has_accused: false,
                open: case.open,
                readings: readings.filter_map(|(kind, found)| Some((kind, found?))).collect(),
                facts: case.facts,
                scraps: Vec::new(),
                signs: case.last_sign.into_iter().collect(),
                last_act: None,
                called: false,
            },
        }
    }
}

#[derive(Deserialize)]
struct GhostType {
    /// Named here so that it is not taken for one of the chances.
    #[serde(rename = "enabled")]
    _enabled: bool,
    #[serde(flatten)]
    rest: v3::GhostType,
}
