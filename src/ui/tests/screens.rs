//! What each screen shows.

use super::*;
use crate::store::settings::Cells;
use crate::ui::keys::bindings;
use crate::ui::style::Rgb;
use ratatui::style::Color;
use std::collections::HashSet;

#[test]
fn screens_look_as_they_should() {
    let mut rig = Rig::playing(bundled("ten", 4));
    insta::assert_snapshot!("forecast", rig.keys("d").text());
    insta::assert_snapshot!("wide", rig.keys("Enter").resize(140, 40).text());
    insta::assert_snapshot!("overlay_morale", rig.resize(80, 24).keys("D").text());
    insta::assert_snapshot!("overlay_utility", rig.keys("2 v v").text());
    insta::assert_snapshot!("overlay_mind", rig.keys("3 v").text());
    insta::assert_snapshot!("help", rig.keys("Esc ?").resize(80, 66).text());
    let mut rig = Rig::playing(played("manor", 1, 40));
    insta::assert_snapshot!("journal", rig.keys("i").text());
    insta::assert_snapshot!("overlay_ghost", rig.keys("Esc D").text());
    insta::assert_snapshot!("title", Rig::title().text());
}

#[test]
fn past_its_last_column_the_panel_says_how_many_more_and_brings_in_the_chosen() {
    let mut rig = Rig::playing(
        Stage::stage("############### #@bbbbbbbbbbba# #bb...........# ###############")
            .start()
            .game,
    );
    rig.assert_shows(" more (Tab)");
    let rows = |rig: &Rig| {
        Vec::from_iter(
            rig.text()
                .lines()
                .filter_map(|line| Some(line.split_once('›')?.1.split(' ').next()?.to_owned())),
        )
    };
    let visited: HashSet<Vec<String>> = (0..14).map(|_| rows(rig.keys("Tab"))).collect();
    assert!(visited.len() == 14 && visited.iter().all(|marked| marked.len() == 2), "{visited:?}");
}

#[test]
fn the_worked_example_in_the_docs_shows_its_line_its_kind_and_its_ability() {
    let map = include_str!("../../../examples/loner/map.txt");
    let rules = include_str!("../../../examples/loner/rules.toml");
    assert!([map, rules].iter().all(|file| include_str!("../../../docs/rules.md").contains(file)));
    let map = Map::from_bytes(map.as_bytes()).unwrap();
    let rules = Rules::from_toml(rules).unwrap();
    assert_eq!((map.warnings(), rules.warnings()), (&[][..], &[][..]));
    let mut rig = Rig::playing(Setup::new(&map, &rules, 1).start());
    for words in [
        "·o",
        "Vera, loner",
        "6 rounds",
        "Needs no company",
        "has nothing left to lose",
        "total 12",
    ] {
        rig.assert_shows(words);
    }
    rig.keys("D").assert_shows("has nothing left to lose");
    rig.resize(80, 160).keys("Esc ?").assert_shows("last stand +5");
    rig.assert_shows("Carries a pistol");
    rig.keys("Esc . . . . . . M").assert_shows("The house goes still, and every door swings shut.");
}

#[test]
fn hostile_and_wide_text_stays_inside_its_place() {
    let text = "######\n#@..k#\n######\n[map]\nname = \"\\u001b]0;x\\u0007\"\n[legend]\nk = { is = 'enemy', name = \"界界界界\\u001b[2J\", fortitude = 9 }";
    let game =
        Setup::new(&Map::from_bytes(text.as_bytes()).unwrap(), &Rules::standard(), 1).start();
    let rig = Rig::playing(game.clone());
    assert!(!rig.text().contains(['\x1b', '\x07']));
    let plain =
        Rig::playing(Stage::stage("###### #@..a# ######").calm().fortitude('a', 9).start().game);
    let numbers = |rig: &Rig| [70..80, 120..160].map(|part| rig.buffer().content[part].to_vec());
    assert_eq!(numbers(&rig), numbers(&plain));
    let mut settings = Settings::default();
    settings.ascii = true;
    assert!(Rig::with(settings, game).keys("D 2").text().is_ascii());
}

