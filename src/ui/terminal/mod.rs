//! The real terminal: the loop that draws, waits for something to happen, and acts on it.

mod guard;
#[cfg(unix)]
mod keyboard;
mod mailbox;
mod output;
mod typing;
#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod windows;

use super::app::App;
use super::input::Input;
pub use guard::{Guard, require_terminal};
use mailbox::{Happening, Mailbox};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use std::io;
use std::mem::ManuallyDrop;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Instant;
use typing::Typing;
#[cfg(unix)]
use unix as platform;
#[cfg(not(unix))]
use windows as platform;

pub fn run(app: &mut App) -> io::Result<()> {
    let (mailbox, happenings) = Mailbox::new();
    platform::listen_for_signals(mailbox.clone())?;
    let guard = Guard::new(app.context.settings.mouse)?;
    // Dropping a `Terminal` prints to stderr if the terminal is gone, which panics.
    let open =
        || Terminal::new(CrosstermBackend::new(output::Output::default())).map(ManuallyDrop::new);
    let mut screen = open()?;
    platform::listen_for_input(mailbox.clone());
    let mut waiting = None;
    let mut typing = Typing::default();
    while !app.has_quit() && !mailbox.has_quit() {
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
            Ok((away @ (Happening::Repaint | Happening::Suspend), _)) => {
                if away == Happening::Suspend && platform::can_suspend() {
                    app.save();
                    guard::restore();
                    platform::suspend()?;
                }
                if platform::wait_for_foreground(&mailbox)? {
                    guard.enter()?;
                    screen = open()?;
                }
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
