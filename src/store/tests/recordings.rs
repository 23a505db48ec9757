//! Recordings, and that nothing but the user's word takes a turn out of one.

use super::*;
use crate::store::recording::Block;

#[test]
fn a_recording_cut_off_mid_line_replays_as_far_as_it_goes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let whole = std::fs::read(fixture("recording.jsonl")).unwrap();
    std::fs::write(file.path(), &whole[..whole.len() - 50]).unwrap();
    let cut = read_whole(file.path());
    let all = read_whole(&fixture("recording.jsonl"));
    assert_eq!(
        (cut.frames.len(), cut.cut_off_at),
        (all.frames.len() - 1, Some(all.frames.len() + 1))
    );
}

#[test]
fn a_recording_never_replaces_another_kind_of_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), "#@e#").unwrap();
    assert!(Recorder::create(file.path()).is_err());
    assert_eq!(std::fs::read(file.path()).unwrap(), b"#@e#");
}

/// The turns of each game in a recording.
fn turns_in(path: &Path) -> Vec<Vec<u32>> {
    let recording = read_whole(path);
    assert_eq!(recording.cut_off_at, None);
    let parts = recording.frames.chunk_by(|a, b| a.part == b.part);
    parts.map(|frames| frames.iter().map(|frame| frame.turn).collect()).collect()
}

fn resume_and_wait(path: &Path, game: &mut Game, block: Option<Block>, waits: u32) -> Recorder {
    let mut recorder = Recorder::resume(path, game, block).unwrap();
    for _ in 0..waits {
        game.command(&Command::Wait).unwrap();
        recorder.record(game).unwrap();
    }
    recorder
}

fn block(campaign_seed: u64, number: usize) -> Option<Block> {
    Some(Block { campaign_seed, number })
}

#[test]
fn a_resumed_run_adds_to_its_recording_however_that_was_left() {
    for ending in [".jsonl", ".gz"] {
        let file = tempfile::NamedTempFile::with_suffix(ending).unwrap();
        let path = file.path();
        let mut game = bundled("ten", 1);
        resume_and_wait(path, &mut game, None, 1);
        let mut saved = game.clone();
        // As a kill would, this leaves a compressed file without its last bytes.
        std::mem::forget(resume_and_wait(path, &mut game, None, 2));
        assert_eq!(turns_in(path), [[0, 1, 2, 3]]);

        resume_and_wait(path, &mut saved, None, 1);
        assert_eq!(turns_in(path), [vec![0, 1, 2, 3], vec![1, 2]], "it ran past the save");
        (0..2).for_each(|_| saved.command(&Command::Wait).unwrap());
        resume_and_wait(path, &mut saved, None, 1);
        assert_eq!(turns_in(path)[1], [1, 2, 4, 5], "some turns were played unrecorded");
    }
}

#[test]
fn a_block_that_was_begun_unrecorded_is_added_after_those_before_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    resume_and_wait(file.path(), &mut bundled("ten", 1), block(7, 1), 2);
    resume_and_wait(file.path(), &mut bundled("chapel", 2), block(7, 2), 1);
    assert_eq!(turns_in(file.path()), [vec![0, 1, 2], vec![0, 1]]);
}

#[test]
fn only_a_last_line_that_was_cut_short_is_dropped() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut game = bundled("ten", 1);
    resume_and_wait(file.path(), &mut game, None, 2);
    let whole = std::fs::read(file.path()).unwrap();
    for missing in [1, 40] {
        std::fs::write(file.path(), &whole[..whole.len() - missing]).unwrap();
        resume_and_wait(file.path(), &mut game.clone(), None, 1);
        assert_eq!(turns_in(file.path()), [[0, 1, 2, 3]]);
    }
}

#[test]
fn a_file_that_cannot_be_added_to_is_refused_and_left_as_it_is() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut game = bundled("ten", 1);
    resume_and_wait(file.path(), &mut game, block(7, 1), 2);
    let text = std::fs::read_to_string(file.path()).unwrap();
    let newer = text.replacen("\"version\":1,", "\"version\":99,", 1);
    let packed = tempfile::NamedTempFile::with_suffix(".gz").unwrap();
    resume_and_wait(packed.path(), &mut bundled("ten", 1), block(7, 1), 2);
    let mut garbled = std::fs::read(packed.path()).unwrap();
    let middle = garbled.len() * 3 / 4;
    garbled[middle..middle + 8].fill(0xff);
    let other = bundled("ten", 2);
    for (bytes, game, block, says) in [
        (text.clone().into_bytes(), &other, None, "another run"),
        (text.clone().into_bytes(), &other, block(8, 2), "another run"),
        (newer.clone().into_bytes(), &game, block(7, 1), "newer"),
        ((text.clone() + &newer).into_bytes(), &game, block(7, 1), "newer"),
        (text.replacen("\n{\"turn\":1", "\n{oops", 1).into_bytes(), &game, block(7, 1), "line 3"),
        (garbled, &game, block(7, 1), "damaged"),
        (text.split_once('\n').unwrap().1.into(), &game, block(7, 1), "not a coldfeet-recording"),
        (b"#@e#".to_vec(), &game, None, "not a coldfeet-recording"),
    ] {
        std::fs::write(file.path(), &bytes).unwrap();
        let refusal = Recorder::resume(file.path(), game, block).err().unwrap().to_string();
        assert!(refusal.contains(says), "{says}: {refusal}");
        assert_eq!(std::fs::read(file.path()).unwrap(), bytes, "{says}");
    }
    std::fs::write(file.path(), &newer).unwrap();
    assert!(Recorder::create(file.path()).is_err());
    assert_eq!(std::fs::read_to_string(file.path()).unwrap(), newer);
}

#[test]
fn a_restart_replaces_only_a_game_that_was_never_played() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut game = bundled("ten", 1);
    let mut recorder = Recorder::starting(file.path(), &bundled("chapel", 1), None).unwrap();
    recorder.begin_again(&game, None).unwrap();
    game.command(&Command::Wait).unwrap();
    recorder.record(&game).unwrap();
    recorder.begin_again(&bundled("ten", 1), None).unwrap();
    assert_eq!(turns_in(file.path()), [vec![0, 1], vec![0]]);
}

#[test]
fn each_game_of_a_recording_has_its_own_map_and_events_when_turned_to() {
    let file = tempfile::NamedTempFile::new().unwrap();
    resume_and_wait(file.path(), &mut bundled("ten", 2), block(7, 1), 3);
    resume_and_wait(file.path(), &mut bundled("manor", 2), block(7, 2), 3);
    let mut recording = read_whole(file.path());
    let shown = |recording: &Recording| {
        (recording.header.map.name().to_owned(), recording.chronicle.back_from(9).count())
    };
    let first = shown(&recording);
    recording.turn_to(1).unwrap();
    assert_eq!(recording.header.map.name(), "Sallow Manor");
    recording.turn_to(0).unwrap();
    assert!(first.1 > 0 && shown(&recording) == first);
}
