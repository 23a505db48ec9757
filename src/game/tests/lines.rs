//! Each line of the sum, arising from real geometry.

use super::*;
use Dir::*;

#[test]
fn a_shut_door_cuts_an_enemy_off_from_its_friend() {
    let mut scene = Scene::new(
        "#########
         #a.'@..b#
         #########",
    );
    assert_eq!(scene.line('a', Factor::Allies), 2);
    scene.play(Command::Close(West));
    assert_eq!(scene.line('a', Factor::Allies), -2);
}

#[test]
fn smoke_hides_friend_and_leader() {
    let mut scene = Scene::new(
        "#############
         #a....@....l#
         #############",
    );
    assert_eq!([Factor::Allies, Factor::Leader].map(|factor| scene.line('a', factor)), [2, 2]);
    assert_eq!(scene.line('l', Factor::Leader), 0);
    scene.play(Command::Smoke(Pos::new(6, 1)));
    assert_eq!([Factor::Allies, Factor::Leader].map(|factor| scene.line('a', factor)), [-2, 0]);
}

#[test]
fn someone_who_has_surrendered_is_no_comfort_but_a_rout() {
    let mut scene =
        Scene::stage("########### #@.......a# #........l# ###########").fortitude('l', 0).start();
    scene.wait(1);
    assert_eq!(scene.stance('l'), Stance::Surrender);
    assert_eq!(
        [Factor::Allies, Factor::Leader, Factor::Rout].map(|factor| scene.line('a', factor)),
        [-2, 0, -1]
    );
}

#[test]
fn a_crate_is_cover_from_the_front_only_and_a_burst_turns_it_to_a_pin() {
    let mut scene = Scene::new(
        "##########
         #@....=a.#
         #........#
         #......b=#
         ##########",
    );
    assert_eq!([scene.line('a', Factor::Cover), scene.line('b', Factor::Cover)], [2, 0]);
    scene.play(Command::Suppress(scene.at('a')));
    let mut pinned_turns = 0;
    while scene.line('a', Factor::Cover) == -2 {
        pinned_turns += 1;
        scene.wait(1);
    }
    assert_eq!(pinned_turns, scene.game.rules.combat.burst_pin_turns);
}

#[test]
fn wounds_and_an_empty_gun_cost_two_each_unless_the_start_is_over_seventeen() {
    let hurt = |stage: Stage, letter| stage.set(letter, "wounded", true).set(letter, "ammo", 0);
    let scene = "ab"
        .chars()
        .fold(Scene::stage("######## #@...ab# ########"), hurt)
        .fortitude('a', 17)
        .fortitude('b', 18)
        .start();
    assert_eq!([Factor::Wounds, Factor::Ammo].map(|factor| scene.line('a', factor)), [-2, -2]);
    assert_eq!([Factor::Wounds, Factor::Ammo].map(|factor| scene.line('b', factor)), [0, 0]);
}

#[test]
fn firing_high_runs_a_posturer_low_and_then_dry() {
    let mut scene = Scene::stage("########,, #@...=a+,, ########,,")
        .fortitude('a', 15)
        .set('a', "ammo", 3)
        .start();
    scene.wait_until(20, |scene| scene.line('a', Factor::LowAmmo) == -1);
    scene.wait_until(40, |scene| scene.line('a', Factor::Ammo) == -2);
    assert_eq!(scene.game.world.player_health().left, 1_000_000);
}

#[test]
fn a_leaders_death_routs_a_room() {
    let mut scene = Scene::stage(
        "###########,
         #@...l..a.+,
         #......b..#,
         #.......c.#,
         ###########,",
    )
    .rules(DEAD_SHOT)
    .start();
    assert!("abc".chars().all(|letter| scene.stance(letter) == Stance::Fight));
    scene.play(Command::Fire(scene.id('l')));
    assert_eq!(
        [Factor::Leader, Factor::Shock, Factor::Leaderless].map(|factor| scene.line('a', factor)),
        [-2; 3]
    );
    assert!(
        "abc"
            .chars()
            .all(|letter| scene.stance(letter) == Stance::Flee && scene.is_doing(letter, "run"))
    );
}

