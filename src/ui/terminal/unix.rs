//! Input, signals and job control on Unix.

use super::decode::{Decoder, ESC};
use super::{Happening, Mailbox, guard};
use crossterm::{event::EnableBracketedPaste, execute, style::Print};
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use std::io::{self, Read};
use std::sync::mpsc;
use std::time::Duration;

/// Crossterm's own request would also have every movement of the mouse reported.
const REPORT_CLICKS: &str = "\x1b[?1000h\x1b[?1006h";
/// How long an escape byte waits for the rest of a sequence, before it counts as the Esc key.
const ESCAPE_WAIT: Duration = Duration::from_millis(20);

pub fn ask_for_reports(mouse: bool) -> io::Result<()> {
    execute!(io::stdout(), EnableBracketedPaste, Print(if mouse { REPORT_CLICKS } else { "" }))
}

pub fn listen_for_input(mailbox: Mailbox) {
    let (sender, chunks) = mpsc::channel::<Vec<u8>>();
    std::thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = io::stdin().read(&mut bytes) {
            let _ = sender.send(bytes[..count].to_vec());
        }
    });
    std::thread::spawn(move || {
        let mut decoder = Decoder::default();
        while let Ok(mut bytes) = chunks.recv() {
            if bytes.last() == Some(&ESC) {
                bytes.extend(chunks.recv_timeout(ESCAPE_WAIT).unwrap_or_default());
            }
            decoder.feed(&bytes).into_iter().for_each(|happening| mailbox.send(happening));
        }
        mailbox.send(Happening::Quit);
    });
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

/// Stops the whole job, a wrapper script included, if there is a shell to continue it. A job that
/// leads its own session, as under `xterm -e` or `ssh -t`, has none.
pub fn suspend() -> io::Result<()> {
    let job = getpgrp();
    if getsid(None)? != job && rustix::termios::tcgetpgrp(io::stdin()) == Ok(job) {
        guard::restore();
        kill_current_process_group(Signal::STOP)?;
    }
    Ok(())
}
