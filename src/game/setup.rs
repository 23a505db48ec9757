//! Starts a game from a map, rules and a seed.

use super::ai::Route;
use super::enemy::{Awareness, Belief, Feelings, Flight, HISTORY, Habits, Lately, Record};
use super::player::{Gun, Player};
use super::squad::{Squad, SquadId};
use super::{Enemy, Game, Items, Phase, Role, Status};
use crate::ghost::Lore;
use crate::grid::{BuildingId, Grid, Item, Pos, Terrain};
use crate::map::{Figure, Map, Meaning};
use crate::mind::EnemyId;
use crate::mind::fortitude::{Facts, Nerve, Reputation, assess};
use crate::mind::memory::Memories;
use crate::mind::needs::{Need, Needs};
use crate::rules::{Rules, Training};
use crate::text::{self, Problem};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// None is longer than the panel's name column.
const NAMES: &str = "Mira Jun Tam Orlov Brandt Ines Pavel Greta Osk Lena Ruben Sana Viktor Yara Dov Edda \
    Farid Gil Hana Ivo Jorn Katya Luka Marek Nadia Otto Petra Quin Rosa Stig Tess Ulla Vera Wim Xenia Yuri \
    Zora Anka Boris Cato Dina Emil Fritz Goran Hugo Ilse Janko Kasia Lev Milo Nils Olga Piet Radu Sven Tibor";
/// Turns between rounds, for someone who patrols.
pub const ROUND_EVERY: u16 = 70;
/// The nearest table and bed are picked from this many in the building.
const AMENITIES_CONSIDERED: usize = 64;

/// Everything that decides how a game starts.
#[derive(Clone, Debug)]
pub struct Setup {
    pub map: Map,
    pub rules: Rules,
    pub seed: u64,
    pub random_ghosts: bool,
    /// What everyone has already heard of the player.
    pub reputation: Reputation,
}

impl Setup {
    pub fn new(map: &Map, rules: &Rules, seed: u64) -> Self {
        let (map, rules) = (map.clone(), rules.clone());
        Self { map, rules, seed, random_ghosts: false, reputation: Reputation::Unknown }
    }

    /// Fails if the map names a ghost type that the rules lack.
    pub fn validate(&self) -> Result<(), Problem> {
        let lore = Lore::of(&self.rules);
        match self.map.blueprint.ghost_types.iter().find(|(kind, _)| lore.position(kind).is_none())
        {
            None => Ok(()),
            Some((kind, place)) => {
                let close = text::nearest(kind, lore.0.iter().map(|(name, _)| name.as_str()));
                let message = format!(
                    "{} `{kind}`; did you mean `{}`?",
                    place.message,
                    close.unwrap_or_default()
                );
                Err(Problem::at(place.line, place.column, message))
            }
        }
    }

    /// A ghost type that `validate` would refuse is rolled instead.
    pub fn start(&self) -> Game {
        let (plan, rules) = (&self.map.blueprint, &self.rules);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let speech_rng = Xoshiro256PlusPlus::from_rng(&mut rng);
        let mut lore = Lore::of(rules);
        if self.random_ghosts {
            lore.randomise(&mut rng);
        }
        let mut game = Game {
            map: self.map.clone(),
            rules: self.rules.clone(),
            lore: Arc::new(lore),
            seed: self.seed,
            turn: 0,
            phase: Phase::Playing,
            terrain: Terrain::new(plan.tiles.clone()),
            items: Arc::new(Items(plan.items.iter().copied().collect())),
            player: Player::new(plan.start, rules, &plan.kit),
            knowledge: super::knowledge::Knowledge::blank(&plan.tiles),
            enemies: Vec::new(),
            squads: Vec::new(),
            ghosts: Vec::new(),
            noises: Vec::new(),
            events: Vec::new(),
            chatter: Arc::default(),
            rng,
            speech_rng,
            footprints: Arc::new(Grid::filled(plan.tiles.width(), plan.tiles.height(), u32::MAX)),
            fields: super::ai::Fields::default(),
        };
        let figures = self.map.figures(self.seed);
        let (ghosts, people): (Vec<_>, Vec<_>) =
            figures.iter().partition(|(_, f)| f.is == Meaning::Ghost);
        game.muster(&people);
        game.settle_in();
        game.summon(&ghosts);
        for enemy in &mut game.enemies {
            enemy.feelings.reputation = self.reputation;
            if plan.alert {
                enemy.awareness.learn(Belief { at: plan.start, turn: 0 });
            }
        }
        game.assess_enemies(|_| true);
        game.count_squads();
        game.update_knowledge();
        game
    }
}

