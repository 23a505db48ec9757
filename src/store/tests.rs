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
    for enemy in &mut frame.enemies {
        enemy.target = None;
        enemy.mind.memories.retain(|memory| !memory.settled);
        enemy.mind.options.clear();
        enemy.mind.closed.clear();
    }
    for ghost in &mut frame.ghosts {
        ghost.roll = None;
        ghost.recent.clear();
    }
    frame
}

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

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name)
}

proptest! {
    #![proptest_config(crate::seeded_cases(24))]
    #[test]
    fn saving_and_loading_at_any_turn_changes_no_later_frame(
        seed in prop_oneof![Just(u64::MAX), any::<u64>()],
        turns in 0..150u32,
        dice in prop::collection::vec(any::<u32>(), 60),
    ) {
        let mut game = played("tannery", seed, turns);
        let mut loaded = open(&save_of(&game).to_bytes().unwrap()).unwrap().game;
        prop_assert_eq!(loaded.seed, seed);
        let saved_on = game.turn();
        for die in dice {
            let command = arbitrary_command(&game, die);
            prop_assert_eq!(game.command(&command), loaded.command(&command));
            prop_assert!(game.view().tiles == loaded.view().tiles);
            prop_assert_eq!(lasting(&game), lasting(&loaded));
            let (played, resumed) = (game.frame(), loaded.frame());
            prop_assert!(game.turn() == saved_on || (played.events, played.log) == (resumed.events, resumed.log));
        }
    }

    #[test]
    fn a_replay_has_the_frames_of_the_game_even_after_a_rewind(seed in any::<u64>(), dice in prop::collection::vec(any::<u32>(), 40)) {
        let file = tempfile::NamedTempFile::with_suffix(if seed % 2 == 0 { ".jsonl" } else { ".gz" }).unwrap();
        let mut timeline = crate::game::Timeline::new(bundled("ten", seed));
        let (mut recorder, mut frames) = (Recorder::starting(file.path(), timeline.game(), None).unwrap(), vec![timeline.game().frame()]);
        for die in dice {
            if die % 13 == 0 {
                timeline.rewind(timeline.game().turn() / 2);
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
        let (original, place) = (open(&bytes).unwrap(), place.index(bytes.len()));
        bytes[place] = byte;
        bytes.truncate(if cut { place } else { bytes.len() });
        prop_assert!(open(&bytes).ok().is_none_or(|save| save.game.frame() == original.game.frame()));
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
fn a_save_from_a_newer_version_is_refused_by_name() {
    let newer = br#"{"format":"coldfeet-save","version":7,"program":"3.1.0"}"#;
    let refusal = open(newer).unwrap_err().to_string();
    assert!(refusal.contains("newer") && refusal.contains("3.1.0"), "{refusal}");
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
fn a_recording_cut_off_mid_line_replays_as_far_as_it_goes() {
    let (file, whole) = (
        tempfile::NamedTempFile::new().unwrap(),
        std::fs::read(fixture("recording.jsonl")).unwrap(),
    );
    std::fs::write(file.path(), &whole[..whole.len() - 50]).unwrap();
    let (cut, all) = (read_whole(file.path()), read_whole(&fixture("recording.jsonl")));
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
fn a_resumed_run_adds_to_its_own_recording_and_replaces_any_other() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let turns_after = |game: &mut Game, waits: u32| {
        let mut recorder = Recorder::resume(file.path(), game, None).unwrap();
        for _ in 0..waits {
            game.command(&Command::Wait).unwrap();
            recorder.record(game).unwrap();
        }
        let mut recording = read_whole(file.path());
        (0..recording.frames.len())
            .map(|nth| recording.frame(nth).unwrap().turn)
            .collect::<Vec<_>>()
    };
    let mut game = bundled("tannery", 1);
    assert_eq!(turns_after(&mut game, 2), [0, 1, 2]);
    let mut saved = game.clone();
    assert_eq!(turns_after(&mut game, 2), [0, 1, 2, 3, 4]);
    assert_eq!(turns_after(&mut saved, 1), [0, 1, 2, 3], "a crash left it ahead of the save");
    (0..3).for_each(|_| saved.command(&Command::Wait).unwrap());
    assert_eq!(turns_after(&mut saved, 1), [0, 1, 2, 3, 6, 7], "some turns were played unrecorded");
    assert_eq!(turns_after(&mut bundled("tannery", 2), 1), [0, 1]);
}

#[test]
fn a_long_route_does_not_swell_a_save() {
    let corridor = format!("{0}\n#@#e{1}%#\n{0}", "#".repeat(1006), ".".repeat(1000));
    let map = crate::Map::from_bytes(corridor.as_bytes()).unwrap();
    let mut game = crate::turn::setup::Setup::new(&map, &crate::Rules::standard(), 1).start();
    let size = |game: &Game| save_of(game).to_bytes().unwrap().len();
    let (before, walker) = (size(&game), crate::EnemyId(0));
    while game.world.people[walker].mind.route.ahead().count() < 900 {
        game.command(&Command::Wait).unwrap();
    }
    assert!(size(&game) < before + 200);
}

/// These files were written by version 1 of each format. Never regenerate them: if this fails,
/// the change needs a migration.
#[test]
fn files_of_the_first_release_still_open() {
    let Save { mut game, campaign, log } =
        open(&std::fs::read(fixture("campaign.save")).unwrap()).unwrap();
    let campaign = campaign.unwrap();
    let mut recording = Recording::open(&fixture("recording.jsonl")).unwrap();
    let last = recording.frame(usize::MAX).unwrap();
    let home = Home::at(fixture(""));
    let settings = Settings::load(&home, |keys| crate::ui::Keymap::new(keys).map(drop)).unwrap();
    insta::assert_debug_snapshot!((
        (
            game.world.map.name(),
            game.turn(),
            Fates::of(&game.world),
            game.frame().player.health,
            log.len()
        ),
        (campaign.seed, campaign.block(), campaign.score(), &campaign.perks),
        (
            recording.cut_off_at,
            last.turn,
            last.enemies.iter().map(|enemy| enemy.morale.total).sum::<i32>()
        ),
        scores::load(&home).unwrap(),
        settings,
    ));
    game.command(&Command::Wait).unwrap();
}

/// Each `NAME.facts.json` is what the first release itself said of `NAME.save`.
#[test]
fn saves_of_the_first_release_hold_the_same_facts_and_play_on() {
    for name in ["campaign", "mid-fight", "between-blocks", "random-ghosts", "house-rules"] {
        let read = |ending: &str| std::fs::read(fixture(&format!("{name}.{ending}"))).unwrap();
        let save = open(&read("save")).unwrap();
        let again = open(&save.to_bytes().unwrap()).unwrap();
        let then: Value = serde_json::from_slice(&read("facts.json")).unwrap();
        for save in [save, again] {
            assert_holds(&facts_of(&save), &then, name);
            play_on(save);
        }
    }
}

fn facts_of(Save { game, campaign, log }: &Save) -> Value {
    let view = game.view();
    let page = |case: &crate::observe::CaseFile| {
        json!({
            "id": case.id, "at_rest": case.at_rest,
            "readings": Evidence::iter().take(5).map(|kind| case.readings.get(&kind)).collect::<Vec<_>>(),
            "tether": case.tethers.first().filter(|_| case.tethers.len() == 1),
            "name": case.life.as_ref().map(|life| &life.name),
            "lair": case.lair.as_ref().map(|lair| lair.1),
        })
    };
    let run = |campaign: &Campaign| {
        json!({
            "seed": campaign.seed, "block": campaign.block(), "score": campaign.score(),
            "upgrades": campaign.perks, "offer": campaign.offer,
        })
    };
    json!({
        "frame": game.frame(), "seed": game.seed, "score": observe::score(&game.rules, &game.world), "log": log,
        "journal": view.cases.iter().map(page).collect::<Vec<_>>(),
        "known": view.tiles.rows(crate::grid::Tile::glyph),
        "campaign": campaign.as_ref().map(run),
    })
}

/// Everything in `then` is in `now`, which may have gained fields.
fn assert_holds(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, value)| assert_holds(&now[key], value, &format!("{path}/{key}"))),
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}");
            for (index, item) in items.iter().enumerate() {
                assert_holds(&now[index], item, &format!("{path}/{index}"));
            }
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

fn play_on(Save { mut game, campaign, .. }: Save) {
    if let Some(mut campaign) = campaign.filter(|campaign| !campaign.offer.is_empty()) {
        let earned = [&campaign.perks[..], &campaign.offer[..1]].concat();
        game = campaign.move_on();
        assert_eq!((campaign.kit, campaign.perks), (None, earned));
    }
    let (mut bot, first) = (Bot::new(BotKind::Tactician), game.turn());
    while game.outcome().is_none() && game.turn() < first + 60 {
        game.command(&bot.choose(&Seat::at(&game))).unwrap();
    }
    assert!(game.turn() > first);
}

#[test]
fn a_save_keeps_the_rules_file_it_was_played_under() {
    let read = |name: &str| std::fs::read(fixture(name)).unwrap();
    let game = open(&read("house-rules.save")).unwrap().game;
    let file = crate::Rules::from_bytes(&read("house-rules.toml")).unwrap();
    let as_it_began =
        ["score.killed=10", "haunting.withholds=false"].map(|rule| rule.parse().unwrap());
    assert_eq!(json!(&game.rules), json!(file.changed(&as_it_began).unwrap()));
}

#[test]
fn the_rules_that_the_first_release_printed_still_load() {
    let printed = std::fs::read(fixture("standard-printed.toml")).unwrap();
    assert_eq!(json!(crate::Rules::from_bytes(&printed).unwrap())["combat"]["cover_penalty"], 20);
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
        assert_eq!((line.factor, line.why.as_str()), (crate::fortitude::Factor::Added, "has grit"));
    }
}

#[test]
fn a_campaign_saved_at_a_fork_leads_to_the_same_offer_roads_and_ending() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().into());
    let mut campaign = crate::game::campaign::Campaign::new(3, &crate::Rules::standard(), false);
    campaign.kit = Some(crate::text::Name::new("medium"));
    let (mut game, mut bot) = (campaign.begin(), Bot::new(BotKind::Tactician));
    while game.outcome().is_none() {
        game.command(&bot.choose(&Seat::at(&game))).unwrap();
    }
    campaign.finish_block(&game);
    assert!(campaign.at_fork && !campaign.acquaintances.is_empty());
    let save = Save { game, campaign: Some(campaign.clone()), log: Vec::new() };
    Slot::fresh(&home).write(&save).unwrap();
    let reopened = Listing::all(&home)[0].open().unwrap().1.campaign.unwrap();
    let [before, after] = [campaign, reopened].map(|mut campaign| {
        let (offer, debrief) = (campaign.offer.clone(), campaign.debrief().lines);
        let texts: Vec<String> = campaign.roads().into_iter().map(|road| road.text).collect();
        (offer, debrief, texts, json!(campaign.move_on().frame()))
    });
    assert_eq!(before, after);
}
