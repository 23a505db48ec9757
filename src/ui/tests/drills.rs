//! The drills, from the title menu.

use super::*;

/// Each drill's answer, in the keys that it names.
const ANSWERS: [&str; 28] = [
    "l l l d d",
    "l l d d",
    "l n l l u",
    "l d d l l l",
    "k . . .",
    "l . l l d d",
    "s s d d",
    "g g d d",
    "m m d d l",
    "s s l l l l l",
    ". a a . a a",
    "l l e l . l l",
    "c c . . . . . .",
    "l l",
    "z l l l l l l",
    "Z Z d d",
    "l d d .",
    "l l f f l",
    "d d d d t t",
    "p a t t",
    "l l p o",
    "p r d d",
    "t t d d",
    "P Tab P . . . . .",
    "v v . .",
    "l f f r l l l l",
    "i w t Space t",
    "l . V V",
];

#[test]
fn following_each_answer_makes_par_and_the_results_are_kept() {
    let mut rig = Rig::title();
    rig.keys("t");
    for (keys, number) in ANSWERS.iter().zip(1..) {
        rig.assert_shows(&format!("{number}/{} ", ANSWERS.len()));
        assert!(!rig.text().contains(['{', '…']), "{}", rig.text());
        rig.keys(keys).assert_shows(": par. Enter goes on.");
        rig.keys("Enter");
    }
    rig.assert_shows("Drills: 28 of 28 won");
    let kept = crate::store::bests::Bests::load(&rig.app.context.home).unwrap();
    assert_eq!(kept.of("Drills", "A demand"), Some(4));
}

#[test]
fn undo_is_free_and_a_worse_win_does_not_replace_the_best() {
    let mut rig = Rig::title();
    rig.keys("t");
    let start = rig.game().frame();
    rig.keys("l l Backspace Backspace");
    assert_eq!(rig.game().frame(), start);
    rig.keys(ANSWERS[0]).keys("R .").keys(ANSWERS[0]).assert_shows("Won in 5 turns; par is 4.");
    rig.keys("Esc d").assert_shows("best 4 ✓");
}

#[test]
fn a_lost_drill_can_be_undone_or_begun_again_with_its_answer() {
    let mut rig = Rig::title();
    rig.keys("t . . . . . . . . . . . .").assert_shows("The drill is lost.");
    rig.keys("Backspace");
    assert_eq!((rig.game().turn(), rig.game().outcome()), (11, None));
    rig.keys(". Enter").assert_shows("Press the right arrow three");
    assert_eq!(rig.game().turn(), 0);
}
