//! The total can be trusted: it is the sum of its lines, and lies in the band of the stance.

use super::*;
use crate::world::Status;
use proptest::prelude::*;

/// Checks everyone who is alive, and returns how many had a line to hold their stance.
fn check_totals(game: &Game) -> usize {
    let frame = game.frame();
    let mut held = 0;
    for enemy in frame.people().filter(|enemy| enemy.status != Status::Dead) {
        let morale = &enemy.morale;
        let lines: i32 = morale.lines.iter().map(|line| line.value).sum();
        assert_eq!(morale.total, morale.start + lines, "turn {}: {enemy:?}", frame.turn);
        assert_eq!(
            game.rules.of_side_named(enemy.side).bands.stance(morale.total),
            morale.stance,
            "turn {}: {enemy:?}",
            frame.turn
        );
        held += usize::from(morale.value(Factor::Held) != 0);
    }
    held
}

proptest! {
    #![proptest_config(crate::seeded_cases(16))]

    #[test]
    fn over_a_whole_game_each_total_is_its_sum_and_lies_in_its_band(
        map in prop::sample::select(vec!["ten", "tannery", "chapel", "pumphouse", "gang war", "bank"]),
        seed: u64,
        whims in prop::collection::vec(any::<u32>(), 400),
    ) {
        let mut game = bundled(map, seed);
        let mut bot = Bot::new(BotKind::Rusher);
        for whim in whims {
            check_totals(&game);
            if game.outcome().is_some() {
                break;
            }
            let is_whim_taken = whim % 3 == 0 && game.command(&arbitrary_command(&game, whim / 3)).is_ok();
            if !is_whim_taken {
                game.command(&bot.choose(&Seat::at(&game))).unwrap();
            }
        }
    }
}

#[test]
fn what_holds_a_stance_down_is_a_line_that_counts_its_turns() {
    let mut scene = Scene::stage("########## #@......a# ##########").fortitude('a', 20).start();
    scene.play(Command::Suppress(scene.at('a')));
    scene.wait_until(9, |scene| scene.line('a', Factor::Held) < 0);
    assert_eq!((scene.stance('a'), scene.framed('a').morale.total), (Stance::Posture, 16));
    assert!(scene.framed('a').morale.lines.last().unwrap().why.starts_with("still shaken"));
    assert_eq!(check_totals(&scene.game), 1);
}

#[test]
fn classic_has_no_line_but_its_five() {
    let map = Map::bundled("ten").unwrap();
    let mut game = Setup::new(&map, &Rules::classic(), 4).start();
    let mut bot = Bot::new(BotKind::Rusher);
    while game.outcome().is_none() && game.turn() < 60 {
        game.command(&bot.choose(&Seat::at(&game))).unwrap();
        assert_eq!(check_totals(&game), 0);
    }
}
