//! Brings people into the world: names, squads, and the rolls that make each one.

use super::character;
use crate::grid::{BuildingId, Pos, nearest_path};
use crate::map::{Figure, Map, Meaning, Past};
use crate::mind::needs::Needs;
use crate::rules::{GARRISON, GUNNER, Kind, LEADER, Moment, Primitive, Rules, SOLDIER, SideId};
use crate::text::{self, Name};
use crate::turn::dice::Dice;
use crate::world::{Gun, Identity, People, Person, Squad, SquadId, World};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// None is longer than the panel's name column.
const NAMES: &str = "Mira Jun Tam Orlov Brandt Ines Pavel Greta Osk Lena Ruben Sana Viktor Yara Dov Edda \
    Farid Gil Hana Ivo Jorn Katya Luka Marek Nadia Otto Petra Quin Rosa Stig Tess Ulla Vera Wim Xenia Yuri \
    Zora Anka Boris Cato Dina Emil Fritz Goran Hugo Ilse Janko Kasia Lev Milo Nils Olga Piet Radu Sven Tibor";
/// For when those run out, as they do in a campaign.
const MORE_NAMES: &str = "Agnes Bela Ciro Dario Elke Femi Gerda Henk Imre Jonas Kees Lotte Mats Nico Odile \
    Pia Rafi Sigrid Timo Una Vilma Wanda Yusuf Zeno Arne Britt Csaba Dagny Enzo Frida Gosha Heike Iris Joost \
    Kira Lasse Moss Noor Oona Pim Rudi Selma Teo Uwe Vesna Wolf Ylva Zita Ada Bruno Cleo Dirk Esme Falk Gus \
    Hedy Ida Jurek Karin Leif Magda Nuno Orla Priya";

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SquadKey<'a> {
    Named(&'a str),
    Building(Option<BuildingId>),
}

pub fn muster(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    name_dice: &mut Dice,
    figures: &[&(Pos, Figure)],
    names_met: &BTreeSet<String>,
) {
    let claimed: BTreeSet<&str> =
        figures.iter().filter_map(|(_, figure)| figure.name.as_deref()).collect();
    let is_free = |name: &&str| !claimed.contains(name) && !names_met.contains(*name);
    let mut pool: Vec<&str> = NAMES.split_whitespace().filter(is_free).collect();
    pool.shuffle(name_dice);
    pool.extend(MORE_NAMES.split_whitespace().filter(is_free));
    let mut squads: BTreeMap<(SideId, SquadKey), SquadId> = BTreeMap::new();
    world.people.reserve(figures.len());
    for (index, (pos, figure)) in figures.iter().enumerate() {
        let building = world.map.layout().nearest_building(*pos);
        let key = figure.squad.as_deref().map_or(SquadKey::Building(building), SquadKey::Named);
        let side = side_of(rules, figure);
        let squad = if side == world.player().side {
            SquadId::PLAYERS
        } else {
            let found =
                || world.squads.add(new_squad(rules, &world.map, side, *pos, building, figure));
            *squads.entry((side, key)).or_insert_with(found)
        };
        let name = match (&figure.name, pool.get(index)) {
            (Some(name), _) => name.as_str().into(),
            (None, Some(&name)) => name.into(),
            (None, None) => format!("No.{index}").into(),
        };
        enlist(rules, world, dice, *pos, figure, name, squad);
    }
}

/// A side that the rules lack is taken as not given.
pub fn side_of(rules: &Rules, figure: &Figure) -> SideId {
    let sides = &rules.relations;
    sides.named(figure.side()).unwrap_or_else(|| sides.built_in(GARRISON))
}

pub fn new_squad(
    rules: &Rules,
    map: &Map,
    side: SideId,
    pos: Pos,
    building: Option<BuildingId>,
    figure: &Figure,
) -> Squad {
    let layout = map.layout();
    let rooms = building.iter().flat_map(|&building| &layout.building(building).rooms);
    let inside = rooms.map(|&room| layout.room(room).cells[0]).find(|&cell| map.is_reachable(cell));
    let name =
        building.map_or_else(|| "The site".to_owned(), |building| map.building_name(building));
    let name = match (figure.squad.as_deref(), rules.relations.name(side).as_str()) {
        (Some(given), _) => text::plain(given),
        (None, GARRISON) => name,
        (None, side) if layout.buildings().len() <= 1 => {
            format!("The {}", text::plain(&text::spaced(side)))
        }
        (None, side) => format!("{name} ({})", text::plain(&text::spaced(side))),
    };
    let rally_point = if layout.building_at(pos).is_some() { pos } else { inside.unwrap_or(pos) };
    // With no inside to enter, there is nothing to wait for.
    Squad { entered: inside.is_none(), ..Squad::new(name.into(), side, building, rally_point) }
}

