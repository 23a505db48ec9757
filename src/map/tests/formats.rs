//! Other games' files, and drawings with writing around them.

use super::*;
use std::io::Write;

#[test]
fn each_kind_of_file_is_known_read_rightly_and_converted() {
    use Format::*;
    for (file, format, levels) in [
        ("closing-quote.rs", Coldfeet, 1),
        ("code-as-grid.lua", NethackLua, 1),
        ("compass-enemy.txt", Drawing, 1),
        ("diagonal-wall.txt", Drawing, 1),
        ("donjon-tsv.tsv", Donjon, 1),
        ("door-as-wall.txt", Drawing, 1),
        ("foreign-glyph.des", Crawl, 1),
        ("holes-as-floor.txt", Drawing, 1),
        ("inner-space-void.txt", Sokoban, 1),
        ("json-rows.json", Cataclysm, 1),
        ("letter-wall-as-floor.txt", Drawing, 1),
        ("many-levels.txt", Sokoban, 2),
        ("marker-as-wall.txt", Drawing, 1),
        ("rexpaint-csv.csv", Rexpaint, 1),
        ("rexpaint-xp.xp", Rexpaint, 1),
        ("row-prefix.txt", Angband, 1),
        ("sheet-blank-cells.csv", Drawing, 1),
        ("stacked-floors.txt", Drawing, 2),
        ("text-joins-grid.des", NethackDes, 1),
    ] {
        let map = ELSEWHERE.open(file, "", None).unwrap();
        ELSEWHERE.assert_reads_as_wanted(file, &map);
        let origin = &map.blueprint.origin;
        assert_eq!(
            (origin.format, origin.level.1, origin.cannot_be_won),
            (format, levels, false),
            "{file}"
        );
        assert_converts(&map);
    }
}

#[test]
fn tile_numbers_are_asked_about_and_a_legend_names_them() {
    let asked = ELSEWHERE.open("tile-ids.csv", "", None).unwrap();
    assert_eq!(
        Vec::from_iter(asked.blueprint.origin.guesses.iter().map(|guess| spelling(guess.glyph))),
        ["33", "52", "71"]
    );
    ELSEWHERE.assert_reads_as_wanted(
        "tile-ids.csv",
        &ELSEWHERE.open("tile-ids.csv", "52=wall", None).unwrap(),
    );
}

#[test]
fn a_format_that_is_not_read_is_refused_by_name_with_what_to_export() {
    let refusal = ELSEWHERE.open("tiled-layers.tmx", "", None).unwrap_err().message;
    assert!(refusal.contains("Tiled") && refusal.contains("as CSV"), "{refusal}");
}

#[test]
fn a_level_is_picked_by_number_or_by_name() {
    assert_eq!(ELSEWHERE.open("many-levels.txt", "", Some("2")).unwrap().tiles().width(), 10);
    let refusal = ELSEWHERE.open("many-levels.txt", "", Some("3")).unwrap_err().message;
    assert!(refusal.contains("the file has 2 levels"), "{refusal}");

    let two = "NAME: hut\nMAP\nxxx\nx@x\nx1x\nxxx\nENDMAP\nNAME: barn\nMAP\nxxxxx\nx@.1x\nxxxxx\nENDMAP\n";
    let named = |level: &str| Map::read(two.as_bytes(), "", &Legend::default(), Some(level));
    let barn = named("Barn").unwrap();
    assert_eq!((barn.name(), barn.warnings()), ("barn", &[][..]));
    assert_eq!(
        barn.blueprint.origin.levels_line().unwrap(),
        "This is level 2 of 2 in the file; --level picks another."
    );
    assert!(named("bran").unwrap_err().message.contains("such as `barn`"));
}

