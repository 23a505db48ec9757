//! `check` shows how a map was read, and `convert` writes that as a map of the game's own.

use super::args::{Check, Convert, World};
use super::output::{Failure, print_json, tell, warn, warn_of_missing_rooms, warn_of_rules};
use crate::grid::Pos;
use crate::map::{CANNOT_BE_WON, Figure, Format, Map, Meaning, Objective, Trigger};
use crate::rules::Rules;
use crate::store::pack::Manifest;
use crate::store::source::Source;
use crate::text::{Name, Problem, capitalised, counted, listed};
use crate::turn::setup::Setup;
use serde::Serialize;
use serde_json::{Value, json};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

/// Past this many in a squad, the text only counts them.
const MEMBERS_LISTED: usize = 30;

#[derive(Serialize)]
struct Reading<'a> {
    name: &'a str,
    format: Format,
    level: usize,
    levels: usize,
    width: i32,
    height: i32,
    rooms: usize,
    buildings: usize,
    enemies: usize,
    others: usize,
    ghosts: usize,
    squads: Vec<Squad<'a>>,
    /// Each side that is on the map with its foes, unless the garrison is all there is.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    hostile: BTreeMap<Name, Vec<Name>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    objectives: &'a [Objective],
    #[serde(skip)]
    triggers: &'a [Trigger],
    ways_in: Vec<Pos>,
    can_be_won: bool,
    grid: Vec<String>,
    warnings: &'a [Problem],
}

#[derive(Serialize)]
struct Squad<'a> {
    name: String,
    side: Name,
    members: Vec<Member<'a>>,
}

/// Only what the map fixes. Names and kinds that it leaves out are dealt from the seed.
#[derive(Serialize)]
struct Member<'a> {
    name: Option<&'a str>,
    kind: &'a str,
    #[serde(flatten)]
    pos: Pos,
}

/// As drawn or, with a seed, as that seed would people an empty map.
fn figures<'a>(map: &'a Map, world: &World) -> Cow<'a, [(Pos, Figure)]> {
    world.seed.map_or(Cow::Borrowed(map.blueprint.figures.as_slice()), |seed| map.figures(seed))
}

fn squads<'a>(world: &crate::world::World, figures: &'a [(Pos, Figure)]) -> Vec<Squad<'a>> {
    let mut squads: BTreeMap<u32, Squad> = BTreeMap::new();
    let drawn = figures.iter().filter(|(_, figure)| figure.is != Meaning::Ghost);
    for (person, (pos, figure)) in world.people.npcs().zip(drawn) {
        let kind = figure.kind.map_or(figure.is.into(), |kind| kind.as_str());
        let squad = squads.entry(person.squad.0).or_insert_with(|| Squad {
            name: world.squads[person.squad].name.to_string(),
            side: world.sides.name(person.side),
            members: Vec::new(),
        });
        squad.members.push(Member { name: figure.name.as_deref(), kind, pos: *pos });
    }
    squads.into_values().collect()
}

pub fn run(args: &Check, out: &mut impl Write) -> Result<(), Failure> {
    let source = args.world.source(&args.map);
    let seed = args.world.seed.unwrap_or(0);
    let (rules, of_maps) = match source.pack_folder() {
        Some(folder) if source.is_series() => check_pack(args, &source, folder, out)?,
        _ => {
            let setup = source.load(seed)?;
            let (reading, warnings) = check_map(args, &args.map, &setup, out)?;
            if args.json {
                print_json(out, &reading)?;
            }
            (setup.rules, warnings)
        }
    };
    warn_of_rules(&source, &rules)?;
    match of_maps + rules.warnings().len() {
        count @ 1.. if args.strict => Err(Failure::Refused(format!(
            "{}, and --strict allows none",
            counted(count, "warning")
        ))),
        _ => Ok(()),
    }
}

/// Returns its rules, and the number of its maps' warnings.
fn check_pack(
    args: &Check,
    source: &Source,
    folder: &Path,
    out: &mut impl Write,
) -> Result<(Rules, usize), Failure> {
    let file = source.rules_file()?;
    let campaign = source.load_series_under(&file, 0)?;
    let manifest = Manifest::read(folder)?;
    let mut readings = Vec::new();
    let mut warnings = 0;
    for path in manifest.stages.iter().flatten() {
        let setup = source.for_map(path).load_under(&file, args.world.seed.unwrap_or(0))?;
        let (reading, count) = check_map(args, path, &setup, out)?;
        readings.push(reading);
        warnings += count;
        if !args.json {
            writeln!(out)?;
        }
    }
    match args.json {
        true => print_json(out, &json!({ "name": manifest.name, "maps": readings }))?,
        false => {
            writeln!(out, "The pack {} has {}.", manifest.name, counted(readings.len(), "map"))?
        }
    }
    Ok((campaign.rules, warnings))
}