/// The nearest on foot that is no doorway, which is the cell itself if that is free.
pub fn free_cell_near(world: &World, pos: Pos) -> Option<Pos> {
    let tiles = world.map.tiles();
    let suits = |cell: Pos| world.is_free(cell) && !tiles.tile(cell).is_door();
    if suits(pos) {
        return Some(pos);
    }
    let beside = |allowed: &dyn Fn(Pos) -> bool| nearest_path(tiles, pos, allowed, suits)?.pop();
    beside(&|cell| !tiles.tile(cell).is_door()).or_else(|| beside(&|_| true))
}

/// A name that is not among those taken.
pub fn fresh_name(taken: &BTreeSet<String>, dice: &mut Dice) -> String {
    let all = NAMES.split_whitespace().chain(MORE_NAMES.split_whitespace());
    let free: Vec<&str> = all.filter(|name| !taken.contains(*name)).collect();
    free.choose(dice).map_or_else(|| format!("No.{}", taken.len()), |&name| name.to_owned())
}

/// A name for a latecomer that nobody has yet.
pub fn spare_name(people: &People) -> Arc<str> {
    let unused = |name: &&str| people.npcs().all(|person| person.name() != *name);
    NAMES
        .split_whitespace()
        .find(unused)
        .map_or_else(|| format!("No.{}", people.npc_count()).into(), Arc::from)
}

pub fn enlist<'a>(
    rules: &Rules,
    world: &'a mut World,
    dice: &mut Dice,
    pos: Pos,
    figure: &Figure,
    name: Arc<str>,
    squad: SquadId,
) -> &'a mut Person {
    let side = world.squads[squad].side;
    let rules = rules.of_side(side);
    let needs_leader = world.squads[squad].leader.is_none();
    let (kind_name, kind) = kind_of(rules, figure, needs_leader);
    let training = figure.training.or(kind.training).unwrap_or(world.map.blueprint.training);
    let range = if figure.training.is_none() { kind.fortitude } else { None };
    let roll = match range {
        Some([lowest, highest]) => dice.random_range(lowest..=highest).into(),
        None => rules.training.roll(training, dice) as i16,
    };
    let (kind_name, quirk) = character::deal(rules, dice, figure, kind_name, roll);
    let profile = rules.profile_id(kind_name, quirk);
    let kind = &rules.kinds[&kind_name];
    let mut identity =
        Identity::new(name, profile, training, figure.fortitude.map_or(roll, i16::from));
    identity.rolled = figure.fortitude.is_none() && range.is_none();
    identity.leads = needs_leader && (kind.leads || figure.is == Meaning::Leader);
    identity.is_hostage = figure.is == Meaning::Hostage;
    let leads = identity.leads;

    let id = world.people.next_id();
    let mut person = Person::new(rules, id, identity, side, squad, pos);
    person.mind.needs = Needs::rolled(&rules.behaviour.needs, dice);
    person.body.has_bandage = dice.random_range(0..3u32) == 0;
    person.body.vest = kind.vest;
    person.body.wounded = figure.wounded == Some(true);
    if kind.armed {
        person.body.gun = Gun::new(person.weapon(rules), figure.ammo);
    }
    // Neither is here to eat and sleep.
    let has_no_routine = matches!(figure.is, Meaning::Partner | Meaning::Hostage);
    person.habits.sentry = figure.sentry.unwrap_or(has_no_routine);
    person.habits.on_gun = kind.crewed;
    if figure.asleep == Some(true) {
        person.body.asleep = true;
        person.habits.bed = Some(pos);
        let sleeping =
            rules.behaviour.actions.iter().find(|action| action.uses(Primitive::LieDown));
        if let Some(need) = sleeping.and_then(|action| person.mind.needs.get_mut(action.meets?)) {
            need.last = -2 * i64::from(need.size);
        }
    }
    match figure.past {
        Some(Past::Ran) => person.mind.moments.mark(Moment::RanBefore, 0),
        Some(Past::Shot) => person.mind.moments.mark(Moment::ShotBefore, 0),
        Some(Past::Spared) => person.mind.moments.mark(Moment::SparedBefore, 0),
        Some(Past::Sickened) => person.mind.moments.mark(Moment::Sickened, 0),
        Some(Past::Murdered | Past::Laid) | None => {}
    }
    world.people.add(world.map.layout(), person);

    let is_hostile = world.sides.foes_of(side).contains(world.player().side);
    let is_to_clear = is_hostile && !world.is_arena() && world.map.is_reachable(pos);
    let squad = &mut world.squads[squad];
    squad.counts |= is_to_clear;
    squad.leader = squad.leader.or(leads.then_some(id));
    &mut world.people[id]
}

fn kind_of<'a>(rules: &'a Rules, figure: &Figure, needs_leader: bool) -> (Name, &'a Kind) {
    let name = match (figure.kind.filter(|name| rules.kinds.contains_key(name)), figure.is) {
        (Some(name), _) => name,
        (None, Meaning::Gunner) => Name::new(GUNNER),
        (None, other) if other.is_other() => Name::new(other.into()),
        // A squad has one leader, and any more are soldiers.
        (None, Meaning::Leader) if needs_leader => Name::new(LEADER),
        (None, _) => Name::new(SOLDIER),
    };
    (name, &rules.kinds[&name])
}
