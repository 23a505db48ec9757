use super::app::Input;
use super::keys::Key;
use super::*;
use crate::game::Game;
use crate::game::tests::{Scene, bundled, played};
use crate::observe::Fates;
use crate::store::Home;
use crate::store::recording::Recording;
use crate::store::save::Save;
use crate::store::settings::{Colours, Settings};
use crate::store::slots::Listing;
use crate::store::source::Source;
use crate::turn::setup::Setup;
use crate::{Map, Rules};
use proptest::prelude::*;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::style::Color;

/// The program on a screen in memory, with a folder of its own.
struct Rig {
    app: App,
    terminal: Terminal<TestBackend>,
    folder: tempfile::TempDir,
}

impl Rig {
    fn new(settings: Settings, screen: impl FnOnce(&Context) -> Screen) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (keymap, theme) =
            (Keymap::new(&settings.keys).unwrap(), Theme::new(&settings, |_| None));
        let context = Context {
            home: Home::at(folder.path().into()),
            settings,
            keymap,
            theme,
            source: Source::default(),
            seed: Some(1),
        };
        let screen = screen(&context);
        let mut rig = Self {
            app: App::new(context, screen),
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            folder,
        };
        rig.draw();
        rig
    }

    fn playing(game: Game) -> Self {
        Self::with(Settings::default(), game)
    }

    fn with(mut settings: Settings, game: Game) -> Self {
        settings.animation = false;
        Self::new(settings, |_| Screen::Play(Box::new(Session::new(game, None))))
    }

    fn title() -> Self {
        Self::new(Settings::default(), |context| Screen::Title(Box::new(Title::new(context))))
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.draw();
        self
    }

    fn send(&mut self, input: Input) {
        self.app.handle(input);
        self.draw();
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        keys.split_whitespace().for_each(|key| self.send(Input::Key(Key::parse(key).unwrap())));
        self
    }

    fn click_on(&mut self, text: &str) {
        let screen = self.text();
        let (row, line) = screen.lines().enumerate().find(|(_, line)| line.contains(text)).unwrap();
        self.send(Input::Click(
            line[..line.find(text).unwrap()].chars().count() as u16,
            row as u16,
        ));
    }

    fn text(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let row = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        buffer.content.chunks(buffer.area.width.into()).map(row).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn assert_shows(&self, words: &str) {
        assert!(self.text().contains(words), "no `{words}` in:\n{}", self.text());
    }

    fn game(&self) -> &Game {
        self.app.session().game()
    }
}

#[test]
fn all_of_ten_is_in_the_panel_at_once() {
    let rig = Rig::playing(bundled("ten", 4));
    rig.game().world.people.iter().for_each(|enemy| rig.assert_shows(enemy.name()));
    assert_eq!(rig.game().world.people.len(), 10);
    insta::assert_snapshot!(rig.text());
}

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
fn past_ten_rows_the_panel_says_how_many_more_and_scrolls() {
    let mut rig =
        Rig::playing(Scene::stage("############### #@bbbbbbbbbbba# ###############").start().game);
    rig.assert_shows("+2 more");
    rig.keys("Shift-Tab").assert_shows(">a ");
}

#[test]
fn following_the_tutorials_hints_causes_each_stance_and_clears_it() {
    for seed in 1..=5 {
        let mut rig = Rig::playing(bundled("tutorial", seed));
        let east = |steps: usize| "l ".repeat(steps);
        rig.keys(&east(6)).assert_shows("adds up Osk's nerve");
        rig.keys(&east(12)).assert_shows("Tam is alone");
        rig.keys("d Enter").assert_shows("SURRENDER");
        rig.keys(&east(13)).assert_shows("Mira POSTURES");
        rig.keys(&east(6)).keys("d Enter").assert_shows("Mira surrenders");
        let west = |steps: usize| "h ".repeat(steps);
        rig.keys(&east(5)).keys("j j j j j").keys(&west(12)).assert_shows("Goran is a zealot");
        rig.keys("g Enter").keys(&west(5)).assert_shows("You take Goran down");
        rig.keys(&west(25)).keys("j j j j j l").assert_shows("guards the far end");
        rig.keys("l z").keys(&east(11)).assert_shows("You take Ilse down");
        rig.keys(&east(16)).assert_shows("FIGHT from cover");
        assert!(rig.game().view().cases.is_empty(), "no ghost before its lesson");
        rig.keys("s Enter d Enter . . . . .").assert_shows("All clear");
    }
}

#[test]
fn killing_a_prisoner_asks_first() {
    let mut rig =
        Rig::playing(Scene::stage("####### #@a..b# #######").fortitude('a', 0).start().game);
    rig.keys(". p K").assert_shows("Kill a prisoner?");
    assert_eq!(Fates::of(&rig.keys("Enter").game().world).killed, 0);
    assert_eq!(Fates::of(&rig.keys("p K y").game().world).killed, 1);
}

