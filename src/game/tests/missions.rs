//! Objectives, the duties against them, and triggers.

use super::*;
use crate::rules::Task;
use crate::turn::Refusal;
use crate::world::{Outcome, Phase, Standing, Status};

/// A row between two walls, which is open to the street at its east end.
fn row(row: &str, mission: &str) -> Stage {
    let wall = "#".repeat(row.len() + 1);
    Scene::stage(&format!("{wall},, #{row},, {wall},,")).mission(mission).rules(HOLD_OUT)
}

fn objective(keys: &str) -> String {
    format!("[[objectives]]\n{}\n", keys.replace(", ", "\n"))
}

fn turns_left(scene: &Scene) -> Option<u32> {
    scene.game.view().objectives[0].turns_left(scene.game.turn())
}

fn standings(scene: &Scene) -> Vec<Standing> {
    scene.game.view().objectives.iter().map(|objective| objective.state).collect()
}

/// So that someone of ordinary nerve is at posture while on duty.
const LIGHT_DUTY: &str = "[factors.orders]\nelse.value = 3\n";

#[test]
fn a_map_with_no_objectives_asks_for_a_clearing_and_cannot_be_failed() {
    let scene = row("@...a", "").start();
    let view = scene.game.view();
    assert_eq!((view.objectives[0].task, view.objectives.len()), (Task::Clear, 1));
    assert!(scene.game.frame().objectives.is_empty() && view.objectives[0].clock.is_none());
}

#[test]
fn a_clock_waits_for_the_alarm_and_then_runs_out_when_it_says() {
    let scene = row("@+...~a.", &objective("do = 'seize', clock = 5")).fortitude('a', 20);
    let mut scene = scene.calm().start();
    scene.wait(9);
    assert_eq!(turns_left(&scene), None);
    scene.play(Command::Move(Dir::East));
    scene.wait_until(6, |scene| turns_left(scene) == Some(4));
    assert_eq!((scene.at('a'), scene.named('a', "orders")), (Pos::new(6, 1), 8));
    scene.wait(3);
    assert_eq!((turns_left(&scene), scene.game.outcome()), (Some(1), None));
    scene.wait(1);
    assert_eq!(scene.game.outcome(), Some(Outcome::Failed));
    assert!(
        scene.game.view().log().any(|line| line == "Failed to seize the papers: a burns them.")
    );
}

#[test]
fn a_hostage_who_turns_on_the_keeper_raises_no_alarm() {
    let mut scene = row("@+..ha", &objective("do = 'rescue'")).calm().start();
    let news = scene.game.world.whereabouts(scene.id('h'));
    scene.who_mut('a').mind.awareness.see(news);
    scene.wait(3);
    assert_eq!(turns_left(&scene), None);
}

#[test]
fn breaking_the_keeper_stops_the_clock_as_forecast_until_another_takes_it_up() {
    let stage = row("@...~a+...b", &objective("do = 'seize', guard = 'a'")).fortitude('b', 16);
    let mut scene = stage.rules(LIGHT_DUTY).start();
    scene.wait(2);
    let demand = Command::DemandOf(scene.id('a'));
    assert_eq!(scene.game.forecast(&demand).unwrap().upshot.stops, [0]);
    scene.play(demand);
    assert_eq!(turns_left(&scene), None);
    scene.who_mut('a').retire(Status::Captured);
    let dropped = scene.game.turn();
    let waited = scene.wait_until(9, |scene| turns_left(scene).is_some()) - dropped;
    assert_eq!((waited, scene.game.view().objectives[0].keeper()), (7, Some(scene.id('b'))));
}

#[test]
fn taking_the_papers_ends_the_mission_though_the_building_is_still_held() {
    let mut scene = row("@~+..a", &objective("do = 'seize'")).calm().start();
    assert_eq!(scene.game.forecast(&Command::Move(Dir::East)).unwrap().upshot.wins, [0]);
    scene.play(Command::Move(Dir::East));
    assert_eq!(scene.game.outcome(), Some(Outcome::Cleared));
}

#[test]
fn an_optional_objective_may_be_stayed_for_left_or_lost() {
    let both = objective("do = 'seize'")
        + &objective("do = 'arrest', who = 'A', optional = true, by_turn = 4");
    let mut scene = row("@~+..a", &both).calm().start();
    assert_eq!(scene.game.check(&Command::Leave), Err(Refusal::NotSecured));
    scene.play(Command::Move(Dir::East));
    assert_eq!(scene.game.world.phase, Phase::Secured);
    let mut left = scene.game.clone();
    left.command(&Command::Leave).unwrap();
    scene.wait(3);
    assert_eq!(standings(&scene), [Standing::Won, Standing::Lost]);
    assert_eq!([left.outcome(), scene.game.outcome()], [Some(Outcome::Cleared); 2]);
}