/// A name for a latecomer that nobody has yet.
pub fn spare_name(enemies: &[Enemy]) -> Arc<str> {
    let unused = |name: &&str| enemies.iter().all(|enemy| *enemy.name != **name);
    NAMES
        .split_whitespace()
        .find(unused)
        .map_or_else(|| format!("No.{}", enemies.len()).into(), Arc::from)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SquadKey<'a> {
    Named(&'a str),
    Building(Option<BuildingId>),
}

impl Game {
    fn muster(&mut self, people: &[&(Pos, Figure)]) {
        let claimed: BTreeSet<&str> =
            people.iter().filter_map(|(_, figure)| figure.name.as_deref()).collect();
        let mut pool: Vec<&str> =
            NAMES.split_whitespace().filter(|name| !claimed.contains(name)).collect();
        pool.shuffle(&mut self.speech_rng);
        let mut squads: BTreeMap<SquadKey, SquadId> = BTreeMap::new();
        self.enemies.reserve_exact(people.len());
        for (index, (pos, figure)) in people.iter().enumerate() {
            let building = self.map.layout().nearest_building(*pos);
            let key = figure.squad.as_deref().map_or(SquadKey::Building(building), SquadKey::Named);
            let squad =
                *squads.entry(key).or_insert_with(|| self.found_squad(*pos, building, figure));
            let name = match (&figure.name, pool.get(index)) {
                (Some(name), _) => name.as_str().into(),
                (None, Some(&name)) => name.into(),
                (None, None) => format!("No.{index}").into(),
            };
            self.enlist(*pos, figure, name, squad);
        }
    }

    fn found_squad(&mut self, pos: Pos, building: Option<BuildingId>, figure: &Figure) -> SquadId {
        let layout = self.map.layout();
        let rooms = building.iter().flat_map(|&building| &layout.building(building).rooms);
        let inside =
            rooms.map(|&room| layout.room(room).cells[0]).find(|&cell| self.map.is_reachable(cell));
        let name = building
            .map_or_else(|| "The site".to_owned(), |building| self.map.building_name(building));
        self.squads.push(Squad {
            name: figure.squad.as_deref().map_or(name, text::plain),
            building,
            rally_point: inside.filter(|_| layout.building_at(pos).is_none()).unwrap_or(pos),
            // With no inside to enter, there is nothing to wait for.
            entered: inside.is_none(),
            ..Squad::default()
        });
        SquadId(self.squads.len() as u32 - 1)
    }

    pub(super) fn enlist(
        &mut self,
        pos: Pos,
        figure: &Figure,
        name: Arc<str>,
        squad: SquadId,
    ) -> EnemyId {
        let (rules, id) = (self.rules.clone(), EnemyId(self.enemies.len() as u32));
        let (rules, rng) = (&rules, &mut self.rng);
        let (role, weapon, usual) = match figure.is {
            Meaning::Gunner => (Role::Gunner, &rules.weapons.machine_gun, Training::Gunner),
            // A squad has one leader, and any more are soldiers.
            Meaning::Leader if self.squads[squad.0 as usize].leader.is_none() => {
                (Role::Leader, &rules.weapons.rifle, self.map.blueprint.training)
            }
            _ => (Role::Soldier, &rules.weapons.rifle, self.map.blueprint.training),
        };
        let training = figure.training.unwrap_or(usual);
        let roll = rules.training.roll(training, rng);
        let start = figure.fortitude.map_or(roll, i32::from);
        let breakdown = assess(rules, &Facts::new(start));
        let asleep = figure.asleep == Some(true);
        let mut needs = Needs {
            hunger: Need::rolled(&rules.needs.hunger, rng),
            fatigue: Need::rolled(&rules.needs.fatigue, rng),
            company: Need::rolled(&rules.needs.company, rng),
            exercise: Need::new(-i64::from(rng.random_range(0..ROUND_EVERY * 2 / 3)), ROUND_EVERY),
        };
        if asleep {
            needs.fatigue.last = -2 * i64::from(needs.fatigue.size);
        }
        self.enemies.push(Enemy {
            id,
            name,
            role,
            squad,
            training,
            start: start as i16,
            rolled: figure.fortitude.is_none(),
            habits: Habits {
                post: pos,
                table: None,
                bed: asleep.then_some(pos),
                sentry: figure.sentry == Some(true),
                on_gun: role == Role::Gunner,
            },
            status: Status::Active,
            pos,
            came_from: None,
            wounded: figure.wounded == Some(true),
            gun: Gun::new(weapon, figure.ammo),
            armed: true,
            has_bandage: rng.random_range(0..3u32) == 0,
            asleep,
            aiming: false,
            warned: None,
            hands_up: false,
            released: false,
            questioned: false,
            flight: Flight::AtHome,
            awareness: Awareness::default(),
            feelings: Feelings::default(),
            needs,
            memories: Memories::default(),
            lately: Lately::default(),
            route: Route::default(),
            cue: None,
            alert: false,
            nerve: Nerve::new(rules, breakdown.total()),
            history: [start as i8; HISTORY],
            record: Record { breakdown, ..Record::default() },
            decision: None,
            last_change: None,
        });
        self.place_enemy(id, pos);
        let reachable = self.map.is_reachable(pos);
        let squad = self.squad_mut(squad);
        squad.counts |= reachable;
        squad.leader = squad.leader.or((role == Role::Leader).then_some(id));
        id
    }

    /// Gives everyone a table and a bed, and marks the gun crews.
    fn settle_in(&mut self) {
        let map = self.map.clone();
        let layout = map.layout();
        let mut amenities: BTreeMap<(Option<BuildingId>, bool), Vec<Pos>> = BTreeMap::new();
        for &(pos, item) in
            map.blueprint.items.iter().filter(|(_, item)| matches!(item, Item::Food | Item::Bed))
        {
            amenities.entry((layout.building_at(pos), item == Item::Bed)).or_default().push(pos);
        }
        for index in 0..self.enemies.len() {
            let enemy = &self.enemies[index];
            let options = |bed: bool| -> Vec<Pos> {
                let all =
                    amenities.get(&(self.squad(enemy.squad).building, bed)).into_iter().flatten();
                all.copied()
                    .take(AMENITIES_CONSIDERED)
                    .filter(|&pos| layout.connected(enemy.pos, pos))
                    .collect()
            };
            let table =
                options(false).into_iter().min_by_key(|pos| pos.distance_squared(enemy.pos));
            let bed = options(true).into_iter().cycle().nth(index % AMENITIES_CONSIDERED);
            let mut beside = enemy.pos.neighbours().filter_map(|pos| self.enemy_at(pos));
            let crews_a_gun = beside.any(|other| other.role == Role::Gunner);
            let habits = &mut self.enemies[index].habits;
            (habits.table, habits.bed) = (table, habits.bed.or(bed));
            habits.on_gun |= crews_a_gun;
        }
    }
}
