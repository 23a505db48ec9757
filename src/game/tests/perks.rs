//! Each perk's rule, in a scene that is played once without the perk and once with it.

use super::*;
use crate::grid::Item;
use crate::world::Status;
use Dir::*;

fn without_and_with<T>(perk: &str, stage: Stage, outcome: impl Fn(&mut Scene) -> T) -> [T; 2] {
    [stage.clone(), stage.perk(perk)].map(|stage| outcome(&mut stage.start()))
}

fn corridor(row: &str) -> Stage {
    let wall = "#".repeat(row.len() + 2);
    Scene::stage(&format!("{wall} #{row}# {wall}")).rules(HOLD_OUT)
}

#[test]
fn there_are_perks_enough_for_the_widest_offer_after_every_other_has_been_earned() {
    let most_taken = 2 * (crate::game::campaign::BLOCKS - 1);
    let widest_offer = 5;
    assert!(Rules::standard().perks_to_offer(true).len() >= most_taken + widest_offer);
}

#[test]
fn a_double_act_frightens_whoever_sees_both() {
    let stage = Scene::stage("####### #@...a# #p....# #######").mission("").rules(HOLD_OUT);
    let lines = without_and_with("double_act", stage, |scene| {
        scene.wait(1);
        scene.named('a', "double_act")
    });
    assert_eq!(lines, [0, -5]);
}

#[test]
fn cut_wires_double_a_clock() {
    let stage = corridor("@+..a~").mission("[[objectives]]\ndo = 'seize'\nclock = 10");
    let turns = without_and_with("cut_wires", stage, |scene| {
        scene.game.view().objectives[0].clock.clone().unwrap().turns
    });
    assert_eq!(turns, [10, 20]);
}

#[test]
fn a_bullhorn_carries_a_demand_through_a_door() {
    let lines = without_and_with("bullhorn", corridor("@+.a"), |scene| {
        scene.play(Command::Demand);
        scene.line('a', Factor::Challenged)
    });
    assert_eq!(lines, [0, -3]);
}

#[test]
fn a_kicked_door_pins_whoever_is_behind_it() {
    let pinned = without_and_with("boot", corridor("@+.a"), |scene| {
        scene.play(Command::Move(East));
        scene.who('a').is(Timer::Pinned)
    });
    assert_eq!(pinned, [false, true]);
}

#[test]
fn a_bruiser_takes_down_a_pinned_posturer() {
    let odds = without_and_with("bruiser", corridor("@a").fortitude('a', 20), |scene| {
        scene.play(Command::Suppress(scene.at('a')));
        assert_eq!(scene.stance('a'), Stance::Posture);
        scene.game.forecast(&Command::TakeDown(scene.id('a'))).unwrap().odds
    });
    assert_eq!(odds, [Some(0), Some(100)]);
}

#[test]
fn a_night_owl_sees_in_the_dark_and_is_not_seen() {
    let sight = without_and_with("night_owl", corridor("@....a").night(), |scene| {
        (scene.game.view().enemies.len(), scene.who('a').sees_foe())
    });
    assert_eq!(sight, [(0, false), (1, false)]);
}

#[test]
fn a_go_between_talks_a_squadmate_round() {
    let stances = without_and_with("go_between", corridor("@a.+..b").fortitude('a', 0), |scene| {
        scene.play(Command::Release(scene.id('a')));
        scene.stance('b')
    });
    assert_eq!(stances, [Stance::Posture, Stance::Surrender]);
}

#[test]
fn the_grateful_dead_come_twice_when_called() {
    let stage = corridor("@g...a").set('g', "is", "'ghost'").set('g', "past", "'laid'");
    let frights = without_and_with("grateful_dead", stage, |scene| {
        let mut frights = Vec::new();
        while let Some(ghost) = scene.game.view().familiars.pop() {
            scene.play(Command::Call(ghost.id, ghost.kind, scene.at('a')));
            frights.push(scene.line('a', Factor::Dread));
        }
        frights
    });
    assert_eq!(frights, [vec![], vec![-5, -5]]);
}

#[test]
fn thrown_cuffs_reach_across_a_room() {
    let fates = without_and_with("thrown_cuffs", corridor("@...a+b").fortitude('a', 0), |scene| {
        _ = scene.game.command(&Command::Cuff(scene.id('a')));
        scene.who('a').body.status
    });
    assert_eq!(fates, [Status::Active, Status::Captured]);
}

#[test]
fn a_scavenger_finds_rounds_on_a_prisoner() {
    let rounds = without_and_with("scavenger", corridor("@a+b").fortitude('a', 0), |scene| {
        scene.play(Command::Cuff(scene.id('a')));
        scene.game.world.player().body.gun.rounds()
    });
    assert_eq!(rounds, [36, 38]);
}

#[test]
fn a_poker_face_presses_with_an_empty_gun() {
    let stage = corridor("@.a").fortitude('a', 20).rules("weapons.player.magazine = 2");
    let lines = without_and_with("poker_face", stage, |scene| {
        scene.play(Command::Suppress(scene.at('a')));
        scene.named('a', "pressed")
    });
    assert_eq!(lines, [0, -3]);
}

#[test]
fn steady_legs_advance_under_fire() {
    let stage = corridor("@.....a").fortitude('a', 15);
    let advanced = without_and_with("steady_legs", stage, |scene| {
        scene.wait_until(9, |scene| scene.game.world.player().is(Timer::Pinned));
        scene.game.check(&Command::Move(East)).is_ok()
    });
    assert_eq!(advanced, [false, true]);
}

