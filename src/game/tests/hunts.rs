//! What sets a ghost hunting, each ability's way out, and what a case takes.

use super::*;
use crate::ghost::Tether;
use crate::observe::CaseFile;
use crate::rules::Evidence;
use crate::turn::haunt::{scraps, temper};
use crate::world::{Clue, Phase};
use strum::IntoEnumIterator;

const GHOST: GhostId = GhostId(100_000);

/// A ghost of some type that has just begun to hunt the player. There is an open door to the west,
/// and a step away there is cover to the north and a hostage to the south.
fn hunted_by(kind: &str) -> Scene {
    let stage = Scene::stage(
        "########### ###.=.....# ###.......# #.'@.....G# ###.......# ###h......# ###########",
    );
    let stage = stage.mission("").set('G', "is", "'ghost'").set('G', "type", format!("'{kind}'"));
    let mut scene = stage.calm().rules("[utility.bolt]\nbase = -99").start();
    let Game { rules, world, dice, events, .. } = &mut scene.game;
    temper::anger(rules, world, dice, events, GHOST, PersonId::PLAYER);
    scene.wait(1);
    scene
}

fn ways_out() -> [(&'static str, Command); 6] {
    [
        ("poltergeist", Command::Move(Dir::North)),
        ("banshee", Command::Suppress(Pos::new(8, 1))),
        ("shade", Command::Close(Dir::West)),
        ("gremlin", Command::Reload),
        ("mimic", Command::Demand),
        ("dybbuk", Command::Move(Dir::South)),
    ]
}

/// Its own way out ends the hunt, and no other ability's does.
fn has_only_its_own_way_out(kind: &str, told: &str) {
    let start = hunted_by(kind);
    assert!(start.game.view().log().any(|line| line.contains(told)));
    for (whose, command) in ways_out() {
        let mut game = start.game.clone();
        if game.command(&command).is_ok() || whose == kind {
            assert_eq!(game.view().is_hunted(), whose != kind, "{command:?}");
        }
    }
}

#[test]
fn one_that_throws_things_gives_up_on_someone_beside_cover() {
    has_only_its_own_way_out("poltergeist", "low cover");
}

#[test]
fn one_that_wails_is_drowned_out_by_a_shot() {
    has_only_its_own_way_out("banshee", "a shot");
}

#[test]
fn one_that_slams_doors_is_content_with_one_shut() {
    has_only_its_own_way_out("shade", "Shut one");
}

#[test]
fn one_that_jams_guns_is_cleared_out_by_reloading() {
    has_only_its_own_way_out("gremlin", "Reload");
}

#[test]
fn one_that_borrows_voices_is_shouted_down() {
    has_only_its_own_way_out("mimic", "Shout");
}

#[test]
fn one_that_possesses_leaves_those_with_company_alone() {
    has_only_its_own_way_out("dybbuk", "next to anyone");
}

#[test]
fn bloodshed_agitates_it_and_it_hunts_the_shooter_whichever_side_that_is() {
    let stage = Scene::stage("########### #@....a..G# #.........# ###########");
    let stage = stage.set('G', "is", "'ghost'").set('G', "type", "'shade'").fortitude('a', 20);
    let rules = "[haunting]\nhunts_at = 1\n[weapons.rifle]\naccuracy = 255\n[weapons.player]\naccuracy = 255";
    let mut shot_at = stage.clone().rules(rules).start();
    shot_at.wait_until(6, |scene| scene.game.world.ghosts[GHOST].angry);
    assert_eq!(shot_at.game.world.ghosts[GHOST].quarry, Some(shot_at.id('a')));
    assert!(!shot_at.game.view().is_hunted());
    shot_at.wait_until(8, |scene| scene.who('a').body.wounded);
    let mut shooting = stage.rules(rules).start();
    shooting.play(Command::Fire(shooting.id('a')));
    assert!(shooting.game.view().is_hunted());
}

#[test]
fn once_the_fighting_is_over_a_case_is_finished_without_a_step() {
    let stage = Scene::stage("########### #@a+...+.G# ###########").set('G', "is", "'ghost'");
    let mut scene = stage.fortitude('a', 0).rules("[haunting]\nloathes = false").start();
    scene.play(Command::Cuff(scene.id('a')));
    assert_eq!(scene.game.world.phase, Phase::Secured);
    assert_eq!(scene.game.view().cases[0].tethers.len(), 3, "the keepsake has been fetched");
    for evidence in [Evidence::Whispers, Evidence::Whispers, Evidence::Prints] {
        scene.play(Command::Read(GHOST, evidence));
    }
    let case = &scene.game.view().cases[0];
    assert!(case.habit.is_some() && case.readings.len() == 2);
    let kind = scene.game.world.lore.name_at(scene.game.world.ghosts[GHOST].kind).to_owned();
    scene.play(Command::NameGhost(GHOST, kind, case.tethers[0]));
    assert!(scene.game.world.ghosts[GHOST].at_rest);
}

/// A ghost with its keepsake found and its habit seen, where every instrument works.
fn case_in_hand(seed: u64) -> Game {
    let map = Map::from_bytes(b"#######\n#@?..G#\n#######").unwrap();
    let mut game = Setup::new(&map, &Rules::standard(), seed).start();
    scraps::study_keepsake(&mut game.world, &mut game.events, Pos::new(2, 1));
    game.world.ghosts[GHOST].case.facts.push(Clue::Habit);
    game
}

fn read(game: &mut Game, evidence: Evidence) {
    let Game { rules, world, dice, events, .. } = game;
    let here = world.player().pos();
    let case = &mut world.ghosts[GHOST].case;
    case.note_touch(here);
    case.last_act = Some((here, world.turn));
    crate::turn::haunt::investigate::read(rules, world, dice, events, GHOST, evidence);
}

/// The types and the tethers that are left.
fn doubts(game: &Game) -> (Vec<String>, Vec<Tether>) {
    let case = CaseFile::of(&game.rules, &game.world, &game.world.ghosts[GHOST]);
    let suspects = case.suspects(&game.world.lore).into_iter();
    let suspects = suspects.filter(|(_, kind)| Some(kind.ability) == case.habit);
    (suspects.map(|(name, _)| name.clone()).collect(), case.tethers)
}

/// The fifth reading always brings a hunt, and the order of the first four makes no difference.
/// Whatever is still in doubt is guessed.
#[test]
fn no_fixed_order_of_readings_lays_more_than_half_of_all_ghosts_unhunted() {
    fn best_share(games: &[Game], from: usize, readings_left: u32, all: f64) -> f64 {
        let chance = |game: &Game| {
            let (kinds, tethers) = doubts(game);
            1.0 / (kinds.len() * tethers.len()) as f64
        };
        let stopping_here = games.iter().map(chance).sum::<f64>() / all;
        if readings_left == 0 {
            return stopping_here;
        }
        let next = Evidence::iter().enumerate().skip(from);
        let going_on = next.map(|(place, evidence)| {
            let mut games = games.to_vec();
            games.iter_mut().for_each(|game| read(game, evidence));
            games.retain(|game| !game.world.ghosts[GHOST].angry);
            let again =
                place + usize::from(![Evidence::Whispers, Evidence::Cold].contains(&evidence));
            best_share(&games, again, readings_left - 1, all)
        });
        going_on.fold(stopping_here, f64::max)
    }
    let games = Vec::from_iter((0..400).map(case_in_hand));
    let share = best_share(&games, 0, 4, 400.0);
    assert!((0.2..=0.5).contains(&share), "{share}");
}

#[test]
fn heeding_the_journal_lays_most_of_them_unhunted() {
    let is_laid = |mut game: Game| {
        let case = CaseFile::of(&game.rules, &game.world, &game.world.ghosts[GHOST]);
        [case.medium; 2].into_iter().for_each(|evidence| read(&mut game, evidence));
        for _ in 0..2 {
            let (kinds, _) = doubts(&game);
            let has = |name: &String, evidence: &Evidence| {
                let lore = &game.world.lore;
                lore.type_at(lore.position(name).unwrap()).evidence.contains(evidence)
            };
            let telling = Evidence::iter().find(|evidence| {
                kinds.iter().filter(|name| has(name, evidence)).count() == 1
                    && case.loathes != Some(*evidence)
                    && !game.world.ghosts[GHOST].case.readings.contains_key(evidence)
            });
            telling.into_iter().for_each(|evidence| read(&mut game, evidence));
        }
        let (kinds, tethers) = doubts(&game);
        !game.world.ghosts[GHOST].angry && kinds.len() * tethers.len() == 1
    };
    let laid = (0..200).map(case_in_hand).map(is_laid).filter(|&is_laid| is_laid).count();
    assert!(laid > 150, "{laid}");
}

#[test]
fn the_clues_always_single_out_the_ghost_and_the_person_it_is_tied_to() {
    for seed in 0..60 {
        let mut campaign = crate::game::campaign::Campaign::at_block(
            seed,
            &Rules::standard(),
            1 + seed as usize % 5,
        );
        campaign.random_ghosts = seed % 2 == 1;
        let mut game = campaign.begin();
        let ghost = game.world.ghosts[GHOST].clone();
        game.world.people.place(PersonId::PLAYER, ghost.lair);
        for evidence in Evidence::iter().chain([ghost.life.medium(&game.rules.haunting).0; 3]) {
            read(&mut game, evidence);
        }
        game.world.ghosts[GHOST].case.facts.push(Clue::Habit);
        let kind = game.world.lore.name_at(ghost.kind).to_owned();
        assert_eq!(doubts(&game), (vec![kind], vec![ghost.life.tether]), "{seed}");
        let world = &game.world;
        let ghost = &game.world.ghosts[GHOST];
        let (part, words) = world.trail_of(ghost).unwrap();
        let fitting =
            world.people.npc_ids().filter(|&id| world.story.lives.part(id, part) == Some(words));
        assert_eq!(Vec::from_iter(fitting), Vec::from_iter(ghost.tied_to), "{seed}");
        assert_eq!(world.known_tie(ghost), ghost.tied_to);
    }
}