#[test]
fn an_arrest_is_won_alive_and_lost_by_a_death_or_an_escape() {
    let stage = row("@a...+b", &objective("do = 'arrest', who = 'a'"));
    let mut taken = stage.clone().fortitude('a', 0).start();
    taken.play(Command::Cuff(taken.id('a')));
    let mut shot = stage.fortitude('a', 0).start();
    let kill = Command::KillPrisoner(shot.id('a'));
    assert_eq!(shot.game.forecast(&kill).unwrap().upshot.loses, [0]);
    shot.play(kill);
    let mut gone =
        row("@......a", &objective("do = 'arrest', who = 'a'")).fortitude('a', 19).start();
    assert_eq!(turns_left(&gone), Some(41));
    gone.wait(1);
    assert_eq!(turns_left(&gone), Some(4), "it hurries on seeing a foe");
    assert!(gone.game.view().log().any(|line| line == "A has seen you, and the clock jumps."));
    gone.wait_until(8, |scene| scene.game.outcome().is_some());
    assert_eq!(
        [taken, shot, gone].map(|scene| scene.game.outcome()),
        [Outcome::Cleared, Outcome::Failed, Outcome::Failed].map(Some)
    );
}

fn stand_off() -> Stage {
    let stage = row("@....ha....", &objective("do = 'rescue'")).set('a', "kind", "'zealot'");
    stage.fortitude('a', 18)
}

#[test]
fn a_hostage_is_shot_when_the_clock_says_and_no_sooner() {
    let mut scene = stand_off().start();
    scene.wait(1);
    assert_eq!(turns_left(&scene), Some(4));
    scene.wait(3);
    assert!(scene.who('h').is_active() && turns_left(&scene) == Some(1));
    scene.wait(1);
    assert_eq!(
        (scene.who('h').body.status, scene.game.outcome()),
        (Status::Dead, Some(Outcome::Failed))
    );
}

#[test]
fn whoever_has_a_gun_to_a_hostage_is_a_sure_shot() {
    let mut scene = stand_off().start();
    scene.wait(1);
    let shot = Command::Fire(scene.id('a'));
    let forecast = scene.game.forecast(&shot).unwrap();
    assert_eq!((forecast.odds, forecast.failure), (Some(100), None));
    scene.play(shot);
    assert_eq!(scene.who('a').body.status, Status::Dead);
}

#[test]
fn or_can_be_talked_down_though_a_zealot_hears_no_other_demand() {
    let mut scene = stand_off().start();
    scene.wait(1);
    for heard in 1..=7 {
        scene.play(Command::DemandOf(scene.id('a')));
        assert_eq!((scene.named('a', "talked_down"), scene.named('a', "defied")), (-2 * heard, 0));
    }
    assert!(scene.stance('a') == Stance::Flee && scene.who('h').is_active());
}

#[test]
fn a_hostage_cannot_be_snatched_from_under_the_gun_by_any_means() {
    let stage = row("@ha....", &objective("do = 'rescue'")).set('a', "kind", "'zealot'");
    let mut scene = stage.fortitude('a', 20).fortitude('h', 11).start();
    scene.wait(1);
    let hostage = scene.id('h');
    let is_refused =
        |scene: &Scene, command: Command| scene.game.check(&command) == Err(Refusal::AtGunpoint);
    assert!(is_refused(&scene, Command::Free(hostage)));
    assert!(is_refused(&scene, Command::TakeDown(hostage)));
    scene.play(Command::DemandOf(hostage));
    assert!(is_refused(&scene, Command::Cuff(hostage)));
    assert!(is_refused(&scene, Command::Release(hostage)));
}

#[test]
fn at_posture_the_hostage_is_dragged_off_and_not_shot() {
    let rules = format!("{LIGHT_DUTY}[factors.emboldened]\nenabled = false");
    let mut scene = stand_off().fortitude('a', 13).rules(&rules).start();
    scene.wait_until(22, |scene| scene.game.outcome().is_some());
    assert!(scene.happened(|event| matches!(event, Event::CarriedOff { .. })));
    assert_eq!(
        (scene.who('h').body.status, scene.game.outcome()),
        (Status::Escaped, Some(Outcome::Failed))
    );
}

#[test]
fn a_hostage_is_freed_by_walking_in_but_not_from_under_a_gun() {
    let mut held = row("@ha", &objective("do = 'rescue'")).fortitude('a', 20).start();
    held.wait(1);
    assert_eq!(held.game.check(&Command::Move(Dir::East)), Err(Refusal::AtGunpoint));
    let mut alone = row("@h+..a", &objective("do = 'rescue'")).calm().start();
    assert_eq!(alone.game.check(&Command::Move(Dir::East)), Ok(Command::Free(alone.id('h'))));
    alone.play(Command::Move(Dir::East));
    assert_eq!(alone.game.outcome(), Some(Outcome::Cleared));
}

#[test]
fn a_miss_hits_a_hostage_who_is_bolting_past_and_the_forecast_says_so() {
    let stage = Scene::stage("############ #@.h......a# #..........' ############").mission("");
    let mut scene = stage.rules(HOLD_OUT).fortitude('h', 9).fortitude('a', 14).start();
    let shot = Command::Fire(scene.id('a'));
    let hits = |scene: &Scene| scene.game.forecast(&shot).unwrap().if_it_fails.unwrap().hits;
    assert_eq!(hits(&scene), None, "it is keeping its head down");
    scene.who_mut('h').mind.action = Some(Name::new("bolt"));
    assert_eq!(hits(&scene), Some(scene.id('h')));
}

