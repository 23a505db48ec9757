//! Readings, habits and scraps, and what can be done with a ghost's name.

use super::ghosts::{GHOST, haunted};
use super::*;
use crate::ghost::{Lore, Tether};
use crate::rules::{Evidence, GhostType};
use crate::turn::Refusal;
use crate::turn::edit::Edit;
use crate::world::{Clue, Outcome};
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use strum::IntoEnumIterator;

const ROOM: &str = "########## #@......G# #........# #........# ##########";
/// A shade that does nothing unless it is stirred.
const STILL: &str =
    "[ghosts.shade]\ntravel_chance = 0\ninteract_chance = 0\n[haunting]\nloathes = false\n";

fn read(evidence: Evidence) -> Command {
    Command::Read(GHOST, evidence)
}

fn logs(scene: &Scene, words: &str) -> bool {
    scene.game.view().log().any(|line| line.contains(words))
}

#[test]
fn any_two_kinds_leave_two_or_three_of_the_twelve_and_habit_decides() {
    let rules = Rules::standard();
    let mut lore = Lore::of(&rules);
    for seed in 0..20 {
        assert_eq!(lore.types.len(), 12);
        for (index, (_, kind)) in lore.types.iter().enumerate() {
            let others = || lore.types.iter().map(|(_, other)| other);
            assert_eq!(others().filter(|other| other.ability == kind.ability).count(), 2);
            assert_eq!(lore.safe_to_withhold(&rules, index), kind.evidence);
            for hidden in &kind.evidence {
                let fits = |other: &&GhostType| {
                    kind.evidence.iter().all(|own| own == hidden || other.evidence.contains(own))
                };
                assert!((2..=3).contains(&others().filter(fits).count()));
            }
        }
        lore.randomise(&rules, &mut crate::turn::Dice::seed_from_u64(seed));
    }
}

#[test]
fn walking_and_waiting_give_no_reading() {
    for seed in 1..=4 {
        let mut game = bundled("manor", seed);
        game.world.supplies.lantern_lit = true;
        for _ in 0..400 {
            let view = game.view();
            let dir = view.explore().and_then(|way| view.player.pos.dir_to(way[0]));
            game.command(&dir.map_or(Command::Wait, Command::Move)).unwrap();
        }
        let cases = game.view().cases;
        assert_eq!(cases.len(), 3);
        assert!(cases.iter().all(|case| case.readings.is_empty() && case.tethers.len() > 1));
    }
}

#[test]
fn a_reading_in_the_wrong_place_says_so_proves_nothing_and_still_agitates() {
    let mut scene = haunted(ROOM, "shade").rules(STILL).start();
    scene.play(read(Evidence::Emf));
    assert!(logs(&scene, "Nothing proved: the EMF meter works only near it as it acts."));
    scene.play(read(Evidence::Prints));
    let case = &scene.game.view().cases[0];
    assert_eq!((case.readings.len(), case.agitation), (0, 2));
    scene.play(read(Evidence::Cold));
    assert!(scene.game.view().cases[0].readings.contains_key(&Evidence::Cold));
    assert_eq!(scene.game.check(&read(Evidence::Cold)), Err(Refusal::AlreadyRead));
}

#[test]
fn the_third_reading_stirs_its_habit_and_the_fifth_a_hunt_that_gives_warning() {
    let mut scene = haunted(ROOM, "shade").rules(STILL).start();
    let health = scene.game.world.player_health().left;
    for _ in 0..3 {
        assert_eq!(scene.game.view().cases[0].habit, None);
        scene.play(read(Evidence::Whispers));
    }
    assert_eq!(scene.game.view().cases[0].habit.unwrap().as_str(), "slam");
    scene.play(read(Evidence::Emf));
    scene.play(read(Evidence::Sls));
    assert!(logs(&scene, "A ghost is hunting") && scene.game.view().ghosts[0].hunting);
    assert_eq!(scene.game.check(&read(Evidence::Cold)), Err(Refusal::GhostIsAngry));
    scene.wait(2);
    assert_eq!(scene.game.world.player_health().left, health);
    scene.wait_until(14, |scene| logs(scene, "The hunt is over."));
    assert!(scene.game.world.player_health().left < health);
    assert_eq!(scene.game.view().cases[0].agitation, 0);
}

