//! Steps through a recording, with the same board and overlay as a live game.

pub mod page;
mod reel;
mod stock;

use super::board::{Board, Log};
use super::canvas::Canvas;
use super::context::Context;
use super::help::Help;
use super::input::Gesture;
use super::keys::Key;
use super::map::Flourish;
use super::overlay::Overlay;
use super::place::Place;
use super::stack::{Exit, Next, Screen, Stack};
use super::style::{Ink, TextLine};
use super::widgets::Page;
use crate::store::Unreadable;
use crate::store::recording::Recording;
use reel::Reel;
use std::time::Duration;

pub struct Replay {
    pub(super) stack: Stack<Reel>,
}

impl Replay {
    pub fn new(recording: Recording, place: Place, with_overlay: bool) -> Result<Self, Unreadable> {
        let mut stack = Stack::new(Reel::new(recording, place)?, Projector);
        if with_overlay {
            let mut overlay = Overlay::new(&stack.shared, stack.shared.tags.clone(), None);
            overlay.look_at(place.who);
            stack.follow(Next::open(overlay));
        }
        Ok(Self { stack })
    }

    pub fn handle(&mut self, gesture: Gesture, context: &Context) -> Option<Exit> {
        let is_paused = self.stack.is_paused();
        let reel = &mut self.stack.shared;
        let before = reel.index;
        match (reel.effect.take(), gesture) {
            (Some(effect), Gesture::Tick) => reel.effect = effect.advanced(),
            (_, Gesture::Tick) if !reel.pace.running || is_paused => reel.read_ahead(),
            _ => {
                // The next event of a kind may be anywhere in what is still unread.
                if matches!(gesture, Gesture::Key(Key::Char('e' | 'U'))) {
                    reel.recording.read_this_part();
                }
                let exit = self.stack.handle(gesture, context);
                let reel = &mut self.stack.shared;
                let animates = context.settings.animation
                    && reel.index == before + 1
                    && reel.pace.leaves_time_to_animate();
                let frame = &reel.truth.frame;
                reel.effect =
                    if animates { Flourish::of(&frame.events, frame.people()) } else { None };
                self.stack.catch_up();
                return exit;
            }
        }
        None
    }

    pub fn wake_after(&self) -> Option<Duration> {
        let reel = &self.stack.shared;
        let running = (reel.pace.running && !self.stack.is_paused()).then(|| reel.pace.delay());
        let reading = (!reel.recording.is_all_read()).then_some(Duration::ZERO);
        reel.effect.as_ref().map(|_| Flourish::STEP).or(running).or(reading)
    }

    /// What the screen would say first, such as that the turn that was asked for is not there.
    pub fn notice(&self) -> Option<&str> {
        self.stack.shared.notice.as_deref()
    }

    /// Reads far enough to say how long the game on screen is.
    pub fn find_length(&mut self) {
        self.stack.shared.recording.read_this_part();
    }

    /// Goes on to the next frame, if there is one.
    pub fn advance(&mut self) -> bool {
        let before = self.stack.shared.index;
        self.stack.shared.seek(before + 1);
        self.stack.catch_up();
        self.stack.shared.index > before
    }
}

struct Projector;

const MESSAGES: Key = Key::Char('M');

impl Screen<Reel> for Projector {
    fn handle(&mut self, gesture: Gesture, reel: &mut Reel, context: &Context) -> Next<Reel> {
        match gesture {
            Gesture::Key(Key::Esc) => Next::Leave(Exit::Quit),
            Gesture::Key(Key::Char('D')) => {
                Next::open(Overlay::new(reel, reel.tags.clone(), reel.selected))
            }
            Gesture::Key(Key::Char('?')) => Next::open(Help::of_overlay()),
            Gesture::Key(MESSAGES) => {
                let lines = reel.log(context).into_iter().map(|(turn, message)| {
                    TextLine::of(Ink::Dim, format!("{turn:>4} ")).and(message.tone, message.text)
                });
                Next::open(Page::new("Messages", lines.collect(), 5).scrolled_to_end())
            }
            _ => reel.navigate(gesture),
        }
    }

    fn draw(&self, canvas: &mut Canvas, reel: &Reel, context: &Context) {
        let header = &reel.recording.header;
        let frame = &reel.truth.frame;
        let total = reel.length().map(|turns| format!(" of {turns}")).unwrap_or_default();
        let prompt = Vec::from_iter(reel.notice.iter().map(|words| TextLine::of(Ink::Key, words)));
        let others = [(Key::End, "last"), (Key::Char('D'), "why?"), (Key::Char('q'), "quit")];
        let board = Board {
            heading: TextLine::of(Ink::Strong, format!("Replay: turn {}{total}", frame.turn))
                .and(Ink::Dim, " · ")
                .and(Ink::Text, header.map.name()),
            lesson: None,
            picture: reel.picture(),
            panel: reel.panel(),
            log: Log {
                entries: &reel.log(context),
                fresh_from: frame.turn,
                prompt,
                more: MESSAGES,
            },
            offers: Vec::new(),
            turn: frame.turn,
            hints: [reel.pace.key_hints().as_slice(), &others].concat(),
            cursor: None,
            in_view: &reel.in_view,
        };
        board.draw(canvas, |sheet| {
            reel.effect.iter().for_each(|effect| effect.lay(sheet, |_| true))
        });
    }
}
