//! The program as a whole: which scene is up, and where input goes.

use super::canvas::{Canvas, Hotspots, Target};
use super::context::Context;
use super::input::{Gesture, Input};
use super::keys::{Control, Key};
use super::play::Session;
use super::scene::Scene;
use super::stack::Exit;
use super::style::{Ink, Paper, TextLine};
use crate::map::Draft;
use crate::store::draft_file::DraftFile;
use ratatui::layout::Rect;
use std::time::Duration;

const MIN_SIZE: (u16, u16) = (80, 24);

pub struct App {
    pub context: Context,
    scene: Scene,
    /// What is come back to: the game that a sandbox was opened from, or the sandbox under a trial.
    beneath: Vec<Scene>,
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
            beneath: Vec::new(),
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
            Input::Paste(text) => return self.scene.paste(&text, &self.context),
            Input::Scroll(lines) => Gesture::Scroll(lines),
            Input::Tick => Gesture::Tick,
            Input::Click(column, row) => match self.hotspots.at(column, row) {
                Some(Target::Gesture(gesture)) => gesture,
                Some(Target::Map(port)) => Gesture::Cell(port.cell_at(column, row)),
                Some(Target::Nothing) | None => return,
            },
            Input::Drag(column, row) => match self.hotspots.at(column, row) {
                Some(Target::Map(port)) => Gesture::Drag(port.cell_at(column, row)),
                _ => return,
            },
        };
        if let Some(exit) = self.scene.handle(gesture, &self.context) {
            self.leave(exit);
        }
        if let Scene::Title(stack) = &mut self.scene
            && let Some(session) = stack.shared.take()
        {
            self.scene = Scene::play(*session);
        }
        if let Scene::Sandbox(stack) = &mut self.scene
            && let Some(trial) = stack.shared.trial.take()
        {
            self.open(Scene::play(Session::trial(trial.game, trial.with_overlay)));
        }
    }

    fn open(&mut self, scene: Scene) {
        self.beneath.push(std::mem::replace(&mut self.scene, scene));
    }

    fn leave(&mut self, exit: Exit) {
        let is_trial = matches!(self.beneath.last(), Some(Scene::Sandbox(_)));
        match exit {
            Exit::Sandbox if !is_trial => self.open_sandbox(),
            _ if let Some(scene) = self.beneath.pop() => self.scene = scene,
            Exit::Quit => self.quit = true,
            Exit::Title | Exit::Sandbox => self.scene = Scene::title(&self.context),
        }
    }

    /// On the moment of the game that is up, or else on a new map.
    fn open_sandbox(&mut self) {
        let opened = match self.session().map(Session::game) {
            Some(game) => Draft::converted(&game.as_a_map()).map(|draft| {
                (DraftFile::unnamed("what-if.txt".into(), &draft), draft, game.rules.clone())
            }),
            None => {
                let (file, draft) = DraftFile::blank();
                Ok((file, draft, self.context.source.load_rules().unwrap_or_default()))
            }
        };
        match opened
            .and_then(|(file, draft, rules)| Ok(Scene::sandbox(file, draft, rules, &self.context)?))
        {
            Ok(scene) => self.open(scene),
            Err(why) if let Some(session) = self.session_mut() => {
                session.shown.say(format!("This moment cannot be drawn as a map: {why}."));
            }
            Err(_) => {}
        }
    }

    fn is_foreign(&self, key: Key) -> bool {
        let is_typing = self.scene.is_typing();
        let is_foreign_letter = matches!(key, Key::Char(c) if c.is_alphabetic() && !c.is_ascii());
        is_foreign_letter && !is_typing && self.context.keymap.control(key).is_none()
    }

    /// Takes input that was typed without seeing a new danger. Only quitting is acted on.
    pub fn hold_back(&mut self, input: Input) {
        match input {
            Input::Key(key) if self.context.keymap.control(key) == Some(Control::Quit) => {
                self.handle(input)
            }
            Input::Drag(..) => {}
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
        if self.too_small {
            let notice = format!(
                "Too small: {}x{}. Cold Feet needs 80x24. Resize, or q to save and quit.",
                area.width, area.height
            );
            canvas.lines(area, &TextLine::of(Ink::Strong, notice).wrap(area.width));
        } else {
            self.scene.draw(&mut canvas, &self.context);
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
        for scene in self.beneath.iter_mut().chain([&mut self.scene]) {
            scene.save(&self.context);
        }
    }

    /// What to tell the user once the screen is gone.
    pub fn parting_words(&self) -> Option<String> {
        let scenes = self.beneath.iter().chain([&self.scene]);
        scenes.filter_map(Scene::parting_words).reduce(|all, more| all + "\n" + &more)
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
