//! The folders that saves and scores are kept in.

use super::*;

fn temporary_home() -> (tempfile::TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().to_owned());
    (folder, home)
}

fn latest_file(home: &Home) -> PathBuf {
    std::fs::read_dir(home.data.join("saves"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path()
        .join("latest.save")
}

#[test]
fn a_damaged_save_is_kept_and_the_one_before_it_is_offered() {
    let (_folder, home) = temporary_home();
    let mut slot = Slot::fresh(&home);
    [3, 4].into_iter().for_each(|turn| slot.write(&save_of(&played("tannery", 1, turn))).unwrap());
    drop(slot);
    let damaged = latest_file(&home);
    std::fs::write(&damaged, "{ruined").unwrap();
    let listing = &Listing::all(&home)[0];
    assert!(matches!(listing.open(), Err(CannotContinue::Unreadable { has_previous: true, .. })));
    let (mut slot, save) = listing.open_previous().unwrap();
    assert_eq!(save.game.turn(), 3);
    slot.write(&save).unwrap();
    slot.retire();
    let kept = std::fs::read_dir(damaged.parent().unwrap()).unwrap().next().unwrap().unwrap();
    assert_eq!(std::fs::read(kept.path()).unwrap(), b"{ruined");
}

#[test]
fn another_game_or_a_second_copy_never_touches_a_save() {
    let (_folder, home) = temporary_home();
    let mut first = Slot::fresh(&home);
    first.write(&save_of(&bundled("ten", 1))).unwrap();
    let listing = &Listing::all(&home)[0];
    assert!(matches!(listing.open(), Err(CannotContinue::InUse)) && listing.delete().is_err());
    Slot::fresh(&home).write(&save_of(&bundled("manor", 1))).unwrap();
    assert_eq!(Listing::all(&home).len(), 2);
}

#[test]
fn a_score_table_that_cannot_be_read_is_left_alone_and_named() {
    let (_folder, home) = temporary_home();
    let campaign = Campaign::new(1, &crate::Rules::standard(), false);
    let store = |run: &str| scores::store_result(&home, run, &campaign);
    let ranks = ["a", "b", "b"].map(|run| store(run).unwrap().swap_remove(0));
    assert_eq!(ranks, [1, 2, 2].map(|rank| format!("Number {rank} on the score table.")));
    std::fs::write(home.data.join("scores.json"), "[oops").unwrap();
    let why = store("c").unwrap_err().to_string();
    assert!(why.contains("scores.json") && why.contains("move it away"), "{why}");
    assert_eq!(std::fs::read(home.data.join("scores.json")).unwrap(), b"[oops");
    std::fs::write(home.data.join("scores.json"), "").unwrap();
    store("c").unwrap();
    assert_eq!(scores::load(&home).unwrap().len(), 1);
}

#[test]
fn what_a_kill_left_half_written_is_cleaned_up() {
    let (_folder, home) = temporary_home();
    Slot::fresh(&home).write(&save_of(&bundled("ten", 1))).unwrap();
    let leftover = latest_file(&home).with_file_name(".writing-abc");
    let never_saved = home.data.join("saves/9-9");
    std::fs::create_dir(&never_saved).unwrap();
    for file in [leftover.clone(), never_saved.join(".writing-def"), never_saved.join("lock")] {
        std::fs::write(file, "half").unwrap();
    }
    Listing::all(&home)[0].open().unwrap();
    assert!(!leftover.exists() && !never_saved.exists());
}

#[test]
fn a_later_save_is_never_replaced_after_the_home_was_deleted_under_a_game() {
    let on_turn = |turn| save_of(&played("tannery", 1, turn));
    for second_is_still_open in [true, false] {
        let (_folder, home) = temporary_home();
        let mut first = Slot::fresh(&home);
        first.write(&on_turn(1)).unwrap();
        std::fs::remove_file(latest_file(&home).with_file_name("lock")).unwrap();
        let (mut second, _) = Listing::all(&home)[0].open().unwrap();
        second.write(&on_turn(8)).unwrap();
        let second = second_is_still_open.then_some(second);
        first.write(&on_turn(2)).unwrap();
        drop((first, second));
        let mut turns: Vec<u32> =
            Listing::all(&home).iter().map(|run| run.open().unwrap().1.game.turn()).collect();
        turns.sort_unstable();
        assert_eq!(turns, [2, 8]);
    }
}

#[test]
fn a_game_locks_its_folder_again_after_the_home_is_deleted() {
    let (_folder, home) = temporary_home();
    let mut slot = Slot::fresh(&home);
    slot.write(&save_of(&bundled("ten", 1))).unwrap();
    std::fs::remove_dir_all(home.data.join("saves")).unwrap();
    slot.write(&save_of(&bundled("ten", 1))).unwrap();
    assert!(matches!(Listing::all(&home)[0].open(), Err(CannotContinue::InUse)));
}

#[test]
fn every_score_is_kept() {
    let (_folder, home) = temporary_home();
    let score = json!({ "score": 9, "won": true, "blocks": 5, "seed": 1, "time": 0 });
    let table = json!({ "format": "coldfeet-scores", "version": 1, "scores": vec![score; 100] });
    std::fs::write(scores::table_path(&home), table.to_string()).unwrap();
    let campaign = Campaign::new(1, &crate::Rules::standard(), false);
    let told = scores::store_result(&home, "last", &campaign).unwrap();
    assert_eq!(told[0], "Number 101 on the score table.");
    assert_eq!(scores::load(&home).unwrap().len(), 101);
}
