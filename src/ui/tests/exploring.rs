//! Exploring and waiting, which spend many turns for one key.

use super::*;
use crate::map::Light;
use crate::map::generate::{Brief, generate};

#[test]
fn on_a_hundred_night_maps_exploring_finishes_and_never_returns_to_whom_it_has_found() {
    let mut undisturbed = 0;
    for seed in 0..100 {
        let brief = Brief {
            seed,
            width: 30,
            height: 18,
            enemies: 3,
            light: Light::Night,
            ..Brief::default()
        };
        let mut map = Map::from_bytes(generate(&brief).unwrap().as_bytes()).unwrap();
        // Sleepers stay where they are found, so that going back to one can be told from meeting one.
        for (_, figure) in &mut std::sync::Arc::get_mut(&mut map.blueprint).unwrap().figures {
            figure.asleep = Some(true);
            figure.sentry = Some(true);
        }
        let mut rig = Rig::playing(Setup::new(&map, &Rules::standard(), seed).start());
        for keys in 0.. {
            let before = rig.game().view();
            let is_found = |pos: Pos| before.found.values().any(|&place| place == Some(pos));
            let way = before.explore_afresh().unwrap_or_default();
            assert!(!way.into_iter().any(is_found), "seed {seed} goes back");
            if rig.keys("o").game().turn() == before.turn {
                break;
            }
            assert!(keys < 30 && rig.game().turn() < 500, "seed {seed} does not finish");
        }
        undisturbed += usize::from(!rig.text().contains("Not while"));
    }
    assert!(undisturbed >= 50, "{undisturbed}");
}

#[test]
fn the_dark_is_not_combed_once_everyone_is_found() {
    let drawing = "############################## #............#...............# #@...........+...............# \
        #............#......###......# #............#......#a#......# #............#......#+#......# \
        #............#...............# ##############################";
    let stage = Stage::stage(drawing).calm().set('a', "asleep", true).set('a', "sentry", true);
    let [day, night] = [stage.clone(), stage.night()].map(|stage| {
        let mut rig = Rig::playing(stage.start().game);
        rig.keys("o o o o o o o");
        assert!(rig.text().matches("You hear someone").count() <= 1);
        rig.game().turn()
    });
    assert!(night <= day * 3 / 2, "{night} turns by night, and {day} by day");
}

#[test]
fn exploring_stops_when_someone_notices_even_if_he_runs() {
    let drawing = ",,,,,,,,,,,,,,,,,,,,,,,, ,,,,,,,,,,,,,,########,, ,@,,,,,,,,,,,,\".a....#,, \
        ,,,,,,,,,,,,,,#......#,, ,,,,,,,,,,,,,,######+#,, ,,,,,,,,,,,,,,,,,,,,,,,,";
    let mut rig = Rig::playing(Stage::stage(drawing).calm().fortitude('a', 9).start().game);
    for _ in 0..4 {
        if rig.keys("o").game().world.people.npcs().any(|person| person.mind.alert) {
            return rig.assert_shows("You stop: a has noticed you.");
        }
    }
    panic!("he never noticed");
}

#[test]
fn someone_who_can_do_no_harm_does_not_stop_exploring() {
    let drawing = "#################### #b.................# ##################.# #..........@.......# \
        #.........#\"#......# #.........#a#......# ####################";
    let stage = Stage::stage(drawing).set('a', "ammo", 0).set('b', "asleep", true);
    let mut rig = Rig::playing(stage.start().game);
    assert!(rig.keys("o o o").game().turn() > 10, "{}", rig.text());
}

#[test]
fn one_key_waits_until_something_happens_and_waiting_into_a_shot_is_flagged_first() {
    let mut rig = Rig::playing(Stage::stage("####### #@..#a# #######").calm().start().game);
    assert!(rig.keys(",").game().turn() > 5);
    let mut rig =
        Rig::playing(Stage::stage("######## #@....a# ########").fortitude('a', 20).start().game);
    let health = rig.game().view().player.health;
    rig.keys(". . . . , , . .").assert_shows("If you wait, a fires at you (");
    let turn = rig.game().turn();
    assert_eq!(rig.game().view().player.health, health);
    assert_eq!(rig.keys("!").game().turn(), turn + 1);
}
