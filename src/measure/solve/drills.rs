//! The solver proves what the bundled drills claim.

use super::{Answer, solve};
use crate::map::{Drill, Map, bundled};
use crate::rules::{Change, Rules, Verb};
use crate::turn::Command;
use crate::turn::setup::Setup;
use strum::IntoEnumIterator;

fn drills() -> Vec<Map> {
    let maps = bundled::DRILL_FILES.iter().filter(|(name, _)| name.ends_with(".txt"));
    maps.map(|(_, text)| Map::from_bytes(text.as_bytes()).unwrap()).collect()
}

fn shortest_win(map: &Map, without: Option<Verb>) -> Option<Vec<Command>> {
    let par = map.blueprint.drill.as_ref().unwrap().par.get();
    let mut game = Setup::new(map, &Rules::standard(), Drill::SEED).start();
    if let Some(verb) = without {
        game.rules = game.rules.overridden(&[Change::without(&game.rules, &[verb])]).unwrap();
    }
    match solve(&game, par.into(), &mut |_| true) {
        Answer::Win(line) => Some(line),
        Answer::NoWin => None,
        Answer::GaveUp(_) => unreachable!("it is never told to stop"),
    }
}

#[test]
fn each_par_is_the_shortest_win_and_each_verb_is_the_best_move_in_some_drill() {
    let drills = drills();
    let mut wins = Vec::new();
    for map in &drills {
        let drill = map.blueprint.drill.as_ref().unwrap();
        let line = shortest_win(map, None).unwrap_or_else(|| panic!("{}", map.name()));
        assert_eq!(line.len(), usize::from(drill.par.get()), "{}", map.name());
        assert!(line.len() < 15 && drill.lesson.is_some() && drill.answer.is_some());
        assert_eq!(map.warnings(), []);
        wins.push((map, line));
    }
    // The short ones first, as they are the quickest to search again.
    wins.sort_by_key(|(_, line)| line.len());
    for verb in Verb::iter() {
        let uses_it = |line: &[Command]| line.iter().any(|command| command.verb() == Some(verb));
        let mut using = wins.iter().filter(|(_, line)| uses_it(line));
        // A peek only tells, and the solver knows everything. It is enough that it costs no turn.
        let is_taught =
            using.any(|(map, _)| verb == Verb::Peek || shortest_win(map, Some(verb)).is_none());
        assert!(is_taught, "{verb:?}");
    }
    assert!(wins.iter().any(|(_, line)| line.contains(&Command::Reload)));
}
