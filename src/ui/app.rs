//! The program as a whole: which scene is up, and where input goes.

use super::canvas::{Canvas, Hotspots, Target};
use super::context::Context;
use super::input::{Gesture, Input};
use super::keys::{Control, Key};
use super::play::{Play, Session};
use super::replay::Replay;
use super::stack::{Exit, Stack};
use super::style::{Ink, Paper, TextLine};
use super::title::{self, Started};
use crate::store::slots::{CannotContinue, Listing};
use ratatui::layout::Rect;
use std::time::Duration;

const MIN_SIZE: (u16, u16) = (80, 24);

/// Each is a stack of screens.
pub enum Scene {
    Title(Stack<Started>),
    Play(Box<Play>),
    Replay(Box<Replay>),
}

impl Scene {
    pub fn title(context: &Context) -> Self {
        Self::Title(title::stack(context))
    }

    /// The title, offering the save before one that is damaged.
    pub fn after_damage(context: &Context, listing: &Listing, error: &CannotContinue) -> Self {
        let mut stack = title::stack(context);
        stack.follow(title::cannot_continue(listing, error));
        Self::Title(stack)
    }

    pub fn play(session: Session) -> Self {
        Self::Play(Box::new(Play::new(session)))
    }
}

pub struct App {
    pub context: Context,
    scene: Scene,
    hotspots: Hotspots,
    quit: bool,
    too_small: bool,
    /// The last key was a letter of an alphabet in which nothing is bound.
    is_foreign_layout: bool,
}

impl App {
    pub fn new(context: Context, scene: Scene) -> Self {
        Self {
            context,
            scene,
            hotspots: Hotspots::default(),
            quit: false,
            too_small: false,
            is_foreign_layout: false,
        }
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    pub fn handle(&mut self, input: Input) {
        if let Input::Key(key) = input {
            self.is_foreign_layout = self.is_foreign(key);
        }
        let gesture = match input {
            // Nothing is played blind, but the way out stays open.
            Input::Key(Key::Char('q')) if self.too_small => return self.quit = true,
            _ if self.too_small => return,
            Input::Key(key) => Gesture::Key(key),
            Input::Paste(text) => return self.paste(&text),
            Input::Scroll(lines) => Gesture::Scroll(lines),
            Input::Tick => Gesture::Tick,
            Input::Click(column, row) => match self.hotspots.at(column, row) {
                Some(Target::Gesture(gesture)) => gesture,
                Some(Target::Map(port)) => Gesture::Cell(port.cell_at(column, row)),
                Some(Target::Nothing) | None => return,
            },
        };
        let exit = match &mut self.scene {
            Scene::Title(stack) => stack.handle(gesture, &self.context),
            Scene::Play(play) => play.handle(gesture, &self.context),
            Scene::Replay(replay) => replay.handle(gesture, &self.context),
        };
        match exit {
            None => {}
            Some(Exit::Quit) => self.quit = true,
            Some(Exit::Title) => self.scene = Scene::title(&self.context),
        }
        if let Scene::Title(stack) = &mut self.scene
            && let Some(session) = stack.shared.take()
        {
            self.scene = Scene::play(*session);
        }
    }

    fn is_foreign(&self, key: Key) -> bool {
        let is_typing = match &self.scene {
            Scene::Title(stack) => stack.is_typing(),
            Scene::Play(play) => play.stack.is_typing(),
            Scene::Replay(replay) => replay.stack.is_typing(),
        };
        let is_foreign_letter = matches!(key, Key::Char(c) if c.is_alphabetic() && !c.is_ascii());
        is_foreign_letter && !is_typing && self.context.keymap.control(key).is_none()
    }

    fn paste(&mut self, text: &str) {
        match &mut self.scene {
            Scene::Title(stack) => stack.paste(text, &self.context),
            Scene::Play(play) => play.stack.paste(text, &self.context),
            Scene::Replay(replay) => replay.stack.paste(text, &self.context),
        }
    }

    /// Takes input that was typed without seeing a new danger. Only quitting is acted on.
    pub fn hold_back(&mut self, input: Input) {
        match input {
            Input::Key(key) if self.context.keymap.control(key) == Some(Control::Quit) => {
                self.handle(input)
            }
            _ if let Some(session) = self.session_mut() => {
                session.shown.say("Keys typed ahead were dropped. Look before you go on.");
            }
            _ => {}
        }
    }

    /// Whether a new danger has come up since this was last asked.
    pub fn take_alarm(&mut self) -> bool {
        self.session_mut().is_some_and(|session| session.shown.take_alarm())
    }

    pub fn draw(&mut self, frame: &mut ratatui::Frame) {
        let area = frame.area();
        let mut canvas = Canvas::new(frame.buffer_mut(), &self.context.theme);
        self.too_small = area.width < MIN_SIZE.0 || area.height < MIN_SIZE.1;
        match &self.scene {
            _ if self.too_small => {
                let notice = format!(
                    "Too small: {}x{}. Cold Feet needs 80x24. Resize, or q to save and quit.",
                    area.width, area.height
                );
                canvas.lines(area, &TextLine::of(Ink::Strong, notice).wrap(area.width));
            }
            Scene::Title(stack) => stack.draw(&mut canvas, &self.context),
            Scene::Play(play) => play.stack.draw(&mut canvas, &self.context),
            Scene::Replay(replay) => replay.stack.draw(&mut canvas, &self.context),
        }
        if self.is_foreign_layout && !self.too_small {
            let last_row = Rect { y: area.bottom() - 1, height: 1, ..area };
            let hint = " The keys are Latin letters: switch your keyboard layout, or rebind them.";
            canvas.cover(last_row, Paper::Bar);
            canvas.line(last_row, &TextLine::of(Ink::Key, hint));
        }
        let cursor;
        (self.hotspots, cursor) = canvas.finish();
        if let Some(position) = cursor {
            frame.set_cursor_position(position);
        }
    }

    /// How long until something happens by itself, if anything will.
    pub fn wake_after(&self) -> Option<Duration> {
        match &self.scene {
            Scene::Play(play) if !self.too_small => play.wake_after(),
            Scene::Replay(replay) if !self.too_small => replay.wake_after(),
            _ => None,
        }
    }

    /// Returns whether there is now something new to show.
    pub fn autosave(&mut self) -> bool {
        self.session_mut().is_some_and(Session::autosave)
    }

    pub fn save(&mut self) {
        self.session_mut().into_iter().for_each(Session::save);
    }

    /// What to tell the user once the screen is gone.
    pub fn parting_words(&self) -> Option<String> {
        let session = self.session()?;
        session.storage.parting_words(&session.run)
    }

    pub fn session(&self) -> Option<&Session> {
        if let Scene::Play(play) = &self.scene { Some(&play.stack.shared) } else { None }
    }

    fn session_mut(&mut self) -> Option<&mut Session> {
        if let Scene::Play(play) = &mut self.scene { Some(&mut play.stack.shared) } else { None }
    }

    #[cfg(test)]
    pub fn target_at(&self, column: u16, row: u16) -> Option<Target> {
        self.hotspots.at(column, row)
    }
}
