//! When a building falls, and what becomes of those who leave it.

use super::*;
use crate::mind::fortitude::Reputation;
use crate::world::{Outcome, Phase, Status};

#[test]
fn no_building_is_clear_before_the_player_has_been_in_it() {
    let mut scene = Scene::stage(
        ",,,#####
         ,@,\".a.#
         ,,,'...#
         ,,,#####",
    )
    .rules(DEAD_SHOT)
    .start();
    scene.play(Command::Fire(scene.id('a')));
    scene.wait(10);
    scene.play(Command::Move(Dir::SouthEast));
    assert_eq!(
        (scene.who('a').body.status, scene.game.world.phase),
        (Status::Dead, Phase::Playing)
    );
    scene.play(Command::Move(Dir::East));
    assert_eq!(scene.game.outcome(), Some(Outcome::Cleared));
}

#[test]
fn the_rest_give_up_after_five_turns_with_nobody_resisting() {
    let mut scene = Scene::stage("########### #@..a.+..b# ###########")
        .fortitude('a', 0)
        .fortitude('b', 8)
        .start();
    assert_eq!(scene.wait_until(10, |scene| scene.game.outcome().is_some()), 5);
    assert_eq!(Fates::of(&scene.game.world).captured, 2);
}

#[test]
fn someone_unalerted_who_would_resist_holds_the_building() {
    let mut scene = Scene::stage("################ #@.a.+...+...+b# ################")
        .calm()
        .fortitude('a', 0)
        .set('b', "sentry", true)
        .start();
    scene.wait(30);
    assert_eq!((scene.who('b').mind.alert, scene.game.outcome()), (false, None));
}

#[test]
fn an_enemy_nobody_can_reach_does_not_block_the_win() {
    let mut scene = Scene::stage("####### #@a#.b# #######").calm().start();
    scene.play(Command::Move(Dir::East));
    assert_eq!(
        (scene.game.outcome(), scene.who('b').body.status),
        (Some(Outcome::Cleared), Status::Active)
    );
}

#[test]
fn a_runner_joins_the_next_building_and_brings_the_news() {
    let mut scene = Scene::stage(
        ",,,,,,,,,,,,,,,,,,,,,,,,,,,,,,
         ,#######,,,,,,,,,,,,,,,,,,,,,,
         ,#@...a+,,,,,,,,,,,,,,,######,
         ,#######,,,,,,,,,,,,,,,+...b#,
         ,,,,,,,,,,,,,,,,,,,,,,,######,",
    )
    .calm()
    .fortitude('a', 10)
    .set('b', "sentry", true)
    .start();
    let side = scene.game.world.player().side;
    scene.who_mut('a').mind.reputations.learn(side, Reputation::Spares);
    scene.wait_until(40, |scene| scene.happened(|event| matches!(event, Event::Joined { .. })));
    scene.wait(1);
    assert_eq!(scene.who('a').squad, scene.who('b').squad);
    assert!(scene.who('b').mind.alert && scene.line('b', Factor::Reputation) == -1);
    assert_eq!(scene.game.view().progress, (1, 2));
}

#[test]
fn a_leader_left_in_peace_sends_for_help() {
    let mut scene = Scene::new(
        ",,,,,,,,,
         ,@,#####,
         ,,,#.l.+,
         ,,,#####,",
    );
    let sent = scene.wait_until(40, |scene| scene.is_doing('l', "send_for_help"));
    assert_eq!(sent, 31, "30 turns after the whistle");
    assert_eq!(scene.wait_until(20, |scene| scene.game.world.people.npc_count() > 1), sent + 12);
}

#[test]
fn the_debrief_remembers_a_break_and_an_alarm_that_are_over() {
    let stage = Scene::stage("######### #@..a#.b# #########").rules(HOLD_OUT);
    let mut scene = stage.fortitude('a', 19).start();
    scene.play(Command::Demand);
    assert!(!scene.stance('a').resists());
    scene.who_mut('a').identity.fortitude = 40;
    scene.who_mut('a').mind.nerve = crate::fortitude::Nerve::new(&Rules::standard(), 5);
    scene.wait_until(30, |scene| scene.stance('a').resists());
    scene.wait_until(60, |scene| !scene.who('b').is_aware());
    let report = crate::observe::Report::of(&scene.game.rules, &scene.game.world);
    let stories: Vec<&str> = report.people.iter().map(|fate| fate.story.as_str()).collect();
    assert_eq!(stories, ["broke, and rallied", "never broke"]);
}
