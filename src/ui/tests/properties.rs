//! What holds at every size, on every terminal, whatever is pressed.

use super::*;
use crate::grid::Tile;
use crate::store::recording::Recording;
use crate::ui::style::Rgb;
use proptest::prelude::*;
use proptest::sample::select;
use ratatui::style::Color;

fn sizes() -> impl Strategy<Value = (u16, u16)> {
    prop_oneof![Just((80, 24)), (80..=220u16, 24..=60u16)]
}

fn terminals() -> impl Strategy<Value = Support> {
    let depths = select(vec![Depth::None, Depth::Sixteen, Depth::Indexed, Depth::Rgb]);
    let glyphs = select(vec![Glyphs::Unicode, Glyphs::Unambiguous, Glyphs::Ascii]);
    (depths, glyphs, any::<bool>()).prop_map(|(depth, glyphs, is_light)| Support {
        depth,
        glyphs,
        is_light,
    })
}

/// Some way into a bot's game, by day or night, and then keys that fight, aim and look.
fn moments() -> impl Strategy<Value = ((&'static str, u64, u32), Vec<&'static str>)> {
    let games = prop_oneof![
        (Just("tannery"), 1..50u64, 5..70u32),
        (
            select(vec!["ten", "chapel", "pumphouse", "manor", "gang war", "bank"]),
            1..50u64,
            0..12u32
        ),
    ];
    let keys =
        [".", "d d", "f f", "s s", "g g", "m m", "d", "f", "g l", "s k", "x h", "l", "j", "Tab"];
    (games, prop::collection::vec(select(keys.to_vec()), 8))
}

impl Rig {
    fn at(
        (map, seed, turns): (&str, u64, u32),
        (width, height): (u16, u16),
        support: Support,
    ) -> Self {
        let mut rig = Self::playing(played(map, seed, turns));
        rig.resize(width, height).on(support);
        rig
    }

    /// Goes back to the board, and presses keys there.
    fn afresh(&mut self, keys: &str) -> &mut Self {
        let board_hints = [" quit", "x look", "o explore", "p prisoner", "r reload", "z switch"];
        for _ in 0..6 {
            let text = self.text();
            if board_hints.iter().any(|hint| text.lines().last().unwrap().contains(hint)) {
                return self.keys(keys);
            }
            self.keys("Esc");
        }
        panic!("no way back to the board from\n{}", self.text());
    }

    /// The column of the line between the map and the panel, or 0 on a screen that has none.
    fn panel_edge(&self) -> u16 {
        let is_edge = |&x: &u16| ["│", "|"].contains(&self.buffer()[(x, 0)].symbol());
        (0..self.buffer().area.width).find(is_edge).unwrap_or(0)
    }

    /// The words of some columns of the screen, run together.
    fn words(&self, columns: std::ops::Range<u16>) -> String {
        let row =
            |y: u16| columns.clone().map(|x| self.buffer()[(x, y)].symbol()).collect::<String>();
        let rows: Vec<String> = (0..self.buffer().area.height).map(row).collect();
        rows.iter().flat_map(|row| row.split_whitespace()).collect::<Vec<_>>().join(" ")
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(40))]
    #[test]
    fn speech_and_aim_hide_nothing_and_the_mouse_picks_the_cell_drawn_under_it((game, keys) in moments(), size in sizes(), support in terminals()) {
        let mut rig = Rig::at(game, size, support);
        for keys in keys {
            let view = rig.afresh(keys).game().view();
            let mut cells = rig.cells();
            let text = rig.text();
            let width = if size.0 >= 90 { 2 } else { 1 };
            let drawn = |at: Position| rig.buffer()[at].symbol().chars().next().unwrap();
            if let Some(&(origin, _)) = cells.iter().find(|(at, _)| drawn(*at) == '@') {
                for &(at, cell) in &cells {
                    let across = i32::from(at.x) - i32::from(origin.x);
                    let down = i32::from(at.y) - i32::from(origin.y);
                    prop_assert_eq!(cell, view.player.pos.offset(across.div_euclid(width), down));
                }
            }
            cells.dedup_by_key(|place| place.1);
            let panel = rig.words(rig.panel_edge()..size.0);
            for (at, cell) in cells {
                let glyph = drawn(at);
                if let Some(enemy) = view.people().find(|person| person.is_active() && person.pos == cell) {
                    let token = |word: &str| word.strip_prefix(glyph).is_some_and(|mark| "▲◆▼Ψ△◇▽ψFPRSfprsz".contains(mark) && !mark.is_empty());
                    let is_listed = panel.split([' ', '›', '>', '│', '|']).any(token);
                    prop_assert!(is_listed || panel.contains("more (Tab)"), "{} is not {glyph} in\n{text}", enemy.name);
                    continue;
                }
                let wanted = match view.tiles.tile(cell) {
                    _ if cell == view.player.pos => "@",
                    _ if view.ghosts.iter().any(|ghost| ghost.pos == cell) => "ΩG",
                    _ if view.people().any(|person| person.pos == cell) => "c†x",
                    _ if view.bombs.iter().any(|bomb| bomb.at == cell) => "●Q",
                    _ if view.player.camera == Some(cell) => "&",
                    _ if view.items.at(cell).is_some() => "*?%•▬_!≡¤§∞/☼O○0$",
                    Tile::Door if view.wedged.contains(&cell) => "±H",
                    Tile::Door => "+",
                    Tile::OpenDoor => "'",
                    Tile::Window => "═║\"",
                    _ => continue,
                };
                prop_assert!(wanted.contains(glyph), "{glyph} at {at} is not one of {wanted} in\n{text}");
            }
        }
    }

    #[test]
    fn the_result_of_the_players_own_action_is_always_on_screen((game, keys) in moments(), size in sizes()) {
        let mut rig = Rig::at(game, size, PLAIN);
        for keys in keys {
            let view = rig.afresh(keys).game().view();
            let words = rig.words(0..if size.0 < 110 { size.0 } else { rig.panel_edge() });
            for message in view.messages.iter().filter(|message| message.own && view.turn > game.2) {
                prop_assert!(words.contains(&message.text), "no `{}` in\n{}", message.text, rig.text());
            }
        }
    }

    #[test]
    fn no_two_columns_of_the_panel_touch(size in sizes(), seed: u64, scale in select(vec![1, 9, 60]), keys in select(vec!["", "d", "f", "g", "w", "d d", "g g w"])) {
        let rules = format!("[factors.allies]\nvalue = {}\n[factors.cover]\npinned = {}", 2 * scale, -3 * scale);
        let stage = "############## #.aaaaaaaaaa.# #@b..........# #.aaaaaaaaaa.# ##############";
        let rows: Vec<&str> = stage.split(' ').collect();
        let text = rows.join("\n").replace(['a', 'b'], "e") + "\n[map]\nalert = true";
        let game = Setup::new(&Map::from_bytes(text.as_bytes()).unwrap(), &Rules::from_toml(&rules).unwrap(), seed).start();
        let mut rig = Rig::playing(game);
        let text = rig.resize(size.0, size.1).keys(keys).text();
        let left = usize::from(rig.panel_edge()) + 1;
        let rows = text.lines().skip(1).map(|line| line.chars().skip(left).collect::<String>());
        let rows: Vec<String> = rows.collect();
        let table = rows.iter().skip_while(|row| !row.starts_with(" start")).take_while(|row| !row.contains("earest to"));
        let number_rows: Vec<&String> = table.filter(|row| !row.contains(['Ψ', '▼', '◆', '▲', '†', '─'])).take(4).collect();
        prop_assert!(number_rows.len() >= 3, "{text}");
        for row in number_rows {
            let cells = row.split_whitespace().skip_while(|word| word.contains(char::is_alphabetic) || word.len() == 1 && row.contains("other line"));
            for cell in cells {
                prop_assert!(cell == "." || cell.parse::<i32>().is_ok(), "`{cell}` in\n{text}");
            }
        }
    }

    #[test]
    fn text_can_be_read_under_any_light((game, keys) in moments(), size in sizes(), support in terminals(), is_rgb: bool) {
        let mut rig = Rig::at(game, size, Support { depth: if is_rgb { Depth::Rgb } else { Depth::Indexed }, ..support });
        rig.app.context.settings.animation = true;
        let rgb = |colour: Color| match colour {
            Color::Rgb(red, green, blue) => Rgb([red, green, blue]),
            Color::Indexed(index) => Rgb::of_index(index),
            other => panic!("{other} is not known for sure"),
        };
        for keys in keys.into_iter().take(5).chain(["i", "?", "D", "D v v v", "Esc t", "m"]) {
            if keys == "m" { rig.keys(keys) } else { rig.afresh(keys) };
            for cell in &rig.buffer().content {
                let is_text = cell.symbol().contains(|c: char| c.is_alphanumeric() || "@?!%$&*/\"()[]▲◆▼△◇▽☼≡".contains(c));
                prop_assert!(!is_text || rgb(cell.fg).contrast(rgb(cell.bg)) >= 4.5, "{cell:?} after `{keys}`");
            }
        }
    }

    #[test]
    fn a_terminal_gets_only_characters_that_it_draws_one_column_wide((game, keys) in moments(), size in sizes(), support in terminals()) {
        use unicode_width::UnicodeWidthStr;
        let mut rig = Rig::at(game, size, support);
        for keys in keys.into_iter().take(3).chain(["i", "?", "D", "Esc t"]) {
            let text = rig.afresh(keys).text();
            match support.glyphs {
                Glyphs::Ascii => prop_assert!(text.is_ascii(), "{text}"),
                Glyphs::Unambiguous => prop_assert_eq!(text.width_cjk(), text.width()),
                Glyphs::Unicode => prop_assert!(text.lines().all(|line| line.width() == line.chars().count())),
            }
        }
    }
}

