//! The garrison does not fall for the same thing for ever.

use super::*;

#[test]
fn a_hit_frightens_at_least_as_much_as_a_miss() {
    for start in 0..=20 {
        let scene = Scene::stage("########## #@.....=a# ##########").fortitude('a', start).start();
        let Ok(forecast) = scene.game.forecast(&Command::Fire(scene.id('a'))) else { continue };
        let missed = forecast.failure.unwrap()[0].breakdown.total();
        assert!(forecast.success[0].breakdown.total() <= missed, "{start}");
    }
}

#[test]
fn whoever_gives_up_twice_stays_down() {
    let mut scene = Scene::stage("######## #@'..a.# ########").rules(HOLD_OUT).start();
    for rises in [true, false] {
        scene.who_mut('a').identity.fortitude = 0;
        scene.wait_until(3, |scene| scene.who('a').body.hands_up);
        scene.who_mut('a').identity.fortitude = 20;
        scene.game.world.terrain.set_door(Pos::new(2, 1), false);
        // It is watched no longer, and the player's health outlasts anything.
        scene.wait(6);
        assert_eq!(!scene.who('a').body.hands_up, rises);
    }
}

#[test]
fn the_same_ghost_frightens_the_same_person_less_each_time() {
    let mut scene = Scene::stage("######## #@#..a.# ########").calm().start();
    let mut dread_of = |ghost: usize| {
        scene.wait(30);
        let now = scene.game.turn();
        scene.who_mut('a').mind.take_fright(GhostId::nth(ghost), now);
        scene.wait(1);
        scene.line('a', Factor::Dread)
    };
    assert_eq!([0, 0, 0, 0, 1].map(&mut dread_of), [-5, -3, -1, -1, -5]);
}

#[test]
fn after_one_mender_is_lost_two_come_with_a_lantern_and_after_that_nobody() {
    let mut scene = Scene::stage(
        "#################### #@#O..+......a.b.cd# #.#####............# ####################",
    )
    .night()
    .calm()
    .start();
    let lamp = Pos::new(3, 1);
    scene.game.world.switch_light(lamp);
    for (party, has_lanterns) in [(1, false), (2, true), (0, false)] {
        scene.wait(3);
        let is_mending = |&letter: &char| scene.is_doing(letter, "mend");
        let menders: Vec<char> = "abcd".chars().filter(is_mending).collect();
        assert_eq!(menders.len(), party);
        for letter in menders {
            assert_eq!(scene.game.world.lights.has_lantern(scene.id(letter)), has_lanterns);
            scene.who_mut(letter).retire(crate::world::Status::Escaped);
        }
    }
}
