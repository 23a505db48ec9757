//! Anyone can fight, frighten and give up to anyone.

use super::*;
use crate::mind::Actor;
use crate::observe;
use crate::turn::Refusal;
use crate::world::Status;
use std::collections::BTreeSet;

pub const GANG_WAR: &str = r#"
########################
#..r.....#....c....#..b#
>.R..r...'..=...=..'.b.>
#..r.....#.c.....G.#..B#
####'#########.#####'###
#....=....n....h...=...#
#.e......@p..........e.#
########################

[map]
alert = true
training = "trained"
[player]
health = 200
[sides.reds]
hostile = ["blues", "player"]
friendly = ["garrison"]
set.bands = { fight = 15, posture = 9 }
[sides.blues]
hostile = ["player"]
set.extends = "classic"
[sides.greens]
[legend]
r = { is = "enemy", side = "reds" }
R = { is = "leader", side = "reds" }
b = { is = "enemy", side = "blues" }
B = { is = "leader", side = "blues" }
n = { is = "enemy", side = "greens" }
c = "civilian"
h = "hostage"
p = "partner"
"#;

const ALL_AT_WAR: &str = "[squads]\ngive_up_turns = 99\n\
    [sides.reds]\nhostile = ['blues', 'player']\n[sides.blues]\nhostile = ['player']\n";
const GANGS_AT_WAR: &str = "[sides.reds]\nhostile = ['blues']\n[sides.blues]\n";

fn shots(scene: &Scene) -> Vec<(Actor, Actor)> {
    let shot = |event: &Event| match *event {
        Event::Shot { by, at, .. } => Some((by, at)),
        _ => None,
    };
    scene.game.events.iter().filter_map(|noticed| shot(&noticed.event)).collect()
}

#[test]
fn two_gangs_and_the_player_each_fire_on_both_of_the_others() {
    let mut scene = Scene::stage(
        "############### #a...........c# #.............# #.............# #.............#
         #.............# #.b....@....d.# ###############",
    )
    .side("ab", "reds")
    .side("cd", "blues")
    .rules(&format!(
        "{ALL_AT_WAR}[weapons.rifle]\naccuracy = 0\nrounds = 99\n[utility.advance]\nbase = -99"
    ));
    for letter in "abcd".chars() {
        scene = scene.fortitude(letter, 20);
    }
    let mut scene = scene.start();
    let side_of = |scene: &Scene, actor: Actor| {
        let world = &scene.game.world;
        world.sides.name(world.people[actor.person().unwrap()].side).as_str()
    };
    let mut fired = BTreeSet::new();
    for turn in 0..30 {
        // Once smoke hides the player, the gangs have only each other.
        let command = match turn {
            0 => Command::Fire(scene.id('b')),
            1 => Command::Fire(scene.id('d')),
            _ => Command::Wait,
        };
        scene.play(command);
        if turn == 6 {
            scene.game.world.terrain.add_smoke(Pos::new(7, 6), 99);
        }
        for (by, at) in shots(&scene) {
            fired.insert((side_of(&scene, by), side_of(&scene, at)));
        }
    }
    let sides = ["blues", "player", "reds"];
    let every_pair =
        sides.iter().flat_map(|&by| sides.map(|at| (by, at))).filter(|(by, at)| by != at);
    assert_eq!(fired, every_pair.collect());
}

#[test]
fn a_foe_in_sight_is_no_friend_and_an_ally_is_one() {
    let friends = |rules: &str| {
        let stage = Scene::stage("######### #@#a...b# #########").calm();
        stage.side("a", "reds").side("b", "blues").rules(rules).start().line('a', Factor::Allies)
    };
    assert_eq!(friends(GANGS_AT_WAR), -2);
    assert_eq!(friends("[sides.reds]\n[sides.blues]"), -2);
    assert_eq!(friends("[sides.reds]\n[sides.blues]\nfriendly = ['reds']"), 2);
}

