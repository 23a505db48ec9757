//! A game on screen, whether a person or a bot is playing it: the `Session`, and the screens on it.

mod aim;
mod autosave;
mod chooser;
mod debrief;
mod dialogs;
mod errand;
mod files;
mod guesses;
mod journal;
mod journey;
mod look;
mod notes;
mod preview;
mod session;
mod table;
mod travel;
mod workbench;

pub use errand::Place;
pub use session::Session;

use super::app::{Context, Gesture};
use super::map::Effect;
use super::stack::{Exit, Stack};
use std::time::Duration;

pub struct Play {
    pub stack: Stack<Session>,
}

impl Play {
    pub fn new(session: Session) -> Self {
        let mut play = Self { stack: Stack::new(session, table::Table) };
        play.settle();
        play
    }

    pub fn handle(&mut self, gesture: Gesture, context: &Context) -> Option<Exit> {
        let session = &mut self.stack.shared;
        // Any key skips an effect, and stops an errand.
        if let (Some(effect), Gesture::Tick) = (session.effect.take(), gesture) {
            session.effect = effect.advanced();
            return None;
        }
        if gesture == Gesture::Tick
            && session.is_watching()
            && !session.pace.running
            && session.errand.is_none()
        {
            session.reread_if_saved();
            self.settle();
            return None;
        }
        let turn = session.view.turn;
        session.notice = None;
        let stops_errand = gesture != Gesture::Tick && session.errand.take().is_some();
        let exit = if stops_errand { None } else { self.stack.handle(gesture, context) };
        self.stack.shared.catch_up_from(turn, context.settings.animation);
        self.settle();
        exit
    }

    fn settle(&mut self) {
        self.stack.shared.settle_block();
        if let Some(question) = self.stack.shared.question.take() {
            let next = dialogs::ask(question, &mut self.stack.shared);
            self.stack.follow(next);
        }
        self.stack.catch_up();
    }

    pub fn wake_after(&self) -> Option<Duration> {
        let session = &self.stack.shared;
        match () {
            () if session.effect.is_some() => Some(Effect::STEP),
            () if session.errand.is_some() && !self.stack.is_paused() => Some(Duration::ZERO),
            () if session.pace.running => (!self.stack.is_paused()).then(|| session.pace.delay()),
            () => session.is_watching().then_some(files::WATCH_EVERY),
        }
    }
}