#[test]
fn only_those_who_see_a_death_are_shocked() {
    let mut scene = Scene::stage("########## #@.a.b#c.# ##########").rules(DEAD_SHOT).start();
    scene.play(Command::Fire(scene.id('a')));
    assert_eq!([scene.line('b', Factor::Shock), scene.line('c', Factor::Shock)], [-2, 0]);
}

#[test]
fn a_demand_lasts_three_turns_and_a_refusal_holds_until_the_total_falls() {
    let mut scene = Scene::stage("########## #@\"....a.# ##########")
        .rules("factors.defied.enabled = false")
        .fortitude('a', 20)
        .set('a', "ammo", 0)
        .start();
    let mut challenged_after = |command| {
        scene.play(command);
        scene.line('a', Factor::Challenged)
    };
    assert_eq!([(); 5].map(|()| challenged_after(Command::Demand)), [-3, -3, -3, 0, 0]);
    scene.play(Command::Suppress(scene.at('a')));
    scene.play(Command::Demand);
    assert_eq!(scene.line('a', Factor::Challenged), -3);
}

#[test]
fn a_runner_is_cornered_in_a_dead_end_but_not_by_a_friend_in_the_way() {
    let shut_in = Scene::stage("######## #@....a# ########").fortitude('a', 9).start();
    assert_eq!(shut_in.line('a', Factor::Cornered), -4);
    let queueing = Scene::stage("########## #@...ab+.# ##########").fortitude('a', 6).start();
    assert_eq!((queueing.stance('a'), queueing.line('a', Factor::Cornered)), (Stance::Flee, 0));
}

#[test]
fn a_gun_is_crewed_only_from_the_next_cell() {
    assert_eq!(Scene::new("######## #@...ma# ########").line('m', Factor::Crew), 4);
    assert_eq!(Scene::new("######## #@..m.a# ########").line('m', Factor::Crew), 0);
}

#[test]
fn onlookers_learn_how_prisoners_are_treated() {
    for (treat, expected) in
        [(Command::Cuff as fn(PersonId) -> Command, -1), (Command::KillPrisoner, 3)]
    {
        let mut scene =
            Scene::stage("########### #@a....b#c# ###########").fortitude('a', 0).start();
        scene.wait(1);
        scene.play(treat(scene.id('a')));
        assert_eq!(
            [scene.line('b', Factor::Reputation), scene.line('c', Factor::Reputation)],
            [expected, 0]
        );
    }
}

#[test]
fn the_players_view_names_nobody_who_is_unseen() {
    let scene = Scene::new(
        "#######
         #@...a#
         #####.#
         #####b#
         #######",
    );
    assert_eq!(scene.game.view().enemies[0].morale.lines[0].why, "sees a hidden friend");
    assert_eq!(scene.framed('a').morale.lines[0].why, "sees b");
}

#[test]
fn a_swing_from_cover_to_a_pin_is_told_in_both_its_halves() {
    let mut scene = Scene::stage("########## #@....=a+# ##########").start();
    scene.play(Command::Suppress(scene.at('a')));
    let why = scene.framed('a').mind.last_change.unwrap().why;
    assert!(
        why.ends_with(r#"14 to 10: pinned down (-2) instead of "behind low cover" (+2)."#),
        "{why}"
    );
}

#[test]
fn a_leader_killed_by_a_what_if_shocks_as_a_real_death_does() {
    let mut scene = Scene::new("########## #@...l.a+# ##########");
    scene.game.edit(crate::turn::edit::Edit::KillLeaderOf(scene.id('a'))).unwrap();
    scene.wait(1);
    assert_eq!([Factor::Leader, Factor::Shock].map(|factor| scene.line('a', factor)), [-2, -2]);
}

#[test]
fn the_noise_layer_shows_the_louder_of_two_sounds() {
    let mut scene = Scene::stage("############## #@.........a+# ##############").start();
    scene.wait_until(3, |scene| scene.is_doing('a', "fire_high"));
    scene.play(Command::Demand);
    let layer = crate::observe::layers::noise(&scene.game.sounds);
    let at = |x: i32| {
        layer.iter().filter(|cell| cell.0 == Pos::new(x, 1)).map(|cell| cell.1).collect::<Vec<_>>()
    };
    assert_eq!([at(1), at(8)], [[8], [9]]);
}
