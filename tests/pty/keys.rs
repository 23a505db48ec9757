//! Slips at the keyboard, each of which must cost nothing.

use super::{Terminal, home};
use std::time::Duration;

/// The turn, once all the keys sent so far have been dealt with.
fn turn_on_quitting(game: &mut Terminal) -> u32 {
    let screen = game.press("q").see("Saved on turn").screen();
    screen.split("Saved on turn ").nth(1).unwrap().split('.').next().unwrap().parse().unwrap()
}

#[test]
fn a_paste_is_ignored_except_in_a_text_field() {
    let home = home();
    let mut game = Terminal::coldfeet(home.path(), "play tannery --seed 1");
    assert!(game.see("turn 0").written().contains("\x1b[?2004h"));
    game.press("\x1b[200~look, a joke... Dull?\r\x1b[201~Dg\x1b[200~3\x1b[201~")
        .see("Go to turn: 3");
    assert_eq!(turn_on_quitting(game.press("\x1b\x1b").see("? help").see("explore")), 0);
}

#[test]
fn esc_with_an_arrow_or_a_mouse_report_plays_nothing_stray() {
    let home = home();
    let mut game = Terminal::coldfeet(home.path(), "play ten --seed 4");
    assert!(!game.see("turn 0").written().contains("\x1b[?1003h"));
    // South-east of the player is a wall, so the key itself is refused.
    game.press("x").see("travel there").press("\x1b\x1b[6~").see("blocked");
    game.press("x").see("travel there").press("\x1b\x1b[<35;44;4M").see("demand");
    assert_eq!(turn_on_quitting(&mut game), 0);
}

#[test]
fn keys_typed_ahead_or_held_down_stop_at_new_danger() {
    for pause in [0, 10] {
        let home = home();
        let mut game = Terminal::coldfeet(home.path(), "play ten --seed 2");
        game.see("turn 0");
        for _ in 0..40 {
            game.press(".");
            std::thread::sleep(Duration::from_millis(pause));
        }
        game.see("were dropped").see("HP 20/20");
        assert!(turn_on_quitting(&mut game) <= 4);
    }
}

#[test]
fn caps_lock_restarts_nothing() {
    let home = home();
    let mut game = Terminal::coldfeet(home.path(), "play tannery --seed 1");
    game.see("turn 0").press("..").see("turn 2").press("R").see("Restart?");
    assert_eq!(turn_on_quitting(game.press("RYF\r")), 2);
}

#[test]
fn a_key_that_is_not_understood_does_nothing_and_a_shifted_corner_runs() {
    let home = home();
    let map = home.path().join("map.txt");
    std::fs::write(&map, "########\n#@...#e#\n#....###\n#....#\n#....#\n######").unwrap();
    let mut game = Terminal::coldfeet(home.path(), &map.display().to_string());
    game.see("turn 0");
    for key in ["\x1bO2R", "\x1bq", "\x1b[7$", "\x1b]1"] {
        game.press(key);
        std::thread::sleep(Duration::from_millis(150));
    }
    game.press("\x1b[200~a\x1b[20");
    std::thread::sleep(Duration::from_millis(60));
    game.press("1~.").see("turn 1").press("\x1b[6;2~").see("turn 4");
}