#[test]
fn the_real_cursor_is_on_the_player_or_the_target() {
    let mut rig = Rig::playing(Stage::new("####### #@...a# #######").game);
    for (keys, glyph) in [("", "@"), ("f", "1")] {
        let at = rig.keys(keys).terminal.get_cursor_position().unwrap();
        assert_eq!(rig.terminal.backend().buffer()[at].symbol(), glyph);
    }
}

#[test]
fn a_small_screen_says_so_and_plays_nothing_blind() {
    let mut rig = Rig::playing(bundled("ten", 4));
    rig.resize(40, 10).keys(". .").assert_shows("80x24");
    assert_eq!(rig.resize(80, 24).game().turn(), 0);
}

#[test]
fn the_help_follows_the_rules_and_the_docs_follow_the_help() {
    let changed = Rules::from_toml("[factors.dread]\nvalue = -9\n[bands]\nfight = 19").unwrap();
    let mut rig = Rig::playing(Setup::new(&Map::bundled("ten").unwrap(), &changed, 1).start());
    rig.resize(80, 70).keys("?").assert_shows("dread      -9");
    rig.assert_shows("19 and over");
    let rules = Rules::standard();
    let docs = include_str!("../../../docs/playing.md");
    let stances = help::stance_table(&rules)
        .map(|(stance, range, does)| format!("| {} | {range} | {does} |", stance.name()));
    let keys = bindings().filter(|binding| !binding.help.is_empty());
    let keys = keys.map(|binding| {
        format!(
            "| `{}` | `{}` | {} |",
            Keymap::default().key(binding.control),
            binding.name,
            binding.help
        )
    });
    for row in stances.into_iter().chain(keys) {
        assert!(docs.contains(&row), "the docs lack {row}");
    }
}

#[test]
fn each_colour_depth_uses_only_what_it_has() {
    for depth in [Depth::None, Depth::Sixteen, Depth::Indexed, Depth::Rgb] {
        let depth_of = |colour: Color| match colour {
            Color::Reset => Depth::None,
            Color::Indexed(_) => Depth::Indexed,
            Color::Rgb(..) => Depth::Rgb,
            _ => Depth::Sixteen,
        };
        let mut rig = Rig::title();
        for keys in ["", "m", "d", "d", "Enter", "D", "Esc ?", "Esc i"] {
            rig.on(Support { depth, ..PLAIN }).keys(keys);
            let fits =
                |cell: &ratatui::buffer::Cell| [cell.fg, cell.bg].map(depth_of) == [depth; 2];
            assert!(rig.buffer().content.iter().all(fits), "{depth:?} after `{keys}`");
        }
    }
}

#[test]
fn a_large_screen_has_square_cells_many_colours_and_a_card_in_words_for_each_of_three() {
    let mut rig = Rig::playing(bundled("tannery", 1));
    rig.on(Support::FULL).resize(160, 45);
    assert!(rig.buffer().content.iter().map(|cell| cell.bg).collect::<HashSet<_>>().len() >= 50);
    let stage = Stage::stage("########## #@..=a.bc# #........# ##########")
        .set('a', "wounded", true)
        .set('b', "kind", "'veteran'");
    let mut rig = Rig::playing(stage.start().game);
    rig.keys("d Enter").resize(160, 45).assert_shows("@ ");
    for enemy in rig.game().view().enemies {
        enemy.morale.lines.iter().for_each(|line| rig.assert_shows(&line.why));
    }
    assert_eq!(rig.text().matches("starting fortitude").count(), 3);
    insta::assert_snapshot!("cards", rig.text());
}

#[test]
fn a_setting_decides_the_width_of_a_cell_where_the_screen_would() {
    for (cells, width, row) in [
        (Cells::Auto, 80, "@·≡"),
        (Cells::Auto, 100, "@ · ≡"),
        (Cells::Square, 80, "@ · ≡"),
        (Cells::Narrow, 160, "@·≡"),
    ] {
        let mut settings = Settings::default();
        settings.cells = cells;
        Rig::with(settings, from_text("#######\n#@./#e#\n#######"))
            .resize(width, 30)
            .assert_shows(row);
    }
}

