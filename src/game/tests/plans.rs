//! Plans: each is called, works if left alone, and can be wrecked by a broken nerve.

use super::*;
use crate::turn::Undoing;
use crate::world::Status;

/// The player is in a hall with a door to the east and one to the south, and a way round.
const TWO_DOORS: &str = "################
                         #......#.......#
                         #..@...+..a.l..#
                         #......#...b...#
                         ###+######.#####
                         #..............#
                         ################";

/// Rules under which only one plan is ever called.
fn only(plan: &str) -> String {
    let names = Rules::standard().plans.iter().map(|rule| rule.name).collect::<Vec<_>>();
    let switch = |name: &Name| format!("plans.{name}.enabled = {}\n", name.as_str() == plan);
    format!("{}{HOLD_OUT}", String::from_iter(names.iter().map(switch)))
}

fn called(stage: Stage, plan: &str) -> Scene {
    let mut scene = stage.rules(&only(plan)).start();
    scene.wait_until(12, |scene| !scene.game.frame().plans.is_empty());
    scene
}

fn rush() -> Scene {
    called(Scene::stage(TWO_DOORS).fortitude('a', 18).fortitude('b', 18).fortitude('l', 12), "rush")
}

fn saw(scene: &Scene, kind: EventKind) -> bool {
    scene.happened(|event| kind == event.into())
}

fn failed(scene: &Scene, wanted: Undoing) -> bool {
    scene.happened(|event| matches!(*event, Event::PlanFailed { why, .. } if why == wanted))
}

/// Takes points off someone, as a verb would.
fn shake(scene: &mut Scene, letter: char, points: i16) {
    scene.who_mut(letter).identity.fortitude -= points;
    scene.wait(1);
}

#[test]
fn a_rush_gathers_at_two_doors_counts_down_and_comes_together_with_guns_up() {
    let mut scene = rush();
    let plan = scene.game.frame().plans.remove(0);
    let mut stations: Vec<Pos> = plan.parts.iter().map(|part| part.station).collect();
    stations.sort();
    assert_eq!(stations, [Pos::new(3, 5), Pos::new(8, 2)]);
    scene.wait(plan.goes_in - 1);
    assert!(saw(&scene, EventKind::Countdown) && scene.game.view().enemies.is_empty());
    assert_eq!(['a', 'b'].map(|who| scene.named(who, "orders")), [4, 4]);
    scene.wait(1);
    assert_eq!(scene.game.view().enemies.iter().filter(|enemy| enemy.aim.is_some()).count(), 2);
    scene.wait(1);
    assert!(saw(&scene, EventKind::Shot) && saw(&scene, EventKind::PlanDone));
}

#[test]
fn an_order_makes_a_fighter_of_a_posturer_at_once() {
    let stage = Scene::stage(TWO_DOORS).fortitude('a', 12).fortitude('b', 20).fortitude('l', 10);
    let mut scene = called(stage, "rush");
    assert_eq!(scene.stance('a'), Stance::Posture);
    scene.wait(1);
    assert_eq!(scene.stance('a'), Stance::Fight);
}

#[test]
fn one_who_balks_is_bullied_once_and_the_next_time_the_plan_fails_and_costs_them_all() {
    let mut scene = rush();
    scene.wait(1);
    let margin = scene.who('a').breakdown().total() - 16;
    shake(&mut scene, 'a', margin as i16);
    assert!(saw(&scene, EventKind::Balked) && saw(&scene, EventKind::Bullied));
    assert_eq!((scene.stance('a'), scene.named('a', "orders")), (Stance::Fight, 8));
    shake(&mut scene, 'a', 6);
    assert!(failed(&scene, Undoing::Nerve));
    assert_eq!(['a', 'b', 'l'].map(|who| scene.named(who, "plan_failed")), [-4; 3]);
    assert_eq!(scene.named('b', "orders"), 0);
}

#[test]
fn one_who_is_past_bullying_is_replaced_if_anyone_is_spare() {
    let stage = Scene::stage(TWO_DOORS).fortitude('a', 18).fortitude('b', 18).fortitude('l', 20);
    let rules = only("rush").replace(
        "[squads]",
        "plans.rush.parts = [{ needs = 'fight', told = '{who}', until = 'wounded' }]\n[squads]",
    );
    let mut scene = stage.rules(&rules).start();
    scene.wait(1);
    shake(&mut scene, 'a', 15);
    assert!(saw(&scene, EventKind::Swapped));
    assert_eq!(scene.game.frame().plans[0].parts[0].who, scene.id('b'));
}

