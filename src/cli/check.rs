//! `check`: shows how a map was read.

use super::args::Check;
use super::{Failure, warn};
use crate::map::Meaning;
use crate::text::{Problem, counted};
use serde::Serialize;
use std::borrow::Cow;
use std::io::{self, Write};

#[derive(Serialize)]
struct Reading<'a> {
    name: &'a str,
    width: i32,
    height: i32,
    rooms: usize,
    buildings: usize,
    enemies: usize,
    ghosts: usize,
    grid: Vec<String>,
    warnings: &'a [Problem],
}

pub fn run(args: &Check, out: &mut impl Write) -> Result<(), Failure> {
    let setup = args.world.source(&args.map).load(0)?;
    let map = &setup.map;
    let figures = args
        .world
        .seed
        .map_or(Cow::Borrowed(map.blueprint.figures.as_slice()), |seed| map.figures(seed));
    let ghosts = figures.iter().filter(|(_, figure)| figure.is == Meaning::Ghost).count();
    let reading = Reading {
        name: map.name(),
        width: map.tiles().width(),
        height: map.tiles().height(),
        rooms: map.layout().rooms().len(),
        buildings: map.layout().buildings().len(),
        enemies: figures.len() - ghosts,
        ghosts,
        grid: map.standard_rows(&figures),
        warnings: map.warnings(),
    };
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&reading).map_err(io::Error::from)?)?;
    } else {
        reading.grid.iter().try_for_each(|row| writeln!(out, "{}", row.trim_end()))?;
        let counts = [
            (reading.rooms, "room"),
            (reading.buildings, "building"),
            (reading.enemies, "enemy"),
            (ghosts, "ghost"),
        ];
        let counts = counts.map(|(count, noun)| counted(count, noun)).join(", ");
        writeln!(out, "\n{}: {}x{}, {counts}", reading.name, reading.width, reading.height)?;
        out.flush()?;
        warn(&args.map, map.warnings());
    }
    args.world.warn(&setup.rules);
    match map.warnings().len() + setup.rules.warnings().len() {
        count @ 1.. if args.strict => Err(Failure::Refused(format!(
            "{}, and --strict allows none",
            counted(count, "warning")
        ))),
        _ => Ok(()),
    }
}
