mod asking;
mod cataclysm;
mod crawl;
mod formats;
mod missions;
mod nethack;
mod properties;
mod vaults;

use super::generate::{Brief, generate};
use super::*;
use crate::grid::{Pos, RoomId, Tile};
use crate::text::Problem;

/// A folder of `tests/fixtures`.
struct Fixtures(&'static str);

const ELSEWHERE: Fixtures = Fixtures("from-elsewhere");
const EASILY_MISREAD: Fixtures = Fixtures("easily-misread");

impl Fixtures {
    fn path(&self, file: &str) -> std::path::PathBuf {
        [env!("CARGO_MANIFEST_DIR"), "tests/fixtures", self.0, file].iter().collect()
    }

    fn open(&self, file: &str, legend: &str, level: Option<&str>) -> Result<Map, Problem> {
        Map::read(&std::fs::read(self.path(file)).unwrap(), file, &legend.parse().unwrap(), level)
    }

    /// A `.want` file has `#` for what blocks the way, `+` for a door, and `.` for what can be walked on.
    #[track_caller]
    fn assert_reads_as_wanted(&self, file: &str, map: &Map) {
        let want = std::fs::read_to_string(self.path(file).with_extension("want")).unwrap();
        let want: Vec<&str> = want.lines().map(str::trim_end).collect();
        let wanted =
            |pos: Pos| want.get(pos.y as usize).and_then(|row| row.chars().nth(pos.x as usize));
        let got = map.tiles().map(|pos, tile| match tile {
            Tile::Void => ' ',
            _ if tile.is_door() && wanted(pos) == Some('+') => '+',
            _ if tile.is_walkable() => '.',
            _ => '#',
        });
        assert_eq!(
            Vec::from_iter(got.rows(|glyph| glyph).iter().map(|row| row.trim_end())),
            want,
            "{file}"
        );
    }
}

fn read(text: &str) -> Map {
    Map::from_bytes(text.as_bytes()).unwrap()
}

/// The grid as read, without the start that was placed in it.
fn rows(map: &Map) -> Vec<String> {
    map.tiles().rows(Tile::glyph)
}

/// The grid with everyone on it, on one line.
fn picture(map: &Map) -> String {
    map.standard_rows(&map.blueprint.figures).join("/")
}

/// The glyphs that the warnings ask about, as the file spells them.
fn asked(map: &Map) -> Vec<String> {
    let mut glyphs =
        Vec::from_iter(map.blueprint.origin.guesses.iter().map(|guess| spelling(guess.glyph)));
    glyphs.dedup();
    glyphs
}

fn plan(map: &Map) -> serde_json::Value {
    serde_json::to_value(map).unwrap()
}

#[track_caller]
fn assert_converts(map: &Map) {
    let text = map.written(&map.blueprint.figures);
    let again =
        Map::from_bytes(text.as_bytes()).unwrap_or_else(|problem| panic!("{problem}\n{text}"));
    assert_eq!(again.warnings(), [], "{text}");
    let in_order = |map: &Map| {
        let mut plan = plan(map);
        plan["labels"].as_array_mut().unwrap().sort_by_key(ToString::to_string);
        // What someone stands on is not drawn, but taken from what surrounds them.
        plan["tiles"] = map.standard_rows(&map.blueprint.figures).into();
        plan
    };
    assert_eq!(in_order(&again), in_order(map), "{text}");
}

#[test]
fn one_plan_reads_the_same_however_people_save_it() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/as-people-save-them");
    let clean = std::fs::read_to_string(format!("{folder}/clean.txt")).unwrap();
    let files: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 14);
    for file in files {
        let map = Map::from_bytes(&std::fs::read(&file).unwrap()).unwrap();
        assert_eq!(rows(&map), clean.lines().collect::<Vec<_>>(), "{file:?}");
        assert_eq!(
            (map.layout().rooms().len(), map.layout().buildings().len()),
            (3, 1),
            "{file:?}"
        );
    }
}