#[test]
fn a_wrong_name_starts_a_hunt_that_ends_at_the_door() {
    let drawing = ",,,,,,,,,, ,,#######, ,,'@...G#, ,,#.....#, ,,#######, ,,,,,,,,,,";
    let mut scene = haunted(drawing, "shade").start();
    let health = scene.game.world.player_health().left;
    let tether = scene.game.world.ghosts[GHOST].life.tether;
    scene.play(Command::NameGhost(GHOST, "banshee".to_owned(), tether));
    assert!(scene.game.view().cases[0].angry);
    [Dir::West; 3].into_iter().for_each(|dir| scene.play(Command::Move(dir)));
    assert!(!scene.game.view().cases[0].angry && scene.game.world.player_health().left == health);
    [Dir::East; 3].into_iter().for_each(|dir| scene.play(Command::Move(dir)));
    scene.play(Command::NameGhost(GHOST, "shade".to_owned(), tether));
    assert_eq!(scene.game.outcome(), Some(Outcome::Cleared));
}

#[test]
fn an_instrument_in_hand_presses_nobody() {
    let mut scene = haunted("####### #@a..G# #######", "shade").rules(STILL).start();
    scene.wait_until(4, |scene| scene.named('a', "pressed") == -3);
    scene.play(read(Evidence::Cold));
    assert_eq!(scene.named('a', "pressed"), 0);
}

#[test]
fn a_ghost_rightly_called_comes_once_and_is_worth_less_to_lay() {
    let stage = || {
        let stage = haunted("############## #@G.........a# ##############", "shade");
        let rules = format!("{STILL}[player]\nwithout = ['accuse']");
        stage.rules(&rules).set('a', "sentry", true).start()
    };
    let call = |kind: &str| Command::Call(GHOST, kind.to_owned(), Pos::new(11, 1));
    let mut scene = stage();
    let mut wrong = stage();
    assert_eq!(scene.game.check(&call("shade")), Err(Refusal::NameUnknown));
    scene.play(read(Evidence::Whispers));
    wrong.play(read(Evidence::Whispers));
    let total = |kind: &str| scene.game.forecast(&call(kind)).unwrap().success[0].breakdown.total();
    let promised = total("shade");
    assert_eq!(total("banshee"), promised, "the forecast must not give the type away");
    scene.play(call("shade"));
    assert_eq!(
        (scene.who('a').breakdown().total(), scene.line('a', Factor::Dread)),
        (promised, -5)
    );
    assert_eq!(scene.game.check(&call("shade")), Err(Refusal::AlreadyCalled));
    let before = scene.game.view().score;
    let tether = scene.game.world.ghosts[GHOST].life.tether;
    scene.play(Command::NameGhost(GHOST, "shade".to_owned(), tether));
    assert_eq!(scene.game.view().score - before, 100);
    wrong.play(call("banshee"));
    assert!(wrong.game.view().cases[0].angry && wrong.line('a', Factor::Dread) == 0);
    wrong.game.world.ghosts[GHOST].angry = false;
    assert_eq!(wrong.game.check(&call("shade")), Err(Refusal::AlreadyCalled));
}

#[test]
fn the_camera_draws_a_ghost_from_whatever_it_is_doing() {
    let drawing = "######################## #@..............+.....G# ########################";
    let mut scene = haunted(drawing, "gremlin").start();
    scene.game.edit(Edit::Force(GHOST, name!("manifest"))).unwrap();
    scene.play(Command::Camera(Pos::new(3, 1)));
    scene.wait_until(10, |scene| logs(scene, "Something has come to the camera."));
}

#[test]
fn a_sleeping_ghost_gives_no_sign_until_its_room_is_entered() {
    let stage = haunted("######### #@.'..*G# #########", "poltergeist");
    let mut scene = stage.set('G', "asleep", true).start();
    scene.wait(60);
    assert!(scene.game.view().cases.is_empty());
    [Dir::East; 3].into_iter().for_each(|dir| scene.play(Command::Move(dir)));
    assert_eq!(scene.game.view().cases.len(), 1);
}

