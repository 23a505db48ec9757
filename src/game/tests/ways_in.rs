//! Looking through doors, climbing through windows, and wedging doors shut.

use super::*;
use crate::grid::Tile;
use crate::turn::Refusal;

const EAST: Dir = Dir::East;

#[test]
fn waiting_at_a_shut_door_looks_through_it_unseen_and_allows_no_shot() {
    let mut scene = Scene::stage("######### #@+...a.# #########").calm().start();
    assert!(scene.game.view().enemies.is_empty());
    scene.wait(8);
    assert_eq!(scene.game.view().enemies.len(), 1);
    assert!(!scene.who('a').is_aware());
    assert_eq!(scene.game.check(&Command::Fire(scene.id('a'))), Err(Refusal::BehindTheDoor));
    scene.play(Command::Wedge(EAST));
    assert!(scene.game.view().enemies.is_empty());
}

#[test]
fn a_window_takes_two_turns_to_climb_and_is_heard_in_the_next_room() {
    let mut scene = Scene::stage("######### #@\"..+.a# #.+..#### #########").calm().start();
    scene.play(Command::Move(EAST));
    assert_eq!(scene.game.world.player().pos(), Pos::new(1, 1));
    assert!(!scene.who('a').is_aware());
    scene.play(Command::Move(EAST));
    assert_eq!(scene.game.world.player().pos(), Pos::new(3, 1));
    assert!(scene.who('a').is_aware());
}

#[test]
fn a_window_into_a_sealed_room_is_barred() {
    let scene = Scene::stage("####### #a@\"..# #######").calm().start();
    assert_eq!(scene.game.check(&Command::Move(EAST)), Err(Refusal::Barred));
}

#[test]
fn a_wedge_holds_a_fighter_for_its_shoves_and_there_are_two() {
    let mut scene = Scene::stage("###+#### #.+@+.a# ###+####").fortitude('a', 20).start();
    assert!(!scene.game.view().legal.contains(&Command::Close(EAST)));
    scene.play(Command::Close(EAST));
    scene.play(Command::Wedge(Dir::West));
    assert_eq!(scene.game.check(&Command::Wedge(Dir::North)), Err(Refusal::NoWedges));
    let door = Pos::new(4, 1);
    let gave = scene.wait_until(40, |scene| scene.game.world.terrain.tile(door) == Tile::Floor);
    assert!(gave >= scene.game.rules.combat.wedge_shoves.into(), "{gave}");
    assert_eq!(scene.game.view().wedged, [Pos::new(2, 1)]);
}
