//! The real binary on a real pseudo-terminal.
#![cfg(all(unix, feature = "terminal"))]

mod keys;
mod support;
mod terminal;

use std::time::Duration;
use terminal::Terminal;

fn home() -> tempfile::TempDir {
    tempfile::tempdir().unwrap()
}

#[test]
fn a_player_moves_fires_reads_the_panel_opens_the_overlay_and_quits() {
    let home = home();
    let mut game = Terminal::coldfeet(home.path(), "play ten --seed 4 --no-animation");
    game.resize(160, 45).see("turn 0").press("h").see("turn 1");
    game.press("f").see("Fire (").press("\r").see("ammo 7+").see("starting fortitude");
    let panel = game.screen();
    let value = |line: &str| {
        line.split(" → ")
            .next()
            .unwrap()
            .split_whitespace()
            .last()
            .unwrap()
            .parse::<i32>()
            .unwrap_or(0)
    };
    let sum = panel.lines().skip_while(|line| !line.contains("starting fortitude"));
    let parts: Vec<i32> = sum.clone().take_while(|line| !line.contains("■│")).map(value).collect();
    assert!(parts.len() > 1);
    assert_eq!(parts.iter().sum::<i32>(), value(sum.clone().nth(parts.len()).unwrap()), "{panel}");
    game.press("D").see("2 utility").press("q").see("Saved on turn 2");
    assert!(game.exit().success());
    game.assert_sane();
}

#[test]
fn why_did_she_run_is_answered_in_one_key() {
    let home = home();
    let map = home.path().join("map.txt");
    std::fs::write(&map, "############,\n#@...k.....+,\n############,\n[legend]\nk = { is = 'enemy', name = 'Mira', fortitude = 15 }").unwrap();
    let mut game = Terminal::coldfeet(home.path(), &format!("{} --no-animation", map.display()));
    game.see("Mira").press("d\r").see("Mira flees");
    game.press("D")
        .see("Mira went from posture to flee, 13 to 5: told to surrender (-3)")
        .see("Mira is running");
}

#[test]
fn however_it_is_told_to_stop_it_goes_at_once_and_continues_on_the_same_turn() {
    let ways: [fn(&mut Terminal); 4] = [
        |game| game.signal("TERM"),
        |game| game.signal("HUP"),
        Terminal::hang_up,
        |game| _ = game.press("\x03"),
    ];
    for stop in ways {
        let home = home();
        let mut game = Terminal::coldfeet(home.path(), "play tannery --seed 1");
        game.see("turn 0").press(".......").see("turn 7");
        stop(&mut game);
        assert!(game.exit_within(Duration::from_secs(1)).success());
        Terminal::coldfeet(home.path(), "play --continue").see("turn 7");
    }
}

#[test]
fn quitting_does_not_wait_behind_keys_typed_ahead() {
    let home = home();
    let map = home.path().join("crowd.txt");
    let crowd = format!("##{}\n", "e.".repeat(50)).repeat(40);
    std::fs::write(&map, format!("@#\n{crowd}")).unwrap();
    let mut game = Terminal::coldfeet(home.path(), &map.display().to_string());
    game.see("turn 0").press(&".".repeat(3000)).press("\x03").see("Saved on turn");
    let screen = game.screen();
    let turn = screen.split("Saved on turn ").nth(1).unwrap().split('.').next().unwrap();
    assert!(turn.parse::<u32>().unwrap() < 3000);
}

#[test]
fn after_a_kill_at_any_moment_a_save_still_opens() {
    let home = home();
    let mut game = Terminal::coldfeet(home.path(), "play tannery --seed 1");
    game.see("turn 0").press(".").see("turn 1");
    for presses in 1..=12 {
        for _ in 0..presses {
            game.press(".....");
            std::thread::sleep(Duration::from_millis(presses));
        }
        game.signal("KILL");
        game.exit();
        game = Terminal::coldfeet(home.path(), "play --continue");
        game.see("Tannery Row").see("HP 20/20");
    }
}

#[test]
fn it_follows_a_resize_and_comes_back_from_ctrl_z() {
    let home = home();
    // A shell with job control, since a stop signal is ignored with nobody to continue the job.
    let script = format!(
        "set -m; '{}' ten --seed 4; echo stopped; read line; fg",
        env!("CARGO_BIN_EXE_coldfeet")
    );
    let mut game = Terminal::spawn(
        "bash".as_ref(),
        &["-c", &script],
        &[("COLDFEET_HOME", home.path().as_ref())],
    );
    game.see("turn 0").resize(60, 20).see("needs 80x24").resize(130, 30).see("@ ");
    game.press("\x1a").see("stopped").assert_sane();
    game.press("\r").see("Corn Exchange").press(".").see("turn 1");
}

#[test]
fn a_bot_can_be_watched_and_its_recording_replayed_both_ways() {
    let home = home();
    let file = home.path().join("run.jsonl");
    let mut watch = Terminal::coldfeet(
        home.path(),
        &format!("watch ten --seed 4 --bot rusher --record {}", file.display()),
    );
    watch.see("pause").press("+++").see("Enter for the debrief").press("q").exit();
    let whole = std::fs::read(&file).unwrap();
    std::fs::write(&file, &whole[..whole.len() - 20]).unwrap();
    let mut replay = Terminal::coldfeet(home.path(), &format!("replay {}", file.display()));
    replay
        .see("cut off")
        .press("...")
        .see("Replay: turn 3 ")
        .press(",")
        .see("Replay: turn 2 ")
        .press("D")
        .see("1 morale");
}

#[test]
fn a_panic_leaves_the_terminal_sane() {
    let this_test_program = std::env::current_exe().unwrap();
    let mut child = Terminal::spawn(
        this_test_program.as_ref(),
        &["--ignored", "--nocapture", "panics_on_screen"],
        &[("IN_PTY", "1".as_ref())],
    );
    child.see("on purpose");
    assert!(!child.exit().success());
    child.assert_sane();
}

#[test]
#[ignore = "run on a pty by a_panic_leaves_the_terminal_sane"]
fn panics_on_screen() {
    if std::env::var_os("IN_PTY").is_some() {
        let _guard = coldfeet::internal::Guard::new(true).unwrap();
        panic!("on purpose");
    }
}
