//! The panel and the map in a crowd.

use super::*;
use crate::grid::Tile;
use crate::rules::{Factor, Stance};
use crate::turn::Command;
use proptest::prelude::*;

/// The cells of the table's row of this name.
fn row(rig: &Rig, name: &str) -> Option<Vec<String>> {
    rig.text().lines().find_map(|line| {
        let panel = line.rsplit_once("│ ")?.1.trim_start_matches('→');
        let cells = panel.strip_prefix(name)?.split_whitespace();
        let cells: Vec<String> = cells.map(str::to_owned).collect();
        cells.iter().all(|cell| cell == "." || cell.parse::<i32>().is_ok()).then_some(cells)
    })
}

fn sorted_numbers(cells: &[String]) -> Vec<i32> {
    let mut numbers: Vec<i32> = cells.iter().filter_map(|cell| cell.parse().ok()).collect();
    numbers.sort_unstable();
    numbers
}

#[test]
fn all_of_ten_is_in_one_table() {
    let rig = Rig::playing(bundled("ten", 4));
    let mut totals: Vec<i32> =
        rig.game().view().enemies.iter().map(|enemy| enemy.morale.total).collect();
    totals.sort_unstable();
    assert_eq!(totals.len(), 10);
    assert_eq!(sorted_numbers(&row(&rig, "total").unwrap()), totals);
    insta::assert_snapshot!(rig.text());
}

#[test]
fn an_arena_is_one_table_with_each_side_named_over_its_columns_and_no_player() {
    let mut game = bundled("arena", 3);
    for _ in 0..9 {
        game.command(&Command::Wait).unwrap();
    }
    let rig = Rig::playing(game);
    assert!(!rig.text().contains('@'));
    insta::assert_snapshot!(rig.text());
}

#[test]
fn every_line_that_decides_a_stance_in_ten_has_a_row_of_its_own() {
    let mut checked = 0;
    for seed in 1..=12 {
        let mut rig = Rig::playing(bundled("ten", seed));
        for keys in ["s s", "d d", "g g", "f f", "d d", "s s"] {
            if rig.keys(keys).text().lines().last().unwrap().contains("cancel") {
                rig.keys("Esc");
            }
            let game = rig.game();
            let view = game.view();
            if row(&rig, "start").is_none() {
                continue;
            }
            assert!(!rig.text().contains("more (Tab)"), "{}", rig.text());
            for enemy in view.active_enemies() {
                for line in &enemy.morale.lines {
                    if game.rules.bands.stance(enemy.morale.total - line.value)
                        == enemy.morale.stance
                    {
                        continue;
                    }
                    let name = match line.factor {
                        Factor::Held => line.why.split(',').next().unwrap().to_owned(),
                        factor => game.rules.label(factor, line.value),
                    };
                    let cells =
                        row(&rig, &name).unwrap_or_else(|| panic!("no {name}:\n{}", rig.text()));
                    assert!(sorted_numbers(&cells).contains(&line.value));
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 200, "{checked}");
}

#[test]
fn no_built_in_line_has_a_name_too_long_for_its_row() {
    let mut rules = Rules::standard();
    for perk in rules.perks_to_offer(true) {
        rules = rules.with_perk(perk.0).unwrap();
    }
    for factor in rules.lines.iter().map(|line| line.factor) {
        for label in [-1, 1].map(|sign| rules.label(factor, sign)) {
            assert!(label.len() <= crate::rules::LONGEST_LABEL, "{label}");
        }
    }
}

#[test]
fn each_verb_says_what_it_would_do_without_being_aimed() {
    let stage = Stage::stage("##########, #@......a+, ##########,").fortitude('a', 20);
    let mut rig = Rig::playing(stage.start().game);
    rig.assert_shows("s suppress → 1◆");
    assert_eq!(rig.keys("s s").game().view().enemies[0].morale.stance, Stance::Posture);
}

proptest! {
    #![proptest_config(crate::seeded_cases(24))]

    #[test]
    fn a_person_is_drawn_in_their_own_cell_and_no_other(seed: u64, turns in 0..8u32, width in prop::sample::select(vec![80, 120])) {
        let mut rig = Rig::playing(played("ten", seed, turns));
        rig.resize(width, 30);
        let view = rig.game().view();
        let is_someones = |c: char| "▲◆▼Ψ△◇▽ψ".contains(c);
        let spoken = view.messages.iter().any(|message| message.tone == crate::observe::Tone::Speech);
        for (at, cell) in rig.cells() {
            let glyph = rig.buffer()[at].symbol().chars().next().unwrap();
            let is_occupied = view.enemies.iter().any(|enemy| enemy.pos == cell);
            let is_a_tag = !spoken && (glyph.is_ascii_digit() || "LM".contains(glyph));
            prop_assert!(is_occupied || !(is_someones(glyph) || is_a_tag), "{glyph} at {at} in\n{}", rig.text());
        }
    }

    #[test]
    fn the_cursors_say_the_same_of_all_ground_that_is_unseen(
        seed: u64,
        map in prop::sample::select(vec!["pumphouse", "tannery", "manor", "chapel"]),
        turns in 0..25u32,
        verb in prop::sample::select(vec!["x", "g", "s", "m", "v"]),
        steps in prop::collection::vec(prop::sample::select(vec!["l", "l", "n", "u", "j", "k", "h"]), 24),
    ) {
        let mut rig = Rig::playing(played(map, seed, turns));
        let view = rig.game().view();
        prop_assume!(view.outcome.is_none());
        let unseen: Vec<_> = view.tiles.iter().filter(|&(_, tile)| tile == Tile::Void).collect();
        for aimed in [Command::Suppress, Command::Flashbang, Command::Smoke, Command::Camera, Command::ShootOut] {
            let mut answers: Vec<_> = unseen.iter().map(|&(pos, _)| rig.game().check(&aimed(pos)).err()).collect();
            answers.dedup();
            prop_assert!(answers.len() <= 1, "{answers:?}");
        }
        rig.resize(100, 60).keys(verb);
        let mut said = Vec::new();
        for step in steps {
            let cursor = rig.keys(step).terminal.get_cursor_position().unwrap();
            let cell = rig.cells().into_iter().find(|(at, _)| *at == cursor);
            if cell.is_some_and(|(_, pos)| view.tiles.get(pos) == Some(Tile::Void)) {
                said.push(rig.text().lines().rev().nth(2).unwrap().to_owned());
            }
        }
        said.dedup();
        prop_assert!(said.len() <= 1, "{said:?}");
    }
}