#[test]
fn explore_and_run_stop_for_someone_new() {
    for keys in ["o", "L"] {
        let mut rig = Rig::playing(
            Scene::stage("###################### #@..................a# ######################")
                .calm()
                .start()
                .game,
        );
        assert_eq!(rig.keys(keys).game().frame().player.pos.x, 8);
    }
}

#[test]
fn explore_will_not_walk_on_under_fire() {
    let mut rig = Rig::playing(Scene::new("########## #@.....a+# ##########").game);
    rig.keys("o").assert_shows("Not while a is facing you");
    assert_eq!(rig.game().turn(), 0);
}

#[test]
fn the_mouse_travels_selects_and_presses_hints() {
    let mut rig = Rig::playing(
        Scene::stage("########## #@..!\".ab# ##########")
            .calm()
            .set('a', "asleep", true)
            .set('b', "asleep", true)
            .start()
            .game,
    );
    rig.click_on("b  ");
    rig.assert_shows(">b");
    rig.click_on("!");
    assert_eq!(rig.game().frame().player.pos.x, 4);
    rig.click_on("D why");
    rig.click_on("2 utility");
    rig.assert_shows("Closed");
}

#[test]
fn the_overlay_jumps_to_the_last_change_of_stance_and_plays_on_from_an_edit() {
    let mut rig = Rig::playing(
        Scene::stage("############, #@....a....+, ############,").fortitude('a', 15).start().game,
    );
    rig.keys(". d Enter . . D")
        .assert_shows("On turn 2 a went from posture to flee, 13 to 10: told to surrender (-3).");
    rig.keys("s").assert_shows("Turn 2 of 4");
    rig.keys("g 1 Enter + + + P .").assert_shows("POSTURE");
    rig.assert_shows("told to surrender");
}

#[test]
fn a_campaign_asks_before_the_overlay_and_is_then_unscored() {
    let mut rig = Rig::title();
    rig.keys("n D").assert_shows("will not be scored");
    rig.keys("y").assert_shows("1 morale");
    rig.keys("Esc Esc t c D").assert_shows("1 morale");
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
    rig.keys("R").assert_shows("line 5, column 1");
    assert_eq!(rig.game().turn(), 2);
    std::fs::write(&file, "#######\n#@..ee#\n#######").unwrap();
    rig.keys("Esc R");
    assert_eq!((rig.game().turn(), rig.game().world.people.len(), rig.game().seed), (0, 2, 1));
}

#[test]
fn a_save_that_fails_is_a_visible_warning_and_play_goes_on() {
    let mut rig = Rig::title();
    std::fs::write(rig.folder.path().join("saves"), "in the way").unwrap();
    rig.keys("t");
    assert!(rig.app.autosave());
    rig.keys("l").assert_shows("NOT SAVED");
    rig.keys("q").assert_shows("Leave anyway");
    assert_eq!((rig.app.has_quit(), rig.game().turn()), (false, 1));
}

fn saved(rig: &Rig) -> Option<Save> {
    Listing::all(&rig.app.context.home).first().map(|listing| listing.open().unwrap().1)
}

#[test]
fn looking_back_loses_nothing_and_playing_on_from_the_past_asks() {
    let turns_kept = |keys: &str| {
        let mut rig = Rig::title();
        let (home, file) = (rig.app.context.home.clone(), rig.folder.path().join("run.jsonl"));
        let source = Source { map: "tannery".into(), ..Source::default() };
        let mut session = Session::start(source, 1, None, &home).unwrap();
        session.record_to(&file).unwrap();
        rig.app = App::new(rig.app.context, Screen::Play(Box::new(session)));
        rig.keys(&". ".repeat(20)).keys("D g 3 Enter").keys(keys).app.autosave();
        rig.keys("q").app = App::new(
            Rig::title().app.context,
            Screen::Title(Box::new(Title::new(&rig.app.context))),
        );
        let save = Listing::all(&home)[0].open().unwrap().1;
        assert!(save.log.iter().all(|line| line.0 <= save.game.turn()));
        (save.game.turn(), Recording::open(&file).unwrap().frame(usize::MAX).unwrap().turn)
    };
    for keys in ["", ". . , >", "Esc . Esc", "+ Esc", "Esc . Enter"] {
        assert_eq!(turns_kept(keys), (20, 20), "{keys}");
    }
    assert_eq!(turns_kept("Esc . r ."), (21, 21));
    assert_eq!(turns_kept("Esc . P"), (4, 4));
    assert_eq!(turns_kept("+ P . ."), (5, 5));
}

