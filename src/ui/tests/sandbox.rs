//! The sandbox, on files in a folder of its own.

use super::*;
use crate::store::draft_file::DraftFile;
use std::path::{Path, PathBuf};

const HUT: &str = "; Mine.\n,,,,,,,,,\n,#######,\n@+...e.#,\n,#.....#,\n,#######,\n\n[map]   # kept\nname = \"Hut\"\n";

fn editing(path: &Path) -> Rig {
    Rig::new(Settings::default(), |context| {
        let source = Source { map: path.to_owned(), ..Source::default() };
        let (file, draft) = DraftFile::open(&source).unwrap();
        Scene::sandbox(file, draft, Rules::standard(), context).unwrap()
    })
}

fn file_of(text: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.txt");
    std::fs::write(&path, text).unwrap();
    (folder, path)
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn a_mission_is_drawn_from_nothing_saved_clean_and_won() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.txt");
    let mut rig = editing(&path);
    rig.keys(&"Right ".repeat(6)).keys("& o s d Esc s").assert_shows("Saved as");
    let map = Map::from_bytes(read(&path).as_bytes()).unwrap();
    assert_eq!((map.warnings(), map.blueprint.objectives.len()), (&[][..], 1));
    rig.keys("p l l l l l l l").assert_shows("Done: seize the papers.");
    rig.keys("q").assert_shows("Sandbox");
}

#[test]
fn a_sum_follows_each_edit_and_undo_takes_it_back() {
    let (_folder, path) = file_of(HUT);
    let mut rig = editing(&path);
    rig.keys("Right Right Right Right Right").assert_shows("no friend in sight");
    let alone = rig.text();
    rig.keys("Down e Esc Up");
    assert!(!rig.text().contains("no friend in sight") && rig.text().contains("not saved"));
    rig.keys("z Esc");
    assert!(rig.text().contains("no friend in sight") && !rig.text().contains("not saved"));
    assert_eq!(rig.text().lines().nth(1), alone.lines().nth(1));
    rig.keys("Z s");
    assert_eq!(read(&path), HUT.replace(",#.....#,", ",#...e.#,"));
}

#[test]
fn a_drag_draws_a_line_that_is_undone_as_one() {
    let (_folder, path) = file_of(HUT);
    let mut rig = editing(&path);
    rig.click_on("cover");
    let place_of = |x: i32| rig.cells().iter().find(|cell| cell.1 == Pos::new(x, 3)).unwrap().0;
    let from = place_of(3);
    let to = place_of(6);
    rig.send(Input::Click(from.x, from.y));
    rig.send(Input::Drag(to.x, to.y));
    rig.keys("s");
    assert_eq!(read(&path), HUT.replace(",#.....#,", ",#.====#,"));
    rig.keys("z s");
    assert_eq!(read(&path), HUT);
}

#[test]
fn a_file_that_has_changed_on_disk_is_replaced_only_when_asked() {
    let (_folder, path) = file_of(HUT);
    let mut rig = editing(&path);
    let theirs = HUT.replace("Mine", "Theirs, and newer");
    std::fs::write(&path, &theirs).unwrap();
    rig.keys("Right Right = s").assert_shows("Replace the file?");
    rig.keys("Enter");
    assert_eq!(read(&path), theirs);
    rig.keys("s !");
    assert_eq!(read(&path), HUT.replace("@+.", "@+="));
}

#[test]
fn another_games_file_is_never_written_over() {
    let theirs = "type octile\nheight 4\nwidth 6\nmap\n@@@@@@\n@....@\n@....@\n@@@@@@\n";
    let (_folder, path) = file_of(theirs);
    let mut rig = editing(&path);
    rig.keys("Right e s").assert_shows("Save as");
    rig.keys(&"Backspace ".repeat(200));
    rig.send(Input::Paste(path.display().to_string()));
    rig.keys("Enter").assert_shows("Save as");
    assert_eq!(read(&path), theirs);
}

#[test]
fn nor_is_a_drawing_in_a_spreadsheet_or_in_source_code() {
    let rows = ["#######", "#     #", "#  e  #", "#     #", "#######"];
    let code = String::from_iter(rows.map(|row| format!("    f'{row}\\n'\n")));
    let sheet = "X,X,X,X,X,X\nX,F,FN,F,F,X\nX,F,F,F,FD,X\nX,F,F,F,F,X\nX,X,X,X,X,X\n";
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("plan.py", code.as_str()), ("plan.csv", sheet)] {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        editing(&path).keys("Right = s").assert_shows("Save as");
        assert_eq!(read(&path), text);
    }
}

#[test]
fn people_keep_their_lives_through_an_edit_and_can_be_kept_for_every_game() {
    let (_folder, path) = file_of(HUT);
    let mut rig = editing(&path);
    let card = |rig: &Rig| rig.text().split_once("Comes from").unwrap().1[..12].to_owned();
    let before = card(&rig);
    rig.keys("Right Right e Esc Right Right Right");
    assert_eq!(card(&rig), before);
    rig.keys("s").assert_shows("Some people are rolled afresh");
    rig.keys("t k s");
    let map = Map::from_bytes(read(&path).as_bytes()).unwrap();
    let totals = |game: &Game| {
        let people = game.world.people.npcs();
        Vec::from_iter(people.map(|one| (one.name().to_owned(), one.breakdown().total())))
    };
    let shown = totals(rig.keys("p").game());
    for seed in 1..=3 {
        assert_eq!(totals(&Setup::new(&map, &Rules::standard(), seed).start()), shown);
    }
}

#[test]
fn a_packs_map_is_edited_under_the_packs_rules() {
    let pack = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/the_docks");
    let by_path = Source { map: pack.join("gate.txt"), ..Source::default() };
    let by_level = Source { map: pack, level: Some("1".into()), ..Source::default() };
    for source in [by_path, by_level] {
        let source = source.for_editing().unwrap();
        let (file, _) = DraftFile::open(&source).unwrap();
        assert!(file.path().unwrap().ends_with("gate.txt"));
        assert!(source.load(1).is_ok());
    }
}

#[test]
fn leaving_with_changes_asks_first() {
    let (_folder, path) = file_of(HUT);
    let mut rig = editing(&path);
    rig.keys("Right Right = q").assert_shows("The map is not saved");
    assert!(!rig.keys("n").app.has_quit());
    assert!(rig.keys("q !").app.has_quit());
    assert_eq!(read(&path), HUT);
}

#[test]
fn the_overlay_takes_a_moment_to_the_sandbox_and_the_game_waits_beneath() {
    let mut rig = Rig::playing(bundled("ten", 1));
    rig.keys(". . D S").assert_shows("Sandbox");
    rig.keys("q");
    assert_eq!((rig.app.has_quit(), rig.game().turn()), (false, 2));
}