#[test]
fn one_gang_takes_anothers_prisoner_and_the_player_earns_nothing_by_it() {
    let mut scene = Scene::stage("########### #@\"a.....c# ###########")
        .side("a", "reds")
        .side("c", "blues")
        .fortitude('a', 20)
        .fortitude('c', 9)
        .rules(GANGS_AT_WAR)
        .start();
    scene.wait_until(6, |scene| scene.who('c').body.hands_up);
    scene.wait_until(12, |scene| !scene.who('c').is_active());
    let taken = Event::Cuffed { who: scene.id('c'), by: Some(scene.id('a')) };
    assert!(scene.happened(|event| *event == taken));
    assert_eq!(
        (scene.who('c').body.status, scene.who('c').body.wounded),
        (Status::Captured, false)
    );
    assert!(scene.game.view().log().any(|line| line == "A takes c prisoner."));
    assert_eq!(observe::score(&scene.game.rules, &scene.game.world), 0);
}

fn with_partner(drawing: &str, fortitude: u8) -> Stage {
    Scene::stage(drawing).set('b', "is", "'partner'").fortitude('b', fortitude).rules(HOLD_OUT)
}

#[test]
fn a_partner_draws_courage_from_the_player_and_at_posture_only_fires_high() {
    let mut scene =
        with_partner("############# #@b........a# #############", 9).set('a', "ammo", 0).start();
    assert_eq!((scene.line('b', Factor::Allies), scene.line('b', Factor::Leader)), (2, 2));
    assert_eq!(scene.stance('b'), Stance::Posture);
    let partner = scene.id('b');
    let foe = scene.id('a');
    scene.wait_until(5, |scene| {
        assert_eq!(shots(scene), []);
        scene.happened(|event| matches!(*event, Event::FireHigh { who, at, .. } if (who, at) == (partner, Some(foe))))
    });
    let frame = scene.game.frame();
    assert_eq!((frame.enemies.len(), frame.others[0].side.as_str()), (1, "player"));
}

#[test]
fn a_partner_with_too_little_nerve_runs() {
    let mut scene =
        with_partner("################ >.....b@......a# #..............# ################", 4)
            .start();
    scene.wait_until(2, |scene| scene.is_doing('b', "run"));
    scene.wait_until(12, |scene| scene.who('b').body.status == Status::Escaped);
}

#[test]
fn a_partner_surrenders_to_an_enemys_demand() {
    let mut scene =
        with_partner("############ #@+...b...a# ############", 13).fortitude('a', 20).start();
    let demand = Event::Demand { by: Some(scene.id('a')) };
    scene.wait_until(6, |scene| scene.happened(|event| *event == demand));
    scene.wait(1);
    assert!(scene.who('b').body.hands_up);
    assert_eq!((scene.line('b', Factor::Challenged), scene.named('b', "gunpoint")), (-3, -5));
    assert_eq!(scene.framed('b').facing.as_deref(), Some("a"));
}

#[test]
fn a_partner_follows_changes_places_and_cannot_be_fired_on() {
    let mut scene = with_partner("############## #@b........#a# ##############", 14).calm().start();
    assert_eq!(scene.game.check(&Command::Fire(scene.id('b'))), Err(Refusal::OnYourSide));
    for _ in 0..8 {
        scene.play(Command::Move(Dir::East));
    }
    assert_eq!(scene.at('b'), Pos::new(7, 1));
}

fn with_civilian(drawing: &str, fortitude: u8) -> Scene {
    Scene::stage(drawing).set('c', "is", "'civilian'").fortitude('c', fortitude).calm().start()
}

#[test]
fn a_civilian_minds_nobody_until_the_players_own_gunfire_makes_it_bolt() {
    let mut scene =
        with_civilian("############### #@...c........> #.............# ###############", 9);
    scene.wait(10);
    assert!(!scene.who('c').mind.alert);
    assert_eq!(scene.line('c', Factor::Ammo), 0);
    scene.play(Command::Suppress(Pos::new(1, 2)));
    assert!(scene.is_doing('c', "bolt"));
    assert_eq!(scene.who('c').witnesses().threat, Some(PersonId::PLAYER));
    scene.wait_until(12, |scene| scene.who('c').body.status == Status::Escaped);
}

