//! The overlay, on a game and on a bot's game.

use super::*;

#[test]
fn the_overlay_jumps_to_the_last_change_of_stance_and_plays_on_from_an_edit() {
    let mut rig = Rig::playing(
        Stage::stage("############, #@....a....+, ############,").fortitude('a', 15).start().game,
    );
    rig.keys(". d Enter . . D")
        .assert_shows("On turn 2 a went from posture to flee, 13 to 10: told to surrender (-3).");
    rig.keys("s").assert_shows("Turn 2 of 4");
    rig.keys("g 1 Enter + ! + + .").assert_shows("POSTURE");
    rig.assert_shows("told to surrender");
}

#[test]
fn a_memory_that_is_hearsay_names_its_teller() {
    use crate::mind::Actor;
    let stage = Stage::stage("######### #@#ad..b# #######.# #######c# #########");
    let mut scene =
        "abcd".chars().fold(stage, |all, one| all.set(one, "sentry", true)).calm().start();
    let [doer, victim] = ['a', 'd'].map(|letter| Actor::Person(scene.id(letter)));
    let crate::game::Game { rules, world, events, .. } = &mut scene.game;
    crate::turn::deeds::do_deed(
        rules,
        world,
        events,
        doer,
        victim,
        crate::text::Name::new("strike"),
    );
    let mut rig = Rig::playing(scene.game);
    rig.resize(140, 30).keys(". D 3");
    let names_teller = |_| rig.keys("Tab").text().contains("a: strike d, as told by b");
    assert!((0..4).any(names_teller));
}

#[test]
fn a_campaign_asks_before_the_overlay_and_is_then_unscored() {
    let mut rig = Rig::title();
    rig.keys("n Enter Enter D").assert_shows("will not be scored");
    rig.keys("!").assert_shows("1 morale");
    rig.keys("Esc Esc t c D").assert_shows("1 morale");
}

#[test]
fn going_to_a_turn_gets_there_or_says_why_not() {
    let mut rig = watching("tannery", 2);
    rig.keys("D g 1 1 8 Enter").assert_shows("Turn 118 of 118");
    rig.keys("g 9 9 9 9 Enter");
    while rig.app.wake_after().is_some() {
        rig.send(Input::Tick);
    }
    rig.assert_shows("The game ended first");
}

#[test]
fn the_timeline_runs_until_a_kind_of_event_and_moves_between_them() {
    let mut rig = watching("ten", 1);
    let changed = |rig: &Rig| {
        let events = rig.game().frame().events;
        assert!(events.iter().any(|event| matches!(event, crate::turn::Event::Stance { .. })));
        rig.game().turn()
    };
    let first = changed(rig.keys("D t s t a n Enter U"));
    let second = changed(rig.keys("U"));
    assert!(first < second);
    assert_eq!([changed(rig.keys("E")), changed(rig.keys("e"))], [first, second]);
    rig.keys("e").assert_shows("no later one");
}

#[test]
fn a_rout_is_traced_to_whoever_started_it_and_walked_back() {
    let mut rig = Rig::playing(
        Stage::stage("##############, #@....a.b.c.d+, #............+, ##############,")
            .fortitude('a', 11)
            .fortitude('b', 12)
            .start()
            .game,
    );
    rig.keys("D r").assert_shows("Nobody has broken");
    insta::assert_snapshot!(rig.keys("Esc d Enter . D r").text());
    assert_eq!([rig.keys("r").game().turn(), rig.keys("r").game().turn()], [2, 1]);
}

#[test]
fn a_large_terminal_shows_morale_utility_and_mind_together() {
    let mut rig = watching("ten", 1);
    insta::assert_snapshot!(rig.resize(160, 45).keys("D g 1 Enter").text());
}

#[test]
fn at_the_end_of_an_arena_the_overlay_tells_how_the_beaten_side_lost_each_of_its_people() {
    let mut rig = Rig::playing(crate::game::tests::bundled("arena", 1));
    rig.resize(160, 45);
    while rig.game().outcome().is_none() {
        rig.keys(".");
    }
    let frame = rig.game().frame();
    let text = rig.keys("D r").text();
    let (_, account) = text.split_once("0 of 5 still resist").expect(&text);
    for loser in frame.enemies.iter().filter(|enemy| enemy.side != frame.winners[0]) {
        assert!(account.contains(&format!(" {} ", loser.name)), "no {} in\n{text}", loser.name);
    }
}
