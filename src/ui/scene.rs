//! The four things that can be on screen. Each is a stack of screens.

use super::canvas::Canvas;
use super::context::Context;
use super::input::Gesture;
use super::play::{Play, Session};
use super::replay::Replay;
use super::sandbox::{self, Sandbox};
use super::stack::{Exit, Stack};
use super::title::{self, Started};
use crate::map::Draft;
use crate::rules::Rules;
use crate::store::draft_file::DraftFile;
use crate::store::slots::{CannotContinue, Listing};
use crate::text::Problem;

pub enum Scene {
    Title(Stack<Started>),
    Play(Box<Play>),
    Replay(Box<Replay>),
    Sandbox(Box<Stack<Sandbox>>),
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

    /// Fails if the map names something that the rules lack.
    pub fn sandbox(
        file: DraftFile,
        draft: Draft,
        rules: Rules,
        context: &Context,
    ) -> Result<Self, Problem> {
        let sandbox = Sandbox::new(file, draft, rules, context)?;
        Ok(Self::Sandbox(Box::new(sandbox::stack(sandbox))))
    }

    pub(super) fn handle(&mut self, gesture: Gesture, context: &Context) -> Option<Exit> {
        match self {
            Self::Sandbox(stack) => stack.handle(gesture, context),
            _ if matches!(gesture, Gesture::Drag(_)) => None,
            Self::Title(stack) => stack.handle(gesture, context),
            Self::Play(play) => play.handle(gesture, context),
            Self::Replay(replay) => replay.handle(gesture, context),
        }
    }

    pub(super) fn is_typing(&self) -> bool {
        match self {
            Self::Title(stack) => stack.is_typing(),
            Self::Play(play) => play.stack.is_typing(),
            Self::Replay(replay) => replay.stack.is_typing(),
            Self::Sandbox(stack) => stack.is_typing(),
        }
    }

    pub(super) fn paste(&mut self, text: &str, context: &Context) {
        match self {
            Self::Title(stack) => stack.paste(text, context),
            Self::Play(play) => play.stack.paste(text, context),
            Self::Replay(replay) => replay.stack.paste(text, context),
            Self::Sandbox(stack) => stack.paste(text, context),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, context: &Context) {
        match self {
            Self::Title(stack) => stack.draw(canvas, context),
            Self::Play(play) => play.stack.draw(canvas, context),
            Self::Replay(replay) => replay.stack.draw(canvas, context),
            Self::Sandbox(stack) => stack.draw(canvas, context),
        }
    }

    /// With nobody to ask, since the program may be about to stop.
    pub(super) fn save(&mut self, context: &Context) {
        match self {
            Self::Play(play) => play.stack.shared.save(),
            Self::Sandbox(stack) => stack.shared.rescue(&context.home),
            Self::Title(_) | Self::Replay(_) => {}
        }
    }

    /// What to tell the user once the screen is gone.
    pub(super) fn parting_words(&self) -> Option<String> {
        match self {
            Self::Play(play) => play.stack.shared.storage.parting_words(&play.stack.shared.run),
            Self::Sandbox(stack) => stack.shared.parting_words.clone(),
            Self::Title(_) | Self::Replay(_) => None,
        }
    }
}
