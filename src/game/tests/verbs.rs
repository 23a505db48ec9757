//! The player's commands.

use super::*;
use crate::turn::Refusal;
use crate::world::Status;

#[test]
fn a_refused_command_says_why_and_costs_no_turn() {
    let mut scene = Scene::new(
        "######
         #@=.a#
         ##...#
         ######",
    );
    let before = scene.game.frame();
    for (command, why) in [
        (Command::Move(Dir::North), Refusal::Blocked),
        (Command::Move(Dir::SouthEast), Refusal::Corner),
        (Command::Reload, Refusal::MagazineFull),
        (Command::TakeDown(scene.id('a')), Refusal::NotAdjacent),
        (Command::KillPrisoner(scene.id('a')), Refusal::NotAPrisoner),
        (Command::Fire(PersonId(99)), Refusal::NotInSight),
        (Command::Smoke(Pos::new(i32::MAX, i32::MIN)), Refusal::NotInSight),
        (Command::Leave, Refusal::NotSecured),
    ] {
        assert_eq!(scene.game.command(&command), Err(why));
    }
    assert_eq!(scene.game.frame(), before);
}

#[test]
fn walking_into_someone_does_the_obvious_thing() {
    let sleeping = Scene::stage("###### #@a.b# ######").calm().start();
    let takedown = sleeping.game.forecast(&Command::Move(Dir::East)).unwrap();
    assert_eq!((takedown.odds, takedown.success[0].status), (Some(100), Status::Captured));
    let mut yielding = Scene::stage("###### #@a.b# ######").fortitude('a', 0).start();
    yielding.wait(1);
    assert_eq!(yielding.game.check(&Command::Move(Dir::East)), Ok(Command::Cuff(yielding.id('a'))));
    assert_eq!(yielding.game.check(&Command::Fire(yielding.id('a'))), Err(Refusal::HasSurrendered));
}

#[test]
fn the_first_hit_wounds_and_the_second_kills() {
    let mut scene = Scene::stage("######## #@...ab# ########")
        .rules("[weapons.player]\naccuracy = 255")
        .start();
    scene.play(Command::Fire(scene.id('a')));
    assert!(scene.who('a').body.wounded && scene.who('a').is_active());
    scene.play(Command::Fire(scene.id('a')));
    assert_eq!(scene.who('a').body.status, Status::Dead);
}

#[test]
fn a_pinned_player_has_half_the_aim_and_cannot_advance() {
    let mut scene = Scene::stage("########## #.@....a+# ##########").start();
    let shot = Command::Fire(scene.id('a'));
    let steady = scene.game.chance(&shot).unwrap();
    scene.wait_until(3, |scene| scene.is_doing('a', "fire_high"));
    assert_eq!(scene.game.chance(&shot), Some(steady / 2));
    assert_eq!(scene.game.check(&Command::Move(Dir::East)), Err(Refusal::Pinned));
    assert!(scene.game.check(&Command::Move(Dir::West)).is_ok());
}

#[test]
fn a_flashbang_pins_and_blinds() {
    let mut scene = Scene::stage("########## #@.....al# ##########").fortitude('a', 20).start();
    scene.play(Command::Flashbang(scene.at('a')));
    assert_eq!(
        [Factor::Cover, Factor::Allies, Factor::Leader].map(|factor| scene.line('a', factor)),
        [-2, -2, 0]
    );
    assert!(!scene.who('a').sees_foe());
}

#[test]
fn a_prisoner_tells_where_the_next_one_is_and_leaves_when_released() {
    let mut scene = Scene::stage("##########, #b+..@a..+, ##########,")
        .rules("[utility.free_prisoner]\nbase = -99")
        .fortitude('a', 0)
        .start();
    scene.wait(1);
    scene.play(Command::Question(scene.id('a')));
    assert_eq!(scene.game.view().lead, Some(scene.at('b')));
    scene.play(Command::Release(scene.id('a')));
    scene.wait_until(10, |scene| scene.who('a').body.status == Status::Escaped);
}