#[test]
fn a_drawing_that_decodes_to_odd_letters_keeps_its_walls_and_is_asked_about() {
    let dos_art = b"\xdb\xdb\xdb\xdb\xdb\r\n\xdb@\xfae\xdb\r\n\xdb\xdb\xdb\xdb\xdb\r\n\x1a";
    let bullets = b"#####\n#@\x95e#\n#\x95\x95\x95#\n#####\n";
    for (bytes, expected) in
        [(&dos_art[..], "#####/#...#/#####"), (bullets, "#####/#...#/#...#/#####")]
    {
        let map = Map::from_bytes(bytes).unwrap();
        assert_eq!(rows(&map).join("/"), expected);
        assert!(!map.blueprint.origin.guesses.is_empty(), "{expected}");
    }
}

#[test]
fn bundled_maps_need_no_guess_and_survive_being_saved_again() {
    for bundled in &bundled::ALL {
        let text = bundled.text;
        let original = read(bundled.text);
        assert_eq!(original.warnings(), []);
        assert_converts(&original);
        let utf16: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let each_line = |before: &str, after: &str| {
            text.lines().flat_map(|line| [before, line, after]).collect::<String>()
        };
        let texts = [
            each_line("", "\r\n"),
            each_line("", "\r"),
            each_line("\t", "  \n"),
            each_line("\u{a0} ", "\n"),
            format!("```\n{text}```\n"),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(
                plan(&Map::from_bytes(&bytes).unwrap()),
                plan(&original),
                "{}",
                bundled.name
            );
        }
    }
}