#[test]
fn a_finished_campaign_keeps_its_save_until_its_score_is_stored() {
    let mut rig = Rig::title();
    let (rules, table) =
        (rig.folder.path().join("frail.toml"), rig.folder.path().join("scores.json"));
    std::fs::write(&rules, "[player]\nhealth = 1\n[senses]\nshout = 99").unwrap();
    std::fs::write(&table, "{oops").unwrap();
    rig.app.context.source.rules = Some(rules);
    rig.keys("n");
    while rig.game().outcome().is_none() {
        rig.keys("d Enter o .");
    }
    rig.resize(160, 40).keys("Esc Esc Enter").assert_shows("move it away");
    rig.keys("Enter");
    assert!(saved(&rig).unwrap().campaign.unwrap().outcome.is_some());
    std::fs::remove_file(&table).unwrap();
    rig.keys("c").assert_shows("Number 1 on the score table");
    assert!(saved(&rig).is_none());
}

#[test]
fn the_worked_example_in_the_docs_shows_its_line_its_kind_and_its_ability() {
    let (map, rules) = (
        include_str!("../../examples/loner/map.txt"),
        include_str!("../../examples/loner/rules.toml"),
    );
    assert!([map, rules].iter().all(|file| include_str!("../../docs/rules.md").contains(file)));
    let (map, rules) = (Map::from_bytes(map.as_bytes()).unwrap(), Rules::from_toml(rules).unwrap());
    assert_eq!((map.warnings(), rules.warnings()), (&[][..], &[][..]));
    let mut rig = Rig::playing(Setup::new(&map, &rules, 1).start());
    for words in [
        "·o·",
        "Vera, loner, 6 rounds",
        "Needs no company",
        "has nothing left to lose",
        "total                           12",
    ] {
        rig.assert_shows(words);
    }
    rig.keys("D").assert_shows("has nothing left to lose");
    rig.resize(80, 120).keys("Esc ?").assert_shows("last_stand +5");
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
        Rig::playing(Scene::stage("###### #@..a# ######").calm().fortitude('a', 9).start().game);
    let numbers = |rig: &Rig| rig.terminal.backend().buffer().content[80 + 50..160].to_vec();
    assert_eq!(numbers(&rig), numbers(&plain));
    let mut settings = Settings::default();
    settings.ascii = true;
    assert!(Rig::with(settings, game).keys("D 2").text().is_ascii());
}

#[test]
fn each_colour_depth_uses_only_what_it_has() {
    type Fits = fn(Color) -> bool;
    let depths: [(&[(&str, &str)], Fits); 4] = [
        (&[("NO_COLOR", "1"), ("COLORTERM", "truecolor")], |colour| colour == Color::Reset),
        (&[("TERM", "linux")], |colour| {
            !matches!(colour, Color::Rgb(..) | Color::Indexed(_) | Color::Reset)
        }),
        (&[("TERM", "xterm-256color"), ("COLORFGBG", "0;15")], |colour| {
            matches!(colour, Color::Indexed(_))
        }),
        (&[("COLORTERM", "truecolor")], |colour| matches!(colour, Color::Rgb(..))),
    ];
    for (variables, fits) in depths {
        let mut rig = Rig::playing(bundled("ten", 4));
        assert_eq!(rig.app.context.settings.colours, Colours::Auto);
        let variable =
            |name: &str| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned());
        rig.app.context.theme = Theme::new(&rig.app.context.settings, variable);
        assert!(
            rig.keys("d Enter").terminal.backend().buffer().content.iter().all(|cell| fits(
                cell.fg
            ) && fits(
                cell.bg
            ))
        );
    }
}

#[test]
fn keys_can_be_rebound_but_not_the_fixed_ones() {
    let read =
        |toml: &str| Settings::from_bytes(toml.as_bytes(), |keys| Keymap::new(keys).map(drop));
    let mut rig = Rig::with(read("[keys]\ndemand = 'F2'").unwrap(), bundled("ten", 4));
    rig.assert_shows("F2 demand");
    rig.keys("F2").assert_shows("Demand surrender");
    for (toml, says) in [
        ("[keys]\nfire = 'D'", "fixed"),
        ("[keys]\nfier = 'z'", "`fire`"),
        ("[keys]\nfire = 'r'", "`reload`"),
    ] {
        let problem = read(toml).unwrap_err();
        assert!(problem.line == 2 && problem.message.contains(says), "{problem}");
    }
}