#[test]
fn a_room_is_held_by_lasting_and_lost_to_whoever_takes_it() {
    let stage = |turn: u32| {
        let terms = format!(
            "[labels]\n'4,1' = 'hall'\n{}",
            objective(&format!("do = 'hold', room = 'hall', by_turn = {turn}"))
        );
        let stage = Scene::stage("############# #@#.....+.a.# #.+.....#...# #############");
        stage.mission(&terms).rules(HOLD_OUT)
    };
    let outcomes = [6, 60].map(|turn| {
        let mut scene = stage(turn).start();
        scene.wait_until(30, |scene| scene.game.outcome().is_some());
        scene.game.outcome()
    });
    assert_eq!(outcomes, [Some(Outcome::Cleared), Some(Outcome::Failed)]);
}

#[test]
fn a_clearing_with_a_clock_is_lost_when_help_comes() {
    let mut scene = row("@+..l", &objective("do = 'clear', clock = 3")).start();
    scene.wait(3);
    assert!(scene.is_doing('l', "signal") && scene.game.outcome() == Some(Outcome::Failed));
}

#[test]
fn a_ghost_to_be_laid_keeps_the_mission_open_once_the_building_is_clear() {
    let mut scene = row("@a..G", &objective("do = 'lay'")).fortitude('a', 0).start();
    scene.play(Command::Cuff(scene.id('a')));
    assert_eq!((scene.game.world.is_all_clear(), scene.game.world.phase), (true, Phase::Playing));
    scene.game.world.ghosts.iter_mut().for_each(|ghost| ghost.at_rest = true);
    scene.wait(1);
    assert_eq!(scene.game.outcome(), Some(Outcome::Cleared));
}

#[test]
fn triggers_say_bring_and_add_on_a_turn_a_room_or_an_objective() {
    let triggers = "[labels]\n'4,1' = 'den'\n\
        [[triggers]]\non_turn = 1\nsay = 'Now.'\n\
        [[triggers]]\nentering = 'den'\nbring = 'be'\nat = '9,1'\n\
        [[triggers]]\nwon = 1\nobjective = { do = 'arrest', who = 'a' }\n";
    let mut scene = row("@'~..+a...", &(objective("do = 'seize'") + triggers)).calm().start();
    scene.play(Command::Move(Dir::East));
    assert!(scene.game.view().log().any(|line| line == "Now."));
    assert_eq!(scene.game.world.people.npc_count(), 1);
    scene.play(Command::Move(Dir::East));
    assert!(scene.game.world.people.npc_count() == 3 && scene.who('b').is_aware());
    assert_eq!(
        (standings(&scene), scene.game.outcome()),
        (vec![Standing::Won, Standing::Open], None)
    );
    scene.wait(2);
    assert_eq!(scene.game.world.people.npc_count(), 3, "each fires once");
}

#[test]
fn a_flashbang_from_an_unseen_hand_sets_two_gangs_on_each_other() {
    let mut game =
        Setup { entry: Some(0), ..Setup::new(&bundled_map("feud"), &Rules::standard(), 2) }.start();
    game.command(&Command::Flashbang(Pos::new(25, 6))).unwrap();
    let rivals_known = game.world.people.npcs().filter(|person| {
        person
            .mind
            .awareness
            .worst()
            .is_some_and(|foe| game.world.is_enemy(&game.world.people[foe.who]))
    });
    let sides: std::collections::BTreeSet<_> = rivals_known.map(|person| person.side).collect();
    assert_eq!(sides.len(), 2);
}

#[test]
fn each_way_in_is_a_start_with_the_partner_beside_it_and_the_plan_known() {
    let map = bundled_map("bank");
    for (index, way) in map.ways_in().into_iter().enumerate() {
        let game = Setup { entry: Some(index), ..Setup::new(&map, &Rules::standard(), 1) }.start();
        let view = game.view();
        assert_eq!(view.player.pos, way.at);
        assert_eq!(view.others[0].pos.steps_to(way.at), 1);
        assert_eq!(view.grid(), map.tiles().rows(crate::grid::Tile::glyph));
        assert!(view.explore().is_some(), "the rooms are still to be seen");
    }
}

#[test]
fn a_maps_own_rules_lie_over_the_files_and_under_the_command_lines() {
    let stage = Scene::stage("###### #@.ab# ######").mission("[rules.factors.allies]\nvalue = 3");
    let scene = stage.rules("[factors.allies]\nvalue = 5").start();
    assert_eq!(scene.line('a', Factor::Allies), 3);
    let rules = Rules::standard().overridden(&["factors.allies.value=4".parse().unwrap()]).unwrap();
    let scene = Scene { game: Setup::new(&scene.game.world.map, &rules, 1).start() };
    assert_eq!(scene.line('a', Factor::Allies), 4);
}