#[test]
fn once_it_is_under_way_one_balk_stops_only_that_person() {
    let mut scene = rush();
    scene.wait(scene.game.frame().plans[0].goes_in);
    shake(&mut scene, 'a', 14);
    assert!(saw(&scene, EventKind::Balked) && !saw(&scene, EventKind::PlanFailed));
    assert!(saw(&scene, EventKind::Shot));
}

#[test]
fn with_the_leader_gone_there_is_no_plan_until_someone_takes_over() {
    let mut scene = rush();
    scene.who_mut('l').retire(Status::Captured);
    scene.wait(1);
    assert!(failed(&scene, Undoing::Loss));
    let lost = scene.game.turn();
    let took_over = scene.wait_until(20, |scene| {
        assert!(scene.game.frame().plans.is_empty() || saw(scene, EventKind::TookOver));
        saw(scene, EventKind::TookOver)
    });
    assert_eq!(took_over - lost, u32::from(scene.game.rules.planning.takeover_turns));
}

#[test]
fn a_plan_out_of_earshot_is_not_shown_until_its_countdown_is_heard() {
    let stage = Scene::stage(TWO_DOORS).fortitude('a', 18).fortitude('b', 18).fortitude('l', 12);
    let mut scene = stage.rules(&format!("senses.order = 9\n{}", only("rush"))).start();
    scene.wait_until(5, |scene| !scene.game.frame().plans.is_empty());
    let view = serde_json::json!(scene.game.view()).to_string();
    assert!(scene.game.view().plans.is_empty() && !view.contains("rush"), "{view}");
    scene.wait_until(15, |scene| !scene.game.view().plans.is_empty());
    assert!(scene.game.view().plans[0].parts.iter().all(|part| part.margin.is_none()));
}

#[test]
fn one_fires_high_while_another_goes_round_the_cover() {
    let hall = "############## #............# #............# #............# #..@=....a.l.# #.........b..# ##############";
    let stage = Scene::stage(hall).fortitude('a', 9).fortitude('b', 18).fortitude('l', 11);
    let mut scene = called(stage, "pin_and_flank");
    let mut bursts = 0;

    while !saw(&scene, EventKind::PlanDone) && scene.game.turn() < 20 {
        bursts += u32::from(scene.is_doing('a', "pin_down"));
        scene.wait(1);
    }
    assert!(saw(&scene, EventKind::PlanDone) && bursts > 1);
}

#[test]
fn a_sweep_finds_with_lanterns_someone_who_hides_in_the_dark() {
    let stage = Scene::stage(TWO_DOORS).night().fortitude('a', 20).fortitude('b', 18);
    let mut scene = called(stage, "sweep");
    scene.wait(1);
    let pair = scene.game.frame().plans[0].parts.iter().map(|part| part.who).collect::<Vec<_>>();
    assert!(pair.len() == 2 && pair.iter().all(|&who| scene.game.world.lights.has_lantern(who)));
    scene.wait_until(25, |scene| saw(scene, EventKind::PlanDone));
}

#[test]
fn a_bomb_is_marked_two_turns_ahead_and_hurts_only_those_who_stay() {
    for steps in [0, 2] {
        let stage = Scene::stage(TWO_DOORS).fortitude('a', 18).fortitude('b', 5).fortitude('l', 12);
        let mut scene = called(stage.set('a', "ammo", 1), "flush_out");
        scene.wait_until(15, |scene| saw(scene, EventKind::BombThrown));
        assert_eq!(scene.game.view().bombs[0].turns, 2);
        scene.who_mut('a').retire(Status::Captured);
        for turn in 0..2 {
            scene.play(if turn < steps { Command::Move(Dir::West) } else { Command::Wait });
        }
        assert!(saw(&scene, EventKind::Blast));
        assert_eq!(saw(&scene, EventKind::PlayerHurt), steps == 0);
    }
}

