//! Input from the Windows console, which reports events and not bytes.

use super::mailbox::{Happening, Mailbox};
use crate::ui::input::Input;
use crate::ui::keys::Key;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use std::io;

pub fn ask_for_reports(mouse: bool) -> io::Result<()> {
    if mouse { crossterm::execute!(io::stdout(), event::EnableMouseCapture) } else { Ok(()) }
}

pub fn listen_for_signals(_: Mailbox) -> io::Result<()> {
    Ok(())
}

pub fn is_in_background() -> bool {
    false
}

pub fn can_suspend() -> bool {
    false
}

pub fn wait_for_foreground(_: &Mailbox) -> io::Result<bool> {
    Ok(true)
}

pub fn suspend() -> io::Result<()> {
    Ok(())
}

pub fn listen_for_input(mailbox: Mailbox) {
    std::thread::spawn(move || {
        while let Ok(event) = event::read() {
            translate(event).into_iter().for_each(|happening| mailbox.send(happening));
        }
        mailbox.send(Happening::Quit);
    });
}

fn translate(event: Event) -> Option<Happening> {
    let input = match event {
        Event::Resize(..) => return Some(Happening::Resize),
        Event::Key(key) if key.is_release() => return None,
        // AltGr arrives as Ctrl with Alt, and types an ordinary character.
        Event::Key(KeyEvent { code: KeyCode::Char(letter), modifiers, .. })
            if modifiers.difference(KeyModifiers::SHIFT) == KeyModifiers::CONTROL =>
        {
            return Happening::of_control(letter);
        }
        Event::Key(key) if key.modifiers.difference(KeyModifiers::SHIFT) == KeyModifiers::ALT => {
            return None;
        }
        Event::Key(key) if key.modifiers == KeyModifiers::SHIFT => {
            Input::Key(key_of(key.code)?.with_shift())
        }
        Event::Key(key) => Input::Key(key_of(key.code)?),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Input::Click(mouse.column, mouse.row),
            MouseEventKind::Drag(MouseButton::Left) => Input::Drag(mouse.column, mouse.row),
            MouseEventKind::Down(MouseButton::Right) => Input::Key(Key::Esc),
            MouseEventKind::ScrollUp => Input::Scroll(-1),
            MouseEventKind::ScrollDown => Input::Scroll(1),
            _ => return None,
        },
        Event::Paste(text) => Input::Paste(text),
        Event::FocusGained | Event::FocusLost => return None,
    };
    Some(Happening::Input(input))
}

fn key_of(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::KeypadBegin => Key::Centre,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::F(number) => Key::Function(number),
        _ => return None,
    })
}