/// Prints how a map was read, unless JSON is wanted. Returns that as JSON, and the number of warnings.
fn check_map(
    args: &Check,
    path: &Path,
    setup: &Setup,
    out: &mut impl Write,
) -> Result<(Value, usize), Failure> {
    let map = &setup.map;
    let figures = figures(&setup.map, &args.world);
    let origin = &map.blueprint.origin;
    let ghosts = figures.iter().filter(|(_, figure)| figure.is == Meaning::Ghost).count();
    let others = figures.iter().filter(|(_, figure)| figure.is.is_other()).count();
    let world = setup.start().world;
    let has_a_goal = world.is_arena()
        || world.squads.to_clear().next().is_some()
        || ghosts > 0
        || !world.mission.objectives.is_empty();
    let warnings = [map.warnings(), &setup.warnings_of_rules()].concat();
    let reading = Reading {
        name: map.name(),
        format: origin.format,
        level: origin.level.0,
        levels: origin.level.1,
        width: map.tiles().width(),
        height: map.tiles().height(),
        rooms: map.layout().rooms().len(),
        buildings: map.layout().buildings().len(),
        enemies: figures.len() - ghosts - others,
        others,
        ghosts,
        squads: squads(&world, &figures),
        can_be_won: !origin.cannot_be_won && (has_a_goal || figures.is_empty()),
        hostile: hostilities(&world),
        objectives: &map.blueprint.objectives,
        triggers: &map.blueprint.triggers,
        ways_in: map.ways_in().iter().map(|way| way.at).collect(),
        grid: map.standard_rows(&figures),
        warnings: &warnings,
    };
    if !args.json {
        reading.print(out)?;
        origin.levels_line().into_iter().try_for_each(|line| writeln!(out, "{line}"))?;
        out.flush()?;
        warn(path, &warnings);
    }
    Ok((json!(reading), warnings.len() + warn_of_missing_rooms(setup)))
}

fn hostilities(world: &crate::world::World) -> BTreeMap<Name, Vec<Name>> {
    let sides = &world.sides;
    let mut hostile = BTreeMap::new();
    for squad in world.people.npcs().map(|person| &world.squads[person.squad]) {
        let foes = || sides.foes_of(squad.side).iter().map(|foe| sides.name(foe)).collect();
        hostile.entry(sides.name(squad.side)).or_insert_with(foes);
    }
    if hostile.keys().all(|side| side.as_str() == crate::rules::GARRISON) {
        hostile.clear();
    }
    hostile
}

impl Reading<'_> {
    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        self.grid.iter().try_for_each(|row| writeln!(out, "{}", row.trim_end()))?;
        let counts = [
            (self.rooms, "room"),
            (self.buildings, "building"),
            (self.enemies, "enemy"),
            (self.ghosts, "ghost"),
        ];
        let counts = counts.map(|(count, noun)| counted(count, noun)).join(", ");
        writeln!(
            out,
            "\n{}: {}x{}, {counts}\nFormat: {}",
            self.name, self.width, self.height, self.format
        )?;
        for Squad { name, members, .. } in &self.squads {
            let who = |Member { name, kind, pos }: &Member| match name {
                Some(name) => format!("{name} ({kind}) at {},{}", pos.x, pos.y),
                None => format!("{kind} at {},{}", pos.x, pos.y),
            };
            let more = (members.len() > MEMBERS_LISTED)
                .then(|| format!("{} more", members.len() - MEMBERS_LISTED));
            let list = members
                .iter()
                .take(MEMBERS_LISTED)
                .map(who)
                .chain(more)
                .collect::<Vec<_>>()
                .join("; ");
            writeln!(out, "{name}, a squad of {}: {list}", members.len())?;
        }
        for (side, foes) in &self.hostile {
            let foes: Vec<String> = foes.iter().map(Name::to_string).collect();
            let foes = if foes.is_empty() { "nobody".to_owned() } else { listed(&foes) };
            writeln!(out, "The side {side} is hostile to {foes}.")?;
        }
        for (objective, number) in self.objectives.iter().zip(1..) {
            let optional = if objective.optional { " (optional)" } else { "" };
            let turn = objective.by_turn.map(|turn| format!(", turn {turn}")).unwrap_or_default();
            writeln!(out, "Objective {number}{optional}: {}{turn}.", objective.title())?;
        }
        for (trigger, number) in self.triggers.iter().zip(1..) {
            writeln!(out, "Trigger {number}: {}.", trigger.in_words())?;
        }
        if self.ways_in.len() > 1 {
            for (at, number) in self.ways_in.iter().zip(1..) {
                writeln!(out, "Way in {number}: at {},{}.", at.x, at.y)?;
            }
        }
        match self.can_be_won {
            true => Ok(()),
            false if self.objectives.is_empty() => writeln!(out, "{}.", capitalised(CANNOT_BE_WON)),
            false => writeln!(out, "This map cannot be won."),
        }
    }
}

pub fn convert(args: &Convert, out: &mut impl Write) -> Result<(), Failure> {
    let map = args.world.source(&args.map).load(0)?.map;
    out.write_all(map.written(&figures(&map, &args.world)).as_bytes())?;
    warn(&args.map, map.warnings());
    map.blueprint.origin.levels_line().into_iter().for_each(tell);
    Ok(())
}