#[test]
fn rubber_bullets_take_alive() {
    let fates = without_and_with("rubber_bullets", corridor("@.a").rules(DEAD_SHOT), |scene| {
        while scene.who('a').is_active() {
            scene.play(Command::Fire(scene.id('a')));
        }
        scene.who('a').body.status
    });
    assert_eq!(fates, [Status::Dead, Status::Captured]);
}

#[test]
fn a_silencer_is_not_heard_next_door() {
    let heard = without_and_with("silencer", corridor("b..+@..a").calm(), |scene| {
        scene.play(Command::Fire(scene.id('a')));
        scene.who('b').is_aware()
    });
    assert_eq!(heard, [true, false]);
}

#[test]
fn a_second_wind_comes_with_each_prisoner() {
    let stage = corridor("@a").fortitude('a', 0);
    let health = without_and_with("second_wind", stage, |scene| {
        scene.game.world.player_mut().body.health.as_mut().unwrap().left = 3;
        scene.play(Command::Cuff(scene.id('a')));
        scene.game.world.player_health().left
    });
    assert_eq!(health, [3, 5]);
}

#[test]
fn with_the_wires_cut_no_help_comes() {
    let stage = Scene::stage("#######,,, #l..+.+,,@ #######,,,").fortitude('l', 15);
    let people = without_and_with("cut_wires", stage, |scene| {
        scene.wait(48);
        scene.game.world.people.npc_count()
    });
    assert_eq!(people, [3, 1]);
}

#[test]
fn a_saboteurs_lamps_stay_out() {
    let stage = corridor("@O........a").night().calm();
    let lamps = without_and_with("saboteur", stage, |scene| {
        let lamp = Pos::new(2, 1);
        scene.play(Command::Switch(lamp));
        scene.game.world.people.place(PersonId::PLAYER, Pos::new(0, 0));
        scene.wait(40);
        scene.game.world.items.at(lamp) == Some(Item::Lamp)
    });
    assert_eq!(lamps, [true, false]);
}

#[test]
fn a_zealot_hears_a_confessor() {
    let lines =
        without_and_with("confessor", corridor("@..a").set('a', "kind", "'zealot'"), |scene| {
            scene.play(Command::Demand);
            scene.line('a', Factor::Challenged) + scene.named('a', "gunpoint")
        });
    assert_eq!(lines, [0, -8]);
}

#[test]
fn magnesium_blinds_a_veteran() {
    let stage = corridor("@......a").set('a', "kind", "'veteran'");
    let blind = without_and_with("magnesium", stage, |scene| {
        scene.play(Command::Flashbang(scene.at('a')));
        scene.who('a').is(Timer::Blind)
    });
    assert_eq!(blind, [false, true]);
}

#[test]
fn a_dowser_is_shown_all_the_evidence() {
    let hides = without_and_with("dowser", corridor("@..G"), |scene| {
        scene.game.world.ghosts.iter().all(|ghost| ghost.withheld.is_some())
    });
    assert_eq!(hides, [true, false]);
}

#[test]
fn tear_gas_chokes_whoever_is_in_the_smoke() {
    let lines = without_and_with("tear_gas", corridor("@......a"), |scene| {
        scene.play(Command::Smoke(scene.at('a')));
        scene.named('a', "tear_gas")
    });
    assert_eq!(lines, [0, -5]);
}

#[test]
fn a_bogeyman_is_feared_by_those_alone_and_out_of_sight() {
    let lines = without_and_with("bogeyman", corridor("a.@+b+cd"), |scene| {
        ['a', 'b', 'c'].map(|who| scene.named(who, "bogeyman"))
    });
    assert_eq!(lines, [[0, 0, 0], [0, -4, 0]]);
}

#[test]
fn the_wounded_give_way_to_a_samaritan() {
    let stage = corridor("@....a").rules("[weapons.player]\naccuracy = 255\nfalloff = 0");
    let lines = without_and_with("samaritan", stage, |scene| {
        while !scene.who('a').body.wounded {
            scene.play(Command::Fire(scene.id('a')));
        }
        scene.named('a', "samaritan")
    });
    assert_eq!(lines, [0, -5]);
}

#[test]
fn a_kingbreakers_prisoner_weighs_on_the_whole_squad() {
    let lines = without_and_with("kingbreaker", corridor("@l+..a").fortitude('l', 0), |scene| {
        scene.play(Command::Cuff(scene.id('l')));
        scene.named('a', "kingbreaker")
    });
    assert_eq!(lines, [0, -3]);
}

#[test]
fn the_perks_of_version_1_still_give_what_they_gave_to_rules_that_name_them() {
    type Measure = fn(&mut Scene) -> i32;
    let gains: [(&str, Measure, i32); 8] = [
        ("vest", |scene| scene.game.rules.player.health as i32, 4),
        ("flashbangs", |scene| scene.game.world.supplies.flashbangs.into(), 1),
        ("bandolier", |scene| scene.game.world.player().body.gun.loaded as i32, 3),
        ("medic", |scene| scene.game.world.supplies.bandages.into(), 1),
        ("wrestling", |scene| scene.named('a', "pressed"), -1),
        ("soft_boots", |scene| scene.game.rules.senses.notice_turns.into(), 1),
        ("sights", odds_of_a_shot, 10),
        ("loudhailer", force_of_a_demand, -1),
    ];
    fn odds_of_a_shot(scene: &mut Scene) -> i32 {
        scene.game.forecast(&Command::Fire(scene.id('a'))).unwrap().odds.unwrap().into()
    }
    fn force_of_a_demand(scene: &mut Scene) -> i32 {
        scene.play(Command::Demand);
        scene.line('a', Factor::Challenged)
    }
    for (perk, measure, gain) in gains {
        let stage = corridor("@.a");
        let [without, with] = without_and_with(perk, stage, measure);
        assert_eq!(with - without, gain, "{perk}");
    }
}
