//! Fights with no player.

use super::*;
use crate::map::bundled;
use crate::measure::run::{self, Scenario, Trial};
use crate::measure::summary::Summary;
use crate::rules::Training;
use crate::turn::Refusal;
use crate::world::Outcome;
use serde_json::json;

fn summary(text: &str, runs: u64) -> Summary {
    let setup = Setup::new(&Map::from_bytes(text.as_bytes()).unwrap(), &Rules::standard(), 0);
    let trial = Trial { bot: BotKind::Idle, turns: 300, sought: None };
    let scenario = Scenario::Map(setup.into());
    Summary::of(&Vec::from_iter(
        (1..=runs).map(|seed| run::play(&scenario, trial, seed, &mut |_, _| {})),
    ))
}

#[test]
fn training_numbers_and_a_sides_own_rules_each_tip_the_bundled_arena() {
    let text = bundled::text_of("arena").unwrap();
    let reds_win = |text: &str| summary(text, 60).winners[&Name::new("reds")];
    let even = summary(text, 200).winners[&Name::new("reds")];
    assert!((80..=120).contains(&even), "{even} of 200");
    for tipped in [
        text.replace("side = \"blues\"", "side = \"blues\", training = \"untrained\""),
        text.replace("#..r..\"", "#rrrr.\""),
        text.replace("[sides.blues]", "[sides.blues]\nset.factors.allies.value = -2"),
    ] {
        assert!(reds_win(&tipped) > 38, "{} of 60 in {tipped}", reds_win(&tipped));
    }
}

#[test]
fn an_arena_has_no_player_and_ends_when_one_side_has_broken() {
    let mut game = super::bundled("arena", 1);
    assert_eq!(game.check(&Command::Demand), Err(Refusal::NoPlayer));
    assert_eq!((&game.view().legal[..], game.view().enemies.len()), (&[Command::Wait][..], 10));
    while game.outcome().is_none() {
        assert!(["reds", "blues"].iter().all(|side| {
            game.frame().enemies.iter().any(|enemy| enemy.side.as_str() == *side && enemy.resists())
        }));
        game.command(&Command::Wait).unwrap();
    }
    let frame = game.frame();
    assert_eq!((game.outcome(), frame.winners.len()), (Some(Outcome::Settled), 1));
    assert!(frame.enemies.iter().all(|enemy| enemy.side == frame.winners[0] || !enemy.is_active()));
    assert!(json!(frame).get("player").is_none());
    assert_eq!(serde_json::from_str::<crate::Frame>(&json!(frame).to_string()).unwrap(), frame);
}

const CORRIDORS: &str = "###############\n#r+...#.#...+b#\n#####.+.+.#####\n###############\n\
    [map]\narena = true\n[sides.reds]\nhostile = ['blues']\n[sides.blues]\n[legend]\n";

#[test]
fn sides_that_start_out_of_sight_and_earshot_find_each_other_even_at_posture() {
    let cast = "r = { is = 'enemy', side = 'reds', fortitude = 15 }\nb = { is = 'enemy', side = 'blues', fortitude = 15 }";
    assert_eq!(summary(&format!("{CORRIDORS}{cast}"), 5).outcomes.settled, 5);
}

#[test]
fn only_a_shot_at_a_foe_counts_as_firing_to_kill() {
    let cast = "r = { is = 'enemy', side = 'reds', fortitude = 20, training = 'conditioned' }\n\
                b = { is = 'enemy', side = 'blues', fortitude = 16 }\n\
                [sides.reds.set]\nutility.demand.base = -999\ncombat.near_miss_pin_turns = 0\n[sides.blues.set.factors.emboldened]\nenabled = false";
    let summary = summary(&format!("{CORRIDORS}{cast}"), 1);
    let fired = |training| (summary.fired[&training].people, summary.fired[&training].to_kill);
    assert_eq!([fired(Training::Conditioned), fired(Training::Untrained)], [(1, 1), (1, 0)]);
}

#[test]
fn an_arena_with_nobody_to_fight_is_refused() {
    let map = Map::from_bytes(b"#e..e#\n[map]\narena = true").unwrap();
    let problem = Setup::new(&map, &Rules::standard(), 1).validate().unwrap_err();
    assert!(problem.line == 3 && problem.message.contains("two sides"), "{problem}");
}