/// It is spared the walking: it stands in the ghost's room with the keepsake in hand, and reads
/// with instruments picked at random for as long as that is safe.
#[test]
fn reading_at_random_and_naming_the_first_suspect_seldom_works() {
    let mut dice = crate::turn::Dice::seed_from_u64(1);
    let mut laid = 0;
    for seed in 0..300 {
        let mut game = bundled("manor", seed);
        let who = GhostId::nth(dice.random_range(0..3));
        let ghost = game.world.ghosts[who].clone();
        crate::turn::haunt::scraps::study_keepsake(
            &mut game.world,
            &mut game.events,
            ghost.keepsakes[0],
        );
        let in_lair = ghost.is_lair(game.world.map.layout(), ghost.keepsakes[0]);
        game.world
            .people
            .place(PersonId::PLAYER, if in_lair { ghost.keepsakes[0] } else { ghost.lair });
        for _ in 1..game.rules.haunting.hunts_at {
            let mut legal = game.view().legal;
            legal.retain(|command| matches!(command, Command::Read(ghost, _) if *ghost == who));
            legal.choose(&mut dice).into_iter().for_each(|read| game.command(read).unwrap());
        }
        let mut legal = game.view().legal.into_iter();
        let first =
            legal.find(|command| matches!(command, Command::NameGhost(ghost, ..) if *ghost == who));
        first.into_iter().for_each(|name| game.command(&name).unwrap());
        laid += u32::from(game.world.ghosts[who].at_rest);
    }
    assert!((1..90).contains(&laid), "{laid} of 300");
}

/// Fails if the journal has struck out the truth.
fn assert_nothing_misleads(game: &Game) {
    for case in game.view().cases {
        let ghost = &game.world.ghosts[case.id];
        let kind = game.world.lore.type_at(ghost.kind);
        assert!(case.allows(kind) && case.tethers.contains(&ghost.life.tether));
        assert!(case.habit.is_none_or(|habit| habit == kind.ability));
    }
}

fn users_types() -> impl Strategy<Value = String> {
    let evidence = prop::sample::subsequence(Evidence::iter().collect::<Vec<_>>(), 3);
    let ability = prop::sample::select(vec!["hurl", "wail", "hunt", "hush"]);
    let types = prop::collection::vec((evidence, ability, any::<bool>()), 0..12);
    types.prop_map(|types| {
        let table = |(index, (evidence, ability, acts)): (usize, (Vec<Evidence>, &str, bool))| {
            let evidence = serde_json::json!(evidence);
            let chance = if acts { 0.5 } else { 0.0 };
            format!("[ghosts.own{index}]\nevidence = {evidence}\nability = '{ability}'\ninteract_chance = {chance:.1}\n")
        };
        let tables: String = types.into_iter().enumerate().map(table).collect();
        format!("{tables}[abilities.hush]\neffects = ['frighten']\nsays = 'All goes quiet.'")
    })
}

proptest! {
    #![proptest_config(crate::seeded_cases(150))]
    #[test]
    fn the_clues_never_mislead_and_together_always_single_out_the_truth(
        drawing in prop::sample::select(vec![
            "#### #@G# ####",
            "######## #@.....# #....G.# ########",
            "########### #@.G.#.G.*# #....#....# ###########",
            ",,,,,,,,, ,@,,,,,G, ,,,,,,,,,",
            "########### #@..+..*.G# #...#.....# #.G.####'## #...+.....# ###########",
            "######### #@.#...?# #..G....# #..#....# #########",
        ]),
        rules in users_types(),
        (seed, random_ghosts, camera) in any::<(u64, bool, bool)>(),
    ) {
        let text = format!("{}\n[player]\nhealth = 100000\ncamera = {camera}", drawing.replace(' ', "\n"));
        let map = Map::from_bytes(text.as_bytes()).unwrap();
        let rules = Rules::from_toml(&rules).unwrap();
        let mut game = Setup { random_ghosts, ..Setup::new(&map, &rules, seed) }.start();
        // The tactician names a ghost only when the clues leave one answer.
        let mut bot = Bot::new(BotKind::Tactician);
        while game.outcome().is_none() && game.turn() < 600 {
            game.command(&bot.choose(&Seat::at(&game))).unwrap();
            assert_nothing_misleads(&game);
            let is_wrong = |event: &Event| matches!(event, Event::Named { right: false, .. });
            prop_assert!(!game.events.iter().any(|noticed| is_wrong(&noticed.event)));
        }
        prop_assert_eq!(game.outcome(), Some(Outcome::Cleared));
    }
}

#[test]
fn no_one_scrap_settles_what_holds_it() {
    let mut scene = haunted("####### #@?..G# #######", "shade").rules(STILL).start();
    scene.play(Command::Move(Dir::East));
    let tethers = |scene: &Scene| scene.game.view().cases[0].tethers.len();
    assert_eq!((tethers(&scene), scene.game.world.ghosts[GHOST].case.knows(Clue::Life)), (3, true));
    assert!(Tether::ALL.iter().all(|tether| !logs(&scene, tether.name())));
    for left in [2, 1] {
        scene.play(read(Evidence::Whispers));
        assert_eq!(tethers(&scene), left);
    }
    assert_eq!(scene.game.check(&read(Evidence::Whispers)), Err(Refusal::AlreadyRead));
}