#[test]
fn other_files_of_each_kind_read_by_their_own_rules() {
    for (text, format, expected) in [
        (
            "NAME: a\nSUBST: q = c\nKFEAT: Z = iron_grate\nKMONS: r = rat\nMAP\nxxxxxxx\nx@qZwrx\nx.....x\nxxxxxxx\nENDMAP",
            Format::Crawl,
            "#######/#@#\"=e#/#.....#/#######",
        ),
        (
            "MAZE:\"a\",' '\nMAP\n------  \n|..|.|\n|}.S.|\n------\nENDMAP\nSTAIR:(01,01),up\nDOOR:open,(03,01)\nMONSTER:'d',\"jackal\",(04,02)",
            Format::NethackDes,
            "######/#@.'.#/#=.+e#/######",
        ),
        (
            "N:4:Cell\nX:6:5:3:6\nD:%%%%%%\nD:%*^,@%\nD:%%%%%%",
            Format::Angband,
            "######/#@.ee#/######",
        ),
        ("name:Cell\nD:%%%%%%\nD:%.^o@%\nD:%%%%%%", Format::Angband, "######/#@.e##/######"),
        ("N:1:Hall\nF:LIGHT\nD:$$$$$$\nD:$.so7$\nD:$$$$$$", Format::Sil, "######/#@+e=#/######"),
        (
            "Title\n #####\n##-p-#\n#.b-*#\n######\nAuthor: nobody",
            Format::Sokoban,
            " #####/##.@.#/#....#/######",
        ),
        (
            "```json\n{ \"fill_ter\": \"t_floor\", \"rows\": [\"wwwww\", \"wqB w\", \"wwwww\"],\n\"terrain\": {\"w\": [[\"t_brick_wall\", 3], \"t_dirt\"]}, \"furniture\": {\"B\": \"f_bookcase\"} }\n```",
            Format::Cataclysm,
            "#####/#@=.#/#####",
        ),
        (",,,,\n,F,F,F,\n,F,,DT,\n,,,,", Format::Donjon, "#####/#@..#/#.#+#/#####"),
        (
            "{\n  \"title\": \"Hut\",\n  \"plan\": [\n    \"#####\",\n    \"#@.e#\",\n    \"#####\"\n  ],\n  \"key\": { \"#\": \"wall\" }\n}",
            Format::Coldfeet,
            "#####/#@.e#/#####",
        ),
        (
            "let hut = \"######\n#@..e#\n######\";\nplay(hut);",
            Format::Coldfeet,
            "######/#@..e#/######",
        ),
        ("1.0,1.0,1.0,1.0\n1.0,0.0,0.0,1.0\n1.0,1.0,1.0,1.0", Format::Drawing, "####/#@.#/####"),
        (
            "#######      N\n#@..e.#      |\n#.....#   W--+--E\n#######      |\n             S",
            Format::Coldfeet,
            "#######/#@..e.#/#.....#/#######",
        ),
        (
            "#######  # wall\n#@..e.#  e enemy\n#######  @ you",
            Format::Coldfeet,
            "#######/#@..e.#/#######",
        ),
        (
            "M = [\n  \"#####\",\n  \"#@.e#\",  # start\n  \"#\\\"###\",\n]",
            Format::Coldfeet,
            "#####/#@.e#/#\"###",
        ),
        (
            "wstring map;\nmap += L\"#####\";\nmap += L\"#@.e#\";\nmap += L\"#####\";",
            Format::Coldfeet,
            "#####/#@.e#/#####",
        ),
        (
            "const MAP: &str = r#\"#####\n#@.e#\n##\"##\"#;\nfn main() {}",
            Format::Coldfeet,
            "#####/#@.e#/##\"##",
        ),
        (
            "[['#','#','#','#','#'],\n ['#','@', ',','e','#'],\n ['#','#','#','#','#']];",
            Format::Coldfeet,
            "#####/#@,e#/#####",
        ),
        (
            "int m[3][4] = {\n {1,1,1,1}, // top\n {1,0,0,1}, /* hall */\n {1,1,1,1}\n};",
            Format::Drawing,
            "####/#@.#/####",
        ),
        ("var level = [\n 1,1,1,1,\n 1,0,0,1,\n 1,1,1,1];", Format::Drawing, "####/#@.#/####"),
        (
            "X,X,X,X,X,,X = wall\nX,@,D,e,X,,D = door\nX,X,X,X,X,,",
            Format::Drawing,
            "#####/#@+e#/#####",
        ),
        (
            "wall,wall,wall,wall,wall\nwall,player,door,enemy,wall\nwall,wall,wall,wall,wall",
            Format::Coldfeet,
            "#####/#@+e#/#####",
        ),
        (
            "#######   G = guard\n#@.G.L#   L = ladder\n#######",
            Format::Coldfeet,
            "#######/#@.e..#/#######",
        ),
        (
            "############\n# @ HALL e #\n############",
            Format::Coldfeet,
            "############/#.@......e.#/############",
        ),
        ("N:1:Camp\nX:6:2:1\nD:##$###\nD:#.so7#\nD:######", Format::Sil, "######/#@+e=#/######"),
        (
            "NAME: a\nMONS: orc, plant\nMAP\nxxxxx\nx@12x\nxxxxx\nENDMAP",
            Format::Crawl,
            "#####/#@e.#/#####",
        ),
        ("  01234\n0 #####\n1 #@.e#\n2 #####", Format::Coldfeet, "#####/#@.e#/#####"),
    ] {
        let map = read(text);
        let got = map.standard_rows(&map.blueprint.figures).join("/");
        assert_eq!((map.blueprint.origin.format, got.as_str()), (format, expected), "{text}");
    }
}

#[test]
fn a_map_that_cannot_be_won_says_so_but_stray_letters_never_make_one() {
    let sealed = read("#######\n#@.#.e#\n#######");
    assert!(sealed.blueprint.origin.cannot_be_won);
    assert!(sealed.warnings().iter().any(|warning| warning.message == CANNOT_BE_WON));
    for strays in
        ["#########\n#@....#E#\n#..x..###\n#######", "+------+\n|      |  E\n|      |\n+------+"]
    {
        let map = read(strays);
        assert!(
            !map.blueprint.origin.cannot_be_won && map.blueprint.figures.is_empty(),
            "{strays}"
        );
        assert!(!map.figures(1).is_empty());
    }
}

fn xp(header: &[i32], cells: usize) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    header.iter().for_each(|number| packed.write_all(&number.to_le_bytes()).unwrap());
    packed.write_all(&b".\0\0\0\xff\xff\xff\0\0\0".repeat(cells)).unwrap();
    packed.finish().unwrap()
}

#[test]
fn a_rexpaint_file_is_refused_by_its_header_before_it_is_unpacked() {
    assert_eq!(Map::from_bytes(&xp(&[-1, 1, 4, 3], 12)).unwrap().tiles().width(), 4);
    // These hold no cells at all, so only the header can have given the reason.
    for (header, reason) in [
        ([-1, 1, 50_000, 50_000], "1024x1024"),
        ([-1, 9, 1024, 1024], "4 million cells"),
        ([-1, 1 << 30, 4, 3], "not a whole"),
        ([-1, 1, -4, 3], "not a whole"),
    ] {
        let refusal = Map::from_bytes(&xp(&header, 0)).unwrap_err().message;
        assert!(refusal.contains(reason), "{refusal}");
    }
    assert!(
        Map::from_bytes(&xp(&[-1, 1, 4, 3], 13)).is_err(),
        "something hides behind the picture"
    );
}
