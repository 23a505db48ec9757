//! `man`: one page for the program and all its commands, made from the same source as `--help`.

use super::args::Cli;
use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};
use std::io::{self, Write};

const DESCRIPTION: &str = "You clear buildings of people who are afraid. Each one's morale is a sum with \
    reasons, which decides whether they fight, posture, flee or surrender. Start with \
    `coldfeet tutorial`. In the game, ? lists the keys and D shows why anyone did what they did. \
    MAP is a path, a bundled map's name, or - for standard input where there is no screen.";
const ENVIRONMENT: [(&str, &str); 2] = [
    (
        "COLDFEET_HOME",
        "The folder for saves, scores and settings, instead of the system's usual ones.",
    ),
    ("NO_COLOR", "If it is set, the game draws without colour."),
];
const STATUSES: [(&str, &str); 3] = [
    ("0", "Success."),
    ("1", "A file could not be used, or check --strict found a warning."),
    ("2", "The command line was wrong."),
];

pub fn write(out: &mut impl Write) -> io::Result<()> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    Roff::new().control("SH", ["DESCRIPTION"]).text([roman(DESCRIPTION)]).to_writer(out)?;
    page.render_options_section(out)?;
    for command in program.get_subcommands() {
        let mut command = command.clone();
        let usage = command.render_usage().to_string();
        let about = command.get_about().map(ToString::to_string);
        let mut roff = Roff::new();
        roff.control("SH", [format!("COLDFEET {}", command.get_name().to_uppercase()).as_str()]);
        roff.text([bold(usage.trim_start_matches("Usage: "))]).control("PP", []);
        roff.text([roman(about.unwrap_or_default() + ".")]).to_writer(out)?;
        // Its options belong under its own heading, and not under one of theirs.
        let mut options = Vec::new();
        Man::new(command).render_options_section(&mut options)?;
        let options = String::from_utf8_lossy(&options);
        options
            .lines()
            .filter(|line| !line.starts_with(".SH"))
            .try_for_each(|line| writeln!(out, "{line}"))?;
    }
    let mut roff = Roff::new();
    let examples = program.get_after_help().map(ToString::to_string).unwrap_or_default();
    roff.control("SH", ["EXAMPLES"]).control("nf", []);
    examples
        .lines()
        .skip(1)
        .take_while(|line| !line.is_empty())
        .for_each(|line| _ = roff.text([roman(line.trim_start())]));
    roff.control("fi", []);
    for (heading, entries) in [("ENVIRONMENT", &ENVIRONMENT[..]), ("EXIT STATUS", &STATUSES)] {
        roff.control("SH", [heading]);
        for &(name, meaning) in entries {
            roff.control("TP", []).text([bold(name)]).text([roman(meaning)]);
        }
    }
    roff.to_writer(out)
}
