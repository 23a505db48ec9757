//! The contest of nerve at close quarters: pressing, demands, takedowns, doors and clocks.

use super::*;
use crate::grid::Tile;
use crate::turn::Refusal;
use crate::world::Status;
use Dir::*;

#[test]
fn someone_exposed_within_two_cells_is_pressed_and_cover_spares_them_unless_pinned() {
    let mut scene = Scene::new("####### #b=@.a# #.....# #....c# #d....# #######");
    assert_eq!(['a', 'b', 'c', 'd'].map(|who| scene.named(who, "pressed")), [-3, 0, -3, 0]);
    scene.play(Command::Suppress(scene.at('b')));
    assert_eq!(scene.named('b', "pressed"), -3);
}

#[test]
fn an_empty_gun_works_on_anyone_who_has_not_seen_it_run_dry() {
    let mut scene = Scene::stage("####### #b+@.a# #######")
        .fortitude('a', 20)
        .rules("[weapons.player]\nmagazine = 2")
        .start();
    scene.play(Command::Suppress(Pos::new(3, 1)));
    assert_eq!(scene.named('a', "pressed"), 0);
    scene.play(Command::Move(West));
    assert_eq!(scene.named('b', "pressed"), -3);
    scene.play(Command::Reload);
    assert!(scene.who('a').fears_gun_of(scene.game.world.player()));
}

#[test]
fn a_demand_is_at_gunpoint_from_four_cells_and_coming_closer_makes_it_new() {
    let mut scene = Scene::stage("########## #@....a#b# ##########")
        .fortitude('a', 19)
        .set('a', "ammo", 0)
        .rules("[utility.advance]\nbase = -99")
        .start();
    scene.play(Command::Demand);
    assert_eq!((scene.line('a', Factor::Challenged), scene.named('a', "gunpoint")), (-3, 0));
    scene.play(Command::Demand);
    assert!(scene.happened(|event| matches!(event, Event::Refused { .. })));
    scene.play(Command::Move(East));
    assert_eq!(scene.named('a', "gunpoint"), 0);
    scene.play(Command::Demand);
    assert_eq!((scene.line('a', Factor::Challenged), scene.named('a', "gunpoint")), (-3, -5));
}

#[test]
fn an_ignored_posturer_becomes_a_fighter_and_any_fall_takes_the_boldness_away() {
    let stage =
        || Scene::stage("########## #@......a# ##########").fortitude('a', 16).set('a', "ammo", 99);
    let mut scene = stage().start();
    scene.wait_until(20, |scene| scene.stance('a') == Stance::Fight);
    assert!(scene.named('a', "emboldened") >= 4);
    let mut scene = stage().start();
    scene.wait(7);
    assert_eq!(scene.named('a', "emboldened"), 2);
    scene.play(Command::Suppress(scene.at('a')));
    scene.wait(1);
    assert_eq!(scene.named('a', "emboldened"), 0);
}

#[test]
fn a_captured_leader_can_be_made_to_order_the_squad_to_give_up_once() {
    let mut scene = Scene::stage(
        "########################## #@l.+.a.+...+...+...+...b# ##########################",
    )
    .fortitude('l', 0)
    .start();
    let order = Command::Order(scene.id('l'));
    scene.play(order.clone());
    assert_eq!(['a', 'b'].map(|who| scene.named(who, "ordered")), [-4, 0]);
    assert_eq!(scene.game.check(&order), Err(Refusal::NoOrderToGive));
}

#[test]
fn a_takedown_is_sure_one_way_or_the_other() {
    let verdict = |start: u8, blind: bool| {
        let mut scene = Scene::stage("###### #@a#b# ######").fortitude('a', start).start();
        scene.who_mut('a').mind.timers.set(Timer::Blind, blind.into());
        let takedown = Command::TakeDown(scene.id('a'));
        let forecast = scene.game.forecast(&takedown).unwrap();
        let bump = scene.game.check(&Command::Move(East));
        assert_eq!(
            bump,
            forecast.short_by.map_or(Ok(takedown.clone()), |_| Err(Refusal::TooSteady))
        );
        scene.play(takedown);
        let is_hurt = scene.game.world.player_health().left < 1_000_000;
        assert_eq!(
            (scene.who('a').body.status == Status::Captured, is_hurt),
            (bump.is_ok(), bump.is_err())
        );
        (forecast.odds, forecast.short_by)
    };
    // Alone and pressed, each is five below its start.
    assert_eq!(verdict(15, false), (Some(100), None));
    assert_eq!(verdict(18, false), (Some(0), Some(3)));
    assert_eq!(verdict(18, true), (Some(100), None));
}

#[test]
fn a_door_shut_twice_in_a_fighters_face_is_kicked_in_and_the_fighter_gets_a_shot() {
    let mut scene = Scene::stage("########### #..@+..a..# ###########").fortitude('a', 20).start();
    let door = Pos::new(4, 1);
    let mut slams = 0;
    for _ in 0..30 {
        let can_slam = scene.game.check(&Command::Close(East)) == Ok(Command::Close(East));
        scene.play(if can_slam { Command::Close(East) } else { Command::Wait });
        slams += u32::from(can_slam);
        if scene.game.world.terrain.tile(door) == Tile::Floor {
            break;
        }
    }
    assert_eq!((slams, scene.game.world.terrain.tile(door)), (2, Tile::Floor));
    assert!(scene.who('a').sees_foe());
}

