//! Taking the terminal over, and giving it back on every way out.

#[cfg(unix)]
use super::unix as platform;
#[cfg(not(unix))]
use super::windows as platform;
use crossterm::{cursor, event, execute, style, terminal};
use std::io::{self, IsTerminal};

pub fn require_terminal() -> io::Result<()> {
    let lack = match std::env::var("TERM").as_deref() {
        _ if !io::stdin().is_terminal() || !io::stdout().is_terminal() => "a terminal",
        Ok("dumb") => "a terminal that can move its cursor, and TERM is `dumb`",
        _ => return Ok(()),
    };
    Err(io::Error::other(format!(
        "this needs {lack}; `coldfeet sim` and `coldfeet check` work without one"
    )))
}

/// Holds the terminal in raw mode on its alternate screen, until dropped or until a panic.
pub struct Guard {
    mouse: bool,
}

impl Guard {
    /// Takes over the terminal.
    pub fn new(mouse: bool) -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        // Under NO_COLOR crossterm would drop bold and reverse too. The theme leaves colour out itself.
        style::force_color_output(true);
        let guard = Self { mouse };
        guard.enter().map(|()| guard)
    }

    pub(super) fn enter(&self) -> io::Result<()> {
        // A shell that has had the terminal leaves it in line mode, unknown to crossterm.
        if terminal::is_raw_mode_enabled()? {
            terminal::disable_raw_mode()?;
        }
        terminal::enable_raw_mode()?;
        let clear = terminal::Clear(terminal::ClearType::All);
        execute!(io::stdout(), terminal::EnterAlternateScreen, clear)?;
        platform::ask_for_reports(self.mouse)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            restore();
        }
    }
}

/// After a hang-up there is no terminal to restore, so failure is no error.
pub(super) fn restore() {
    // The shell has it back already, and would stop a job that touched it.
    if platform::is_in_background() {
        return;
    }
    let _ = execute!(io::stdout(), event::DisableMouseCapture);
    let _ = execute!(io::stdout(), style::ResetColor, cursor::Show, event::DisableBracketedPaste);
    let _ = ratatui::try_restore();
}