#[test]
fn what_holds_a_prisoner_down_is_a_line_in_a_card_and_in_the_table() {
    for crowd in ["......", "bbbbbb"] {
        let stage = Stage::stage(&format!("############# #@a...{crowd}# #############"));
        let mut rig = Rig::playing(stage.fortitude('a', 2).start().game);
        rig.keys(". D + + + + + + + + + + + + Esc m m").assert_shows("under your eye");
    }
}

#[test]
fn looking_says_what_a_thing_is_and_what_it_means() {
    let mut rig =
        Rig::playing(Stage::stage("######### #@.=.a.+# #.......# #########").start().game);
    rig.resize(160, 40).keys("x").assert_shows("Your shot: ");
    rig.keys("h h").assert_shows("A crate: cover, -20% to shots.");
    rig.keys("h").assert_shows("Cover from a.");
    rig.keys("l l l l n").assert_shows("Open to a.");
}

#[test]
fn a_forecast_states_its_costs() {
    let mut rig =
        Rig::playing(Stage::stage("######## #@....a# ########").fortitude('a', 20).start().game);
    rig.resize(160, 40).keys(". m").assert_shows("a does not fire");
    rig.assert_shows("Cost: 1 smoke.");
    rig.keys("t").assert_shows("Cost: they will listen only once");
    rig.keys("Space").assert_shows("They will hear no offer");
    rig.keys("Space").assert_shows("Cost: a fires at you (");
}

#[test]
fn the_journal_stays_open_and_spends_nothing_in_a_room_known_to_be_wrong() {
    let mut rig =
        Rig::playing(from_text("#############\n#@?.G#......#\n#....'......#\n#############"));
    rig.keys("l i c").assert_shows("Cold: ");
    rig.keys("Esc n l l l l l");
    let turn = rig.game().turn();
    rig.keys("i w").assert_shows("would prove nothing here");
    assert_eq!(rig.game().turn(), turn);
}

#[test]
fn the_picker_lists_narrows_previews_and_opens() {
    let mut rig = Rig::title();
    let folder = rig.folder.path().join("my maps");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("hut.txt"), "#####\n#@.e#\n#####\n[map]\nname = 'The Hut'").unwrap();
    std::fs::write(folder.join("bad.txt"), "#####\n#@.e#\n#####\n[map]\nnmae = 1").unwrap();
    let pasted = format!("'{}/MY'", rig.folder.path().display());
    rig.keys("o").send(Input::Paste(pasted));
    rig.keys("Enter").assert_shows("hut.txt");
    rig.assert_shows("nmae");
    rig.keys("h u").assert_shows("The Hut · 5x3, day, 1 enemy");
    assert!(!rig.text().contains("bad.txt"));
    assert_eq!(rig.keys("Enter").game().world.map.name(), "The Hut");
}

#[test]
fn the_debrief_gives_the_score_and_each_fate() {
    let mut rig = watching("ten", 4);
    insta::assert_snapshot!(
        "debrief",
        rig.keys("D g 1 9 9 Enter Esc Enter").resize(120, 36).text()
    );
}

#[test]
fn an_effect_ends_by_itself_or_at_any_key_and_then_nothing_wakes_the_screen() {
    let mut rig = Rig::playing(Stage::new("######## #@....a# ########").game);
    rig.app.context.settings.animation = true;
    assert!(rig.keys("f f").app.wake_after().is_some());
    assert!(rig.keys("Tab").app.wake_after().is_none());
    rig.keys("s s");
    let ticks = std::iter::from_fn(|| rig.app.wake_after().map(|_| rig.send(Input::Tick)));
    assert!((1..10).contains(&ticks.take(10).count()));
}