#[test]
fn a_civilian_grabs_at_the_gun_stands_in_the_way_or_freezes_by_its_nerve() {
    let frightened = |fortitude: u8| {
        let mut scene = with_civilian("########## #.@...c..# #........# ##########", fortitude);
        scene.play(Command::Suppress(Pos::new(1, 2)));
        scene
    };
    frightened(2).wait_until(2, |scene| scene.is_doing('c', "freeze"));

    let mut scene = frightened(16);
    scene.wait(3);
    assert!(scene.is_doing('c', "stand_in_the_way"));
    let toward = scene.game.world.player().pos().dir_to(scene.at('c')).unwrap();
    assert_eq!(scene.game.check(&Command::Move(toward)), Err(Refusal::InTheWay));

    let mut scene = Scene::stage("########## #.@...c..# #........# ##########")
        .set('c', "is", "'civilian'")
        .fortitude('c', 20)
        .rules("factors.pressed.enabled = false")
        .calm()
        .start();
    scene.play(Command::Suppress(Pos::new(1, 2)));
    scene.wait_until(6, |scene| scene.framed('c').winding_up);
    assert!(scene.game.world.player().body.gun.loaded > 0);
    scene.wait(1);
    assert_eq!(scene.game.world.player().body.gun.loaded, 0);
}

#[test]
fn killing_a_bystander_costs_score_and_counts_as_no_enemys_fate() {
    let mut scene = Scene::stage("####### #@.c+a# #######")
        .set('c', "is", "'civilian'")
        .calm()
        .rules(DEAD_SHOT)
        .start();
    scene.play(Command::Fire(scene.id('c')));
    assert_eq!(observe::score(&scene.game.rules, &scene.game.world), -300);
    assert_eq!(Fates::of(&scene.game.world).killed, 0);
}

#[test]
fn a_neutral_gang_lets_the_player_be_until_one_of_them_is_fired_on() {
    let mut scene = Scene::stage("############# #@.....a...b# #############")
        .side("ab", "reds")
        .fortitude('b', 20)
        .calm()
        .rules(&format!("{DEAD_SHOT}[sides.reds]"))
        .start();
    scene.wait(10);
    assert!(!scene.who('b').mind.alert && scene.game.view().active_enemies().count() == 0);
    scene.play(Command::Fire(scene.id('a')));
    assert_eq!(scene.who('b').target().map(|foe| foe.who), Some(PersonId::PLAYER));
    assert_eq!(scene.game.view().active_enemies().count(), 1);
}

#[test]
fn a_ghost_frightens_all_sides() {
    let mut scene = Scene::stage("########### #@b..W..a.# #..c...d..# ###########")
        .set('W', "is", "'ghost'")
        .set('W', "type", "'banshee'")
        .set('b', "is", "'partner'")
        .set('c', "is", "'civilian'")
        .side("d", "reds")
        .calm()
        .rules("[sides.reds]\n[senses]\nnotice_turns = 99")
        .start();
    scene.game.edit(crate::turn::edit::Edit::Force(GhostId::nth(0), name!("ability"))).unwrap();
    scene.wait(2);
    assert_eq!(['a', 'b', 'c', 'd'].map(|letter| scene.line(letter, Factor::Dread)), [-5; 4]);
    assert!(scene.game.view().player.shaken);
}

#[test]
fn two_who_fire_at_each_other_both_get_their_shot_away() {
    let mut scene = Scene::stage("######## #@#a..b# ########")
        .side("a", "reds")
        .side("b", "blues")
        .fortitude('a', 20)
        .fortitude('b', 20)
        .set('a', "wounded", true)
        .set('b', "wounded", true)
        .rules(&format!(
            "{GANGS_AT_WAR}[weapons.rifle]\naccuracy = 255\n[utility.demand]\nbase = -999"
        ))
        .start();
    scene.wait_until(3, |scene| !shots(scene).is_empty());
    assert_eq!(['a', 'b'].map(|letter| scene.who(letter).body.status), [Status::Dead; 2]);
}