fn inputs() -> impl Strategy<Value = Vec<(Input, (u16, u16))>> {
    let named =
        "Enter Enter Esc Tab Shift-Tab Up Down Left Right PgDn PgUp Home End Space Backspace"
            .split(' ');
    let keys = named
        .filter_map(Key::parse)
        .chain("dsfgmwtaprcevioxM>D?R.,<12345+-!XZzyKnlLhj界".chars().map(Key::Char));
    let input = prop_oneof![
        12 => prop::sample::select(keys.collect::<Vec<_>>()).prop_map(Input::Key),
        2 => (0..140u16, 0..40u16).prop_map(|(x, y)| Input::Click(x, y)),
        1 => prop::sample::select(vec![Input::Tick, Input::Scroll(1), Input::Scroll(-1)]),
    ];
    let size = prop_oneof![8 => Just((80, 24)), 2 => (80..=300u16, 24..=100u16), 1 => (1..=300u16, 1..=100u16), 1 => (1..4u16, 1..4u16)];
    prop::collection::vec((input, size), 120)
}

proptest! {
    #![proptest_config(crate::seeded_cases(40))]
    #[test]
    fn no_keys_at_any_size_cause_a_panic(start in prop::sample::select(vec!["", "n", "t", "m d", "m e", "m f", "w t d", "o"]), inputs in inputs()) {
        let mut rig = Rig::title();
        rig.keys(start);
        for (input, (width, height)) in inputs {
            rig.resize(width, height).send(input);
            prop_assert!(!rig.text().contains(|c: char| c.is_control() && c != '\n'));
        }
    }

    #[test]
    fn no_keys_and_no_tampering_make_a_replay_panic(
        inputs in inputs(),
        tampering in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(vec![0, 255, -1, 2000, i32::MAX, i32::MIN])), 0..30),
        noise in prop::collection::vec(any::<u8>(), 0..50),
    ) {
        let whole = include_str!("../../../tests/fixtures/v1/recording.jsonl");
        let mut lines: Vec<serde_json::Value> = whole.lines().take(5).map(|line| line.parse().unwrap()).collect();
        for (place, number) in tampering {
            let line = 1 + place.index(4);
            let mut tampered = lines[line].clone();
            let mut numbers = crate::leaves(&mut tampered);
            numbers.retain(|leaf| leaf.is_i64());
            let place = place.index(numbers.len());
            *numbers[place] = number.into();
            if serde_json::from_value::<crate::Frame>(tampered.clone()).is_ok() {
                lines[line] = tampered;
            }
        }
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), &noise).unwrap();
        prop_assert!(Recording::open(file.path()).is_err());
        let text: String = lines.iter().map(|line| line.to_string() + "\n").collect();
        std::fs::write(file.path(), [text.as_bytes(), &noise].concat()).unwrap();
        let replay = Replay::new(Recording::open(file.path()).unwrap(), Place::default(), false).unwrap();
        let mut rig = Rig::new(Settings::default(), |_| Scene::Replay(Box::new(replay)));
        inputs.into_iter().take(60).for_each(|(input, (width, height))| rig.resize(width, height).send(input));
    }

    #[test]
    fn opening_any_view_changes_no_later_frame(
        seed: u64,
        looks in prop::collection::vec(prop::sample::select(vec![
            "D 1 2 3 4 Esc", "D v v v v v v Tab Esc", "? Esc", "i Esc", "M Esc", "x Tab Esc", "d Tab f s g m v Esc", "Tab",
        ]), 12),
    ) {
        let mut curious = Rig::playing(bundled("ten", seed));
        let mut plain = Rig::playing(bundled("ten", seed));
        for look in looks.into_iter().take(6) {
            curious.keys(look).keys(".");
            prop_assert!(curious.game().frame() == plain.keys(".").game().frame());
        }
    }
}
