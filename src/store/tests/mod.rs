mod folders;
mod packs;
mod recordings;
mod released;
mod sources;

use super::recording::{Recorder, Recording};
use super::save::Save;
use super::settings::Settings;
use super::slots::{CannotContinue, Listing, Slot};
use super::*;
use crate::bot::{Bot, BotKind};
use crate::game::campaign::Campaign;
use crate::game::tests::{arbitrary_command, bundled, played};
use crate::game::{Game, Seat};
use crate::observe::{self, Fates};
use crate::rules::Evidence;
use crate::turn::Command;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::path::Path;
use strum::IntoEnumIterator;

fn open(bytes: &[u8]) -> Result<Save, Unreadable> {
    Save::read(bytes)
}

fn save_of(game: &Game) -> Save {
    Save { game: game.clone(), campaign: None, log: Vec::new() }
}

/// A frame, less what only explains the turn on which it was saved.
fn lasting(game: &Game) -> crate::Frame {
    let mut frame = crate::Frame { events: Vec::new(), log: Vec::new(), ..game.frame() };
    for enemy in frame.enemies.iter_mut().chain(&mut frame.others) {
        enemy.target = None;
        enemy.mind.memories.retain(|memory| !memory.settled);
        enemy.mind.options.clear();
        enemy.mind.closed.clear();
        enemy.mind.inputs.clear();
    }
    for ghost in &mut frame.ghosts {
        ghost.roll = None;
        ghost.recent.clear();
    }
    frame
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name)
}

proptest! {
    #![proptest_config(crate::seeded_cases(24))]
    #[test]
    fn saving_and_loading_at_any_turn_changes_no_later_frame(
        seed in prop_oneof![Just(u64::MAX), any::<u64>()],
        (map, turns) in prop_oneof![(Just("tannery"), 0..150u32), (Just("gang war"), 0..20u32), (Just("bank"), 0..45u32)],
        dice in prop::collection::vec(any::<u32>(), 60),
    ) {
        let mut game = played(map, seed, turns);
        let mut loaded = open(&save_of(&game).to_bytes().unwrap()).unwrap().game;
        prop_assert_eq!(loaded.seed, seed);
        let saved_on = game.turn();
        for die in dice {
            let command = arbitrary_command(&game, die);
            prop_assert_eq!(game.command(&command), loaded.command(&command));
            prop_assert!(game.view().tiles == loaded.view().tiles);
            prop_assert_eq!(lasting(&game), lasting(&loaded));
            let played = game.frame();
            let resumed = loaded.frame();
            prop_assert!(game.turn() == saved_on || (played.events, played.log) == (resumed.events, resumed.log));
        }
    }

    #[test]
    fn a_replay_has_the_frames_of_the_game_even_after_a_rewind(seed in any::<u64>(), dice in prop::collection::vec(any::<u32>(), 40)) {
        let file = tempfile::NamedTempFile::with_suffix(if seed % 2 == 0 { ".jsonl" } else { ".gz" }).unwrap();
        let mut timeline = crate::game::Timeline::new(bundled("ten", seed));
        let mut recorder = Recorder::starting(file.path(), timeline.game(), None).unwrap();
        let mut frames = vec![timeline.game().frame()];
        for die in dice {
            if die % 13 == 0 {
                timeline.rewind(timeline.game().turn() / 2);
                recorder.cut_back(timeline.game().turn()).unwrap();
            } else if timeline.command(&arbitrary_command(timeline.game(), die)).is_err() {
                continue;
            }
            recorder.record(timeline.game()).unwrap();
            frames.truncate(timeline.game().turn() as usize);
            frames.push(timeline.game().frame());
        }
        drop(recorder);
        let mut recording = read_whole(file.path());
        prop_assert_eq!((recording.frames.len(), recording.cut_off_at), (frames.len(), None));
        prop_assert!(frames.iter().enumerate().rev().all(|(index, frame)| recording.frame(index).unwrap() == *frame));
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(300))]
    #[test]
    fn a_save_with_any_byte_changed_or_cut_is_refused_or_unharmed(place in any::<prop::sample::Index>(), byte: u8, cut: bool) {
        let mut bytes = std::fs::read(fixture("campaign.save")).unwrap();
        let original = bytes.clone();
        let place = place.index(bytes.len());
        bytes[place] = byte;
        bytes.truncate(if cut { place } else { bytes.len() });
        prop_assert!(open(&bytes).ok().is_none_or(|save| save.game.frame() == open(&original).unwrap().game.frame()));
    }

    /// Past the checksum, so that the checks behind it are the ones tested.
    #[test]
    fn a_forged_save_is_refused_or_plays(
        place in any::<prop::sample::Index>(),
        number in prop::sample::select(vec![0i64, 1, 99, 255, -1, 2000, 65535, 100_001, i32::MAX.into(), i32::MIN.into(), u32::MAX.into()]),
    ) {
        let mut forged = {
            let bytes = save_of(&played("chapel", 3, 14)).to_bytes().unwrap();
            serde_json::from_slice::<Value>(bytes.split(|&byte| byte == b'\n').nth(1).unwrap()).unwrap()
        };
        let game = forged["game"].as_object_mut().unwrap();
        let parts = game.iter_mut().filter(|(name, _)| !["rules", "talk"].contains(&name.as_str()));
        let mut numbers: Vec<_> = parts.flat_map(|(_, part)| crate::leaves(part)).filter(|leaf| leaf.is_i64()).collect();
        let place = place.index(numbers.len());
        *numbers[place] = number.into();
        if let Ok(Save { mut game, .. }) = open(&Save::sealed(String::new(), &serde_json::to_vec(&forged).unwrap()).unwrap()) {
            for die in 0..12 {
                prop_assert!(game.view().turn == game.frame().turn && !observe::Debrief::of(&game.rules, &game.world).lines.is_empty());
                let _ = game.command(&arbitrary_command(&game, die * 3));
            }
        }
    }
}