#[test]
fn the_real_cursor_is_on_the_player_or_the_target() {
    let mut rig = Rig::playing(Scene::new("####### #@...a# #######").game);
    for (keys, glyph) in [("", "@"), ("f", "P")] {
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
    let (rules, docs) = (
        Rules::standard(),
        [include_str!("../../docs/ai.md"), include_str!("../../docs/playing.md")].concat(),
    );
    let factors = help::factor_table(&rules)
        .into_iter()
        .map(|(factor, values, when)| format!("| `{}` | {values} | {when} |", factor.name()));
    let stances = help::stance_table(&rules)
        .map(|(stance, range, does)| format!("| {} | {range} | {does} |", stance.name()));
    let keys = keys::BINDINGS.iter().filter(|binding| !binding.help.is_empty());
    let keys = keys.map(|binding| {
        format!(
            "| `{}` | `{}` | {} |",
            Keymap::default().key(binding.verb),
            binding.name,
            binding.help
        )
    });
    factors
        .chain(stances)
        .chain(keys)
        .for_each(|row| assert!(docs.contains(&row), "the docs lack {row}"));
}

fn inputs() -> impl Strategy<Value = Vec<(Input, (u16, u16))>> {
    let named =
        "Enter Enter Esc Tab Shift-Tab Up Down Left Right PgDn PgUp Home End Space Backspace"
            .split(' ');
    let keys = named
        .filter_map(Key::parse)
        .chain("dsfgmwtaprcevioxM>D?R.,<12345+-yKnlLhj界".chars().map(Key::Char));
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
    fn no_keys_at_any_size_cause_a_panic(start in prop::sample::select(vec!["", "n", "t", "m 3", "m 4", "m 5", "w t 3"]), inputs in inputs()) {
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
        let whole = include_str!("../../tests/fixtures/v1/recording.jsonl");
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
        let mut rig = Rig::new(Settings::default(), |_| Screen::Replay(Box::new(replay)));
        inputs.into_iter().take(60).for_each(|(input, (width, height))| rig.resize(width, height).send(input));
    }

    #[test]
    fn opening_any_view_changes_no_later_frame(
        seed: u64,
        looks in prop::collection::vec(prop::sample::select(vec![
            "D 1 2 3 4 Esc", "D v v v v v v Tab Esc", "? Esc", "i Esc", "M Esc", "x Tab Esc", "d Tab f s g m v Esc", "Tab",
        ]), 12),
    ) {
        let (mut curious, mut plain) = (Rig::playing(bundled("ten", seed)), Rig::playing(bundled("ten", seed)));
        for look in looks.into_iter().take(6) {
            curious.keys(look).keys(".");
            prop_assert!(curious.game().frame() == plain.keys(".").game().frame());
        }
    }
}

fn watching(map: &str, seed: u64) -> Rig {
    Rig::new(Settings::default(), |context| {
        let source = Source { map: map.into(), ..Source::default() };
        let bot = Some(crate::bot::BotKind::Tactician);
        Screen::Play(Box::new(Session::start(source, seed, bot, &context.home).unwrap()))
    })
}

#[test]
fn going_to_a_turn_gets_there_or_says_why_not() {
    let mut rig = watching("tannery", 2);
    rig.keys("D g 1 1 8 Enter").assert_shows("Turn 118 of 118");
    rig.keys("g 9 9 9 9 Enter");
    while rig.app.wake_after().is_some() {
        rig.send(Input::Tick);
    }
    rig.assert_shows("The game ended first");
}

#[test]
fn the_timeline_runs_until_a_kind_of_event_and_moves_between_them() {
    let mut rig = watching("ten", 1);
    let changed = |rig: &Rig| {
        let events = rig.game().frame().events;
        assert!(events.iter().any(|event| matches!(event, crate::turn::Event::Stance { .. })));
        rig.game().turn()
    };
    let first = changed(rig.keys("D t s t a n Enter U"));
    let second = changed(rig.keys("U"));
    assert!(first < second);
    assert_eq!([changed(rig.keys("E")), changed(rig.keys("e"))], [first, second]);
    rig.keys("e").assert_shows("no later one");
}

#[test]
fn a_rout_is_traced_to_whoever_started_it_and_walked_back() {
    let mut rig = Rig::playing(
        Scene::stage("##############, #@....a.b.c.d+, #............+, ##############,")
            .fortitude('a', 11)
            .fortitude('b', 12)
            .start()
            .game,
    );
    rig.keys("D r").assert_shows("Nobody has broken");
    insta::assert_snapshot!(rig.keys("Esc d Enter . D r").text());
    assert_eq!([rig.keys("r").game().turn(), rig.keys("r").game().turn()], [2, 1]);
}

#[test]
fn a_large_terminal_shows_morale_utility_and_mind_together() {
    let mut rig = watching("ten", 1);
    insta::assert_snapshot!(rig.resize(160, 45).keys("D g 1 Enter").text());
}
