//! The real terminal: taking it over, giving it back on every way out, and the event loop.

use super::app::{App, Input};
use super::keys::Key;
use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use crossterm::{cursor, execute, style, terminal};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, SendError, Sender};

enum Happening {
    Input(Input),
    Redraw,
    Suspend,
    Quit,
}

/// Where the listening threads put what happens. Quitting jumps the queue, since on a crowded map
/// the keys typed ahead of it could take minutes to play.
#[derive(Clone)]
struct Mailbox {
    channel: Sender<Happening>,
    quit: Arc<AtomicBool>,
}

impl Mailbox {
    fn send(&self, happening: Happening) -> Result<(), SendError<Happening>> {
        self.quit.fetch_or(matches!(happening, Happening::Quit), Ordering::Relaxed);
        self.channel.send(happening)
    }
}

pub fn require_terminal() -> io::Result<()> {
    match io::stdin().is_terminal() && io::stdout().is_terminal() {
        true => Ok(()),
        false => Err(io::Error::other(
            "this needs a terminal; `coldfeet sim` and `coldfeet check` work without one",
        )),
    }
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

    fn enter(&self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::Clear(terminal::ClearType::All)
        )?;
        if self.mouse { execute!(io::stdout(), event::EnableMouseCapture) } else { Ok(()) }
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
fn restore() {
    let _ = execute!(io::stdout(), event::DisableMouseCapture, style::ResetColor, cursor::Show);
    let _ = ratatui::try_restore();
}

pub fn run(app: &mut App) -> io::Result<()> {
    let (channel, happenings) = mpsc::channel();
    let quit = Arc::new(AtomicBool::new(false));
    let sender = Mailbox { channel, quit: quit.clone() };
    #[cfg(unix)]
    listen_for_signals(sender.clone())?;
    let guard = Guard::new(app.context.settings.mouse)?;
    // Dropping a `Terminal` prints to stderr if the terminal is gone, which panics.
    let open = || {
        Terminal::new(CrosstermBackend::new(io::BufWriter::new(io::stdout())))
            .map(ManuallyDrop::new)
    };
    let mut screen = open()?;
    listen_for_input(sender);
    let mut waiting = None;
    while !app.has_quit() && !quit.load(Ordering::Relaxed) {
        // Typing ahead is handled before drawing, so a slow terminal cannot fall behind.
        if waiting.is_none() && screen.draw(|frame| app.draw(frame)).is_err() {
            break;
        }
        if waiting.is_none() && app.autosave() {
            continue;
        }
        let happening = waiting.take().unwrap_or_else(|| {
            match app.wake_after().map(|wait| happenings.recv_timeout(wait)) {
                Some(Err(RecvTimeoutError::Timeout)) => Happening::Input(Input::Tick),
                Some(received) => received.unwrap_or(Happening::Quit),
                None => happenings.recv().unwrap_or(Happening::Quit),
            }
        });
        match happening {
            Happening::Input(input) => app.handle(input),
            Happening::Redraw => {}
            Happening::Quit => break,
            Happening::Suspend => {
                app.save();
                restore();
                #[cfg(unix)]
                signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
                guard.enter()?;
                screen = open()?;
            }
        }
        waiting = happenings.try_recv().ok();
    }
    app.save();
    Ok(())
}

/// On its own thread, because after a hang-up crossterm's read spins and never returns.
fn listen_for_input(sender: Mailbox) {
    std::thread::spawn(move || {
        while let Ok(event) = event::read() {
            if translate(&event).is_some_and(|happening| sender.send(happening).is_err()) {
                return;
            }
        }
        let _ = sender.send(Happening::Quit);
    });
}

#[cfg(unix)]
fn listen_for_signals(sender: Mailbox) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _ = sender.send(match signal {
                SIGTSTP => Happening::Suspend,
                // Caught so that a file size limit fails one save instead of ending the game.
                SIGXFSZ => Happening::Redraw,
                _ => Happening::Quit,
            });
        }
    });
    Ok(())
}

fn translate(event: &Event) -> Option<Happening> {
    let input = match event {
        Event::Resize(..) => return Some(Happening::Redraw),
        // Windows reports releases too.
        Event::Key(key) if key.kind == KeyEventKind::Release => return None,
        // AltGr arrives as Ctrl with Alt, and types an ordinary character.
        Event::Key(key)
            if key.modifiers.contains(KeyModifiers::CONTROL)
                && !key.modifiers.contains(KeyModifiers::ALT) =>
        {
            return match key.code {
                KeyCode::Char('c') => Some(Happening::Quit),
                KeyCode::Char('z') if cfg!(unix) => Some(Happening::Suspend),
                KeyCode::Char('j' | 'm') => Some(Happening::Input(Input::Key(Key::Enter))),
                KeyCode::Char('h') => Some(Happening::Input(Input::Key(Key::Backspace))),
                _ => None,
            };
        }
        // Esc and a key typed in quick succession arrive as one Alt key.
        Event::Key(key)
            if key.modifiers & (KeyModifiers::ALT | KeyModifiers::CONTROL) == KeyModifiers::ALT =>
        {
            Input::EscThen(plain_key(key)?)
        }
        Event::Key(key) => Input::Key(plain_key(key)?),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Input::Click(mouse.column, mouse.row),
            MouseEventKind::Down(MouseButton::Right) => Input::Key(Key::Esc),
            MouseEventKind::ScrollUp => Input::Scroll(-1),
            MouseEventKind::ScrollDown => Input::Scroll(1),
            _ => return None,
        },
        _ => return None,
    };
    Some(Happening::Input(input))
}

fn plain_key(key: &KeyEvent) -> Option<Key> {
    Some(match (key.code, key.modifiers.contains(KeyModifiers::SHIFT)) {
        (KeyCode::Char(c), _) => Key::Char(c),
        (KeyCode::Up, true) => Key::ShiftUp,
        (KeyCode::Down, true) => Key::ShiftDown,
        (KeyCode::Left, true) => Key::ShiftLeft,
        (KeyCode::Right, true) => Key::ShiftRight,
        (KeyCode::Up, _) => Key::Up,
        (KeyCode::Down, _) => Key::Down,
        (KeyCode::Left, _) => Key::Left,
        (KeyCode::Right, _) => Key::Right,
        (KeyCode::Home, _) => Key::Home,
        (KeyCode::End, _) => Key::End,
        (KeyCode::PageUp, _) => Key::PageUp,
        (KeyCode::PageDown, _) => Key::PageDown,
        (KeyCode::KeypadBegin, _) => Key::Centre,
        (KeyCode::Enter, _) => Key::Enter,
        (KeyCode::Esc, _) => Key::Esc,
        (KeyCode::Tab, _) => Key::Tab,
        (KeyCode::BackTab, _) => Key::BackTab,
        (KeyCode::Backspace, _) => Key::Backspace,
        (KeyCode::F(number), _) => Key::Function(number),
        _ => return None,
    })
}
