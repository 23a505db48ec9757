//! Keys that do what the player meant, and no more.

use super::*;
use crate::observe::Fates;

#[test]
fn killing_a_prisoner_asks_first() {
    let mut rig =
        Rig::playing(Stage::stage("####### #@a..b# #######").fortitude('a', 0).start().game);
    rig.keys(". p X").assert_shows("Kill a prisoner?");
    assert_eq!(Fates::of(&rig.keys("Enter").game().world).killed, 0);
    assert_eq!(Fates::of(&rig.keys("p X !").game().world).killed, 1);
}

#[test]
fn explore_and_run_stop_for_someone_new() {
    for keys in ["o", "L"] {
        let mut rig = Rig::playing(
            Stage::stage("###################### #@..................a# ######################")
                .calm()
                .start()
                .game,
        );
        assert_eq!(rig.keys(keys).game().frame().player.pos.x, 8);
    }
}

#[test]
fn explore_will_not_walk_on_under_fire() {
    let mut rig = Rig::playing(Stage::new("########## #@.....a+# ##########").game);
    rig.keys("o").assert_shows("Not while a is facing you");
    assert_eq!(rig.game().turn(), 0);
}

#[test]
fn the_mouse_travels_selects_and_presses_hints() {
    let mut rig = Rig::playing(
        Stage::stage("########## #@..!\".ab# ##########")
            .calm()
            .set('a', "asleep", true)
            .set('b', "asleep", true)
            .start()
            .game,
    );
    rig.click_on("2z");
    rig.assert_shows("›2z b");
    rig.click_on("!");
    assert_eq!(rig.game().frame().player.pos.x, 4);
    rig.click_on("D why");
    rig.click_on("2 utility");
    rig.assert_shows("sticking +10");
}

#[test]
fn keys_can_be_rebound_but_not_the_fixed_ones() {
    let read =
        |toml: &str| Settings::from_bytes(toml.as_bytes(), |keys| Keymap::new(keys).map(drop));
    let mut rig = Rig::with(read("[keys]\ndemand = 'F2'").unwrap(), bundled("ten", 4));
    rig.assert_shows("F2 demand");
    rig.keys("F2").assert_shows("Demand surrender");
    for (toml, says) in [
        ("[keys]\nfire = 'D'", "fixed"),
        ("[keys]\nfier = 'z'", "`fire`"),
        ("[keys]\nfire = 'r'", "`reload`"),
    ] {
        let problem = read(toml).unwrap_err();
        assert!(problem.line == 2 && problem.message.contains(says), "{problem}");
    }
}

#[test]
fn a_prisoner_is_never_the_default_target_and_no_movement_key_confirms() {
    let mut rig =
        Rig::playing(Stage::stage("######## #@a..#b# ########").fortitude('a', 0).start().game);
    rig.keys(". f f").assert_shows("nobody there to aim at");
    rig.keys("Tab f f").assert_shows("Kill a prisoner?");
    rig.keys("y Y u b h l K J 7 9 1 3 4 6 5 Home PgUp");
    assert_eq!(Fates::of(&rig.game().world).killed, 0);
}

#[test]
fn the_default_target_is_the_greatest_danger() {
    let stage = Stage::stage("############## #@a..........# #........b...# ##############").calm();
    let mut rig = Rig::playing(
        stage.set('a', "asleep", true).fortitude('b', 20).set('b', "sentry", true).start().game,
    );
    rig.keys(". . . . f").assert_shows("›2▲ b");
}

#[test]
fn with_nobody_to_aim_at_a_double_tap_throws_nothing() {
    let mut rig = Rig::playing(Stage::stage("####### #@..#a# #######").calm().start().game);
    assert_eq!(rig.keys("g g g").game().turn(), 0);
}

#[test]
fn explore_stops_before_it_is_noticed_and_says_who_is_in_the_way() {
    let corridor = "######################## #@....a................# ########################";
    let mut rig = Rig::playing(
        Stage::stage(corridor).calm().fortitude('a', 20).set('a', "sentry", true).start().game,
    );
    rig.keys("o o o").assert_shows("a is starting to notice you");
    assert!(!rig.game().view().enemies[0].aware);
    let mut rig = Rig::playing(Stage::stage(corridor).calm().set('a', "asleep", true).start().game);
    rig.keys("o").assert_shows("a is in the way");
}

#[test]
fn the_numpad_moves_in_a_menu_and_explore_refuses_during_a_hunt() {
    let mut rig = Rig::playing(from_text(
        "##################\n#@..?..#.........#\n#...G..'.........#\n##################",
    ));
    let turn = rig.keys("l l l i Enter").game().turn();
    rig.keys("2 2 8 1 3").assert_shows("what holds it?");
    rig.keys("Esc i");
    for instrument in ["c", "w", "e", "s", "p", "r"] {
        if !rig.game().view().is_hunted() {
            rig.keys(instrument);
        }
    }
    assert!(rig.game().turn() > turn && rig.game().view().is_hunted(), "{}", rig.text());
    rig.keys("o").assert_shows("Not while a ghost is hunting");
}

#[test]
fn caps_lock_spends_no_turn_and_loses_no_game_unasked() {
    let mut rig = Rig::title();
    rig.keys("m c . .");
    for key in "ACDEFGIMOPRSTVWXZ".chars() {
        rig.keys(&format!("{key} Esc"));
        if rig.text().contains("Paused") {
            rig.keys("Esc");
        }
        assert_eq!(rig.game().turn(), 2, "{key}");
    }
    rig.keys("F").assert_shows("Caps Lock");
    assert_eq!(rig.keys("R R Y Enter").game().turn(), 2);
}

#[test]
fn a_crowded_turn_keeps_the_players_own_result_and_runs_the_rest_on() {
    let mut rig = Rig::playing(
        Stage::stage("############ #@..aaaa...# #...aaaa.bb# #...aaaa...# ############")
            .fortitude('a', 12)
            .fortitude('b', 20)
            .start()
            .game,
    );
    assert!(!rig.keys("f f").text().contains("cut: M"), "news runs on before it is cut");
    rig.assert_shows(&rig.game().view().messages[0].text);
}

#[test]
fn a_prisoner_round_a_corner_is_out_of_reach_and_not_offered_for_killing() {
    let stage = Stage::stage("###### #@=.b# #.a..# ######").fortitude('a', 0);
    Rig::playing(stage.start().game).keys("p").assert_shows("No prisoner is in reach");
}

#[test]
fn explore_waits_for_a_beaten_squad_to_give_up() {
    let mut rig =
        Rig::playing(Stage::stage("####### #@..a+# #######").fortitude('a', 0).start().game);
    rig.keys(". o");
    assert_eq!(rig.game().world.people.active_npcs().count(), 0);
    assert_eq!(rig.game().world.player().pos(), crate::Pos::new(1, 1));
}