#[test]
fn whatever_a_terminal_would_obey_is_written_escaped_and_reads_back() {
    let odd = r#"a\u009b31m\u202e\u001b\u007f\n;\t\u00a0\u200d\ufeff \"\\'"#;
    let map = read(&format!(
        "#######\n#@.k.G#\n#######\n[map]\nname = \"{odd}\"\nintro = \"{odd}\"\n\
         [legend]\nk = {{ is = \"leader\", name = \"{odd}\", squad = \"{odd}\" }}\n\
         G = {{ is = \"ghost\", type = \"{odd}\" }}\n[labels]\n\"2,1\" = \"{odd}\"\n\
         [buildings]\n\"{odd}\" = \"{odd}\"\n[hints]\n\"{odd}\" = \"{odd}\"\n"
    ));
    let text = map.written(&map.blueprint.figures);
    assert!(text.chars().all(|c| c == '\n' || (' '..='~').contains(&c)), "{text:?}");
    assert!(text.contains(r#"squad = "a\u009B31m\u202E"#), "{text}");
    assert_converts(&map);
}

#[test]
fn grids_from_other_games_read_as_they_look() {
    for (text, expected) in [
        // Rogue: doors in ruled walls, and a corridor with none.
        (
            "-----   ----\n|...+###+..|\n|...|   ----\n-----",
            "#####   ####/#...+...+..#/#...#   ####/#####       ",
        ),
        // Sokoban: spaces inside and out.
        ("  ####\n###  #\n#@ $ #\n######", "  ####/###..#/#....#/######"),
        ("+--+--+\n|     |\n+--+  +\n|     |\n+--+--+", "#######/#.....#/####..#/#.....#/#######"),
        ("type octile\nheight 3\nwidth 4\nmap\n@@T@\n@.G@\n@@@@", "####/#..#/####"),
        ("map = [\n  [1, 1, 1, 1],\n  [1, 0, 0, 1],\n  [1, 1, 1, 1]\n]", "####/#..#/####"),
        ("00000\n01110\n01110\n00000", "#####/#...#/#...#/#####"),
        ("MMMMM\nM...M\nMMMMM", "#####/#...#/#####"),
        ("*****\n*   *\n*****", "#####/#...#/#####"),
        ("#####\n\n#...#\n\n#####\n", "#####/#...#/#####"),
        ("4 3\n1 1 1 1\n1 0 0 1\n1 1 1 1", "####/#..#/####"),
        ("🧱🧱🧱\n🧱⬜🧱\n🧱🧱🧱", "###/#.#/###"),
        ("## ##\n#   #\n#   #\n#####", "##,##/#...#/#...#/#####"),
        ("#####\n#...\n#####", "#####/#... /#####"),
    ] {
        assert_eq!(rows(&read(text)).join("/"), expected, "{text}");
    }
}

#[test]
fn the_example_in_the_guide_reads_with_its_legend_and_labels() {
    let map = read(
        "; a comment\n,,,,,,,,,,,,,,,,,,,,,,\n,######\"\"###########,,\n,#kitchen.#....=.k.#,,\n,+..e..%..+..w...G.#,,\n\
         ,###################,@\n\n[legend]\nk = { is = \"leader\", name = \"Orlov\", fortitude = 19 }\nw = { is = \"enemy\", ammo = 0 }",
    );
    assert_eq!(map.warnings(), []);
    assert_eq!(
        map.standard_rows(&map.blueprint.figures)[2..4],
        [",#........#....=.L.#,,", ",+..e..%..+..e...G.#,,"]
    );
    assert_eq!(map.room_name(RoomId(0)), "the kitchen");
}

#[test]
fn each_guess_is_a_warning_at_its_place_that_a_legend_settles() {
    let text = b"Title\n\n  #######\n  #.&.#e#\n  #######";
    let map = Map::from_bytes(text).unwrap();
    let places: Vec<_> =
        map.warnings().iter().map(|warning| (warning.line, warning.column)).collect();
    assert_eq!(places, [(3, 3), (4, 4), (4, 5), (4, 8)]);
    assert!(map.warnings().iter().all(|warning| warning.message.contains("[legend]")));
    assert_eq!(
        Map::read(text, "", &"&=player,e=floor".parse().unwrap(), None).unwrap().warnings().len(),
        1
    );
}

#[test]
fn what_is_past_a_limit_is_refused_by_its_name() {
    let deep = format!("#@e#\n[map]\nname = {}", "[".repeat(10_000));
    for (text, limit) in [
        ("#".repeat(5 << 20), "4 MiB"),
        (format!("{}\n", ".".repeat(1025)).repeat(2), "1024x1024"),
        ("..\n".repeat(1025), "1024x1024"),
        (format!("{}\n", "e".repeat(200)).repeat(101), "20,000"),
        (deep, "80 levels"),
    ] {
        let problem = Map::from_bytes(text.as_bytes()).unwrap_err();
        assert!(problem.message.contains(limit), "{problem}");
    }
}

#[test]
fn an_empty_map_is_peopled_from_the_seed() {
    let map =
        read(&format!("{0}\n{1}{0}", "#".repeat(30), format!("#{}#\n", ".".repeat(28)).repeat(20)));
    assert_eq!(map.figures(1), map.figures(1));
    assert_ne!(map.figures(1), map.figures(2));
    assert!(
        map.figures(1).len() > 3 && map.figures(1).iter().all(|&(pos, _)| map.is_reachable(pos))
    );
}

#[test]
fn every_generated_block_needs_no_guess_can_all_be_reached_and_has_two_ways_into_each_building() {
    for seed in 0..1000 {
        let (width, height, enemies) =
            [(60, 28, 18), (44, 20, 10), (64, 26, 16), (24, 14, 5), (90, 40, 40)]
                [seed as usize % 5];
        let brief = Brief {
            seed,
            width,
            height,
            enemies,
            ghosts: 2,
            trained: 30,
            guns: 2,
            light: if seed % 2 == 0 { Light::Day } else { Light::Night },
            ..Brief::default()
        };
        let map = read(&generate(&brief).unwrap());
        let tiles = map.tiles();
        let layout = map.layout();
        assert_eq!(
            (map.warnings(), map.blueprint.figures.len()),
            (&[][..], enemies + 2),
            "seed {seed}"
        );
        assert!(
            tiles.iter().all(|(pos, tile)| !tile.is_walkable() || map.is_reachable(pos)),
            "seed {seed}"
        );
        let mut ways_in = vec![0; layout.buildings().len()];
        for (door, _) in tiles.iter().filter(|(pos, tile)| {
            tile.is_door() && pos.sides().any(|p| tiles.tile(p) == Tile::Ground)
        }) {
            ways_in[layout.building_at(door).unwrap().0 as usize] += 1;
        }
        assert!(!ways_in.is_empty() && ways_in.iter().all(|&ways| ways >= 2), "seed {seed}");
    }
}
