//! Input, signals and job control on Unix.

use super::keyboard::Keyboard;
use super::mailbox::{Happening, Mailbox};
use crossterm::event::EnableBracketedPaste;
use crossterm::execute;
use crossterm::style::Print;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use std::io;
use std::time::Duration;

/// Crossterm's own request would also have every movement of the mouse reported.
const REPORT_CLICKS: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
/// `kill %1` sends its signal to end just before the one to continue, and this is time for both to come.
const SIGNAL_WAIT: Duration = Duration::from_millis(200);

pub fn ask_for_reports(mouse: bool) -> io::Result<()> {
    execute!(io::stdout(), EnableBracketedPaste, Print(if mouse { REPORT_CLICKS } else { "" }))
}

pub fn listen_for_input(mailbox: Mailbox) {
    std::thread::spawn(move || {
        let mut keyboard = Keyboard::default();
        while let Some(happenings) = next_input(&mut keyboard) {
            happenings.into_iter().for_each(|happening| mailbox.send(happening));
        }
        mailbox.send(Happening::Quit);
    });
}

/// Nothing, once the terminal has hung up.
fn next_input(keyboard: &mut Keyboard) -> Option<Vec<Happening>> {
    let stdin = io::stdin();
    let patience = keyboard.patience().and_then(|wait| Timespec::try_from(wait).ok());
    let mut bytes = [0; 4096];
    // A job that reads in the background is stopped, so it waits in `poll` and not in `read`.
    let count = match poll(&mut [PollFd::new(&stdin, PollFlags::IN)], patience.as_ref()) {
        Ok(0) => return Some(keyboard.pause()),
        Ok(_) if is_in_background() => {
            std::thread::sleep(SIGNAL_WAIT);
            return Some(Vec::new());
        }
        ready => ready.and_then(|_| rustix::io::read(&stdin, &mut bytes)),
    };
    match count {
        Ok(count @ 1..) => Some(keyboard.feed(&bytes[..count])),
        Err(Errno::INTR | Errno::AGAIN) => Some(Vec::new()),
        _ => None,
    }
}

pub fn listen_for_signals(mailbox: Mailbox) -> io::Result<()> {
    let wanted = [SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ];
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            match signal {
                SIGTSTP => mailbox.send(Happening::Suspend),
                SIGCONT => mailbox.send(Happening::Repaint),
                SIGWINCH => mailbox.send(Happening::Resize),
                // Caught so that a file size limit fails one save instead of ending the game.
                SIGXFSZ => {}
                _ => mailbox.send(Happening::Quit),
            }
        }
    });
    Ok(())
}

/// Whether a shell or another job has the terminal.
pub fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|owner| owner != getpgrp())
}

/// A job that leads its own session, as under `xterm -e` or `ssh -t`, has no shell to continue it.
pub fn can_suspend() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp()) && !is_in_background()
}

/// Stops the whole job, a wrapper script included.
pub fn suspend() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::STOP)?)
}

/// Stays stopped until the job has the terminal again. Returns false if it is told to end first.
pub fn wait_for_foreground(mailbox: &Mailbox) -> io::Result<bool> {
    while is_in_background() {
        std::thread::sleep(SIGNAL_WAIT);
        if mailbox.has_quit() {
            return Ok(false);
        }
        if is_in_background() {
            suspend()?;
        }
    }
    Ok(true)
}
