//! Plain drawings that admit two readings. Each is read rightly, or asked about.

use super::*;

fn with_legend(text: &str, legend: &str) -> Map {
    Map::read(text.as_bytes(), "", &legend.parse().unwrap(), None).unwrap()
}

#[test]
fn these_need_no_answer_to_be_read_rightly() {
    for file in
        ["tiled-export.csv", "one-is-floor.txt", "stray-one-as-wall.txt", "string-prefix.py"]
    {
        EASILY_MISREAD.assert_reads_as_wanted(file, &EASILY_MISREAD.open(file, "", None).unwrap());
    }
}

#[test]
fn these_ask_about_the_glyphs_whose_answers_put_them_right() {
    for (file, glyphs, answers) in [
        ("bare-key.txt", &["*", "_", "|"][..], "*=wall,_=door,|=door"),
        ("block-as-door.txt", &["█"], "█=door"),
        ("zone-numbers.txt", &["3", "4"], "3=floor,4=floor"),
    ] {
        assert_eq!(asked(&EASILY_MISREAD.open(file, "", None).unwrap()), glyphs);
        let settled = EASILY_MISREAD.open(file, answers, None).unwrap();
        EASILY_MISREAD.assert_reads_as_wanted(file, &settled);
        assert!(asked(&settled).is_empty(), "{file}");
    }
}

#[test]
fn writing_that_is_taken_for_part_of_the_grid_is_asked_about() {
    for (file, glyph) in [
        ("two-letter-cells.csv", "D"),
        ("list-after-grid.txt", "k"),
        ("key-column.csv", "o"),
        ("portal-labels.txt", "E"),
    ] {
        let glyphs = asked(&EASILY_MISREAD.open(file, "", None).unwrap());
        assert!(glyphs.iter().any(|asked| asked == glyph), "{file}: {glyphs:?}");
    }
}

#[test]
fn zeros_and_ones_are_asked_about_unless_ones_close_in_one_space() {
    for (text, expected) in [
        ("11111\n10001\n10101\n11111", &[][..]),
        ("11111\n10101\n10101\n11111", &["0", "1"]),
        ("11011\n10001\n10101\n11111", &["0", "1"]),
        ("00000\n01010\n01010\n00000", &["0", "1"]),
        ("00000\n01110\n01110\n00000", &["0", "1"]),
    ] {
        assert_eq!(asked(&read(text)), expected, "{text}");
    }
}

#[test]
fn an_answer_about_zero_or_one_turns_the_other_with_it() {
    let text = "11011\n10001\n11111";
    for answer in ["1=floor", "0=wall"] {
        assert_eq!(rows(&with_legend(text, answer)).join("/"), ",,#,,/,###,/,,,,,");
    }
    for answer in ["1=wall", "0=floor"] {
        assert!(asked(&with_legend(text, answer)).is_empty(), "{answer}");
    }
}

#[test]
fn digits_in_a_drawing_of_other_walls_are_only_marks() {
    let map = read("#######\n#@.0..#\n#.1..e#\n#.....#\n#######");
    assert_eq!(picture(&map), "#######/#@....#/#....e#/#.....#/#######");
    assert_eq!(asked(&map), ["0", "1"]);
}

#[test]
fn a_layer_from_tiled_has_walls_of_any_tiles_on_an_empty_floor() {
    for (text, glyphs) in [
        (
            "4,5,5,5,6\n12,-1,-1,-1,14\n12,-1,-1,-1,14\n20,5,5,5,5",
            &["4", "5", "6", "12", "14", "20"][..],
        ),
        ("0,0,0,0,0\n0,-1,-1,-1,0\n0,-1,-1,-1,0\n0,0,0,0,0", &["0", "-1"]),
        ("1,1,1,1,1\n1,-1,-1,-1,1\n1,-1,-1,-1,1\n1,1,1,1,1", &["1"]),
        // Flipped tiles, written with and without a sign.
        ("7,7,7,7,7\n7,-1,-1,-1,2147483655\n7,-1,-1,-1,-2147483641\n7,7,7,7,7", &["7"]),
        ("7,7,7,7,7\n7,−1,−1,−1,7\n7,−1,−1,−1,7\n7,7,7,7,7", &["7"]),
        // Not Tiled's, but a program's.
        ("-1,-1,-1,-1,-1\n-1,0,0,0,-1\n-1,0,0,0,-1\n-1,-1,-1,-1,-1", &["0", "-1"]),
    ] {
        let map = read(text);
        assert_eq!(rows(&map).join("/"), "#####/#...#/#...#/#####", "{text}");
        assert_eq!(asked(&map), glyphs, "{text}");
    }
}

#[test]
fn a_second_style_of_wall_is_asked_about() {
    for (text, expected) in [
        ("###-###\n#@.|.e#\n#.....#\n#######", &["-", "|"][..]),
        ("+--#--+\n|@...e|\n+-----+", &["#"]),
        ("╔══─══╗\n║@...e║\n╚═════╝", &["─"]),
        ("███▒███\n█@...e█\n███████", &["▒"]),
        ("┌-----┐\n|@...e|\n└-----┘", &[]),
        ("█▀▀▀▀▀█\n█@...e█\n█▄▄▄▄▄█", &[]),
    ] {
        assert_eq!(asked(&read(text)), expected, "{text}");
    }
}

#[test]
fn one_answer_does_not_silence_the_question_about_another_wall() {
    assert_eq!(asked(&EASILY_MISREAD.open("bare-key.txt", "*=wall", None).unwrap()), ["_", "|"]);
    assert_eq!(asked(&with_legend("XXXXXXX\nX@.#&eX\nXXXXXXX", "X=wall")), ["&"]);
}

#[test]
fn a_glyph_that_would_open_a_sealed_room_is_asked_about() {
    for (text, expected) in [
        ("+-----+\n| @   |\n+--+--+\n|   e |\n+-----+", &["+"][..]),
        ("+-----+\n|.@...|\n+--|--+\n|...e.|\n+-----+", &["|"]),
        ("┌──┬──┐\n│@ │  │\n│  ┼ e│\n│  │  │\n└──┴──┘", &["┼"]),
        ("███████\n█@.█..█\n█..=.e█\n█..█..█\n███████", &["="]),
        ("███████\n█@.█..█\n█..=.e█\n█.....█\n███████", &[]),
        ("+--+--+\n|@ | e|\n|  |  |\n+--+--+", &[]),
        // Drawn for this game, so the cover is meant.
        ("#######\n#@.#..#\n#..=.e#\n#..#..#\n#######", &[]),
    ] {
        assert_eq!(asked(&read(text)), expected, "{text}");
    }
}

#[test]
fn a_row_that_a_blank_line_parts_from_its_grid_is_warned_of() {
    for (text, lines) in [
        ("#####\n\n#@.e#\n#####", &[1][..]),
        ("#;#;#;#;#\n#;@;;e;#\n  \n#;#;#;#;#", &[4]),
        ("=====\n\n#####\n#@.e#\n#####\n\n###", &[]),
    ] {
        let warned = Vec::from_iter(read(text).warnings().iter().map(|warning| warning.line));
        assert_eq!(warned, lines, "{text}");
    }
}