#[test]
fn a_sides_own_rules_are_its_alone_and_the_command_line_wins_over_them() {
    let allies = |settings: &[&str]| {
        let text = "#@#ab#cd#\n[sides.reds]\nset.factors.allies.value = 4\n[legend]\n\
                    a = { is = 'enemy', side = 'reds' }\nb = { is = 'enemy', side = 'reds' }\nc = 'enemy'\nd = 'enemy'";
        let changes: Vec<_> = settings.iter().map(|setting| setting.parse().unwrap()).collect();
        let rules = Rules::standard().overridden(&changes).unwrap();
        let frame =
            Setup::new(&Map::from_bytes(text.as_bytes()).unwrap(), &rules, 1).start().frame();
        [0, 2].map(|index| frame.enemies[index].morale.value(Factor::Allies))
    };
    assert_eq!(allies(&[]), [4, 2]);
    assert_eq!(allies(&["factors.allies.value=3"]), [3, 3]);
    assert_eq!(
        allies(&["sides.reds.set.factors.allies.value=5", "factors.allies.value=3"]),
        [5, 3]
    );
}

#[test]
fn the_released_names_of_facts_about_you_are_about_the_threat() {
    let line = "[factors.watched]\nvalue = 3\nwhy = 'eyes {threat}'\nwhen = ['sees_player', 'knows_player']";
    let stage = Scene::stage("######## #@#a..b# ########").side("a", "reds").side("b", "blues");
    let scene = stage.rules(&format!("{GANGS_AT_WAR}{line}")).start();
    assert!(
        scene
            .framed('a')
            .morale
            .lines
            .iter()
            .any(|line| (line.value, line.why.as_str()) == (3, "eyes b"))
    );
}

#[test]
fn a_fault_in_a_side_is_an_error_on_its_line_in_a_map_or_in_rules() {
    for (sides, line, words) in [
        ("[sides.reds]\nhostile = ['bleus']\n[sides.blues]", 2, "`blues`"),
        ("[sides.reds]\nhostile = ['player']\nfriendly = ['player']", 3, "both friend and foe"),
        (
            "[sides.blues]\nhostile = ['reds']\n[sides.reds]\nfriendly = ['blues']",
            4,
            "both friend and foe",
        ),
        ("[sides.garrison]\nfriendly = ['player']", 2, "both friend and foe"),
        ("[sides.reds]\nhostile = ['reds']", 2, "hostile to itself"),
        ("[sides.reds]\nhostil = []", 2, "`hostile`"),
        ("[sides.draw]", 1, "another name"),
        ("[sides.reds]\n\nset.light.lamp = 2", 3, "a side cannot set"),
        ("[sides.reds]\n\nset.factors.allies.valeu = 2", 3, "`value`"),
        ("[sides.reds]\n\nset.bands.fight = 2", 3, "overlap"),
        ("[sides.reds]\n\nset.kinds.ogre.glyph = 'o'", 3, "outside the side"),
    ] {
        let in_rules = Rules::from_toml(sides).unwrap_err();
        assert!(in_rules.line == line && in_rules.message.contains(words), "{sides}: {in_rules}");
        let map = Map::from_bytes(format!("#@.e#\n{sides}").as_bytes()).unwrap();
        let in_map = Setup::new(&map, &Rules::standard(), 1).validate().unwrap_err();
        assert_eq!((in_map.line, in_map.message), (line + 1, in_rules.message));
    }
    let map = Map::from_bytes(b"#@.r#\n[legend]\nr = { is = 'enemy', side = 'garison' }").unwrap();
    let problem = Setup::new(&map, &Rules::standard(), 1).validate().unwrap_err();
    assert!(problem.line == 3 && problem.message.contains("`garrison`"), "{problem}");
}

#[test]
fn a_map_with_sides_reads_back_the_same_once_converted() {
    for game in [bundled("gang war", 1), bundled("arena", 1)] {
        let map = &game.world.map;
        let again = Map::from_bytes(map.written(&map.blueprint.figures).as_bytes()).unwrap();
        assert_eq!(Setup::new(&again, &Rules::standard(), 1).start().frame(), game.frame());
    }
}
