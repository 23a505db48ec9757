//! What can happen at a terminal, and how the threads that listen for it tell the main loop.

use crate::ui::input::Input;
use crate::ui::keys::Key;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    Input(Input),
    Resize,
    /// Something else may have drawn on the screen, or changed its modes.
    Repaint,
    Suspend,
    Quit,
}

/// Where the listening threads put what happens, with its time. Quitting jumps the queue, since on
/// a crowded map the keys typed ahead of it could take minutes to play.
#[derive(Clone)]
pub struct Mailbox {
    channel: Sender<(Happening, Instant)>,
    quit: Arc<AtomicBool>,
}

impl Mailbox {
    pub fn new() -> (Self, Receiver<(Happening, Instant)>) {
        let (channel, happenings) = mpsc::channel();
        (Self { channel, quit: Arc::default() }, happenings)
    }

    pub fn has_quit(&self) -> bool {
        self.quit.load(Ordering::Relaxed)
    }

    pub fn send(&self, happening: Happening) {
        self.quit.fetch_or(happening == Happening::Quit, Ordering::Relaxed);
        // Nobody is listening only once the program is on its way out.
        let _ = self.channel.send((happening, Instant::now()));
    }
}

impl Happening {
    /// What a letter does when it is typed with Ctrl.
    pub fn of_control(letter: char) -> Option<Self> {
        match letter.to_ascii_lowercase() {
            'c' => Some(Self::Quit),
            'l' => Some(Self::Repaint),
            'z' => Some(Self::Suspend),
            'h' => Some(Self::Input(Input::Key(Key::Backspace))),
            'j' => Some(Self::Input(Input::Key(Key::Enter))),
            _ => None,
        }
    }
}
