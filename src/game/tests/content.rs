//! Lines, kinds, traits, weapons and abilities that are written as data.

use super::*;
use crate::rules::{Condition, Fact, Subject};
use crate::text::Name;

fn added(name: &str) -> Factor {
    Factor::Added(Name::new(name))
}

const HALL: &str = "############ #@......a.b# #........c.# ############";

#[test]
fn a_line_holds_when_all_its_facts_do_and_none_of_its_exceptions() {
    let rules =
        "[factors.last_stand]\nvalue = 5\nwhen = ['wounded']\nunless = ['with_friend']\nwhy = 'w'";
    let stage = Scene::stage("########## #@..a#bc#d# ##########").rules(rules);
    let scene = stage.set('a', "wounded", true).set('b', "wounded", true).start();
    assert_eq!(['a', 'b', 'd'].map(|letter| scene.line(letter, added("last_stand"))), [5, 0, 0]);
    let json = serde_json::to_value(scene.framed('a')).unwrap();
    assert!(
        json["morale"]["lines"]
            .as_array()
            .unwrap()
            .contains(&serde_json::json!({ "factor": "last_stand", "value": 5, "why": "w" }))
    );
}

#[test]
fn a_line_counts_up_to_its_limit_and_names_whom_it_is_about() {
    let rules =
        "[factors.herd]\nvalue = 2\nper = 'friends_in_sight'\nlimit = 5\nwhy = 'is with {friend}'";
    let total = |drawing: &str| Scene::stage(drawing).rules(rules).start().line('a', added("herd"));
    assert_eq!(["#@a#", "#@ab#", "#@abc#", "#@abcd#"].map(total), [0, 2, 4, 5]);
    let scene = Scene::stage("#@ab#").rules(rules).start();
    assert!(scene.framed('a').morale.lines.iter().any(|line| line.why == "is with b"));
}

#[test]
fn a_line_after_an_event_fades_or_ends_and_the_forecast_knows_it() {
    let rules = "[factors.rattled]\nvalue = -3\nafter = 'shot_at'\nfade_turns = 2\nwhy = 'w'\n\
                 [factors.ringing]\nvalue = 1\nafter = 'shot_at'\nturns = 3\nwithin = 12\nwhy = 'w'";
    let mut scene = Scene::stage(HALL).rules(rules).fortitude('a', 20).start();
    let burst = Command::Suppress(scene.at('a'));
    assert_eq!(
        scene.game.forecast(&burst).unwrap().success[0].breakdown.value(added("rattled")),
        -3
    );
    scene.play(burst);
    let lines = [(); 7].map(|()| {
        let lines = [added("rattled"), added("ringing")].map(|factor| scene.line('a', factor));
        scene.wait(1);
        lines
    });
    assert_eq!(lines, [[-3, 1], [-3, 1], [-2, 1], [-2, 0], [-1, 0], [-1, 0], [0, 0]]);
}

#[test]
fn a_kind_and_a_trait_multiply_lines_add_to_weights_and_arm_their_bearer() {
    let rules = "[weapons.pistol]\naccuracy = 50\nfalloff = 6\ndamage = 2\nmagazine = 6\nrounds = 5\n\
                 [kinds.loner]\nweapon = 'pistol'\nfactors.allies = 2\nutility.hold.base = 40\n\
                 [traits.shy]\nfactors.allies = -1.5\nutility.hold.base = 30\n\
                 [factors.odd]\nvalue = 1\nwhen = ['is_loner', 'is_shy']\nwhy = 'w'";
    let stage =
        Scene::stage(HALL).rules(rules).set('a', "kind", "'loner'").set('b', "kind", "'loner'");
    let mut scene = stage.set('b', "trait", "'shy'").start();
    assert_eq!(['a', 'b', 'c'].map(|letter| scene.line(letter, Factor::Allies)), [4, -6, 2]);
    assert_eq!(['a', 'b', 'c'].map(|letter| scene.line(letter, added("odd"))), [0, 1, 0]);
    assert_eq!(['a', 'c'].map(|letter| scene.framed(letter).rounds), [5, 8]);
    scene.who_mut('b').identity.fortitude = 20;
    scene.wait(5);
    let hold = |letter| {
        scene
            .framed(letter)
            .mind
            .options
            .into_iter()
            .find(|option| option.action.as_str() == "hold")
            .unwrap()
            .score
    };
    assert_eq!(['a', 'b', 'c'].map(hold), [60, 90, 20]);
}

#[test]
fn kinds_and_traits_are_dealt_by_their_shares_but_never_to_someone_the_map_fixes() {
    let rules =
        Rules::from_toml("[kinds.loner]\nshare = 30\nfortitude = [3, 4]\n[traits.shy]").unwrap();
    let text = format!(
        "@{}{}\n[legend]\nk = {{ is = 'enemy', fortitude = 9 }}",
        "e".repeat(900),
        "k".repeat(100)
    );
    let frame = Setup::new(&Map::from_bytes(text.as_bytes()).unwrap(), &rules, 1).start().frame();
    let (dealt, fixed) = frame.enemies.split_at(900);
    let loners: Vec<_> = dealt.iter().filter(|enemy| enemy.kind() == "loner").collect();
    assert!(
        // Two rolls in 21 suit it.
        (14..40).contains(&loners.len())
            && loners.iter().all(|loner| (3..=4).contains(&loner.morale.start))
    );
    assert!((400..500).contains(&dealt.iter().filter(|enemy| enemy.quirk.is_some()).count()));
    assert!(fixed.iter().all(|enemy| enemy.kind() == "soldier" && enemy.quirk.is_none()));
}

#[test]
fn the_fortitude_model_alone_applies_a_line_written_as_data() {
    let rules =
        Rules::from_toml("[factors.grit]\nvalue = 5\nwhen = ['wounded']\nwhy = 'misses {leader}'")
            .unwrap();
    let facts = crate::fortitude::Facts { wounded: true, ..crate::fortitude::Facts::new(10) };
    assert!(facts.holds(Fact::Holds(Condition::Wounded)));
    let line = *crate::fortitude::assess(&rules, &facts).lines().last().unwrap();
    assert_eq!((line.name(), line.value, line.why().as_str()), ("grit", 5, "misses the leader"));
}

#[test]
fn a_long_or_deeply_nested_line_is_spoken() {
    let words = "[words]\nw1 = ['{w2}']\nw2 = ['{w3}']\nw3 = ['{w4}']\nw4 = ['{w5}']\nw5 = ['Ты']";
    let rules = format!(
        "{words}\n[speech.bluster]\nsay = ['{}']\n[speech.waver]\nsay = []",
        "{w1} ".repeat(33)
    );
    let mut scene = Scene::stage("#@..a+#").rules(&rules).start();
    scene.wait_until(5, |scene| {
        scene.happened(|event| matches!(event, Event::Speech { text, .. } if text.len() > 160))
    });
}

#[test]
fn a_verb_that_the_rules_go_without_is_refused_however_it_is_asked_for() {
    let mut scene = Scene::stage("###### #b@a.# ######")
        .fortitude('a', 20)
        .fortitude('b', 0)
        .rules("player.without = ['take_down', 'cuff']")
        .start();
    scene.wait(1);
    for command in
        [Command::TakeDown(scene.id('a')), Command::Move(Dir::East), Command::Cuff(scene.id('b'))]
    {
        assert_eq!(scene.game.check(&command), Err(crate::Refusal::NotAllowed));
    }
    assert_eq!(scene.game.check(&Command::Move(Dir::West)), Ok(Command::Move(Dir::West)));
}