#[test]
fn a_card_gives_no_warning_of_a_shot_that_will_not_come() {
    let mut scene = Stage::stage("########## #@......a# ##########").fortitude('a', 19).start();
    scene.wait(1);
    assert!(scene.is_doing('a', "aim"));
    scene.game.edit(crate::turn::edit::Edit::Fortitude(scene.id('a'), -4)).unwrap();
    Rig::playing(scene.game).resize(160, 45).assert_shows("will not fire if you wait");
}

#[test]
fn with_256_colours_lamplit_ground_is_grey_and_whatever_is_tinted_shows() {
    let map = "############\n#@.O...e...#\n#..........#\n#......e...#\n############\n\
               [map]\nlight = 'night'\n[legend]\nO = 'lamp'\n";
    let floors = |depth: Depth, keys: &str| -> Vec<(Pos, Color)> {
        let mut rig = Rig::playing(from_text(map));
        rig.on(Support { depth, ..Support::FULL }).keys(keys);
        let cells = rig.cells().into_iter().map(|(at, pos)| (pos, &rig.buffer()[at]));
        cells.filter(|(_, cell)| cell.symbol() == "·").map(|(pos, cell)| (pos, cell.bg)).collect()
    };
    let is_grey = |colour: Color| match colour {
        Color::Indexed(index) => Rgb::of_index(index) == Rgb::of_index(index).grey(),
        other => panic!("{other} is not one of the 256"),
    };
    let plain = floors(Depth::Indexed, "");
    assert!(plain.len() > 10 && plain.iter().all(|&(_, colour)| is_grey(colour)), "{plain:?}");
    let level_at = |x: i32| match plain.iter().find(|cell| cell.0 == Pos::new(x, 2)) {
        Some(&(_, Color::Indexed(index))) => Rgb::of_index(index).0[0],
        other => panic!("{other:?}"),
    };
    let view = from_text(map).view();
    let last_lit = (1..10).rfind(|&x| view.is_lit(Pos::new(x, 2))).unwrap();
    assert!(level_at(last_lit) > 60);
    let before = floors(Depth::Rgb, "");
    for keys in ["g", "D"] {
        let tinted = floors(Depth::Rgb, keys).into_iter().filter(|cell| !before.contains(cell));
        let tinted: Vec<Pos> = tinted.map(|(pos, _)| pos).collect();
        let coloured = floors(Depth::Indexed, keys).into_iter().filter(|cell| !is_grey(cell.1));
        assert!(!tinted.is_empty(), "{keys}");
        assert_eq!(Vec::from_iter(coloured.map(|(pos, _)| pos)), tinted, "{keys}");
    }
}

#[test]
fn each_side_stands_on_its_own_colour_and_a_chosen_partner_is_not_red() {
    let map = "#########\n#@p..r.g#\n#########\n[sides.reds]\n[sides.greens]\n[legend]\n\
               p = { is = 'partner', fortitude = 20 }\n\
               r = { is = 'enemy', side = 'reds' }\ng = { is = 'enemy', side = 'greens' }\n";
    for depth in [Depth::Indexed, Depth::Rgb] {
        let mut rig = Rig::playing(from_text(map));
        rig.on(Support { depth, ..Support::FULL });
        let mut own_colours = 0;
        // Each of the three is chosen in turn, and a chosen foe has the colour of its stance.
        for _ in 0..3 {
            rig.keys("Tab");
            let ground = |x: i32| {
                let (at, _) =
                    rig.cells().into_iter().find(|cell| cell.1 == Pos::new(x, 1)).unwrap();
                match rig.buffer()[at].bg {
                    Color::Indexed(index) => Rgb::of_index(index).0,
                    Color::Rgb(red, green, blue) => [red, green, blue],
                    other => panic!("{other}"),
                }
            };
            let [red, green, blue] = ground(2);
            assert!(blue > red && blue > green, "{depth:?}");
            let [red, green, blue] = ground(5);
            own_colours += u32::from(red > green && red > blue && red < 128);
            let [red, green, blue] = ground(7);
            own_colours += u32::from(green > red && green > blue && green < 128);
        }
        assert!(own_colours >= 4, "{depth:?}: {own_colours}");
    }
}
