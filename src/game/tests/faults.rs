//! Scenes in which people once got stuck, or the rules disagreed with the screen.

use super::*;
use crate::turn::Refusal;
use crate::world::{Phase, Status};

/// The most turns running that anyone spent stepping to and fro between two cells.
pub fn longest_pacing(scene: &mut Scene, turns: u32) -> usize {
    let mut tracks = vec![Vec::new(); scene.game.world.people.npc_count()];
    for _ in 0..turns {
        if scene.game.command(&Command::Wait).is_ok() {
            let people = scene.game.world.people.npcs();
            people.zip(&mut tracks).for_each(|(person, track)| track.push(person.pos()));
        }
    }
    let longest = |track: &Vec<Pos>| {
        let turns_back: Vec<bool> =
            track.windows(3).map(|w| w[0] == w[2] && w[0] != w[1]).collect();
        turns_back.split(|back| !back).map(<[bool]>::len).max().unwrap_or(0)
    };
    tracks.iter().map(longest).max().unwrap_or(0)
}

#[test]
fn nobody_paces_between_cover_and_the_way_forward() {
    let mut scene = Scene::stage(
        "################
         #....@..'.a.=..#
         #.......#......#
         #.......\"......#
         #.......#......#
         #.....b.#......#
         #.......#=.....>
         ################",
    )
    .fortitude('a', 17)
    .fortitude('b', 19)
    .start();
    assert!(longest_pacing(&mut scene, 200) <= 2);
}

#[test]
fn runners_squeeze_past_a_posturer_in_a_corridor() {
    let mut scene = Scene::stage(
        "###############,,
         #......a.#....#,,
         #.@....bcd....+,,
         #......r.#....#,,
         ###############,,",
    )
    .set('r', "is", "'enemy'")
    .set('r', "name", "'r'")
    .fortitude('r', 7)
    .fortitude('a', 7)
    .fortitude('b', 7)
    .fortitude('c', 7)
    .fortitude('d', 16)
    .rules("[squads]\ngive_up_turns = 99")
    .start();
    let is_through = |scene: &Scene, who| scene.at(who).x > 9 || scene.who(who).body.hands_up;
    scene.wait_until(8, |scene| "abcr".chars().all(|who| is_through(scene, who)));
}

#[test]
fn someone_who_meets_no_threat_for_long_goes_warily_back_to_the_routine() {
    let mut scene = Scene::stage("########### #@..#..a..# #...#.....# #...+.....# ###########")
        .fortitude('a', 8)
        .start();
    let calmed = scene.wait_until(60, |scene| !scene.who('a').mind.alert);
    assert_eq!(calmed, u32::from(scene.game.rules.senses.alarm_turns) + 1);
    assert!(scene.is_doing('a', "patrol") || scene.is_doing('a', "guard"));
    scene.game.world.people.place(PersonId::PLAYER, Pos::new(5, 1));
    assert_eq!(scene.wait_until(5, |scene| scene.who('a').mind.alert), calmed + 2);
}

#[test]
fn whoever_is_shown_as_surrendered_has_their_hands_up() {
    let mut scene = Scene::stage("################ #@.........a.#b# ################")
        .calm()
        .fortitude('a', 10)
        .set('a', "wounded", true)
        .start();
    scene.play(Command::Flashbang(scene.at('a')));
    let shown = scene.framed('a');
    assert_eq!((shown.morale.stance, shown.hands_up), (Stance::Surrender, true));
    assert_eq!(scene.game.check(&Command::Fire(scene.id('a'))), Err(Refusal::HasSurrendered));
}

#[test]
fn shooting_someone_who_was_let_go_is_killing_a_prisoner() {
    let mut scene =
        Scene::stage("############ #@a........> #+########## #b########## ############")
            .fortitude('a', 0)
            .start();
    let ada = scene.id('a');
    scene.play(Command::Release(ada));
    assert_eq!(scene.game.check(&Command::Fire(ada)), Err(Refusal::HasSurrendered));
    scene.play(Command::KillPrisoner(ada));
    assert_eq!(scene.game.world.player().body.prisoners_killed, 1);
    assert!(scene.happened(|event| matches!(event, Event::GhostRose { .. })));
}

#[test]
fn an_empty_gun_kills_no_prisoner() {
    let mut scene =
        Scene::stage("############## #@........a#b# ##############").fortitude('a', 0).start();
    scene.game.world.player_mut().body.gun.jam();
    let killing = Command::KillPrisoner(scene.id('a'));
    assert_eq!(scene.game.check(&killing), Err(Refusal::EmptyMagazine));
}

#[test]
fn no_death_raises_the_score_even_if_its_ghost_is_laid() {
    let mut scene = Scene::stage("####### #@.a.b# #######").fortitude('a', 0).start();
    let score = |scene: &Scene| crate::observe::score(&scene.game.rules, &scene.game.world);
    let before = score(&scene);
    let by = crate::mind::Actor::Person(scene.id('b'));
    let who = scene.id('a');
    let Game { rules, world, dice, events, .. } = &mut scene.game;
    crate::turn::harm::kill(rules, world, dice, events, by, who);
    world.ghosts[GhostId::nth(0)].lay_to_rest();
    assert_eq!((scene.who('a').body.status, score(&scene)), (Status::Dead, before));
}

#[test]
fn nothing_acts_or_is_logged_once_the_player_has_left() {
    let mut scene = Scene::stage("####### #@a..G# #######").calm().start();
    scene.play(Command::Move(Dir::East));
    assert_eq!(scene.game.world.phase, Phase::Secured);
    scene.game.world.ghosts[GhostId::nth(0)].angry = true;
    let hunt = crate::turn::edit::Edit::Force(GhostId::nth(0), name!("ability"));
    scene.game.edit(hunt).unwrap();
    let before = scene.game.frame().ghosts;
    scene.play(Command::Leave);
    assert_eq!((scene.game.frame().events, scene.game.frame().ghosts), (vec![], before));
}

#[test]
fn nothing_acts_or_is_logged_once_the_player_is_dead() {
    let mut scene = Scene::stage("######### #a..@..b# #...G...# #########")
        .fortitude('a', 20)
        .fortitude('b', 20)
        .rules("[weapons.rifle]\naccuracy = 255")
        .start();
    scene.game.world.player_mut().body.health.as_mut().unwrap().left = 1;
    scene.wait_until(9, |scene| scene.game.outcome().is_some());
    assert!(matches!(scene.game.frame().events.last(), Some(Event::PlayerHurt { .. })));
}