#[test]
fn a_wedge_puts_a_plan_off_but_does_not_run_its_clock_out() {
    let house = "############ #...@+..a.l# #....#.....# ############";
    let stage = Scene::stage(house).fortitude('a', 20).fortitude('l', 12);
    let mut scene = called(stage, "flush_out");
    scene.play(Command::Wedge(Dir::East));
    scene.wait_until(20, |scene| saw(scene, EventKind::DoorKicked) || failed(scene, Undoing::Time));
    scene.wait_until(5, |scene| saw(scene, EventKind::BombThrown) || failed(scene, Undoing::Time));
    assert!(saw(&scene, EventKind::BombThrown));
}

#[test]
fn a_mauled_squad_falls_back_to_one_room_and_covers_its_door() {
    let house = "###################### #@.+.....#.....#.....# #..#.c.d.+.ab..+.....# #..#.....#..l..#.....# ######################";
    let stage = Scene::stage(house).fortitude('a', 20).fortitude('b', 20);
    let mut scene = stage.rules(&only("last_room")).start();
    "cd".chars().for_each(|who| scene.who_mut(who).retire(Status::Dead));
    scene.wait_until(15, |scene| {
        scene.is_doing('a', "cover_door") && scene.is_doing('b', "cover_door")
    });
    let layout = scene.game.world.map.layout();
    assert_eq!(layout.room_at(scene.at('a')), layout.room_at(scene.at('b')));
}

#[test]
fn a_party_comes_for_a_cuffed_prisoner_who_is_then_back_in_the_fight() {
    let house =
        "################ #@#..c..+..a.l.# #.##########.### #..............# ################";
    let mut scene = Scene::stage(house).fortitude('a', 18).rules(&only("retake")).start();
    scene.who_mut('c').retire(Status::Captured);
    scene.wait_until(25, |scene| saw(scene, EventKind::PlanDone));
    scene.wait(1);
    assert!(scene.who('c').is_active() && scene.stance('c').resists() && scene.who('c').body.armed);
}

#[test]
fn gunpoint_falls_on_one_and_a_demand_that_moves_nobody_is_defied() {
    let stage = || Scene::stage("######## #@..ab.# ########").fortitude('a', 20).fortitude('b', 14);
    let mut scene = stage().start();
    assert!(scene.game.forecast(&Command::Demand).unwrap().upshot.defied);
    scene.play(Command::Demand);
    assert_eq!(['a', 'b'].map(|who| scene.named(who, "gunpoint")), [-5, 0]);
    assert_eq!(['a', 'b'].map(|who| scene.named(who, "defied")), [4, 4]);

    let mut scene = stage().start();
    let demand: Command = serde_json::from_str(r#"{"do": "demand", "who": 1}"#).unwrap();
    scene.play(demand);
    assert_eq!((scene.stance('b'), scene.named('a', "defied")), (Stance::Surrender, 0));
}

#[test]
fn the_forecast_of_a_wreck_and_of_defiance_is_what_happens_in_whole_games() {
    let mut wrecks = 0;
    let mut defiances = 0;
    for seed in 1..=3 {
        let mut game = bundled("tannery", seed);
        let mut bot = Bot::new(BotKind::Greedy);
        while game.turn() < 250 && game.outcome().is_none() {
            let view = game.view();
            let is_sure = |command: &&Command| {
                matches!(
                    command,
                    Command::DemandOf(_) | Command::Suppress(_) | Command::Flashbang(_)
                )
            };
            for command in view.legal.iter().filter(is_sure).step_by(2) {
                let forecast = game.forecast(command).unwrap();
                let mut next = game.clone();
                next.command(command).unwrap();
                let upshot = crate::game::Upshot::of(
                    &game,
                    &next.world,
                    &next.events,
                    &Vec::from_iter(view.active_people().map(|one| one.id)),
                );
                assert_eq!(forecast.upshot, upshot, "{command:?} on turn {}", game.turn());
                for foreseen in &forecast.success {
                    assert_eq!(next.world.people[foreseen.id].breakdown(), &foreseen.breakdown);
                }
                wrecks += forecast.upshot.wrecks.len();
                defiances += usize::from(forecast.upshot.defied);
            }
            game.command(&bot.choose(&Seat::at(&game))).unwrap();
        }
    }
    assert!(wrecks > 20 && defiances > 20, "{wrecks} and {defiances}");
}
