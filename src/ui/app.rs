//! The program as a whole: which screen is up, and where input goes.

use super::draw::{Canvas, Hotspots, Target};
use super::keys::{Key, Keymap, Verb};
use super::theme::{Ink, Theme};
use super::{Replay, Session, Title};
use crate::grid::Pos;
use crate::mind::EnemyId;
use crate::store::Home;
use crate::store::settings::Settings;
use crate::store::source::Source;
use std::time::Duration;

const MIN_SIZE: (u16, u16) = (80, 24);

/// What the terminal reports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Paste(String),
    Click(u16, u16),
    Scroll(i32),
    Tick,
}

/// Input as a screen gets it, with clicks resolved to what was drawn there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Key(Key),
    Cell(Pos),
    Enemy(EnemyId),
    Scroll(i32),
    Tick,
}

/// What every screen shares.
pub struct Context {
    pub home: Home,
    pub settings: Settings,
    pub keymap: Keymap,
    pub theme: Theme,
    /// The rules, legend and seed for games started from the title menu.
    pub source: Source,
    pub seed: Option<u64>,
}

pub enum Screen {
    Title(Box<Title>),
    Play(Box<Session>),
    Replay(Box<Replay>),
}

/// Where a screen wants to go after some input.
pub enum Next {
    Stay,
    Title,
    Play(Box<Session>),
    Quit,
}

pub struct App {
    pub context: Context,
    screen: Screen,
    hotspots: Hotspots,
    quit: bool,
    too_small: bool,
}

impl App {
    pub fn new(context: Context, screen: Screen) -> Self {
        Self { context, screen, hotspots: Hotspots::default(), quit: false, too_small: false }
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    pub fn press(&mut self, key: Key) {
        self.handle(Input::Key(key));
    }

    pub fn handle(&mut self, input: Input) {
        let gesture = match input {
            // Nothing is played blind, but the way out stays open.
            Input::Key(Key::Char('q')) if self.too_small => return self.quit = true,
            _ if self.too_small => return,
            Input::Key(key) => Gesture::Key(key),
            Input::Paste(_) => return,
            Input::Scroll(lines) => Gesture::Scroll(lines),
            Input::Tick => Gesture::Tick,
            Input::Click(column, row) => match self.hotspots.at(column, row) {
                Some(Target::Key(key)) => Gesture::Key(key),
                Some(Target::Enemy(id)) => Gesture::Enemy(id),
                Some(Target::Map(corner)) => {
                    Gesture::Cell(corner.offset(column.into(), row.into()))
                }
                Some(Target::Nothing) | None => return,
            },
        };
        let next = match &mut self.screen {
            Screen::Title(title) => title.handle(gesture, &self.context),
            Screen::Play(session) => session.handle(gesture, &self.context),
            Screen::Replay(replay) => replay.handle(gesture),
        };
        match next {
            Next::Stay => {}
            Next::Quit => self.quit = true,
            Next::Play(session) => self.screen = Screen::Play(session),
            Next::Title => self.screen = Screen::Title(Box::new(Title::new(&self.context))),
        }
    }

    /// Takes input that was typed without seeing a new danger. Only quitting is acted on.
    pub fn hold_back(&mut self, input: Input) {
        match (&mut self.screen, &input) {
            (_, Input::Key(key)) if self.context.keymap.verb(*key) == Some(Verb::Quit) => {
                self.handle(input)
            }
            (Screen::Play(session), _) => session.note_dropped_key(),
            _ => {}
        }
    }

    /// Whether a new danger has come up since this was last asked.
    pub fn take_alarm(&mut self) -> bool {
        match &mut self.screen {
            Screen::Play(session) => std::mem::take(&mut session.alarm),
            _ => false,
        }
    }

    pub fn draw(&mut self, frame: &mut ratatui::Frame) {
        let area = frame.area();
        let mut canvas = Canvas::new(frame.buffer_mut(), &self.context.theme);
        self.too_small = area.width < MIN_SIZE.0 || area.height < MIN_SIZE.1;
        match &self.screen {
            _ if self.too_small => {
                let notice = format!(
                    "Too small: {}x{}. Cold Feet needs 80x24. Resize, or q to save and quit.",
                    area.width, area.height
                );
                canvas.paragraph(area, Ink::Strong, &notice);
            }
            Screen::Title(title) => title.draw(&mut canvas),
            Screen::Play(session) => session.draw(&mut canvas, &self.context),
            Screen::Replay(replay) => replay.draw(&mut canvas),
        }
        let cursor;
        (self.hotspots, cursor) = canvas.finish();
        if let Some(position) = cursor {
            frame.set_cursor_position(position);
        }
    }

    /// How long until something happens by itself, if anything will.
    pub fn wake_after(&self) -> Option<Duration> {
        match &self.screen {
            Screen::Play(session) if !self.too_small => session.wake_after(),
            Screen::Replay(replay) if !self.too_small => replay.wake_after(),
            _ => None,
        }
    }

    /// Returns whether there is now something new to show.
    pub fn autosave(&mut self) -> bool {
        match &mut self.screen {
            Screen::Play(session) => session.autosave(),
            _ => false,
        }
    }

    pub fn save(&mut self) {
        if let Screen::Play(session) = &mut self.screen {
            session.save();
        }
    }

    /// What to tell the user once the screen is gone.
    pub fn parting_words(&self) -> Option<String> {
        match &self.screen {
            Screen::Play(session) => session.parting_words(),
            _ => None,
        }
    }

    #[cfg(test)]
    pub fn session(&self) -> &Session {
        match &self.screen {
            Screen::Play(session) => session,
            _ => panic!("no game is being played"),
        }
    }
}
