//! What holds for any map: it plays or is refused, its warnings are true, and it converts.

use super::*;
use proptest::prelude::*;

/// Bytes that look enough like a map to get past the first steps of reading.
fn map_like() -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "#",
        "###",
        ".",
        "...",
        " ",
        "  ",
        "\n",
        "\n",
        "\n\n",
        "\r",
        "\t",
        ",",
        ";",
        "@",
        "e",
        "G",
        "+",
        "-",
        "|",
        "\"",
        "'",
        "(",
        ")",
        "[",
        "]",
        "0",
        "1",
        "12",
        "-5",
        "hall",
        "─",
        "█",
        "界",
        "```",
        "//",
        "\n[legend]\n",
        "x = \"wall\"\n",
        "\n[map]\n",
        "type octile\n",
        "map\n",
        "\nMAP\n",
        "\nENDMAP\n",
        "\nD:",
        "$",
        "&",
        "D",
        "x",
    ];
    let drawn = prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..60)
        .prop_map(|pieces| pieces.concat().into_bytes());
    prop_oneof![9 => drawn, 1 => prop::collection::vec(any::<u8>(), 0..100)]
}

proptest! {
    #![proptest_config(crate::seeded_cases(4000))]
    #[test]
    fn any_bytes_give_a_playable_map_or_an_error_with_a_place(bytes in map_like()) {
        match Map::from_bytes(&bytes) {
            Err(problem) => prop_assert!(problem.line > 0 && problem.column > 0),
            Ok(map) => {
                let mut game = crate::turn::setup::Setup::new(&map, &crate::Rules::standard(), 1).start();
                prop_assert!(game.command(&crate::Command::Demand).is_ok());
            }
        }
    }
}

/// A map of Crawl's or NetHack's, among statements that are cut and mixed.
fn scripted() -> impl Strategy<Value = String> {
    let pieces = "\nSUBST: ~\nNSUBST: ~\nKFEAT: ~\nKMONS: ~\nMONS: ~\nCLEAR: ~\n: if ~\n: else~\n: end~w:0~x:0~*:~\
                  \nMONSTER:~\nTERRAIN:~\nIF [9%] {~\n} ELSE {~\n$at = ~$at[0]~\ndes.monster(~\ndes.terrain(~\
                  \nlocal at = ~at[1]~selection.area(~contents~1,1~32767~=~:~/~,~(~)~{~}~[[~]]~--~\"~'~\\~ ~x~1~é";
    let pieces = prop::sample::select(Vec::from_iter(pieces.split('~')));
    (0..3, prop::collection::vec(pieces, 0..30)).prop_map(|(format, pieces)| {
        let script = pieces.concat();
        match format {
            0 => format!("NAME: a{script}\nMAP\nx.1\n.x.\nENDMAP"),
            1 => format!("MAZE:\"a\"\nMAP\n-..\n...\nENDMAP\n{script}"),
            _ => format!("des.map([[\n-..\n...\n]])\n{script}"),
        }
    })
}

proptest! {
    #![proptest_config(crate::seeded_cases(1500))]
    #[test]
    fn a_broken_script_leaves_its_map_the_size_that_it_was_drawn(text in scripted()) {
        match Map::from_bytes(text.as_bytes()) {
            Ok(map) => prop_assert_eq!((map.tiles().width(), map.tiles().height()), (3, 2)),
            Err(problem) => prop_assert!(problem.message.contains("no floor"), "{problem}"),
        }
    }
}

/// A walled plan with a partition, in one of several styles, with foreign marks scattered on it.
fn marked_plan() -> impl Strategy<Value = String> {
    let styles = prop::sample::select(vec!["##.", "## ", "-|.", "-| ", "─│ ", "XX.", "110", "██·"]);
    let marks = prop::sample::select("&DxQ2~$^:/\\ #+@eLG*?%!=\"'>".chars().collect::<Vec<_>>());
    let scattered = prop::collection::vec((0..16usize, 0..9usize, marks), 0..14);
    (styles, 8..16usize, 5..9usize, scattered).prop_map(|(style, width, height, scattered)| {
        let style: Vec<char> = style.chars().collect();
        let cell = |x: usize, y: usize| match () {
            () if y == 0 || y == height - 1 => style[0],
            () if x == 0 || x == width - 1 || x == width / 2 && y != 2 => style[1],
            () => style[2],
        };
        let mut rows: Vec<Vec<char>> =
            (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect()).collect();
        scattered.into_iter().for_each(|(x, y, mark)| rows[y % height][x % width] = mark);
        rows.into_iter().flat_map(|row| row.into_iter().chain(['\n'])).collect()
    })
}

/// Whether the map has at a cell what a warning calls it. Floor that lies open to the edge is outdoors.
fn has(map: &Map, pos: Pos, name: &str) -> bool {
    let meaning: Meaning = name.parse().unwrap();
    let tile = map.tiles().tile(pos);
    let plan = &map.blueprint;
    match (meaning.tile(), meaning.item()) {
        (Some(wanted), _) => tile == wanted || (wanted, tile) == (Tile::Floor, Tile::Ground),
        (_, Some(item)) => plan.items.contains(&(pos, item)),
        _ => plan.figures.iter().any(|(at, figure)| (*at, figure.is) == (pos, meaning)),
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(1500))]
    #[test]
    fn what_a_warning_says_was_done_was_done_and_its_remedy_works(text in marked_plan()) {
        let Ok(map) = Map::from_bytes(text.as_bytes()) else { return Ok(()) };
        let origin = &map.blueprint.origin;
        let told: Vec<&Problem> = map.warnings().iter().filter(|warning| warning.message.contains(" is taken as ")).collect();
        prop_assert_eq!(told.len(), origin.guesses.len());
        for guess in &origin.guesses {
            let warning = told.iter().find(|warning| warning.message == guess.to_string()).unwrap();
            let at_its_place = text.lines().nth(warning.line - 1).unwrap().chars().nth(warning.column - 1);
            prop_assert!(at_its_place == Some(guess.glyph) || guess.glyph == ' ', "{warning}");

            let (_, said) = warning.message.split_once(" is taken as ").unwrap();
            let name = said.split([' ', ';']).next().unwrap();
            let is_everywhere = said[name.len()..].starts_with(';');
            let cells = origin.drawing.as_ref().unwrap().iter().filter(|cell| cell.1 == guess.glyph);
            for (pos, _) in cells.filter(|cell| is_everywhere || cell.0 == guess.at) {
                prop_assert!(has(&map, pos, name), "{warning}, but not at {pos:?}");
            }

            let remedy = said.split_once(", put ").unwrap().1.split_once(" under").unwrap().0;
            prop_assert_ne!(guess.meaning, guess.other);
            if let Ok(settled) = Map::from_bytes(format!("{text}\n[legend]\n{remedy}\n").as_bytes()) {
                prop_assert!(settled.blueprint.origin.guesses.iter().all(|left| left.glyph != guess.glyph));
            } else {
                prop_assert!(guess.other.blocks(), "only a map with no floor left is refused");
            }
        }
    }

    #[test]
    fn a_converted_map_reads_back_the_same_with_no_warning(bytes in prop_oneof![marked_plan().prop_map(String::into_bytes), map_like()]) {
        if let Ok(map) = Map::from_bytes(&bytes) {
            assert_converts(&map);
        }
    }
}
