//! Saves, recordings and files, as the screens handle them.

use super::*;
use crate::store::recording::Recording;
use crate::store::save::Save;
use crate::store::slots::Listing;

fn saved(rig: &Rig) -> Option<Save> {
    Listing::all(&rig.app.context.home).first().map(|listing| listing.open().unwrap().1)
}

#[test]
fn reload_rereads_the_files_and_a_broken_one_leaves_the_game_alone() {
    let mut rig = Rig::title();
    let file = rig.folder.path().join("map.txt");
    std::fs::write(&file, "#######\n#@...e#\n#######").unwrap();
    rig.keys("o");
    file.to_str().unwrap().chars().for_each(|c| rig.send(Input::Key(Key::Char(c))));
    rig.keys("Enter . .");
    std::fs::write(&file, "#######\n#@..ee#\n#######\n[map]\nnmae = 1").unwrap();
    rig.keys("R !").assert_shows("line 5, column 1");
    assert_eq!(rig.game().turn(), 2);
    std::fs::write(&file, "#######\n#@..ee#\n#######").unwrap();
    rig.keys("Esc R !");
    assert_eq!(
        (rig.game().turn(), rig.game().world.people.npc_count(), rig.game().seed),
        (0, 2, 1)
    );
}

#[test]
fn a_save_that_fails_is_a_visible_warning_and_play_goes_on() {
    let mut rig = Rig::title();
    std::fs::write(rig.folder.path().join("saves"), "in the way").unwrap();
    rig.keys("m Down Down Enter");
    assert!(rig.app.autosave());
    rig.keys("l").assert_shows("NOT SAVED");
    rig.keys("q").assert_shows("Leave anyway");
    assert_eq!((rig.app.has_quit(), rig.game().turn()), (false, 1));
}

#[test]
fn looking_back_loses_nothing_and_playing_on_from_the_past_asks() {
    let turns_kept = |keys: &str| {
        let mut rig = Rig::title();
        let home = rig.app.context.home.clone();
        let file = rig.folder.path().join("run.jsonl");
        let source = Source { map: "tannery".into(), ..Source::default() };
        let mut session = Session::start(source, Some(1), None, &home).unwrap();
        session.record_to(&file).unwrap();
        rig.app = App::new(rig.app.context, Scene::play(session));
        rig.keys(&". ".repeat(20)).keys("D g 3 Enter").keys(keys).app.autosave();
        rig.keys("q").app = App::new(Rig::title().app.context, Scene::title(&rig.app.context));
        let save = Listing::all(&home)[0].open().unwrap().1;
        assert!(save.log.iter().all(|line| line.0 <= save.game.turn()));
        (save.game.turn(), Recording::open(&file).unwrap().frame(usize::MAX).unwrap().turn)
    };
    for keys in ["", ". . , >", "Esc . Esc", "+ Esc", "Esc . Enter"] {
        assert_eq!(turns_kept(keys), (20, 20), "{keys}");
    }
    assert_eq!(turns_kept("Esc . r ."), (21, 21));
    assert_eq!(turns_kept("Esc . !"), (4, 4));
    assert_eq!(turns_kept("+ ! . ."), (5, 5));
}

#[test]
fn a_finished_campaign_keeps_its_save_until_its_score_is_stored() {
    let mut rig = Rig::title();
    let rules = rig.folder.path().join("frail.toml");
    let table = rig.folder.path().join("scores.json");
    std::fs::write(&rules, "[player]\nhealth = 1\n[senses]\nshout = 99").unwrap();
    std::fs::write(&table, "{oops").unwrap();
    rig.app.context.source.rules = Some(rules);
    rig.keys("n Enter");
    while rig.game().outcome().is_none() {
        rig.keys("d Enter o .");
    }
    rig.resize(160, 40).keys("Esc Esc Enter").assert_shows("move it away");
    rig.keys("Enter").assert_shows("What became of them");
    rig.keys("Enter");
    assert!(saved(&rig).unwrap().campaign.unwrap().outcome.is_some());
    std::fs::remove_file(&table).unwrap();
    rig.keys("c").assert_shows("Number 1 on the score table");
    assert!(saved(&rig).is_none());
}

fn opening(
    folder: &tempfile::TempDir,
    text: &str,
    prepare: impl Fn(&mut Session),
) -> (Rig, std::path::PathBuf) {
    let path = folder.path().join("plan.txt");
    std::fs::write(&path, text).unwrap();
    let rig = Rig::new(Settings::default(), |context| {
        let source = Source { map: path.clone(), ..Source::default() };
        let mut session = Session::start(source, Some(1), None, &context.home).unwrap();
        prepare(&mut session);
        Scene::play(session)
    });
    (rig, path)
}

#[test]
fn a_guess_is_changed_with_one_key_and_saved_beside_the_original() {
    let drawn = "#########\n#@..&..e#\n#...~...#\n#########\n";
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, path) = opening(&folder, drawn, |_| {});
    rig.assert_shows("#@..&..e#");
    rig.assert_shows("floor?");
    rig.keys("space down d");
    assert_eq!(
        rig.game().world.map.tiles().rows(crate::grid::Tile::glyph)[1..3],
        ["#...#...#", "#...+...#"]
    );

    rig.keys("s enter");
    let copy = path.with_file_name("plan-coldfeet.txt");
    let saved = Map::from_bytes(&std::fs::read(&copy).unwrap()).unwrap();
    assert_eq!((saved.tiles(), saved.warnings()), (rig.game().world.map.tiles(), &[][..]));

    rig.keys("s").keys(&"backspace ".repeat("-coldfeet.txt".len())).keys(". t x t enter");
    rig.assert_shows("never replaced");
    assert_eq!(std::fs::read_to_string(path).unwrap(), drawn);
    assert_eq!(rig.keys("esc enter .").game().turn(), 1);
}

#[test]
fn a_watched_map_is_reread_when_saved_until_the_first_move() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, path) = opening(&folder, "#######\n#@.+.e#\n#######\n", watch_files);
    let mut save = |text: &str, keys: &str| {
        std::fs::write(&path, text).unwrap();
        rig.send(Input::Tick);
        let seen = (rig.game().world.map.tiles().width(), rig.text().contains("Not reloaded"));
        rig.keys(keys);
        seen
    };
    assert_eq!(save("########\n#@..+.e#\n########\n", ""), (8, false));
    assert_eq!(save("#@e#\n[map]\nnme = 1\n", "."), (8, true));
    assert_eq!(save("#########\n#@...+.e#\n#########\n", ""), (8, false));
}

#[test]
fn a_map_that_cannot_be_won_says_so_at_the_start() {
    Rig::playing(from_text("#######\n#@.#.e#\n#######")).assert_shows("This map cannot be won");
}

#[test]
fn a_restart_keeps_the_recording_so_far_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, path) = opening(&folder, "#######\n#@.+.e#\n#######\n", |session| {
        session.record_to(&folder.path().join("plan.jsonl")).unwrap();
    });
    rig.keys(". . R").assert_shows("recording");
    rig.keys("! .");
    let mut recording = Recording::open(&path.with_extension("jsonl")).unwrap();
    recording.read_until(|_| false);
    let turns: Vec<u32> = recording.frames.iter().map(|frame| frame.turn).collect();
    assert_eq!(turns, [0, 1, 2, 0, 1]);
}
