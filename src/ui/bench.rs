//! A screen with no terminal behind it, for the benchmarks.

use super::app::Input;
use super::keys::Key;
use super::{App, Context, Keymap, Scene, Session, Support, Theme};
use crate::game::Game;
use crate::store::Home;
use crate::store::settings::Settings;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::style::Color;

/// A game on a screen held in memory. It never saves.
pub struct ScreenBench {
    app: App,
    terminal: Terminal<TestBackend>,
}

impl ScreenBench {
    pub(crate) fn new(game: Game, width: u16, height: u16) -> Self {
        let settings = Settings::default();
        let context = Context {
            home: Home::at(std::path::PathBuf::new()),
            keymap: Keymap::default(),
            theme: Theme::new(&settings, Support::FULL),
            settings,
            source: Default::default(),
            seed: None,
        };
        let app = App::new(context, Scene::play(Session::new(game, None)));
        let Ok(terminal) = Terminal::new(TestBackend::new(width, height));
        let mut bench = Self { app, terminal };
        let Ok(_) = bench.terminal.draw(|frame| bench.app.draw(frame));
        bench
    }

    /// Handles a key and draws the frame that follows.
    pub fn press(&mut self, key: char) {
        self.app.handle(Input::Key(Key::Char(key)));
        let Ok(_) = self.terminal.draw(|frame| self.app.draw(frame));
    }

    /// The baseline: puts one coloured glyph in every cell, with no game behind it.
    pub fn draw_bare(&mut self) {
        let Ok(_) = self.terminal.draw(|frame| {
            frame
                .buffer_mut()
                .content
                .iter_mut()
                .for_each(|cell| _ = cell.set_char('.').set_fg(Color::Gray));
        });
    }
}
