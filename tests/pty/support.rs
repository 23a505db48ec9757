//! Terminals of different abilities, and being stopped in different ways.

use super::{Terminal, home};
use std::ffi::OsStr;

const GAME: &str = env!("CARGO_BIN_EXE_coldfeet");

fn written_with(variables: &[(&str, &str)]) -> String {
    let home = home();
    let mut variables: Vec<(&str, &OsStr)> =
        variables.iter().map(|&(name, value)| (name, value.as_ref())).collect();
    variables.push(("COLDFEET_HOME", home.path().as_ref()));
    Terminal::spawn(GAME.as_ref(), &["ten"], &variables).see("help").written()
}

#[test]
fn each_terminal_gets_the_colours_that_it_has() {
    let codes = |written: &str| ["38;2;", "38;5;", ";40m"].map(|code| written.contains(code));
    for term in ["xterm-kitty", "alacritty", "xterm-direct"] {
        assert!(codes(&written_with(&[("TERM", term)]))[0], "{term}");
    }
    assert!(codes(&written_with(&[("COLORTERM", "truecolor")]))[0]);
    let in_screen = written_with(&[("TERM", "screen-256color"), ("COLORTERM", "truecolor")]);
    assert_eq!(codes(&in_screen)[..2], [false, true]);
    assert_eq!(codes(&written_with(&[("TERM", "vt220")])), [false; 3]);
    assert_eq!(codes(&written_with(&[]))[..2], [false, true]);
    assert_eq!(codes(&written_with(&[("TERM", "xterm")])), [false, false, true]);
    assert_eq!(
        codes(&written_with(&[("NO_COLOR", "yes please"), ("COLORTERM", "24bit")])),
        [false; 3]
    );
}

#[test]
fn each_locale_gets_the_characters_that_it_can_draw() {
    for (locale, is_ascii) in
        [("en_GB.UTF-8", false), ("", true), ("C", true), ("ja_JP.UTF-8", true)]
    {
        assert_eq!(
            written_with(&[("LC_ALL", locale), ("LANG", "")]).is_ascii(),
            is_ascii,
            "{locale}"
        );
    }
    assert!(!written_with(&[("LC_ALL", ""), ("LC_CTYPE", ""), ("LANG", "en_GB.utf8")]).is_ascii());
}

#[test]
fn a_dumb_terminal_gets_a_sentence_and_no_escapes() {
    let mut game = Terminal::spawn(GAME.as_ref(), &["ten"], &[("TERM", "dumb".as_ref())]);
    assert!(!game.see("TERM is `dumb`").written().contains('\x1b'));
    assert!(!game.exit().success());
}

#[test]
fn ctrl_z_with_no_shell_to_continue_it_does_not_freeze() {
    let home = home();
    Terminal::coldfeet(home.path(), "tannery").see("turn 0").press("\x1a.").see("turn 1");
}

#[test]
fn ctrl_z_stops_a_wrapper_script_too() {
    let home = home();
    let script = format!("set -m; sh -c \"'{GAME}' tannery; true\"; echo stopped; read line; fg");
    let mut game = Terminal::spawn(
        "bash".as_ref(),
        &["-c", &script],
        &[("COLDFEET_HOME", home.path().as_ref())],
    );
    game.see("turn 0").press("\x1a").see("stopped").assert_sane();
    game.press("\r").see("Tannery Row").press(".").see("turn 1");
}

#[test]
fn it_takes_the_terminal_back_when_continued_or_on_ctrl_l() {
    let home = home();
    let mut game = Terminal::coldfeet(home.path(), "tannery");
    game.see("turn 0").see("help").signal("STOP");
    game.disturb();
    game.signal("CONT");
    game.see("turn 0").press(".").see("turn 1").disturb();
    game.press("\x0c\n").see("Tannery Row").press(".").see("turn 2");
}

#[test]
fn a_stopped_game_that_is_killed_saves_and_ends() {
    let home = home();
    let script = format!(
        "set -m; '{GAME}' tannery; bg; sleep 0.4; kill %1; wait -f %1; echo ended; read line"
    );
    let mut game = Terminal::spawn(
        "bash".as_ref(),
        &["-c", &script],
        &[("COLDFEET_HOME", home.path().as_ref())],
    );
    game.see("turn 0").press(".").see("turn 1").press("\x1a").see("Saved on turn 1").see("ended");
    game.assert_sane();
    Terminal::coldfeet(home.path(), "play --continue").see("turn 1");
}

#[test]
fn continuing_never_shortens_a_recording_with_no_temporary_folder_or_no_room() {
    let home = home();
    let file = home.path().join("run.jsonl");
    let run = |limits: &str, args: &str| {
        let script =
            format!("{limits} TMPDIR=/nowhere '{GAME}' {args} --record '{}'", file.display());
        Terminal::spawn(
            "bash".as_ref(),
            &["-c", &script],
            &[("COLDFEET_HOME", home.path().as_ref())],
        )
    };
    let lines = || std::fs::read_to_string(&file).unwrap().lines().count();
    run("", "play tannery").see("turn 0").press("..").see("turn 2").press("q").exit();
    run("", "play --continue").see("turn 2").press(".").see("turn 3").press("q").exit();
    assert_eq!(lines(), 5);
    assert!(
        !run("trap '' XFSZ; ulimit -f 16;", "play --continue").see("too large").exit().success()
    );
    assert_eq!(lines(), 5);
}
