//! `sim --find`: each time that something happens, with the command that shows it.

use super::args::Sim;
use super::experiment::play_batches;
use super::output::{Failure, print_json, tell};
use super::report::csv_rows;
use crate::measure::run::Scenario;
use crate::mind::Actor;
use crate::text::{counted, plain};
use serde_json::{Value, json};
use std::io::Write;

pub fn run(args: &Sim, scenario: &Scenario, out: &mut impl Write) -> Result<(), Failure> {
    if let Some(name) = &args.find {
        crate::measure::find::Sought::named(scenario.rules(), name)
            .map_err(|why| Failure::Usage(format!("--find: {why}")))?;
    }
    let batches = play_batches(args, std::slice::from_ref(scenario))?;
    let watching = args.command_to_watch();
    let mut rows = Vec::new();
    for run in &batches[0] {
        for found in &run.found {
            let who = found.who.and_then(Actor::number);
            let mut place = format!("--seed {}", run.seed);
            place.extend(found.block.map(|block| format!(" --block {block}")));
            place += &format!(" --turn {}", found.turn);
            place.extend(who.map(|id| format!(" --who {id}")));
            let command = watching.as_ref().ok().map(|start| format!("{start} {place}"));
            rows.push((run.seed, found, who, command));
        }
    }
    if args.json {
        let found = rows.iter().map(|(seed, found, who, command)| {
            json!({ "seed": seed, "seed_text": seed.to_string(), "turn": found.turn, "block": found.block, "who": who, "text": found.words, "command": command })
        });
        print_json(out, &json!({ "runs": args.runs(), "found": found.collect::<Value>() }))?;
    } else if args.csv {
        let row = rows.iter().map(|(seed, found, who, command)| {
            json!([seed, found.turn, found.block, who, found.words, command])
        });
        csv_rows(out, "seed,turn,block,who,text,command", row)?;
    } else {
        for (seed, found, _, command) in &rows {
            let command = command.as_deref().unwrap_or_default();
            writeln!(out, "{seed} {} {command}  # {}", found.turn, plain(&found.words))?;
        }
    }
    out.flush()?;
    tell(format_args!("found {} in {}", rows.len(), counted(args.runs(), "run")));
    if let Err(why) = watching {
        tell(format_args!("no command can show them, because {why}"));
    }
    Ok(())
}