#[test]
fn a_gun_trained_on_a_door_is_shown_and_fires_as_the_door_opens() {
    let mut scene = Scene::stage("########## #@+.....a# ##########").fortitude('a', 20).start();
    scene.wait(1);
    assert_eq!(scene.game.view().covered, [Pos::new(2, 1)]);
    scene.play(Command::Move(East));
    assert!(scene.is_doing('a', "fire"));
}

#[test]
fn a_squadmate_frees_and_arms_a_prisoner_who_is_left_uncuffed() {
    let is_freed = |cuffed: bool| {
        let mut scene = Scene::stage("############ #.'@a..+..b# ############")
            .fortitude('a', 8)
            .fortitude('b', 15)
            .rules(HOLD_OUT)
            .start();
        assert!(scene.who('a').body.hands_up);
        scene.play(if cuffed { Command::Cuff(scene.id('a')) } else { Command::Wait });
        [Command::Move(West), Command::Move(West), Command::Close(East)]
            .into_iter()
            .for_each(|command| scene.play(command));
        (0..12).any(|_| {
            scene.wait(1);
            scene.named('a', "freed") > 0 && scene.who('a').body.armed
        })
    };
    assert_eq!([is_freed(false), is_freed(true)], [true, false]);
}

#[test]
fn every_clock_counts_down_to_what_it_names() {
    let mut scene = Scene::stage("########### #@.......a# ###########").calm().start();
    let due = scene.framed('a').notices_in.unwrap();
    assert_eq!(scene.wait_until(9, |scene| scene.who('a').is_aware()), u32::from(due));
    let mut scene = Scene::new(",,,,,,,,, ,@,#####, ,,,#.l.+, ,,,#####,");
    scene.wait(1);
    for happens in [EventKind::SentForHelp, EventKind::HelpArrived] {
        let due = scene.game.turn() + scene.game.view().clocks[0].turns;
        assert_eq!(
            scene.wait_until(40, |scene| scene.happened(|event| happens == event.into())),
            due
        );
    }
}

#[test]
fn firing_high_never_pins_the_player_two_turns_running() {
    let mut scene = Scene::stage("########## #@.....ab# #......cd# ##########")
        .rules("[utility.fire_high]\nbase = 999\n[factors.emboldened]\nenabled = false")
        .start();
    let pins = [(); 4].map(|()| {
        scene.wait(1);
        assert!(scene.is_doing('a', "fire_high"));
        scene.game.view().player.pinned
    });
    assert_eq!(pins, [true, false, true, false]);
}

#[test]
fn a_blow_is_announced_a_turn_ahead_and_a_posturer_never_lands_one() {
    let mut scene =
        Scene::stage("##### #@ab# #####").fortitude('a', 20).set('a', "ammo", 0).start();
    scene.wait(1);
    assert!(scene.framed('a').winding_up && scene.game.world.player_health().left == 1_000_000);
    scene.wait(1);
    assert!(scene.game.world.player_health().left < 1_000_000);
    let mut scene = Scene::stage("#### #@a# ####").fortitude('a', 18).start();
    (0..5).for_each(|_| scene.play(Command::Strike(scene.id('a'))));
    assert_eq!(
        (scene.stance('a'), scene.game.world.player_health().left),
        (Stance::Posture, 1_000_000)
    );
}

#[test]
fn being_shot_at_wounded_or_wrestled_is_remembered() {
    let mut scene = Scene::stage("##### #@ab# #####")
        .fortitude('a', 20)
        .rules("[weapons.player]\naccuracy = 255")
        .start();
    let ada = scene.id('a');
    [Command::TakeDown(ada), Command::Suppress(scene.at('a')), Command::Fire(ada)]
        .into_iter()
        .for_each(|command| scene.play(command));
    let deeds: Vec<String> =
        scene.framed('a').mind.memories.into_iter().map(|memory| memory.deed).collect();
    assert_eq!(deeds, ["wrestle", "shoot", "wound"]);
}

#[test]
fn no_fight_stands_still_against_a_player_who_only_waits() {
    for (start, rounds) in [(13, 0), (13, 8), (15, 8), (17, 8), (20, 0), (20, 99)] {
        let mut scene =
            Scene::stage("############### #@=.........=a# #.............# ###############")
                .fortitude('a', start)
                .set('a', "ammo", rounds)
                .rules(HOLD_OUT)
                .start();
        let states = (0..150).map(|_| {
            scene.wait(1);
            let ada = scene.who('a');
            let health = scene.game.world.player_health().left;
            (ada.sees_foe() && ada.stance().resists())
                .then(|| (ada.breakdown().free_total(), ada.pos(), health))
        });
        let states: Vec<_> = states.collect();
        let longest = states.chunk_by(|a, b| a == b && a.is_some()).map(<[_]>::len).max();
        assert!(longest < Some(10), "{start} with {rounds} rounds: {longest:?}");
    }
}

#[test]
fn a_squads_losses_tell_on_those_who_are_left() {
    let mut scene = Scene::stage("######### #a@b..+c# #aaa##### #########").calm().start();
    for fallen in scene.game.world.people.npcs_mut().filter(|person| person.name() != "c") {
        fallen.retire(Status::Captured);
    }
    scene.wait(1);
    scene.play(Command::Suppress(Pos::new(5, 1)));
    assert_eq!(scene.named('c', "losses"), -1);
}

#[test]
fn a_pinned_runner_stays_where_it_is() {
    let mut scene =
        Scene::stage("############, #@....a....+, ############,").fortitude('a', 12).start();
    scene.play(Command::Suppress(scene.at('a')));
    scene.wait(3);
    assert_eq!((scene.stance('a'), scene.at('a')), (Stance::Flee, Pos::new(6, 1)));
}
