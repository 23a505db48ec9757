//! A game on screen, whether a person or a bot is playing it: the `Session`, and the screens on it.

mod aim;
mod board;
mod cases;
mod chooser;
mod controls;
mod course;
mod cursor;
mod debrief;
mod dialogs;
mod dossiers;
mod drills;
mod files;
mod guesses;
mod journal;
mod journey;
mod look;
mod notes;
mod options;
mod preview;
mod questions;
mod run;
mod session;
mod shown;
mod storage;
mod talk;
mod time;
mod travel;
mod way_in;
mod workbench;

use super::context::Context;
use super::input::Gesture;
use super::map::Flourish;
use super::stack::{Exit, Stack};
pub use files::watch_files;
pub use session::Session;
use std::time::Duration;
pub use time::open_at;

pub struct Play {
    pub stack: Stack<Session>,
}

impl Play {
    pub fn new(session: Session) -> Self {
        let mut play = Self { stack: Stack::new(session, controls::Controls::default()) };
        play.settle();
        play
    }

    pub fn handle(&mut self, gesture: Gesture, context: &Context) -> Option<Exit> {
        let session = &mut self.stack.shared;
        // Any key skips an effect, and stops an errand.
        if let (Some(effect), Gesture::Tick) = (session.shown.effect.take(), gesture) {
            session.shown.effect = effect.advanced();
            return None;
        }
        if gesture == Gesture::Tick
            && files::is_watching(session)
            && !session.bench.pace.running
            && session.bench.errand.is_none()
        {
            files::reread_if_saved(session);
            self.settle();
            return None;
        }
        let turn = session.shown.view.turn;
        session.shown.notice = None;
        let stops_errand = gesture != Gesture::Tick && session.bench.errand.take().is_some();
        let exit = if stops_errand { None } else { self.stack.handle(gesture, context) };
        self.stack.shared.catch_up_from(turn, context.settings.animation);
        self.settle();
        exit
    }

    fn settle(&mut self) {
        self.stack.shared.settle_block();
        if let Some(question) = self.stack.shared.question.take() {
            let next = questions::ask(question, &mut self.stack.shared);
            self.stack.follow(next);
        }
        self.stack.catch_up();
    }

    pub fn wake_after(&self) -> Option<Duration> {
        let session = &self.stack.shared;
        match () {
            () if session.shown.effect.is_some() => Some(Flourish::STEP),
            () if session.bench.errand.is_some() && !self.stack.is_paused() => Some(Duration::ZERO),
            () if session.bench.pace.running => {
                (!self.stack.is_paused()).then(|| session.bench.pace.delay())
            }
            () => files::is_watching(session).then_some(files::WATCH_EVERY),
        }
    }
}
