//! What the player is told, and what is kept from them.

use super::*;
use crate::observe::Sensed;
use crate::turn::EventKind;

#[test]
fn what_is_only_heard_has_a_kind_and_a_direction_but_no_name_or_place() {
    let mut scene = Scene::stage("############ #@#....a..b# ############")
        .rules("[utility.warn_deserter]\nbase = 200")
        .fortitude('a', 20)
        .set('a', "kind", "'zealot'")
        .fortitude('b', 0)
        .start();
    scene.wait_until(6, |scene| scene.happened(|event| matches!(event, Event::Shot { .. })));
    let view = scene.game.view();
    assert!(view.sensed.contains(&Sensed { kind: EventKind::Shot, toward: Some(Dir::East) }));
    assert_eq!(view.events, []);
}

#[test]
fn a_warning_to_someone_out_of_sight_does_not_say_to_whom() {
    let mut scene = Scene::stage(
        "#########
         #@.....a#
         #######.#
         #######b#
         #########",
    )
    .fortitude('a', 20)
    .set('a', "kind", "'zealot'")
    .fortitude('b', 0)
    .start();
    scene.wait_until(5, |scene| scene.is_doing('a', "warn_deserter"));
    let view = scene.game.view();
    assert_eq!(view.enemies[0].warned, None);
    assert!(view.events.iter().all(|event| event.people().all(|id| id == scene.id('a'))));
    assert!(view.sensed.iter().any(|sensed| sensed.kind == EventKind::Warned));
}

#[test]
fn the_count_of_those_resisting_is_of_those_seen_to() {
    let mut scene = Scene::stage("################ #@'..a+...+.b.c# ################")
        .calm()
        .set('a', "sentry", true)
        .start();
    let resisting = |scene: &Scene| scene.game.view().squad.unwrap().resisting;
    assert_eq!((resisting(&scene), scene.game.frame().squads[0].resisting), (1, 3));
    scene.play(Command::Close(Dir::East));
    scene.who_mut('a').identity.fortitude = 0;
    // Waiting here would look through the door.
    scene.play(Command::Wedge(Dir::East));
    assert_eq!((resisting(&scene), scene.game.frame().squads[0].resisting), (1, 2));
}
