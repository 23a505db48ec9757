//! Night: lamps, fuses, the lantern and flashes.

use super::*;
use crate::grid::Item;
use crate::turn::Refusal;
use Dir::*;

fn in_view(scene: &Scene) -> String {
    scene.game.view().enemies.iter().map(|enemy| enemy.name.as_str()).collect()
}

#[test]
fn a_lit_cell_is_seen_from_afar_and_a_dark_one_from_two_cells_by_everyone() {
    let scene =
        Scene::stage("################# #b..@.a......c.O# #################").night().start();
    assert_eq!(in_view(&scene), "ac");
    assert_eq!(['a', 'b', 'c'].map(|who| scene.who(who).sees_foe()), [true, false, false]);
    assert_eq!(['a', 'b', 'c'].map(|who| scene.line(who, Factor::Allies)), [2, 2, -2]);
    assert_eq!(
        ['a', 'b', 'c'].map(|who| scene.named(who, "dark")),
        [0, 0, 0],
        "none is alone and unlit"
    );
    assert_eq!(Scene::stage("###### #@..a# ######").night().start().named('a', "dark"), -2);
}

#[test]
fn light_spills_through_a_window_and_an_open_door_but_not_a_shut_one() {
    let mut scene =
        Scene::stage("####### #O.+.@# #..#..# #O.\"..# ####### #a#####").night().start();
    let is_lit = |scene: &Scene, y| scene.game.world.is_lit(Pos::new(4, y));
    assert_eq!([is_lit(&scene, 1), is_lit(&scene, 3)], [false, true]);
    scene.play(Command::Move(West));
    scene.play(Command::Move(West));
    assert!(is_lit(&scene, 1) && !scene.game.view().player.in_dark);
}

#[test]
fn a_lamp_goes_out_by_hand_or_by_a_shot_and_the_forecast_knows_what_that_costs_them() {
    for (x, by_hand) in [(2, true), (5, false)] {
        let mut row = *b"#@.....a..#";
        row[x] = b'O';
        let drawing = format!("########### {} ###########", String::from_utf8_lossy(&row));
        let mut scene = Scene::stage(&drawing).night().rules("light.lamp = 9").start();
        let lamp = Pos::new(x as i32, 1);
        assert_eq!(scene.game.check(&Command::Switch(lamp)).is_ok(), by_hand);
        let command = if by_hand { Command::Switch(lamp) } else { Command::ShootOut(lamp) };
        let foreseen = scene.game.forecast(&command).unwrap().success;
        scene.play(command);
        assert_eq!(scene.game.view().items.at(lamp), Some(Item::DeadLamp));
        assert_eq!(
            (scene.named('a', "dark"), &foreseen[0].breakdown),
            (-2, scene.who('a').breakdown())
        );
    }
    let by_day = Scene::new("##### #@.a# #####");
    assert_eq!(by_day.game.check(&Command::Lantern), Err(Refusal::Daylight));
}

#[test]
fn a_fuse_puts_out_its_building_and_one_person_goes_to_mend_it() {
    let mut scene = Scene::stage(
        "###################,,,
         #..@0+..O.+.abc.O.#,O,
         #....#....#.......#,,,
         ###################,,,",
    )
    .night()
    .calm()
    .start();
    let lit = |scene: &Scene| [8, 16, 20].map(|x| scene.game.world.is_lit(Pos::new(x, 1)));
    scene.play(Command::Switch(Pos::new(4, 1)));
    assert_eq!(lit(&scene), [false, false, true]);
    (0..2).for_each(|_| scene.play(Command::Move(West)));
    scene.wait_until(20, |scene| {
        assert!("abc".chars().filter(|&who| scene.is_doing(who, "mend")).count() <= 1);
        lit(scene) == [true; 3]
    });
}

#[test]
fn the_lantern_shows_the_way_and_shows_the_player() {
    let mut scene = Scene::stage("############ #@...a....b# ############")
        .night()
        .fortitude('a', 20)
        .rules("[utility.edge_to_friends]\nbase = -99")
        .start();
    assert_eq!((in_view(&scene).as_str(), scene.who('b').sees_foe()), ("", false));
    scene.play(Command::Lantern);
    assert!(in_view(&scene).contains('a') && scene.who('b').sees_foe());
}

#[test]
fn a_shot_lights_the_shooter_for_one_turn_and_whoever_aims_is_shown() {
    let mut scene = Scene::stage("########## #@......a# ##########")
        .night()
        .fortitude('a', 20)
        .rules("[factors]\ndark.enabled = false\n[utility.advance]\nbase = -99\n[actions]\naim.lantern_when = []\ncover_approach.lantern_when = []\nsearch.lantern_when = []\n[light]\nlantern = 4")
        .start();
    scene.wait(9);
    assert_eq!(in_view(&scene), "");
    scene.play(Command::Suppress(Pos::new(3, 1)));
    assert!(scene.who('a').sees_foe());
    scene.wait(1);
    assert!(!scene.who('a').sees_foe());
    scene.play(Command::Lantern);
    scene.wait_until(3, |scene| scene.who('a').body.aim.is_some());
    assert!(in_view(&scene) == "a" && !scene.game.world.is_lit(scene.at('a')));
}

#[test]
fn lamps_gutter_near_a_ghost_and_a_shade_puts_them_out() {
    let mut scene = Scene::stage("############# #@#.WO.....a# #############")
        .night()
        .calm()
        .set('W', "is", "'ghost'")
        .set('W', "type", "'shade'")
        .start();
    assert_eq!([6, 7].map(|x| scene.game.world.is_lit(Pos::new(x, 1))), [true, false]);
    scene.game.edit(crate::turn::edit::Edit::Force(GhostId::nth(0), name!("ability"))).unwrap();
    scene.wait(1);
    assert_eq!(scene.game.world.items.at(Pos::new(5, 1)), Some(Item::DeadLamp));
}
