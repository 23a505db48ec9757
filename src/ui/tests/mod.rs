//! The whole program, driven by keys on a screen in memory.

mod crowd;
mod drills;
mod examples;
mod exploring;
mod journey;
mod keys;
mod overlay;
mod properties;
mod sandbox;
mod screens;
mod storage;
mod words;

use super::canvas::Target;
use super::input::Input;
use super::keys::Key;
use super::style::{Depth, Glyphs};
use super::*;
use crate::game::Game;
use crate::game::tests::{Scene as Stage, bundled, played};
use crate::grid::Pos;
use crate::store::Home;
use crate::store::settings::Settings;
use crate::store::source::Source;
use crate::turn::setup::Setup;
use crate::{Map, Rules};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

/// With no colour, everything that matters is in the text.
const PLAIN: Support = Support { depth: Depth::None, ..Support::FULL };

/// The program on a screen in memory, with a folder of its own.
struct Rig {
    app: App,
    terminal: Terminal<TestBackend>,
    folder: tempfile::TempDir,
}

impl Rig {
    fn new(settings: Settings, screen: impl FnOnce(&Context) -> Scene) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let keymap = Keymap::new(&settings.keys).unwrap();
        let theme = Theme::new(&settings, PLAIN);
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
        Self::new(settings, |_| Scene::play(Session::new(game, None)))
    }

    fn title() -> Self {
        Self::new(Settings::default(), Scene::title)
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

    fn on(&mut self, support: Support) -> &mut Self {
        self.app.context.theme = Theme::new(&self.app.context.settings, support);
        self.draw();
        self
    }

    fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    fn text(&self) -> String {
        let buffer = self.buffer();
        let row = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        buffer.content.chunks(buffer.area.width.into()).map(row).collect::<Vec<_>>().join("\n")
    }

    /// Each place on the screen where a click would pick a cell, with that cell.
    fn cells(&self) -> Vec<(Position, Pos)> {
        let picked = |at: Position| match self.app.target_at(at.x, at.y)? {
            Target::Map(port) => Some((at, port.cell_at(at.x, at.y))),
            _ => None,
        };
        self.buffer().area.positions().filter_map(picked).collect()
    }

    #[track_caller]
    fn assert_shows(&self, words: &str) {
        assert!(self.text().contains(words), "no `{words}` in:\n{}", self.text());
    }

    fn game(&self) -> &Game {
        self.app.session().unwrap().game()
    }
}

fn from_text(text: &str) -> Game {
    Setup::new(&Map::from_bytes(text.as_bytes()).unwrap(), &Rules::standard(), 1).start()
}

fn watching(map: &str, seed: u64) -> Rig {
    Rig::new(Settings::default(), |context| {
        let source = Source { map: map.into(), ..Source::default() };
        let bot = Some(crate::bot::BotKind::Tactician);
        Scene::play(Session::start(source, Some(seed), bot, &context.home).unwrap())
    })
}