#[test]
fn a_save_from_a_newer_version_is_refused_by_name() {
    let newer = br#"{"format":"coldfeet-save","version":7,"program":"3.1.0"}"#;
    let refusal = open(newer).unwrap_err().to_string();
    assert!(refusal.contains("newer") && refusal.contains("3.1.0"), "{refusal}");
}

#[test]
fn a_long_walk_goes_on_the_same_way_from_a_save_that_it_does_not_swell() {
    let wall = "#".repeat(704);
    let hall = ".".repeat(700);
    let ring = format!("{wall}\n#.{hall}.#\n#e{}%#\n#.{hall}.#\n{wall}\n#@#\n###", &wall[..700]);
    let map = crate::Map::from_bytes(ring.as_bytes()).unwrap();
    let mut game = crate::turn::setup::Setup::new(&map, &crate::Rules::standard(), 1).start();
    let size = |game: &Game| save_of(game).to_bytes().unwrap().len();
    let before = size(&game);
    let place = |game: &Game| game.world.people[crate::mind::PersonId(0)].pos();
    while place(&game).x < 5 {
        game.command(&Command::Wait).unwrap();
    }
    assert!(size(&game) < before + 600);
    let mut resumed = open(&save_of(&game).to_bytes().unwrap()).unwrap().game;
    for _ in 0..690 {
        game.command(&Command::Wait).unwrap();
        resumed.command(&Command::Wait).unwrap();
        assert_eq!(place(&resumed), place(&game));
    }
    assert_eq!(place(&game).x, 695);
}

fn read_whole(path: &std::path::Path) -> Recording {
    let mut recording = Recording::open(path).unwrap();
    assert_eq!(recording.frames.len(), 1, "it opens on one frame");
    recording.read_until(|_| false);
    recording
}

#[test]
fn a_line_written_as_data_keeps_its_name_and_reason_in_a_save_and_a_frame() {
    let rules = crate::Rules::from_toml("[factors.grit]\nvalue = 2\nwhy = 'has grit'").unwrap();
    let game =
        crate::turn::setup::Setup::new(&crate::Map::bundled("ten").unwrap(), &rules, 1).start();
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().into());
    let frame = game.frame();
    Slot::fresh(&home).write(&Save { game, campaign: None, log: Vec::new() }).unwrap();
    let saved = Listing::all(&home)[0].open().unwrap().1.game.frame();
    let reread: crate::Frame = serde_json::from_value(serde_json::json!(frame)).unwrap();
    for frame in [frame, saved, reread] {
        let line = frame.enemies[0].morale.lines.iter().find(|line| line.name() == "grit").unwrap();
        assert_eq!((line.value, line.why.as_str()), (2, "has grit"));
    }
}

#[test]
fn a_campaign_saved_at_a_fork_leads_to_the_same_offer_roads_and_ending() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().into());
    let after_one_mission = |seed: u64| {
        let rules = crate::Rules::standard();
        let mut campaign = crate::game::campaign::Campaign::new(seed, &rules, false);
        campaign.kit = Some(crate::text::Name::new("medium"));
        let mut game = campaign.begin();
        let mut bot = Bot::new(BotKind::Tactician);
        while game.outcome().is_none() {
            game.command(&bot.choose(&Seat::at(&game))).unwrap();
        }
        campaign.finish_block(&game);
        (campaign, game)
    };
    let (campaign, game) = (1..30)
        .map(after_one_mission)
        .find(|(campaign, _)| !campaign.offer.is_empty() && !campaign.acquaintances.is_empty())
        .unwrap();
    let save = Save { game, campaign: Some(campaign.clone()), log: Vec::new() };
    Slot::fresh(&home).write(&save).unwrap();
    let reopened = Listing::all(&home)[0].open().unwrap().1.campaign.unwrap();
    let [before, after] = [campaign, reopened].map(|mut campaign| {
        let offer = campaign.offer.clone();
        let debrief = campaign.debrief().lines;
        let texts: Vec<String> =
            campaign.roads().into_iter().filter_map(|road| road.text).collect();
        (offer, debrief, texts, json!(campaign.move_on().frame()))
    });
    assert_eq!(before, after);
}
