//! The real terminal: the loop that draws, waits for something to happen, and acts on it.

#[cfg(unix)]
mod decode;
mod guard;
mod output;
mod typing;
#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod windows;

pub use guard::{Guard, require_terminal};

use super::app::{App, Input};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use std::io;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Instant;
use typing::Typing;
#[cfg(unix)]
use unix as platform;
#[cfg(not(unix))]
use windows as platform;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Happening {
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
struct Mailbox {
    channel: Sender<(Happening, Instant)>,
    quit: Arc<AtomicBool>,
}

impl Mailbox {
    fn send(&self, happening: Happening) {
        self.quit.fetch_or(happening == Happening::Quit, Ordering::Relaxed);
        // Nobody is listening only once the program is on its way out.
        let _ = self.channel.send((happening, Instant::now()));
    }
}

pub fn run(app: &mut App) -> io::Result<()> {
    let (channel, happenings) = mpsc::channel();
    let quit = Arc::new(AtomicBool::new(false));
    let mailbox = Mailbox { channel, quit: quit.clone() };
    platform::listen_for_signals(mailbox.clone())?;
    let guard = Guard::new(app.context.settings.mouse)?;
    // Dropping a `Terminal` prints to stderr if the terminal is gone, which panics.
    let open =
        || Terminal::new(CrosstermBackend::new(output::Output::default())).map(ManuallyDrop::new);
    let mut screen = open()?;
    platform::listen_for_input(mailbox);
    let (mut waiting, mut typing) = (None, Typing::default());
    while !app.has_quit() && !quit.load(Ordering::Relaxed) {
        // Typing ahead is handled before drawing, so a slow terminal cannot fall behind.
        if waiting.is_none() && screen.draw(|frame| app.draw(frame)).is_err() {
            break;
        }
        if waiting.is_none() && app.autosave() {
            continue;
        }
        let next = waiting.take().map(Ok).unwrap_or_else(|| match app.wake_after() {
            Some(wait) => happenings.recv_timeout(wait),
            None => Ok(happenings.recv()?),
        });
        match next {
            Err(RecvTimeoutError::Timeout) => app.handle(Input::Tick),
            Err(RecvTimeoutError::Disconnected) | Ok((Happening::Quit, _)) => break,
            Ok((Happening::Input(input), at)) if typing.admits(&input, at) => app.handle(input),
            Ok((Happening::Input(input), _)) => app.hold_back(input),
            Ok((Happening::Resize, _)) => {}
            Ok((Happening::Repaint, _)) => {
                guard.enter()?;
                screen = open()?;
            }
            Ok((Happening::Suspend, _)) => {
                app.save();
                platform::suspend()?;
                guard.enter()?;
                screen = open()?;
            }
        }
        if app.take_alarm() {
            typing.interrupt(Instant::now());
        }
        waiting = happenings.try_recv().ok();
    }
    app.save();
    Ok(())
}
